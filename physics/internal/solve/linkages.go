package solve

// A light body that is jointed to a heavy one is pinched too, between the joint and whatever it touches.

import (
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/physics/internal/rigid"
)

// linkageRatio is how many times a jointed body must be outweighed to count as light. The
// solver copes with less, and extra inertia that came and went would keep a ragdoll twitching.
const linkageRatio = 6

// linkage is what is known of some bodies that joints connect.
type linkage struct {
	heaviest float64 // kg
	pressure float64 // N: the most that one of its light bodies bears from contacts
}

// linkages is the memory for finding them.
type linkages struct {
	connected sets.Forest // of awake bodies, by joints
	byRoot    []linkage
	linked    []*rigid.Body // the ends of the joints between dynamic bodies
}

// scaleLinkages asks for more mass in the light bodies that pass a load between a contact and a heavy body.
// Each gets no more momentum than the impulse that goes through it in a step, so one that can swing clear is hardly changed.
func (s *Solver) scaleLinkages() {
	if len(s.jointSolver.Awake) == 0 {
		return
	}
	found := &s.linkages
	s.findLinkages()
	for _, id := range s.jointSolver.Awake {
		j := s.joints.At(id)
		for side := range j.Bodies {
			b := s.joints.End(j, side)
			if b.Kind != rigid.Dynamic || !b.Awake() {
				continue
			}
			whole := found.byRoot[found.connected.Root(b.Slot)]
			force := min(whole.pressure, j.Force())
			speed := b.Velocity.Len() + float64(b.Spin.Len()*b.Reach)
			if mass := min(whole.heaviest/heavyRatio, force*s.bodies.Dt/(speed+pinchSpeed)); mass*b.InvMass > 1 {
				s.masses[b.Slot+1] = max(s.masses[b.Slot+1], mass)
			}
		}
	}
}

func (s *Solver) findLinkages() {
	found := &s.linkages
	found.connected.Reset(len(s.bodies.Awake))
	found.byRoot, found.linked = sets.Filled(found.byRoot, len(s.bodies.Awake), linkage{}), found.linked[:0]
	for _, id := range s.jointSolver.Awake {
		j := s.joints.At(id)
		if a, b := s.joints.End(j, 0), s.joints.End(j, 1); a.Kind == rigid.Dynamic && b.Kind == rigid.Dynamic && a.Awake() && b.Awake() {
			found.connected.Join(a.Slot, b.Slot)
			found.linked = append(found.linked, a, b)
		}
	}
	for _, b := range found.linked {
		whole := &found.byRoot[found.connected.Root(b.Slot)]
		whole.heaviest = max(whole.heaviest, 1/b.InvMass)
	}
	for _, b := range found.linked {
		if whole := &found.byRoot[found.connected.Root(b.Slot)]; whole.heaviest*b.InvMass > linkageRatio {
			whole.pressure = max(whole.pressure, s.contactForce(b))
		}
	}
}

// contactForce sums the forces that an awake body's contacts ended the last step with.
func (s *Solver) contactForce(b *rigid.Body) (sum float64) {
	for _, end := range s.endsOf.Of(int(b.Slot + 1)) {
		m := s.links[end/2].manifold
		for i := range m.Count {
			sum += float64(m.Points[i].Force)
		}
	}
	return sum
}
