package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

type jointDef = physics.JointDef

var theWorld physics.BodyID

func inAir(t *testing.T) lab { return lab{World: physics.NewWorld(physics.WorldOptions{}), t: t} }

// strain returns the gap between a joint's anchors, and its angles of swing and twist.
func (l lab) strain(id physics.JointID) (gap, swing, twist float32) {
	d, _ := l.Joint(id)
	place := func(body physics.BodyID, f physics.Frame) (vec, mgl32.Quat) {
		if s, ok := l.State(body); ok {
			return s.Position.Add(s.Rotation.Rotate(f.Anchor)), s.Rotation.Mul(f.Rotation)
		}
		return f.Anchor, f.Rotation
	}
	atA, a := place(d.A, d.FrameA)
	atB, b := place(d.B, d.FrameB)
	q := a.Inverse().Mul(b)
	return atA.Sub(atB).Len(), float32(2 * math.Asin(min(1, math.Hypot(float64(q.V[1]), float64(q.V[2]))))),
		float32(2 * math.Atan(float64(q.V[0]/q.W)))
}

// hangChain hangs 12 links and a sign of 20 times a link's mass from the origin.
func (l lab) hangChain() (sign physics.BodyID, joints []physics.JointID) {
	above := theWorld
	for i := range 13 {
		top := -0.1 * float32(i)
		d := def{Shape: box(0.015, 0.05, 0.015), State: at(0, top-0.05, 0), Mass: mesh.Mass{Total: 1}}
		if i == 12 {
			d = def{Shape: box(0.4, 0.2, 0.02), State: at(0, top-0.2, 0), Mass: mesh.Mass{Total: 20}}
		}
		sign = l.add(d)
		joints, above = append(joints, must(l.AddJoint(l.JointAt(sign, above, vec{0, top, 0}, vec{})))), sign
	}
	return sign, joints
}

func TestAPendulumKeepsItsPeriod(t *testing.T) {
	const length, radius, angle = 1, 0.05, 0.3
	for _, kind := range []physics.JointKind{physics.Ball, physics.Hinge} {
		l := inAir(t)
		bob := l.add(def{Shape: ball(radius), State: at(float32(math.Sin(angle)), -float32(math.Cos(angle)), 0)})
		d := l.JointAt(bob, theWorld, vec{}, vec{0, 0, 1})
		d.Kind = kind
		must(l.AddJoint(d))
		var crossings []float32
		for step := range 600 {
			before := l.state(bob).Position.X()
			l.Step(tick)
			if after := l.state(bob).Position.X(); before > 0 && after <= 0 {
				crossings = append(crossings, (float32(step)+before/(before-after))*tick)
			}
		}
		want := 2 * math.Pi * math.Sqrt((length+0.4*radius*radius/length)/9.81) * (1 + angle*angle/16)
		l.near("the period", (crossings[4]-crossings[0])/4, want, 0.005)
	}
}

func TestAChainBearsAHeavySign(t *testing.T) {
	l := inAir(t)
	sign, joints := l.hangChain()
	l.settle(2, sign)
	l.near("the sign's height", l.state(sign).Position.Y(), -1.4, 0.002)
	l.ApplyImpulse(sign, vec{60, 0, 20}, vec{0.1, -1.4, 0})
	var worst float32
	for range 300 {
		l.Step(tick)
		for _, id := range joints {
			gap, _, _ := l.strain(id)
			worst = max(worst, gap)
		}
	}
	l.near("the widest gap in a swing", worst, 0, 0.005)
	if allocations := testing.AllocsPerRun(20, func() { l.Step(tick) }); allocations > 0 {
		t.Errorf("a step allocates %g times", allocations)
	}
}

