package physics

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// mostNudges is how often the deepest overlap is undone before the mover counts as stuck.
const mostNudges = 12

// leaveOverlaps takes the mover out of whatever has come into it, but for debris, which it pushes out instead.
func (k *walker) leaveOverlaps() {
	start := k.feet
	solid := func(b *body) bool { return !k.isDebris(b) || k.grounded && b == k.ground.body }
	if k.nudgeOut(solid) {
		return
	}
	// It is squeezed. A boulder may overlap it, which can't trap it, but the scenery may not.
	fixed := func(b *body) bool { return b.kind != Dynamic }
	if k.nudgeOut(fixed) {
		return
	}
	if deepest, _ := k.deepest(k.feet, fixed); deepest.gap < -k.radius/2 {
		k.escape(start, fixed)
	}
}

// nudgeOut undoes the deepest overlap with the bodies that count, and reports whether it ends with none.
func (k *walker) nudgeOut(counts func(*body) bool) bool {
	// Nothing may press it into a wall, but it must be let out of one that it is inside.
	give := func(o *obstacle, from geom.Vec) float64 {
		if o.body.kind != Static {
			return math.Inf(1)
		}
		if _, inside := k.touching(o, from, -k.radius/2); inside {
			return math.Inf(1)
		}
		return 0
	}
	for range mostNudges {
		t, overlaps := k.deepest(k.feet, counts)
		if !overlaps {
			return true
		}
		nudge := t.normal.Scale(-t.gap)
		if t.normal.Y >= k.levelY {
			nudge = geom.V(0, -t.gap/t.normal.Y, 0) // along the normal, it would creep down slopes
		}
		before := k.feet
		k.feet, _ = k.slide(before, nudge, give, never)
		if k.feet.Sub(before).Len() < skin/4 {
			break
		}
	}
	return false
}

func (k *walker) deepest(feet geom.Vec, counts func(*body) bool) (deepest touch, overlaps bool) {
	k.survey(feet, feet)
	deepest.gap = -1.5 * skin
	for i := range k.near.obstacles {
		if o := &k.near.obstacles[i]; counts(o.body) {
			if t, deeper := k.touching(o, feet, deepest.gap); deeper {
				deepest, overlaps = t, true
			}
		}
	}
	return deepest, overlaps
}

// escape looks for the nearest free place up or to the side. In a wall of blocks, the way out of each leads into the next.
// It passes only through what the mover is already in.
func (k *walker) escape(from geom.Vec, counts func(*body) bool) {
	give := func(o *obstacle, _ geom.Vec) float64 {
		if _, inside := k.touching(o, from, 0); inside || !counts(o.body) {
			return math.Inf(1)
		}
		return k.radius / 2
	}
	directions := [9]geom.Vec{8: {Y: 1}}
	for i := range 8 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		directions[i] = geom.V(cos, 0, sin)
	}
	const tries = 12
	for i := 1; i <= tries; i++ {
		for _, direction := range directions {
			move := direction.Scale(k.height * float64(i) / tries)
			if _, overlaps := k.deepest(from.Add(move), counts); overlaps {
				continue
			}
			if end, stop := k.cast(from, move, give); stop.body == nil {
				k.feet, k.grounded = end, false
				return
			}
		}
	}
}
