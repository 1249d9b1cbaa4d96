package hull

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// How a piece's hulls are judged. Lengths are shares of the longest side of its box.
const (
	fitSamples = 40
	freshHulls = 4 // the most that a piece gets at once if its parent's don't serve

	fitSink    = 0.03 // how far under the surface a point is taken to be in the solid
	fitSlack   = 0.02 // how far a hull may stick out of the box
	fitStray   = 0.15 // a hull that stuck out this far was shared with another piece
	fitClear   = 0.12 // how far over the surface there should be no hull
	fitSunk    = 0.04 // and how deep in a hull that point must be to count
	mostMisfit = 0.12 // the share of the area that may be bare, or blocked
	mostAir    = 0.05 // of the piece's volume
	crumbShare = 1e-3 // of the volume: a smaller hull would only add contacts
)

// fitter picks and trims a parent's hulls for one piece.
type fitter struct {
	*builder
	surface
	solid  *poly.Solid
	size   float64
	shared bool // some hull reached far beyond the piece

	// Memory that is reused.
	ring, spare []geom.Vec
}

// Fit returns at most count hulls for a piece of the mesh that the parent's hulls follow, and whether they follow it well.
// The planes, with unit normals, are those that cut it out, facing away from it. One that the piece
// reaches past is applied only to the hulls that the piece has no part of on its other side.
func Fit(parent []*Hull, piece *poly.Solid, count int, planes []geom.Plane) (hulls []*Hull, good bool) {
	w := borrow()
	defer workspaces.Put(w)
	f := w.fitterFor(piece)
	defer func() { f.solid = nil }()

	inherited, misfit := f.inherit(parent, planes), math.Inf(1)
	if len(inherited) > 0 && (count > 1 || len(inherited) == 1) {
		inherited = f.mergeDown(inherited, count)
		bare, blocked := f.misfit(inherited)
		misfit = max(bare, blocked)
		if misfit <= mostMisfit && (!f.shared || f.snug(inherited)) {
			return inherited, true
		}
	}
	// A small piece shows its parent's errors magnified, and usually has a simple shape.
	fresh := w.decompose(piece, min(count, freshHulls), quickEffort())
	bare, blocked := f.misfit(fresh)
	if len(fresh) == 1 {
		bare = 0 // that comes only from the limit on its points, which any other hull would have too
	}
	if count == 1 || max(bare, blocked) <= mostMisfit {
		return fresh, true
	}
	if max(bare, blocked) < misfit {
		return fresh, false
	}
	return inherited, false
}

// fitterFor samples a piece, which the fitter holds on to until its solid is cleared.
func (w *workspace) fitterFor(piece *poly.Solid) *fitter {
	f := &w.fitter
	f.builder = &w.builder
	f.solid, f.size, f.shared = piece, piece.Box.Size().Largest(), false
	f.take(piece, fitSamples)
	return f
}

// inherit returns the parts of the parent's hulls that are the piece's own.
func (f *fitter) inherit(parent []*Hull, planes []geom.Plane) []*Hull {
	hulls := make([]*Hull, 0, len(parent))
	for _, h := range parent {
		if h.box.Overlaps(f.solid.Box) {
			hulls = append(hulls, h)
		}
	}
	// Planes that bound the whole piece go first, so that the others judge only what is left.
	var passed []geom.Plane
	for _, plane := range planes {
		if f.reachesPast(plane) {
			passed = append(passed, plane)
			continue
		}
		hulls = trimEach(hulls, func(h *Hull) *Hull { return f.clip(h, plane) })
	}
	for _, plane := range passed {
		hulls = trimEach(hulls, func(h *Hull) *Hull { return f.ownSide(h, plane) })
	}
	hulls = slices.DeleteFunc(hulls, func(h *Hull) bool { return !f.owns(h) })
	hulls = trimEach(hulls, f.boxIn)
	volume := volumeOf(hulls)
	return slices.DeleteFunc(hulls, func(h *Hull) bool { return h.Volume < crumbShare*volume && h.Outer < fitSink*f.size })
}

