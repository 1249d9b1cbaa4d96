package fracture

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
)

// diagram works out the Voronoi cell of any site on its own.
type diagram struct {
	sites   []geom.Vec
	tree    bvh.Tree // empty if the sites are few
	spacing float64  // how far to look for neighbours at first
}

// fewSites is the most for which reading them all is quicker than searching a tree.
const fewSites = 256

// neighbour packs a squared distance above a site's index, so that plain integer order is nearest first.
type neighbour uint64

func newDiagram(sites []geom.Vec) *diagram {
	d := &diagram{sites: sites}
	if len(sites) > fewSites {
		boxes := make([]geom.Box, len(sites))
		for i, site := range sites {
			boxes[i] = geom.Box{Min: site, Max: site}
		}
		d.tree.Build(boxes)
	}
	d.spacing = 0.9 * geom.BoxOf(sites...).Size().Len() / math.Cbrt(float64(len(sites)))
	return d
}

func (d *diagram) count() int { return len(d.sites) }

// shape clips c down to a site's cell. It takes the nearest sites first, and
// stops at those over twice as far as the farthest corner, whose bisectors can't reach it.
func (d *diagram) shape(c *cell, site int) geom.Vec {
	var room [fewSites]neighbour
	centre, near := d.sites[site], room[:0]
	inner, outer, reach2 := 0.0, d.spacing, c.reach2(centre)
	for len(d.sites) > 1 && len(c.live) > 0 && inner*inner < 4*reach2 {
		near = d.between(near[:0], centre, inner, outer)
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

// between fills an empty list, which has room for [fewSites], with the sites that are over inner and up to outer from a point.
func (d *diagram) between(near []neighbour, centre geom.Vec, inner, outer float64) []neighbour {
	measure := func(site int) (n neighbour, inShell int) {
		d2 := d.sites[site].Sub(centre).Len2()
		if d2 > inner*inner {
			inShell = 1
		}
		if d2 > outer*outer {
			inShell = 0
		}
		return neighbour(math.Float32bits(float32(d2)))<<32 | neighbour(site), inShell
	}
	if len(d.sites) <= fewSites {
		all, count := near[:len(d.sites)], 0
		for site := range all {
			n, inShell := measure(site)
			all[count] = n
			count += inShell // a branch would be mispredicted
		}
		return all[:count]
	}
	d.tree.Overlapping(geom.Box{Min: centre, Max: centre}.Padded(outer), func(site int) bool {
		if n, inShell := measure(site); inShell == 1 {
			near = append(near, n)
		}
		return true
	})
	return near
}
