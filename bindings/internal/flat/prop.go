package flat

import (
	"cmp"
	"fmt"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/physics"
)

// State is where something is, and how it moves.
type State struct {
	Position Vec3 // of its mesh's origin
	Rotation Quat
	Velocity Vec3 // m/s
	Spin     Vec3 // rad/s
}

func stateOf(s physics.State) State { return State{s.Position, quatOf(s.Rotation), s.Velocity, s.Spin} }

func (s State) native() physics.State {
	return physics.State{Position: s.Position, Rotation: s.Rotation.native(), Velocity: s.Velocity, Spin: s.Spin}
}

// Box is the space between two corners.
type Box struct {
	Low, High Vec3 `wire:"required"`
}

// PropDef describes a prop. Its pieces inherit all but its mesh and its state.
type PropDef struct {
	Mesh     *Mesh `wire:"required"`
	Material string
	AsDrawn  bool // as in [CutOptions]
	PropOptions
}

// PropOptions say where a prop is, and how it behaves.
type PropOptions struct {
	State
	Tag Tag
	Filter
	Anchors     []Box   // in the mesh's coordinates: a piece that reaches one stays put
	Rooted      bool    // the anchors hold only while they touch something that stays put
	Scenery     bool    // it stays put, collides by its exact triangles, and is never cut or broken
	Platform    bool    // it keeps the velocity that it is given, and pushes all else aside
	Unbreakable bool    // blades cut it, but no blow breaks it
	Debris      bool    // it counts against the budget, and may fade
	Asleep      bool    // it lies still until something touches it
	Watched     bool    // it has the events "touched" and "parted"
	Cushion     float32 // m/s of any blow that it soaks up, as turf does
}

func (o PropOptions) native() destruct.PropDef {
	return destruct.PropDef{
		State: o.State.native(), Tag: uint64(o.Tag), Filter: physics.Filter(o.Filter),
		Anchors: each(o.Anchors, func(b Box) destruct.Box { return destruct.Box(b) }),
		Rooted:  o.Rooted, Scenery: o.Scenery, Platform: o.Platform, Unbreakable: o.Unbreakable, Debris: o.Debris,
		Asleep: o.Asleep, Watched: o.Watched, Cushion: o.Cushion,
	}
}

func (w *World) propOf(def PropDef) (prop destruct.PropDef, err error) {
	w.credits[def.Mesh.credit] = true
	prop = def.native()
	prop.Mesh, prop.AsDrawn = def.Mesh.native, def.AsDrawn
	prop.Material, err = w.sunder.material(def.Material)
	return prop, err
}

// Add puts a prop in the world. A mesh is made solid and fitted with hulls once, however often it is added.
func (w *World) Add(def PropDef) (ID, error) {
	prop, err := w.propOf(def)
	if err != nil {
		return 0, err
	}
	id, err := w.native.Add(prop)
	w.drawing.note(id)
	return idOf(id), err
}

// Mortar is what the bonds of a structure bear, in pascals. Lime is about 1e5, 2e5 and 3e6, and cement 1e6, 1.5e6 and 2e7.
type Mortar struct {
	Tension, Shear, Compression float64 `wire:"required"`
}

// AddStructure bonds parts wherever their faces touch, and returns their IDs in order. It stands on scenery, anchored parts and the terrain, until its loads are too much for the mortar.
func (w *World) AddStructure(parts []PropDef, mortar Mortar) ([]ID, error) {
	props := make([]destruct.PropDef, len(parts))
	for i, part := range parts {
		var err error
		if props[i], err = w.propOf(part); err != nil {
			return nil, fmt.Errorf("part %d: %w", i, err)
		}
	}
	return w.added(w.native.AddStructure(props, destruct.Mortar{Tension: mortar.Tension, Shear: mortar.Shear, Compression: mortar.Compression}))
}

func (w *World) added(ids []destruct.ID, err error) ([]ID, error) {
	w.drawing.note(ids...)
	return each(ids, idOf), err
}

// Remove takes a piece or a mover out of the world.
func (w *World) Remove(id ID) error {
	if err := w.known(id); err != nil {
		return err
	}
	w.native.Remove(id.native())
	w.drawing.note(id.native())
	return nil
}

// SetState moves a piece at once.
func (w *World) SetState(id ID, state State) error {
	w.drawing.note(id.native())
	return w.native.SetState(id.native(), state.native())
}

// ApplyImpulse pushes a loose piece with an impulse in N·s, at a point in the world. It breaks nothing.
func (w *World) ApplyImpulse(id ID, impulse, point Vec3) error {
	w.native.ApplyImpulse(id.native(), impulse, point)
	return w.known(id)
}

// Piece is a prop, a part of one, or a chunk of terrain. It keeps its mesh for as long as its ID lasts.
type Piece struct {
	ID       ID
	Tag      Tag
	Material string
	Mass     float32 // kg
	Centre   Vec3    // of mass, in the world
	State
	Fade                                    float32 // from 0, solid, to 1, gone
	Fixed, Scenery, Terrain, Debris, Asleep bool
}

func pieceOf(p destruct.Piece) Piece {
	return Piece{
		ID: idOf(p.ID), Tag: Tag(p.Tag), Material: nameOf(p.Material), Mass: p.Mass.Total, Centre: p.Centre(), State: stateOf(p.State),
		Fade: p.Fade, Fixed: p.Fixed, Scenery: p.Scenery, Terrain: p.Terrain, Debris: p.Debris, Asleep: p.Asleep,
	}
}

// Pieces returns every piece. To draw them, use [World.Changes].
func (w *World) Pieces() (pieces []Piece) {
	for p := range w.native.Pieces() {
		pieces = append(pieces, pieceOf(p))
	}
	return pieces
}

// Piece returns one piece, if it is still there.
func (w *World) Piece(id ID) *Piece {
	if p, found := w.native.Piece(id.native()); found {
		return new(pieceOf(p))
	}
	return nil
}

// MeshOf returns a piece's mesh, in the coordinates of the prop that it came from.
func (w *World) MeshOf(id ID) (*Mesh, error) {
	if p, found := w.native.Piece(id.native()); found {
		return &Mesh{p.Mesh, joined(w.credits)}, nil
	}
	return nil, destruct.ErrNoPiece
}

// Hit is where a ray meets a piece or a mover.
type Hit struct {
	Piece    ID
	Point    Vec3
	Normal   Vec3 // out of it
	Distance float32
}

// RayOptions say what a ray meets.
type RayOptions struct {
	Reach float32 // m; zero means 1,000
	Filter
}

// Raycast returns the first thing along a direction of any length, if there is one.
func (w *World) Raycast(origin, direction Vec3, options RayOptions) *Hit {
	if hit, found := w.native.Raycast(origin, direction, cmp.Or(options.Reach, 1000), physics.Filter(options.Filter)); found {
		return &Hit{idOf(hit.Piece), hit.Point, hit.Normal, hit.Distance}
	}
	return nil
}
