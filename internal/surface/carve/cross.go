package carve

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// crossing is where an edge of one surface passes through a face of the other.
type crossing struct {
	ofTool   bool  // the edge is the tool's
	from, to int32 // the edge's points, the lower first
	along    float64
	triangle [3]poly.Corner // of the face's fan
	weights  [3]float64
	onSolid  geom.Vec // the same share of the solid's true edge or triangle
}

// mark is a crossing as one of the faces at its edge sees it.
type mark struct {
	corner   int32 // at which the edge starts
	crossing int32
	rise     int32   // 1 if the edge goes into the other surface there, and −1 if it comes out
	along    float64 // the crossing's
}

// chord is a stretch of the curve in which the surfaces meet. It runs with the outside of the other surface on its left.
type chord struct{ facet, from, to int32 }

// passage names an edge and a facet.
type passage struct{ from, to, facet, ofTool int32 }

// crossings finds where the two surfaces meet.
type crossings struct {
	list         []crossing
	first        map[passage]int32
	starts, ends []int32 // of the chords of one pair of faces, on the solid's
	// Once the soup has a point for each crossing, and after those for each of the tool's points.
	firstPoint, firstToolPoint int32
}

// cross finds the marks and chords of both surfaces.
func (c *carver) cross() {
	solid, blade := &c.solid, &c.blade
	blade.marks, blade.cuts = blade.marks[:0], blade.cuts[:0]
	c.placeSolid()

	x := &c.crossings
	x.list = x.list[:0]
	if len(x.first) > 1<<10 || x.first == nil { // clearing a map costs what it once held
		x.first = map[passage]int32{}
	}
	clear(x.first)
	for f, box := range solid.boxes {
		blade.tree.Overlapping(box, func(g int) bool {
			if solid.reaches(f, &blade.facets[g].slab) && blade.reaches(g, &solid.facets[f].slab) {
				x.crossFaces(solid, f, blade, g)
			}
			return true
		})
	}
}

// placeTool lays out the tool for all the solid's bodies.
func (c *carver) placeTool() {
	c.blade.reset(&c.tool.soup, true)
	for face := range c.tool.soup.Faces {
		c.blade.addFacet(face)
	}
	c.blade.shakePoints(c.tolerance)
	c.blade.measure()
	c.blade.tree.Build(c.blade.boxes)
}

// placeSolid shrinks the faces that are near the tool.
func (c *carver) placeSolid() {
	c.findNearFaces()
	if c.shrinker.aim(&c.solid, c.tolerance) {
		c.shrinker.bevel(&c.solid, &c.region)
		c.findNearFaces()
		c.shrinker.aim(&c.solid, c.tolerance)
	}
	c.shrinker.move(&c.solid, c.tolerance)
	c.solid.measure()
}

func (c *carver) findNearFaces() {
	soup := &c.region.soup
	c.solid.reset(soup, false)
	for i, face := range soup.Faces {
		if c.tool.mayMeetFace(soup.Points, soup.Ring(face), c.margin()) {
			c.solid.addFacet(i)
		}
	}
	c.solid.shakePoints(c.tolerance)
}

// reaches reports whether a facet is not all on one side of a slab.
func (s *surface) reaches(facet int, bounds *slab) bool {
	outside := uint8(below | above)
	for _, c := range s.ring(facet) {
		if outside &= bounds.side(s.at[c.Point], 0); outside == 0 {
			return true
		}
	}
	return false
}

// crossFaces finds the chords of two faces. Exact signs give as many starts as ends: one of each, unless a face is warped.
func (x *crossings) crossFaces(solid *surface, f int, blade *surface, g int) {
	x.starts, x.ends = x.starts[:0], x.ends[:0]
	x.crossEdges(solid, f, blade, g, &x.starts, &x.ends)
	x.crossEdges(blade, g, solid, f, &x.ends, &x.starts)
	if len(x.starts) > 1 {
		box := geom.EmptyBox()
		for _, i := range slices.Concat(x.starts, x.ends) {
			box = box.With(x.list[i].onSolid)
		}
		axis := box.Size().LargestAxis()
		inLine := func(a, b int32) int { return cmp.Compare(x.list[a].onSolid.Axis(axis), x.list[b].onSolid.Axis(axis)) }
		slices.SortStableFunc(x.starts, inLine)
		slices.SortStableFunc(x.ends, inLine)
	}
	for i := range min(len(x.starts), len(x.ends)) {
		solid.cuts = append(solid.cuts, chord{int32(f), x.starts[i], x.ends[i]})
		blade.cuts = append(blade.cuts, chord{int32(g), x.ends[i], x.starts[i]})
	}
}

