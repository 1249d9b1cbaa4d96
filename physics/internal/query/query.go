// Package query finds what rays, shapes and casts of shapes meet. It changes nothing.
package query

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Space is what queries look at.
type Space struct {
	Bodies *rigid.Set
	Broad  *broad.Phase
}

// Hit is where a ray or a cast shape meets a body, in world coordinates.
type Hit struct {
	Body          pool.ID
	Point, Normal mgl32.Vec3
	Distance      float32
	Part          int
}

// sees reports whether a query looks at a part of a body. One with no filter sees even those that ignore every layer.
func sees(filter *rigid.Filter, b *rigid.Body, part *shape.Part) bool {
	return filter == nil || filter.Meets(b.FilterOf(part))
}

// moverMargin is how near its body, in metres, a point is still in a mover. Its feet are on the very surface.
const moverMargin = 0.01

// holds reports whether a point is in a mover.
func holds(b *rigid.Body, part *shape.Part, point geom.Vec) bool {
	_, distance := part.Outward(b.ToLocal(point))
	return distance < moverMargin
}

// MoversAt visits the movers that a point is in.
func (q Space) MoversAt(point geom.Vec, visit func(*rigid.Body)) {
	q.Broad.Moving.Overlapping(geom.BoxOf(point).Padded(moverMargin), func(index int32) bool {
		if p := q.Broad.At(index); q.Bodies.At(p.Body).Mover && holds(q.Bodies.At(p.Body), p.Part, point) {
			visit(q.Bodies.At(p.Body))
		}
		return true
	})
}

// Raycast returns the first surface within reach along a direction of any length. A nil filter sees every body.
func (q Space) Raycast(origin, direction mgl32.Vec3, reach float32, filter *rigid.Filter) (hit Hit, ok bool) {
	from, along, limit := geom.From(origin), geom.From(direction).Unit(), float64(reach)
	if !from.Finite() || !along.Finite() || along == (geom.Vec{}) || !(limit >= 0) {
		return Hit{}, false
	}
	nearest, met := limit, int32(pool.None)
	q.Broad.ProxiesAlong(from, along, limit, func(index int32) float64 {
		p := q.Broad.At(index)
		b := q.Bodies.At(p.Body)
		if !sees(filter, b, p.Part) || b.Mover && holds(b, p.Part, from) {
			return limit
		}
		// A tie goes by index, whichever part comes first. The limit leaves room for rounding, so that both are seen.
		at, normal, found := p.Part.Hit(b.ToLocal(from), b.Axes.ApplyTransposed(along), limit)
		if found && (at < nearest || at == nearest && index > met) {
			hit = Hit{b.ID, from.AddScaled(along, at).Vec3(), b.Axes.Apply(normal).Vec3(), float32(at), int(p.Part.Source)}
			nearest, met, ok = at, index, true
			limit = at + tuning.SeamWidth
		}
		return limit
	})
	return hit, ok
}

var colliders = sync.Pool{New: func() any { return new(collide.Collider) }}

// EachOverlap visits the parts of solid bodies that a shape would overlap if it were the probe's. A nil filter sees every body.
func (q Space) EachOverlap(geometry *shape.Shape, probe *rigid.Body, filter *rigid.Filter, visit func(b *rigid.Body, part int32)) {
	k, _ := colliders.Get().(*collide.Collider)
	defer colliders.Put(k)
	for i := range geometry.Parts {
		part := &geometry.Parts[i]
		box := probe.Bound(part)
		q.Broad.ProxiesIn(box, func(index int32) bool {
			p := q.Broad.At(index)
			b := q.Bodies.At(p.Body)
			if sees(filter, b, p.Part) && p.Tight.Overlaps(box) && k.Overlaps(probe, b, part, p.Part) {
				visit(b, p.Part.Source)
			}
			return true
		})
	}
}

// OverlapsBody reports whether a part would overlap a body, which may be a sensor, if it were the probe's. It goes by the probe's filter.
func (q Space) OverlapsBody(part *shape.Part, probe, b *rigid.Body) bool {
	k, _ := colliders.Get().(*collide.Collider)
	defer colliders.Put(k)
	box := probe.Bound(part)
	return slices.ContainsFunc(b.Proxies, func(index int32) bool {
		p := q.Broad.At(index)
		return sees(&probe.Filter, b, p.Part) && p.Tight.Overlaps(box) && k.Overlaps(probe, b, part, p.Part)
	})
}

// NearestSurface looks ever farther from a point for a triangle that a body with this filter collides with.
func (q Space) NearestSurface(filter rigid.Filter, point geom.Vec) (search shape.ExitSearch, nearest *rigid.Body) {
	var room [64]int32
	for reach := tuning.BurialDepth / 2; nearest == nil && reach < 2*tuning.MaxBurial; reach *= 2 {
		search = shape.ExitSearch{Distance: min(reach, tuning.MaxBurial)}
		for _, item := range q.Broad.Static.Sorted(room[:], geom.Box{Min: point, Max: point}.Padded(reach)) {
			p := q.Broad.At(item)
			ground := q.Bodies.At(p.Body)
			if p.Part.Surface != nil && filter.Meets(ground.Filter) && search.Try(p.Part.Surface, ground.ToLocal(point)) {
				nearest = ground
			}
		}
	}
	return search, nearest
}
