package carve

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
)

// surface is the solid or the tool, as decisions see it.
type surface struct {
	soup   *poly.Soup
	isTool bool
	at     []geom.Vec // per point: where it is once shrunk and shaken
	facets []facet
	boxes  []geom.Box // per facet
	tree   bvh.Tree   // over the boxes, for the tool

	marks    []mark  // where its edges cross the other surface
	cuts     []chord // where its faces do
	rises    []int32 // per corner: how the other's winding number changes along the edge to the next
	windings []int32 // per point: how often the other surface winds around it

	// Working memory.
	starts   []int32 // per edge: its first corner
	from, to []int32 // per edge: its points
	edges    sets.Buckets
	pending  []int32
}

// facet is a face that may meet the other surface.
type facet struct {
	face int32
	slab slab // holds it, with room for rounding; the normal is the true face's
}

func (s *surface) reset(soup *poly.Soup, isTool bool) {
	s.soup, s.isTool = soup, isTool
	s.at, s.facets, s.marks, s.cuts = s.at[:0], s.facets[:0], s.marks[:0], s.cuts[:0]
}

func (s *surface) addFacet(face int) {
	s.facets = append(s.facets, facet{int32(face), emptySlab(s.soup.AreaVector(s.soup.Faces[face]).Unit())})
}

func (s *surface) polygon(facet int) poly.Polygon { return s.soup.Faces[s.facets[facet].face] }

func (s *surface) ring(facet int) []poly.Corner { return s.soup.Ring(s.polygon(facet)) }

// shakePoints places each point that has no place yet, a little off its true one. Then points
// are hardly ever in a line or a plane, so few signs need exact arithmetic and few crossings coincide.
func (s *surface) shakePoints(tolerance float64) {
	for i := len(s.at); i < len(s.soup.Points); i++ {
		seed := 2 * uint64(i)
		if s.isTool {
			seed++
		}
		bits := scramble(seed)
		offset := geom.V(float64(int16(bits)), float64(int16(bits>>16)), float64(int16(bits>>32)))
		s.at = append(s.at, s.soup.At(int32(i)).AddScaled(offset, tolerance*(shake/(1<<15))))
	}
}

func scramble(n uint64) uint64 {
	n = (n + 1) * 0x9e3779b97f4a7c15
	n = (n ^ n>>32) * 0xd6e8feb86659fd93
	return n ^ n>>32
}

// measure finds the facets' bounds, once the points are placed.
func (s *surface) measure() {
	s.boxes = sets.Resize(s.boxes, len(s.facets))
	for i := range s.facets {
		bounds, box := &s.facets[i].slab, boxOfRing(s.at, s.ring(i))
		for _, c := range s.ring(i) {
			bounds.include(s.at[c.Point])
		}
		rounding := float64(0x1p-44 * (box.Min.Len() + box.Max.Len()))
		bounds.low -= rounding
		bounds.high += rounding
		s.boxes[i] = box
	}
}

func boxOfRing(at []geom.Vec, ring []poly.Corner) geom.Box {
	box := geom.EmptyBox()
	for _, c := range ring {
		box = box.With(at[c.Point])
	}
	return box
}
