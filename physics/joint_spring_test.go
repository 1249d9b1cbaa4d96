package physics_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// yaw returns how far a body has turned about y, up to whole turns.
func (l lab) yaw(id physics.BodyID) float32 {
	q := l.state(id).Rotation
	return float32(math.Remainder(2*math.Atan2(float64(q.V.Y()), float64(q.W)), 2*math.Pi))
}

func TestASpringSwingsAsADampedOscillator(t *testing.T) {
	const rest, omega, damping = 0.5, 2 * math.Pi, 0.2
	for kind, place := range map[physics.JointKind]vec{physics.Hinge: {1, 0.7, 0}, physics.Ball: {1, 0, 0}, physics.Slider: {1, 0.7, 0}} {
		l := inSpace(t)
		door := l.add(def{Shape: box(1, 0.7, 0.05), State: state{Position: place}})
		joint := l.mount(door, kind, vec{0, 1, 0})
		joint.Spring = physics.Spring{Frequency: 1, Damping: damping, Rest: rest}
		must(l.AddJoint(joint))
		position := func() float32 {
			if kind == physics.Slider {
				return l.state(door).Position.Y() - place.Y()
			}
			return l.yaw(door)
		}
		damped := omega * math.Sqrt(1-damping*damping)
		for time := 0.25; time <= 2; time += 0.25 {
			l.run(0.25)
			left := math.Exp(-damping*omega*time) * (math.Cos(damped*time) + damping*omega/damped*math.Sin(damped*time))
			l.near("the position", position(), rest*(1-left), 0.012)
		}
		l.settle(5, door)
		l.near("the position at rest", position(), rest, 0.005)
	}
}

func TestASpringSagsByGravityOverOmegaSquared(t *testing.T) {
	for _, hertz := range []float64{0.2, 2, 1000} {
		l := inAir(t)
		weight := l.add(def{Shape: ball(0.1), State: at(0, -1, 0)})
		joint := l.RopeBetween(weight, physics.BodyID{}, vec{0, -1, 0}, vec{})
		joint.Travel, joint.Spring = physics.Range{}, physics.Spring{Frequency: float32(hertz), Damping: 1, Rest: 1}
		must(l.AddJoint(joint))
		l.settle(12, weight)
		omega := 2 * math.Pi * hertz
		l.near("the height", l.state(weight).Position.Y(), -1-9.81/(omega*omega), 0.005)
	}
}

func TestABallsSpringRightsItFromAnyPose(t *testing.T) {
	l := inSpace(t)
	turn := mgl32.QuatRotate(2.5, vec{1, 2, -1}.Normalize())
	mast := l.add(def{Shape: box(0.1, 1, 0.2), State: at(0, 1, 0)})
	joint := l.mount(mast, physics.Ball, vec{0, 1, 0})
	joint.Spring = physics.Spring{Frequency: 2, Damping: 0.7}
	must(l.AddJoint(joint))
	l.ok(l.SetState(mast, state{Position: turn.Rotate(vec{0, 1, 0}), Rotation: turn}))
	l.settle(3, mast)
	l.near("the turn that is left", l.state(mast).Rotation.V.Len(), 0, 0.002)
}

func TestARopeIsSlackUntilItsLength(t *testing.T) {
	l := inAir(t)
	weight := l.add(def{Shape: ball(0.1), State: at(0, -0.5, 0)})
	rope := l.RopeBetween(weight, physics.BodyID{}, vec{0, -0.4, 0}, vec{})
	rope.Travel.High = 2
	id := must(l.AddJoint(rope))
	l.run(0.5)
	l.near("the speed of its fall", l.state(weight).Velocity.Y(), -9.81/2, 1e-3)
	l.settle(2, weight)
	l.near("the height", l.state(weight).Position.Y(), -2.1, 0.002)
	l.ok(l.SetMotor(id, physics.Motor{Servo: true, Target: 1, Speed: 1, MaxForce: 500}))
	l.settle(2, weight)
	l.near("the height that it is wound to", l.state(weight).Position.Y(), -1.1, 0.002)
}

func TestAServoGoesToItsTargetWithinItsSpeedAndForce(t *testing.T) {
	const target = 8 // more than a turn
	l := inSpace(t)
	wheel := l.add(def{Shape: ball(1), State: at(1, 0, 0), Mass: mesh.Mass{Total: 5}}) // its inertia about the hinge is 7
	hinge := l.mount(wheel, physics.Hinge, vec{0, 1, 0})
	hinge.Motor = physics.Motor{Servo: true, Target: target, Speed: 2, MaxForce: 14}
	id := must(l.AddJoint(hinge))
	l.run(0.5)
	l.near("the spin while it speeds up", l.state(wheel).Spin.Y(), 1, 0.02)
	l.run(2)
	l.near("the full spin", l.state(wheel).Spin.Y(), 2, 0.005)
	var farthest float32
	for range 240 { // it arrives after 5.5 s
		l.Step(tick)
		now, _ := l.Joint(id)
		farthest = max(farthest, now.Angle)
	}
	l.near("the farthest angle", farthest, target, 0.002)
	l.settle(0, wheel)
	l.near("the angle", l.yaw(wheel), target-2*math.Pi, 0.001)
}

func TestAServoHoldsALoadAndStopsAtALimit(t *testing.T) {
	l := inAir(t)
	lift := l.add(def{Shape: box(0.5, 0.1, 0.5), State: at(1, 0, 0), Mass: mesh.Mass{Total: 10}})
	slider := l.mount(lift, physics.Slider, vec{0, 1, 0})
	slider.Travel = physics.Range{Low: -1, High: 2}
	id := must(l.AddJoint(slider))
	for _, trip := range [][2]float32{{1.5, 1.5}, {0, 0}, {5, 2}, {-0.5, -0.5}} {
		l.ok(l.SetMotor(id, physics.Motor{Servo: true, Target: trip[0], MaxForce: 300}))
		l.settle(3, lift)
		l.near("the height", l.state(lift).Position.Y(), float64(trip[1]), 0.002)
	}
}

func TestBadSpringsAndServosAreErrors(t *testing.T) {
	for _, bad := range []physics.JointDef{
		{Kind: physics.Weld, Spring: physics.Spring{Frequency: 1}},
		{Spring: physics.Spring{Rest: 1}},
		{Spring: physics.Spring{Frequency: 1, Damping: float32(math.NaN())}},
		{Kind: physics.Hinge, Motor: physics.Motor{Target: 1, MaxForce: 1}},
		{Kind: physics.Hinge, Motor: physics.Motor{Servo: true, Speed: -1}},
		{Kind: physics.Distance, Travel: physics.Range{Low: -1}},
	} {
		if bad.Check() == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}
