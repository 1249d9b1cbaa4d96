package meshio

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// leadingTexture is the one that shows most, whose mapping a format with one set of UVs follows. It may be nil.
func leadingTexture(m *mesh.Material) *mesh.Texture {
	return cmp.Or(m.Texture, m.EmissiveTexture, m.NormalTexture, m.MetallicRoughnessTexture)
}

func isRemapped(m mesh.Material) bool {
	t := leadingTexture(&m)
	return t != nil && !alike(t, &mesh.Texture{})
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
				copied[vertex] = enlist(&sources, vertex) + 1
			}
			corners[i] = uint32(copied[vertex] - 1)
		}
		runs = append(runs, mesh.Range{Material: faces.Material, First: first, Count: len(sources) - first})
	}
	d.Positions, d.Normals = picked(d.Positions, sources), picked(d.Normals, sources)
	d.UVs, d.Colors = picked(d.UVs, sources), picked(d.Colors, sources)
	for set, uvs := range d.ExtraUVs {
		d.ExtraUVs[set] = picked(uvs, sources)
	}
	return runs
}

// flattened returns a mesh's triangles for a format with one set of UVs, which take on each material's mapping.
// If it has no materials either, their colours go into those of the vertices.
func flattened(m *mesh.Mesh, withColors bool) mesh.Data {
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
			remap(&d, run, leadingTexture(material))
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
		d.UVs[i] = transformedUV(&matrix, from[i])
	}
}

func tint(colors []mgl32.Vec4, by mgl32.Vec4) {
	for i := range colors {
		for channel, factor := range by {
			colors[i][channel] *= factor
		}
	}
}
