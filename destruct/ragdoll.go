package destruct

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// fellingSpeed is the m/s below which no collision fells a character, so that it can walk into things.
const fellingSpeed = 7

// fell makes a living character go limp, and returns the bodies that it has then.
func (w *World) fell(c *character) []*body {
	if !c.alive {
		return w.limbsOf(c)
	}
	first := w.bodies.find(c.id())
	posed := w.posedMesh(first)
	if posed == nil {
		w.discard(first)
		return nil
	}
	heirs := w.addRemnant(lifeless(first.traits, c.Rig, c.skin, posed, c.Mass), c)
	w.replaceCharacter(c, heirs, w.eventOf(Felled, first))
	return heirs
}

// fellStruck fells the living who were hit hard in the last step.
func (w *World) fellStruck() {
	for _, impact := range slices.Clone(w.bodies.physics.Impacts()) {
		if impact.Speed < fellingSpeed {
			continue
		}
		for side, handle := range [2]physics.BodyID{impact.A, impact.B} {
			b := w.bodies.of(handle)
			if b == nil || b.role != limb || !b.fixed {
				continue
			}
			c := w.characters.find(b.owner)
			shove := impact.Speed * impact.Mass / (impact.Mass + c.Mass)
			w.knock(c, geom.From(impact.Normal).Scale(float64(shove)*float64(2*side-1)), geom.From(impact.Point))
		}
	}
}

// knock fells a living character if a blow at a point would give the whole of it enough velocity.
func (w *World) knock(c *character, velocity, point geom.Vec) {
	const fastestShove, fastestJerk = 3, 4 // m/s, of the whole and of the limb on top of that
	speed, along := velocity.Len(), velocity.Unit()
	if speed < float64(c.gait.steadiness) || !w.free(c) {
		return
	}
	fallen := w.fell(c)
	if len(fallen) == 0 {
		return
	}
	for _, b := range fallen {
		w.accelerate(b, dynamics.Motion{Velocity: along.Scale(min(0.7*speed, fastestShove))})
	}
	struck := nearestBody(fallen, point)
	w.strike(struck, along.Scale(min(0.3*speed*float64(c.Mass), fastestJerk*float64(struck.mass.Total))), point)
}

var footprint = sync.OnceValue(func() *physics.Shape {
	shape, _ := physics.Sphere(0.12) // the radius is positive
	return shape
})

// fellUnsupported fells the living who have nothing under them.
func (w *World) fellUnsupported() {
	bears := func(handle physics.BodyID) bool {
		b := w.bodies.of(handle)
		return b != nil && (b.role == prop || b.role == chunk || b.role == carrier)
	}
	for _, c := range slices.Clone(w.characters.all) {
		if !c.alive || c.gait.airborne || !w.free(c) {
			continue
		}
		if !slices.ContainsFunc(w.bodies.physics.Overlap(footprint(), c.frame.Position.Vec3(), mgl32.QuatIdent()), bears) {
			w.fell(c)
		}
	}
}
