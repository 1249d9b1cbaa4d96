package scene

import (
	"math/rand/v2"
	"slices"

	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/physics/soft"
)

// snapshot is a world with no physics and no jobs. It shares meshes, shapes
// and volumes with the live one, since those never change.
type snapshot struct {
	bodies      []*body
	joints      []joint
	characters  []*character
	press       *press
	land        *land
	tank        *tank
	source      rand.PCG
	massRemoved float64
}

// snapshot copies the world, which must have no jobs under way.
func (w *World) snapshot() *snapshot {
	s := &snapshot{source: *w.source, massRemoved: w.tally.MassRemoved}
	twins := make(map[*body]*body, len(w.bodies))
	for _, b := range w.bodies {
		twins[b] = new(*b)
	}
	twinsOf := func(bodies []*body) []*body {
		found := make([]*body, len(bodies))
		for i, b := range bodies {
			found[i] = twins[b]
		}
		return found
	}
	s.bodies = twinsOf(w.bodies)
	for _, j := range w.joints {
		// An ID from this physics could name some other joint in the next.
		if j.ends, j.id = [2]*body(twinsOf(j.ends[:])), (physics.JointID{}); j.ends[0] != nil && j.ends[1] != nil {
			s.joints = append(s.joints, j)
		}
	}
	for _, c := range w.characters {
		twin := *c
		if twin.bodies = twinsOf(c.bodies); c.life != nil {
			twin.life = new(*c.life)
		}
		for _, b := range twin.bodies {
			b.owner = &twin
		}
		s.characters = append(s.characters, &twin)
	}
	if w.press != nil {
		s.press = new(*w.press)
		s.press.ram = twinsOf(w.press.ram)
	}
	if l := w.land; l != nil {
		// The patches' bodies are shared: only their IDs change, and a restore sets those.
		s.land = &land{site: l.site, volume: l.volume, patches: slices.Clone(l.patches), pending: slices.Clone(l.pending), shaken: l.shaken}
	}
	if t, ok := w.toy.(*tank); ok {
		s.tank = new(*t)
		s.tank.soft, s.tank.jellies, s.tank.held = t.soft.Clone(), slices.Clone(t.jellies), soft.Node{}
	}
	return s
}

// restore makes a snapshot the live world, and so uses it up.
func (w *World) restore(s *snapshot) {
	w.vacate()
	*w.source, w.tally.MassRemoved = s.source, s.massRemoved
	w.joints, w.characters, w.press, w.land = s.joints, s.characters, s.press, s.land
	if s.tank != nil {
		w.toy = s.tank
	}
	for _, b := range s.bodies {
		if b.previous = b.pose(); w.simulate(b) {
			w.bodies = append(w.bodies, b)
		}
	}
	for _, c := range w.characters {
		c.previous, c.previousSkin = c.frame, c.skin
	}
	if w.land != nil {
		for slot, p := range w.land.patches {
			if p.body != nil && !w.simulate(p.body) {
				w.land.patches[slot].body = nil
			}
		}
	}
	w.tieJoints()
}
