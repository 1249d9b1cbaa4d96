package rock

import (
	"math"
	"math/bits"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
)

// border bonds free rock to what is fixed. It never fails, so every crack lies within the graph.
var border = Material{}.mortar()

// island returns the free nodes as parts, each sample being a cube of one cell. A part's key is its node's.
func (g *graph) island(materials []Material) *statics.Island {
	mortars := make([]*statics.Mortar, len(materials))
	for i, m := range materials {
		mortars[i] = m.mortar()
	}
	whole := new(statics.Island)
	parts, bearing := map[*node]int32{}, map[*node]*statics.Mortar{}
	for i, n := range g.free {
		part := g.part(n)
		density := materials[g.LayerAt(part.Centre.Vec3())].Density
		part.Mass, part.Inertia = part.Mass*density, part.Inertia.Scale(density)
		whole.Parts = append(whole.Parts, part)
		parts[n], bearing[n] = int32(i), mortars[g.bearingLayer(n)]
	}
	for _, n := range g.free {
		for _, t := range g.touches(n) {
			bond := statics.Bond{A: parts[n], B: statics.Ground, Foundation: t.other.key, Mortar: border}
			if t.other.free {
				if t.face >= 3 {
					continue // the other node makes this one
				}
				if bond.B, bond.Mortar = parts[t.other], bearing[n]; bearing[t.other].Tension < bond.Mortar.Tension {
					bond.Mortar = bearing[t.other]
				}
			}
			bond.Section = g.section(n, &t)
			whole.Bonds = append(whole.Bonds, bond)
		}
	}
	return whole
}

// part returns a node as a part of unit density.
func (g *graph) part(n *node) statics.Part {
	cell := float64(g.Grid().CellSize)
	var sums [4][4]int // of the products of x, y, z and 1
	for at := range n.samples.all() {
		for i, a := range [4]int{at[0], at[1], at[2], 1} {
			sums[i][0], sums[i][1], sums[i][2], sums[i][3] = sums[i][0]+a*at[0], sums[i][1]+a*at[1], sums[i][2]+a*at[2], sums[i][3]+a
		}
	}
	count, sum, volume := float64(sums[3][3]), vecOf(index(sums[3][:3])), float64(cell*cell*cell)
	mean, own := sum.Scale(1/count), count/12 // a cube's own spread along each axis is a twelfth
	spread := geom.Outer(mean, sum.Neg()).Add(geom.Diagonal(own, own, own))
	for axis := range 3 {
		spread = spread.Add(geom.Outer(vecOf(faces[axis]), vecOf(index(sums[axis][:3]))))
	}
	spread = spread.Scale(volume * cell * cell)
	trace := spread.Trace()
	return statics.Part{
		Key: n.key, Mass: count * volume, Centre: g.position(times(n.block.at, g.side())).AddScaled(mean, cell),
		Inertia: geom.Diagonal(trace, trace, trace).Add(spread.Scale(-1)),
	}
}

// bearingLayer returns the deepest layer of the ground that a node lies on. Soil on a ledge of rock stretches with it, and doesn't crack first.
func (g *graph) bearingLayer(n *node) int {
	layers := g.Layers()
	if len(layers) == 0 {
		return 0
	}
	at := n.lowest
	for range int(min(math.Ceil(float64(layers[len(layers)-1].Depth/g.Grid().CellSize))+1, footing)) {
		if below := plus(at, leans[0]); g.solid(below) {
			at = below
		}
	}
	return g.LayerAt(g.position(at).Vec3())
}

// section measures a touch, as rectangles that each cover a run of bits in rows that are alike.
func (g *graph) section(n *node, t *touch) *statics.Section {
	cell, axis := float64(g.Grid().CellSize), t.face%3
	corner := g.position(times(n.block.at, g.side())).Sub(geom.V(cell, cell, cell).Scale(0.5))
	alongU, alongV := vecOf(faces[sheetAxes[axis][0]]).Scale(cell), vecOf(faces[sheetAxes[axis][1]]).Scale(cell)
	if t.face < 3 {
		corner = corner.AddScaled(vecOf(faces[axis]), float64(g.side())*cell)
	}
	point := func(u, v int) geom.Vec { return corner.AddScaled(alongU, float64(u)).AddScaled(alongV, float64(v)) }
	var rectangles [][]geom.Vec
	backwards := alongU.Cross(alongV).Dot(vecOf(faces[t.face])) < 0
	rowAt := func(v int) uint64 { return t.pairs >> (8 * v) & 0xff }
	for v, top := 0, 1; v < g.side(); v, top = top, top+1 {
		for top < g.side() && rowAt(top) == rowAt(v) {
			top++
		}
		for row := rowAt(v); row != 0; row &= row + row&-row {
			from, to := bits.TrailingZeros64(row), bits.TrailingZeros64(row+row&-row)
			if backwards {
				from, to = to, from
			}
			rectangles = append(rectangles, []geom.Vec{point(from, v), point(to, v), point(to, top), point(from, top)})
		}
	}
	return statics.NewSection(rectangles...)
}
