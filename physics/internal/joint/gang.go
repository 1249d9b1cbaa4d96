package joint

import (
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
)

// leastGang is the fewest joints that are worth handing to another core.
const leastGang = 8

// gang is some joints that share no awake body with any others, so one worker can solve them alone.
type gang struct {
	joints  []int32 // places in [Solver.Awake]
	members []member
	chained []chainLink
}

// formGangs deals the joints into gangs. Those that are connected keep their order.
func (s *Solver) formGangs() {
	slots := len(s.joints.bodies.Awake)
	s.connected.Reset(slots)
	for _, pair := range s.Slots {
		s.connected.Join(pair[0], pair[1])
	}
	s.roots = s.roots[:0]
	for _, id := range s.Awake {
		j := s.joints.At(id)
		s.roots = append(s.roots, s.connected.Root(max(s.joints.End(j, 0).Slot, s.joints.End(j, 1).Slot)))
	}
	s.byRoot.Fill(s.roots, slots)
	s.members, s.chained = sets.Resize(s.members, 2*len(s.Awake)), sets.Resize(s.chained, len(s.Awake))
	s.memberOf, s.gangs = sets.Filled(s.memberOf, slots, pool.None), s.gangs[:0]

	order := s.byRoot.Span(0, slots-1)
	for start, end := 0, 1; start < len(order); end++ {
		if end == len(order) || end-start >= leastGang && s.roots[order[end]] != s.roots[order[end-1]] {
			// The joints point into members, so it has all the room that it can need.
			s.gangs = append(s.gangs, gang{order[start:end], s.members[2*start : 2*start : 2*end], s.chained[start:start:end]})
			start = end
		}
	}
}

func (s *Solver) prepareGangs(_, from, to int) {
	for i := from; i < to; i++ {
		g := &s.gangs[i]
		for _, place := range g.joints {
			j := s.joints.At(s.Awake[place])
			j.ends = [2]*member{g.memberFor(s, s.joints.End(j, 0)), g.memberFor(s, s.joints.End(j, 1))}
			j.begin(s.h)
		}
		s.findChains(g)
		g.locate(s.h)
	}
}

func (g *gang) memberFor(s *Solver, b *rigid.Body) *member {
	made := member{body: b, motion: &s.motions[b.Slot+1]}
	if b.Awake() {
		if index := s.memberOf[b.Slot]; index != pool.None {
			return &g.members[index]
		}
		s.memberOf[b.Slot], made.mobility = int32(len(g.members)), b.Mobility()
		made.contactInertia = b.InvInertia.Inverse()
	}
	g.members = append(g.members, made)
	return &g.members[len(g.members)-1]
}

// locate works out the arms, errors and masses for where the bodies have got to.
func (g *gang) locate(h float64) {
	for _, link := range g.chained {
		for side, m := range link.joint.ends {
			m.tautness += float64(link.joint.impulse.Len() * link.joint.frames[side].Position.Len())
		}
	}
	for i := range g.members {
		g.members[i].follow(h)
		g.members[i].tautness = 0
	}
	for _, link := range g.chained {
		link.joint.locate()
	}
	factorChains(g.chained)
}

func (g *gang) warmStart() {
	for _, link := range g.chained {
		link.joint.apply(link.joint.impulse, link.joint.torque())
	}
	for i := range g.members {
		m := &g.members[i]
		m.warmSpin = m.motion.Spin.Wide()
	}
}

// matchContactWarmStart makes the contacts' warm start meet the inertia that the joints' did. Otherwise
// a contact and a joint that balance on a light body would spin it, more in each substep.
func (g *gang) matchContactWarmStart() {
	for i := range g.members {
		if m := &g.members[i]; m.moves() {
			torque := m.contactInertia.Apply(m.motion.Spin.Wide().Sub(m.warmSpin))
			m.motion.Spin = simd.Narrow(m.warmSpin.Add(m.invInertia.Apply(torque)))
		}
	}
}

func (g *gang) solve(soft jointSpring, h float64, withBias bool) {
	if withBias {
		g.matchContactWarmStart()
	} else {
		soft = noSpring
		g.locate(h)
	}
	for _, link := range g.chained {
		link.joint.solveTurning(soft, h)
	}
	solveChains(g.chained, soft)
	if !withBias {
		for _, link := range g.chained {
			j := link.joint
			j.load, j.twistLoad = j.load.Add(j.impulse), j.twistLoad.Add(j.torque())
		}
	}
}
