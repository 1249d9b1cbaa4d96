package assets

import (
	"math"
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// A profile is a curve of (radius, height) points with the solid on its left: it
// runs outward along a bottom, up an outer wall and inward along a top.
type profile []xy

// normal returns the unit direction out of the solid at point i.
func (p profile) normal(i int) xy {
	last := len(p) - 1
	before, after := p[max(i-1, 0)], p[min(i+1, last)]
	if p[0] == p[last] && (i == 0 || i == last) {
		before, after = p[last-1], p[1]
	}
	// Unit steps keep a long neighbour from tilting the normal of a short one.
	step := func(from, to xy) geom.Vec { return geom.V(to.y-from.y, from.x-to.x, 0).Unit() }
	n := step(before, p[i]).Add(step(p[i], after)).Unit()
	if p[i].x == 0 {
		return xy{0, math.Copysign(1, n.Y)}
	}
	return xy{n.X, n.Y}
}

// heights returns how far down from the top of the texture each point lies, by length along the curve.
func (p profile) heights() []float64 {
	heights := make([]float64, len(p))
	for i := len(p) - 2; i >= 0; i-- {
		heights[i] = heights[i+1] + fmath.Hypot(p[i+1].x-p[i].x, p[i+1].y-p[i].y)
	}
	total := heights[0]
	for i := range heights {
		heights[i] /= total
	}
	return heights
}

func (p profile) reversed() profile {
	p = slices.Clone(p)
	slices.Reverse(p)
	return p
}

// spline returns the Catmull-Rom curve through p, with this many steps between neighbours.
func (p profile) spline(steps int) profile {
	var curve profile
	for i := range len(p) - 1 {
		a, b, c, d := p[max(i-1, 0)], p[i], p[i+1], p[min(i+2, len(p)-1)]
		for step := range steps {
			t := float64(step) / float64(steps)
			blend := func(a, b, c, d float64) float64 {
				return b + float64(t*(c-a+float64(t*(2*a-float64(5*b)+float64(4*c)-d+float64(t*(float64(3*(b-c))+d-a)))))/2)
			}
			curve = append(curve, xy{blend(a.x, b.x, c.x, d.x), blend(a.y, b.y, c.y, d.y)})
		}
	}
	return append(curve, p[len(p)-1])
}

// meridian returns half an ellipse, from the lower pole to the upper.
func meridian(radius, halfHeight float64, steps int) profile {
	curve := profile{{0, -halfHeight}}
	for i := 1; i < steps; i++ {
		sin, cos := fmath.Sincos(math.Pi * float64(i) / float64(steps))
		curve = append(curve, xy{radius * sin, -halfHeight * cos})
	}
	return append(curve, xy{0, halfHeight})
}

// around returns a point of a profile turned about y by one of so many equal steps.
func around(p xy, step, sides int) geom.Vec {
	if p.x == 0 {
		return geom.V(0, p.y, 0)
	}
	sin, cos := fmath.Sincos(2 * math.Pi * float64(step%sides) / float64(sides))
	return geom.V(p.x*sin, p.y, float64(p.x*cos))
}

// loop returns a point of a profile at every step, counter-clockwise seen from above.
func loop(p xy, sides int) []geom.Vec {
	points := make([]geom.Vec, sides)
	for step := range points {
		points[step] = around(p, step, sides)
	}
	return points
}

// lathe turns a profile about y into one smooth surface, with the texture wrapped once around it.
func (b *builder) lathe(sides int, p profile) {
	first, heights := len(b.vertices), p.heights()
	for i, point := range p {
		normal := p.normal(i)
		for step := range sides + 1 {
			u := float64(step) / float64(sides)
			if point.x == 0 {
				u += 0.5 / float64(sides) // a pole's copy serves the one triangle that follows it
			}
			b.add(vertex{around(point, step, sides), around(normal, step, sides), xy{u, heights[i]}})
		}
	}
	for i := range len(p) - 1 {
		for step := range sides {
			low := uint32(first + i*(sides+1) + step)
			high := low + uint32(sides+1)
			switch {
			case p[i].x == 0:
				b.face(low, high+1, high)
			case p[i+1].x == 0:
				b.face(low, low+1, high)
			default:
				b.face(low, low+1, high+1, high)
			}
		}
	}
}

// latheCreased turns a profile that has a sharp edge at every point.
func (b *builder) latheCreased(sides int, p profile) {
	for i := range len(p) - 1 {
		b.lathe(sides, p[i:i+2])
	}
}

// floor closes a turned surface at a point with a disc that faces down, and holds the whole texture.
func (b *builder) floor(sides int, rim xy) {
	points := loop(rim, sides)
	slices.Reverse(points)
	b.flat(discMapping(rim.x), points...)
}

// lid is like floor, but faces up.
func (b *builder) lid(sides int, rim xy) { b.flat(discMapping(rim.x), loop(rim, sides)...) }

func discMapping(radius float64) mapping {
	return func(p, _ geom.Vec) xy { return xy{0.5 + 0.49*p.X/radius, 0.5 + 0.49*p.Z/radius} }
}
