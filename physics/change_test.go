package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

func (l lab) ok(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l lab) states() (all []state) {
	for id := range l.Bodies() {
		all = append(all, l.state(id))
	}
	return all
}

func TestTheZeroWorldWorks(t *testing.T) {
	l := lab{World: new(physics.World), t: t}
	l.Step(tick)
	l.Clone().Step(tick)
	if _, hit := l.Raycast(vec{}, vec{1, 0, 0}, 1); hit {
		t.Error("a ray hit something")
	}
	id := l.add(def{Shape: ball(1)})
	l.run(1)
	l.near("the speed", l.state(id).Velocity.Y(), -9.81, 1e-3)
}

func TestAnotherWorldsIDsAreHarmless(t *testing.T) {
	pin := func(l lab) (physics.BodyID, physics.JointID) {
		id := l.add(def{Shape: ball(1), UserData: 7})
		return id, must(l.AddJoint(l.JointAt(id, physics.BodyID{}, vec{}, vec{})))
	}
	here := inSpace(t)
	clone := lab{World: here.Clone(), t: t}
	body, joint := pin(here)
	for _, other := range []lab{inSpace(t), clone} {
		foreignBody, foreignJoint := pin(other)
		here.Remove(foreignBody)
		here.RemoveJoint(foreignJoint)
		if _, ok := here.Joint(joint); !ok || here.UserData(body) != 7 || here.UserData(foreignBody) != 0 {
			t.Error("a foreign ID named something")
		}
	}
}

func TestACloneGoesOnAsTheOriginal(t *testing.T) {
	l := onGround(t, physics.WorldOptions{Workers: 2})
	ids, _ := l.dropShards(48, 0.1)
	must(l.AddJoint(l.JointAt(ids[0], ids[1], vec{0.1, 0.1, 0}, vec{})))
	l.add(def{Kind: physics.Static, Shape: must(physics.Surface([]vec{{-1, 0.05, -1}, {-1, 0.05, 3}, {1, 0.01, 0}}, []uint32{0, 1, 2}))})
	l.add(def{Kind: physics.Static, Shape: ball(0.3), Sensor: true})
	sleeper := l.add(def{Shape: box(0.1, 0.1, 0.1), State: at(9, 0.1, 0)})
	play := func(l lab) (states []state, crossings []physics.Crossing) {
		l.ApplyForce(ids[3], vec{0, 9, 0}, vec{})
		l.Remove(ids[5])
		l.add(def{Shape: ball(0.1), State: state{Position: vec{-1, 0.3, 0.3}, Velocity: vec{6, 0, 0}}})
		for range 30 {
			l.Step(tick)
			for _, c := range l.Crossings() {
				crossings = append(crossings, physics.Crossing{Sensor: c.Sensor, Entered: c.Entered})
			}
		}
		return l.states(), crossings
	}
	for round := range 4 {
		clone := lab{World: l.Clone(), t: t}
		if clone.Asleep(sleeper) != (round >= 2) && round != 1 {
			t.Errorf("round %d: asleep is %v", round, clone.Asleep(sleeper))
		}
		want, wantCrossings := play(l)
		if got, crossings := play(clone); !slices.Equal(got, want) || !slices.Equal(crossings, wantCrossings) {
			t.Fatalf("round %d: the clone went its own way", round)
		}
	}
}

func TestADisabledBodyIsLeftOut(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	shelf := l.add(def{Shape: box(0.5, 0.5, 0.5), State: at(0, 0.5, 0)})
	load := l.add(def{Shape: box(0.2, 0.2, 0.2), State: at(0, 1.2, 0)})
	joint := must(l.AddJoint(l.JointAt(shelf, load, vec{0, 1, 0}, vec{})))
	l.settle(2, shelf, load)
	l.SetEnabled(shelf, false)
	moved := state{Position: vec{0.5, 0.5, 0}, Rotation: l.state(l.ground).Rotation, Velocity: vec{1, 0, 0}}
	l.ok(l.SetState(shelf, moved))
	l.run(1)
	l.near("the load's height", l.state(load).Position.Y(), 0.2, 0.005)
	if hit, _ := l.Raycast(vec{0.8, 5, 0}, vec{0, -1, 0}, 9); hit.Body != l.ground || l.state(shelf) != moved {
		t.Errorf("hit %+v; the body is %+v", hit, l.state(shelf))
	}
	l.SetEnabled(shelf, true)
	l.run(1)
	a, b := l.state(shelf), l.state(load)
	l.near("the joint's gap", a.Position.Add(a.Rotation.Rotate(vec{0, 0.5, 0})).Sub(b.Position.Add(b.Rotation.Rotate(vec{0, -0.2, 0}))).Len(), 0, 0.005)
	if _, ok := l.Joint(joint); !ok {
		t.Error("the joint is gone")
	}
}

