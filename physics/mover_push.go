package physics

// A mover is no body, so the solver never sees it. It gives the bodies in its way the velocity that
// takes them out of it, and walks on into the room that they will have left after the next step.

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	debrisShare = 0.5  // of its strength: what weighs less never moves the mover
	giveShare   = 0.25 // of its radius: the farthest that it walks into a body that it pushes
	ghostShare  = 0.35 // of its radius: a dynamic body that is deeper in it can't block it, and so can't trap it
	easeOut     = 0.5  // m/s at which a body that is in the mover is nudged out
	patience    = 0.15 // s of pushing in vain after which it climbs instead
	underfoot   = 0.95 // the y of a normal above which even debris is trodden on
)

// shove is the nearest touch with one dynamic body.
type shove struct {
	touch
	body *body
	give float64 // how deep the capsule may go into it
}

// weighsUnder reports whether a body is dynamic, and weighs less than a share of the mover's strength.
func (k *walker) weighsUnder(b *body, share float64) bool {
	return b.kind == Dynamic && standardGravity < share*k.strength*b.invMass
}

func (k *walker) isDebris(b *body) bool { return k.weighsUnder(b, debrisShare) }

// mayClimb reports whether the mover should try to step onto a body, and not wait for it to give way.
func (k *walker) mayClimb(b *body) bool {
	return !k.weighsUnder(b, 1) || k.ground.body.kind == Dynamic || k.mover.stalled >= patience
}

// push strikes the dynamic bodies that are in the way of a walk at this velocity, or in the mover.
func (k *walker) push(velocity geom.Vec) {
	k.findShoves(velocity.Len()*k.dt + skin)
	for i := range k.shoves {
		s := &k.shoves[i]
		if s.gap < -ghostShare*k.radius {
			s.give = math.Inf(1)
		}
		if s.normal.Y < -k.levelY {
			k.strike(s, s.normal.Neg(), max(k.rise-k.frame.Y, 0)) // it has fallen on the mover's head
			continue
		}
		along := level(s.normal).Unit().Neg()
		leaving := k.strike(s, along, velocity.Dot(along))
		s.give = max(s.give, min(leaving*k.dt, giveShare*k.radius))
	}
}

func (k *walker) findShoves(reach float64) {
	around := geom.V(reach, 0, reach)
	k.survey(k.feet.Sub(around), k.feet.Add(around))
	for i := range k.near.obstacles {
		o := &k.near.obstacles[i]
		if o.body.kind != Dynamic || k.grounded && o.body == k.ground.body {
			continue
		}
		t, near := k.touching(o, k.feet, reach)
		if !near || t.normal.Y >= k.levelY && (!k.isDebris(o.body) || t.normal.Y > underfoot && t.gap > -ghostShare*k.radius) {
			continue
		}
		switch earlier := k.shoveOf(o.body); {
		case earlier == nil:
			k.shoves = append(k.shoves, shove{touch: t, body: o.body})
		case t.gap < earlier.gap:
			earlier.touch = t
		}
	}
}

// touching returns how the capsule lies to an obstacle, if it is within reach.
func (k *walker) touching(o *obstacle, feet geom.Vec, reach float64) (touch, bool) {
	box := geom.Box{Min: feet.Add(k.core[0]), Max: feet.Add(k.core[1])}
	if !box.Padded(k.radius + o.radius + reach).Overlaps(o.box) {
		return touch{}, false
	}
	t, ok := o.touch(&k.capsule, feet)
	return t, ok && t.gap <= reach
}

func (k *walker) shoveOf(b *body) *shove {
	if i := slices.IndexFunc(k.shoves, func(s shove) bool { return s.body == b }); i >= 0 {
		return &k.shoves[i]
	}
	return nil
}

// strike brings a body up to the speed at which the mover comes at it along a direction, and no more, as far
// as its strength allows. It returns the speed at which the body then leaves. Both are relative to the ground.
func (k *walker) strike(s *shove, along geom.Vec, speed float64) (leaving float64) {
	b, at := s.body, s.point
	if k.isDebris(b) {
		at = b.centre // struck off its centre, a splinter's other end would fly
	}
	arm := at.Sub(b.centre)
	wanted := speed - max(s.gap, 0)/k.dt
	if s.gap < -2*skin {
		wanted = max(speed, 0) + min(-s.gap/(2*k.dt), easeOut)
	}
	if lack := wanted - b.velocityAt(arm).Sub(k.frame).Dot(along); lack > 0 {
		turn := arm.Cross(along)
		impulse := min(lack/(b.invMass+turn.Dot(b.invInertia.Apply(turn))), k.strength*k.dt)
		k.world.ApplyImpulse(b.id, along.Scale(impulse).Vec3(), at.Vec3())
	}
	return b.velocityAt(arm).Sub(k.frame).Dot(along)
}

// giveLevel is for walking, which goes into a body as far as that is about to yield.
func (k *walker) giveLevel(o *obstacle, _ geom.Vec) float64 {
	if s := k.shoveOf(o.body); s != nil {
		return s.give
	}
	return 0
}

// giveUpright is for going up and down, which passes a body that the mover has walked into, but lands on any other.
func (k *walker) giveUpright(o *obstacle, from geom.Vec) float64 {
	if k.shoveOf(o.body) != nil {
		if _, inside := k.touching(o, from, -skin/2); inside {
			return math.Inf(1)
		}
	}
	return 0
}
