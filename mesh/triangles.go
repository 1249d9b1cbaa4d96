package mesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/internal/sets"
)

// Triangles returns the mesh as indexed triangles, sorted by material, in
// buffers that the caller owns. A few vertices may appear twice. Colors is nil
// if the mesh was given none, and so is UVs until the mesh has caps.
func (m *Mesh) Triangles() Data {
	solid := m.solid()
	d := Data{Materials: m.Materials()}
	next, vertices, mapped := make([]int, len(d.Materials)+1), 0, solid.Mapped
	for _, p := range solid.Patches {
		start := int32(0)
		for _, face := range p.Faces {
			next[int(face.Material)+1] += int(face.End - start - 2)
			start = face.End
		}
		vertices += max(len(p.Vertices), len(p.Points))
		mapped = mapped || slices.ContainsFunc(p.Vertices, func(v poly.Vertex) bool { return v.U != 0 || v.V != 0 })
	}
	for material := range d.Materials {
		next[material+1] += next[material]
	}
	triangles := next[len(d.Materials)]
	d.Indices, d.FaceMaterials = make([]uint32, 3*triangles), make([]uint16, triangles)
	d.Positions, d.Normals = make([]mgl32.Vec3, 0, vertices), make([]mgl32.Vec3, 0, vertices)
	if mapped {
		d.UVs = make([]mgl32.Vec2, 0, vertices)
	}
	if m.Skinned() {
		d.Joints, d.Weights = make([][4]uint16, 0, vertices), make([]mgl32.Vec4, 0, vertices)
	}
	if solid.Colored {
		d.Colors = make([]mgl32.Vec4, 0, vertices)
	}

	var (
		corners []poly.Corner
		placed  []placement
	)
	slack := poly.Tolerance(solid.Box)
	for _, p := range solid.Patches {
		placed = sets.Filled(placed, len(p.Vertices), placement{point: poly.None})
		start := int32(0)
		for _, face := range p.Faces {
			corners = poly.Triangulate(corners[:0], p.Points, p.Corners[start:face.End], slack)
			start = face.End
			first := next[face.Material]
			for i, c := range corners {
				if placed[c.Vertex].point != c.Point {
					placed[c.Vertex] = placement{c.Point, d.addVertex(p, c)}
				}
				d.Indices[3*first+i], d.FaceMaterials[first+i/3] = placed[c.Vertex].index, face.Material
			}
			next[face.Material] += len(corners) / 3
		}
	}
	return d
}

// placement is where a patch's vertex was last written, and with which point.
type placement struct {
	point int32
	index uint32
}

func (d *Data) addVertex(patch *poly.Patch, c poly.Corner) uint32 {
	p, v := patch.Points[c.Point], &patch.Vertices[c.Vertex]
	d.Positions = append(d.Positions, mgl32.Vec3{p.X, p.Y, p.Z})
	d.Normals = append(d.Normals, mgl32.Vec3{v.Normal.X, v.Normal.Y, v.Normal.Z})
	if d.UVs != nil {
		d.UVs = append(d.UVs, mgl32.Vec2{v.U, v.V})
	}
	if d.Joints != nil {
		d.Joints, d.Weights = append(d.Joints, patch.Skin[c.Point].Joints), append(d.Weights, patch.Skin[c.Point].Weights)
	}
	if d.Colors != nil {
		var color mgl32.Vec4
		for channel, value := range v.Color {
			color[channel] = float32(value) / poly.Full
		}
		d.Colors = append(d.Colors, color)
	}
	return uint32(len(d.Positions) - 1)
}
