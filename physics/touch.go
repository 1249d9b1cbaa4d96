package physics

import (
	"iter"

	"github.com/sunder/sunder/physics/internal/touch"
)

// Touch is two bodies that began or ceased to touch, of which one or both are [BodyDef.Watched].
type Touch struct {
	A, B         BodyID
	PartA, PartB int  // as in [Impact]; each pair of parts touches by itself
	Began        bool // or else they parted
}

// Touches returns the pairs that ceased to touch in the last step, and then those that began to, however gently.
// Falling asleep parts none. Being removed, disabled or filtered out does, so an ID may be stale.
// The slice is the world's, and holds until the next step.
func (w *World) Touches() []Touch { return w.touches }

// Touching yields the pairs that have begun to touch, and had not ceased when the last step ended.
func (w *World) Touching() iter.Seq[Touch] {
	return func(yield func(Touch) bool) {
		for _, p := range w.watched.Touching {
			if !yield(touchOf(p, true)) {
				return
			}
		}
	}
}

func (w *World) recordTouches() {
	w.watched.Follow(func(p touch.Pair, began bool) { w.touches = append(w.touches, touchOf(p, began)) })
}

func touchOf(p touch.Pair, began bool) Touch {
	return Touch{BodyID{p.Bodies[0]}, BodyID{p.Bodies[1]}, int(p.Parts[0]), int(p.Parts[1]), began}
}
