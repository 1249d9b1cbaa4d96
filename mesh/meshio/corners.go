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
	d.Positions, d.Normals = perCorner(d.Positions, d.Indices), perCorner(d.Normals, d.Indices)
	d.UVs, d.Colors = perCorner(d.UVs, d.Indices), perCorner(d.Colors, d.Indices)
	d.Indices = countUp(len(d.Indices))
}

func perCorner[T any](values []T, indices []uint32) []T {
	if values == nil {
		return nil
	}
	copies := make([]T, len(indices))
	for corner, index := range indices {
		copies[corner] = values[index]
	}
	return copies
}

// untinted returns a material that shows a texture or vertex colours as they are.
func untinted() mesh.Material {
	material := mesh.DefaultMaterial()
	material.Color = mgl32.Vec4{1, 1, 1, 1}
	return material
}
