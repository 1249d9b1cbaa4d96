package damage

import (
	"math"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	throwSpeed = 15  // m/s at most that a blast gives a mover
	throwLift  = 0.4 // added to the direction of a throw, which takes it off its feet
)

// throw sends a mover away from a blast, and tells the game what it took.
func (s *System) throw(e *exposure) {
	speed := min(math.Sqrt(2*blastPushShare*e.energy/float64(e.body.Mass.Total)), throwSpeed)
	way := e.direction.Unit().AddScaled(s.Bodies.Gravity.Unit(), -throwLift).Unit()
	struck := s.Bodies.Describe(store.Struck, e.body)
	struck.Point, struck.Normal, struck.Speed, struck.Energy = e.nearest.Vec3(), e.normal.Vec3(), float32(speed), e.energy
	s.Bodies.Events.Add(struck)
	s.Bodies.Accelerate(e.body, dynamics.Motion{Velocity: way.Scale(speed)})
}

// throwAround throws the movers that a blast starts in, as one at their feet or in their hands does. None of its rays meets those.
func (s *System) throwAround(centre geom.Vec, energy float64) {
	const share = 0.5
	for _, handle := range s.Bodies.Physics.MoversAt(centre.Vec3()) {
		b := s.Bodies.Of(handle)
		way := b.Rigid().Centre().Sub(centre)
		s.throw(&exposure{body: b, energy: share * energy, direction: way, nearest: centre, normal: way.Unit().Neg()})
	}
}
