package physics_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

// dumbbell is two slabs, a metre to each side of the origin along x.
func dumbbell(left, right *physics.Traits) *physics.Shape {
	slab := box(0.5, 0.1, 0.5)
	return must(physics.Compound(physics.Part{Shape: slab, Position: vec{-1, 0, 0}, Traits: left}, physics.Part{Shape: slab, Position: vec{1, 0, 0}, Traits: right}))
}

func TestEachPartHasItsOwnFrictionAndBounce(t *testing.T) {
	for x, want := range map[float32]struct{ friction, bounce float64 }{-1: {0.1, 0.5}, 1: {0.4, 0}} {
		l := inAir(t)
		l.add(def{Kind: physics.Static, Shape: dumbbell(&physics.Traits{Friction: 0.025, Restitution: 0.5}, nil), Friction: 0.4})
		puck := l.add(def{Shape: box(0.05, 0.01, 0.05), Friction: 0.4, State: state{Position: vec{x, 0.11, -0.4}, Velocity: vec{0, 0, 2}}})
		l.run(0.25)
		l.near("the speed that is left", l.state(puck).Velocity.Z(), 2-want.friction*9.81/4, 0.02)
		marble := l.add(def{Shape: ball(0.05), State: state{Position: vec{x + 0.3, 0.2, 0}, Velocity: vec{0, -10, 0}}})
		l.Step(tick)
		l.near("the rebound", l.state(marble).Velocity.Y(), 10*want.bounce, 0.2)
		l.near("the impact's restitution", l.Impacts()[0].Restitution, want.bounce, 0)
	}
}

func TestEachPartHasItsOwnFilter(t *testing.T) {
	l, blind := inAir(t), physics.Filter{Ignores: 2}
	shape := dumbbell(&physics.Traits{Filter: physics.Filter{Layers: 2}}, nil)
	shelf := l.add(def{Kind: physics.Static, Shape: shape})
	for x, solid := range map[float32]bool{-1: false, 1: true} {
		_, byRay := l.RaycastWith(vec{x, 1, 0}, vec{0, -1, 0}, 2, blind)
		_, byCast := l.Cast(ball(0.1), vec{x, 1, 0}, mgl32.Quat{}, vec{0, -1, 0}, 2, blind)
		if overlaps := len(l.OverlapWith(ball(0.1), vec{x, 0, 0}, mgl32.Quat{}, blind)) > 0; byRay != solid || byCast != solid || overlaps != solid {
			t.Errorf("at %g a ray meets it: %t; a cast: %t; an overlap: %t", x, byRay, byCast, overlaps)
		}
	}
	left, right := l.add(def{Shape: ball(0.1), State: at(-1, 1, 0), Filter: blind}), l.add(def{Shape: ball(0.1), State: at(1, 1, 0), Filter: blind})
	l.settle(2, right)
	l.near("the height of the one that is held", l.state(right).Position.Y(), 0.2, 0.002)
	l.ok(l.SetTraits(shelf, 1, &physics.Traits{Filter: physics.Filter{Layers: 2}}))
	l.run(1)
	if l.state(left).Position.Y() > -1 || l.state(right).Position.Y() > -1 {
		t.Errorf("the balls are at %v and %v", l.state(left).Position, l.state(right).Position)
	}
	if l.SetTraits(shelf, 2, nil) == nil || l.SetTraits(shelf, 0, &physics.Traits{Restitution: 2}) == nil {
		t.Error("a bad part or bad traits were accepted")
	}
}

func TestASensorSaysWhichPartCrossed(t *testing.T) {
	l := inSpace(t)
	gate := l.add(def{Kind: physics.Static, Shape: box(1, 1, 1), Sensor: true})
	id := l.add(def{Shape: dumbbell(nil, nil), State: state{Position: vec{-3, 0, 0}, Velocity: vec{6, 0, 0}}})
	var whole []physics.Crossing
	var parts []physics.PartCrossing
	for range 60 {
		l.Step(tick)
		whole, parts = append(whole, l.Crossings()...), append(parts, l.PartCrossings()...)
	}
	cross := func(part int, entered bool) physics.PartCrossing {
		return physics.PartCrossing{Crossing: physics.Crossing{Sensor: gate, Body: id, Entered: entered}, Part: part}
	}
	if !slices.Equal(whole, []physics.Crossing{cross(1, true).Crossing, cross(0, false).Crossing}) ||
		!slices.Equal(parts, []physics.PartCrossing{cross(1, true), cross(0, true), cross(1, false), cross(0, false)}) {
		t.Errorf("the body's crossings are %v, and its parts' %v", whole, parts)
	}
}
