package poly

// Triangulate appends triangles that cover a convex ring. Where corners lie in
// a line, to within slack, it avoids the triangles of no area that a fan would make.
func Triangulate(triangles []Corner, points []Point, ring []Corner, slack float64) []Corner {
	if len(ring) == 3 {
		return append(triangles, ring...)
	}
	var room [32]Corner
	open := append(room[:0], ring[0]) // corners that are passed but not yet clipped
	area := AreaVector(points, ring)
	normal, left := area.Unit(), area.Len()
	ear := func(a, b, c Corner) bool {
		apex := points[a.Point].Vec()
		base := points[c.Point].Vec().Sub(apex)
		covered, sliver := points[b.Point].Vec().Sub(apex).Cross(base).Dot(normal)/2, slack*base.Len()/2
		if covered <= sliver || left-covered <= sliver {
			return false
		}
		triangles, left = append(triangles, a, b, c), left-covered
		return true
	}
	for _, next := range ring[1:] {
		for len(open) > 1 && ear(open[len(open)-2], open[len(open)-1], next) {
			open = open[:len(open)-1]
		}
		open = append(open, next)
	}
	// The pass never tried the corners where the ring's ends meet.
	for n := 0; n != len(open) && len(open) > 3; {
		if n = len(open); ear(open[n-2], open[n-1], open[0]) {
			open = open[:n-1]
		} else if ear(open[n-1], open[0], open[1]) {
			open = open[1:]
		}
	}
	for i := 2; i < len(open); i++ {
		triangles = append(triangles, open[0], open[i-1], open[i])
	}
	return triangles
}
