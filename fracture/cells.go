package fracture

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/cut"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/task"
)

const (
	cellBatch  = 16 // cells that one worker shapes at a time
	smallGroup = 3  // so few cells are trimmed straight from their part of the mesh
)

// layout is a set of convex cells.
type layout interface {
	count() int
	// shape clips c down to cell i, and returns a point that stands for its place.
	shape(c *cell, i int) geom.Vec
}

// cutCells returns the connected parts of the solid in each cell in turn.
func (b *breaking) cutCells(solid *poly.Solid, cells layout) []poly.Solid {
	return slices.Concat(b.partsByCell(solid, cells)...)
}

func (b *breaking) partsByCell(solid *poly.Solid, cells layout) [][]poly.Solid {
	count, convex := cells.count(), asConvex(solid)
	start := boxCell(solid.Box.Padded(float64(solid.Box.Size().Len() / 256)))
	var patches bvh.Tree
	if convex != nil {
		start = convex.cell
	} else {
		boxes := make([]geom.Box, len(solid.Patches))
		for i, p := range solid.Patches {
			boxes[i] = p.Box
		}
		patches.Build(boxes)
	}
	pieces, hard := make([][]poly.Solid, count), make([]outline, count)
	progress := 1 / float64(count)
	task.For((count+cellBatch-1)/cellBatch, func(batch int) {
		var (
			c     cell
			shape cut.Cell
		)
		for i := batch * cellBatch; i < min((batch+1)*cellBatch, count); i++ {
			c.copyFrom(start)
			site := cells.shape(&c, i)
			switch {
			case len(c.live) == 0:
			case convex != nil:
				pieces[i] = []poly.Solid{convex.solid(&c, b.interior)}
			default:
				c.describe(&shape)
				if !b.intersect(solid, &patches, &shape, &pieces[i]) {
					hard[i] = outline{site, slices.Clone(shape.Walls), geom.BoxOf(shape.Corners...), &pieces[i]}
					continue
				}
			}
			b.advance(progress)
		}
	})
	hard = slices.DeleteFunc(hard, func(c outline) bool { return c.pieces == nil })
	if len(hard) > 0 {
		b.share(solid, hard, progress)
	}
	return pieces
}

// intersect cuts out a cell's pieces by the quick way, if that applies.
func (b *breaking) intersect(solid *poly.Solid, patches *bvh.Tree, shape *cut.Cell, pieces *[]poly.Solid) bool {
	var room [64]*poly.Patch
	near, slack := room[:0], poly.Tolerance(solid.Box)
	patches.Overlapping(geom.BoxOf(shape.Corners...).Padded(slack), func(i int) bool {
		middle, half := solid.Patches[i].Box.Centre(), solid.Patches[i].Box.Size().Scale(0.5)
		if !slices.ContainsFunc(shape.Walls, func(wall geom.Plane) bool { return wall.Distance(middle) > wall.Normal.Abs().Dot(half)+slack }) {
			near = append(near, solid.Patches[i])
		}
		return true
	})
	knife := cut.Borrow()
	defer knife.Return()
	parts, ok := knife.Intersect(solid, near, shape, b.interior)
	for _, part := range parts {
		*pieces = append(*pieces, part.Solid)
	}
	return ok
}

// outline is a cell that must be trimmed wall by wall, and where to put its pieces.
type outline struct {
	site   geom.Vec // for sorting it among the others
	walls  []geom.Plane
	box    geom.Box
	pieces *[]poly.Solid
}

// share halves the cells again and again, narrowing the solid to each half's
// box. A cell is then trimmed from a part not much larger than itself.
func (b *breaking) share(solid *poly.Solid, cells []outline, progress float64) {
	if len(cells) <= smallGroup {
		knife := cut.Borrow()
		defer knife.Return()
		for _, c := range cells {
			for _, part := range knife.Trim(solid, c.walls, b.interior) {
				*c.pieces = append(*c.pieces, part.Solid)
			}
			b.advance(progress)
		}
		return
	}
	spread := geom.EmptyBox()
	for _, c := range cells {
		spread = spread.With(c.site)
	}
	axis := spread.Size().LargestAxis()
	slices.SortStableFunc(cells, func(a, b outline) int { return cmp.Compare(a.site.Axis(axis), b.site.Axis(axis)) })
	halves := [2][]outline{cells[:len(cells)/2], cells[len(cells)/2:]}
	task.For(2, func(i int) {
		if part := b.narrow(solid, halves[i]); part != nil {
			b.share(part, halves[i], progress)
		}
	})
}

// narrow cuts off what no cell needs, wherever that is enough to repay the cut.
func (b *breaking) narrow(solid *poly.Solid, cells []outline) *poly.Solid {
	const worthwhile = 0.25
	needed := geom.EmptyBox()
	for _, c := range cells {
		needed = needed.Union(c.box)
	}
	var walls []geom.Plane
	for _, wall := range boxCell(needed.Padded(float64(solid.Box.Size().Len()/256) + float64(16*poly.Tolerance(solid.Box)))).walls {
		if low, high := wall.Span(solid.Box); high > worthwhile*(high-low) {
			walls = append(walls, wall)
		}
	}
	if walls == nil {
		return solid
	}
	knife := cut.Borrow()
	defer knife.Return()
	return knife.Narrow(solid, walls, b.interior)
}
