// Package courtyard is the example game's level.
package courtyard

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// New returns a floor, stairs that rise along −z, a stack of crates (tag 1) and a vase (tag 2).
func New() (*destruct.World, error) {
	world := destruct.NewWorld(destruct.Options{})
	var faults error
	add := func(def destruct.PropDef, x, y, z float32) {
		def.State = physics.State{Position: mgl32.Vec3{x, y, z}}
		_, err := world.Add(def)
		faults = errors.Join(faults, err)
	}
	block := func(grey float32, size mgl32.Vec3) destruct.PropDef {
		look := mesh.Material{Color: mgl32.Vec4{grey, 0.9 * grey, 0.75 * grey, 1}, Roughness: 0.9}
		return destruct.PropDef{Mesh: assets.Block("paving", size, look, assets.Plain).Mesh, Scenery: true}
	}
	add(block(0.16, mgl32.Vec3{40, 1, 40}), 0, -0.5, 0)
	for step := range 6 {
		up := float32(step)
		add(block(0.45, mgl32.Vec3{3, 0.2, 6 - 0.3*up}), 0, 0.1+0.2*up, -4.5-0.15*up)
	}
	for level := range 3 {
		add(destruct.PropDef{Mesh: assets.Crate().Mesh, Material: fracture.Wood(), Tag: 1}, 1.3, 0.4+0.8*float32(level), 0)
	}
	add(destruct.PropDef{Mesh: assets.Vase().Mesh, Material: fracture.Ceramic(), Tag: 2}, 0, 0.45, -0.6)
	return world, faults
}
