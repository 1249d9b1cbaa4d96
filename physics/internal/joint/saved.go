package joint

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Restore completes a set that has been read from a save, and reports whether it holds together.
func (s *Set) Restore() bool {
	if !s.all.Valid(func(j *Joint) bool { return j.live }) || len(s.byBody) > len(s.bodies.All.Items) {
		return false
	}
	listed := make([][2]int, len(s.all.Items)) // per side of each joint: how often its body lists it
	for body, ids := range s.byBody {
		for _, id := range ids {
			if !s.all.Has(id) || !s.At(id).live {
				return false
			}
			side := slices.Index(s.At(id).Joined(), int32(body))
			if side < 0 || !s.bodies.Has(int32(body)) {
				return false
			}
			listed[id][side]++
		}
	}
	for index := range s.all.Items {
		j := &s.all.Items[index]
		if !j.live {
			continue
		}
		if listed[index] != [2]int{1, len(j.Joined()) - 1} || int(j.ID.Index) != index || !j.valid() {
			return false
		}
		s.anchor(j)
	}
	return true
}

func (j *Joint) valid() bool {
	for _, f := range j.Def.Frames {
		if !tuning.InRange(f.Anchor) || !geom.Finite(f.Rotation.W, f.Rotation.V[0], f.Rotation.V[1], f.Rotation.V[2]) {
			return false
		}
	}
	for _, r := range j.rows {
		if !tuning.Within(tuning.Strongest, r.axis, geom.V(r.mass, r.room, r.impulse)) {
			return false
		}
	}
	return j.Def.Check() == nil && (j.h == 0 || j.h >= tuning.MinStep/100 && j.h <= tuning.MaxStep) &&
		tuning.Within(tuning.Strongest, j.impulse, j.lockImpulse, j.meanForce, j.meanTorque, geom.V(j.angle, 0, 0))
}
