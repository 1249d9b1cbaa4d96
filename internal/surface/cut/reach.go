package cut

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// reach says which parts of the section a finite blade spares.
type reach struct {
	partial bool   // it spares some
	spared  []bool // per point, if partial
	regions sets.Forest
}

func (r *reach) spares(point int32) bool { return r.partial && r.spared[point] }

// find spares each region that the blade doesn't cross from side to side, with its holes and
// whatever touches it. It marks those loops, and reports whether anything is left to sever.
func (r *reach) find(s *poly.Soup, blade Blade, points *classification, splits []split, o *outline) bool {
	r.partial = false
	if len(blade.limits) == 0 {
		return true
	}
	r.joinRegions(len(s.Points), splits, o)
	r.spared = sets.Filled(r.spared, len(s.Points), false)
	for point, side := range points.side {
		if side == on && !blade.Reaches(s.At(int32(point))) {
			r.spared[r.regions.Root(int32(point))] = true
			r.partial = true
		}
	}
	for point := range r.spared {
		r.spared[point] = r.spared[r.regions.Root(int32(point))]
	}
	severs := slices.ContainsFunc(splits, func(face split) bool { return !r.spared[face.ends[0]] })
	for i := range o.loops {
		l := &o.loops[i]
		l.spared = r.spared[o.stops[l.Start].point]
		severs = severs || !l.spared
	}
	return severs
}

func (r *reach) joinRegions(points int, splits []split, o *outline) {
	r.regions.Reset(points)
	for _, split := range splits {
		r.regions.Join(split.ends[0], split.ends[1])
	}
	for _, l := range o.loops {
		anchor := o.stops[l.Start].point
		if l.outer != none {
			anchor = o.stops[o.loops[l.outer].Start].point
		}
		for _, at := range o.stops[l.Start:l.End] {
			r.regions.Join(anchor, at.point)
		}
	}
}

// restoreSpared makes the faces of spared regions whole again. So that no face's
// index changes, their back halves are left with no corners, for [reach.dropEmptyFaces].
func (r *reach) restoreSpared(s *poly.Soup, splits []split) {
	if !r.partial {
		return
	}
	for _, split := range splits {
		if r.spared[split.ends[0]] {
			s.Faces[split.half] = split.whole
			s.Faces[split.half+1] = poly.Polygon{}
		}
	}
}

func (r *reach) dropEmptyFaces(s *poly.Soup) {
	if r.partial {
		s.Faces = slices.DeleteFunc(s.Faces, func(f poly.Polygon) bool { return f.Start == f.End })
	}
}
