package contact

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// withoutInnerEdges cancels each edge against one that runs the other way.
func withoutInnerEdges(edges []edge) []edge {
	unmatched := make(map[edge]int, len(edges)/2)
	for _, e := range edges {
		if opposite := (edge{e.to, e.from}); unmatched[opposite] > 0 {
			unmatched[opposite]--
		} else {
			unmatched[e]++
		}
	}
	var outline []edge
	for _, e := range edges {
		if unmatched[e] > 0 {
			unmatched[e]--
			outline = append(outline, e)
		}
	}
	return outline
}

// straightened makes one edge of each straight run. A cut across a fan of thin triangles leaves thousands of
// edges in a line, and if that lies square to the sweep, each would be compared with most of those opposite.
func straightened(edges []edge, slack float64) (outline []edge) {
	const fewEdges = 32
	if len(edges) <= fewEdges {
		return edges
	}
	leaving := make(map[poly.Point][]poly.Point, len(edges))
	for _, e := range edges {
		leaving[e.from] = append(leaving[e.from], e.to)
	}
	for _, e := range edges {
		path := []geom.Vec{e.from.Vec()}
		for at := e.from; len(leaving[at]) > 0; {
			next := leaving[at][0]
			leaving[at] = leaving[at][1:]
			path, at = append(path, next.Vec()), next
		}
		if len(path) == 1 {
			continue
		}
		from := e.from
		for _, to := range geom.AppendSimplified(nil, path, slack) {
			outline = append(outline, edge{from, poly.Round(to)})
			from = poly.Round(to)
		}
	}
	return outline
}
