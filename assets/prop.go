// Package assets makes the built-in models and their textures, by code.
package assets

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// Prop is a built-in model: closed, at true size in metres, with an interior material.
type Prop struct {
	Name  string
	Mesh  *mesh.Mesh
	Grain Grain
}

// Pattern names a solid texture.
type Pattern uint8

// The patterns. Each colours interior faces; Veins covers the outside too.
const (
	Plain   Pattern = iota // the interior material's own colour, lightly mottled
	Flesh                  // a melon's rind, flesh and seeds, inside the ellipsoid with radii Size
	Rings                  // growth rings around the y axis, with bark at radius Size.X
	Veins                  // marble
	Speckle                // granite and fired clay, tinted by the material
	Strata                 // the level beds of the landscape's rock
)

// Grain is a solid texture in the mesh's own coordinates, so it lines up across any cuts.
type Grain struct {
	Pattern Pattern
	Size    mgl32.Vec3 // the object's half extents about its origin
}
