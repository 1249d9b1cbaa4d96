package fracture

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/cut"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/surface/relief"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

// finish makes meshes of the cut pieces, and of their flat shards: the same pieces with flat cracks.
func (b *breaking) finish(pieces []poly.Solid) (rough, flat []*mesh.Mesh) {
	rough, flat, _ = b.finishWithin(b.whole, pieces)
	return rough, flat
}

// finishWithin takes pieces of the whole, or of a piece whose flat shard is given. It returns their flat shards as solids too.
func (b *breaking) finishWithin(parent *poly.Solid, pieces []poly.Solid) (rough, flat []*mesh.Mesh, shards []poly.Solid) {
	if b.warp == nil || len(pieces) == 0 {
		meshes := b.meshes(pieces)
		return meshes, meshes, pieces
	}
	restored := make([]poly.Solid, len(pieces))
	task.For(len(pieces), func(i int) { restored[i] = b.warp.Restore(&pieces[i], b.interior) })

	// The flat shard of a joined piece is those of its parts, joined.
	var parts []poly.Solid
	var owners []int
	ends := []int{0}
	for i, piece := range pieces {
		parts = b.appendParts(parts, piece)
		for len(owners) < len(parts) {
			owners = append(owners, i)
		}
		ends = append(ends, len(parts))
	}
	cells, roughParts := make(flatCells, len(parts)), make([]poly.Solid, len(parts))
	task.For(len(parts), func(i int) {
		roughParts[i] = restored[owners[i]]
		if ends[owners[i]+1]-ends[owners[i]] > 1 {
			roughParts[i] = b.warp.Restore(&parts[i], b.interior)
		}
		cells[i] = flatCellOf(&parts[i], roughParts[i].Box.Padded(float64(4*b.material.Roughness)))
		// The cracks that a piece has from its parent bound the parent's flat shard already.
		cells[i].convex = cells[i].convex || parent != b.whole
	})
	candidates := b.partsByCell(parent, cells)
	shards = make([]poly.Solid, len(pieces))
	task.For(len(pieces), func(i int) {
		var own []poly.Solid
		for part := ends[i]; part < ends[i+1]; part++ {
			if shard := b.flatShard(&roughParts[part], cells[part].walls, candidates[part]); shard != nil {
				own = append(own, *shard)
			}
		}
		switch len(own) {
		case 0:
			shards[i] = restored[i]
		case 1:
			shards[i] = own[0]
		default:
			shards[i] = b.weld(own, b.isInterior)
		}
	})
	return b.meshes(restored), b.meshes(shards), shards
}

// appendParts appends what a piece was joined from, or else the piece.
func (b *breaking) appendParts(parts []poly.Solid, piece poly.Solid) []poly.Solid {
	stored, _ := b.joined.Load(piece.Patches[0])
	record, found := stored.(joining)
	if !found || record.box != piece.Box { // a half may share that patch
		return append(parts, piece)
	}
	for _, part := range record.parts {
		parts = b.appendParts(parts, part)
	}
	return parts
}

// flatCell is the convex cell that a rough piece was cut by, as far as the piece shows it.
type flatCell struct {
	walls  []geom.Plane // the flat cracks that have all the piece behind them
	box    geom.Box
	convex bool // there are no others, as there are after a chip or a join
}

func flatCellOf(piece *poly.Solid, box geom.Box) flatCell {
	c, slack := flatCell{box: box, convex: true}, 8*poly.Tolerance(piece.Box)
	var seen []poly.Point
	for _, patch := range piece.Patches {
		for _, face := range patch.Faces {
			corner := patch.Corners[face.End-1]
			look := &patch.Vertices[corner.Vertex]
			if !relief.IsCap(look) || slices.Contains(seen, look.Normal) {
				continue
			}
			seen = append(seen, look.Normal)
			wall := geom.PlaneThrough(patch.Points[corner.Point].Vec(), look.Normal.Vec().Unit())
			if reachesPast(piece, wall, slack) {
				c.convex = false
			} else {
				c.walls = append(c.walls, wall)
			}
		}
	}
	return c
}

func reachesPast(solid *poly.Solid, wall geom.Plane, slack float64) bool {
	return slices.ContainsFunc(solid.Patches, func(patch *poly.Patch) bool {
		return slices.ContainsFunc(patch.Points, func(p poly.Point) bool { return wall.Distance(p.Vec()) > slack })
	})
}

type flatCells []flatCell

func (t flatCells) count() int { return len(t) }

func (t flatCells) shape(c *cell, i int) geom.Vec {
	if !t[i].convex {
		c.live = c.live[:0]
		return geom.Vec{}
	}
	for _, wall := range slices.Concat(t[i].walls, boxCell(t[i].box).walls) {
		c.clip(wall)
	}
	return t[i].box.Centre()
}

// flatShard picks the part of the uncrumpled solid that is most like a rough piece. If none
// is, the piece itself serves, less what stands out past its flat cracks. That may be nothing.
func (b *breaking) flatShard(rough *poly.Solid, walls []geom.Plane, candidates []poly.Solid) *poly.Solid {
	const leastLikeness = 0.25
	if best := mostLike(rough.Box, candidates, leastLikeness); best != nil || len(walls) == 0 || len(rough.Patches) == 0 {
		return best
	}
	knife := cut.Borrow()
	defer knife.Return()
	return mostLike(rough.Box, solidsOf(knife.Trim(rough, walls, b.interior)), leastLikeness)
}

// mostLike compares boxes, by the size of what two share over the size of both.
func mostLike(box geom.Box, candidates []poly.Solid, least float64) (best *poly.Solid) {
	for i, c := range candidates {
		shared := box.Max.Min(c.Box.Max).Sub(box.Min.Max(c.Box.Min))
		likeness := shared.Len() / box.Union(c.Box).Size().Len()
		if likeness > least && box.Overlaps(c.Box) {
			best, least = &candidates[i], likeness
		}
	}
	return best
}

func solidsOf(parts []cut.Piece) []poly.Solid {
	solids := make([]poly.Solid, len(parts))
	for i, part := range parts {
		solids[i] = part.Solid
	}
	return solids
}