func volumeOf(hulls []*Hull) (volume float64) {
	for _, h := range hulls {
		volume += h.Volume
	}
	return volume
}

// snug reports whether the hulls are more than the piece would get afresh, and hold next to no air. Fresh ones would fit it worse.
func (f *fitter) snug(hulls []*Hull) bool {
	return len(hulls) > freshHulls && volumeOf(hulls) <= (1+mostAir)*poly.Volume(f.solid.Patches, f.solid.Box.Centre())
}

// trimEach replaces each hull, and drops those of which nothing is left.
func trimEach(hulls []*Hull, trim func(*Hull) *Hull) []*Hull {
	kept := hulls[:0]
	for _, h := range hulls {
		if left := trim(h); left != nil {
			kept = append(kept, left)
		}
	}
	return kept
}

// reachesPast reports whether some of the piece lies in front of a plane, as it does where a short blade spared it.
func (f *fitter) reachesPast(plane geom.Plane) bool {
	plane.Offset += max(1e-3*f.size, 16*poly.Tolerance(f.solid.Box))
	rising, falling := plane.Normal.Max(geom.Vec{}), plane.Normal.Min(geom.Vec{})
	for _, patch := range f.solid.Patches {
		if box := &patch.Box; rising.Dot(box.Max)+falling.Dot(box.Min) <= plane.Offset {
			continue
		}
		for _, p := range patch.Points {
			if plane.Distance(p.Vec()) > 0 {
				return true
			}
		}
	}
	return false
}

// ownSide returns the hull, or the half of it on the only side of a plane where the piece has a part in it.
func (f *fitter) ownSide(h *Hull, plane geom.Plane) *Hull {
	ownsBehind := func(side geom.Plane) bool {
		side.Offset -= float64(2e-3 * f.size) // the cap itself touches both halves
		half := f.clip(h, side)
		return half != nil && f.owns(half)
	}
	behind, front := ownsBehind(plane), ownsBehind(plane.Flipped())
	switch {
	case behind && front:
		return h
	case behind:
		return f.clip(h, plane)
	case front:
		return f.clip(h, plane.Flipped())
	}
	return nil
}

// owns reports whether the piece's surface meets a hull. A sample usually shows that at once.
func (f *fitter) owns(h *Hull) bool {
	sink := min(fitSink*f.size, h.Inner/2)
	for i := range f.samples {
		if s := &f.samples[i]; h.holds(s.centre.AddScaled(s.normal, -sink), 0) {
			return true
		}
	}
	margin := float64(clearShare * h.Outer * 4)
	box := h.box.Padded(margin)
	for _, patch := range f.solid.Patches {
		if patch.Box.Overlaps(box) && f.meets(patch, h, box, margin) {
			return true
		}
	}
	return false
}

// meets reports whether a face of the patch comes within margin of a hull, which lies in box.
func (f *fitter) meets(patch *poly.Patch, h *Hull, box geom.Box, margin float64) bool {
	start := int32(0)
	for _, face := range patch.Faces {
		f.ring = f.ring[:0]
		beyond := uint8(math.MaxUint8)
		for _, corner := range patch.Corners[start:face.End] {
			p := patch.Points[corner.Point].Vec()
			f.ring = append(f.ring, p)
			beyond &= outcode(&box, p)
		}
		start = face.End
		if beyond == 0 && f.ringMeets(h, margin) {
			return true
		}
	}
	return false
}

// outcode returns a bit for each side of the box that p lies beyond.
func outcode(box *geom.Box, p geom.Vec) uint8 {
	sign := func(x float64) uint8 { return uint8(math.Float64bits(x) >> 63) }
	low, high := p.Sub(box.Min), box.Max.Sub(p)
	return sign(low.X) | sign(low.Y)<<1 | sign(low.Z)<<2 | sign(high.X)<<3 | sign(high.Y)<<4 | sign(high.Z)<<5
}

