package physics_test

import (
	"slices"
	"testing"

	"github.com/sunder/sunder/physics"
)

// busyYard has enough of each kind of work for every stage of a step to be shared.
func busyYard(t *testing.T, workers int) lab {
	t.Helper()
	l := onGround(t, physics.WorldOptions{Workers: workers})
	cube, rod, anchor := box(0.1, 0.1, 0.1), box(0.5, 0.01, 0.01), physics.BodyID{}
	for i := range 1000 {
		d := def{Shape: cube, State: at(0.2*float32(i%10), 0.1+0.21*float32(i/100), 0.2*float32(i/10%10))}
		d.Density, d.Restitution, d.Damping = []float32{300, 1000, 8000}[i%3], 0.3*float32(i%2), 0.1*float32(i%4)
		d.Velocity = vec{0, -2, 0}
		l.add(d)
	}
	for i := range 120 {
		place := vec{-1 - 1.1*float32(i%6), 0.2, 0.3 * float32(i/6)}
		link := l.add(def{Shape: rod, State: state{Position: place, Spin: vec{0, 0, 9}}})
		if i%6 > 0 {
			must(l.AddJoint(physics.JointDef{A: anchor, B: link, FrameA: physics.Frame{Anchor: vec{-0.55, 0, 0}}, FrameB: physics.Frame{Anchor: vec{0.55, 0, 0}}}))
		}
		anchor = link
	}
	return l
}

func TestEveryStageGivesTheSameBitsOnAnyWorkers(t *testing.T) {
	one, many, impacts := busyYard(t, 1), busyYard(t, 5), 0
	for step := range 12 {
		one.Step(tick)
		many.Step(tick)
		impacts += len(one.Impacts())
		if !slices.EqualFunc(one.Impacts(), many.Impacts(), func(a, b physics.Impact) bool { return a.Point == b.Point && a.Speed == b.Speed }) {
			t.Fatalf("step %d has other impacts", step)
		}
	}
	others := slices.Collect(many.Bodies())
	for i, id := range slices.Collect(one.Bodies()) {
		if a, b := one.state(id), many.state(others[i]); a != b {
			t.Fatalf("body %d: %v and %v", i, a, b)
		}
	}
	if impacts < 100 {
		t.Errorf("there were only %d impacts", impacts)
	}
}
