package solve

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// link is a manifold to solve, between two motions. A contact may give any number of them.
// Its ends are numbered: twice its index for A, and one more for B.
type link struct {
	a, b            int32
	bodies          [2]int32
	manifold        *collide.Manifold
	contact         int32
	count           int32 // of points
	normal          simd.Vec
	deepest, middle [2]simd.Vec // of its points, from the centre of the body at each end

	spinSwept bool
	near      bool    // a point is within the margin
	bears     bool    // it is on a face that a body may slide along
	glancing  bool    // it is on an edge or a corner, which a round part has reached or a hull is about to
	exact     bool    // its points lie on both parts, as they are now
	pressed   int8    // the side that bears several times its own weight from a much heavier body, or none
	load      float32 // the mass that presses on that side
	sudden    bool    // that is an impact
	seam      [2]bool // as seen from each end
	pinched   bool    // it passes an impact on to something fixed
	struck    bool    // a point was closing at the speed of an impact
}

// linkContacts lists the manifolds to solve, and scales the inertia of the bodies that need it.
func (s *Solver) linkContacts() {
	s.toSolve = s.contacts.ListManifolds(s.workers)
	s.links = roomy(s.links, len(s.toSolve), linksPerBody*len(s.Motions))
	s.motionAt, s.labels = sets.Resize(s.motionAt, 2*len(s.links)), sets.Resize(s.labels, len(s.links))
	s.settled.Reset(len(s.bodies.All.Items))
	task.Share(s.workers, s, (*Solver).describeLinks, 4*tuning.Grain, 0, len(s.links))
	s.endsOf.Sort(s.workers, s.motionAt, len(s.Motions))
	s.seamed.Reset(len(s.links))
	task.Share(s.workers, s, (*Solver).findSeams, tuning.Grain, 0, len(s.bodies.Awake))
	s.scaleInertias()
	s.fixSettled()
	s.dropSeams()
}

func (s *Solver) describeLinks(_, from, to int) {
	for i := from; i < to; i++ {
		s.contacts.PrefetchManifolds(s.toSolve[i:to])
		s.describeLink(&s.links[i], s.toSolve[i])
		s.motionAt[2*i], s.motionAt[2*i+1], s.labels[i] = s.links[i].a, s.links[i].b, s.links[i].count-1
	}
}

func (s *Solver) describeLink(l *link, of contact.ManifoldID) {
	c := s.contacts.At(of.Contact)
	m, a, b := &c.Manifolds[of.Manifold], s.bodies.At(c.Bodies[0]), s.bodies.At(c.Bodies[1])
	if a.Settled {
		s.settled.Mark(int(c.Bodies[0]))
	}
	if b.Settled {
		s.settled.Mark(int(c.Bodies[1]))
	}
	if !m.Foreseen {
		m.Locate(a, b)
	}
	*l = link{
		a: s.bodies.Odometers[c.Bodies[0]].Motion, b: s.bodies.Odometers[c.Bodies[1]].Motion, bodies: c.Bodies,
		manifold: m, contact: of.Contact, count: int32(m.Count), normal: simd.Narrow(m.Normal),
		deepest:   [2]simd.Vec{simd.Narrow(m.Points[0].FromA), simd.Narrow(m.Points[0].FromB)},
		spinSwept: m.SmallAngle > 0, glancing: !m.OnFace && (m.Round || m.Arrival > 0), exact: m.Exact && m.Arrival == 0,
	}
	var fromA, fromB geom.Vec
	touching := 0
	for j := range m.Count {
		fromA, fromB = fromA.Add(m.Points[j].FromA), fromB.Add(m.Points[j].FromB)
		l.near = l.near || m.Points[j].Separation < m.Margin
		touching += int(simd.Bit(m.Points[j].Separation < tuning.SeamShare*m.Margin))
	}
	share := 1 / float64(m.Count)
	l.middle = [2]simd.Vec{simd.Narrow(fromA.Scale(share)), simd.Narrow(fromB.Scale(share))}
	// Loose bodies in a heap touch at a point or two, and are no floor for each other.
	l.bears = m.OnFace && !m.Foreseen && (m.Round || touching > 2 || a.Kind != rigid.Dynamic || b.Kind != rigid.Dynamic)
	l.weigh(a, b, s.bodies.Dt)
}

func (l *link) isSeam() bool { return l.seam[0] || l.seam[1] }

// outward returns the normal of a link, pointing away from the body at one of its ends.
func (s *Solver) outward(end int32) geom.Vec {
	return s.links[end/2].normal.Wide().Scale(float64(1 - 2*(end%2)))
}
