package fracture

import (
	"math"
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// diagram works out the Voronoi cell of any site on its own.
type diagram struct {
	sites   []geom.Vec
	tree    *cluster // nil if the sites are few
	spacing float64  // how far to look for neighbours at first, among few sites
}

// fewSites is the most for which reading them all is quicker than searching a tree.
const fewSites = 256

// neighbour packs a squared distance above a site's index, so that plain integer order is nearest first.
type neighbour uint64

func neighbourAt(distance2 float64, site int32) neighbour {
	return neighbour(math.Float32bits(float32(distance2)))<<32 | neighbour(site)
}

func (n neighbour) distance2() float64 { return float64(math.Float32frombits(uint32(n >> 32))) }

func newDiagram(sites []geom.Vec) *diagram {
	d := &diagram{sites: sites, spacing: 0.9 * geom.BoxOf(sites...).Size().Len() / fmath.Cbrt(float64(len(sites)))}
	if len(sites) > fewSites {
		all := make([]int32, len(sites))
		for i := range all {
			all[i] = int32(i)
		}
		d.tree = new(newCluster(sites, all))
	}
	return d
}

func (d *diagram) count() int { return len(d.sites) }

// shape clips c down to a site's cell. It takes the nearest sites first, and
// stops at those over twice as far as the farthest corner, whose bisectors can't reach it.
func (d *diagram) shape(c *cell, site int) geom.Vec {
	if d.tree == nil {
		d.clipByShells(c, d.sites[site])
	} else {
		d.clipByTree(c, d.sites[site])
	}
	return d.sites[site]
}

// bisector gives both cells the very same plane, so their faces meet exactly.
func bisector(own, other geom.Vec) geom.Plane {
	return geom.PlaneThrough(own.Add(other).Scale(0.5), other.Sub(own).Unit())
}

// clipByShells reads all the sites for each of a few widening shells.
func (d *diagram) clipByShells(c *cell, centre geom.Vec) {
	var room [fewSites]neighbour
	inner, outer, reach2 := 0.0, d.spacing, c.reach2(centre)
	for len(d.sites) > 1 && len(c.live) > 0 && inner*inner < 4*reach2 {
		near := d.between(&room, centre, inner, outer)
		slices.Sort(near)
		for _, n := range near {
			other := d.sites[uint32(n)]
			if other.Sub(centre).Len2() > 4*reach2 {
				break
			}
			if c.clip(bisector(centre, other)) {
				reach2 = c.reach2(centre)
			}
		}
		inner, outer = outer, min(3*outer, 2.001*math.Sqrt(reach2))
	}
}

// between lists the sites that are over inner and up to outer from a point.
func (d *diagram) between(room *[fewSites]neighbour, centre geom.Vec, inner, outer float64) []neighbour {
	count := 0
	for i, site := range d.sites {
		distance2, inShell := site.Sub(centre).Len2(), 0
		if distance2 > inner*inner {
			inShell = 1
		}
		if distance2 > outer*outer {
			inShell = 0
		}
		room[count] = neighbourAt(distance2, int32(i))
		count += inShell // a branch would be mispredicted
	}
	return room[:count]
}

// lead is a site to clip by or, if it has one, a cluster to look into.
type lead struct {
	neighbour
	cluster *cluster
}

// leads are sorted with the nearest last.
type leads []lead

func (l leads) with(next lead) leads {
	at := len(l)
	l = append(l, next)
	for ; at > 0 && l[at-1].neighbour < next.neighbour; at-- {
		l[at] = l[at-1]
	}
	l[at] = next
	return l
}

// clipByTree opens only the clusters that may have a site nearer to some corner than the cell's own is.
func (d *diagram) clipByTree(c *cell, centre geom.Vec) {
	queue, reach2 := append(make(leads, 0, 128), lead{cluster: d.tree}), c.reach2(centre)
	for len(queue) > 0 && len(c.live) > 0 {
		next := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		switch {
		case next.distance2() > 4.001*reach2:
			return
		case next.cluster == nil:
			if c.clip(bisector(centre, d.sites[uint32(next.neighbour)])) {
				reach2 = c.reach2(centre)
			}
		case !c.exposedTo(next.cluster, centre):
		case next.cluster.halves != nil:
			for i := range next.cluster.halves {
				half := &next.cluster.halves[i]
				queue = queue.with(lead{neighbourAt(half.gap2(half.local(centre)), 0), half})
			}
		default:
			for _, site := range next.cluster.sites {
				if distance2 := d.sites[site].Sub(centre).Len2(); distance2 > 0 && distance2 <= 4*reach2 {
					queue = queue.with(lead{neighbour: neighbourAt(distance2, site)})
				}
			}
		}
	}
}

// exposedTo reports whether a cluster may have a site that would cut a corner off the cell of another.
func (c *cell) exposedTo(sites *cluster, own geom.Vec) bool {
	return slices.ContainsFunc(c.live, func(i int32) bool {
		return sites.mayReach(c.corners[i].at, c.corners[i].at.Sub(own).Len2())
	})
}
