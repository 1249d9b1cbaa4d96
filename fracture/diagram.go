package fracture

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/bvh"
	"github.com/sunder/sunder/internal/geom"
)

// diagram works out the Voronoi cell of any site on its own.
type diagram struct {
	sites   []geom.Vec
	tree    bvh.Tree
	spacing float64 // how far to look for neighbours at first
}

// neighbour packs a squared distance above a site's index, so that plain integer order is nearest first.
type neighbour uint64

func newDiagram(sites []geom.Vec) *diagram {
	d := &diagram{sites: sites}
	boxes := make([]geom.Box, len(sites))
	for i, site := range sites {
		boxes[i] = geom.Box{Min: site, Max: site}
	}
	d.tree.Build(boxes)
	d.spacing = 0.9 * geom.BoxOf(sites...).Size().Len() / math.Cbrt(float64(len(sites)))
	return d
}

func (d *diagram) count() int { return len(d.sites) }

// shape clips c down to a site's cell. It takes the nearest sites first, and
// stops at those over twice as far as the farthest corner, whose bisectors can't reach it.
func (d *diagram) shape(c *cell, site int) geom.Vec {
	var room [256]neighbour
	centre, near := d.sites[site], room[:0]
	inner, outer, reach2 := 0.0, d.spacing, c.reach2(centre)
	for len(d.sites) > 1 && len(c.live) > 0 && inner*inner < 4*reach2 {
		near = near[:0]
		d.tree.Overlapping(geom.Box{Min: centre, Max: centre}.Padded(outer), func(other int) bool {
			if d2 := d.sites[other].Sub(centre).Len2(); d2 > inner*inner && d2 <= outer*outer {
				near = append(near, neighbour(math.Float32bits(float32(d2)))<<32|neighbour(other))
			}
			return true
		})
		slices.Sort(near)
		for _, n := range near {
			other := d.sites[uint32(n)]
			away := other.Sub(centre)
			if away.Len2() > 4*reach2 {
				break
			}
			// Both cells work out the very same plane, so their faces meet exactly.
			if c.clip(geom.PlaneThrough(centre.Add(other).Scale(0.5), away.Unit())) {
				reach2 = c.reach2(centre)
			}
		}
		inner, outer = outer, min(3*outer, 2.001*math.Sqrt(reach2))
	}
	return centre
}
