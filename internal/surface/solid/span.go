package solid

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/polygon"
	"github.com/sunder/sunder/internal/surface/poly"
)

// This file spans outlines with triangles. Each side of an outline is used once and each chord twice, so they always close it.

const (
	exactSpan  = 96   // the most stops for which the least area is worked out; the cost is their cube
	coarseSpan = 40   // how many stops stand for a longer outline, to choose where to halve it
	flatness   = 1e-3 // how far from its plane a flat outline may stray, as a share of its size
)

// stop is a point of an outline, and the face beyond the side that starts there.
type stop struct {
	point    int32
	at       geom.Vec
	beyond   geom.Vec // that face's normal; zero beyond a chord
	look     int32    // that face's vertex here
	nextLook int32    // and at the side's other end
	material uint16
}

type outline []stop

func (m *maker) outline(s *shell, loop []int32) outline {
	o := make(outline, len(loop))
	for i, h := range loop {
		f, corner := &s.faces[h/3], (h+1)%3
		o[i] = stop{f.points[corner], m.At(f.points[corner]), m.normal(f), f.looks[corner], f.looks[h%3], f.material}
	}
	return o
}

// facing returns the area vector of any surface that spans the outline.
func (o outline) facing() (sum geom.Vec) {
	for i := 2; i < len(o); i++ {
		sum = sum.Add(geom.Triangle{A: o[0].at, B: o[i-1].at, C: o[i].at}.AreaVector())
	}
	return sum
}

func (o outline) box() geom.Box {
	box := geom.EmptyBox()
	for i := range o {
		box = box.With(o[i].at)
	}
	return box
}

// within reports whether all of the outline lies within reach of a plane.
func (o outline) within(plane geom.Plane, reach float64) bool {
	return !slices.ContainsFunc(o, func(s stop) bool { return math.Abs(plane.Distance(s.at)) > reach })
}

// plane returns the outline's plane, and whether it lies flat in it.
func (o outline) plane(slack float64) (plane geom.Plane, flat bool) {
	facing := o.facing()
	plane = geom.PlaneThrough(o[0].at, facing.Unit())
	return plane, facing != geom.Vec{} && o.within(plane, max(2*slack, flatness*math.Sqrt(facing.Len())))
}

func (o outline) chart(chart *poly.Chart) []polygon.Point {
	flat := make([]polygon.Point, len(o))
	for i := range o {
		flat[i] = chart.Point(o[i].at)
	}
	return flat
}

// span appends triangles that fill an outline.
func (m *maker) span(triangles [][3]stop, o outline) [][3]stop {
	if len(o) == 3 {
		return append(triangles, [3]stop(o))
	}
	if _, flat := o.plane(m.slack); flat {
		tiles, ok := m.tile([]outline{o})
		if ok {
			return append(triangles, tiles...)
		}
	}
	if spanned, ok := m.spanByCorners(o); ok {
		return append(triangles, spanned...)
	}
	if len(o) <= exactSpan {
		for _, t := range leastArea(o) {
			triangles = append(triangles, [3]stop{o[t[0]], o[t[1]], o[t[2]]})
		}
		return triangles
	}
	from, to := middleChord(o)
	first, second := slices.Clone(o[from:to+1]), slices.Concat(o[to:], o[:from+1])
	first[len(first)-1].beyond, second[len(second)-1].beyond = geom.Vec{}, geom.Vec{}
	return m.span(m.span(triangles, first), second)
}

// spanByCorners spans an outline as if its straight runs were single sides, so that a finely divided
// box is filled as a plain one is, and not with a soap film. It fails if there are no such runs.
func (m *maker) spanByCorners(o outline) (triangles [][3]stop, ok bool) {
	var places []int
	var corners outline
	for i, s := range o {
		last, next := o[(i+len(o)-1)%len(o)], o[(i+1)%len(o)]
		in, out := s.at.Sub(last.at), next.at.Sub(s.at)
		straight := in.Dot(out) > 0 && in.Cross(out).Len() <= 2*m.slack*in.Add(out).Len() && s.beyond.Dot(last.beyond) > flatShare
		if !straight {
			places, corners = append(places, i), append(corners, s)
		}
	}
	if len(corners) == len(o) || len(corners) < 4 || len(corners) > exactSpan {
		return nil, false
	}
	for _, t := range leastArea(corners) {
		var sides outline
		for k, corner := range t {
			sides = append(sides, corners[corner])
			if next := t[(k+1)%3]; next == (corner+1)%len(corners) {
				for i := (places[corner] + 1) % len(o); i != places[next]; i = (i + 1) % len(o) {
					sides = append(sides, o[i])
				}
			}
		}
		tiles, ok := m.tile([]outline{sides})
		if !ok {
			return nil, false
		}
		triangles = append(triangles, tiles...)
	}
	return triangles, true
}

