package physics

// An iterative solver passes a heavy body's load through a light one very slowly, and the light one is squeezed out
// meanwhile. But while it is pinched against something fixed its own inertia hardly matters, so for that step it is
// given more. Its weight stays the same, and so do all forces at rest. Bodies that are free to give way get none.

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

const (
	ballastRatio = 2.5 // a body is heavy against one that it outweighs by more
	pinchCosine  = 0.7 // a support must face the load this squarely
	pinchDepth   = 12  // bodies between the load and what is fixed
	pinchSpeed   = 0.3 // m/s that a pinched body may have with no cost to its ballast
)

// ballast is a body's true inertia, while it has more.
type ballast struct {
	body                     *body
	invMass                  float64
	invInertia, localInertia geom.Mat
}

// ballastScratch is what one worker has found of the loads that it followed.
type ballastScratch struct {
	pinches  []pinch // per motion
	searches uint64
	burdened []int32 // the motions whose pinch has a mass
	passedOn []int32 // the links that take an impact to something fixed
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
	energy    float64 // twice the kinetic energy that ballast may add to a body
	sudden    bool    // it is an impact
}

// addBallast makes the pinched bodies heavier until dropBallast.
func (w *World) addBallast() {
	s := &w.solver
	w.crew.shareBy(4*chunk, (*World).followLoads, 0, len(s.links))
	s.masses = sets.Filled(s.masses, len(s.motions), 0)
	for i := range w.crew.workers {
		s.takePinches(&w.crew.workers[i].scratch.ballastScratch)
	}
	w.ballastLinkages()
	for slot, index := range w.awake {
		mass, d := s.masses[slot+1], &w.drifts[index]
		if mass == 0 && d.ballasted == 0 {
			continue
		}
		b := w.bodies.at(index)
		if kept := max(mass, 1/b.invMass) / float64(d.ballasted); kept < 1/ballastRatio {
			// The forces that held it when it was heavy would fling it away now.
			for _, end := range s.endsOf.Of(slot + 1) {
				s.links[end/2].manifold.scaleForces(float32(kept))
			}
			for _, id := range w.joints.of(index) {
				w.joints.all.at(id).blend(kept, impulses{}, 0)
			}
		}
		d.ballasted = float32(mass)
		if mass > 0 {
			s.ballasts = append(s.ballasts, ballast{b, b.invMass, b.invInertia, b.localInertia})
			share := 1 / (mass * b.invMass)
			b.invMass, b.invInertia, b.localInertia = b.invMass*share, b.invInertia.Scale(share), b.localInertia.Scale(1/share)
			s.motions[slot+1].weight = float32(share)
		}
	}
}

// takePinches merges a worker's findings with the others', and clears them.
func (s *solver) takePinches(from *ballastScratch) {
	for _, motion := range from.burdened {
		s.masses[motion] = max(s.masses[motion], from.pinches[motion].mass)
		from.pinches[motion].mass = 0
	}
	for _, index := range from.passedOn {
		s.links[index].pinched = true
	}
	from.burdened, from.passedOn = from.burdened[:0], from.passedOn[:0]
}

func (s *solver) dropBallast() {
	for _, own := range s.ballasts {
		own.body.invMass, own.body.invInertia, own.body.localInertia = own.invMass, own.invInertia, own.localInertia
	}
	s.ballasts = s.ballasts[:0]
}

// weigh finds whether a heavy body presses on a light one through a link.
func (l *link) weigh(a, b *body, dt float64) {
	light, heavy, side := a, b, int8(0)
	if b.invMass > a.invMass {
		light, heavy, side = b, a, 1
	}
	l.pressed = none
	if heavy.kind != Dynamic || light.invMass <= ballastRatio*heavy.invMass {
		return
	}
	var force, closing float64
	for i := range l.manifold.count {
		p := &l.manifold.points[i]
		force += float64(p.force)
		closing = max(closing, p.approach(l.manifold, a, b)-max(0, p.separation)/dt)
	}
	// A body that only leans on another, or lies beside it, counts for as much as it presses.
	mass := min(1/heavy.invMass, (force+closing/(heavy.invMass*dt))/standardGravity)
	if mass*light.invMass > ballastRatio {
		l.pressed, l.load, l.sudden = side, float32(mass), closing > impactSpeed
	}
}

func (w *World) followLoads(k *collider, from, to int) {
	s := &w.solver
	if len(k.pinches) < len(s.motions) {
		k.pinches = append(k.pinches, make([]pinch, len(s.motions)-len(k.pinches))...)
	}
	for i := from; i < to; i++ {
		if l := &s.links[i]; l.pressed != none && !l.isSeam() {
			w.followLoad(&k.ballastScratch, int32(2*i)+int32(l.pressed))
		}
	}
}

// followLoad looks for what holds up the light end of a link.
func (w *World) followLoad(k *ballastScratch, end int32) {
	s := &w.solver
	l := &s.links[end/2]
	mass, speed := float64(l.load), s.motions[w.drifts[l.bodies[1-end%2]].motion].velocity.wide().Len()
	energy := mass * (speed*speed + pinchSpeed*pinchSpeed)
	k.searches++
	w.brace(k, l.bodies[end%2], &load{s.outward(end).Neg(), mass, energy, l.sudden}, pinchDepth)
}

// brace reports whether something fixed keeps a body from giving way to a load, and if so asks for ballast on the way there.
func (w *World) brace(k *ballastScratch, index int32, by *load, depth int) bool {
	s, motion := &w.solver, w.drifts[index].motion
	if motion == immobile || s.motions[motion].weight == 0 {
		return true
	}
	p := &k.pinches[motion]
	if p.search == k.searches || depth == 0 {
		return p.search == k.searches && p.braced
	}
	p.search, p.braced = k.searches, false
	for _, end := range s.endsOf.Of(int(motion)) {
		l := &s.links[end/2]
		if s.outward(end).Dot(by.direction) > pinchCosine && l.near && !l.isSeam() && w.brace(k, l.bodies[1-end%2], by, depth-1) {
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
	b := w.bodies.at(index)
	speed := b.velocity.Len() + b.spin.Len()*b.reach
	if mass := min(by.mass, by.energy/(speed*speed)); mass*b.invMass > 1 && mass > p.mass {
		if p.mass == 0 {
			k.burdened = append(k.burdened, motion)
		}
		p.mass = mass
	}
	return true
}
