package damage

import (
	"github.com/sunder/sunder/destruct/internal/character"
	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// fellingSpeed is the m/s below which no collision fells a character, so that it can walk into things.
const fellingSpeed = 7

// FellCharacters fells the living who were hit hard in the last step.
func (s *System) FellCharacters() {
	for _, impact := range s.Bodies.Physics.Impacts() {
		if impact.Speed < fellingSpeed {
			continue
		}
		for side, handle := range [2]physics.BodyID{impact.A, impact.B} {
			if c := s.Characters.Of(s.Bodies.Of(handle)); c != nil && c.Alive {
				shove := impact.Speed * impact.Mass / (impact.Mass + c.Mass)
				s.knockDown(c, geom.From(impact.Normal).Scale(float64(shove)*float64(2*side-1)), geom.From(impact.Point))
			}
		}
	}
}

// knockDown fells a living character if a blow at a point would give the whole of it enough velocity.
func (s *System) knockDown(c *character.Character, velocity, point geom.Vec) {
	const fastestShove, fastestJerk = 3, 4 // m/s, of the whole and of the limb on top of that
	speed, along := velocity.Len(), velocity.Unit()
	if speed < float64(c.Gait.Steadiness) || !s.Characters.Free(c) {
		return
	}
	fallen := s.Characters.Fell(c)
	if len(fallen) == 0 {
		return
	}
	for _, b := range fallen {
		s.Bodies.Accelerate(b, dynamics.Motion{Velocity: along.Scale(min(0.7*speed, fastestShove))})
	}
	struck := store.Nearest(fallen, point)
	s.Bodies.ApplyImpulse(struck, along.Scale(min(0.3*speed*float64(c.Mass), fastestJerk*float64(struck.Mass.Total))), point)
}
