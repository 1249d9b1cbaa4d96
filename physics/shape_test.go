package physics_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// turned sweeps an outline of (radius, height) about the y axis, by a number of turns.
func turned(outline []mgl32.Vec2, turns float32) *mesh.Mesh {
	const sectors = 24
	var data mesh.Data
	for i, p := range outline {
		for s := range sectors + 1 {
			turn := mgl32.QuatRotate(2*math.Pi*turns*float32(s)/sectors, vec{0, 1, 0})
			data.Positions = append(data.Positions, turn.Rotate(vec{p[0], p[1], 0}))
			if c := uint32(len(data.Positions) - 1); i > 0 && s > 0 {
				data.Indices = append(data.Indices, c-sectors-2, c-sectors-1, c, c-sectors-2, c, c-1)
			}
		}
	}
	return must(mesh.New(data))
}

func TestBallSettlesInsideHalfAVase(t *testing.T) {
	half := turned([]mgl32.Vec2{
		{0, 0}, {0.12, 0}, {0.22, 0.15}, {0.25, 0.3}, {0.2, 0.45}, {0.1, 0.55}, {0.13, 0.65},
		{0.11, 0.65}, {0.08, 0.55}, {0.18, 0.44}, {0.23, 0.3}, {0.2, 0.16}, {0.11, 0.02}, {0, 0.02},
	}, 0.5)
	l := onGround(t, physics.WorldOptions{})
	onItsBack := state{Position: vec{0, 0.25, 0.3}, Rotation: mgl32.QuatRotate(-math.Pi/2, vec{1, 0, 0})}
	l.add(def{Kind: physics.Static, Shape: must(physics.Decompose(half, 0)), State: onItsBack})
	id := l.add(def{Shape: ball(0.05), State: at(0.05, 0.5, 0), Rolling: 0.05})
	l.settle(10, id)
	l.near("the ball's height", l.state(id).Position.Y(), 0.08, 0.025)
}

func TestRingDropsOverAPost(t *testing.T) {
	ring := turned([]mgl32.Vec2{{0.2, 0}, {0.2, 0.04}, {0.15, 0.04}, {0.15, 0}, {0.2, 0}}, 1)
	l := onGround(t, physics.WorldOptions{})
	l.add(def{Kind: physics.Static, Shape: box(0.07, 0.5, 0.07), State: at(0, 0.5, 0)})
	id := l.add(def{Shape: must(physics.Decompose(ring, 0)), State: at(0.02, 1.3, 0)})
	l.settle(3, id)
	l.near("the ring's distance from the post's foot", l.state(id).Position.Len(), 0, 0.04)
}

func TestFlatSheetGetsAHull(t *testing.T) {
	shape := must(physics.Decompose(turned([]mgl32.Vec2{{0, 0}, {0.3, 0}}, 1), 0))
	l := onGround(t, physics.WorldOptions{})
	id := l.add(def{Shape: shape, State: at(0, 1, 0)})
	l.settle(3, id)
	l.near("the sheet's height", l.state(id).Position.Y(), 0, 2e-3)
}

func TestHullsAreClosedMeshes(t *testing.T) {
	shape := must(physics.Compound(
		physics.Part{Shape: box(1, 0.5, 0.25), Rotation: mgl32.QuatRotate(1, vec{0, 1, 0})},
		physics.Part{Shape: ball(0.64), Position: vec{3, 0, 0}},
	))
	hulls := shape.Hulls()
	if len(hulls) != 2 {
		t.Fatalf("%d hulls", len(hulls))
	}
	for i, data := range hulls {
		if m := must(mesh.New(data)); !m.Closed() || math.Abs(m.Volume()-1) > 0.02 {
			t.Errorf("hull %d: closed %v, volume %g", i, m.Closed(), m.Volume())
		}
	}
}

func TestBadShapesAreRefused(t *testing.T) {
	nan := float32(math.NaN())
	failure := func(_ *physics.Shape, err error) error { return err }
	for name, err := range map[string]error{
		"zero radius":    failure(physics.Sphere(0)),
		"NaN radius":     failure(physics.Sphere(nan)),
		"flat box":       failure(physics.Box(vec{1, 0, 1})),
		"NaN box":        failure(physics.Box(vec{1, nan, 1})),
		"no points":      failure(physics.Hull(nil)),
		"a line":         failure(physics.Hull([]vec{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {4, 4, 4}})),
		"infinite point": failure(physics.Hull([]vec{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, float32(math.Inf(1))}})),
		"no parts":       failure(physics.Compound()),
		"empty part":     failure(physics.Compound(physics.Part{})),
		"NaN part":       failure(physics.Compound(physics.Part{Shape: ball(1), Position: vec{nan, 0, 0}})),
		"no mesh":        failure(physics.Decompose(nil, 0)),
		"negative count": failure(physics.Decompose(turned([]mgl32.Vec2{{0, 0}, {1, 0}}, 1), -1)),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
