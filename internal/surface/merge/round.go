package merge

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/halfedge"
	"github.com/sunder/sunder/internal/surface/poly"
)

// weldReach is the length, in slacks, under which an edge to a new point is collapsed. It spans what pressing moves.
const weldReach = 4 * pressDepth

// round gives the facets' points float32 positions. It joins points and drops
// facets whose edges cancel, so every edge is still run along equally often both ways.
func (a *arrangement) round(given []poly.Point, sources int, f *facets, fates []fate) Result {
	welded := a.weld(f, fates)
	result := Result{Points: slices.Clip(given), Lost: make([]float64, sources)}
	numbers := sets.Filled([]int32(nil), len(a.points.At), none)
	copy(numbers, a.original)
	byPosition := map[poly.Point]int32{}
	if len(a.points.At) > len(a.original) {
		for _, point := range a.original {
			byPosition[given[point]] = point
		}
	}
	number := func(point int32) int32 {
		point = welded.Root(point)
		if numbers[point] != none {
			return numbers[point]
		}
		position := a.grid.position(a.points.At[point])
		if _, found := byPosition[position]; !found {
			byPosition[position] = int32(len(result.Points))
			result.Points = append(result.Points, position)
		}
		numbers[point] = byPosition[position]
		return numbers[point]
	}

	result.Kept = make([]Facet, 0, len(fates))
	for i, fate := range fates {
		points, source := f.points(i), a.triangles[f.parents[i]].source
		if fate.behind == none {
			result.Lost[source] += float64(a.shape(points).AreaVector().Len() * a.grid.step * a.grid.step)
		}
		if fate.buried() {
			continue
		}
		p, q, r := number(points[0]), number(points[1]), number(points[2])
		if p == q || q == r || r == p {
			continue
		}
		if fate.stranded {
			result.Stranded = append(result.Stranded, Facet{Corners: [3]int32{p, q, r}, Source: source})
		}
		if fate.behind != none {
			result.Kept = append(result.Kept, Facet{Corners: [3]int32{p, q, r}, Source: source, Part: fate.behind, Hidden: fate.hidden})
		}
		if fate.ahead != none {
			result.Kept = append(result.Kept, Facet{Corners: [3]int32{r, q, p}, Source: source, Part: fate.ahead, Hidden: fate.hidden, Flipped: true})
		}
	}
	return result
}

// weld joins each new point to a neighbour that is within rounding of it. Given points come first, so they stay put.
func (a *arrangement) weld(f *facets, fates []fate) sets.Forest {
	var welded sets.Forest
	welded.Reset(len(a.points.At))
	reach := weldReach * a.grid.slack
	for h, from := range f.corners {
		if fates[h/3].buried() {
			continue
		}
		p, q := welded.Root(from), welded.Root(f.corners[halfedge.Next(int32(h))])
		if int(max(p, q)) >= len(a.original) && a.points.At[p].Sub(a.points.At[q]).Len2() < reach*reach {
			welded.Join(p, q)
		}
	}
	return welded
}

// cancelOpposites drops pairs of facets that welding has laid back to back.
func cancelOpposites(facets []Facet) []Facet {
	lowestFirst := func(p, q, r int32) [3]int32 {
		switch min(p, q, r) {
		case p:
			return [3]int32{p, q, r}
		case q:
			return [3]int32{q, r, p}
		}
		return [3]int32{r, p, q}
	}
	unmatched := make(map[[3]int32]int, len(facets))
	for i := range facets {
		c := facets[i].Corners
		opposite := lowestFirst(c[2], c[1], c[0])
		if j, found := unmatched[opposite]; found {
			facets[i].Source, facets[j].Source = none, none
			delete(unmatched, opposite)
		} else {
			unmatched[lowestFirst(c[0], c[1], c[2])] = i
		}
	}
	return slices.DeleteFunc(facets, func(f Facet) bool { return f.Source == none })
}
