package hull

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

const (
	// A hole is covered over if, in some direction, it is under both this wide and this share of the hull that it is in.
	// One that a large cutter makes is no pinhole or slit, and is covered only if it is as shallow as a shaving.
	widestCovered, coveredShare = 0.1, 0.15 // m

	// What lies past one of a cutter's faces goes with the hole if it is under both this thick and this share of what is left to decide.
	// So a round hole is cut by a few planes, and not by one for each of its faces.
	thickestShaving, shavingShare = 0.03, 0.03 // m
	mostPeels                     = 14
)

// Subtract returns hulls that cover what some do, less the cutters and a clearance around them, and the volume that has gone. Small holes and
// narrow slots are left covered unless all is set. The hulls that it doesn't change are the same ones.
func Subtract(hulls, cutters []*Hull, all bool, clearance float64) (left []*Hull, taken float64) {
	w := borrow()
	defer workspaces.Put(w)
	left = hulls
	for _, cutter := range cutters {
		var next []*Hull
		cutter = cutter.grown(clearance)
		covered := widestCovered
		if 2*cutter.Inner > widestCovered {
			covered = thickestShaving
		}
		for _, h := range left {
			hole := w.intersect(h, cutter)
			if hole == nil || !all && hole.isNarrowIn(h, covered) {
				next = append(next, h)
				continue
			}
			parts := w.peel(h, cutter)
			next = append(next, parts...)
			taken += h.Volume - volumeOf(parts)
		}
		left = next
	}
	return left, taken
}

// grown returns a copy that is fit only to be a cutter: its planes and its box are moved out, and nothing else is.
func (h *Hull) grown(by float64) *Hull {
	cutter := *h
	cutter.Planes, cutter.box = slices.Clone(h.Planes), h.box.Padded(by)
	for i := range cutter.Planes {
		cutter.Planes[i].Offset += by
	}
	return &cutter
}

// Trim returns those hulls that a piece's surface meets, less what sticks out of its box. Unlike [Fit], it never makes others.
func Trim(hulls []*Hull, piece *poly.Solid) []*Hull {
	w := borrow()
	defer workspaces.Put(w)
	f := w.fitterFor(piece)
	defer func() { f.solid = nil }()
	return f.inherit(hulls, nil)
}

// intersect returns what two hulls share, or nil if that is next to nothing.
func (b *builder) intersect(h, other *Hull) *Hull {
	if !h.box.Overlaps(other.box) {
		return nil
	}
	for _, plane := range other.Planes {
		if h = b.clip(h, plane); h == nil {
			return nil
		}
	}
	return h
}

func (h *Hull) width(along geom.Vec) float64 {
	low, high := h.span(geom.Plane{Normal: along})
	return high - low
}

// isNarrowIn reports whether a hole is one that bodies may ignore. A doorway in a thin board is thin too, but no thinner than the board.
func (h *Hull) isNarrowIn(whole *Hull, covered float64) bool {
	_, axes := h.Spread.Eigen()
	return slices.ContainsFunc([]geom.Vec{axes.X, axes.Y, axes.Z}, func(axis geom.Vec) bool {
		return h.width(axis) < min(covered, coveredShare*whole.width(axis))
	})
}

// peel returns the parts of a hull that lie outside a cutter. It takes off what is past each of the cutter's faces in turn, the thickest first.
func (b *builder) peel(h, cutter *Hull) (parts []*Hull) {
	for h != nil && len(parts) < mostPeels {
		var next geom.Plane
		thickest := 0.0
		for _, plane := range cutter.Planes {
			low, high := h.span(plane)
			if high > thickest && high > min(thickestShaving, shavingShare*(high-low)) {
				next, thickest = plane, high
			}
		}
		if thickest == 0 {
			break
		}
		if part := b.clip(h, next.Flipped()); part != nil {
			parts = append(parts, part)
		}
		rest := b.clip(h, next)
		if rest == h {
			break
		}
		h = rest
	}
	return parts
}
