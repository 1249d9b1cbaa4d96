package assets

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// divide splits each edge for which between gives a vertex. The faces must be triangles, and stay so.
func (b *builder) divide(between func(p, q vertex) (vertex, bool)) {
	whole := uint32(len(b.vertices))
	made := map[[2]uint32]uint32{}
	var add func(p, q, r uint32)
	add = func(p, q, r uint32) {
		for range 3 {
			edge := [2]uint32{min(p, q), max(p, q)}
			if _, known := made[edge]; !known && edge[1] < whole {
				if v, ok := between(b.vertices[edge[0]], b.vertices[edge[1]]); ok {
					made[edge] = b.add(v)
				}
			}
			if middle, ok := made[edge]; ok {
				add(p, middle, r)
				add(middle, q, r)
				return
			}
			p, q, r = q, r, p
		}
		b.face(p, q, r)
	}
	triangles := b.data.Indices
	b.data.Indices, b.data.Sizes, b.data.FaceMaterials = nil, nil, nil
	for t := range slices.Chunk(triangles, 3) {
		add(t[0], t[1], t[2])
	}
}

// refine halves the edges within a region, and keeps the new vertices on a surface.
func (b *builder) refine(surface, region field, longest float64) {
	b.divide(func(p, q vertex) (vertex, bool) {
		middle := p.position.Lerp(q.position, 0.5)
		if region(middle) > 0 || p.position.Sub(q.position).Len() < longest {
			return vertex{}, false
		}
		value, gradient := surface.slope(middle, longest/4)
		return vertex{position: middle.AddScaled(gradient.Unit(), -value), normal: gradient.Unit()}, true
	})
}

// trace runs edges along the border of a region, so that colour can change sharply there.
func (b *builder) trace(region field) {
	const near = 0.0015 // a border this close to a vertex goes through it, and leaves no sliver
	b.divide(func(p, q vertex) (vertex, bool) {
		from, to := region(p.position), region(q.position)
		if min(from, to) > -near || max(from, to) < near {
			return vertex{}, false
		}
		t, step := 0.5, 0.25
		for range 10 {
			if region(p.position.Lerp(q.position, t))*from > 0 {
				t += step
			} else {
				t -= step
			}
			step /= 2
		}
		return vertex{position: p.position.Lerp(q.position, t), normal: p.normal.Lerp(q.normal, t).Unit()}, true
	})
}

// dye gives each triangle the sRGB colour at its centre, as vertex colours.
func (b *builder) dye(colorAt func(geom.Vec) uint32) {
	shared, copies := b.vertices, map[[2]uint32]uint32{}
	b.vertices = nil
	for t := range slices.Chunk(b.data.Indices, 3) {
		color := colorAt(geom.Triangle{A: shared[t[0]].position, B: shared[t[1]].position, C: shared[t[2]].position}.Centre())
		for i, corner := range t {
			key := [2]uint32{corner, color}
			if _, ok := copies[key]; !ok {
				copies[key] = b.add(shared[corner])
				b.data.Colors = append(b.data.Colors, plain("", color, 0, 0).Color)
			}
			t[i] = copies[key]
		}
	}
}
