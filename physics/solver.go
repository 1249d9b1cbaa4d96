package physics

import (
	"math"
	"math/bits"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/sets"
)

// colours is how many sets of independent manifolds there may be. The rest overflow into one more, a batch each.
const colours = 32

// link is a manifold to solve, between two motions. A contact may give any number of them.
type link struct {
	a, b     int32
	bodies   [2]int32
	manifold *manifold
}

type solver struct {
	motions []motion // immobile, and then one for each awake body
	links   []link
	batches []batch
	ends    [colours + 1]int // per colour: where its batches end

	h float32 // the length of a substep
	// In the step's last pass, points that have not touched are left to the next
	// step. Braking for them would split impacts in two and catch near misses.
	ending bool

	used      []uint32
	labels    []int32
	byLabel   sets.Buckets
	bouncing  []bounce
	stiffness [2]spring // between two dynamic bodies, and against one that is not
}

type spring struct{ biasRate, massScale, impulseScale float32 }

func newSpring(hertz, h float64) spring {
	omega := 2 * math.Pi * hertz
	damped := 2*contactDamping + h*omega
	stiff := h * omega * damped
	return spring{float32(omega / damped), float32(stiff / (1 + stiff)), float32(1 / (1 + stiff))}
}

// solve leaves each awake body's new velocity and displacement in its motion.
func (w *World) solve() {
	s, h := &w.solver, w.dt/substeps
	hertz := min(contactHertz, 0.25/h) // a stiffer spring would outrun the substeps
	s.h, s.stiffness = float32(h), [2]spring{newSpring(hertz, h), newSpring(2*hertz, h)}
	s.motions = sets.Resize(s.motions, len(w.awake)+1)
	s.motions[immobile] = motion{}
	w.crew.share((*World).loadMotions, 0, len(w.awake))
	w.linkContacts()
	s.fillBatches()
	w.crew.share((*World).prepareBatches, 0, len(s.batches))

	fall := narrow(w.gravity.Scale(h))
	for substep := range substeps {
		s.ending = false
		accelerate(s.motions, fall)
		s.byColour((*solver).warmStart)
		s.byColour((*solver).push)
		advance(s.motions, s.h)
		s.ending = substep == substeps-1
		s.byColour((*solver).relax)
	}
	w.rebound()
	w.crew.share((*World).storeForces, 0, len(s.batches))
}

// byColour runs a pass over each colour in turn. Within any but the last, the order doesn't matter.
func (s *solver) byColour(pass func(s *solver, batches []batch)) {
	start := 0
	for _, end := range s.ends {
		if end > start {
			pass(s, s.batches[start:end])
		}
		start = end
	}
}

func (w *World) loadMotions(_ *collider, from, to int) {
	for slot := from; slot < to; slot++ {
		b, m := w.bodies.at(w.awake[slot]), &w.solver.motions[slot+1]
		*m = motion{velocity: narrow(b.velocity), spin: narrow(b.precessed(w.dt))}
		if b.kind == Dynamic {
			m.weight = 1
		}
	}
}

func (w *World) linkContacts() {
	s := &w.solver
	s.links = s.links[:0]
	for _, id := range w.active {
		c := w.contacts.at(id)
		manifolds := c.manifolds()
		for i := range manifolds {
			s.links = append(s.links, link{w.bodies.at(c.bodies[0]).slot + 1, w.bodies.at(c.bodies[1]).slot + 1, c.bodies, &manifolds[i]})
		}
	}
}

// colour gives a link a colour that its dynamic bodies don't have yet. Links to what can't
// move take the highest, and so are solved last: the ground has the final say.
func (s *solver) colour(l *link) int {
	movesA, movesB := s.motions[l.a].weight > 0, s.motions[l.b].weight > 0
	free := ^(s.used[l.a] | s.used[l.b])
	if free == 0 {
		return colours
	}
	colour := bits.Len32(free) - 1
	if movesA && movesB {
		colour = bits.TrailingZeros32(free)
	}
	if movesA {
		s.used[l.a] |= 1 << colour
	}
	if movesB {
		s.used[l.b] |= 1 << colour
	}
	return colour
}

// fillBatches deals the links into lanes by colour, and within a colour by their number of points.
func (s *solver) fillBatches() {
	s.used, s.labels = sets.Filled(s.used, len(s.motions), 0), sets.Resize(s.labels, len(s.links))
	var sizes [colours + 1]int
	for i := range s.links {
		colour := s.colour(&s.links[i])
		s.labels[i] = int32(colour*maxPoints + s.links[i].manifold.count - 1)
		sizes[colour]++
	}
	s.byLabel.Fill(s.labels, len(sizes)*maxPoints)
	count := sizes[colours]
	for _, size := range sizes[:colours] {
		count += (size + width - 1) / width
	}
	s.batches = sets.Resize(s.batches, count)[:0]
	for colour := range sizes {
		var open *batch
		for points := range maxPoints {
			for _, index := range s.byLabel.Of(colour*maxPoints + points) {
				if open == nil || open.size == width || colour == colours {
					s.batches = s.batches[:len(s.batches)+1]
					open = &s.batches[len(s.batches)-1]
					open.size = 0
				}
				open.links[open.size] = index
				open.size++
			}
		}
		s.ends[colour] = len(s.batches)
	}
}

