package joint

// Solved one by one, the anchors of light links stretch under a heavy load. So the joints are
// dealt into chains, and each chain's anchors are solved at once: its matrix is block tridiagonal.

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// chainSlack is added to the diagonal, as a share of it. A straight chain that is held at both ends is singular without it.
const chainSlack = 1e-4

// chainLink is a joint's place in a chain. The chains lie end to end in one slice.
type chainLink struct {
	joint   *Joint
	shared  *member  // with the link before; nil at the start of a chain
	handOn  geom.Mat // how much of the slip of the link before is taken from this one's
	mass    geom.Mat
	pending geom.Vec
}

func (s *Solver) findChains(g *gang) {
	for _, place := range g.joints {
		j := s.joints.At(s.Awake[place])
		if j.chained {
			continue
		}
		start := len(g.chained)
		chain := int32(start + 1)
		j.chained, j.ends[0].chain, j.ends[1].chain = true, chain, chain
		s.extendChain(g, j, 0, chain)
		slices.Reverse(g.chained[start:])
		g.chained = append(g.chained, chainLink{joint: j})
		// Reversed, each link names the body that it shares with the one after.
		var shared *member
		for i := start; i < len(g.chained); i++ {
			g.chained[i].shared, shared = shared, g.chained[i].shared
		}
		s.extendChain(g, j, 1, chain)
	}
}

// extendChain walks on from one side of a joint for as long as it can without meeting a body twice.
func (s *Solver) extendChain(g *gang, j *Joint, side int, chain int32) {
	for j.ends[side].moves() {
		through, last := j.ends[side], j
		for _, id := range s.joints.Of(j.Bodies[side]) {
			next := s.joints.At(id)
			if far := 1 - next.sideOf(through); s.acts(next) && !next.chained && next.ends[far].chain != chain {
				j, side = next, far
				break
			}
		}
		if j == last {
			return
		}
		j.chained, j.ends[side].chain = true, chain
		g.chained = append(g.chained, chainLink{joint: j, shared: through})
	}
}

func (j *Joint) sideOf(m *member) int {
	if j.ends[0] == m {
		return 0
	}
	return 1
}

func factorChains(links []chainLink) {
	for i := range links {
		link := &links[i]
		yield := link.joint.yield
		if link.shared != nil {
			before := &links[i-1]
			side, sideBefore := link.joint.sideOf(link.shared), before.joint.sideOf(link.shared)
			coupling := link.shared.response(link.joint.arms[side], before.joint.arms[sideBefore])
			if side != sideBefore {
				coupling = coupling.Scale(-1)
			}
			link.handOn = coupling.Mul(before.mass)
			yield = yield.Scale(1 + chainSlack).Add(link.handOn.Mul(coupling.Transposed()).Scale(-1))
		}
		link.mass = link.joint.anchorMass(yield)
	}
}

func solveChains(links []chainLink, soft jointSpring) {
	for len(links) > 0 {
		end := 1
		for end < len(links) && links[end].shared != nil {
			end++
		}
		solveChain(links[:end], soft)
		links = links[end:]
	}
}

func solveChain(links []chainLink, soft jointSpring) {
	for i := range links {
		link := &links[i]
		if link.pending = link.joint.slip(soft); i > 0 {
			link.pending = link.pending.Sub(link.handOn.Apply(links[i-1].pending))
		}
	}
	var fromNext geom.Vec
	for i := len(links) - 1; i >= 0; i-- {
		link, j := &links[i], links[i].joint
		excess := link.mass.Apply(link.pending).Sub(fromNext)
		fromNext = link.handOn.ApplyTransposed(excess)
		// What the angular impulses brought with them has had its softening already.
		own := j.impulse.Sub(j.carry.Apply(j.torque()))
		if j.Def.Kind.slides() {
			own = own.AddScaled(j.push, -j.axialImpulse())
		}
		change := excess.Scale(-soft.massScale).AddScaled(own, -soft.impulseScale)
		j.impulse = j.impulse.Add(change)
		j.apply(change, geom.Vec{})
	}
}
