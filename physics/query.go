package physics

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/query"
	"github.com/sunder/sunder/physics/internal/rigid"
)

// Hit is where a ray or a cast shape meets a body, in world coordinates.
type Hit struct {
	Body     BodyID
	Point    mgl32.Vec3
	Normal   mgl32.Vec3 // out of the body
	Distance float32
	Part     int // which of the parts given to [Compound] was met; zero for other shapes
}

func hitOf(h query.Hit) Hit { return Hit{BodyID{h.Body}, h.Point, h.Normal, h.Distance, h.Part} }

func (w *World) space() query.Space { return query.Space{Bodies: &w.bodies, Broad: &w.broad} }

// Raycast returns the first surface within reach metres along a direction of
// any length. It passes out of a convex part that it starts in,
// and through the back of a [Surface]. Like every query, it wakes nothing, and sees no sensor or disabled body.
func (w *World) Raycast(origin, direction mgl32.Vec3, reach float32) (hit Hit, ok bool) {
	found, ok := w.space().Raycast(origin, direction, reach, nil)
	return hitOf(found), ok
}

// RaycastWith is [World.Raycast] for only the bodies that a body with this filter would collide with.
func (w *World) RaycastWith(origin, direction mgl32.Vec3, reach float32, filter Filter) (hit Hit, ok bool) {
	found, ok := w.space().Raycast(origin, direction, reach, (*rigid.Filter)(&filter))
	return hitOf(found), ok
}

// Cast slides a shape, without turning it, from a place along a direction of any length. It returns the
// first contact within reach metres with a body that one with this filter would collide with.
// The hit's Distance is how far the shape has gone.
//
// What the shape touches or overlaps at the start is met at distance zero if the direction leads into it, and is otherwise
// left behind. A [Surface] is met only from its front. A nil shape, a surface, or a place that is out of range meets nothing.
func (w *World) Cast(shape *Shape, position mgl32.Vec3, rotation mgl32.Quat, direction mgl32.Vec3, reach float32, filter Filter) (Hit, bool) {
	place, along := State{Position: position, Rotation: rotation}, geom.From(direction).Unit()
	if shape.inner() == nil || shape.geometry.IsSurface() || place.check() != nil || !along.Finite() || along == (geom.Vec{}) || !(reach >= 0) {
		return Hit{}, false
	}
	var probe rigid.Body
	probe.SetPose(position, rotation)
	hit, ok := w.space().Cast(shape.geometry, &probe, along, float64(reach), rigid.Filter(filter))
	return hitOf(hit), ok
}

// Overlap returns the bodies that a shape would cut into or touch if it were put somewhere:
// each once, in an order that depends only on their IDs. It wakes nothing.
//
// A [Surface] counts where its triangles are, from either side, and never overlaps
// another. A nil shape, or a place that is out of range, overlaps nothing.
func (w *World) Overlap(shape *Shape, position mgl32.Vec3, rotation mgl32.Quat) []BodyID {
	return w.overlap(shape, position, rotation, nil)
}

// OverlapWith is [World.Overlap] for only the bodies that a body with this filter would collide with.
func (w *World) OverlapWith(shape *Shape, position mgl32.Vec3, rotation mgl32.Quat, filter Filter) []BodyID {
	return w.overlap(shape, position, rotation, &filter)
}

// OverlapParts is [World.Overlap] for the parts of one body's [Compound]. It returns their indices, in order.
func (w *World) OverlapParts(id BodyID, shape *Shape, position mgl32.Vec3, rotation mgl32.Quat) (parts []int) {
	return w.overlapParts(id, shape, position, rotation, nil)
}

// OverlapPartsWith is [World.OverlapParts] for only the parts that a body with this filter would collide with.
func (w *World) OverlapPartsWith(id BodyID, shape *Shape, position mgl32.Vec3, rotation mgl32.Quat, filter Filter) []int {
	return w.overlapParts(id, shape, position, rotation, &filter)
}

func (w *World) overlapParts(id BodyID, shape *Shape, position mgl32.Vec3, rotation mgl32.Quat, filter *Filter) (parts []int) {
	w.eachOverlap(shape, position, rotation, filter, func(b *rigid.Body, part int32) {
		if b.ID == id.id {
			parts = append(parts, int(part))
		}
	})
	slices.Sort(parts)
	return slices.Compact(parts)
}

func (w *World) overlap(shape *Shape, position mgl32.Vec3, rotation mgl32.Quat, filter *Filter) (ids []BodyID) {
	w.eachOverlap(shape, position, rotation, filter, func(b *rigid.Body, _ int32) {
		if !b.Mover {
			ids = append(ids, BodyID{b.ID})
		}
	})
	return sortedIDs(ids)
}

func (w *World) eachOverlap(shape *Shape, position mgl32.Vec3, rotation mgl32.Quat, filter *Filter, visit func(b *rigid.Body, part int32)) {
	if shape.inner() == nil || (State{Position: position, Rotation: rotation}).check() != nil {
		return
	}
	var probe rigid.Body
	probe.SetPose(position, rotation)
	w.space().EachOverlap(shape.geometry, &probe, (*rigid.Filter)(filter), visit)
}

// sortedIDs leaves each once.
func sortedIDs(ids []BodyID) []BodyID {
	slices.SortFunc(ids, func(x, y BodyID) int { return cmp.Compare(x.id.Index, y.id.Index) })
	return slices.Compact(ids)
}
