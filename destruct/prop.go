package destruct

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// Box is the space between two corners, along the axes.
type Box struct{ Low, High mgl32.Vec3 }

// PropDef describes a prop to add. Only Mesh is required. Its pieces inherit all but the mesh, the state and the shape.
type PropDef struct {
	Mesh     *mesh.Mesh
	Material fracture.Material // zero means stone
	physics.State

	Tag  uint64 // the game's own
	Data any    // the game's own

	// Anchors are in the mesh's coordinates: a piece that reaches one stays put.
	Anchors []Box
	// Rooted makes the anchors hold only while they touch the terrain or something else that
	// stays put, as a post is held by the ground. Otherwise they hold even in mid-air.
	Rooted bool
	// Scenery stays put, collides by its exact triangles, and is never cut or broken.
	Scenery bool
	// Platform makes what would stay put keep the velocity and spin that it is given, and
	// push all else aside. With no anchors it is moving scenery, which collides by hulls.
	Platform bool

	Unbreakable bool    // blades cut it, but no blow or load breaks it
	Debris      bool    // it counts against the budget and may fade, as its pieces always do
	Cushion     float32 // m/s of any blow that it soaks up before anything breaks, as turf does

	// Solid says how the mesh is made solid; nil closes and merges it, and leaves free sheets alone. See [mesh.Mesh.Solidify].
	Solid *mesh.SolidOptions
	// AsDrawn takes the mesh as it is, holes, overlaps and all. Scenery always is.
	AsDrawn bool

	// Shape is what the whole prop collides with. Nil fits one to the mesh.
	Shape    *physics.Shape
	MaxHulls int // for the prop and for each piece; zero means 20

	Filter               physics.Filter
	Damping, SpinDamping float32 // per second
	Locked               physics.Axes
	Asleep               bool // it lies still until something touches it

	// Watched gives it, and its pieces, [Touched] and [Parted] events. Others have none, so that rubble floods no game with them.
	Watched bool
}

// Add puts a prop in the world, or reports what is wrong with the definition.
// Its mesh is worked on once, however often it is added; see also [Prepare].
func (w *World) Add(def PropDef) (ID, error) {
	b, err := w.newProp(def)
	if err != nil {
		return ID{}, err
	}
	b.Original = true
	if err := w.bodies.Insert(b, def.Asleep); err != nil {
		return ID{}, err
	}
	w.bodies.NoteDepth(b)
	w.structures.WakeIfBorne(b)
	return ID{b.ID}, nil
}

// newProp returns the body for a definition, not yet in the world.
func (w *World) newProp(def PropDef) (*store.Body, error) {
	w.start()
	def, err := prepare(def, w.shapes.Fit)
	if err = cmp.Or(err, w.ground.CheckRange(def.Position)); err != nil {
		return nil, err
	}
	t := def.traits()
	t.DustSize = w.bodies.DustSize
	g := t.Measure(def.Mesh)
	g.Shape = def.Shape
	return &store.Body{Traits: t, Geometry: g, State: def.State, Fixed: t.Scenery || g.Anchored, Debris: def.Debris}, nil
}

// Prepare does the slow part of [World.Add] ahead, and returns a definition that
// any world adds quickly. It is safe on any goroutine, such as a level's loader.
func Prepare(def PropDef) (PropDef, error) { return prepare(def, (*prop.Traits).Fit) }

// prepare checks a definition and makes its mesh solid. If it has no shape, it gets one from fit.
func prepare(def PropDef, fit func(*prop.Traits, *mesh.Mesh) (*physics.Shape, error)) (PropDef, error) {
	if err := def.check(); err != nil {
		return def, err
	}
	def, err := def.solidified()
	if err != nil || def.Shape != nil {
		return def, err
	}
	def.Shape, err = fit(def.traits(), def.Mesh)
	return def, err
}

// solidified returns a definition whose mesh needs no more work. A mesh remembers its solid, so each call gets the same one.
func (def PropDef) solidified() (PropDef, error) {
	if def.AsDrawn || def.traits().Scenery {
		return def, nil
	}
	solid, _, err := def.Mesh.Solidify(def.Solid)
	if err != nil {
		return def, fmt.Errorf("the prop can't be made solid: %w", err)
	}
	def.Mesh, def.AsDrawn = solid, true
	return def, nil
}

func (def PropDef) check() error {
	if def.Mesh == nil || def.Mesh.TriangleCount() == 0 {
		return errors.New("the prop has no mesh")
	}
	if !finite(def.Mesh.Bounds()) {
		return errors.New("the prop's mesh has a position that is not finite")
	}
	for i, anchor := range def.Anchors {
		size := anchor.High.Sub(anchor.Low)
		if !finite(size) || min(size[0], size[1], size[2]) < 0 {
			return fmt.Errorf("anchor %d runs from %v to %v; its corners must be finite, and in order", i, anchor.Low, anchor.High)
		}
	}
	if !(def.Cushion >= 0) || def.MaxHulls < 0 {
		return fmt.Errorf("the cushion is %g and the most hulls %d; neither may be negative", def.Cushion, def.MaxHulls)
	}
	return checkMaterial(def.Material)
}

func checkMaterial(material fracture.Material) error {
	if material == (fracture.Material{}) {
		return nil
	}
	if err := material.Check(); err != nil {
		return fmt.Errorf("material %q: %w", material.Name, err)
	}
	return nil
}

func (def PropDef) traits() *prop.Traits {
	t := &prop.Traits{
		Tag: def.Tag, Data: def.Data, Material: cmp.Or(def.Material, fracture.Stone()), Filter: def.Filter,
		Scenery: def.Scenery || def.Platform && len(def.Anchors) == 0, Platform: def.Platform, Rooted: def.Rooted,
		Unbreakable: def.Unbreakable, Cushion: float64(def.Cushion), MaxHulls: cmp.Or(def.MaxHulls, 20),
		Damping: def.Damping, SpinDamping: def.SpinDamping, Locked: def.Locked, Watched: def.Watched,
	}
	for _, anchor := range def.Anchors {
		t.Anchors = append(t.Anchors, geom.Box{Min: geom.From(anchor.Low), Max: geom.From(anchor.High)})
	}
	return t
}
