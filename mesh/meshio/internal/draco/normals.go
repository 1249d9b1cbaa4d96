package draco

import "math"

// octahedron is the square that directions are quantised on (Meyer et al. 2010), whose coordinates run from zero to twice
// its centre. A diamond in the middle holds the directions towards +x, and the four corners hold the rest.
type octahedron struct{ centre int32 }

func (d *decoder) octahedron(bits int) octahedron {
	if bits < 2 || bits > mostBits {
		d.damaged("its normals are quantised to %d bits", bits)
		return octahedron{1}
	}
	return octahedron{1<<(bits-1) - 1}
}

func abs[T int32 | int64 | float32](x T) T { return max(x, -x) }

// direction converts each product, as that forbids a fused multiply-add.
func (o octahedron) direction(s, t int32) [3]float32 {
	scale := 1 / float32(o.centre)
	y, z := float32(float32(s)*scale)-1, float32(float32(t)*scale)-1
	x := 1 - abs(y) - abs(z)
	if x < 0 { // fold the corner under
		y += float32(math.Copysign(float64(x), -float64(y)))
		z += float32(math.Copysign(float64(x), -float64(z)))
	}
	unit := 1 / float32(math.Sqrt(float64(float32(x*x)+float32(y*y)+float32(z*z))))
	return [3]float32{x * unit, y * unit, z * unit}
}

// inverted swaps a point, given from the centre, between the diamond and the corner beside it.
func (o octahedron) inverted(s, t int32) (int32, int32) {
	switch {
	case s >= 0 && t >= 0:
		return o.centre - t, o.centre - s
	case s <= 0 && t <= 0:
		return -o.centre - t, -o.centre - s
	case s > 0:
		return t + o.centre, s - o.centre
	}
	return t - o.centre, s + o.centre
}

// correct adds a correction as seen from the guess, once that has been brought into the diamond's lower left quarter.
func (o octahedron) correct(value, guess []int32) {
	s, t := guess[0]-o.centre, guess[1]-o.centre
	outside := abs(s)+abs(t) > o.centre
	if outside {
		s, t = o.inverted(s, t)
	}
	ds, dt := value[0], value[1]
	// Turning the correction the other way comes to the same.
	switch {
	case s >= 0 && t < 0:
		ds, dt = -dt, ds
	case s > 0:
		ds, dt = -ds, -dt
	case t > 0:
		ds, dt = dt, -ds
	}
	s, t = o.wrapped(s+ds), o.wrapped(t+dt)
	if outside {
		s, t = o.inverted(s, t)
	}
	value[0], value[1] = s+o.centre, t+o.centre
}

func (o octahedron) wrapped(x int32) int32 {
	if x > o.centre {
		return x - 2*o.centre - 1
	} else if x < -o.centre {
		return x + 2*o.centre + 1
	}
	return x
}

// project scales a direction to lie on the octahedron.
func (o octahedron) project(v vector) vector {
	const largest = 1 << 29
	if size := abs(v.x) + abs(v.y) + abs(v.z); size > largest {
		by := size / largest
		v = vector{v.x / by, v.y / by, v.z / by}
	}
	centre, size := int64(o.centre), abs(v.x)+abs(v.y)+abs(v.z)
	if size == 0 {
		return vector{x: centre}
	}
	x, y := v.x*centre/size, v.y*centre/size
	z := centre - abs(x) - abs(y)
	if v.z < 0 {
		z = -z
	}
	return vector{x, y, z}
}

// unfold returns where a point of the octahedron is on the square. Of two places on its border that are one point, it picks one.
func (o octahedron) unfold(v vector) (s, t int32) {
	y, z, side := int32(v.y), int32(v.z), 2*o.centre
	s, t = y+o.centre, z+o.centre
	if v.x < 0 {
		s, t = abs(z), abs(y)
		if y >= 0 {
			s = side - s
		}
		if z >= 0 {
			t = side - t
		}
	}
	switch {
	case (s == 0 || s == side) && (t == 0 || t == side):
		return side, side
	case s == 0 && t > o.centre, s == side && t < o.centre:
		return s, side - t
	case t == side && s < o.centre, t == 0 && s > o.centre:
		return side - s, t
	}
	return s, t
}

// normals guesses that of the faces around a vertex, by their areas, or its reverse.
func (d *decoder) normals(c *column, surface octahedron) predictor {
	reversed := d.flags()
	return func(entry int32, guess []int32) bool {
		var sum vector
		centre, around := d.positionAt(c.corners[entry]), c.fanOf(entry)
		for ; around.corner != none; around.advance(c.table) {
			a, b := d.positionAt(next(around.corner)).minus(centre), d.positionAt(previous(around.corner)).minus(centre)
			sum = vector{sum.x + a.y*b.z - a.z*b.y, sum.y + a.z*b.x - a.x*b.z, sum.z + a.x*b.y - a.y*b.x}
		}
		sum = surface.project(sum)
		if reversed.next() {
			sum = vector{}.minus(sum)
		}
		guess[0], guess[1] = surface.unfold(sum)
		return true
	}
}