// crossEdges marks where the edges of facet f pass through facet g, and lists those crossings by their direction.
func (x *crossings) crossEdges(own *surface, f int, other *surface, g int, entries, exits *[]int32) {
	face, bounds := own.polygon(f), &other.facets[g].slab
	corner := face.End - 1
	from := own.soup.Corners[corner].Point
	fromSide := bounds.side(own.at[from], 0)
	for next := face.Start; next < face.End; next++ {
		to := own.soup.Corners[next].Point
		toSide := bounds.side(own.at[to], 0)
		if fromSide&toSide == 0 && from != to {
			rises, last := other.pierce(other.ring(g), own.at[from], own.at[to])
			if rises != 0 {
				list, rise := entries, int32(1)
				if rises < 0 {
					list, rise = exits, -1
				}
				first := x.find(own, min(from, to), max(from, to), other, g, last, rises*rise)
				for i := first; i < first+rises*rise; i++ {
					*list = append(*list, i)
					own.marks = append(own.marks, mark{corner, i, rise, x.list[i].along})
				}
			}
		}
		corner, from, fromSide = next, to, toSide
	}
}

// find returns the first of an edge's crossings with a facet, and makes them if no other face at the edge has.
func (x *crossings) find(own *surface, from, to int32, other *surface, facet, last int, count int32) int32 {
	key := passage{from: from, to: to, facet: int32(facet)}
	if own.isTool {
		key.ofTool = 1
	}
	first, found := x.first[key]
	if found {
		return first
	}
	ring := other.ring(facet)
	made := crossing{ofTool: own.isTool, from: from, to: to, triangle: [3]poly.Corner{ring[0], ring[last-1], ring[last]}}
	made.locate(own, other)
	first = int32(len(x.list))
	x.first[key] = first
	for range count {
		x.list = append(x.list, made)
	}
	return first
}

// locate works out how far along its edge a crossing is, and where in its triangle.
func (x *crossing) locate(edge, face *surface) {
	start := edge.at[x.from]
	way := edge.at[x.to].Sub(start)
	a, b, c := face.at[x.triangle[0].Point].Sub(start), face.at[x.triangle[1].Point].Sub(start), face.at[x.triangle[2].Point].Sub(start)
	normal := b.Sub(a).Cross(c.Sub(a))
	x.along = share(normal.Dot(a), normal.Dot(way))

	wa, wb, wc := math.Abs(b.Cross(c).Dot(way)), math.Abs(c.Cross(a).Dot(way)), math.Abs(a.Cross(b).Dot(way))
	sum := wa + wb + wc
	x.weights = [3]float64{share(wa, sum), share(wb, sum), share(wc, sum)}

	if x.ofTool {
		t := x.trueTriangle(face)
		x.onSolid = t.A.AddScaled(t.B.Sub(t.A), x.weights[1]).AddScaled(t.C.Sub(t.A), x.weights[2])
	} else {
		x.onSolid = edge.soup.At(x.from).Lerp(edge.soup.At(x.to), x.along)
	}
}

func (x *crossing) trueTriangle(face *surface) geom.Triangle {
	return geom.Triangle{A: face.soup.At(x.triangle[0].Point), B: face.soup.At(x.triangle[1].Point), C: face.soup.At(x.triangle[2].Point)}
}

// share returns part over whole, held between 0 and 1.
func share(part, whole float64) float64 {
	if whole == 0 {
		return 0
	}
	return geom.Clamp(part/whole, 0, 1)
}

// position returns where the true edge meets the true triangle. If they run so nearly
// side by side that this is out of reach, it returns the crossing's place on the solid.
func (x *crossing) position(solid, blade *surface, reach float64) geom.Vec {
	edge, face := solid, blade
	if x.ofTool {
		edge, face = blade, solid
	}
	t, from, to := x.trueTriangle(face), edge.soup.At(x.from), edge.soup.At(x.to)
	normal := t.AreaVector()
	met := from.Lerp(to, share(normal.Dot(t.A.Sub(from)), normal.Dot(to.Sub(from))))
	if met.Sub(x.onSolid).Len() > reach {
		return x.onSolid
	}
	// A level face stays exactly level.
	level := func(met, a, b, c float64) float64 {
		if a == b && b == c {
			return a
		}
		return met
	}
	return geom.V(level(met.X, t.A.X, t.B.X, t.C.X), level(met.Y, t.A.Y, t.B.Y, t.C.Y), level(met.Z, t.A.Z, t.B.Z, t.C.Z))
}
