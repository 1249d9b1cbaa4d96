package fracture

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/bvh"
	"github.com/sunder/sunder/internal/cut"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/parallel"
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/mesh"
)

const (
	cellBatch  = 16 // cells that one worker shapes at a time
	smallGroup = 3  // so few cells are trimmed straight from their part of the mesh
)

// Voronoi returns the connected parts of the mesh that lie nearest each site, in
// the sites' order. Interior is the caps' material if the mesh has none; it may be nil.
func Voronoi(m *mesh.Mesh, sites []mgl32.Vec3, interior *mesh.Material, o *Options) ([]*mesh.Mesh, error) {
	b, err := newBreaking(m, interior, o)
	if err != nil {
		return nil, err
	}
	if len(sites) == 0 || len(sites) > MaxPieces {
		return nil, fmt.Errorf("there are %d sites; there must be from 1 to %d", len(sites), MaxPieces)
	}
	distinct, seen := make([]geom.Vec, 0, len(sites)), make(map[mgl32.Vec3]bool, len(sites))
	for _, site := range sites {
		if !geom.From(site).Finite() {
			return nil, errors.New("a site is not finite")
		}
		if !seen[site] {
			distinct, seen[site] = append(distinct, geom.From(site)), true
		}
	}
	return b.meshes(b.voronoi(b.whole, distinct)), nil
}

// voronoi takes sites that are all different.
func (b *breaking) voronoi(solid *poly.Solid, sites []geom.Vec) []poly.Solid {
	d, convex, pieces := newDiagram(sites), asConvex(solid), make([][]poly.Solid, len(sites))
	start := boxCell(solid.Box.Padded(solid.Box.Size().Len() / 256))
	if convex != nil {
		start = convex.cell
	}
	var patches bvh.Tree
	if convex == nil {
		boxes := make([]geom.Box, len(solid.Patches))
		for i, p := range solid.Patches {
			boxes[i] = p.Box
		}
		patches.Build(boxes)
	}
	hard, progress := make([]outline, len(sites)), 1/float64(len(sites))
	parallel.For((len(sites)+cellBatch-1)/cellBatch, func(batch int) {
		var (
			c     cell
			shape cut.Cell
			near  []neighbour
		)
		for site := batch * cellBatch; site < min((batch+1)*cellBatch, len(sites)); site++ {
			c.copyFrom(start)
			switch near = d.shape(&c, site, near); {
			case len(c.live) == 0:
			case convex != nil:
				pieces[site] = []poly.Solid{convex.solid(&c, b.interior)}
			default:
				if c.describe(&shape); !b.intersect(solid, &patches, &shape, &pieces[site]) {
					hard[site] = outline{sites[site], slices.Clone(shape.Walls), geom.BoxOf(shape.Corners...), &pieces[site]}
					continue
				}
			}
			b.advance(progress)
		}
	})
	if hard = slices.DeleteFunc(hard, func(c outline) bool { return c.pieces == nil }); len(hard) > 0 {
		b.share(solid, hard, progress)
	}
	return slices.Concat(pieces...)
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
	site   geom.Vec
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
	parallel.For(2, func(i int) {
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
	for _, wall := range boxCell(needed.Padded(solid.Box.Size().Len()/256 + 16*poly.Tolerance(solid.Box))).walls {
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
