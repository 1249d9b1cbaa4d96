package mover

// The bodies have already taken their step when a mover takes its own. So it is first carried along with
// its surroundings, and then moves relative to them, which makes a jump in a lift the same as one on firm ground.

import (
	"math"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/query"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// ride carries the mover along with the ground, which has moved since the last call.
func (k *walker) ride() {
	m, ground := &k.mover, k.ground.body
	m.drift = geom.Vec{}
	before, now := m.perch, geom.Pose{Position: ground.Centre, Rotation: ground.Rotation}
	if now == before || before == (geom.Pose{}) {
		return
	}
	motion := now.Mul(before.Inverse())
	if k.isDebris(ground) {
		// A shard that rolls underfoot doesn't take a person with it, but the deck that it lies on does.
		if ground = k.deck(); ground == nil {
			return
		}
		motion = geom.Pose{Position: k.velocityOf(ground).Scale(k.dt), Rotation: geom.NoTurn()}
	}
	carry := motion.Apply(k.feet).Sub(k.feet)
	if carry.Len() > tuning.MaxSpeed*k.dt {
		return
	}
	m.drift = ground.VelocityAt(k.feet.Add(carry).Sub(ground.Centre))
	k.feet, _ = k.slide(k.feet, carry, k.passing(func(b *rigid.Body) bool { return b == ground || k.alongside(b) }), never)
	k.ground.Point = motion.Apply(k.ground.Point)
	k.carry(m.drift)
	k.rise = m.drift.Y
	ahead := motion.Rotation.Rotate(geom.V(0, 0, 1))
	m.Turned = float32(fmath.Atan2(ahead.X, ahead.Z))
}

// deck returns the body under the debris that the mover stands on, or nil if that is static or there is none.
func (k *walker) deck() *rigid.Body {
	_, under := k.cast(k.feet, geom.V(0, -k.Height/2, 0), k.passing(func(*rigid.Body) bool { return false }))
	if under.body == nil || under.body.Kind == rigid.Static {
		return nil
	}
	return under.body
}

// coast carries a mover in the air at the velocity of the ground that it left, unless something is in the way.
func (k *walker) coast() {
	drift := k.mover.drift
	if end, stop := k.cast(k.feet, drift.Scale(k.dt), k.passing(k.alongside)); stop.body == nil {
		k.feet = end
		k.carry(drift)
	}
}

// alongside reports whether a body travels with the mover's ground, as the walls of a lift do.
func (k *walker) alongside(b *rigid.Body) bool {
	drift := k.mover.drift
	return k.velocityOf(b).Sub(drift).Len() < drift.Len()/8
}

// carry notes that the mover has been moved at this velocity for the whole of the move.
func (k *walker) carry(velocity geom.Vec) { k.frame, k.lifted = velocity, velocity.Y*k.dt }

// passing lets a cast through debris and some other bodies.
func (k *walker) passing(passes func(*rigid.Body) bool) allowance {
	return func(o *query.Obstacle, _ geom.Vec) float64 {
		if k.isDebris(o.Body) || passes(o.Body) {
			return math.Inf(1)
		}
		return 0
	}
}

func (k *walker) velocityOf(b *rigid.Body) geom.Vec { return b.VelocityAt(k.feet.Sub(b.Centre)) }

// fall moves the mover up or down through the air, and lands it.
func (k *walker) fall() {
	before := k.rise
	k.rise = geom.Clamp(k.rise+float64(k.space.Bodies.Gravity.Y*k.dt), -tuning.MaxSpeed, tuning.MaxSpeed)
	if height := float64((before+k.rise)/2*k.dt) - k.lifted; height > 0 {
		k.ascend(height)
	} else {
		k.descend(-height)
	}
}

// ascend raises the mover. A ceiling leaves it rising no faster than the ceiling does.
func (k *walker) ascend(height float64) {
	overhead := func(f footing) bool { return f.Normal.Y < -k.levelY }
	end, stop := k.slide(k.feet, geom.V(0, height, 0), k.giveUpright, overhead)
	if stop.body != nil && (overhead(stop) || end.Y-k.feet.Y < height/10) {
		end.Y -= skin
		ceiling := stop.body.VelocityAt(stop.Point.Sub(stop.body.Centre))
		if k.isDebris(stop.body) {
			ceiling = k.frame // too light to knock it down
		}
		k.rise = min(k.rise, ceiling.Y)
	}
	k.feet = end
}

func (k *walker) descend(depth float64) {
	// The thinner capsule must look a little farther, to find the floor that the true one is on.
	if end, stop := k.drop(k.feet, depth+2*skin); k.walkable(stop) {
		k.land(end, stop)
		return
	}
	end, stop := k.slide(k.feet, geom.V(0, -depth, 0), k.giveUpright, k.walkable)
	switch {
	case k.walkable(stop):
		k.land(end.Add(clearance(stop)), stop)
	case stop.body != nil && k.wedged(end):
		if k.feet.Y-end.Y < 2*skin {
			end = k.feet // or backing off would make it shiver
		}
		k.land(end, stop)
	default:
		k.feet = end
	}
}

// wedged reports whether steep faces hold the capsule up between them. That counts as ground, or it could never jump out.
func (k *walker) wedged(feet geom.Vec) bool {
	const probe = 30 * skin
	end, _ := k.slide(feet, geom.V(0, -probe, 0), k.giveUpright, k.walkable)
	return feet.Y-end.Y < probe/10
}
