// Package strike tells the game of each impact once.
//
// To the physics one impact may be many collisions: of several parts or limbs, of one corner after another as a body
// rocks down, or of its shards when a break plays it again. The first is reported at once, since a sound or a fuse
// can't wait, with the energy of the whole. The rest are known by what they have in common with it.
package strike

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	ringingTime = 0.5 // s with no collision after which an impact is over
	// partingTime is how long, in seconds, pieces share in the impacts of what they came from. No bounce at 1 m/s comes down sooner.
	partingTime  = 0.2
	stoppedSpeed = 0.3 // m/s between the centres, below which an impact has stopped them
	renewedSpeed = 0.9 // m/s between centres that had stopped, above which they may meet anew
	rockingShare = 0.1 // of its spare energy, above which a collision with no bounce before it is another blow
	sameCosine   = 0.5 // between the normals of one impact
	echoShare    = 1.5 // of an impact's energy that its later collisions may add up to; playing it again takes all of it
)

// parties are two things that collide as wholes, the lower first; see [store.Body.Whole].
type parties [2]store.ID

func (p parties) compare(other parties) int { return slices.Compare(p[:], other[:]) }

// impact is one that has been reported, and may not be over.
type impact struct {
	parties parties
	normal  geom.Vec // from the first to the second
	spare   float64  // J that later collisions may take, and be a part of it
	quiet   float32  // s since the last of them

	slowest float64 // m/s: the least at which their centres have closed after one; negative for a bounce
	judged  bool    // slowest includes the last
}

func compareImpacts(a, b impact) int { return a.parties.compare(b.parties) }

// System remembers the impacts of the last moments.
type System struct {
	bodies *store.Store `state:"scratch"`

	impacts []impact // in order

	begun      []impact    `state:"scratch"` // in this step, in order
	collisions []collision `state:"scratch"`
}

// Connect builds the system on a store.
func (s *System) Connect(bodies *store.Store) { s.bodies = bodies }

// Report tells each side of the impacts that began in the last step.
func (s *System) Report(dt float32) {
	s.age(dt)
	s.begun = s.begun[:0]
	for _, c := range s.gather() {
		now, continued := s.continued(&c)
		if !continued {
			energy := s.wholeEnergy(&c)
			s.report(&c, energy)
			now = impact{normal: c.normal, spare: echoShare * energy, slowest: stoppedSpeed}
		}
		now.parties, now.quiet, now.judged = c.parties, 0, false
		if known := s.find(c.parties); known != nil {
			*known = now
		} else {
			s.begun = append(s.begun, now)
		}
	}
	s.mergeBegun()
}

// age forgets the impacts that are over, and notes how the last collisions left their parties. One that a job holds still waits.
func (s *System) age(dt float32) {
	for i := range s.impacts {
		known := &s.impacts[i]
		known.quiet += dt
		if !known.judged && !s.bodies.Suspended(known.parties[0]) && !s.bodies.Suspended(known.parties[1]) {
			known.slowest, known.judged = min(known.slowest, s.closing(known.parties, known.normal)), true
		}
	}
	s.impacts = slices.DeleteFunc(s.impacts, func(known impact) bool { return known.quiet >= ringingTime })
}

// closing returns the speed at which two parties' centres were nearing along a normal as the last step began.
func (s *System) closing(p parties, normal geom.Vec) float64 {
	var velocities [2]geom.Vec
	for side, id := range p {
		if b := s.bodies.Find(id); b != nil {
			velocities[side] = geom.From(b.Previous.Velocity)
		}
	}
	return velocities[0].Sub(velocities[1]).Dot(normal)
}

func (s *System) find(p parties) *impact {
	if at, found := slices.BinarySearchFunc(s.impacts, impact{parties: p}, compareImpacts); found {
		return &s.impacts[at]
	}
	return nil
}

// continued returns the impact that a collision is a part of, if it is no new one.
func (s *System) continued(c *collision) (impact, bool) {
	known, found := s.earlier(c)
	bounced := known.slowest < -renewedSpeed
	dealtAgain := known.slowest < stoppedSpeed && c.energy > rockingShare*known.spare
	renewed := (bounced || dealtAgain) && s.closing(c.parties, c.normal) > renewedSpeed
	known.spare -= c.energy
	return known, found && !renewed && known.spare >= 0 && known.normal.Dot(c.normal) > sameCosine
}

// earlier returns the last impact between a collision's parties, or else between what they have just come from.
func (s *System) earlier(c *collision) (impact, bool) {
	from := parties{s.originOf(c.pieces[0]), s.originOf(c.pieces[1])}
	if from[0] == from[1] { // they jostle as they come apart
		return impact{normal: c.normal, spare: (1 + echoShare) * c.energy, slowest: stoppedSpeed}, true
	}
	if known := s.find(c.parties); known != nil {
		return *known, true
	}
	if from == c.parties {
		return impact{}, false
	}
	for _, p := range [...]parties{{from[0], c.parties[1]}, {c.parties[0], from[1]}, from} {
		sign := 1.0
		if p[0] > p[1] {
			p, sign = parties{p[1], p[0]}, -1
		}
		if known := s.find(p); known != nil && known.quiet < partingTime {
			return impact{normal: known.normal.Scale(sign), spare: known.spare, slowest: stoppedSpeed}, true
		}
	}
	return impact{}, false
}

// originOf returns the whole that a piece has just come from, or else the one that it is of.
func (s *System) originOf(b *store.Body) store.ID {
	if s.bodies.Seconds-b.LeftOrigin < partingTime {
		return cmp.Or(b.Origin, b.Whole())
	}
	return b.Whole()
}

func (s *System) mergeBegun() {
	old, begun := len(s.impacts), len(s.begun)
	s.impacts = append(s.impacts, s.begun...)
	for begun > 0 {
		if last := &s.impacts[old+begun-1]; old > 0 && compareImpacts(s.impacts[old-1], s.begun[begun-1]) > 0 {
			*last = s.impacts[old-1]
			old--
		} else {
			*last = s.begun[begun-1]
			begun--
		}
	}
}

func (s *System) report(c *collision, energy float64) {
	for side, b := range c.pieces {
		e := s.bodies.Describe(store.Struck, b)
		e.Other = c.pieces[1-side].PieceID()
		e.Point, e.Normal = c.Point, c.normal.Scale(float64(1-2*side)).Vec3()
		e.Speed, e.Energy = c.speed, energy
		s.bodies.Events.Add(e)
	}
}

// Valid reports whether impacts that have been read from a save are in order, and will end.
func (s *System) Valid() bool {
	return slices.IsSortedFunc(s.impacts, compareImpacts) &&
		!slices.ContainsFunc(s.impacts, func(known impact) bool {
			return !(known.quiet >= 0 && known.spare >= 0 && known.normal.Finite() && known.slowest <= stoppedSpeed)
		})
}
