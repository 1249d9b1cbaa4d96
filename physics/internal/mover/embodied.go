package mover

// These are the parts of a move that only a mover with a body has.

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/query"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

const (
	grip        = 12  // m/s² at which its feet stop it, after a shove
	liftOff     = 0.2 // m/s of a shove that take it off the ground: more than a step of gravity undoes
	jostleSpeed = 1.5 // m/s at which it steps out of other movers
	broadest    = 1.5 // m each way, from which debris is a floor or a wall
)

// Move is the package's [Move] for a mover that may have a body, which is nil otherwise.
func (s *Bodies) Move(b *rigid.Body, settings Settings, from State, velocity mgl32.Vec3, dt float64) State {
	in := s.of(b)
	if in == nil {
		return Move(s.space(), s.islands, settings, from, velocity, dt)
	}
	if from.Position != in.feet {
		s.islands.WakeNeighbours(b)
	}
	k := s.newWalker(in, settings, from, dt)
	defer k.near.GiveBack()
	k.mover.Crushed, k.mover.Crush, in.crush = in.crushed, in.crush, query.Hit{}
	idle := velocity == mgl32.Vec3{} && from.Position == in.feet
	if idle && !b.Awake() && in.rested == 0 && k.undisturbed() {
		k.mover.Velocity, k.mover.Turned, in.given = mgl32.Vec3{}, 0, geom.Vec{}
		return k.mover
	}
	k.move(velocity)
	still := idle && k.grounded && geom.From(k.mover.Velocity).Len() < tuning.RestSpeed
	if still && !b.Awake() && in.centreFor(&k.mover).Sub(b.Centre).Len() < dentShare*k.Radius {
		in.feet, in.given = k.mover.Position, geom.Vec{}
		return k.mover
	}
	if !still || !b.Awake() {
		s.islands.Wake(in.index)
	}
	b.SetVelocity(k.bodyVelocity(b), geom.Vec{})
	in.given = b.Velocity
	s.place(in, &k.mover)
	return k.mover
}

func (s *Bodies) newWalker(in *standIn, settings Settings, from State, dt float64) *walker {
	k := newWalker(s.space(), settings, from, dt)
	k.islands, k.self = s.islands, in
	return k
}

// undisturbed reports whether a move with no walk would leave the mover as it is.
func (k *walker) undisturbed() bool {
	ground := k.ground.body
	return k.grounded && k.mover.perch == geom.Pose{Position: ground.Centre, Rotation: ground.Rotation} &&
		k.self.shove.Len() < liftOff && k.mover.thrown == geom.Vec{}
}

// bodyVelocity is that of the mover, but for its walk: it pushes with its strength and not with its momentum.
func (k *walker) bodyVelocity(b *rigid.Body) geom.Vec {
	velocity := k.mover.drift.Add(k.mover.thrown)
	switch ground := k.ground.body; {
	case !k.grounded:
		velocity.Y = k.rise
	case ground.Kind == rigid.Dynamic:
		// It goes down with a light plank that gives way, or its weight would never catch up with that.
		sinking := ground.VelocityAt(k.ground.Point.Sub(ground.Centre)).Y
		velocity.Y = geom.Clamp(b.Velocity.Y, min(sinking, velocity.Y), max(sinking, velocity.Y))
	}
	return velocity
}

// stagger carries the mover on at the velocity that it has been given, until its feet or a wall stop it.
func (k *walker) stagger() {
	m, shove := &k.mover, k.self.shove
	k.self.shove = geom.Vec{}
	if !k.grounded || shove.Y > liftOff {
		k.grounded = false
		k.rise += shove.Y
	}
	m.thrown = m.thrown.Add(level(shove)).Capped(tuning.MaxSpeed)
	if k.grounded {
		m.thrown = m.thrown.Capped(max(m.thrown.Len()-float64(grip*k.dt), 0))
	}
	if m.thrown.Len() == 0 {
		m.thrown = geom.Vec{}
		return
	}
	start := k.feet
	k.push(m.thrown)
	k.travel(m.thrown.Scale(k.dt))
	m.thrown = level(k.feet.Sub(start)).Scale(1 / k.dt).Capped(m.thrown.Len())
	k.shoves = k.shoves[:0]
}

