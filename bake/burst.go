package bake

import (
	"math/rand/v2"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// burst sets pieces moving. It is tuned by eye, and keeps no account of energy.
type burst struct {
	centre      geom.Vec
	blow        *geom.Vec
	size, speed float64
	random      *rand.Rand
}

func (b burst) stateOf(piece *mesh.Mesh) physics.State {
	at := geom.From(piece.Mass(1).Centre)
	outward := at.Sub(b.centre)
	// Pieces that move apart in proportion to their distance don't run into each other.
	velocity := outward.Scale(1 / b.size)
	if b.blow != nil {
		const reach = 0.3 // of the size: where the speed has halved
		away := at.Sub(*b.blow)
		nearness := 1 / (1 + away.Len2()/(reach*reach*b.size*b.size))
		inward := b.centre.Sub(*b.blow)
		inward.Y = 0
		velocity = away.Unit().Scale(0.4).AddScaled(inward.Unit(), 0.6).AddScaled(velocity, 0.3).Scale(nearness)
	}
	// The floor would stop what is driven down, and leave the rest standing on it.
	level := geom.V(outward.X, 0, outward.Z).Unit()
	velocity = velocity.AddScaled(level, 0.5*max(-velocity.Y, 0))
	velocity.Y = max(velocity.Y, 0)
	velocity = velocity.AddScaled(geom.RandomDirection(b.random), 0.15*velocity.Len()).Scale(b.speed)

	low, high := piece.Bounds()
	length := max(float64(fmath.Len(high.Sub(low))), 0.1*b.size)
	spin := geom.RandomDirection(b.random).Scale(0.7 * velocity.Len() / length)
	return physics.State{Velocity: velocity.Vec3(), Spin: spin.Vec3()}
}
