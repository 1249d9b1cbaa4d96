// Package meshdata rearranges plain buffers between what a format holds and what a mesh does.
package meshdata

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/lex"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
)

// CountUp returns the indices of faces that share no vertices.
func CountUp(corners int) []uint32 {
	indices := make([]uint32, corners)
	for i := range indices {
		indices[i] = uint32(i)
	}
	return indices
}

// SeparateCorners gives each corner a vertex of its own, so that faces can differ in UVs or colour.
func SeparateCorners(d *mesh.Data) {
	d.Positions, d.Normals = Picked(d.Positions, d.Indices), Picked(d.Normals, d.Indices)
	d.UVs, d.Colors = Picked(d.UVs, d.Indices), Picked(d.Colors, d.Indices)
	d.Indices = CountUp(len(d.Indices))
}

// Picked returns the values at some indices, or nil if there are no values.
func Picked[T any, Index uint16 | uint32](values []T, indices []Index) []T {
	if values == nil {
		return nil
	}
	copies := make([]T, len(indices))
	for i, index := range indices {
		copies[i] = values[index]
	}
	return copies
}

func isRemapped(m mesh.Material) bool {
	t := look.LeadingTexture(&m)
	return t != nil && !look.Alike(t, &mesh.Texture{})
}

// separateMaterials gives each material vertices of its own, and returns the run of them for each of the data's ranges.
func separateMaterials(d *mesh.Data) (runs []mesh.Range) {
	var sources []uint32
	copied := make([]int, len(d.Positions)) // one more than the index of each vertex's latest copy
	for _, faces := range d.Ranges() {
		first := len(sources)
		corners := d.Indices[faces.First:][:faces.Count]
		for i, vertex := range corners {
			if copied[vertex] <= first {
				sources = append(sources, vertex)
				copied[vertex] = len(sources)
			}
			corners[i] = uint32(copied[vertex] - 1)
		}
		runs = append(runs, mesh.Range{Material: faces.Material, First: first, Count: len(sources) - first})
	}
	d.Positions, d.Normals = Picked(d.Positions, sources), Picked(d.Normals, sources)
	d.UVs, d.Colors = Picked(d.UVs, sources), Picked(d.Colors, sources)
	for set, uvs := range d.ExtraUVs {
		d.ExtraUVs[set] = Picked(uvs, sources)
	}
	return runs
}

// Flattened returns a mesh's triangles for a format with one set of UVs, which take on each material's mapping.
// If it has no materials either, their colours go into those of the vertices.
func Flattened(m *mesh.Mesh, withColors bool) mesh.Data {
	d := m.Triangles()
	d.Joints, d.Weights, d.Tangents = nil, nil, nil
	needsBaking := func(faces mesh.Range) bool {
		material := d.Materials[faces.Material]
		return isRemapped(material) || withColors && material != mesh.DefaultMaterial()
	}
	if !slices.ContainsFunc(d.Ranges(), needsBaking) {
		return d
	}
	runs := separateMaterials(&d)
	if withColors && d.Colors == nil {
		d.Colors = slices.Repeat([]mgl32.Vec4{{1, 1, 1, 1}}, len(d.Positions))
	}
	for _, run := range runs {
		material := &d.Materials[run.Material]
		if d.UVs != nil && isRemapped(*material) {
			remap(&d, run, look.LeadingTexture(material))
		}
		if withColors {
			tint(d.Colors[run.First:][:run.Count], material.Color)
		}
	}
	return d
}

func remap(d *mesh.Data, vertices mesh.Range, t *mesh.Texture) {
	from, matrix := d.UVs, t.Transform.Mat3()
	if t.UVSet > 0 && t.UVSet <= len(d.ExtraUVs) {
		from = d.ExtraUVs[t.UVSet-1]
	}
	for i := vertices.First; i < vertices.First+vertices.Count; i++ {
		d.UVs[i] = look.TransformedUV(&matrix, from[i])
	}
}

func tint(colors []mgl32.Vec4, by mgl32.Vec4) {
	for i := range colors {
		for channel, factor := range by {
			colors[i][channel] *= factor
		}
	}
}

// NoColor marks a vertex with no colour in a file where others have one.
var NoColor = mgl32.Vec4{-1, -1, -1, -1}

// Linearize converts SRGB colours that run up to 1 or, as some scanners write them, to 255.
func Linearize(colors []mgl32.Vec4) {
	full := 1.0
	if slices.ContainsFunc(colors, func(c mgl32.Vec4) bool { return max(c[0], c[1], c[2]) >= 2 }) {
		full = 255
	}
	for i, c := range colors {
		if c == NoColor {
			colors[i] = mgl32.Vec4{1, 1, 1, 1}
			continue
		}
		for channel, stated := range c[:3] {
			colors[i][channel] = lex.SRGB.Read(float64(stated) / full)
		}
		if c[3] > 1 {
			c[3] /= 255
		}
		colors[i][3] = geom.Clamp(c[3], 0, 1)
	}
}
