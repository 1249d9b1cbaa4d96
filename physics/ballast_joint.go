package physics

// A light body that is jointed to a heavy one is pinched too, between the joint and whatever it touches.

import "github.com/sunder/sunder/internal/numeric/sets"

// linkageRatio is how many times a jointed body must be outweighed to count as light. The
// solver copes with less, and ballast that came and went would keep a ragdoll twitching.
const linkageRatio = 6

// linkage is what is known of some bodies that joints connect.
type linkage struct {
	heaviest float64 // kg
	pressure float64 // N: the most that one of its light bodies bears from contacts
}

// ballastLinkages asks for ballast on the light bodies that pass a load between a contact and a heavy body.
// Each gets no more momentum than the impulse that goes through it in a step, so one that can swing clear is hardly changed.
func (w *World) ballastLinkages() {
	if !w.hasAwakeJoints() {
		return
	}
	s := &w.joints.jointSolver
	w.findLinkages()
	for _, id := range s.awake {
		j := w.joints.all.at(id)
		for side := range j.bodies {
			b := w.jointEnd(j, side)
			if b.kind != Dynamic || !b.awake() || j.h == 0 {
				continue
			}
			whole := s.linkages[s.connected.Root(b.slot)]
			force := min(whole.pressure, j.impulse.Len()/j.h)
			speed := b.velocity.Len() + b.spin.Len()*b.reach
			if mass := min(whole.heaviest/ballastRatio, force*w.dt/(speed+pinchSpeed)); mass*b.invMass > 1 {
				w.solver.masses[b.slot+1] = max(w.solver.masses[b.slot+1], mass)
			}
		}
	}
}

func (w *World) findLinkages() {
	s := &w.joints.jointSolver
	s.connected.Reset(len(w.awake))
	s.linkages, s.linked = sets.Filled(s.linkages, len(w.awake), linkage{}), s.linked[:0]
	for _, id := range s.awake {
		j := w.joints.all.at(id)
		if a, b := w.jointEnd(j, 0), w.jointEnd(j, 1); a.kind == Dynamic && b.kind == Dynamic && a.awake() && b.awake() {
			s.connected.Join(a.slot, b.slot)
			s.linked = append(s.linked, a, b)
		}
	}
	for _, b := range s.linked {
		whole := &s.linkages[s.connected.Root(b.slot)]
		whole.heaviest = max(whole.heaviest, 1/b.invMass)
	}
	for _, b := range s.linked {
		if whole := &s.linkages[s.connected.Root(b.slot)]; whole.heaviest*b.invMass > linkageRatio {
			whole.pressure = max(whole.pressure, w.solver.contactForce(b))
		}
	}
}

// contactForce sums the forces that an awake body's contacts ended the last step with.
func (s *solver) contactForce(b *body) (sum float64) {
	for _, end := range s.endsOf.Of(int(b.slot + 1)) {
		m := s.links[end/2].manifold
		for i := range m.count {
			sum += float64(m.points[i].force)
		}
	}
	return sum
}
