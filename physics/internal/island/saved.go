package island

import (
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
)

// Valid reports whether the sleepers that have been read from a save make rings, and bodies that a joint acts between are in the same one.
func (s *Set) Valid() bool {
	all := s.bodies.All.Items
	rings := make([]int32, len(all)) // per body: 1 + the first of its ring, or 0 if it is awake
	for first := range int32(len(all)) {
		switch b := &all[first]; {
		case b.Settled && (b.Kind != rigid.Dynamic || !s.bodies.Moves(first) || b.Awake() || b.NextAsleep != pool.None):
			return false
		case rings[first] != 0, b.Awake() && b.NextAsleep == pool.None:
		case b.NextAsleep == pool.None:
			rings[first] = first + 1
		case !s.markRing(rings, first):
			return false
		}
	}
	for body := range int32(len(all)) {
		for _, id := range s.joints.Of(body) {
			ends := s.joints.At(id).Bodies
			if s.bodies.Moves(ends[0]) && s.bodies.Moves(ends[1]) && rings[ends[0]] != rings[ends[1]] &&
				(all[ends[0]].Kind == rigid.Dynamic || all[ends[1]].Kind == rigid.Dynamic) {
				return false
			}
		}
	}
	return true
}

// markRing reports whether sleepers lead from one back to itself.
func (s *Set) markRing(rings []int32, first int32) bool {
	for index := first; s.bodies.Moves(index) && !s.bodies.At(index).Awake() && rings[index] == 0; {
		rings[index] = first + 1
		if index = s.bodies.At(index).NextAsleep; index == first {
			return true
		}
	}
	return false
}
