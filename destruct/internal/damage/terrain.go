package damage

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// queuedCraters is the edits in the queue past which collisions leave no mark, so that a hail can't make one long job.
const queuedCraters = 4

// CraterGround queues an edit for each hard collision that the terrain took in the last step.
func (s *System) CraterGround() {
	has := func(role store.Role, handles ...physics.BodyID) bool {
		return slices.ContainsFunc(handles, func(handle physics.BodyID) bool {
			b := s.Bodies.Of(handle)
			return b != nil && b.Role == role
		})
	}
	for _, impact := range s.Bodies.Physics.Impacts() {
		if impact.Speed < s.Craters.MinSpeed || s.Ground.Waiting() >= queuedCraters || has(store.Mover, impact.A, impact.B) {
			continue
		}
		out := geom.From(impact.Normal)
		if has(store.Chunk, impact.B) {
			out = out.Neg()
		} else if !has(store.Chunk, impact.A) {
			continue
		}
		energy := store.ImpactEnergy(impact, float64(impact.Speed))
		s.crater(geom.From(impact.Point), out, energy, s.craterRadius(energy, s.Craters.MaxRadius))
	}
}

// craterRadius is such that the volume thrown out goes with the energy. It is zero for a blow that leaves no mark.
func (s *System) craterRadius(energy float64, most float32) float32 {
	if energy < float64(s.Craters.MinEnergy) {
		return 0
	}
	return min(s.Craters.MinRadius*float32(fmath.Cbrt(energy/float64(s.Craters.MinEnergy))), most)
}

func (s *System) crater(point, out geom.Vec, energy float64, radius float32) {
	const depthToRadius = 0.55
	if radius > 0 {
		s.Ground.Queue(ground.Crater{Point: point, Out: out, Radius: radius, Depth: depthToRadius * radius, Energy: energy, Seed: s.random().Uint64()})
	}
}
