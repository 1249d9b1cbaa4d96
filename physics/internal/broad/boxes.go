package broad

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// origin is all that a body's boxes follow from, so that a save needn't hold them.
type origin struct {
	tight, fat geom.Pose // of the centre of mass
	stride     stride    // that the fat boxes allow for
}

// stride is how far a body will move in a step.
type stride struct {
	travel geom.Vec
	angle  float64
}

func strideOf(b *rigid.Body, dt float64) stride {
	return stride{b.Velocity.Scale(dt), min(b.Spin.Len()*dt, 2)}
}

// bound finds a body's tight boxes, and reports whether one has left its fat box.
func (h *Phase) bound(b *rigid.Body) (escaped bool) {
	h.origins[b.ID.Index].tight = geom.Pose{Position: b.Centre, Rotation: b.Rotation}
	for _, index := range b.Proxies {
		p := h.At(index)
		p.Tight = b.Bound(p.Part)
		escaped = escaped || !p.Fat.Holds(p.Tight)
	}
	return escaped
}

// Follow updates the tight boxes of a body that a step has moved and turned by an angle.
// Workers may call it for different bodies. [Phase.CatchEscaped] must come after.
func (h *Phase) Follow(b *rigid.Body, angle float64) {
	if d := &h.bodies.Odometers[b.ID.Index]; d.Moved(b, angle) {
		d.Escaped = h.bound(b)
	}
}

// CatchEscaped renews the fat boxes that bodies have left, so that queries can trust the trees.
func (h *Phase) CatchEscaped() {
	for _, index := range h.bodies.Awake {
		if d := &h.bodies.Odometers[index]; d.Escaped {
			d.Escaped = false
			h.Fatten(h.bodies.At(index))
		}
	}
}

// Fatten makes sure that a body's fat boxes hold its path through a step, and not much more.
func (h *Phase) Fatten(b *rigid.Body) {
	if b.Sensor {
		return
	}
	next := strideOf(b, h.bodies.Dt)
	paths := h.pathsOf(b, next)
	for i, index := range b.Proxies {
		if !h.At(index).suits(&paths[i], &next) {
			h.setFat(b, next, paths)
			h.SearchAgain(b)
			return
		}
	}
}

// pathsOf returns, for each of a body's parts, the box around all that it comes near in a stride. They hold until the next call.
func (h *Phase) pathsOf(b *rigid.Body, next stride) []geom.Box {
	h.paths = h.paths[:0]
	for _, index := range b.Proxies {
		p := h.At(index)
		turning := float64(next.angle * p.Part.Swing(b.LocalCentre))
		h.paths = append(h.paths, p.Tight.Swept(next.travel).Padded(float64(p.Part.Margin()/2)+turning))
	}
	return h.paths
}

// setFat makes a body's fat boxes from its paths. It leaves the tree as it is.
func (h *Phase) setFat(b *rigid.Body, next stride, paths []geom.Box) {
	o := &h.origins[b.ID.Index]
	o.fat, o.stride = o.tight, next
	for i, index := range b.Proxies {
		p := h.At(index)
		p.Fat = paths[i].Swept(next.travel).Padded(float64(tuning.PaddingShare * p.Part.Margin()))
	}
}

func (p *Proxy) suits(path *geom.Box, next *stride) bool {
	return p.Fat.Holds(*path) && path.Padded(float64(4*tuning.PaddingShare*p.Part.Margin())+float64(2*next.travel.Len())).Holds(p.Fat)
}