// ringMeets clips the ring by each face of a hull (Sutherland and Hodgman, 1974), and reports whether any is left.
func (f *fitter) ringMeets(h *Hull, margin float64) bool {
	for _, plane := range h.Planes {
		plane.Offset += margin
		last := f.ring[len(f.ring)-1]
		before := plane.Distance(last)
		f.spare = f.spare[:0]
		for _, p := range f.ring {
			now := plane.Distance(p)
			if (before > 0) != (now > 0) {
				f.spare = append(f.spare, last.Lerp(p, before/(before-now)))
			}
			if now <= 0 {
				f.spare = append(f.spare, p)
			}
			last, before = p, now
		}
		f.ring, f.spare = f.spare, f.ring
		if len(f.ring) == 0 {
			return false
		}
	}
	return true
}

// boxIn cuts off what sticks out of the piece's box, which is air or another piece.
func (f *fitter) boxIn(h *Hull) *Hull {
	box, slack := f.solid.Box, max(fitSlack*f.size, thickness)
	if box.Padded(slack).Holds(h.box) {
		return h
	}
	for _, side := range [...]geom.Plane{
		{Normal: geom.Vec{X: 1}, Offset: box.Max.X}, {Normal: geom.Vec{X: -1}, Offset: -box.Min.X},
		{Normal: geom.Vec{Y: 1}, Offset: box.Max.Y}, {Normal: geom.Vec{Y: -1}, Offset: -box.Min.Y},
		{Normal: geom.Vec{Z: 1}, Offset: box.Max.Z}, {Normal: geom.Vec{Z: -1}, Offset: -box.Min.Z},
	} {
		_, low := Lowest(h.Points, side.Normal.Neg())
		beyond := -low - side.Offset
		if beyond <= slack {
			continue
		}
		f.shared = f.shared || beyond > fitStray*f.size
		h = f.clip(h, side)
		if h == nil {
			return nil
		}
	}
	return h
}

// mergeDown wraps each of the smallest hulls in with the nearest of the count largest.
func (f *fitter) mergeDown(hulls []*Hull, count int) []*Hull {
	if len(hulls) <= count {
		return hulls
	}
	slices.SortStableFunc(hulls, func(a, b *Hull) int { return cmp.Compare(b.Volume, a.Volume) })
	kept, extra := hulls[:count], make([][]geom.Vec, count)
	for _, small := range hulls[count:] {
		nearest, most := 0, -math.MaxFloat64
		for i, h := range kept {
			if inset := h.inset(small.Centre); inset > most {
				nearest, most = i, inset
			}
		}
		extra[nearest] = append(extra[nearest], small.Points...)
	}
	for i, points := range extra {
		if len(points) > 0 {
			f.wrap(append(points, kept[i].Points...), sharedPoints)
			kept[i] = f.finish()
		}
	}
	return kept
}

// misfit returns the shares of the surface that the hulls fail to reach, and over which they leave no space.
func (f *fitter) misfit(hulls []*Hull) (bare, blocked float64) {
	reach, above := max(fitSink*f.size, leastDent), max(fitClear*f.size, 2*leastDent)
	blocks := func(p geom.Vec) bool {
		return slices.ContainsFunc(hulls, func(h *Hull) bool { return outcode(&h.box, p) == 0 && h.holds(p, -min(fitSunk*f.size, 0.4*h.Inner)) })
	}
	last := hulls[0] // which reached the sample before, and so is likely to reach the next
	reaches := func(p geom.Vec) bool {
		if last.holds(p, reach) {
			return true
		}
		at := slices.IndexFunc(hulls, func(h *Hull) bool { return h.holds(p, reach) })
		last = hulls[max(at, 0)]
		return at >= 0
	}
	area := math.SmallestNonzeroFloat64
	for i := range f.samples {
		s := &f.samples[i]
		area += s.area
		if !reaches(s.centre) {
			bare += s.area
		}
		if blocks(s.centre.AddScaled(s.normal, above)) || f.twoSided && blocks(s.centre.AddScaled(s.normal, -above)) {
			blocked += s.area
		}
	}
	return bare / area, blocked / area
}
