// Package polygon covers plane regions, holes included, with convex polygons.
//
// Coordinates are integers, so every orientation test is exact. The cover is
// closed by construction, whatever the geometry: each edge of the outline is
// used once and each diagonal twice.
package polygon

import (
	"math"

	"github.com/sunder/sunder/fmath"
)

// Limit bounds the coordinates, so that an orientation test fits in an int64.
const Limit = 1 << 28

// Point is a position on the integer grid.
type Point struct{ X, Y int64 }

// orient returns twice the area of the triangle: positive if it runs counter-clockwise.
func orient(a, b, c Point) int64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

// onward is positive if the path a, b, c keeps its direction at b and negative if it doubles back.
func onward(a, b, c Point) int64 { return (b.X-a.X)*(c.X-b.X) + (b.Y-a.Y)*(c.Y-b.Y) }

// Area returns a ring's area: positive if it runs counter-clockwise.
func Area(ring []Point) float64 {
	sum := 0.0
	for i := 2; i < len(ring); i++ {
		sum += float64(orient(ring[0], ring[i-1], ring[i]))
	}
	return sum / 2
}

// Bounds returns the corners of the box around a ring.
func Bounds(ring []Point) (low, high Point) {
	low, high = ring[0], ring[0]
	for _, p := range ring {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return low, high
}

// Encloses reports whether inner lies in outer, given that they may touch but don't cross.
func Encloses(outer, inner []Point) bool {
	for _, p := range inner {
		if inside, touching := locate(outer, p); !touching {
			return inside
		}
	}
	return false
}

func locate(ring []Point, p Point) (inside, touching bool) {
	winding, a := 0, ring[len(ring)-1]
	for _, b := range ring {
		if min(a.Y, b.Y) <= p.Y && p.Y <= max(a.Y, b.Y) {
			switch side := orient(a, b, p); {
			case side == 0 && onward(a, p, b) >= 0:
				return false, true
			case side > 0 && a.Y <= p.Y && p.Y < b.Y:
				winding++
			case side < 0 && b.Y <= p.Y && p.Y < a.Y:
				winding--
			}
		}
		a = b
	}
	return winding != 0, false
}

// AppendCorners appends the indices of the points at which a ring really
// bends. The others lie within slack of the straight line between two corners.
// Rounding leaves such points wherever a cut crosses a flat face's diagonal.
func AppendCorners(corners []int32, ring []Point, slack float64) []int32 {
	n, first := len(ring), 0
	for i, p := range ring {
		if q := ring[first]; p.X < q.X || p.X == q.X && p.Y < q.Y {
			first = i
		}
	}
	start, last := len(corners), first
	for i := first + 1; i <= first+n; i++ {
		if i == first+n || offset2(at(ring, i-1), at(ring, i+1), at(ring, i)) > slack*slack {
			corners = appendBends(append(corners, int32(last%n)), ring, last, i, slack)
			last = i
		}
	}
	// The leftmost point was kept unseen, but it may lie along an upright side.
	if kept := corners[start:]; len(kept) > 3 {
		from, to := int(kept[len(kept)-1]), int(kept[1])
		if to <= from {
			to += n
		}
		if _, worst := farthest(ring, from, to); worst <= slack*slack {
			corners = append(corners[:start], kept[1:]...)
		}
	}
	return corners
}

// appendBends is the simplification of Douglas and Peucker (1973), between two kept points.
func appendBends(corners []int32, ring []Point, from, to int, slack float64) []int32 {
	bend, worst := farthest(ring, from, to)
	if worst <= slack*slack {
		return corners
	}
	corners = append(appendBends(corners, ring, from, bend, slack), int32(bend%len(ring)))
	return appendBends(corners, ring, bend, to, slack)
}

func farthest(ring []Point, from, to int) (index int, distance2 float64) {
	for i := from + 1; i < to; i++ {
		if d := offset2(at(ring, from), at(ring, to), at(ring, i)); d > distance2 {
			index, distance2 = i, d
		}
	}
	return index, distance2
}

// at reads a ring at an index that may be up to two laps along.
func at(ring []Point, i int) Point {
	for i >= len(ring) {
		i -= len(ring)
	}
	return ring[i]
}

// offset2 returns the squared distance from p to the segment from a to b.
func offset2(a, b, p Point) float64 {
	switch {
	case onward(p, a, b) >= 0:
		return length2(a, p)
	case onward(a, b, p) >= 0:
		return length2(b, p)
	}
	twiceArea := float64(orient(a, b, p))
	return twiceArea * twiceArea / length2(a, b)
}

func length2(a, b Point) float64 { return float64((b.X-a.X)*(b.X-a.X) + (b.Y-a.Y)*(b.Y-a.Y)) }

// Convex reports whether the ring's corners turn only left, and only once around.
func Convex(ring []Point, corners []int32) bool {
	n := len(corners)
	if n < 3 {
		return true
	}
	a, b, lowPoints := ring[corners[n-2]], ring[corners[n-1]], 0
	for _, i := range corners {
		c := ring[i]
		if orient(a, b, c) < 0 {
			return false
		}
		if b.Y <= a.Y && b.Y < c.Y {
			lowPoints++
		}
		a, b = b, c
	}
	return lowPoints <= 1
}

// Turn returns the angle by which the path a, b, c turns left at b. Doubling back counts as −π.
func Turn(a, b, c Point) float64 {
	side, ahead := orient(a, b, c), onward(a, b, c)
	if side == 0 && ahead < 0 {
		return -math.Pi
	}
	return fmath.Atan2(float64(side), float64(ahead))
}
