package fracture

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

const leafSites = 12

// cluster is a node of a tree of sites, which bounds how near a point they come. A cell's corner can be almost as far from
// every site as from its own, when they lie on a line, a plane, a ring or a sphere, and upright boxes would then rule none
// out. So a cluster has a box along its principal axes, and the sphere that fits it best, which none of its sites is inside.
type cluster struct {
	sites  []int32
	halves *[2]cluster // nil for a leaf

	middle geom.Vec // of the box
	axes   geom.Mat
	// The rest are along those axes, from the middle.
	half   geom.Vec // the box's reach
	centre geom.Vec // of the sphere
	power  float64  // the least of |site − centre|² − |centre|², which keeps its precision however large the sphere is
}

// newCluster bounds some of the sites, which it reorders, and parts them across their longest axis.
func newCluster(all []geom.Vec, sites []int32) cluster {
	c := cluster{sites: sites}
	for _, i := range sites {
		c.middle = c.middle.AddScaled(all[i], 1/float64(len(sites)))
	}
	var spread geom.Mat
	var skew, variance geom.Vec
	for _, i := range sites {
		offset := all[i].Sub(c.middle)
		spread = spread.Add(geom.Outer(offset, offset))
		skew = skew.AddScaled(offset, offset.Len2())
	}
	variance, c.axes = spread.Eigen()
	// Least squares fits each principal axis on its own. The floor keeps the centre finite when the sites have no depth.
	floor := float64(1e-13*variance.Z) + math.SmallestNonzeroFloat32
	centre := c.axes.ApplyTransposed(skew).Mul(geom.V(0.5/max(variance.X, floor), 0.5/max(variance.Y, floor), 0.5/max(variance.Z, floor)))

	box, lower := geom.EmptyBox(), 0
	for place, i := range sites {
		at := c.local(all[i])
		box = box.With(at)
		if at.Z < 0 {
			sites[place], sites[lower] = sites[lower], i
			lower++
		}
	}
	c.middle, c.half, c.centre = c.middle.Add(c.axes.Apply(box.Centre())), box.Size().Scale(0.5), centre.Sub(box.Centre())
	c.power = math.Inf(1)
	for _, i := range sites {
		at := c.local(all[i])
		c.power = min(c.power, at.Len2()-2*at.Dot(c.centre))
	}
	if len(sites) > leafSites {
		lower = geom.Clamp(lower, len(sites)/8, len(sites)-len(sites)/8) // which bounds the depth
		c.halves = &[2]cluster{newCluster(all, sites[:lower]), newCluster(all, sites[lower:])}
	}
	return c
}

func (c *cluster) local(p geom.Vec) geom.Vec { return c.axes.ApplyTransposed(p.Sub(c.middle)) }

// gap2 returns the squared distance from a local point to the box.
func (c *cluster) gap2(at geom.Vec) float64 {
	beyond := at.Abs().Sub(c.half)
	return beyond.Add(beyond.Abs()).Len2() / 4 // which drops the negative parts without a branch
}

// mayReach reports whether any site may be within a squared distance of a point.
func (c *cluster) mayReach(p geom.Vec, distance2 float64) bool {
	at := c.local(p)
	// |site − at|² ≥ power + |at|² + 2(centre − at)·site, which is least at a corner of the box.
	return c.gap2(at) <= distance2 && c.power+at.Len2()-2*c.centre.Sub(at).Abs().Dot(c.half) <= distance2
}