func TestABodyChangesKind(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	id := l.add(def{Kind: physics.Static, Shape: box(0.5, 0.1, 0.5), State: at(0, 2, 0), Mass: mesh.Mass{Total: 50}})
	rider := l.add(def{Shape: box(0.1, 0.1, 0.1), State: at(0, 2.2, 0)})
	l.settle(2, rider)
	l.ok(l.SetKind(id, physics.Dynamic))
	l.ApplyImpulse(id, vec{0, -50, 0}, vec{0, 2, 0})
	l.near("the speed", l.state(id).Velocity.Y(), -1, 1e-5)
	l.run(0.2)
	l.ok(l.SetKind(id, physics.Static))
	height := l.state(id).Position.Y()
	l.settle(3, rider)
	l.near("the rider's height", l.state(rider).Position.Y(), float64(height)+0.2, 0.005)
	if l.SetKind(id, 9) == nil || l.SetKind(physics.BodyID{}, physics.Static) == nil || l.state(id).Position.Y() != height {
		t.Error("a bad call was accepted, or the body moved")
	}
}

func TestANewShapeKeepsStateSleepAndJoints(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	id := l.add(def{Shape: box(0.5, 0.5, 0.5), State: at(0, 0.5, 0)})
	top := l.add(def{Shape: box(0.1, 0.1, 0.1), State: at(0, 1.1, 0)})
	must(l.AddJoint(l.JointAt(id, physics.BodyID{}, vec{0, 1, 0.5}, vec{})))
	l.settle(2, id, top)
	before := l.state(id)
	longer := must(physics.Compound(physics.Part{Shape: box(1, 0.5, 0.5), Position: vec{0.5, 0, 0}}))
	l.ok(l.SetShape(id, longer, mesh.Mass{}))
	l.run(0.1)
	if hit, _ := l.Raycast(vec{1.2, 5, 0}, vec{0, -1, 0}, 9); hit.Body != id || !l.Asleep(id) || !l.Asleep(top) || l.SetShape(id, nil, mesh.Mass{}) == nil {
		t.Errorf("hit %+v, asleep %v", hit, l.Asleep(id))
	}
	l.Wake(top)
	l.Step(tick)
	if l.Asleep(id) {
		t.Error("the island still sleeps")
	}
	l.run(1)
	l.near("the move", l.state(id).Position.Sub(before.Position).Len(), 0, 0.002)
	l.near("the top's height", l.state(top).Position.Y(), 1.1, 0.002)
}

func TestBodiesAddedAsleepWaitToBeDisturbed(t *testing.T) {
	for _, steps := range []float64{0, 5} {
		l := lab{World: physics.NewWorld(physics.WorldOptions{}), t: t}
		low := l.add(def{Shape: box(0.5, 0.5, 0.5), State: at(0, 0.5, 0), Asleep: true})
		high := l.add(def{Shape: box(0.5, 0.5, 0.5), State: at(0, 1.5, 0), Asleep: true})
		l.add(def{Kind: physics.Static, Shape: box(5, 1, 5), State: at(0, -1, 0)})
		l.run(steps * tick)
		if !l.Asleep(low) || !l.Asleep(high) {
			t.Error("they woke")
		}
		l.Remove(low)
		l.run(1)
		l.near("the height", l.state(high).Position.Y(), 0.5, 0.005)
	}
}

