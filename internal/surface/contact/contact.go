// Package contact finds which solids lie face to face, and over what area.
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
	all, boxes := make([]faceted, len(surfaces)), make([]geom.Box, len(surfaces))
	task.For(len(surfaces), func(i int) {
		all[i].gather(surfaces[i])
		boxes[i] = all[i].box
	})
	var tree bvh.Tree
	tree.Build(boxes)
	later := make([][]Touch, len(surfaces))
	task.For(len(surfaces), func(i int) {
		var scratch sweep
		tree.Overlapping(boxes[i], func(j int) bool {
			if j <= i {
				return true
			}
			if area := all[i].sharedArea(&all[j], &scratch); area > 0 {
				later[i] = append(later[i], Touch{i, j, area})
			}
			return true
		})
		slices.SortFunc(later[i], func(a, b Touch) int { return cmp.Compare(a.B, b.B) })
	})
	return slices.Concat(later...)
}

func (s *faceted) sharedArea(other *faceted, scratch *sweep) (area float64) {
	if len(s.facets) > len(other.facets) {
		s, other = other, s
	}
	slack := max(s.slack, other.slack)
	for i := range s.facets {
		other.tree.Overlapping(s.facets[i].box.Padded(slack), func(j int) bool {
			area += faceToFace(&s.facets[i], &other.facets[j], slack, scratch)
			return true
		})
	}
	return area
}

func faceToFace(a, b *facet, slack float64, scratch *sweep) float64 {
	if a.plane.Normal.Dot(b.plane.Normal) > facingCosine {
		return 0
	}
	if a.area < b.area { // the larger has the more exact plane
		a, b = b, a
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