func (w *World) prepareBatches(_ *collider, from, to int) {
	s := &w.solver
	for i := from; i < to; i++ {
		t := &s.batches[i]
		links, size := t.links, t.size
		*t = batch{}
		t.links, t.size = links, size
		for lane, index := range links[:size] {
			l := &s.links[index]
			a, b := w.bodies.at(l.bodies[0]), w.bodies.at(l.bodies[1])
			soft := s.stiffness[0]
			if a.kind != Dynamic || b.kind != Dynamic {
				soft = s.stiffness[1]
			}
			t.a[lane], t.b[lane], t.counts[lane] = l.a, l.b, int32(l.manifold.count)
			t.invMassA[lane], t.invMassB[lane] = float32(a.invMass), float32(b.invMass)
			t.biasRate[lane], t.massScale[lane], t.impulseScale[lane] = soft.biasRate, soft.massScale, soft.impulseScale
			t.preparePoints(lane, l.manifold, a, b, s.h)
			t.prepareFriction(lane, l.manifold, a, b, float64(s.h))
		}
	}
}

// aim sets a row's Jacobian and returns how much its rate changes for each unit of impulse.
func (r *row) aim(lane int, a, b *body, armA, armB geom.Vec) float64 {
	turnA, turnB := a.invInertia.Apply(armA), b.invInertia.Apply(armB)
	r.armA.set(lane, armA)
	r.armB.set(lane, armB)
	r.turnA.set(lane, turnA)
	r.turnB.set(lane, turnB)
	return armA.Dot(turnA) + armB.Dot(turnB)
}

func (t *batch) preparePoints(lane int, m *manifold, a, b *body, h float32) {
	t.normal.set(lane, m.normal)
	for i := range m.count {
		p, r := &m.points[i], &t.points[i]
		r.mass[lane] = float32(1 / (a.invMass + b.invMass + r.aim(lane, a, b, p.fromA.Cross(m.normal), p.fromB.Cross(m.normal))))
		r.separation[lane], r.impulse[lane] = float32(p.separation), p.force*h
		// One pass would not take back all the speed that pushing out of the ground gives.
		sunk := p.separation < -m.margin && (a.kind == Static || b.kind == Static)
		if m.count > 1 && (sunk || p.approach(m, a, b) > impactSpeed) {
			t.repeats[lane] = impactPasses - 1
		}
	}
}

// frictionCentre returns the middle of the points that touch, from each centre of mass.
func (m *manifold) frictionCentre() (fromA, fromB geom.Vec) {
	deepest, sum := unlimited, 0.0
	for i := range m.count {
		deepest = min(deepest, m.points[i].separation)
	}
	for i := range m.count {
		p := &m.points[i]
		weight := geom.Clamp(1-(p.separation-max(deepest, 0))/(reuseShare*m.margin), 1e-3, 1)
		fromA, fromB, sum = fromA.AddScaled(p.fromA, weight), fromB.AddScaled(p.fromB, weight), sum+weight
	}
	return fromA.Scale(1 / sum), fromB.Scale(1 / sum)
}

func (t *batch) prepareFriction(lane int, m *manifold, a, b *body, h float64) {
	fromA, fromB := m.frictionCentre()
	for i := range m.count {
		t.points[i].lever[lane] = float32(m.points[i].fromA.Sub(fromA).Len())
	}
	t.friction[lane] = float32(math.Sqrt(a.friction * b.friction))

	u, v := m.normal.Basis()
	armA, armB := fromA.Cross(u), fromB.Cross(u)
	uu := a.invMass + b.invMass + t.slides[0].aim(lane, a, b, armA, armB)
	vv := a.invMass + b.invMass + t.slides[1].aim(lane, a, b, fromA.Cross(v), fromB.Cross(v))
	uv := armA.Dot(t.slides[1].turnA.at(lane).wide()) + armB.Dot(t.slides[1].turnB.at(lane).wide())
	det := uu*vv - uv*uv
	t.slides[0].mass[lane], t.slides[1].mass[lane], t.coupling[lane] = float32(vv/det), float32(uu/det), float32(-uv/det)

	resistTurning := func(r *row, axis geom.Vec) {
		r.mass[lane], r.impulse[lane] = float32(1/r.aim(lane, a, b, axis, axis)), float32(m.torque.Dot(axis)*h)
	}
	t.rolling[lane] = float32(max(a.rolling, b.rolling) * min(a.rollRadius, b.rollRadius))
	if m.count > 1 || t.rolling[lane] > 0 {
		resistTurning(&t.twist, m.normal)
	}
	for i, tangent := range [...]geom.Vec{u, v} {
		t.tangents[i].set(lane, tangent)
		t.slides[i].impulse[lane] = float32(m.friction.Dot(tangent) * h)
		if t.rolling[lane] > 0 {
			resistTurning(&t.rolls[i], tangent)
		}
	}
}

// storeForces keeps the impulses for the next step's warm start and for the step's reports.
func (w *World) storeForces(_ *collider, from, to int) {
	s := &w.solver
	perSubstep := 1 / s.h
	for i := from; i < to; i++ {
		t := &s.batches[i]
		for lane, index := range t.links[:t.size] {
			m := s.links[index].manifold
			for j := range m.count {
				m.points[j].force = t.points[j].impulse[lane] * perSubstep
				m.points[j].meanForce = t.points[j].total[lane] * perSubstep / substeps
			}
			friction, torque := vec{}, vec{}.addScaled(t.normal.at(lane), t.twist.impulse[lane]*perSubstep)
			for j := range t.tangents {
				friction = friction.addScaled(t.tangents[j].at(lane), t.slides[j].impulse[lane]*perSubstep)
				torque = torque.addScaled(t.tangents[j].at(lane), t.rolls[j].impulse[lane]*perSubstep)
			}
			m.friction, m.torque = friction.wide(), torque.wide()
		}
	}
}
