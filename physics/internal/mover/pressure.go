package mover

// These read what a step has done to the movers' bodies.

import (
	"iter"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/query"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

const (
	supporting = 0.3  // the y of a normal above which a contact holds a mover up, and is no push
	crushTime  = 0.15 // s for which a squeeze must last, unless what does it could clearly keep it up
)

// press is the force at one point of a mover's body.
type press struct {
	by            *rigid.Body
	part          int32
	point, normal geom.Vec // the normal leads into the mover
	force         float64
}

// presses yields those of the last step.
func (s *Bodies) presses(b *rigid.Body) iter.Seq[press] {
	return func(yield func(press) bool) {
		own := s.broad.At(b.Proxies[0])
		for i, id := range own.Contacts {
			c, other := s.contacts.At(id), s.broad.At(own.Partners[i])
			for j := range c.Manifolds {
				m := &c.Manifolds[j]
				p := press{by: s.bodies.At(other.Body), part: other.Part.Source, normal: m.Normal}
				if c.Bodies[0] == b.ID.Index {
					p.normal = m.Normal.Neg()
				}
				for _, point := range m.Points[:m.Count] {
					p.point, p.force = s.bodies.At(c.Bodies[0]).ToWorld(point.OnA), float64(point.MeanForce)
					if p.force > 0 && !yield(p) {
						return
					}
				}
			}
		}
	}
}

// Feel notes how the step that has just been solved has pushed and squeezed each mover.
func (s *Bodies) Feel() {
	for i := range s.all {
		b := s.bodies.At(s.all[i].index)
		in := s.of(b)
		if in == nil || !b.Awake() {
			continue
		}
		if !s.bear(in, b) {
			s.takeShove(in, b)
		}
		// On an edge the body slips a little in every step. It is the mover that says whether it is at rest.
		in.given, b.RestTime, b.Stirred = b.Velocity, in.rested+s.bodies.Dt, false
	}
}

// takeShove keeps the body's change of velocity, if something has run into it. The walk finds floors and walls for itself.
func (s *Bodies) takeShove(in *standIn, b *rigid.Body) {
	ground, frame := s.bodies.Find(in.ground), in.drift
	if ground != nil {
		frame = ground.VelocityAt(b.Centre.Sub(ground.Centre))
	}
	for p := range s.presses(b) {
		if !p.by.Awake() || p.by == ground || p.normal.Y > supporting {
			continue
		}
		closing := p.by.VelocityAt(p.point.Sub(p.by.Centre)).Sub(frame).Dot(p.normal)
		if p.by.InvMass < b.InvMass && closing < tuning.RestSpeed {
			continue // it is a boulder, or a wall of the lift that the mover is in
		}
		change := b.Velocity.Sub(in.given).AddScaled(s.bodies.Gravity, -s.bodies.Dt)
		// Only friction could lift the body here, which would leave the mover hanging in a crevice.
		if ground != nil || change.Y > 0 {
			change.Y = 0
		}
		in.shove = in.shove.Add(change)
		return
	}
}

// bear reports whether a mover is crushed: pressed from both sides, harder than it can endure, by something that moves.
func (s *Bodies) bear(in *standIn, b *rigid.Body) (crushed bool) {
	var sum float64
	var net geom.Vec
	var hardest press
	for p := range s.presses(b) {
		sum, net = sum+p.force, net.AddScaled(p.normal, p.force)
		if p.mayCrush() && p.force > hardest.force {
			hardest = p
		}
	}
	if hardest.by == nil || float64(sum/2)-net.Len() <= in.Endurance {
		in.squeezed = 0
		return false
	}
	in.squeezed += s.bodies.Dt
	if in.squeezed < crushTime && s.bodies.Gravity.Len() < in.Endurance*hardest.by.InvMass {
		return false
	}
	if !in.crushed {
		in.crush = query.Hit{Body: hardest.by.ID, Point: hardest.point.Vec3(), Normal: hardest.normal.Vec3(), Part: int(hardest.part)}
	}
	in.crushed = true
	in.admit(hardest.by.ID, hardest.by.ID != in.ground)
	s.giveWay(b, hardest.by)
	return true
}

// mayCrush leaves out what a mover only lands on, or is wedged in. A lift may press it against a ceiling.
func (p press) mayCrush() bool {
	return p.by.Awake() && (p.by.Kind == rigid.Kinematic || p.normal.Y < supporting/3)
}

// giveWay gives a crusher back the impulse that the step took from it, or a person would stop a falling house.
func (s *Bodies) giveWay(b, crusher *rigid.Body) {
	if crusher.Kind != rigid.Dynamic {
		return
	}
	crusher.RestTime = 0
	scaled := max(float64(s.bodies.Odometers[crusher.ID.Index].ScaledMass)*crusher.InvMass, 1)
	for p := range s.presses(b) {
		if p.by == crusher {
			crusher.ApplyImpulse(p.normal.Scale(p.force*s.bodies.Dt/scaled).Vec3(), p.point.Vec3())
		}
	}
}
