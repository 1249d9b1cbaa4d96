package physics

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

// link is a manifold to solve, between two motions. A contact may give any number of them.
// Its ends are numbered: twice its index for A, and one more for B.
type link struct {
	a, b            int32
	bodies          [2]int32
	manifold        *manifold
	contact         int32
	count           int32 // of points
	normal          vec
	deepest, middle [2]vec // of its points, from the centre of the body at each end

	whirled  bool
	near     bool    // a point is within the margin
	bears    bool    // it is on a face that a body may slide along
	glancing bool    // it is on an edge or a corner, which a round part has reached or a hull is about to
	exact    bool    // its points lie on both parts, as they are now
	pressed  int8    // the side that bears several times its own weight from a much heavier body, or none
	load     float32 // the mass that presses on that side
	sudden   bool    // that is an impact
	seam     [2]bool // as seen from each end
	pinched  bool    // it passes an impact on to something fixed
	struck   bool    // a point was closing at the speed of an impact
}

// manifoldID names one manifold of a contact.
type manifoldID struct{ contact, manifold int32 }

// linkContacts lists the manifolds to solve, and gives ballast to the bodies that need it.
func (w *World) linkContacts() {
	s := &w.solver
	s.toSolve = s.toSolve[:0]
	for slot, found := range w.outcomes {
		for i := range int32(found.manifolds) {
			s.toSolve = append(s.toSolve, manifoldID{w.active[slot], i})
		}
	}
	s.links = roomy(s.links, len(s.toSolve), linksPerBody*len(s.motions))
	s.labels = sets.Resize(s.labels, 2*len(s.links))
	w.crew.shareBy(4*chunk, (*World).describeLinks, 0, len(s.links))
	s.endsOf.Fill(s.labels, len(s.motions))
	w.crew.share((*World).findSeams, len(w.awake))
	w.addBallast()
	s.seams = s.seams[:0]
	for i := len(s.links) - 1; i >= 0; i-- {
		if l := &s.links[i]; l.isSeam() {
			l.manifold.scaleForces(0)
			s.seams = append(s.seams, [2]int32{l.a, l.b})
			s.links[i] = s.links[len(s.links)-1]
			s.links = s.links[:len(s.links)-1]
		}
	}
}

func (w *World) describeLinks(_ *collider, from, to int) {
	s := &w.solver
	for i := from; i < to; i++ {
		w.fetchContactsOf(s.toSolve[i:to])
		w.describeLink(&s.links[i], s.toSolve[i])
		s.labels[2*i], s.labels[2*i+1] = s.links[i].a, s.links[i].b
	}
}

func (w *World) describeLink(l *link, of manifoldID) {
	c := w.contacts.at(of.contact)
	m, a, b := &c.manifolds[of.manifold], w.bodies.at(c.bodies[0]), w.bodies.at(c.bodies[1])
	if !m.foreseen {
		m.locate(a, b)
	}
	*l = link{
		a: w.drifts[c.bodies[0]].motion, b: w.drifts[c.bodies[1]].motion, bodies: c.bodies,
		manifold: m, contact: of.contact, count: int32(m.count), normal: narrow(m.normal),
		deepest: [2]vec{narrow(m.points[0].fromA), narrow(m.points[0].fromB)},
		whirled: m.smallAngle > 0, glancing: !m.onFace && (m.round || m.arrival > 0), exact: m.exact && m.arrival == 0,
	}
	var fromA, fromB geom.Vec
	touching := 0
	for j := range m.count {
		fromA, fromB = fromA.Add(m.points[j].fromA), fromB.Add(m.points[j].fromB)
		l.near = l.near || m.points[j].separation < m.margin
		touching += int(bit(m.points[j].separation < seamShare*m.margin))
	}
	share := 1 / float64(m.count)
	l.middle = [2]vec{narrow(fromA.Scale(share)), narrow(fromB.Scale(share))}
	// Loose bodies in a heap touch at a point or two, and are no floor for each other.
	l.bears = m.onFace && !m.foreseen && (m.round || touching > 2 || a.kind != Dynamic || b.kind != Dynamic)
	l.weigh(a, b, w.dt)
}
