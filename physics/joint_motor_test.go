package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// mount joins a body to a new static one at the origin, so that the body is the joint's B.
func (l lab) mount(id physics.BodyID, kind physics.JointKind, axis vec) physics.JointDef {
	joint := l.JointAt(l.add(def{Kind: physics.Static, Shape: ball(0.01)}), id, vec{}, axis)
	joint.Kind = kind
	return joint
}

func TestAHingeMotorGivesItsTorqueUpToItsSpeed(t *testing.T) {
	l := inSpace(t)
	wheel := l.add(def{Shape: ball(1), State: at(1, 0, 0), Mass: mesh.Mass{Total: 5}}) // its inertia about the hinge is 7
	hinge := l.mount(wheel, physics.Hinge, vec{0, 1, 0})
	hinge.Motor = physics.Motor{Speed: 3, MaxForce: 14}
	id := must(l.AddJoint(hinge))
	l.run(1)
	l.near("the spin while it speeds up", l.state(wheel).Spin.Y(), 2, 0.02)
	l.run(1)
	l.near("the full spin", l.state(wheel).Spin.Y(), 3, 1e-3)
	l.ok(l.SetMotor(id, physics.Motor{MaxForce: 100}))
	l.settle(1, wheel)
	l.ok(l.SetMotor(id, physics.Motor{Speed: -0.001, MaxForce: 100}))
	l.run(2)
	l.near("a crawl that must not sleep", l.state(wheel).Spin.Y(), -0.001, 1e-5)
	if l.SetMotor(id, physics.Motor{MaxForce: -1}) == nil || l.SetMotor(physics.JointID{}, physics.Motor{}) == nil {
		t.Error("a bad motor was accepted")
	}
}

func TestASliderRunsDownItsAxisToItsLimit(t *testing.T) {
	for _, friction := range []float32{0, 20} {
		l, axis := inAir(t), vec{0.8, -0.6, 0}
		cart := l.add(def{Shape: box(0.2, 0.1, 0.1), State: at(0.1, 0.3, 0.5), Mass: mesh.Mass{Total: 10}})
		slider := l.mount(cart, physics.Slider, axis)
		slider.Travel, slider.Friction = physics.Range{Low: -1, High: 4}, friction
		must(l.AddJoint(slider))
		l.run(1)
		l.near("the velocity's error", l.state(cart).Velocity.Sub(axis.Mul(0.6*9.81-friction/10)).Len(), 0, 0.02)
		l.settle(3, cart)
		l.near("the error at the end", l.state(cart).Position.Sub(axis.Mul(4).Add(vec{0.1, 0.3, 0.5})).Len(), 0, 0.003)
		l.near("the turn", l.state(cart).Rotation.V.Len(), 0, 0.002)
	}
}

func TestASliderMotorLiftsOnlyWhatItCan(t *testing.T) {
	for force, height := range map[float32]float64{90: 0, 110: 2} {
		l := inAir(t)
		lift := l.add(def{Shape: box(0.5, 0.1, 0.5), State: at(1, 0, 0), Mass: mesh.Mass{Total: 10}})
		slider := l.mount(lift, physics.Slider, vec{0, 1, 0})
		slider.Travel, slider.Motor = physics.Range{High: 2}, physics.Motor{Speed: 1, MaxForce: force}
		must(l.AddJoint(slider))
		l.settle(4, lift)
		l.near("the height", l.state(lift).Position.Y(), height, 0.002)
	}
}

func TestASliderBetweenFreeBodiesKeepsMomentum(t *testing.T) {
	l := inSpace(t)
	a := l.add(def{Shape: ball(0.5), Mass: mesh.Mass{Total: 10}, State: state{Spin: vec{0, 3, 1}}}) // each has an inertia of 1
	b := l.add(def{Shape: ball(0.5), Mass: mesh.Mass{Total: 10}, State: at(1, 0.3, 0)})
	slider := l.JointAt(a, b, vec{0.5, 0, 0}, vec{})
	slider.Kind, slider.Travel, slider.Motor = physics.Slider, physics.Range{High: 1}, physics.Motor{Speed: 1, MaxForce: 50}
	must(l.AddJoint(slider))
	l.run(2)
	x, y := l.state(a), l.state(b)
	l.near("the momentum", x.Velocity.Add(y.Velocity).Len(), 0, 1e-4)
	angular := x.Spin.Add(y.Spin).Add(x.Position.Cross(x.Velocity).Add(y.Position.Cross(y.Velocity)).Mul(10))
	l.near("the change of angular momentum", angular.Sub(vec{0, 3, 1}).Len(), 0, 0.03)
	l.near("the offset's error", x.Rotation.Inverse().Rotate(y.Position.Sub(x.Position)).Sub(vec{2, 0.3, 0}).Len(), 0, 0.003)
}

