package physics_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

func TestNumbersThatAreNotFiniteAreRefused(t *testing.T) {
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1))} {
		for _, kind := range []physics.Kind{physics.Dynamic, physics.Static, physics.Kinematic} {
			l, shape := inSpace(t), ball(1)
			id := l.add(def{Kind: kind, Shape: shape})
			if _, err := l.Add(def{Kind: kind, Shape: shape, Density: bad}); err == nil {
				t.Errorf("kind %d took a density of %g", kind, bad)
			}
			for _, mass := range []mesh.Mass{{Total: bad}, {Total: 1, Centre: vec{0, bad, 0}}, {Inertia: mgl32.Diag3(vec{1, bad, 1})}} {
				if _, err := l.Add(def{Kind: kind, Shape: shape, Mass: mass}); err == nil || l.SetShape(id, shape, mass) == nil {
					t.Errorf("kind %d took a mass of %v", kind, mass)
				}
			}
			v := vec{0, bad, 0}
			for _, s := range []state{{Position: v}, {Velocity: v}, {Spin: v}, {Rotation: mgl32.Quat{V: v}}, {Rotation: mgl32.Quat{W: bad}}} {
				if _, err := l.Add(def{Kind: kind, Shape: shape, State: s}); err == nil || l.SetState(id, s) == nil {
					t.Errorf("kind %d took a state of %v", kind, s)
				}
			}
		}
	}
}

func TestHugeNumbersAreRefusedOrHarmless(t *testing.T) {
	const huge = math.MaxFloat32
	v := vec{huge, -huge, huge}
	for i, d := range []def{
		{Density: huge}, {Mass: mesh.Mass{Total: huge}}, {Mass: mesh.Mass{Total: 1, Inertia: mgl32.Diag3(vec{huge, huge, huge})}},
		{Mass: mesh.Mass{Total: 1e-40, Inertia: mgl32.Ident3()}}, {Friction: huge}, {Rolling: huge}, {Damping: huge, SpinDamping: huge},
		{State: state{Velocity: v, Spin: v}}, {State: state{Rotation: mgl32.Quat{W: huge, V: v}}},
	} {
		l := onGround(t, physics.WorldOptions{})
		d.Shape, d.Position = box(2, 2, 2), vec{0, 2.1, 0}
		id, err := l.Add(d)
		if err != nil {
			continue
		}
		l.run(0.5)
		if s := l.state(id); l.SetState(id, s) != nil {
			t.Errorf("definition %d led to %v", i, s)
		}
	}
}
