package structure

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// These are the loads on what stands that are no contacts.

// Push loads the assembly of a part that stands with a force at a point and a torque, in the world, for one step.
func (s *System) Push(part *store.Body, force, point, torque geom.Vec) {
	if part.Fixed && s.of(part) != nil {
		s.pushes = appendLoads(s.pushes, part, force.Scale(1.0/weighingInterval), point, torque.Scale(1.0/weighingInterval))
	}
}

// appendLoads gives a torque as a couple.
func appendLoads(loads []Load, part *store.Body, force, point, torque geom.Vec) []Load {
	loads = append(loads, Load{part.ID, point, force})
	if torque != (geom.Vec{}) {
		across, _ := torque.Unit().Basis()
		arm := across.Scale(float64(part.Size()) / 100)
		half := torque.Cross(arm).Scale(0.5 / arm.Len2())
		loads = append(loads, Load{part.ID, point.Add(arm), half}, Load{part.ID, point.Sub(arm), half.Neg()})
	}
	return loads
}

// appendJointLoads appends those of the bodies that are awake, and hang from parts that stand.
func (s *System) appendJointLoads(loads []restingLoad) []restingLoad {
	for j := range s.joints.All() {
		ends := [2]*store.Body{j.A, j.B}
		for side, part := range ends {
			from, sign := ends[1-side], float64(2*side-1)
			if s.of(part) == nil || !part.Fixed || from == nil || s.bodies.Asleep(from) {
				continue
			}
			var room [3]Load
			for _, l := range appendLoads(room[:0], part, geom.From(j.Force).Scale(sign), geom.From(j.Anchor), geom.From(j.Torque).Scale(sign)) {
				loads = append(loads, restingLoad{Load: l, from: from.ID})
			}
		}
	}
	return loads
}

// WakeIfBorne wakes a sleeper that lies on a part that stands, or on what does. The physics finds its weight only while it is awake.
func (s *System) WakeIfBorne(b *store.Body) {
	if b.Fixed || b.Mesh == nil || len(s.assemblies) == 0 || !s.bodies.Asleep(b) {
		return
	}
	bears := func(other *store.Body) bool {
		return other.Fixed && s.of(other) != nil || slices.ContainsFunc(s.resting, func(l restingLoad) bool { return l.from == other.ID })
	}
	if slices.ContainsFunc(s.within(reachOf(b)), bears) {
		s.bodies.Physics.Wake(b.Handle)
	}
}

// within returns the bodies that touch a box in the world.
func (s *System) within(box geom.Box) (bodies []*store.Body) {
	probe, err := physics.Box(box.Size().Scale(0.5).Vec3())
	if err != nil {
		return nil // it is empty
	}
	for _, handle := range s.bodies.Physics.Overlap(probe, box.Centre().Vec3(), mgl32.QuatIdent()) {
		bodies = append(bodies, s.bodies.Of(handle))
	}
	return bodies
}
