package physics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

func TestBadBodiesAreRefused(t *testing.T) {
	nan, shape := float32(math.NaN()), ball(1)
	for name, d := range map[string]def{
		"no shape":          {},
		"zero shape":        {Shape: &physics.Shape{}},
		"unknown kind":      {Shape: shape, Kind: 9},
		"NaN position":      {Shape: shape, State: at(nan, 0, 0)},
		"NaN rotation":      {Shape: shape, State: state{Rotation: mgl32.Quat{W: nan}}},
		"NaN spin":          {Shape: shape, State: state{Spin: vec{0, nan, 0}}},
		"negative density":  {Shape: shape, Density: -1},
		"negative friction": {Shape: shape, Friction: -0.5},
		"restitution of 2":  {Shape: shape, Restitution: 2},
		"negative mass":     {Shape: shape, Mass: mesh.Mass{Total: -1}},
		"NaN mass":          {Shape: shape, Mass: mesh.Mass{Total: nan}},
		"negative inertia":  {Shape: shape, Mass: mesh.Mass{Total: 1, Inertia: mgl32.Diag3(vec{1, -1, 1})}},
	} {
		if _, err := inSpace(t).Add(d); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestStaleIDsAndBadCallsAreHarmless(t *testing.T) {
	l, nan := inSpace(t), float32(math.NaN())
	stale := l.add(def{Shape: ball(1)})
	l.Remove(stale)
	heir := l.add(def{Shape: ball(1), State: at(1, 2, 3)})
	before := l.state(heir)
	for _, id := range []physics.BodyID{stale, {}} {
		l.Remove(id)
		l.ApplyImpulse(id, vec{1, 0, 0}, vec{})
		if _, ok := l.State(id); ok || l.Asleep(id) || l.SetState(id, state{}) == nil {
			t.Errorf("%v names a body", id)
		}
	}
	l.ApplyImpulse(heir, vec{nan, 0, 0}, vec{})
	for _, dt := range []float32{0, -1, nan, float32(math.Inf(1)), tick} {
		l.Step(dt)
	}
	if l.SetState(heir, at(nan, 0, 0)) == nil || l.state(heir) != before {
		t.Errorf("the body is now %v", l.state(heir))
	}
}

func TestImpactIsReportedOnce(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	feet := must(physics.Compound(
		physics.Part{Shape: box(0.1, 0.1, 0.1), Position: vec{-0.1, 0, 0}},
		physics.Part{Shape: box(0.1, 0.1, 0.1), Position: vec{0.1, 0, 0}},
	))
	id := l.add(def{Shape: feet, State: at(3, 2.1, 0), Mass: mesh.Mass{Total: 2}, Restitution: 0.1})
	var impacts []physics.Impact
	for range 120 {
		l.Step(tick)
		impacts = append(impacts, l.Impacts()...)
	}
	if len(impacts) != 1 || impacts[0].A != l.ground || impacts[0].B != id {
		t.Fatalf("impacts: %+v", impacts)
	}
	hit := impacts[0]
	l.near("the speed", hit.Speed, math.Sqrt(2*9.81*2), 0.2)
	l.near("the velocity before", hit.BeforeB.Velocity.Y(), float64(-hit.Speed), 1e-4)
	l.near("the normal", hit.Normal.Y(), 1, 1e-4)
	l.near("the point's error", hit.Point.Sub(vec{3, 0, 0}).Len(), 0, 0.2)
	l.near("the mass", hit.Mass, 1.3, 0.71)
	l.near("the restitution", hit.Restitution, 0.1, 1e-6)
}

func TestContactsCarryTheWeight(t *testing.T) {
	l := onGround(t, physics.WorldOptions{NoSleep: true})
	l.add(def{Shape: box(0.2, 0.2, 0.2), State: at(0, 0.2, 0), Mass: mesh.Mass{Total: 10}})
	l.run(1)
	contacts := slices.Collect(l.Contacts())
	var force float32
	for _, c := range contacts {
		force += c.Force * c.Normal.Y()
		l.near("a point's height", c.Point.Y(), 0, 1e-3)
	}
	l.near("the number of points", float32(len(contacts)), 4, 0)
	l.near("the force", force, 98.1, 0.1)
}

func TestRaycastFindsTheNearestBody(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	id := l.add(def{Shape: ball(0.5), State: at(0, 3, 0)})
	down := func(want physics.BodyID, distance float64) {
		t.Helper()
		hit, ok := l.Raycast(vec{0, 10, 0}, vec{0, -2, 0}, float32(math.Inf(1)))
		if !ok || hit.Body != want || hit.Normal.Y() < 0.999 {
			t.Fatalf("hit %v: %+v", ok, hit)
		}
		l.near("the distance", hit.Distance, distance, 1e-3)
		l.near("the height", hit.Point.Y(), 10-distance, 1e-3)
	}
	down(id, 6.5)
	l.run(2)
	down(id, 9)
	l.Remove(id)
	down(l.ground, 10)
	for _, direction := range []vec{{0, -1, 0}, {0, 1, 0}, {}} {
		if hit, ok := l.Raycast(vec{0, 10, 0}, direction, 9); ok {
			t.Errorf("a ray along %v hit %+v", direction, hit)
		}
	}
}

func TestChurnLeavesAWorldThatSettles(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 6))
	l := onGround(t, physics.WorldOptions{})
	cross := must(physics.Compound(physics.Part{Shape: box(0.3, 0.05, 0.05)}, physics.Part{Shape: box(0.05, 0.3, 0.05)}))
	shapes := []*physics.Shape{ball(0.1), box(0.2, 0.1, 0.15), cross}
	anywhere := func() state {
		return state{Position: randomDirection(r).Mul(0.6).Add(vec{0, 1, 0}), Rotation: randomRotation(r)}
	}
	ids := make([]physics.BodyID, 30)
	for range 400 {
		switch i := r.IntN(len(ids)); r.IntN(4) {
		case 0:
			l.Remove(ids[i])
		case 1:
			if _, exists := l.State(ids[i]); exists != (l.SetState(ids[i], anywhere()) == nil) {
				t.Fatal("State and SetState disagree on whether a body exists")
			}
		default:
			l.Remove(ids[i])
			ids[i] = l.add(def{Shape: shapes[r.IntN(len(shapes))], State: anywhere(), Rolling: 0.1})
		}
		l.run(float64(r.IntN(3)*r.IntN(3)*r.IntN(8)) * tick)
	}
	for _, id := range ids {
		if _, exists := l.State(id); exists {
			l.settle(10, id)
			l.near("a body's height", l.state(id).Position.Y(), 0.5, 0.46)
		}
	}
}
