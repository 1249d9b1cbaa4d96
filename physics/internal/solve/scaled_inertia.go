package solve

// An iterative solver passes a heavy body's load through a light one very slowly, and the light one is squeezed out
// meanwhile. But while it is pinched against something fixed its own inertia hardly matters, so for that step it is
// given more. Its weight stays the same, and so do all forces at rest. Bodies that are free to give way get no more.

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

const (
	heavyRatio  = 2.5 // a body is heavy against one that it outweighs by more
	pinchCosine = 0.7 // a support must face the load this squarely
	pinchDepth  = 12  // bodies between the load and what is fixed
	pinchSpeed  = 0.3 // m/s that a pinched body may have and still be made as heavy as its load
)

// trueInertia is a body's own inertia, while it has more.
type trueInertia struct {
	body                     *rigid.Body
	invMass                  float64
	invInertia, localInertia geom.Mat
}

// pinchSearch is what one worker has found of the loads that it followed.
type pinchSearch struct {
	pinches  []pinch // per motion
	searches uint64
	loaded   []int32  // the motions whose pinch has a mass
	passedOn []int32  // the links that take an impact to something fixed
	_        [48]byte // keeps each on cache lines of its own
}

// pinch is what is known of the load on one body.
type pinch struct {
	mass   float64 // that it should have; zero if its own will do
	search uint64  // the last that reached it
	braced bool    // in that search
}

// load is a heavy body pressing along a direction.
type load struct {
	direction geom.Vec
	mass      float64
	energy    float64 // twice the kinetic energy that scaling may add to a body
	sudden    bool    // it is an impact
}

// scaleInertias makes the pinched bodies heavier until finishMotions.
func (s *Solver) scaleInertias() {
	s.searches = task.PerWorker(s.workers, s.searches)
	task.Share(s.workers, s, (*Solver).followLoads, 4*tuning.Grain, 0, len(s.links))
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

// takePinches merges a worker's findings with the others', and clears them.
func (s *Solver) takePinches(from *pinchSearch) {
	for _, motion := range from.loaded {
		s.masses[motion] = max(s.masses[motion], from.pinches[motion].mass)
		from.pinches[motion].mass = 0
	}
	for _, index := range from.passedOn {
		s.links[index].pinched = true
	}
	from.loaded, from.passedOn = from.loaded[:0], from.passedOn[:0]
}

func (own *trueInertia) restore() {
	own.body.InvMass, own.body.InvInertia, own.body.LocalInertia = own.invMass, own.invInertia, own.localInertia
}

// weigh finds whether a heavy body presses on a light one through a link.
func (l *link) weigh(a, b *rigid.Body, dt float64) {
	light, heavy, side := a, b, int8(0)
	if b.InvMass > a.InvMass {
		light, heavy, side = b, a, 1
	}
	l.pressed = pool.None
	if heavy.Kind != rigid.Dynamic || heavy.Settled || light.InvMass <= heavyRatio*heavy.InvMass {
		return
	}
	var force, closing float64
	for i := range l.manifold.Count {
		p := &l.manifold.Points[i]
		force += float64(p.Force)
		closing = max(closing, p.Approach(l.manifold, a, b)-max(0, p.Separation)/dt)
	}
	// A body that only leans on another, or lies beside it, counts for as much as it presses.
	mass := min(1/heavy.InvMass, (force+closing/(heavy.InvMass*dt))/tuning.StandardGravity)
	if mass*light.InvMass > heavyRatio {
		l.pressed, l.load, l.sudden = side, float32(mass), closing > tuning.ImpactSpeed
	}
}

func (s *Solver) followLoads(worker, from, to int) {
	k := &s.searches[worker]
	if len(k.pinches) < len(s.Motions) {
		k.pinches = append(k.pinches, make([]pinch, len(s.Motions)-len(k.pinches))...)
	}
	for i := from; i < to; i++ {
		if l := &s.links[i]; l.pressed != pool.None && !l.isSeam() {
			s.followLoad(k, int32(2*i)+int32(l.pressed))
		}
	}
}

// followLoad looks for what holds up the light end of a link.
func (s *Solver) followLoad(k *pinchSearch, end int32) {
	l := &s.links[end/2]
	mass, speed := float64(l.load), s.Motions[s.bodies.Odometers[l.bodies[1-end%2]].Motion].Velocity.Wide().Len()
	energy := mass * (float64(speed*speed) + pinchSpeed*pinchSpeed)
	k.searches++
	s.brace(k, l.bodies[end%2], &load{s.outward(end).Neg(), mass, energy, l.sudden}, pinchDepth)
}

// brace reports whether something fixed keeps a body from giving way to a load, and if so asks for more mass in the bodies on the way there.
func (s *Solver) brace(k *pinchSearch, index int32, by *load, depth int) bool {
	motion := s.bodies.Odometers[index].Motion
	if motion == rigid.Immobile || s.Motions[motion].Weight == 0 {
		return true
	}
	p := &k.pinches[motion]
	if p.search == k.searches || depth == 0 {
		return p.search == k.searches && p.braced
	}
	p.search, p.braced = k.searches, false
	for _, end := range s.endsOf.Of(int(motion)) {
		l := &s.links[end/2]
		if s.outward(end).Dot(by.direction) > pinchCosine && l.near && !l.isSeam() && s.brace(k, l.bodies[1-end%2], by, depth-1) {
			p.braced = true
			if by.sudden {
				k.passedOn = append(k.passedOn, end/2)
			}
		}
	}
	if !p.braced {
		return false
	}
	// A light body that flies into a gap must not strike as a heavy one.
	b := s.bodies.At(index)
	speed := b.Velocity.Len() + float64(b.Spin.Len()*b.Reach)
	if mass := min(by.mass, by.energy/(speed*speed)); mass*b.InvMass > 1 && mass > p.mass {
		if p.mass == 0 {
			k.loaded = append(k.loaded, motion)
		}
		p.mass = mass
	}
	return true
}