func TestWeldsAndLimitsHoldALever(t *testing.T) {
	for _, c := range []struct {
		jointDef
		droop float64
	}{
		{jointDef{Kind: physics.Weld}, 0},
		{jointDef{Kind: physics.Hinge, Twist: physics.Range{Low: -0.2, High: 0.5}}, 0.5},
		{jointDef{Kind: physics.Hinge, Friction: 200}, 0},
		{jointDef{Twist: physics.Range{Low: -0.3, High: 0.3}, Cone: 0.1}, 0.3},
	} {
		l := inAir(t)
		lever := l.add(def{Shape: box(0.1, 0.1, 0.1), State: at(1, 0, 0)})
		d := l.JointAt(lever, theWorld, vec{}, vec{0, 0, 1})
		d.Kind, d.Twist, d.Cone, d.Friction = c.Kind, c.Twist, c.Cone, c.Friction
		id := must(l.AddJoint(d))
		l.run(0.2)
		remade, _ := l.Joint(id)
		l.RemoveJoint(id)
		must(l.AddJoint(remade))
		l.settle(4, lever)
		l.near("the lever's height", l.state(lever).Position.Y(), -math.Sin(c.droop), 0.01)
	}
}

func (l lab) dropRagdoll() (parts []physics.BodyID, joints []physics.JointID) {
	limb := func(parent physics.BodyID, anchor, centre, half vec, hinge bool) physics.BodyID {
		id := l.add(def{Shape: box(half[0], half[1], half[2]), State: state{Position: centre, Velocity: vec{1, 0, centre[1]}}})
		if parts = append(parts, id); parent != theWorld {
			d := l.JointAt(parent, id, anchor, centre.Sub(anchor))
			d.Cone, d.Twist = 0.8, physics.Range{Low: -0.4, High: 0.4}
			if hinge {
				d = l.JointAt(parent, id, anchor, vec{1, 0, 0})
				d.Kind, d.Twist = physics.Hinge, physics.Range{High: 2.2}
			}
			d.Friction = 0.5
			joints = append(joints, must(l.AddJoint(d)))
		}
		return id
	}
	pelvis := limb(theWorld, vec{}, vec{0, 2, 0}, vec{0.15, 0.1, 0.1}, false)
	chest := limb(pelvis, vec{0, 2.1, 0}, vec{0, 2.3, 0}, vec{0.16, 0.2, 0.1}, false)
	limb(chest, vec{0, 2.5, 0}, vec{0, 2.62, 0}, vec{0.08, 0.1, 0.09}, false)
	for _, side := range []float32{-1, 1} {
		for i, parent := range []physics.BodyID{pelvis, chest} {
			top, width := vec{side * (0.09 + 0.14*float32(i)), 1.9 + 0.58*float32(i), 0}, 0.06-0.02*float32(i)
			for k, half := range []float32{0.19, 0.18, 0.06} {
				parent = limb(parent, top, top.Sub(vec{0, half, 0}), vec{width, half, width}, k == 1)
				top[1] -= 2 * half
			}
		}
	}
	return parts, joints
}

func TestARagdollLandsWithinItsLimitsAndSleeps(t *testing.T) {
	var ends []state
	for _, workers := range []int{1, 3} {
		l := onGround(t, physics.WorldOptions{Workers: workers})
		parts, joints := l.dropRagdoll()
		l.settle(8, parts...)
		for _, id := range joints {
			d, _ := l.Joint(id)
			gap, swing, twist := l.strain(id)
			if gap > 0.003 || swing > d.Cone+0.05 || twist < d.Twist.Low-0.05 || twist > d.Twist.High+0.05 {
				t.Errorf("gap %g, swing %g of %g, twist %g of %v", gap, swing, d.Cone, twist, d.Twist)
			}
		}
		ends = append(ends, l.state(parts[2]))
	}
	if ends[0] != ends[1] {
		t.Errorf("workers changed %v to %v", ends[0], ends[1])
	}
}

func TestAJointBreaksAboveItsForce(t *testing.T) {
	for force, breaks := range map[float32]bool{90: true, 110: false} {
		l := inAir(t)
		weight := l.add(def{Shape: ball(0.1), State: at(0, -1, 0), Mass: mesh.Mass{Total: 10}})
		d := l.JointAt(weight, theWorld, vec{}, vec{})
		d.BreakForce = force
		id, reports := must(l.AddJoint(d)), 0
		for range 60 {
			if l.Step(tick); slices.Contains(l.Broken(), id) {
				reports++
			}
		}
		if _, whole := l.Joint(id); whole == breaks || (reports == 1) != breaks || (l.state(weight).Position.Y() < -2) != breaks {
			t.Errorf("at %g N: whole %v, %d reports, at %v", force, whole, reports, l.state(weight).Position)
		}
	}
}

