package destruct

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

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
func (p Piece) Centre() mgl32.Vec3 { return p.Position.Add(p.Rotation.Rotate(p.Mass.Centre)) }

// Pieces yields every piece, in an order that depends only on the calls so far.
// The loop may add and remove pieces, and may or may not then meet the new ones.
func (w *World) Pieces() iter.Seq[Piece] {
	return func(yield func(Piece) bool) {
		for b := range w.bodies.all() {
			if b.isPiece() && !yield(w.pieceOf(b)) {
				return
			}
		}
	}
}

// Piece returns one piece, or false if there is none.
func (w *World) Piece(id ID) (Piece, bool) {
	b := w.bodies.find(id)
	if b == nil || !b.isPiece() {
		return Piece{}, false
	}
	return w.pieceOf(b), true
}

func (w *World) pieceOf(b *body) Piece {
	p := Piece{
		ID: b.id, Tag: b.tag, Data: b.data, Mesh: b.mesh, Material: &b.material, Mass: b.mass, State: b.state, Previous: b.previous,
		Fixed: b.fixed, Scenery: b.scenery, Terrain: b.role == chunk, Debris: b.isDebris(), Disabled: b.phase == disabled,
		Asleep: w.asleep(b), Age: w.ageOf(b), Fade: b.fade, Cut: b.cut,
	}
	if b.role == limb {
		w.describeCharacter(&p, w.characters.find(b.owner))
	}
	return p
}

func (w *World) asleep(b *body) bool {
	return b.phase != suspended && w.bodies.physics.Asleep(w.bodies.moverOf(b).handle)
}

func (w *World) ageOf(b *body) float32 { return float32(w.clock.seconds - b.born) }

// Remove takes a piece, a sensor or a mover out of the world at once, with its joints. Terrain is changed only by edits.
func (w *World) Remove(id ID) {
	w.removeMover(id)
	if b := w.bodies.find(id); b != nil && b.role != chunk {
		w.discard(b)
	}
}

// Fade removes a piece gradually, as the budget does.
func (w *World) Fade(id ID) {
	if b := w.bodies.find(id); b != nil && b.role != chunk {
		w.startFading(b)
	}
}

// SetState moves a piece or a sensor at once. What is fixed ignores the velocities,
// unless it is a platform or a living character: those keep them, and that is how they are driven.
// A part leaves its structure, as it does when its kind is set or it is disabled.
func (w *World) SetState(id ID, state physics.State) error {
	b, err := w.movable(id)
	if err != nil {
		return err
	}
	if b.role == limb {
		return w.moveCharacter(w.characters.find(b.owner), state)
	}
	if err := checkState(state); err != nil {
		return err
	}
	w.detach(b)
	if err := w.setState(b, state); err != nil {
		return err
	}
	if b.phase == suspended {
		w.release(b) // or its break would put it back
	}
	if b.kind() == physics.Static && b.role == prop {
		w.footing.shaken = true
	}
	return nil
}

func (w *World) movable(id ID) (*body, error) {
	b := w.bodies.find(id)
	if b == nil {
		return nil, ErrNoPiece
	}
	if b.role == chunk {
		return nil, errors.New("the piece is terrain, which only edits change")
	}
	return b, nil
}

// SetKind makes a piece fall, stay put, or keep its velocity as a platform does, whatever its
// anchors say. Its pieces go by the anchors again, unless it was let fall. A living character that is let fall goes limp.
func (w *World) SetKind(id ID, kind physics.Kind) error {
	b, err := w.movable(id)
	if err != nil {
		return err
	}
	if b.role == limb && kind == physics.Dynamic {
		w.fell(w.characters.find(b.owner))
		return nil
	}
	if b.role != prop {
		return errors.New("only a prop can change its kind")
	}
	return w.setKind(b, kind)
}

func (w *World) setKind(b *body, kind physics.Kind) error {
	if kind > physics.Kinematic {
		return fmt.Errorf("there is no kind of body %d", kind)
	}
	if b.assembly != 0 || kind != physics.Static {
		w.detach(b)
	}
	if err := w.bodies.physics.SetKind(b.handle, kind); err != nil {
		return err
	}
	if b.phase == suspended {
		w.release(b)
	}
	own := *b.traits
	own.platform = kind == physics.Kinematic
	own.rooted = false
	b.traits = &own
	b.fixed = kind != physics.Dynamic
	b.state, _ = w.bodies.physics.State(b.handle)
	w.bodies.physics.SetFilter(b.handle, w.filterOf(b))
	w.footing.shaken = true
	w.joints.slack = true
	return nil
}

// SetEnabled takes a piece or a sensor out of the simulation, or puts it back. While
// it is out, it keeps its state and joints, and nothing meets, finds or cuts it.
func (w *World) SetEnabled(id ID, enabled bool) {
	b, err := w.movable(id)
	if err != nil || enabled == (b.phase != disabled) {
		return
	}
	w.detach(b)
	for _, part := range w.partsOf(b) {
		w.release(part)
		w.bodies.physics.SetEnabled(part.handle, enabled)
		part.phase = disabled
		part.fade = 0
		if enabled {
			part.phase = active
		}
	}
	w.footing.shaken = w.footing.shaken || b.fixed
}

// SetFilter changes what a piece or a sensor collides with. Its pieces inherit that.
func (w *World) SetFilter(id ID, filter physics.Filter) {
	b := w.bodies.find(id)
	if b == nil {
		return
	}
	own := *b.traits
	own.filter = filter
	for _, part := range w.partsOf(b) {
		part.traits = &own
		w.bodies.physics.SetFilter(part.handle, w.filterOf(part))
	}
}

// ApplyImpulse strikes a loose piece with an impulse in N·s at a point in the world. It breaks nothing.
func (w *World) ApplyImpulse(id ID, impulse, point mgl32.Vec3) {
	w.regroup()
	if b := w.partAt(id, point); b != nil && finite(impulse, point) {
		w.strike(b, geom.From(impulse), geom.From(point))
	}
}

func (w *World) strike(b *body, impulse, point geom.Vec) {
	b = w.bodies.moverOf(b)
	w.accelerate(b, b.rigid().Response(impulse, point))
}

// ApplyForce pushes a loose piece with a force in N at a point in the world, for the next step.
func (w *World) ApplyForce(id ID, force, point mgl32.Vec3) {
	w.regroup()
	if b := w.partAt(id, point); b != nil {
		w.bodies.physics.ApplyForce(w.bodies.moverOf(b).handle, force, point)
	}
}

// ApplyTorque turns a loose piece with a torque in N·m, for the next step.
func (w *World) ApplyTorque(id ID, torque mgl32.Vec3) {
	w.regroup()
	if b := w.bodies.find(id); b != nil {
		w.bodies.physics.ApplyTorque(w.bodies.moverOf(b).handle, torque)
	}
}

// partAt returns a piece's body, or the limb of a character that is nearest a point.
func (w *World) partAt(id ID, point mgl32.Vec3) *body {
	b := w.bodies.find(id)
	if b == nil {
		return nil
	}
	return nearestBody(w.partsOf(b), geom.From(point))
}

// nearestBody goes by centres of mass. There must be a body.
func nearestBody(bodies []*body, point geom.Vec) *body {
	gap := func(b *body) float64 { return b.rigid().Centre().Sub(point).Len2() }
	return slices.MinFunc(bodies, func(a, b *body) int { return cmp.Compare(gap(a), gap(b)) })
}
