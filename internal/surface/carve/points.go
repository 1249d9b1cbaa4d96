package carve

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
)

// addPoints gives the region a point for each crossing, and then for each of the tool's points.
func (c *carver) addPoints() {
	x, soup := &c.crossings, &c.region.soup
	x.firstPoint = int32(len(soup.Points))
	for i := range x.list {
		soup.AddPoint(poly.Round(x.list[i].position(&c.solid, &c.blade, snapReach*c.tolerance)))
		if soup.Skinned {
			soup.Skin = append(soup.Skin, x.list[i].influence(soup.Skin))
		}
	}
	x.firstToolPoint = int32(len(soup.Points))
	if c.region.open {
		return
	}
	for _, p := range c.tool.soup.Points {
		soup.AddPoint(p)
	}
	if soup.Skinned {
		c.skinToolPoints()
	}
}

// blends returns the shares that reach the crossing from its triangle's first corner: towards the second, and then the third.
func (x *crossing) blends() (first, second float64) {
	return share(x.weights[1], x.weights[0]+x.weights[1]), x.weights[2]
}

func (x *crossing) influence(skin []poly.Influence) poly.Influence {
	if !x.ofTool {
		return skin[x.from].Lerp(&skin[x.to], float32(x.along))
	}
	first, second := x.blends()
	between := skin[x.triangle[0].Point].Lerp(&skin[x.triangle[1].Point], float32(first))
	return between.Lerp(&skin[x.triangle[2].Point], float32(second))
}

// addLook appends the vertex at which one of the tool's edges passes through the solid.
func (x *crossing) addLook(soup *poly.Soup) int32 {
	first, second := x.blends()
	return soup.LerpVertex(soup.LerpVertex(x.triangle[0].Vertex, x.triangle[1].Vertex, first), x.triangle[2].Vertex, second)
}

// skinToolPoints makes each of the tool's points move with the nearest point of the hole's rim.
// A cavity has no rim, and goes by all the solid's points.
func (c *carver) skinToolPoints() {
	x, soup := &c.crossings, &c.region.soup
	points, skin := soup.Points[x.firstPoint:x.firstToolPoint], soup.Skin[x.firstPoint:x.firstToolPoint]
	var tree bvh.Tree
	built := false
	for i, p := range c.tool.soup.Points {
		if winding := c.blade.windings[i]; winding == 0 || winding == unknown {
			soup.Skin = append(soup.Skin, poly.Influence{}) // no face will use it
			continue
		}
		if !built {
			if len(points) == 0 {
				points, skin = skinOf(c.region.patches)
			}
			boxes := make([]geom.Box, len(points))
			for j, q := range points {
				boxes[j] = geom.BoxOf(q.Vec())
			}
			tree.Build(boxes)
			built = true
		}
		nearest, _ := tree.Nearest(p.Vec(), math.Inf(1), func(j int) float64 { return points[j].Vec().Sub(p.Vec()).Len2() })
		soup.Skin = append(soup.Skin, skin[nearest])
	}
}

func skinOf(patches []*poly.Patch) (points []poly.Point, skin []poly.Influence) {
	for _, patch := range patches {
		points, skin = append(points, patch.Points...), append(skin, patch.Skin...)
	}
	return points, skin
}