func TestWhatHangsFollowsItsSupport(t *testing.T) {
	l := inAir(t)
	hook := l.add(def{Kind: physics.Static, Shape: ball(0.1)})
	weight := l.add(def{Shape: ball(0.1), State: at(0, -1, 0)})
	id := must(l.AddJoint(l.JointAt(hook, weight, vec{}, vec{})))
	l.settle(2, weight)
	if err := l.SetState(hook, at(0, 0.5, 0)); err != nil {
		t.Fatal(err)
	}
	l.settle(2, weight)
	l.near("the lifted height", l.state(weight).Position.Y(), -0.5, 0.002)
	l.Remove(hook)
	if _, ok := l.Joint(id); ok || l.Asleep(weight) {
		t.Error("the joint outlived its body, or the weight sleeps on")
	}
	reused := must(l.AddJoint(l.JointAt(weight, theWorld, vec{}, vec{})))
	l.RemoveJoint(id)
	l.RemoveJoint(physics.JointID{})
	if _, ok := l.Joint(reused); !ok {
		t.Error("a stale ID removed another joint")
	}
}

func TestJointedBodiesCollideOnlyIfAsked(t *testing.T) {
	for collide, height := range map[bool]float64{true: 0.1, false: -0.5} {
		l := onGround(t, physics.WorldOptions{})
		door := l.add(def{Shape: ball(0.1), State: at(0.6, 0.1, 0)})
		l.run(0.1)
		d := l.JointAt(door, l.ground, vec{0, 0.1, 0}, vec{0, 0, 1})
		d.Kind, d.Friction, d.Collide = physics.Hinge, 3, collide
		id := must(l.AddJoint(d))
		l.settle(10, door)
		l.near("the height", l.state(door).Position.Y(), height, 0.02)
		l.RemoveJoint(id)
		l.run(1)
		l.near("the height with no joint", l.state(door).Position.Y(), 0.1, 0.02)
	}
}

func TestBadJointsAreRefused(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	a, gone, nan := l.add(def{Shape: ball(1)}), l.add(def{Shape: ball(1)}), float32(math.NaN())
	l.Remove(gone)
	for _, d := range []jointDef{
		{}, {A: a, B: a}, {A: a, B: gone}, {A: l.ground}, {A: a, Kind: 9}, {A: a, Cone: 4}, {A: a, Cone: 1, Kind: physics.Hinge},
		{A: a, Twist: physics.Range{Low: 1}}, {A: a, Friction: -1}, {A: a, BreakForce: nan}, {A: a, FrameB: physics.Frame{Anchor: vec{nan}}},
	} {
		if _, err := l.AddJoint(d); err == nil {
			t.Errorf("%+v was accepted", d)
		}
	}
}

func TestFrictionHoldsALoadedJointStill(t *testing.T) {
	for _, kind := range []physics.JointKind{physics.Ball, physics.Hinge} {
		l := lab{World: physics.NewWorld(physics.WorldOptions{NoSleep: true}), t: t}
		arm := l.add(def{Shape: box(0.2, 0.05, 0.05), State: at(0.2, 0, 0), Mass: mesh.Mass{Total: 1}})
		weight := l.add(def{Shape: ball(0.1), State: at(0.4, -0.2, 0), Mass: mesh.Mass{Total: 5}})
		shoulder := l.JointAt(arm, theWorld, vec{}, vec{0, 0, 1})
		shoulder.Kind, shoulder.Friction = kind, 100
		must(l.AddJoint(shoulder))
		must(l.AddJoint(l.JointAt(arm, weight, vec{0.4, 0, 0}, vec{})))
		l.run(2)
		before := l.state(arm).Rotation
		l.run(5)
		l.near("the creep", 2*l.state(arm).Rotation.Mul(before.Inverse()).V.Len(), 0, 1e-3)
	}
}
