// Package contact finds where solids touch.
//
// [Between] gives the areas over which the pieces of a break lie exactly face to face. It compares
// outlines, so caps of many long thin triangles cost no more than plain ones. A [Posed] mesh gives
// the polygons themselves, between parts that were placed by hand, with gaps, tilts and overlaps.
package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/task"
)

const (
	touchOfSize       = 1e-5  // how far apart two sides of a cut may lie, as a share of a solid's size
	touchOfCoordinate = 4e-7  // and a few float32 steps more, which matter far from the origin
	facingCosine      = -0.99 // the normals of slivers are rough
)

// Surface is the faces of a solid that may touch another's.
type Surface struct {
	Solid  *poly.Solid
	Counts func(material uint16) bool
}

// Touch is two surfaces that share some area. A is before B.
type Touch struct {
	A, B int
	Area float64
}

// Between returns the pairs that touch, in order. An edge or a point is not enough.
func Between(surfaces []Surface) []Touch {
	if len(surfaces) < 2 {
		return nil
	}
	bySurface := make([][]facet, len(surfaces))
	task.For(len(surfaces), func(i int) { bySurface[i] = facetsOf(surfaces[i], i) })
	all := newFacetIndex(bySurface)
	found := make([][]Touch, len(all.groups))
	// The facets of one group all search the same few trees, which so stay in the cache.
	task.For(len(all.groups), func(i int) {
		var scratch sweep
		for _, f := range all.groups[i].facets {
			found[i] = all.appendTouches(found[i], f, &scratch)
		}
	})
	return summed(slices.Concat(found...))
}

// summed sorts touches, and makes one of those between the same pair.
func summed(touches []Touch) []Touch {
	slices.SortFunc(touches, func(a, b Touch) int { return cmp.Or(a.A-b.A, a.B-b.B, cmp.Compare(a.Area, b.Area)) })
	pairs := touches[:0]
	for _, touch := range touches {
		if last := len(pairs) - 1; last >= 0 && pairs[last].A == touch.A && pairs[last].B == touch.B {
			pairs[last].Area += touch.Area
		} else {
			pairs = append(pairs, touch)
		}
	}
	return pairs
}

// facetIndex holds the facets of all the surfaces together, since the boxes of slender solids may all overlap.
type facetIndex struct {
	groups    []*facetGroup
	byHeading [headings][headings][headings]*facetGroup
	slack     float64 // the widest
}

// headings is how many values a coordinate of a normal is rounded to, to sort facets into groups.
const headings = 7

func headingOf(normal geom.Vec) (heading [3]int) {
	for axis := range heading {
		heading[axis] = geom.Clamp(int(float64((normal.Axis(axis)+1)*(headings-1)/2)+0.5), 0, headings-1)
	}
	return heading
}

type facetGroup struct {
	facets []*facet
	tree   bvh.Flats
}

func newFacetIndex(bySurface [][]facet) *facetIndex {
	index := &facetIndex{}
	for _, facets := range bySurface {
		for i := range facets {
			heading := headingOf(facets[i].plane.Normal)
			group := &index.byHeading[heading[0]][heading[1]][heading[2]]
			if *group == nil {
				*group = &facetGroup{}
				index.groups = append(index.groups, *group)
			}
			(*group).facets = append((*group).facets, &facets[i])
			index.slack = max(index.slack, facets[i].slack)
		}
	}
	task.For(len(index.groups), func(i int) {
		g := index.groups[i]
		boxes, middles := make([]geom.Box, len(g.facets)), make([]geom.Vec, len(g.facets))
		for at, f := range g.facets {
			boxes[at], middles[at] = f.box, f.middle()
		}
		g.tree.Build(boxes, middles)
	})
	return index
}

// opposite visits the facets that may lie against one.
func (x *facetIndex) opposite(own *facet, visit func(*facet)) {
	normals := geom.BoxOf(own.plane.Normal.Neg()).Padded(math.Sqrt(2 + 2*facingCosine))
	low, high := headingOf(normals.Min), headingOf(normals.Max)
	for i := low[0]; i <= high[0]; i++ {
		for j := low[1]; j <= high[1]; j++ {
			for k := low[2]; k <= high[2]; k++ {
				if g := x.byHeading[i][j][k]; g != nil {
					g.tree.InPlane(own.box.Padded(x.slack), own.plane, x.slack, func(item int) { visit(g.facets[item]) })
				}
			}
		}
	}
}

// appendTouches adds where a facet touches smaller ones. The larger of a pair has the more exact plane.
func (x *facetIndex) appendTouches(touches []Touch, own *facet, scratch *sweep) []Touch {
	x.opposite(own, func(other *facet) {
		if other.surface == own.surface || other.area > own.area || other.area == own.area && other.surface < own.surface {
			return
		}
		if area := faceToFace(own, other, scratch); area > 0 {
			touches = append(touches, Touch{min(own.surface, other.surface), max(own.surface, other.surface), area})
		}
	})
	return touches
}

// faceToFace returns the area over which b lies against a's plane.
func faceToFace(a, b *facet, scratch *sweep) float64 {
	slack := max(a.slack, b.slack)
	if a.plane.Normal.Dot(b.plane.Normal) > facingCosine || !a.box.Padded(slack).Overlaps(b.box) {
		return 0
	}
	if slices.ContainsFunc(b.outline, func(e edge) bool { return math.Abs(a.plane.Distance(e.from.Vec())) > slack }) {
		return 0
	}
	// Facets that only meet along an edge overlap by a sliver, through rounding.
	common := geom.Box{Min: a.box.Min.Max(b.box.Min), Max: a.box.Max.Min(b.box.Max)}
	if area := scratch.overlap(a, b); area > slack*common.Size().Len()/2 {
		return area
	}
	return 0
}
