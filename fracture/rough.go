package fracture

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/cut"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/parallel"
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/internal/relief"
	"github.com/sunder/sunder/mesh"
)

// roughest bounds the roughness, as a share of the mesh's size. Past it, pieces would be mostly flakes.
const roughest = 0.05

// roughen returns the whole body as it must be cut for the material's roughness. The
// most pieces and the energy bound the area of the cracks, over which the detail is spread.
func (b *breaking) roughen(f *fragment, pieces int, energy float64) *fragment {
	skin := surfaceArea(f.solid)
	b.material.Roughness = min(b.material.Roughness, roughest*f.solid.Box.Size().Largest())
	if b.material.Roughness < 100*poly.Tolerance(f.solid.Box) || skin == 0 {
		return f
	}
	volume, count := f.mass/b.material.Density, float64(pieces)
	inBlock := 2.9 * math.Cbrt(volume*volume*count)
	inShell := 2.8 * volume * math.Sqrt(count/skin)
	cracks := min(inBlock, inShell)
	if b.material.Pattern == Splinters || b.material.Pattern == Radial {
		cracks *= 1.7 // slender pieces have more
	}
	cracks = min(cracks, energy/(b.cost(1)+math.SmallestNonzeroFloat32))
	b.warp = relief.New(&f.solid, relief.Spec{
		Style: relief.Style(b.material.Finish), Height: b.material.Roughness, Grain: b.grain(f), Seed: b.Seed,
		// A crack has two sides, and a face two triangles. The skin gains none, but takes time.
		Density: float64(b.Detail) / (4*cracks + skin),
	})
	crumpled := *f
	crumpled.solid, crumpled.impact = *b.warp.Crumpled(), b.warp.Crumple(f.impact)
	return &crumpled
}

// finish makes meshes of the cut pieces, and of their twins with flat cracks.
func (b *breaking) finish(pieces []poly.Solid) (rough, flat []*mesh.Mesh) {
	if b.warp == nil || len(pieces) == 0 {
		meshes := b.meshes(pieces)
		return meshes, meshes
	}
	restored, cells := make([]poly.Solid, len(pieces)), make(twinCells, len(pieces))
	parallel.For(len(pieces), func(i int) {
		restored[i] = b.warp.Restore(&pieces[i], b.interior)
		cells[i] = twinCellOf(&pieces[i], restored[i].Box.Padded(4*b.material.Roughness))
	})
	candidates, twins := b.partsByCell(b.whole, cells), make([]poly.Solid, len(pieces))
	parallel.For(len(pieces), func(i int) { twins[i] = b.twin(&restored[i], cells[i].walls, candidates[i]) })
	return b.meshes(restored), b.meshes(twins)
}

// twinCell is the convex cell that a rough piece was cut by, as far as the piece shows it.
type twinCell struct {
	walls  []geom.Plane // the flat cracks that have all the piece behind them
	box    geom.Box
	convex bool // there are no others, as there are after a chip or a join
}

func twinCellOf(piece *poly.Solid, box geom.Box) twinCell {
	c, slack := twinCell{box: box, convex: true}, 8*poly.Tolerance(piece.Box)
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

type twinCells []twinCell

func (t twinCells) count() int { return len(t) }

func (t twinCells) shape(c *cell, i int) geom.Vec {
	if !t[i].convex {
		c.live = c.live[:0]
		return geom.Vec{}
	}
	for _, wall := range slices.Concat(t[i].walls, boxCell(t[i].box).walls) {
		c.clip(wall)
	}
	return t[i].box.Centre()
}

// twin picks the part of the uncrumpled solid that is most like a rough piece. If none
// is, the piece itself serves, less what stands out past its flat cracks.
func (b *breaking) twin(rough *poly.Solid, walls []geom.Plane, candidates []poly.Solid) poly.Solid {
	const leastLikeness = 0.25
	best := mostLike(rough.Box, candidates, leastLikeness)
	if best == nil && len(walls) > 0 {
		knife := cut.Borrow()
		defer knife.Return()
		best = mostLike(rough.Box, solidsOf(knife.Trim(rough, walls, b.interior)), leastLikeness)
	}
	if best == nil {
		return *rough
	}
	return *best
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