// tile covers a flat outline, less the holes that follow it. It fails if they cross.
func (m *maker) tile(outlines []outline) (triangles [][3]stop, ok bool) {
	stops := slices.Concat(outlines...)
	chart := poly.NewChart(outlines[0].facing().Unit(), stops.box())
	flat, slack := stops.chart(&chart), m.slack*chart.Scale
	var rings []polygon.Ring
	var facing geom.Vec
	start := int32(0)
	for _, o := range outlines {
		end := start + int32(len(o))
		ring := polygon.Ring{Start: start, End: end, Corners: polygon.AppendCorners(nil, flat[start:end], slack)}
		if len(ring.Corners) < 3 {
			return nil, false
		}
		rings, facing, start = append(rings, ring), facing.Add(o.facing()), end
	}

	var ring, corners []poly.Corner
	area := 0.0
	new(polygon.Tiler).Tile(flat, rings, slack, func(tile []int32) {
		ring = ring[:0]
		for _, i := range tile {
			ring = append(ring, poly.Corner{Point: stops[i].point, Vertex: i})
		}
		corners = poly.Triangulate(corners[:0], m.Points, ring, m.slack)
		for c := range slices.Chunk(corners, 3) {
			t := [3]stop{stops[c[0].Vertex], stops[c[1].Vertex], stops[c[2].Vertex]}
			triangles = append(triangles, t)
			area += outline(t[:]).facing().Len()
		}
	})
	return triangles, area <= 1.01*facing.Len()
}

// leastArea returns the triangles of least area that span an outline, as places in it
// (Barequet and Sharir, 1995; Liepa, 2003).
func leastArea(o outline) (triangles [][3]int) {
	n := len(o)
	costs, apexes := make([]float64, n*n), make([]int, n*n)
	for width := 2; width < n; width++ {
		for from := 0; from+width < n; from++ {
			to := from + width
			best := math.Inf(1)
			for apex := from + 1; apex < to; apex++ {
				cost := costs[from*n+apex] + costs[apex*n+to]
				if cost >= best {
					continue
				}
				cost += o.cost(from, apex, to)
				if cost < best {
					best, apexes[from*n+to] = cost, apex
				}
			}
			costs[from*n+to] = best
		}
	}
	var collect func(from, to int)
	collect = func(from, to int) {
		if to-from < 2 {
			return
		}
		apex := apexes[from*n+to]
		triangles = append(triangles, [3]int{from, apex, to})
		collect(from, apex)
		collect(apex, to)
	}
	collect(0, n-1)
	return triangles
}

// cost is a triangle's area, with more for a sliver, and for folding back over a face at the rim.
// Without that, the filling of a trough could as well lie on the trough itself.
func (o outline) cost(i, j, k int) float64 {
	const (
		foldCosine  = -0.98
		flushCosine = -0.9999 // it lies right on that face, and would cut a long box with no bottom or back down to a wedge
		sliver      = 1e-4    // its area, over the square of its longest side
	)
	a, b, c := &o[i], &o[j], &o[k]
	ab, bc, ca := b.at.Sub(a.at), c.at.Sub(b.at), a.at.Sub(c.at)
	facing := ab.Cross(bc)
	area, sides := facing.Len(), ab.Len2()+bc.Len2()+ca.Len2()
	folds := func(cosine float64) bool {
		back := cosine * area
		return j == i+1 && a.beyond.Dot(facing) < back || k == j+1 && b.beyond.Dot(facing) < back || k-i == len(o)-1 && c.beyond.Dot(facing) < back
	}
	switch {
	case area <= sliver*sides:
		return float64(0.05 * sides)
	case folds(flushCosine):
		area *= 100
	case folds(foldCosine):
		area *= 3
	}
	return area + float64(1e-3*sides) // of equal areas, short chords win
}

// middleChord returns the chord that most nearly halves a coarse spanning of a long outline.
func middleChord(o outline) (from, to int) {
	place := func(i int) int { return i * len(o) / coarseSpan }
	coarse := make(outline, coarseSpan)
	for i := range coarse {
		coarse[i].at = o[place(i)].at
	}
	best := 0
	for _, t := range leastArea(coarse) {
		if smaller := min(t[2]-t[0], coarseSpan-t[2]+t[0]); smaller > best {
			best, from, to = smaller, place(t[0]), place(t[2])
		}
	}
	return from, to
}

// bridged joins two outlines into one, by a chord that runs both ways between their nearest stops.
func bridged(a, b outline) outline {
	const mostTried = 256
	from, to, least := 0, 0, math.Inf(1)
	for i := 0; i < len(a); i += 1 + len(a)/mostTried {
		for j := 0; j < len(b); j += 1 + len(b)/mostTried {
			if distance := a[i].at.Sub(b[j].at).Len2(); distance < least {
				from, to, least = i, j, distance
			}
		}
	}
	out, back := a[from], b[to]
	out.beyond, back.beyond = geom.Vec{}, geom.Vec{}
	return slices.Concat(a[:from], outline{out}, b[to:], b[:to], outline{back}, a[from:])
}
