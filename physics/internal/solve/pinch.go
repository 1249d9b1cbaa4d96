package solve

// A light body is pinched if a heavy one presses it towards something fixed, directly or through others.

import (
	"slices"

	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

const (
	pinchCosine  = 0.7 // a support must face the load this squarely
	pinchDepth   = 12  // bodies between the load and what is fixed
	pinchBreadth = 24  // bodies after which a search follows only one support of each: a load that has spread so far crushes none
	alikeCosine  = 0.9 // of the loads on a body whose directions are nearer than this, only the heaviest is followed
)

// pinchSearch is what one worker has found of the loads that it followed.
type pinchSearch struct {
	pinches  []pinch // per motion
	searches uint64
	first    uint64    // the count of searches when this step began
	supports []support // of the bodies that this step's searches have reached
	loads    []load    // on the body in hand
	loaded   []int32   // the motions whose pinch has a mass
	passedOn []int32   // the links that take an impact to something fixed
	_        [56]byte  // keeps each on cache lines of its own
}

// pinch is what is known of the load on one body.
type pinch struct {
	mass     float64 // that it should have; zero if its own will do
	search   uint64  // the last that reached it
	braced   bool    // in that search
	from, to int32   // its supports, if that search was in this step
	speed2   float64 // likewise: the square of its fastest point's speed
	invMass  float64
}

// support is a link that may hold a body up. Searches cross a heap many times over, and this is much less to read than the link.
type support struct {
	outward      simd.Vec
	motion, link int32 // the motion is that of the other body, or immobile if nothing can move it
}

// load is a heavy body pressing along a direction.
type load struct {
	direction simd.Vec
	mass      float64
	energy    float64 // twice the kinetic energy that scaling may add to a body
	sudden    bool    // it is an impact
	reached   int     // bodies that it has been followed to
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

// followLoads looks for what holds up each of some bodies against the heavy ones that press on it.
func (s *Solver) followLoads(worker, from, to int) {
	k := &s.searches[worker]
	if len(k.pinches) < len(s.Motions) {
		k.pinches = append(k.pinches, make([]pinch, len(s.Motions)-len(k.pinches))...)
	}
	for motion := from + 1; motion <= to; motion++ {
		k.loads = k.loads[:0]
		for _, end := range s.endsOf.Of(motion) {
			if l := &s.links[end/2]; int32(l.pressed) == end%2 && !l.isSeam() {
				k.addLoad(s.loadAt(end))
			}
		}
		for i := range k.loads {
			k.searches++
			s.brace(k, int32(motion), &k.loads[i], pinchDepth)
		}
	}
}

// loadAt returns the load on the light end of a link.
func (s *Solver) loadAt(end int32) load {
	l := &s.links[end/2]
	mass, speed := float64(l.load), s.Motions[s.motionAt[end^1]].Velocity.Wide().Len()
	energy := mass * (float64(speed*speed) + pinchSpeed*pinchSpeed)
	return load{direction: simd.Narrow(s.outward(end).Neg()), mass: mass, energy: energy, sudden: l.sudden}
}

// addLoad merges loads that are alike. One lump of a wall lies on another by dozens of links.
func (k *pinchSearch) addLoad(next load) {
	at := slices.IndexFunc(k.loads, func(l load) bool { return l.sudden == next.sudden && l.direction.Dot(next.direction) > alikeCosine })
	switch {
	case at < 0:
		k.loads = append(k.loads, next)
	case next.mass > k.loads[at].mass:
		k.loads[at] = next
	}
}

// brace reports whether something fixed keeps a body from giving way to a load, and if so asks for more mass in the bodies on the way there.
func (s *Solver) brace(k *pinchSearch, motion int32, by *load, depth int) bool {
	if motion == rigid.Immobile {
		return true
	}
	p := &k.pinches[motion]
	if p.search == k.searches || depth == 0 {
		return p.search == k.searches && p.braced
	}
	if p.search <= k.first {
		s.listSupports(k, motion)
	}
	p.search, p.braced = k.searches, false
	by.reached++
	for _, under := range k.supports[p.from:p.to] {
		if under.outward.Dot(by.direction) > pinchCosine && s.brace(k, under.motion, by, depth-1) {
			p.braced = true
			if by.sudden {
				k.passedOn = append(k.passedOn, under.link)
			}
			// What lies under a body that outweighs a steady load is scaled for that body's sake.
			if by.reached > pinchBreadth || !by.sudden && by.mass*p.invMass <= 1 {
				break
			}
		}
	}
	if !p.braced {
		return false
	}
	// A light body that flies into a gap must not strike as a heavy one.
	if mass := min(by.mass, by.energy/p.speed2); mass*p.invMass > 1 && mass > p.mass {
		if p.mass == 0 {
			k.loaded = append(k.loaded, motion)
		}
		p.mass = mass
	}
	return true
}

// listSupports is for a body that no search has reached yet in this step.
func (s *Solver) listSupports(k *pinchSearch, motion int32) {
	p, b := &k.pinches[motion], s.bodies.At(s.bodies.Awake[motion-1])
	speed := b.Velocity.Len() + float64(b.Spin.Len()*b.Reach)
	p.speed2, p.invMass, p.from = speed*speed, b.InvMass, int32(len(k.supports))
	for _, end := range s.endsOf.Of(int(motion)) {
		l, other := &s.links[end/2], s.motionAt[end^1]
		if !s.dynamic[other] {
			other = rigid.Immobile
		}
		if l.near && !l.isSeam() {
			k.supports = append(k.supports, support{simd.Narrow(s.outward(end)), other, end / 2})
		}
	}
	p.to = int32(len(k.supports))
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
	from.first, from.supports = from.searches, from.supports[:0]
}
