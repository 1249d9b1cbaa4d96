package destruct

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/geom"
)

// sinkingSpeed, in m/s, is reached after a fall of 20 cm. What is being lifted out, or lies in its socket, is slower.
const sinkingSpeed = 2

// sinking reports whether a body is falling through the inside of the terrain, as a chip of a buried
// foundation does once it is loose. Only the surface collides, so nothing would ever stop it.
func (w *World) sinking(b *body) bool {
	if w.terrain.volume == nil || geom.From(b.state.Velocity).Dot(w.gravity.Unit()) < sinkingSpeed {
		return false
	}
	if b.role == carrier {
		return !slices.ContainsFunc(w.bodies.carriedBy(b), func(part *body) bool { return !w.buried(part) })
	}
	return b.role == prop && w.buried(b)
}

// buried reports whether a body that should collide with the terrain is wholly inside it.
func (w *World) buried(b *body) bool {
	volume := w.terrain.volume
	if !volume.Solid(b.rigid().Centre().Vec3()) {
		return false
	}
	own, ground := w.filterOf(b), w.terrain.ground.filter
	if own.Ignores&cmp.Or(ground.Layers, 1) != 0 || ground.Ignores&cmp.Or(own.Layers, 1) != 0 {
		return false
	}
	frame, ends := b.frame(), [2]geom.Vec{b.bounds.Min, b.bounds.Max}
	for i := range 8 {
		corner := geom.V(ends[i&1].X, ends[i>>1&1].Y, ends[i>>2].Z)
		if !volume.Solid(frame.Apply(corner).Vec3()) {
			return false
		}
	}
	return true
}