func TestAJointBreaksAboveItsTorque(t *testing.T) {
	const torque = 10 * 9.81 * 2
	for share, breaks := range map[float32]bool{0.9: true, 1.5: false} {
		l := inAir(t)
		beam := l.add(def{Shape: box(2, 0.1, 0.1), State: at(2, 0, 0), Mass: mesh.Mass{Total: 10}})
		weld := l.mount(beam, physics.Weld, vec{})
		weld.BreakTorque = share * torque
		id := must(l.AddJoint(weld))
		for i := range 30 {
			l.Step([]float32{tick, tick, 1e-6}[i%3])
		}
		if _, holds := l.Joint(id); holds == breaks {
			t.Errorf("at %g of the load, it holds: %v", share, holds)
		}
	}
}

func TestAKneeBendsOneWay(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 1))
	for range 12 {
		l, limb := onGround(t, physics.WorldOptions{}), must(physics.Capsule(0.06, 0.16))
		thigh := l.add(def{Shape: limb, State: state{Position: vec{0, 1.44, 0}, Spin: randomDirection(r).Mul(15)}})
		shin := l.add(def{Shape: limb, State: state{Position: vec{0, 1, 0}, Velocity: randomDirection(r).Mul(8)}})
		knee := l.JointAt(thigh, shin, vec{0, 1.22, 0}, vec{})
		knee.Kind, knee.Twist = physics.Hinge, physics.Range{High: 2.4}
		must(l.AddJoint(knee))
		for range 120 {
			l.Step(tick)
			bend := l.state(thigh).Rotation.Inverse().Mul(l.state(shin).Rotation)
			l.near("the bend", float32(math.Remainder(2*math.Atan2(float64(bend.X()), float64(bend.W))-1.2, 2*math.Pi)), 0, 1.2+0.08)
			l.near("the bend sideways", vec{0, bend.Y(), bend.Z()}.Len(), 0, 0.05)
		}
	}
}

// turnOf steps for a time, and returns how far a body turned about y.
func (l lab) turnOf(id physics.BodyID, seconds float64) (sum float32) {
	for range int(seconds / tick) {
		before := l.state(id).Rotation
		l.Step(tick)
		turn := l.state(id).Rotation.Mul(before.Inverse())
		sum += 2 * float32(math.Atan(float64(turn.Y()/turn.W)))
	}
	return sum
}

var wideTwists = []physics.Range{
	{Low: -1, High: 1}, {Low: -math.Pi, High: math.Pi}, {Low: -3.14, High: 3.14}, {Low: -3.1, High: 3.1}, {High: math.Pi},
	{High: 2 * math.Pi}, {Low: -1, High: 4.5}, {Low: -15, High: 9},
}

func TestAMotorStopsAtALimitWhereverItLies(t *testing.T) {
	for _, twist := range wideTwists {
		for _, motor := range []physics.Motor{{Speed: 10, MaxForce: 5}, {Speed: 90, MaxForce: 1e6}} {
			l := inSpace(t)
			wheel := l.add(def{Shape: ball(0.1), State: at(0.1, 0, 0)})
			hinge := l.mount(wheel, physics.Hinge, vec{0, 1, 0})
			hinge.Twist, hinge.Motor = twist, motor
			id := must(l.AddJoint(hinge))
			l.near("the turn to the high limit", l.turnOf(wheel, 2), float64(twist.High), 0.01)
			remade, _ := l.Joint(id)
			l.RemoveJoint(id)
			id = must(l.AddJoint(remade))
			l.near("the turn once the joint is remade", l.turnOf(wheel, 0.2), 0, 0.01)
			l.ok(l.SetMotor(id, physics.Motor{Speed: -motor.Speed, MaxForce: motor.MaxForce}))
			l.near("the turn to the low limit", l.turnOf(wheel, 3), float64(twist.Low-twist.High), 0.01)
			l.settle(1, wheel)
		}
	}
}

func TestABallStopsTwistingAtALimitWhereverItLies(t *testing.T) {
	for _, twist := range wideTwists {
		l := inSpace(t)
		top := l.add(def{Shape: ball(0.1), State: state{Position: vec{0, 1, 0}, Spin: vec{0, 40, 0}}})
		joint := l.mount(top, physics.Ball, vec{0, 1, 0})
		joint.Twist = twist
		must(l.AddJoint(joint))
		l.near("the twist", l.turnOf(top, 1), float64(twist.High), 0.01)
	}
}

func TestAHingedBodyMayBePutAnywhereInItsRange(t *testing.T) {
	l := inSpace(t)
	door := l.add(def{Shape: ball(0.1)})
	hinge := l.mount(door, physics.Hinge, vec{0, 1, 0})
	hinge.Twist = physics.Range{Low: -3, High: 3}
	must(l.AddJoint(hinge))
	for _, angle := range []float32{2.9, -2.9, 2} {
		l.ok(l.SetState(door, state{Rotation: mgl32.QuatRotate(angle, vec{0, 1, 0})}))
		l.near("the turn", l.turnOf(door, 0.2), 0, 1e-3)
	}
}
