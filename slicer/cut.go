package slicer

import (
	"errors"
	"fmt"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/cut"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// Cut slices a mesh. A plane that misses is no error. If the chosen tier can't
// cap the section, the error is a [*TierError].
//
// Shells that overlap or touch stay in one piece, and so does a sealed cavity
// with the solid around it. On an open mesh, every closed outline is capped.
func Cut(m *mesh.Mesh, plane Plane, o *Options) (Result, error) {
	if o == nil {
		o = &Options{}
	}
	if o.Tier >= SkinnedToRigid && o.Tier <= BonesFirst {
		return Result{}, fmt.Errorf("tier %d (%s) is for characters, but %w: use tier 1 to %d or auto", o.Tier, o.Tier, mesh.ErrNoSkeleton, Holes)
	}
	return sever(m, plane, o, cut.Grouping{}, nil)
}

// sever cuts a mesh. With an unposer, each piece gets a rig.
func sever(m *mesh.Mesh, plane Plane, o *Options, grouping cut.Grouping, unposer *unposer) (Result, error) {
	knife := cut.Borrow()
	defer knife.Return()
	section, err := trace(knife, m, plane, o)
	if err != nil {
		return Result{}, err
	}
	whole := Result{Pieces: []Piece{{Mesh: m, Side: Side(knife.Side())}}, Tier: Convex}
	if !section.Severs {
		return whole, nil
	}
	needed := tierFor(section)
	if o.Tier != Auto && o.Tier < needed {
		return Result{}, &TierError{Chosen: o.Tier, Needed: needed}
	}

	materials, interior, err := o.materialsFor(m)
	if err != nil {
		return Result{}, err
	}
	grouping.MaxPieces = o.MaxPieces
	parts := knife.Sever(interior, o.Tier == Auto || o.Tier >= MultipleParts, &grouping)
	if len(parts) > 2 {
		needed = max(needed, MultipleParts)
	}
	result := Result{
		Pieces: make([]Piece, len(parts)), Severed: true, Tier: needed,
		Area: section.Area, Bridged: section.Bridged, Uncapped: section.Uncapped,
	}
	for i, part := range parts {
		piece := &result.Pieces[i]
		piece.Mesh = (*mesh.Mesh)(poly.NewPiece(part.Solid, materials, interior))
		piece.Side = Side(part.Side)
		if unposer != nil {
			bound := (*mesh.Mesh)(poly.NewPiece(unposer.unpose(part.Solid), materials, interior))
			piece.Rig = &mesh.Rig{Mesh: bound, Skeleton: unposer.rig.Skeleton, Animations: unposer.rig.Animations}
		}
	}
	return result, nil
}

// Preview returns the section that [Cut] would cap, at about half the cost. It ignores the chosen tier.
func Preview(m *mesh.Mesh, plane Plane, o *Options) (Section, error) {
	if o == nil {
		o = &Options{}
	}
	knife := cut.Borrow()
	defer knife.Return()
	traced, err := trace(knife, m, plane, o)
	if err != nil {
		return Section{}, err
	}
	section := Section{Tier: tierFor(traced), Area: traced.Area}
	for _, curve := range knife.Outlines() {
		outline := Outline{Closed: curve.Closed, Hole: curve.Hole, Severed: curve.Severed}
		for _, p := range curve.Points {
			outline.Points = append(outline.Points, p.Vec().Vec3())
		}
		section.Outlines = append(section.Outlines, outline)
	}
	return section, nil
}

func trace(knife *cut.Knife, m *mesh.Mesh, plane Plane, o *Options) (cut.Section, error) {
	if m == nil {
		return cut.Section{}, errors.New("there is no mesh to cut")
	}
	if o.Tier < Auto || o.Tier > BonesFirst {
		return cut.Section{}, fmt.Errorf("there is no slicer tier %d: use 1 to %d, or auto", o.Tier, BonesFirst)
	}
	if err := o.checkMaxPieces(); err != nil {
		return cut.Section{}, err
	}
	blade, err := plane.unit()
	if err != nil {
		return cut.Section{}, err
	}
	limits := make([]geom.Plane, len(o.Limits))
	for i, limit := range o.Limits {
		limits[i], err = limit.unit()
		if err != nil {
			return cut.Section{}, fmt.Errorf("limit %d: %w", i, err)
		}
	}
	if err := affordCut(poly.SolidOf(m), blade); err != nil {
		return cut.Section{}, err
	}
	return knife.Trace(poly.SolidOf(m), blade, limits), nil
}

func (o *Options) checkMaxPieces() error {
	if o.MaxPieces < 0 || o.MaxPieces == 1 {
		return fmt.Errorf("the most pieces is %d; it must be at least 2, or 0 for no limit", o.MaxPieces)
	}
	return nil
}

// materialsFor returns the materials of a mesh's pieces, and which is the interior.
func (o *Options) materialsFor(m *mesh.Mesh) ([]mesh.Material, uint16, error) {
	wanted := mesh.DefaultInterior()
	if o.Interior != nil {
		wanted = *o.Interior
		wanted.Interior = true
	}
	return (*poly.Mesh[mesh.Material])(m).Including(wanted, func(has mesh.Material) bool {
		return has == wanted || has.Interior && o.Interior == nil
	})
}

func (p Plane) unit() (geom.Plane, error) {
	normal := geom.From(p.Normal)
	if !normal.Finite() || !geom.Finite(p.Offset) || normal.Len2() == 0 {
		return geom.Plane{}, fmt.Errorf("the plane %v needs finite numbers and a normal that is not zero", p)
	}
	return geom.Plane{Normal: normal, Offset: float64(p.Offset)}.Unit(), nil
}

func tierFor(section cut.Section) Tier {
	switch {
	case section.Holed:
		return Holes
	case section.Concave:
		return ConcaveSections
	case section.Regions > 1:
		return ConcaveMesh
	}
	return Convex
}
