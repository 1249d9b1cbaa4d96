package physics

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

var queryColliders = sync.Pool{New: func() any { return new(collider) }}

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
	w.eachOverlap(shape, State{Position: position, Rotation: rotation}, nil, func(b *body, part *convex) {
		if b.id == id {
			parts = append(parts, int(part.source))
		}
	})
	slices.Sort(parts)
	return slices.Compact(parts)
}

func (w *World) overlap(shape *Shape, position mgl32.Vec3, rotation mgl32.Quat, filter *Filter) (ids []BodyID) {
	w.eachOverlap(shape, State{Position: position, Rotation: rotation}, filter, func(b *body, _ *convex) { ids = append(ids, b.id) })
	slices.SortFunc(ids, func(x, y BodyID) int { return cmp.Compare(x.index, y.index) })
	return slices.Compact(ids)
}

func (w *World) eachOverlap(shape *Shape, place State, filter *Filter, visit func(*body, *convex)) {
	if shape.empty() || place.check() != nil {
		return
	}
	k, _ := queryColliders.Get().(*collider)
	defer queryColliders.Put(k)
	var probe body
	probe.setState(place)
	for i := range shape.parts {
		query := proxy{part: &shape.parts[i]}
		query.bound(&probe)
		w.proxiesIn(query.tight, func(p *proxy) bool {
			b := w.bodies.at(p.body)
			if sees(filter, b) && p.tight.Overlaps(query.tight) && k.overlaps(&probe, b, query.part, p.part) {
				visit(b, p.part)
			}
			return true
		})
	}
}

// sensorsOver returns the sensors that a part would overlap if it were put somewhere.
func (w *World) sensorsOver(part *convex, place State, filter Filter) (ids []BodyID) {
	k, _ := queryColliders.Get().(*collider)
	defer queryColliders.Put(k)
	var probe body
	probe.setState(place)
	query := proxy{part: part}
	query.bound(&probe)
	for _, index := range w.sensors {
		sensor := w.bodies.at(index)
		meets := func(item int32) bool {
			p := w.proxies.at(item)
			return p.tight.Overlaps(query.tight) && k.overlaps(&probe, sensor, part, p.part)
		}
		if filter.Meets(sensor.filter) && slices.ContainsFunc(sensor.proxies, meets) {
			ids = append(ids, sensor.id)
		}
	}
	slices.SortFunc(ids, func(x, y BodyID) int { return cmp.Compare(x.index, y.index) })
	return ids
}

// overlaps reports whether a part of each of two bodies share a point.
func (k *collider) overlaps(a, b *body, partA, partB *convex) bool {
	if partB.leads(partA) {
		a, b, partA, partB = b, a, partB, partA
	}
	if partB.surface != nil {
		return false
	}
	k.begin(partA, partB, a.toLocal(b.toWorld(partB.centre)), a.rotation.Inverse().Mul(b.rotation), 0, geom.Vec{})
	if partA.surface != nil {
		return k.overlapsSurface()
	}
	k.separate(0)
	return k.gap <= 0
}

func (k *collider) overlapsSurface() (met bool) {
	s := k.a.surface
	s.tree.Overlapping(k.placeB(), func(item int) bool {
		var f facet
		// A facet only knows how far things are from its front.
		f.load(&s.triangles[item])
		if f.height(k.centre) < 0 {
			f.points[1], f.points[2], f.normal = f.points[2], f.points[1], f.normal.Neg()
		}
		f.findSides()
		_, gap := k.separateFacet(&f, 0)
		met = met || gap <= 0
		return !met
	})
	return met
}
