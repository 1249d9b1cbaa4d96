// Package interior says how the faces that cuts and cracks expose look.
//
// Their UVs are in metres, so a tiling texture shows at its true scale. Choose a
// material, and give it to the mesh with [With] before cutting. All functions
// are safe for concurrent use.
package interior

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

func isInterior(m mesh.Material) bool { return m.Interior }

var errNoMesh = errors.New("there is no mesh")

// Of returns the material that cuts of the mesh will show, if it has one of its own.
func Of(m *mesh.Mesh) (material mesh.Material, found bool) {
	if m == nil {
		return material, false
	}
	at := slices.IndexFunc(poly.MaterialsOf(m), isInterior)
	if at < 0 {
		return material, false
	}
	return poly.MaterialsOf(m)[at], true
}

// With returns the mesh with a material for its cuts to show, in place of any that it had. The two share their geometry.
func With(m *mesh.Mesh, material mesh.Material) (*mesh.Mesh, error) {
	if m == nil {
		return nil, errNoMesh
	}
	material.Interior = true
	materials, at, err := (*poly.Mesh[mesh.Material])(m).Including(material, isInterior)
	if err != nil {
		return nil, err
	}
	materials = slices.Clone(materials)
	materials[at] = material
	return (*mesh.Mesh)(poly.NewMesh(*poly.SolidOf(m), materials)), nil
}

// Tiled returns the material with its colour and normal textures repeating every so many metres.
func Tiled(material mesh.Material, metres float64) (mesh.Material, error) {
	scale := float32(1 / metres)
	if !(scale > 0) || math.IsInf(float64(scale), 0) {
		return material, fmt.Errorf("a texture can't repeat every %g m", metres)
	}
	for _, slot := range []**mesh.Texture{&material.Texture, &material.NormalTexture} {
		if *slot != nil {
			tiled := **slot
			tiled.Transform = mesh.UVTransform{Scale: mgl32.Vec2{scale, scale}}
			*slot = &tiled
		}
	}
	return material, nil
}
