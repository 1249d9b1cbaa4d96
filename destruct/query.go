package destruct

import (
	"cmp"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/sight"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// Hit is where a ray meets a piece's mesh, or a moving shape its collider, in the world.
type Hit struct {
	Piece    ID
	Point    mgl32.Vec3
	Normal   mgl32.Vec3 // out of the piece
	Distance float32
}

// Raycast returns the first piece or mover within reach metres along a direction of any length. It meets the mesh that is drawn, in
// its present pose, and passes out of a solid that it starts in. It meets what a body with the filter would collide with: the zero filter meets nearly all.
func (w *World) Raycast(origin, direction mgl32.Vec3, reach float32, filter physics.Filter) (Hit, bool) {
	w.start()
	if !finite(origin, direction) || direction == (mgl32.Vec3{}) || !(reach >= 0) {
		return Hit{}, false
	}
	var hit Hit
	seen, met := w.sight.Cast(sight.Ray{Origin: geom.From(origin), Direction: geom.From(direction).Unit(), Reach: float64(reach), Filter: filter})
	if met {
		hit = Hit{ID{seen.Body.ID}, seen.Point.Vec3(), seen.Normal.Vec3(), float32(seen.Distance)}
	}
	return orGround(hit, met, reach, func(reach float32) (ground.Hit, bool) { return w.ground.Raycast(origin, direction, reach, &filter) })
}

// Cast slides a shape, without turning it, from a place along a direction of any length, and returns the first piece
// that it meets within reach metres. The hit's Distance is how far the shape has gone. See [physics.World.Cast].
func (w *World) Cast(shape *physics.Shape, position mgl32.Vec3, rotation mgl32.Quat, direction mgl32.Vec3, reach float32, filter physics.Filter) (Hit, bool) {
	w.start()
	hit, met := w.hitOf(w.bodies.Physics.Cast(shape, position, rotation, direction, reach, filter))
	return orGround(hit, met, reach, func(reach float32) (ground.Hit, bool) {
		return w.ground.Cast(shape, position, rotation, direction, reach, filter)
	})
}

func (w *World) hitOf(hit physics.Hit, met bool) (Hit, bool) {
	b := w.bodies.PartOf(hit.Body, hit.Part)
	if !met || b == nil {
		return Hit{}, false
	}
	return Hit{ID{b.PieceID()}, hit.Point, hit.Normal, hit.Distance}, true
}

// Overlap returns the pieces that a shape with a filter would touch if it were put somewhere, each once.
func (w *World) Overlap(shape *physics.Shape, position mgl32.Vec3, rotation mgl32.Quat, filter physics.Filter) []ID {
	w.start()
	var ids []ID
	for _, handle := range w.bodies.Physics.OverlapWith(shape, position, rotation, filter) {
		parts := []int{0}
		if b := w.bodies.Of(handle); b != nil && b.Role == store.Compound {
			parts = w.bodies.Physics.OverlapPartsWith(handle, shape, position, rotation, filter)
		}
		for _, part := range parts {
			b := w.bodies.PartOf(handle, part)
			if b != nil && (b.Role != store.Limb || !slices.Contains(ids, ID{b.Group})) {
				ids = append(ids, ID{b.PieceID()})
			}
		}
	}
	return append(ids, idsOf(w.ground.Overlap(shape, position, rotation, filter))...)
}

// Contact is a point where two pieces pressed on each other in the last step.
type Contact struct {
	A, B   ID
	Point  mgl32.Vec3
	Normal mgl32.Vec3 // from A to B
	Force  float32    // N along Normal
}

// Contacts yields each point at which an awake piece bore a load in the last step.
func (w *World) Contacts() iter.Seq[Contact] {
	w.start()
	return func(yield func(Contact) bool) {
		for c := range w.bodies.Physics.Contacts() {
			a, b := w.bodies.PartOf(c.A, c.PartA), w.bodies.PartOf(c.B, c.PartB)
			if a != nil && b != nil && a.Drawn() && b.Drawn() && !yield(Contact{ID{a.PieceID()}, ID{b.PieceID()}, c.Point, c.Normal, c.Force}) {
				return
			}
		}
	}
}

// Collider is what the physics has of a piece. A character has one for each limb.
type Collider struct {
	Shape *physics.Shape
	physics.State
}

// Colliders returns a piece's or a sensor's shapes where they are now, to draw for debugging.
func (w *World) Colliders(id ID) []Collider {
	b := cmp.Or(w.find(id), w.ground.Far(id.key))
	if b == nil {
		return nil
	}
	var colliders []Collider
	for _, part := range w.bodies.Limbs(b) {
		colliders = append(colliders, Collider{part.Shape, part.State})
	}
	return colliders
}

// SensorDef describes a region that stops nothing, and reports the pieces that enter and leave it.
type SensorDef struct {
	Shape    *physics.Shape
	Position mgl32.Vec3
	Rotation mgl32.Quat // zero means none
	Filter   physics.Filter
}

// AddSensor adds a sensor, which is no piece. [World.SetState] moves it, and [World.Remove] removes it.
func (w *World) AddSensor(def SensorDef) (ID, error) {
	w.start()
	b := &store.Body{
		Traits: &prop.Traits{Filter: def.Filter, Scenery: true}, Geometry: &prop.Geometry{Shape: def.Shape},
		Role: store.Sensor, Fixed: true, State: physics.State{Position: def.Position, Rotation: def.Rotation},
	}
	err := w.bodies.Insert(b, false)
	return ID{b.ID}, err
}
