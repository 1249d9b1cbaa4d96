// Shatter drops a spinning vase in a world with no window, and shows where the energy of its fall goes.
package main

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// kineticEnergy returns the joules in the pieces' motion, spin included.
func kineticEnergy(world *destruct.World) (energy float32) {
	for p := range world.Pieces() {
		spin := p.Rotation.Inverse().Rotate(p.Spin) // in the mesh's coordinates, as the inertia is
		energy += (p.Mass.Total*p.Velocity.LenSqr() + spin.Dot(p.Mass.Inertia.Mul3x1(spin))) / 2
	}
	return energy
}

func main() {
	world := destruct.NewWorld(destruct.Options{})
	floor := assets.Block("floor", mgl32.Vec3{100, 2, 100}, mesh.DefaultMaterial(), assets.Plain)
	for _, def := range []destruct.PropDef{
		{Mesh: floor.Mesh, Scenery: true, State: physics.State{Position: mgl32.Vec3{0, -1, 0}}},
		{Mesh: assets.Vase().Mesh, Material: fracture.Ceramic(), State: physics.State{Position: mgl32.Vec3{0, 3, 0}, Spin: mgl32.Vec3{0, 6, 0}}},
	} {
		if _, err := world.Add(def); err != nil {
			log.Fatal(err)
		}
	}

	// The shards keep the vase's spin, and the cracks are paid for out of its motion.
	var steps int
	var most float32
	for ; steps < 3600 && world.Stats().Awake > 0 || world.Busy(); steps++ {
		most = max(most, kineticEnergy(world))
		world.Step(1.0 / 60)
		for _, e := range world.Events() {
			if e.Kind == destruct.Shattered {
				fmt.Printf("%.1f kg broke into %d shards, and the cracks took %.0f J.\n", e.Mass, len(e.Children), e.Energy)
			}
		}
	}
	fmt.Printf("It landed with %.0f J, and all was still after %.1f s.\n", most, float64(steps)/60)
}
