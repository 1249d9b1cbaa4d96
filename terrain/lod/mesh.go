package lod

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/cubes"
)

const (
	offCorner = 1.0 / 512 // it keeps a vertex off its edge's ends, as the ground's own mesher does
	gentlest  = 1e-3      // slope, for where a field is flat
)

// chunk meshes a child of the block's node. It returns nil if there is no surface.
func (b *block) chunk(parent node, child int) *Chunk {
	n := parent.child(child)
	c := &Chunk{Level: n.level, Index: n.at}
	low, high := b.span(child)
	b.addSurface(c, low, high)
	if len(c.Indices) == 0 {
		return nil
	}
	c.ends[0] = len(c.Indices)
	for side := range sides {
		if outer := child>>(side/2)&1 == side%2; outer { // its siblings are never coarser
			b.addSeam(c, low, high, side)
		}
		c.ends[side+1] = len(c.Indices)
	}
	for _, slot := range b.used {
		*slot = 0
	}
	b.used = b.used[:0]

	bounds := geom.BoxOf(geom.From(c.Positions[0]))
	for _, p := range c.Positions {
		bounds = bounds.With(geom.From(p))
	}
	c.Low, c.High = bounds.Min.Vec3(), bounds.Max.Vec3()
	// Chunks are kept, so they give back the room that growing left.
	c.Positions, c.Normals, c.Cover, c.Indices = slices.Clone(c.Positions), slices.Clone(c.Normals), slices.Clone(c.Cover), slices.Clone(c.Indices)
	return c
}

func (b *block) solid(offset int) int {
	if b.values[offset] < 0 {
		return 1
	}
	return 0
}

// addSurface marches the cubes between two samples.
func (b *block) addSurface(c *Chunk, low, high index) {
	table, edges := cubes.Table(), cubes.Edges()
	up, behind := b.steps[1], b.steps[2]
	face := func(at int) int {
		return b.solid(at) | b.solid(at+up)<<2 | b.solid(at+behind)<<4 | b.solid(at+up+behind)<<6
	}
	for z := low[2]; z < high[2]; z++ {
		for y := low[1]; y < high[1]; y++ {
			row := b.offset(index{0, y, z})
			next := face(row + low[0])
			for x := low[0]; x < high[0]; x++ {
				here := next
				next = face(row + x + 1)
				cube := &table[here|next<<1]
				for _, edge := range cube.Edges[:3*cube.Count] {
					corner := int(edges[edge][0])
					b.addCorner(c, index{x + corner&1, y + corner>>1&1, z + corner>>2}, int(edge/4), 1)
				}
			}
		}
	}
}

// addSeam closes the gap between the surface and that of a chunk twice as coarse on one side. That chunk's samples are every
// other one of these, so it isn't needed. The transition cells have no thickness: the seam is a thin step, shaded as the surface is.
func (b *block) addSeam(c *Chunk, low, high index, side int) {
	w, u, v := side/2, (side/2+2)%3, (side/2+1)%3
	corner := low
	if side%2 == 1 {
		u, v = v, u
		corner[w] = high[w]
	}
	sample := func(i uint8) index {
		at := corner
		at[u] += int(i % 3)
		at[v] += int(i / 3)
		return at
	}
	table := cubes.Transitions()
	for corner[v] = low[v]; corner[v] < high[v]; corner[v] += 2 {
		for corner[u] = low[u]; corner[u] < high[u]; corner[u] += 2 {
			solid := 0
			for i := range uint8(9) {
				solid |= b.solid(b.offset(sample(i))) << i
			}
			for _, ends := range table[solid] {
				if apart := int(ends[1] - ends[0]); apart < 3 {
					b.addCorner(c, sample(ends[0]), u, apart)
				} else {
					b.addCorner(c, sample(ends[0]), v, apart/3)
				}
			}
		}
	}
}

// addCorner adds the index of the vertex on an edge that is one or two cells long.
func (b *block) addCorner(c *Chunk, from index, axis, length int) {
	slot := &b.vertexAt[length-1][axis][b.offset(from)]
	if *slot == 0 {
		b.addVertex(c, from, axis, length)
		*slot = uint16(len(c.Positions))
		b.used = append(b.used, slot)
	}
	c.Indices = append(c.Indices, uint32(*slot-1))
}

// addVertex works from the whole ground's cells, so that every chunk gets the same bits for a point that they share.
func (b *block) addVertex(c *Chunk, from index, axis, length int) {
	start := b.offset(from)
	end := start + length*b.steps[axis]
	share := geom.Clamp(float64(b.values[start]/(b.values[start]-b.values[end])), offCorner, 1-offCorner)
	var along index
	along[axis] = length * b.stride
	inCells := vecOf(b.first).AddScaled(vecOf(from), float64(b.stride)).AddScaled(vecOf(along), share)

	gradientOf := func(values []float32) geom.Vec { return b.gradient(values, start).Lerp(b.gradient(values, end), share) }
	normal := gradientOf(b.values).Unit()
	if normal == (geom.Vec{}) {
		normal = vecOf(along).Unit().Scale(float64(2*b.solid(start) - 1))
	}
	cover := mgl32.Vec2{0, float32(normal.Y)}
	if &b.untouched[0] != &b.values[0] {
		near, far := float64(b.values[start]-b.untouched[start]), float64(b.values[end]-b.untouched[end])
		rise := gradientOf(b.untouched)
		slope := max(rise.Len()/float64(2*b.stride)/float64(b.grid.CellSize), gentlest)
		cover = mgl32.Vec2{float32((near + float64((far-near)*share)) / slope), float32(rise.Unit().Y)}
	}
	c.Positions = append(c.Positions, geom.From(b.grid.Origin).AddScaled(inCells, float64(b.grid.CellSize)).Vec3())
	c.Normals = append(c.Normals, normal.Vec3())
	c.Cover = append(c.Cover, cover)
}
