package broad

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Restore builds the boxes and the trees of a phase that has been read from a save, and reports whether it holds together.
// Every leaf counts as moved, which does no harm: the search then finds only those pairs that it would have.
func (h *Phase) Restore() bool {
	h.Static, h.Moving = bvh.Dynamic{}, bvh.Dynamic{}
	if len(h.origins) != len(h.bodies.All.Items) {
		return false
	}
	for index := range h.bodies.All.Items {
		b := &h.bodies.All.Items[index]
		if b.Shape == nil || b.Disabled && len(b.Proxies) == 0 {
			continue
		}
		if b.Disabled || !h.claimProxies(b) || !h.restoreBoxes(b) {
			return false
		}
	}
	return h.Proxies.Valid(func(p *Proxy) bool { return p.Part != nil })
}

func (h *Phase) claimProxies(b *rigid.Body) bool {
	if len(b.Proxies) != len(b.Shape.Parts) {
		return false
	}
	for i, index := range b.Proxies {
		if !h.Proxies.Has(index) || h.At(index).Part != nil {
			return false
		}
		h.At(index).Part, h.At(index).Body = &b.Shape.Parts[i], b.ID.Index
	}
	return true
}

func (h *Phase) restoreBoxes(b *rigid.Body) bool {
	o, posed := h.origins[b.ID.Index], *b
	boundAt := func(pose geom.Pose) {
		posed.Centre, posed.Rotation, posed.Axes = pose.Position, pose.Rotation, pose.Rotation.Mat()
		h.bound(&posed)
	}
	if !tuning.IsPose(o.tight) {
		return false
	}
	if b.Sensor {
		boundAt(o.tight)
		return true
	}
	const longest = 2 * tuning.MaxSpeed * tuning.MaxStep
	if !tuning.IsPose(o.fat) || !tuning.Within(longest, o.stride.travel, o.stride.turn) {
		return false
	}
	boundAt(o.fat)
	h.setFat(b, o.stride, h.pathsOf(b, o.stride, &h.paths))
	if o.tight != o.fat {
		boundAt(o.tight)
	}
	h.insert(b)
	return true
}
