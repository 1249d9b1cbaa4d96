package cut

import (
	"slices"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/internal/sets"
)

// reach spares each region that the blade doesn't cross from side to side, with
// its holes and whatever touches it, and reports whether anything is left to sever.
func (k *Knife) reach(limits []geom.Plane) bool {
	s := &k.soup
	k.partial, k.spared = false, sets.Filled(k.spared, len(s.Points), false)
	if len(limits) == 0 {
		return true
	}
	var regions sets.Forest
	regions.Reset(len(s.Points))
	for _, split := range k.splits {
		regions.Join(split.ends[0], split.ends[1])
	}
	for _, l := range k.loops {
		anchor := k.stops[l.Start].point
		if l.outer != none {
			anchor = k.stops[k.loops[l.outer].Start].point
		}
		for _, stop := range k.stops[l.Start:l.End] {
			regions.Join(anchor, stop.point)
		}
	}
	for point, side := range k.side {
		behind := func(limit geom.Plane) bool { return limit.Distance(s.At(int32(point))) < -k.slack }
		if side == on && slices.ContainsFunc(limits, behind) {
			k.spared[regions.Root(int32(point))], k.partial = true, true
		}
	}
	for point := range k.spared {
		k.spared[point] = k.spared[regions.Root(int32(point))]
	}
	severs := slices.ContainsFunc(k.splits, func(s split) bool { return !k.spared[s.ends[0]] })
	for i := range k.loops {
		l := &k.loops[i]
		l.spared = k.spared[k.stops[l.Start].point]
		severs = severs || !l.spared
	}
	return severs
}

// restoreSpared makes the faces of spared regions whole again. Their back
// halves are left with no corners, for [Knife.dropEmptyFaces].
func (k *Knife) restoreSpared() {
	if !k.partial {
		return
	}
	for _, split := range k.splits {
		if k.spared[split.ends[0]] {
			k.soup.Faces[split.half], k.soup.Faces[split.half+1] = split.whole, poly.Polygon{}
		}
	}
}

func (k *Knife) dropEmptyFaces() {
	if k.partial {
		k.soup.Faces = slices.DeleteFunc(k.soup.Faces, func(f poly.Polygon) bool { return f.Start == f.End })
	}
}
