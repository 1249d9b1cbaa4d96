package destruct

import (
	"cmp"
	"errors"
	"fmt"
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// ErrNoPiece reports an ID that is stale, or from another world.
var ErrNoPiece = errors.New("there is no such piece in this world")

// Piece is a prop, a part of one, a character or a chunk of terrain, as it is now.
// Its mesh stays the same for as long as its ID lasts, and is in the coordinates of the prop that it came from.
type Piece struct {
	ID       ID
	Tag      uint64
	Data     any
	Mesh     *mesh.Mesh
	Material *fracture.Material // shared with the world: don't change it
	Mass     mesh.Mass

	physics.State
	Previous physics.State // a step ago, to draw between steps

	// Skin poses a character's mesh before its state places it, and is nil for a rigid piece.
	Skin, PreviousSkin mesh.Pose
	Alive              bool // a character that its animation still moves

	Fixed    bool // scenery, anchored, or held up by a structure
	Scenery  bool
	Terrain  bool
	Debris   bool // it counts against the budget
	Asleep   bool
	Disabled bool

	Age  float32      // s since it was added or came from its parent
	Fade float32      // from 0, solid, to 1, gone
	Cut  slicer.Plane // that made it, in the mesh's coordinates; zero if none did
}

// Centre returns the centre of mass, in the world.
func (p Piece) Centre() mgl32.Vec3 { return p.Position.Add(fmath.Rotate(p.Rotation, p.Mass.Centre)) }

// Pieces yields every piece, in an order that depends only on the calls so far.
// The loop may add and remove pieces, and may or may not then meet the new ones.
func (w *World) Pieces() iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for b := range w.bodies.All() {
			if b.IsPiece() && !yield(w.pieceOf(b)) {
				return
			}
		}
	}
}

// Moved yields only the pieces that were added, moved or faded in the last step or in the calls that led up to it, in the order of [World.Pieces].
// Its cost doesn't depend on how many are at rest. After [World.Restore] or [Load], any piece may be elsewhere: read them all once.
func (w *World) Moved() iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for _, b := range w.bodies.Changed() {
			if w.bodies.Find(b.ID) != nil && !yield(w.pieceOf(b)) {
				return
			}
		}
	}
}

// Piece returns one piece, or false if there is none.
func (w *World) Piece(id ID) (Piece, bool) {
	b := cmp.Or(w.find(id), w.ground.Far(id.key))
	if b == nil || !b.IsPiece() {
		return Piece{}, false
	}
	return w.pieceOf(b), true
}

func (w *World) pieceOf(b *store.Body) Piece {
	p := Piece{
		ID: ID{b.ID}, Tag: b.Tag, Data: b.Data, Mesh: b.Mesh, Material: &b.Material, Mass: b.Mass, State: b.State, Previous: b.Previous,
		Fixed: b.Fixed, Scenery: b.Scenery, Terrain: b.Role == store.Chunk, Debris: b.IsDebris(), Disabled: b.Phase == store.Disabled,
		Asleep: w.bodies.Asleep(b), Age: w.bodies.Age(b), Fade: b.Fade, Cut: b.Cut,
	}
	if c := w.characters.Of(b); c != nil {
		whole := w.characters.Whole(c)
		p.State, p.Previous, p.Mass = whole.State, store.StateAt(c.Previous), whole.Mass
		p.Skin, p.PreviousSkin = c.Skin, c.PreviousSkin
		p.Alive, p.Fixed = c.Alive, false
	}
	return p
}

// Remove takes a piece, a sensor or a mover out of the world at once, with its joints. Terrain is changed only by edits.
func (w *World) Remove(id ID) {
	w.movers.Remove(id.key)
	if b, err := w.movable(id); err == nil {
		w.bodies.Discard(b)
	}
}

// Fade removes a piece gradually, as the budget does.
func (w *World) Fade(id ID) {
	if b, err := w.movable(id); err == nil {
		w.budget.Fade(b)
	}
}

func (w *World) movable(id ID) (*store.Body, error) {
	b := w.find(id)
	if b == nil {
		return nil, ErrNoPiece
	}
	if b.Role == store.Chunk {
		return nil, errors.New("the piece is terrain, which only edits change")
	}
	return b, nil
}

// SetState moves a piece or a sensor at once. What is fixed ignores the velocities,
// unless it is a platform or a living character: those keep them, and that is how they are driven.
// A part leaves its structure, as it does when its kind is set or it is disabled.
func (w *World) SetState(id ID, to physics.State) error {
	b, err := w.movable(id)
	if err = cmp.Or(err, checkState(to), w.ground.CheckRange(to.Position)); err != nil {
		return err
	}
	if c := w.characters.Of(b); c != nil {
		return w.characters.Move(c, to)
	}
	w.structures.Detach(b)
	if err := w.bodies.SetState(b, to); err != nil {
		return err
	}
	if b.Phase == store.Suspended {
		w.bodies.Release(b) // or its break would put it back
	}
	if b.Kind() == physics.Static && b.Role == store.Prop {
		w.bodies.Shaken = true
	}
	return nil
}

func checkState(s physics.State) error {
	const farthest = 1e6 // m, as for any body
	if !finite(s.Position, s.Rotation.V, s.Velocity, s.Spin) || !geom.Finite(s.Rotation.W) || fmath.Len(s.Position) > farthest {
		return errors.New("the state must be finite, and within 1,000 km of the origin")
	}
	return nil
}

// SetKind makes a piece fall, stay put, or keep its velocity as a platform does, whatever its
// anchors say. Its pieces go by the anchors again, unless it was let fall. A living character that is let fall goes limp.
func (w *World) SetKind(id ID, kind physics.Kind) error {
	b, err := w.movable(id)
	switch {
	case err != nil:
		return err
	case b.Role == store.Limb && kind == physics.Dynamic:
		w.characters.Fell(w.characters.Of(b))
		return nil
	case b.Role != store.Prop:
		return errors.New("only a prop can change its kind")
	case kind > physics.Kinematic:
		return fmt.Errorf("there is no kind of body %d", kind)
	}
	if w.structures.Assembly(b) != 0 || kind != physics.Static {
		w.structures.Detach(b)
	}
	return w.bodies.SetKind(b, kind)
}

// SetEnabled takes a piece or a sensor out of the simulation, or puts it back. While
// it is out, it keeps its state and joints, and nothing meets, finds or cuts it.
func (w *World) SetEnabled(id ID, enabled bool) {
	if b, err := w.movable(id); err == nil && enabled == (b.Phase == store.Disabled) {
		w.structures.Detach(b)
		w.bodies.SetEnabled(b, enabled)
	}
}

// SetFilter changes what a piece or a sensor collides with. Its pieces inherit that.
func (w *World) SetFilter(id ID, filter physics.Filter) {
	if b := w.find(id); b != nil {
		w.bodies.SetFilter(b, filter)
	}
}
