package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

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
	if k.nudgeOut(fixed) {
		return
	}
	if k.deepest(k.feet, fixed).gap < -k.radius/2 {
		k.escape(start, k.height, k.fits)
	}
}

func fixed(b *body) bool { return b.kind != Dynamic }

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
		t := k.deepest(k.feet, counts)
		if t.body == nil {
			return true
		}
		nudge := t.normal.Scale(-t.gap)
		if t.normal.Y >= k.levelY {
			nudge = geom.V(0, -t.gap/t.normal.Y, 0) // along the normal, it would creep down slopes
		}
		before := k.feet
		k.feet, _ = k.slide(before, nudge, give, never)
		if !k.grounded && t.body.kind != Static {
			k.lifted += k.feet.Y - before.Y
		}
		if k.feet.Sub(before).Len() < skin/4 {
			break
		}
	}
	return false
}

// deepest returns the deepest overlap with the bodies that count. Its body is nil if there is none.
func (k *walker) deepest(feet geom.Vec, counts func(*body) bool) (deepest footing) {
	k.survey(feet, feet)
	deepest.gap = -1.5 * skin
	for i := range k.near.obstacles {
		if o := &k.near.obstacles[i]; counts(o.body) {
			if t, deeper := k.touching(o, feet, deepest.gap); deeper {
				deepest = footing{t, o.body, o.part}
			}
		}
	}
	return deepest
}

// fits reports whether the capsule is clear of the scenery at a place.
func (k *walker) fits(feet geom.Vec) bool { return k.deepest(feet, fixed).body == nil }

// escape moves to the nearest free place within reach, up or to the side. In a wall of blocks, the way out of each leads into the next.
// It passes only through what the mover is already in.
func (k *walker) escape(from geom.Vec, reach float64, free func(feet geom.Vec) bool) {
	give := func(o *obstacle, _ geom.Vec) float64 {
		if _, inside := k.touching(o, from, 0); inside || !fixed(o.body) {
			return math.Inf(1)
		}
		return k.radius / 2
	}
	directions := [9]geom.Vec{{Y: 1}}
	for i := range 8 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 4)
		directions[i+1] = geom.V(cos, 0, sin)
	}
	// Past its own height, the tries thin out, so that a long reach takes few.
	const tries = 12
	for distance := k.height / tries; distance <= reach+skin; distance += max(k.height, distance) / tries {
		for _, direction := range directions {
			move := direction.Scale(distance)
			if !free(from.Add(move)) {
				continue
			}
			if end, stop := k.cast(from, move, give); stop.body == nil {
				k.feet, k.grounded, k.lifted = end, false, k.frame.Y*k.dt
				return
			}
		}
	}
}

// Unearth brings a mover that is behind a [Surface] out to the nearest free place, above or beside it.
// [World.Move] does so when the ground that the mover stood on is replaced. A surface may be a mere
// sheet overhead, so call this when you know that solid ground has covered a mover in any other way.
func (w *World) Unearth(m *Mover) {
	if m.check(mgl32.Vec3{}) != nil {
		return
	}
	k := newWalker(w, m, 0)
	defer k.near.giveBack()
	if k.unearth() {
		m.Position, m.Velocity = k.feet.Vec3(), mgl32.Vec3{}
		m.drift = geom.Vec{}
		k.reportGround()
	}
}

// regainGround stands the mover on whatever has taken the place of its ground.
func (k *walker) regainGround() {
	if !k.unearth() {
		k.leaveOverlaps()
		k.settle(2 * skin)
	}
}

// unearth reports whether the mover was buried.
func (k *walker) unearth() bool {
	if !k.buried(k.feet.Add(k.core[0])) {
		return false
	}
	k.escape(k.feet, maxBurial, func(feet geom.Vec) bool {
		if k.buried(feet.Add(k.core[0])) || !k.fits(feet) {
			return false
		}
		_, floored := k.probeDown(feet.Add(k.core[0]), maxBurial) // or it would leave by the side of the world
		return floored
	})
	k.settle(k.stepHeight)
	return true
}

// buried reports whether a point is behind the triangle that is nearest to it.
func (k *walker) buried(point geom.Vec) bool {
	search, _ := k.world.nearestSurface(&body{filter: k.mover.Filter}, point)
	return search.buried()
}

// settle lands the mover if there is ground within a depth.
func (k *walker) settle(depth float64) {
	if end, on := k.drop(k.feet, depth); k.walkable(on) {
		k.land(end, on)
	}
}
