package destruct

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// sinkingSpeed, in m/s, is reached after a fall of 20 cm. What is being lifted out, or lies in its socket, is slower.
const sinkingSpeed = 2

// sinking reports whether a body is falling through the inside of the terrain, as a chip of a buried
// foundation does once it is loose. Only the surface collides, so nothing would ever stop it.
func (w *World) sinking(b *body, down geom.Vec) bool {
	if w.terrain.volume == nil || geom.From(b.state.Velocity).Dot(down) < sinkingSpeed {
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
	if !w.filterOf(b).Meets(w.terrain.ground.filter) || !volume.Solid(b.rigid().Centre().Vec3()) {
		return false
	}
	frame := b.frame()
	for _, corner := range b.bounds.Corners() {
		if !volume.Solid(frame.Apply(corner).Vec3()) {
			return false
		}
	}
	return true
}
