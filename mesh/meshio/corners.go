package meshio

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// countUp returns the indices of faces that share no vertices.
func countUp(corners int) []uint32 {
	indices := make([]uint32, corners)
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}

// separateCorners gives each corner a vertex of its own, so that faces can differ in UVs or colour.
func separateCorners(d *mesh.Data) {
	d.Positions, d.Normals = picked(d.Positions, d.Indices), picked(d.Normals, d.Indices)
	d.UVs, d.Colors = picked(d.UVs, d.Indices), picked(d.Colors, d.Indices)
	d.Indices = countUp(len(d.Indices))
}

// picked returns the values at some indices, or nil if there are no values.
func picked[T any, Index uint16 | uint32](values []T, indices []Index) []T {
	if values == nil {
		return nil
	}
	copies := make([]T, len(indices))
	for i, index := range indices {
		copies[i] = values[index]
	}
	return copies
}

// untinted returns a material that shows a texture or vertex colours as they are.
func untinted() mesh.Material {
	material := mesh.DefaultMaterial()
	material.Color = mgl32.Vec4{1, 1, 1, 1}
	return material
}
