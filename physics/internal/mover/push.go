package mover

// The solver never sees a mover walk. It gives the bodies in its way the velocity that
// takes them out of it, and walks on into the room that they will have left after the next step.

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/query"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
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
	query.Touch
	body *rigid.Body
	give float64 // how deep the capsule may go into it
}

// weighsUnder reports whether a body is dynamic, and weighs less than a share of the mover's strength.
func (k *walker) weighsUnder(b *rigid.Body, share float64) bool {
	return b.Kind == rigid.Dynamic && !b.Mover && tuning.StandardGravity < share*k.Strength*b.InvMass
}

func (k *walker) isDebris(b *rigid.Body) bool { return k.weighsUnder(b, debrisShare) }

// mayClimb reports whether the mover should try to step onto a body, and not wait for it to give way.
func (k *walker) mayClimb(b *rigid.Body) bool {
	return !k.weighsUnder(b, 1) || k.ground.body.Kind == rigid.Dynamic || k.mover.stalled >= patience
}

// push strikes the dynamic bodies that are in the way of a walk at this velocity, or in the mover.
func (k *walker) push(velocity geom.Vec) {
	k.findShoves(float64(velocity.Len()*k.dt) + skin)
	for i := range k.shoves {
		s := &k.shoves[i]
		if s.Gap < -ghostShare*k.Radius {
			s.give = math.Inf(1)
		}
		if s.Normal.Y < -k.levelY {
			k.strike(s, s.Normal.Neg(), max(k.rise-k.frame.Y, 0)) // it has fallen on the mover's head
			continue
		}
		along := level(s.Normal).Unit().Neg()
		leaving := k.strike(s, along, velocity.Dot(along))
		s.give = max(s.give, min(leaving*k.dt, giveShare*k.Radius))
	}
}

func (k *walker) findShoves(reach float64) {
	around := geom.V(reach, 0, reach)
	k.survey(k.feet.Sub(around), k.feet.Add(around))
	for i := range k.near.Obstacles {
		o := &k.near.Obstacles[i]
		if o.Body.Kind != rigid.Dynamic || o.Body.Mover || k.grounded && o.Body == k.ground.body {
			continue
		}
		t, near := k.touching(o, k.feet, reach)
		if !near || t.Normal.Y >= k.levelY && (!k.isDebris(o.Body) || t.Normal.Y > underfoot && t.Gap > -ghostShare*k.Radius) {
			continue
		}
		switch earlier := k.shoveOf(o.Body); {
		case earlier == nil:
			k.shoves = append(k.shoves, shove{Touch: t, body: o.Body})
		case t.Gap < earlier.Gap:
			earlier.Touch = t
		}
	}
}

// touching returns how the capsule lies to an obstacle, if it is within reach.
func (k *walker) touching(o *query.Obstacle, feet geom.Vec, reach float64) (query.Touch, bool) {
	box := geom.Box{Min: feet.Add(k.core[0]), Max: feet.Add(k.core[1])}
	if !box.Padded(k.Radius + o.Radius + reach).Overlaps(o.Box) {
		return query.Touch{}, false
	}
	t, ok := o.Touch(&k.capsule, feet)
	return t, ok && t.Gap <= reach
}

func (k *walker) shoveOf(b *rigid.Body) *shove {
	if i := slices.IndexFunc(k.shoves, func(s shove) bool { return s.body == b }); i >= 0 {
		return &k.shoves[i]
	}
	return nil
}

// strike brings a body up to the speed at which the mover comes at it along a direction, and no more, as far
// as its strength allows. It returns the speed at which the body then leaves. Both are relative to the ground.
func (k *walker) strike(s *shove, along geom.Vec, speed float64) (leaving float64) {
	b, at := s.body, s.Point
	if k.isDebris(b) {
		at = b.Centre // struck off its centre, a splinter's other end would fly
	}
	arm := at.Sub(b.Centre)
	wanted := speed - max(s.Gap, 0)/k.dt
	if s.Gap < -2*skin {
		wanted = max(speed, 0) + min(-s.Gap/(2*k.dt), easeOut)
	}
	leaving = b.VelocityAt(arm).Sub(k.frame).Dot(along)
	standing := k.self != nil && speed <= 0
	if k.self != nil && leaving < -tuning.ImpactSpeed || standing && (!b.Awake() || s.Gap > -insideShare*k.Radius) {
		return leaving // it is left to the solver, or left asleep
	}
	if lack := wanted - leaving; lack > 0 {
		turn := arm.Cross(along)
		impulse := min(lack/(b.InvMass+turn.Dot(b.InvInertia.Apply(turn))), k.Strength*k.dt)
		if size := along.Scale(impulse).Vec3(); b.Pushable(size, at.Vec3()) {
			if !standing { // what is jammed in it must be able to fall asleep
				k.islands.Wake(b.ID.Index)
			}
			b.ApplyImpulse(size, at.Vec3())
		}
	}
	return b.VelocityAt(arm).Sub(k.frame).Dot(along)
}

// giveLevel is for walking, which goes into a body as far as that is about to yield.
func (k *walker) giveLevel(o *query.Obstacle, _ geom.Vec) float64 {
	if s := k.shoveOf(o.Body); s != nil {
		return s.give
	}
	return 0
}

// giveUpright is for going up and down, which passes a body that the mover has walked into, but lands on any other.
func (k *walker) giveUpright(o *query.Obstacle, from geom.Vec) float64 {
	if s := k.shoveOf(o.Body); s != nil && k.yields(s) {
		if _, inside := k.touching(o, from, -skin/2); inside {
			return math.Inf(1)
		}
	}
	return 0
}

// yields reports whether a body is getting out of the way. The solver may leave a boulder
// a little way in a mover that has a body, and it must still hold that mover up.
func (k *walker) yields(s *shove) bool {
	return k.self == nil || k.isDebris(s.body) || s.give > dentShare*k.Radius || s.give > 0 && k.weighsUnder(s.body, 1)
}