// jostle steps out of the movers that this one overlaps, so that any number may start at one place.
func (k *walker) jostle() {
	const goldenAngle = 2 * math.Pi / (math.Phi * math.Phi)
	k.survey(k.feet, k.feet)
	var way geom.Vec
	var deepest float64
	for i := range k.near.Obstacles {
		o := &k.near.Obstacles[i]
		if !o.Body.Mover || k.grounded && o.Body == k.ground.body {
			continue
		}
		t, inside := k.touching(o, k.feet, float64(-dentShare*k.Radius))
		if !inside {
			continue
		}
		away := level(k.feet.Sub(o.Centre))
		if away.Len() < dentShare*k.Radius {
			sin, cos := fmath.Sincos(float64(float64(k.self.index) * goldenAngle))
			away = geom.V(cos, 0, sin)
		}
		way, deepest = way.AddScaled(away.Unit(), -t.Gap), max(deepest, -t.Gap)
		k.islands.Wake(o.Body.ID.Index)
	}
	if deepest > 0 {
		k.jostling = true
		k.travel(way.Capped(min(deepest, jostleSpeed*k.dt)))
		k.jostling = false
	}
}

// sift takes from the neighbourhood what the mover doesn't meet, though its filter would.
func (k *walker) sift() {
	if k.self != nil || k.Debris != 0 {
		k.near.Obstacles = slices.DeleteFunc(k.near.Obstacles, func(o query.Obstacle) bool { return k.passesBy(o.Body) })
	}
}

func (k *walker) passesBy(b *rigid.Body) bool {
	if k.self != nil {
		if in := k.self.intruder(b.ID); b.ID.Index == k.self.index || in != nil && in.engulfing {
			return true
		}
	}
	return k.wadesThrough(b)
}

// Meeting returns the filter of all that a mover may meet, broad debris included.
func (s Settings) Meeting() rigid.Filter {
	return rigid.Filter{Layers: s.Filter.Layers, Ignores: s.Filter.Ignores &^ s.Debris}
}

// wadesThrough reports whether a body is debris that the mover ignores.
func (s Settings) wadesThrough(b *rigid.Body) bool {
	if s.Filter.Ignores&s.Debris&max(b.Filter.Layers, 1) == 0 {
		return false
	}
	if b.Kind != rigid.Dynamic || b.Reach < broadest/2 {
		return true
	}
	// A box's variance along a side is a twelfth of that side's square.
	variances, _ := b.Shape.Spread.Eigen()
	return 12*variances.Y < broadest*broadest
}

// leaveBodies is [walker.leaveOverlaps] for a mover that the solver keeps bodies out of. If one gets in all the
// same, the mover steps aside or up a step. Failing that it stays, so that it is neither lifted nor pressed through its floor.
func (k *walker) leaveBodies(solid func(*rigid.Body) bool) bool {
	start, lifted := k.feet, k.lifted
	arrived := k.mover.perch == geom.Pose{} && k.mover.Velocity == mgl32.Vec3{}
	if k.nudgeOut(solid) && (arrived || k.feet.Y-start.Y <= k.StepHeight+float64(max(k.self.given.Y, 0)*k.dt)) {
		return true
	}
	k.feet, k.lifted = start, lifted
	k.survey(start, start)
	floors := []*rigid.Body{k.ground.body}
	for i := range k.near.Obstacles {
		o := &k.near.Obstacles[i]
		switch t, inside := k.touching(o, start, float64(-insideShare*k.Radius)); {
		case !inside || fixed(o.Body) || !solid(o.Body) || slices.Contains(floors, o.Body):
		case t.Normal.Y >= k.levelY && -t.Gap < k.StepHeight:
			floors = append(floors, o.Body)
		default:
			k.self.admit(o.Body.ID, true)
		}
	}
	k.sift()
	return k.nudgeOut(func(b *rigid.Body) bool { return fixed(b) || slices.Contains(floors, b) })
}

// dent returns how deep a body may be in the mover before that steps out of it.
func (k *walker) dent(b *rigid.Body) float64 {
	if k.self == nil || fixed(b) || b.ID == k.self.ground {
		return 1.5 * skin
	}
	return max(dentShare*k.Radius, 1.5*skin)
}

// sunkIn reports whether a body is deep in the mover.
func (k *walker) sunkIn(b *rigid.Body) bool {
	return k.deepest(k.feet, func(other *rigid.Body) bool { return other == b }).Gap < -insideShare*k.Radius
}
