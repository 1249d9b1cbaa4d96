package physics

import (
	"slices"

	"github.com/sunder/sunder/internal/sets"
)

// link is a manifold to solve, between two motions. A contact may give any number of them.
// Its ends are numbered: twice its index for A, and one more for B.
type link struct {
	a, b     int32
	bodies   [2]int32
	manifold *manifold
	contact  int32
	count    int32 // of points
	normal   vec
	facing   [2]vec // from the centre of the body at each end, to a point of the other that it meets

	whirled  bool
	near     bool    // a point is within the margin
	bears    bool    // it is on a face that a body may slide along
	glancing bool    // it is on an edge or a corner, which a round part has reached or a hull is about to
	exact    bool    // its points lie on both parts, which those of a round part or a lone one may not
	pressed  int8    // the side that is much the lighter, or none
	seam     [2]bool // as seen from each end
	pinched  bool    // it passes an impact on to something fixed
	struck   bool    // a point was closing at the speed of an impact
}

// linkContacts lists the manifolds to solve, and gives ballast to the bodies that need it.
func (w *World) linkContacts() {
	s := &w.solver
	s.links = s.links[:0]
	for _, id := range w.active {
		watch := &w.watches[id]
		for i := range int32(watch.manifolds) {
			s.links = append(s.links, link{bodies: watch.bodies, contact: id, count: i})
		}
	}
	s.labels = sets.Resize(s.labels, 2*len(s.links))
	w.crew.shareBy(4*chunk, (*World).describeLinks, 0, len(s.links))
	s.endsOf.Fill(s.labels, len(s.motions))
	w.crew.share((*World).findSeams, len(w.awake))
	w.addBallast()
	s.links = slices.DeleteFunc(s.links, func(l link) bool {
		if l.isSeam() {
			l.manifold.scaleForces(0)
		}
		return l.isSeam()
	})
}

// describeLinks fills in links that so far have, as their count, their place among their contact's manifolds.
func (w *World) describeLinks(_ *collider, from, to int) {
	s := &w.solver
	for i := from; i < to; i++ {
		if i+2*lookahead < to {
			fetch(w.contacts.at(s.links[i+2*lookahead].contact))
		}
		if i+lookahead < to {
			fetch(&w.contacts.at(s.links[i+lookahead].contact).manifolds[0])
		}
		l := &s.links[i]
		m, a, b := &w.contacts.at(l.contact).manifolds[l.count], w.bodies.at(l.bodies[0]), w.bodies.at(l.bodies[1])
		if !m.foreseen {
			m.locate(a, b)
		}
		l.a, l.b = w.drifts[l.bodies[0]].motion, w.drifts[l.bodies[1]].motion
		l.manifold, l.count, l.normal, l.pressed = m, int32(m.count), narrow(m.normal), lighterSide(a, b)
		l.facing = [2]vec{narrow(b.toWorld(m.points[0].onB).Sub(a.centre)), narrow(a.toWorld(m.points[0].onA).Sub(b.centre))}
		touching := 0
		for j := range m.count {
			l.near = l.near || m.points[j].separation < m.margin
			touching += int(bit(m.points[j].separation < seamShare*m.margin))
		}
		// Loose bodies in a heap touch at a point or two, and are no floor for each other.
		l.bears = m.onFace && !m.foreseen && (m.round || touching > 2 || a.kind != Dynamic || b.kind != Dynamic)
		l.glancing, l.exact, l.whirled = !m.onFace && (m.round || m.arrival > 0), m.count > 1 && !m.round, m.smallAngle > 0
		s.labels[2*i], s.labels[2*i+1] = l.a, l.b
	}
}
