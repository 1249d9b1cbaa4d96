package solve

// An iterative solver passes a heavy body's load through a light one very slowly, and the light one is squeezed out
// meanwhile. But while it is pinched against something fixed its own inertia hardly matters, so for that step it is
// given more. Its weight stays the same, and so do all forces at rest. Bodies that are free to give way get no more.

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

const (
	heavyRatio = 2.5 // a body is heavy against one that it outweighs by more
	pinchSpeed = 0.3 // m/s that a pinched body may have and still be made as heavy as its load
)

// trueInertia is a body's own inertia, while it has more.
type trueInertia struct {
	body                     *rigid.Body
	invMass                  float64
	invInertia, localInertia geom.Mat
}

// scaleInertias makes the pinched bodies heavier until finishMotions.
func (s *Solver) scaleInertias() {
	s.searches = task.PerWorker(s.workers, s.searches)
	task.Share(s.workers, s, (*Solver).followLoads, tuning.Grain/2, 0, len(s.bodies.Awake))
	s.masses = sets.Filled(s.masses, len(s.Motions), 0)
	for i := range s.searches {
		s.takePinches(&s.searches[i])
	}
	s.scaleLinkages()
	s.scaled, s.kept = sets.Resize(s.scaled, len(s.Motions)), sets.Resize(s.kept, len(s.Motions))
	s.lightened.Reset(len(s.bodies.Awake))
	task.Share(s.workers, s, (*Solver).scaleBodies, 2*tuning.Grain, 0, len(s.bodies.Awake))
	// The forces that held a body when it was heavy would fling it away now.
	for slot := range s.lightened.All {
		for _, end := range s.endsOf.Of(slot + 1) {
			s.links[end/2].manifold.ScaleForces(float32(s.kept[slot+1]))
		}
		for _, id := range s.joints.Of(s.bodies.Awake[slot]) {
			s.joints.At(id).ScaleForces(s.kept[slot+1])
		}
	}
}

func (s *Solver) scaleBodies(_, from, to int) {
	for slot := from; slot < to; slot++ {
		index := s.bodies.Awake[slot]
		mass, d := s.masses[slot+1], &s.bodies.Odometers[index]
		if mass == 0 && d.ScaledMass == 0 {
			continue
		}
		b := s.bodies.At(index)
		if kept := max(mass, 1/b.InvMass) / float64(d.ScaledMass); kept < 1/heavyRatio {
			s.kept[slot+1] = kept
			s.lightened.Mark(slot)
		}
		d.ScaledMass = float32(mass)
		if mass > 0 {
			s.scaled[slot+1] = trueInertia{b, b.InvMass, b.InvInertia, b.LocalInertia}
			share := 1 / (mass * b.InvMass)
			b.InvMass, b.InvInertia, b.LocalInertia = b.InvMass*share, b.InvInertia.Scale(share), b.LocalInertia.Scale(1/share)
			s.Motions[slot+1].Weight = float32(share)
		}
	}
}

// fixSettled gives the settled bodies that links reach infinite inertia until freeSettled.
func (s *Solver) fixSettled() {
	s.fixed = s.fixed[:0]
	for index := range s.settled.All {
		b := s.bodies.At(int32(index))
		s.fixed = append(s.fixed, trueInertia{b, b.InvMass, b.InvInertia, b.LocalInertia})
		b.InvMass, b.InvInertia = 0, geom.Mat{}
	}
}

func (s *Solver) freeSettled() {
	for i := range s.fixed {
		s.fixed[i].restore()
	}
}

func (own *trueInertia) restore() {
	own.body.InvMass, own.body.InvInertia, own.body.LocalInertia = own.invMass, own.invInertia, own.localInertia
}
