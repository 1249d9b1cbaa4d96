package mover

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/query"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// mostNudges is how often the deepest overlap is undone before the mover counts as stuck.
const mostNudges = 12

// leaveOverlaps takes the mover out of whatever has come into it, but for debris, which it pushes out instead.
func (k *walker) leaveOverlaps() {
	start := k.feet
	solid := func(b *rigid.Body) bool { return !k.isDebris(b) && !b.Mover || k.grounded && b == k.ground.body }
	if k.self == nil && k.nudgeOut(solid) || k.self != nil && k.leaveBodies(solid) {
		return
	}
	// It is squeezed. A boulder may overlap it, which can't trap it, but the scenery may not.
	if k.nudgeOut(fixed) {
		return
	}
	if k.deepest(k.feet, fixed).Gap < -k.Radius/2 {
		k.escape(start, k.Height, k.fits)
	}
}

func fixed(b *rigid.Body) bool { return b.Kind != rigid.Dynamic }

// nudgeOut undoes the deepest overlap with the bodies that count, and reports whether it ends with none.
func (k *walker) nudgeOut(counts func(*rigid.Body) bool) bool {
	// Nothing may press it into a wall, but it must be let out of one that it is inside.
	give := func(o *query.Obstacle, from geom.Vec) float64 {
		if o.Body.Kind != rigid.Static {
			return math.Inf(1)
		}
		if _, inside := k.touching(o, from, float64(-k.Radius/2)); inside {
			return math.Inf(1)
		}
		return 0
	}
	for range mostNudges {
		t := k.deepest(k.feet, counts)
		if t.body == nil {
			return true
		}
		nudge := t.Normal.Scale(-t.Gap)
		if t.Normal.Y >= k.levelY {
			nudge = geom.V(0, -t.Gap/t.Normal.Y, 0) // along the normal, it would creep down slopes
		}
		before := k.feet
		k.feet, _ = k.slide(before, nudge, give, never)
		if !k.grounded && t.body.Kind != rigid.Static {
			k.lifted += k.feet.Y - before.Y
		}
		if k.feet.Sub(before).Len() < skin/4 {
			break
		}
	}
	return false
}

// deepest returns the deepest overlap with the bodies that count. Its body is nil if there is none.
func (k *walker) deepest(feet geom.Vec, counts func(*rigid.Body) bool) (deepest footing) {
	k.survey(feet, feet)
	deepest.Gap = -1.5 * skin
	for i := range k.near.Obstacles {
		if o := &k.near.Obstacles[i]; counts(o.Body) {
			if t, deeper := k.touching(o, feet, min(deepest.Gap, -k.dent(o.Body))); deeper {
				deepest = footing{t, o.Body, o.Part}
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
	give := func(o *query.Obstacle, _ geom.Vec) float64 {
		if _, inside := k.touching(o, from, 0); inside || !fixed(o.Body) {
			return math.Inf(1)
		}
		return k.Radius / 2
	}
	directions := [9]geom.Vec{{Y: 1}}
	for i := range 8 {
		sin, cos := fmath.Sincos(float64(float64(i) * math.Pi / 4))
		directions[i+1] = geom.V(cos, 0, sin)
	}
	// Past its own height, the tries thin out, so that a long reach takes few.
	const tries = 12
	for distance := k.Height / tries; distance <= reach+skin; distance += max(k.Height, distance) / tries {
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
	k.escape(k.feet, tuning.MaxBurial, func(feet geom.Vec) bool {
		if k.buried(feet.Add(k.core[0])) || !k.fits(feet) {
			return false
		}
		_, floored := k.probeDown(feet.Add(k.core[0]), tuning.MaxBurial) // or it would leave by the side of the world
		return floored
	})
	k.settle(k.StepHeight)
	return true
}

// buried reports whether a point is behind the triangle that is nearest to it.
func (k *walker) buried(point geom.Vec) bool {
	search, _ := k.space.NearestSurface(k.Filter, point)
	return search.Buried()
}

// settle lands the mover if there is ground within a depth.
func (k *walker) settle(depth float64) {
	if end, on := k.drop(k.feet, depth); k.walkable(on) {
		k.land(end, on)
	}
}

// Unearth brings a mover that is behind a surface out to the nearest free place. Its body may be nil.
func (s *Bodies) Unearth(b *rigid.Body, settings Settings, from State) State {
	k := s.newWalker(s.of(b), settings, from, 0)
	defer k.near.GiveBack()
	if k.unearth() {
		k.mover.Position, k.mover.Velocity, k.mover.drift = k.feet.Vec3(), mgl32.Vec3{}, geom.Vec{}
		k.reportGround()
	}
	return k.mover
}