func TestFiltersLetBodiesThrough(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	shelf := l.add(def{Kind: physics.Static, Shape: box(2, 0.05, 2), State: at(0, 1, 0), Filter: physics.Filter{Layers: 2}})
	stays := l.add(def{Shape: ball(0.1), State: at(0, 2, 0)})
	falls := l.add(def{Shape: ball(0.1), State: state{Position: vec{1, 2, 0}, Velocity: vec{0, -30, 0}}, Filter: physics.Filter{Ignores: 2}})
	l.settle(3, stays, falls)
	l.near("the height of the one that stays", l.state(stays).Position.Y(), 1.15, 0.005)
	l.near("the height of the one that falls", l.state(falls).Position.Y(), 0.1, 0.005)
	l.SetFilter(shelf, physics.Filter{Layers: 2, Ignores: 1})
	l.run(0.05)
	l.SetFilter(shelf, physics.Filter{})
	if l.state(stays).Velocity.Y() > -0.4 {
		t.Error("the shelf still holds what it ignores")
	}
	l.run(1)
	l.near("the height once it is caught again", l.state(stays).Position.Y(), 1.15, 0.005)
}

func TestSensorsReportEachCrossingOnce(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	gate := l.add(def{Kind: physics.Static, Shape: box(1, 0.2, 1), State: at(0, 2, 0), Sensor: true})
	mat := l.add(def{Kind: physics.Static, Shape: box(1, 0.2, 1), Sensor: true, Filter: physics.Filter{Ignores: 2}})
	pair := must(physics.Compound(physics.Part{Shape: ball(0.1)}, physics.Part{Shape: ball(0.1), Position: vec{0.2, 0, 0}}))
	id := l.add(def{Shape: pair, State: at(0, 3, 0)})
	l.add(def{Shape: ball(0.1), State: at(0.7, 0.1, 0), Filter: physics.Filter{Layers: 2}})
	var got []physics.Crossing
	for step := range 180 {
		if step == 170 {
			l.near("the height", l.state(id).Position.Y(), 0.1, 0.005)
			l.Remove(id)
		}
		l.Step(tick)
		got = append(got, l.Crossings()...)
	}
	if want := []physics.Crossing{{gate, id, true}, {gate, id, false}, {mat, id, true}, {mat, id, false}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestForcesLastOneStepAndDampingDecays(t *testing.T) {
	l := inSpace(t)
	pushed := l.add(def{Shape: ball(1), Mass: mesh.Mass{Total: 5}}) // its inertia is 2
	damped := l.add(def{Shape: ball(1), State: state{Position: vec{9, 0, 0}, Velocity: vec{1, 0, 0}, Spin: vec{0, 1, 0}}, Damping: 1, SpinDamping: 2})
	l.ApplyForce(pushed, vec{0, 0, 300}, vec{0, 1, 0})
	l.ApplyTorque(pushed, vec{0, 120, 0})
	l.run(1)
	l.near("the velocity's error", l.state(pushed).Velocity.Sub(vec{0, 0, 1}).Len(), 0, 1e-4)
	l.near("the spin's error", l.state(pushed).Spin.Sub(vec{2.5, 1, 0}).Len(), 0, 1e-3)
	l.near("the damped speed", l.state(damped).Velocity.X(), math.Exp(-1), 1e-4)
	l.near("the damped spin", l.state(damped).Spin.Y(), math.Exp(-2), 1e-4)
}

func TestLockedAxesHoldAgainstAnyWeight(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	tray := l.add(def{Shape: box(1, 0.1, 1), State: at(0, 2, 0), Mass: mesh.Mass{Total: 1}, Locked: physics.AlongY | physics.AboutX | physics.AboutZ})
	load := l.add(def{Shape: box(0.3, 0.3, 0.3), State: at(0.5, 3, 0), Mass: mesh.Mass{Total: 999}})
	l.run(2)
	l.near("the tray's height", l.state(tray).Position.Y(), 2, 0)
	l.near("the load's height", l.state(load).Position.Y(), 2.4, 0.005)
	l.near("the tray's tilt", l.state(tray).Rotation.Rotate(vec{0, 1, 0}).Y(), 1, 1e-6)
	l.ApplyImpulse(load, vec{0, 0, 100}, l.state(load).Position)
	l.run(0.5)
	l.near("the speed that they share", l.state(load).Velocity.Z(), 0.1, 0.005)
}
