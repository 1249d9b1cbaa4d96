package geom

// AppendSimplified appends a path's points after the first, without most of those that lie within slack of a
// straight run. It is the method of Douglas and Peucker (1973), but splits a path that is not
// straight at its middle. That keeps a few more points, and can't take quadratic time.
func AppendSimplified(kept, path []Vec, slack float64) []Vec {
	first, last := path[0], path[len(path)-1]
	for _, p := range path[1 : len(path)-1] {
		if first == last || NearestOnSegment(first, last, p).Sub(p).Len2() > slack*slack {
			middle := len(path) / 2
			return AppendSimplified(AppendSimplified(kept, path[:middle+1], slack), path[middle:], slack)
		}
	}
	return append(kept, last)
}
