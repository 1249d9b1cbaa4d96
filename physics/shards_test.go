package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// voronoiShards returns the pieces of a one-metre cube around the origin.
func voronoiShards(count int) []*physics.Shape {
	cube := must(mesh.New(box(0.5, 0.5, 0.5).Hulls()[0]))
	var shapes []*physics.Shape
	for _, piece := range must(fracture.Voronoi(cube, must(fracture.Sites(cube, count, nil, 1)), nil, nil)) {
		shapes = append(shapes, must(physics.Decompose(piece, 0)))
	}
	return shapes
}

func TestFreshVoronoiShardsDontExplode(t *testing.T) {
	shapes := voronoiShards(200)
	space, ground := inSpace(t), onGround(t, physics.WorldOptions{})
	space.near("the number of shards", float32(len(shapes)), 200, 0)
	whole := state{Rotation: mgl32.QuatRotate(1, vec{0.6, 0, 0.8}), Velocity: vec{3, -5, 1}}
	var flying, standing []physics.BodyID
	for _, shape := range shapes {
		flying = append(flying, space.add(def{Shape: shape, State: whole}))
		standing = append(standing, ground.add(def{Shape: shape, State: at(0, 0.5, 0)}))
	}
	space.run(0.25)
	for _, id := range flying {
		space.near("a flying shard's change of velocity", space.state(id).Velocity.Sub(whole.Velocity).Len(), 0, 0.02)
	}
	for step := range 15 {
		ground.Step(tick)
		for _, id := range standing {
			ground.near("a standing shard's speed", ground.state(id).Velocity.Len(), 0, 0.1+9.81*tick*float64(step+1))
		}
	}
}

func TestStruckFlakeStaysFinite(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	flake := must(physics.Hull([]vec{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {0, 0, 1e-6}, {1, 1, 1e-6}}))
	for name, l := range floors(t) {
		id := l.add(def{Shape: flake, Mass: mesh.Mass{Total: 1e-3}, State: state{Position: vec{0, 1.5, 0}, Rotation: randomRotation(r), Spin: vec{30, 50, 10}}})
		l.add(def{Shape: box(0.3, 0.3, 0.3), State: state{Position: vec{0, 3.5, 0}, Velocity: vec{0, -20, 0}}})
		l.run(2)
		s := l.state(id)
		if sum := float64(s.Position.Len() + s.Rotation.Len() + s.Velocity.Len() + s.Spin.Len()); math.IsNaN(sum) || math.IsInf(sum, 0) {
			t.Errorf("on a %s: %+v", name, s)
		}
	}
}

func TestKinematicBodyPushesSleepersAndIgnoresWalls(t *testing.T) {
	l := onGround(t, physics.WorldOptions{})
	crate := l.add(def{Shape: box(0.2, 0.2, 0.2), State: at(1, 0.2, 0)})
	l.settle(2, crate)
	l.add(def{Kind: physics.Static, Shape: box(0.1, 1, 1), State: at(0.3, 1, 0)})
	plough := l.add(def{Kind: physics.Kinematic, Shape: box(0.1, 0.3, 0.5), State: state{Position: vec{0, 0.3, 0}, Velocity: vec{1, 0, 0}}})
	l.run(2)
	l.near("the plough's departure from its course", l.state(plough).Position.Sub(vec{2, 0.3, 0}).Len(), 0, 1e-4)
	l.near("the crate's place", l.state(crate).Position.X(), 2.3, 0.01)
}

func BenchmarkFirstStepAfterABreak(b *testing.B) {
	shapes := voronoiShards(100)
	for range b.N {
		w := physics.NewWorld(physics.WorldOptions{})
		for _, shape := range shapes {
			must(w.Add(def{Shape: shape}))
		}
		w.Step(tick)
	}
}
