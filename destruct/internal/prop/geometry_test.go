package prop

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/physics"
)

var stone = Traits{Material: fracture.Stone(), MaxHulls: 20}

func TestASplinterThatRoughCracksHaveMovedComesToRest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	flat := specimen.Box(mgl32.Vec3{-0.015, -0.0006, -0.0006}, mgl32.Vec3{0.015, 0.0006, 0.0006}).Mesh()
	floor, err := physics.Box(mgl32.Vec3{50, 2, 50})
	if err != nil {
		t.Fatal(err)
	}
	for trial := range 20 {
		rough := flat.Transformed(mgl32.Translate3D(specimen.Direction(random).Mul(0.02).Elem()))
		g := stone.Decompose(rough, flat, ShardDetail)
		world := physics.NewWorld(physics.WorldOptions{})
		if _, err := world.Add(physics.BodyDef{Kind: physics.Static, Shape: floor, State: physics.State{Position: mgl32.Vec3{0, -2, 0}}}); err != nil {
			t.Fatal(err)
		}
		thrown := physics.State{Position: mgl32.Vec3{0, 0.2, 0}, Velocity: specimen.Direction(random).Mul(6), Spin: specimen.Direction(random).Mul(50)}
		id, err := world.Add(physics.BodyDef{Shape: g.Shape, Mass: g.Mass, State: thrown, Rolling: 0.03})
		if err != nil {
			t.Fatal(err)
		}
		for range 600 {
			world.Step(1.0 / 60)
		}
		state, _ := world.State(id)
		if height := state.Position.Add(state.Rotation.Rotate(g.Mass.Centre)).Y(); !world.Asleep(id) || height < 0 {
			t.Errorf("trial %d: its centre is at a height of %g, and it sleeps: %v", trial, height, world.Asleep(id))
		}
	}
}

func TestAPieceThatIsThickerThanItsRoughnessKeepsItsFlatHull(t *testing.T) {
	flat := specimen.Cube(0.1).Mesh()
	g := stone.Decompose(flat.Transformed(mgl32.Translate3D(0.02, 0, 0)), flat, ShardDetail)
	for _, p := range g.Shape.Hulls()[0].Positions {
		if mgl32.Abs(mgl32.Abs(p.X())-0.1) > 1e-4 {
			t.Fatalf("its hull has the point %v", p)
		}
	}
}
