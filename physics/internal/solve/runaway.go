package solve

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/rigid"
)

// runawaySpeed is in m/s or rad/s. Only forces or masses from a damaged save lead to one.
const runawaySpeed = 1e12

func runsAway(m *rigid.Motion) bool {
	return !(m.Velocity.Dot(m.Velocity)+m.Spin.Dot(m.Spin)+m.Shift.Dot(m.Shift)+m.Turn.Dot(m.Turn) < runawaySpeed*runawaySpeed)
}

// stopRunaways drops the forces if they have made a motion overflow, so that no NaN lasts beyond the step.
func (s *Solver) stopRunaways() {
	if !s.ranAway.Swap(false) {
		return
	}
	for i := range s.links {
		m := s.links[i].manifold
		m.Friction, m.Torque = geom.Vec{}, geom.Vec{}
		for j := range m.Points {
			m.Points[j].Force, m.Points[j].MeanForce = 0, 0
		}
	}
	for _, id := range s.jointSolver.Awake {
		s.joints.At(id).Reset()
	}
}
