package assets

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// field is roughly the distance to a surface, and negative inside it.
type field func(geom.Vec) float64

// slope returns the field's value and gradient, from the corners of a tetrahedron of this reach.
func (f field) slope(p geom.Vec, reach float64) (value float64, gradient geom.Vec) {
	for _, corner := range [...]geom.Vec{{X: 1, Y: 1, Z: 1}, {X: 1, Y: -1, Z: -1}, {X: -1, Y: 1, Z: -1}, {X: -1, Y: -1, Z: 1}} {
		sample := f(p.AddScaled(corner, reach))
		value += float64(sample / 4)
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

// unpinch thickens the solid wherever it crosses a cell's face from corner to corner only, as four quads would meet there.
func (n *net) unpinch() {
	for pinched := true; pinched; {
		pinched = false
		for i := range len(n.samples) - n.strides[1] - n.strides[2] {
			for axis, u := range n.strides {
				v := n.strides[(axis+1)%3]
				if !n.crossed(i, axis) || !n.crossed(i+v, axis) || !n.crossed(i, (axis+1)%3) {
					continue
				}
				nearer, further := i, i+u+v
				if n.samples[i] < 0 {
					nearer, further = i+u, i+v
				}
				if n.samples[further] < n.samples[nearer] {
					nearer = further
				}
				n.samples[nearer], pinched = -n.cell/100, true
			}
		}
	}
}

// vertex returns the mean of the crossings in the cell whose lowest corner is sample i.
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
	return vertex{position: sum.Scale(1 / crossings)}
}

// relax moves each vertex among its neighbours, which opens up slivers, and then back onto the surface.
func (n *net) relax(vertices []vertex, quads [][4]uint32) {
	sums, counts := make([]geom.Vec, len(vertices)), make([]float64, len(vertices))
	for _, quad := range quads {
		for i, corner := range quad {
			sums[corner] = sums[corner].Add(vertices[quad[(i+1)%4]].position)
			counts[corner]++
		}
	}
	for i, sum := range sums {
		if counts[i] > 0 {
			p := vertices[i].position.Lerp(sum.Scale(1/counts[i]), 0.7)
			value, gradient := n.field.slope(p, n.cell/4)
			p = p.AddScaled(gradient.Unit(), -value)
			vertices[i] = vertex{p, gradient.Unit(), xy{p.X, -p.Y}}
		}
	}
}

// surface adds the surface of a field that lies within box. Every part and gap should be two cells thick.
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
	n.unpinch()
	var quads [][4]uint32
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
			quads = append(quads, [4]uint32{inCell(i - u - v), inCell(i - v), inCell(i), inCell(i - u)})
		}
	}
	for range 5 {
		n.relax(b.vertices, quads)
	}
	for _, quad := range quads {
		b.warpedQuad(quad[0], quad[1], quad[2], quad[3])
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
