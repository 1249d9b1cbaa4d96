// Shatter drops a vase in a world with no window, breaks it where it lands, and lets the shards settle.
package main

import (
	"fmt"
	"log"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	world, ceramic, vase := physics.NewWorld(physics.WorldOptions{}), fracture.Ceramic(), assets.Vase().Mesh
	add := func(m *mesh.Mesh, hulls int, state physics.State) physics.BodyID {
		shape := must(physics.Decompose(m, hulls))
		return must(world.Add(physics.BodyDef{Shape: shape, Mass: m.Mass(float32(ceramic.Density)), State: state, Rolling: 0.03}))
	}
	floor := physics.State{Position: mgl32.Vec3{0, -1, 0}}
	must(world.Add(physics.BodyDef{Kind: physics.Static, Shape: must(physics.Box(mgl32.Vec3{50, 1, 50})), State: floor}))
	whole := add(vase, 16, physics.State{Position: mgl32.Vec3{0, 3, 0}})

	for len(world.Impacts()) == 0 {
		world.Step(1.0 / 60)
	}
	hit := world.Impacts()[0]
	before := hit.BeforeB
	if hit.A == whole {
		before = hit.BeforeA
	}
	blow := fracture.Impact{
		Point:  before.Rotation.Inverse().Rotate(hit.Point.Sub(before.Position)), // in the mesh's coordinates
		Energy: fracture.ImpactEnergy(float64(hit.Mass), float64(hit.Speed), float64(hit.Restitution)),
	}
	result := must(fracture.Shatter(vase, blow, ceramic, &fracture.Options{MaxPieces: 40}))
	fmt.Printf("It landed at %.1f m/s, and %.0f J broke it into %d shards.\n", hit.Speed, result.Spent, len(result.Pieces))

	// Shards keep the vase's coordinates, so each starts from the vase's own state.
	world.Remove(whole)
	var shards []physics.BodyID
	for _, shard := range result.Pieces {
		shards = append(shards, add(shard, 2, before))
	}
	steps := 0
	for ; steps < 3600 && slices.ContainsFunc(shards, func(id physics.BodyID) bool { return !world.Asleep(id) }); steps++ {
		world.Step(1.0 / 60)
	}
	fmt.Printf("They were still after %.1f s.\n", float64(steps)/60)
}
