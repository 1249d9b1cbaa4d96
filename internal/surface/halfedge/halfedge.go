// Package halfedge finds the edges of triangles that are listed as three points each.
//
// Half-edge h belongs to triangle h/3, and runs from corner h to the triangle's next corner.
package halfedge

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
)

// Next returns the half-edge that follows h in its triangle.
func Next(h int32) int32 {
	if h%3 == 2 {
		return h - 2
	}
	return h + 1
}

// Prev returns the half-edge that leads to h in its triangle.
func Prev(h int32) int32 {
	if h%3 == 0 {
		return h + 2
	}
	return h - 1
}

// Edges visits each edge with the half-edges along it, in rising order. Visit may reorder them.
func Edges(corners []int32, visit func(halves []int32)) {
	if len(corners) == 0 {
		return
	}
	lower, upper := make([]int32, len(corners)), make([]int32, len(corners))
	for h, from := range corners {
		to := corners[Next(int32(h))]
		lower[h], upper[h] = min(from, to), max(from, to)
	}
	points := int(slices.Max(lower)) + 1
	var byLower sets.Buckets
	byLower.Fill(lower, points)
	for point := range points {
		around := byLower.Of(point)
		slices.SortStableFunc(around, func(a, b int32) int { return int(upper[a] - upper[b]) })
		start := 0
		for i, h := range around {
			if i+1 == len(around) || upper[around[i+1]] != upper[h] {
				visit(around[start : i+1])
				start = i + 1
			}
		}
	}
}

// Rises reports whether h runs up the order of the points.
func Rises(corners []int32, h int32) bool { return corners[h] < corners[Next(h)] }

// Excess returns how many more of an edge's halves rise than fall. It is zero unless the edge is open.
func Excess(corners, halves []int32) int {
	excess := 0
	for _, h := range halves {
		if Rises(corners, h) {
			excess++
		} else {
			excess--
		}
	}
	return excess
}

// Rim returns the half-edges that have no opposite. It is empty if the surface is closed.
func Rim(corners []int32) (rim []int32) {
	Edges(corners, func(halves []int32) {
		excess := Excess(corners, halves)
		for _, h := range halves {
			switch rises := Rises(corners, h); {
			case rises && excess > 0:
				rim = append(rim, h)
				excess--
			case !rises && excess < 0:
				rim = append(rim, h)
				excess++
			}
		}
	})
	return rim
}
