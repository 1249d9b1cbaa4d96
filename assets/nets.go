package assets

import (
	"math"

	"github.com/sunder/sunder/internal/geom"
)

// field is roughly the distance to a surface, and negative inside it.
type field func(geom.Vec) float64

// slope returns the field's value and gradient, from the corners of a tetrahedron of this reach.
func (f field) slope(p geom.Vec, reach float64) (value float64, gradient geom.Vec) {
	for _, corner := range [...]geom.Vec{{X: 1, Y: 1, Z: 1}, {X: 1, Y: -1, Z: -1}, {X: -1, Y: 1, Z: -1}, {X: -1, Y: -1, Z: 1}} {
		sample := f(p.AddScaled(corner, reach))
		value += sample / 4
		gradient = gradient.AddScaled(corner, sample/(4*reach))
	}
	return value, gradient
}

// net is a field sampled on a grid, for surface nets (Gibson, 1998): one vertex
// in each cell that the surface meets, and a quad around each edge that it crosses.
type net struct {
	field   field
	origin  geom.Vec
	cell    float64
	strides [3]int
	samples []float64
}

func (n *net) point(i int) geom.Vec {
	x, y, z := i%n.strides[1], i%n.strides[2]/n.strides[1], i/n.strides[2]
	return n.origin.AddScaled(geom.V(float64(x), float64(y), float64(z)), n.cell)
}

func (n *net) crossed(i, axis int) bool {
	return (n.samples[i] < 0) != (n.samples[i+n.strides[axis]] < 0)
}

// vertex returns the point of the surface in the cell whose lowest corner is sample i.
func (n *net) vertex(i int) vertex {
	var sum geom.Vec
	crossings := 0.0
	for axis, along := range n.strides {
		u, v := n.strides[(axis+1)%3], n.strides[(axis+2)%3]
		for _, from := range [...]int{i, i + u, i + v, i + u + v} {
			if n.crossed(from, axis) {
				t := n.samples[from] / (n.samples[from] - n.samples[from+along])
				sum, crossings = sum.Add(n.point(from).Lerp(n.point(from+along), t)), crossings+1
			}
		}
	}
	// The mean of the crossings lies inside a curved surface, which would thin the limbs.
	p := sum.Scale(1 / crossings)
	value, gradient := n.field.slope(p, n.cell/8)
	p = p.AddScaled(gradient.Unit(), -value)
	return vertex{p, gradient.Unit(), xy{p.X, -p.Y}}
}

// surface adds the surface of a field that lies within box. It is manifold where no part or gap is thinner than a cell.
func (b *builder) surface(f field, box geom.Box, cell float64) {
	box = box.Padded(cell)
	count := func(axis int) int { return int(math.Ceil(box.Size().Axis(axis)/cell)) + 1 }
	n := net{field: f, origin: box.Min, cell: cell, strides: [3]int{1, count(0), count(0) * count(1)}}
	n.samples = make([]float64, n.strides[2]*count(2))
	for i := 0; i < len(n.samples); {
		// Samples nearer than the surface are outside too, and their values are never interpolated.
		value := f(n.point(i))
		run := geom.Clamp(int(value/cell)-1, 1, n.strides[1]-i%n.strides[1])
		for range run {
			n.samples[i] = value
			i++
		}
	}
	made := map[int]uint32{}
	inCell := func(i int) uint32 {
		if _, ok := made[i]; !ok {
			made[i] = b.add(n.vertex(i))
		}
		return made[i]
	}
	for i := range len(n.samples) - n.strides[2] {
		for axis := range 3 {
			if !n.crossed(i, axis) {
				continue
			}
			u, v := n.strides[(axis+1)%3], n.strides[(axis+2)%3]
			if n.samples[i] >= 0 {
				u, v = v, u
			}
			b.warpedQuad(inCell(i-u-v), inCell(i-v), inCell(i), inCell(i-u))
		}
	}
}

// warpedQuad adds a quad as two triangles, split along its shorter diagonal.
func (b *builder) warpedQuad(p, q, r, s uint32) {
	length := func(from, to uint32) float64 { return b.vertices[from].position.Sub(b.vertices[to].position).Len2() }
	if length(q, s) < length(p, r) {
		p, q, r, s = q, r, s, p
	}
	b.face(p, q, r)
	b.face(p, r, s)
}
