package mesh

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Join returns meshes as one, with each material once. It merges no shells, and drops any skin.
func Join(meshes ...*Mesh) (*Mesh, error) {
	if slices.Contains(meshes, nil) {
		return nil, errors.New("there is no mesh")
	}
	if len(meshes) == 1 && !meshes[0].Skinned() {
		return meshes[0], nil
	}
	var all Data
	places := map[Material]uint16{}
	for _, m := range meshes {
		d := m.Triangles()
		all.AppendGeometry(&d)
		for _, run := range d.Ranges() {
			material := d.Materials[run.Material]
			if _, found := places[material]; !found {
				places[material], all.Materials = uint16(len(all.Materials)), append(all.Materials, material)
			}
			all.FaceMaterials = append(all.FaceMaterials, slices.Repeat([]uint16{places[material]}, run.Count/3)...)
		}
	}
	return New(all)
}

// AppendGeometry adds the vertices and indices of more triangles, but not their materials or skin.
// Both must have normals. Either is given plain values for any other attribute that only the other has.
func (d *Data) AppendGeometry(more *Data) {
	before := len(d.Positions)
	for _, index := range more.Indices {
		d.Indices = append(d.Indices, uint32(before)+index)
	}
	d.Positions, d.Normals = append(d.Positions, more.Positions...), append(d.Normals, more.Normals...)
	after := len(d.Positions)
	d.UVs = appendAttribute(d.UVs, before, more.UVs, after, mgl32.Vec2{})
	d.Colors = appendAttribute(d.Colors, before, more.Colors, after, mgl32.Vec4{1, 1, 1, 1})
	d.Tangents = appendAttribute(d.Tangents, before, more.Tangents, after, mgl32.Vec4{})
	for set := range max(len(d.ExtraUVs), len(more.ExtraUVs)) {
		var uvs []mgl32.Vec2
		if set < len(more.ExtraUVs) {
			uvs = more.ExtraUVs[set]
		}
		if set == len(d.ExtraUVs) {
			d.ExtraUVs = append(d.ExtraUVs, nil)
		}
		d.ExtraUVs[set] = appendAttribute(d.ExtraUVs[set], before, uvs, after, mgl32.Vec2{})
	}
}

// appendAttribute pads values to one count, appends more, and pads that to another. If there are none of either, it gives nil.
func appendAttribute[T any](values []T, before int, more []T, after int, plain T) []T {
	if values == nil && more == nil {
		return nil
	}
	values = append(values, slices.Repeat([]T{plain}, before-len(values))...)
	values = append(values, more...)
	return append(values, slices.Repeat([]T{plain}, after-len(values))...)
}
