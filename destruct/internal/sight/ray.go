package sight

import (
	"math"
	"slices"

	"github.com/sunder/sunder/destruct/internal/character"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// Ray is a stretch of a line in the world.
type Ray struct {
	Origin, Direction geom.Vec // the direction is a unit vector
	Reach             float64
	Filter            physics.Filter
	Spared            []store.ID // pieces that it passes through
}

// Hit is where a ray meets a body, in the world. Of a character, the body is the first limb.
type Hit struct {
	Body          *store.Body
	Point, Normal geom.Vec
	Distance      float64
}

// Cast returns the first surface that a ray meets. It passes out of a solid that it starts in.
func (x *Index) Cast(r Ray) (first Hit, met bool) {
	const rounding = 1e-6 // m by which the search goes past a hit, so that a tie is seen
	x.update()
	var room [4]store.ID
	tried, reach := room[:0], r.Reach // characters, which are met once for all their limbs
	x.tree.Along(r.Origin, r.Direction, reach, func(item int32) float64 {
		b := x.present(item)
		if b == nil || !r.Filter.Meets(x.bodies.FilterOf(b)) || slices.Contains(r.Spared, b.PieceID()) {
			return reach
		}
		if b.Role == store.Mover && startsIn(b, r.Origin) {
			return reach
		}
		if b.Role == store.Limb {
			if slices.Contains(tried, b.Group) {
				return reach
			}
			b, tried = x.bodies.Find(b.Group), append(tried, b.Group)
		}
		hit, ok := x.meet(b, r.Origin, r.Direction, reach)
		if ok && (!met || hit.Distance < first.Distance || hit.Distance == first.Distance && b.ID.Slot() < first.Body.ID.Slot()) {
			first, met = hit, true
			reach = min(hit.Distance+rounding, r.Reach)
		}
		return reach
	})
	return first, met
}

// startsIn reports whether a point is in a mover's capsule, or as near it as its own feet may be.
func startsIn(mover *store.Body, point geom.Vec) bool {
	const margin = 0.01 // m
	radius, local := float64(mover.Bounds.Size().X/2), mover.Frame().Local(point)
	low, high := mover.Bounds.Centre(), mover.Bounds.Centre()
	low.Y, high.Y = mover.Bounds.Min.Y+radius, mover.Bounds.Max.Y-radius
	return geom.NearestOnSegment(low, high, local).Sub(local).Len() < radius+margin
}

// meet tries one body. The collider of scenery and terrain is its very triangles, with a tree of its own.
func (x *Index) meet(b *store.Body, origin, direction geom.Vec, reach float64) (Hit, bool) {
	m, frame := x.drawn(b)
	from, along := frame.Local(origin), frame.Rotation.Inverse().Rotate(direction)
	var crossing poly.Crossing
	var met bool
	if m == nil || b.Shape.IsSurface() {
		var hit physics.Hit
		hit, met = b.Shape.Raycast(from.Vec3(), along.Vec3(), float32(min(reach*(1+0x1p-20), math.MaxFloat32)))
		crossing = poly.Crossing{Distance: float64(hit.Distance), Normal: geom.From(hit.Normal)}
		met = met && crossing.Distance <= reach
	} else {
		crossing, met = m.Raycast(from, along, reach, visibleSides(m))
	}
	return Hit{b, origin.AddScaled(direction, crossing.Distance), frame.Rotation.Rotate(crossing.Normal), crossing.Distance}, met
}

// visibleSides returns both for a mesh that is open, since a sheet has no inside for a ray to pass out of.
func visibleSides(m *poly.Mesh[mesh.Material]) poly.Sides {
	if m.IsOpen() {
		return poly.Front | poly.Back
	}
	return poly.Front
}

// Thickness returns how far a ray goes on through what it has hit. That is zero for a sheet.
func (x *Index) Thickness(hit Hit, direction geom.Vec) float64 {
	const past = 1e-5 // m, so that the back of a neighbour that is flush against it doesn't count
	m, frame := x.drawn(hit.Body)
	if m == nil {
		return 0
	}
	from, along := frame.Local(hit.Point.AddScaled(direction, past)), frame.Rotation.Inverse().Rotate(direction)
	exit, met := m.Raycast(from, along, math.Inf(1), poly.Back)
	if met && m.IsOpen() {
		_, entersAnother := m.Raycast(from, along, exit.Distance, poly.Front)
		met = !entersAnother
	}
	if !met {
		return 0
	}
	return exit.Distance + past
}

// drawn returns a piece's mesh as it looks now, and the frame that it is in. The mesh is nil for a mover.
func (x *Index) drawn(b *store.Body) (*poly.Mesh[mesh.Material], geom.Pose) {
	if c := x.characters.Of(b); c != nil {
		if m := x.posed(c); m != nil {
			return (*poly.Mesh[mesh.Material])(m), c.Frame
		}
		return nil, b.Frame()
	}
	return (*poly.Mesh[mesh.Material])(b.Mesh), b.Frame()
}

// posed poses a skin once for all the rays that come near it before it moves.
func (x *Index) posed(c *character.Character) *mesh.Mesh {
	known, ok := x.poses[c.ID]
	if !ok || &known.skin[0] != &c.Skin[0] {
		known = posed{c.Skin, c.Posed()}
		if x.poses == nil {
			x.poses = map[store.ID]posed{}
		}
		x.poses[c.ID] = known
	}
	return known.mesh
}

// Nearest returns the point of a body's surface that a blow along a direction lands on, if it is aimed at a point on or near that.
func (x *Index) Nearest(b *store.Body, point, direction geom.Vec) Hit {
	const near = 0.05 // m
	if hit, met := x.meet(b, point.AddScaled(direction, -near), direction, 2*near); met {
		return hit
	}
	m, frame := x.drawn(b)
	if m == nil {
		return Hit{Body: b, Point: point, Normal: direction.Neg()}
	}
	nearest, normal := poly.Nearest(m.Solid().Patches, frame.Local(point))
	return Hit{Body: b, Point: frame.Apply(nearest), Normal: frame.Rotation.Rotate(normal)}
}
