package mesh

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/surface/poly"
)

// Triangles returns the mesh as indexed triangles, sorted by material, in
// buffers that the caller owns. A few vertices may appear twice. Colors, Tangents
// and ExtraUVs are nil if the mesh was given none, and so is UVs until the mesh has caps.
func (m *Mesh) Triangles() Data {
	solid := m.solid()
	d := Data{Materials: m.Materials()}
	next := make([]int, len(d.Materials)+1) // per material: where its next triangle goes
	vertices, mapped := 0, solid.Mapped
	for _, p := range solid.Patches {
		t := p.Triangles()
		for _, run := range t.Runs {
			next[int(run.Material)+1] += int(run.Count)
		}
		vertices += len(t.Vertices)
		mapped = mapped || t.Mapped
	}
	for material := range d.Materials {
		next[material+1] += next[material]
	}
	d.makeFaces(next)
	d.makeVertices(vertices, solid.Traits, mapped)

	first := 0
	for _, p := range solid.Patches {
		t := p.Triangles()
		d.writePlaces(first, p, t)
		d.writeLooks(first, p, t)
		d.writeExtras(first, p, t.Vertices, solid.Layout)
		for _, run := range t.Runs {
			offsetIndices(d.Indices[3*next[run.Material]:], t.Indices[3*run.First:3*(run.First+run.Count)], uint32(first))
			next[run.Material] += int(run.Count)
		}
		first += len(t.Vertices)
	}
	return d
}

// makeFaces takes the first triangle of each material, and then the count of all.
func (d *Data) makeFaces(starts []int) {
	triangles := starts[len(starts)-1]
	d.Indices = make([]uint32, 3*triangles)
	d.FaceMaterials = make([]uint16, triangles)
	for material := 1; material < len(starts)-1; material++ {
		faces := d.FaceMaterials[starts[material]:starts[material+1]]
		for i := range faces {
			faces[i] = uint16(material)
		}
	}
}

func (d *Data) makeVertices(count int, traits poly.Traits, mapped bool) {
	both := make([]mgl32.Vec3, 2*count)
	d.Positions, d.Normals = both[:count:count], both[count:]
	if mapped {
		d.UVs = make([]mgl32.Vec2, count)
	}
	if traits.Colored {
		d.Colors = make([]mgl32.Vec4, count)
	}
	if traits.Joints > 0 {
		d.Joints = make([][4]uint16, count)
		d.Weights = make([]mgl32.Vec4, count)
	}
	if traits.Layout.Tangents {
		d.Tangents = make([]mgl32.Vec4, count)
	}
	for range traits.Layout.ExtraUVs {
		d.ExtraUVs = append(d.ExtraUVs, make([]mgl32.Vec2, count))
	}
}

func offsetIndices(to, from []uint32, offset uint32) {
	for ; len(from) >= 6 && len(to) >= 6; to, from = to[6:], from[6:] { // in this form no bounds are checked
		to[0] = from[0] + offset
		to[1] = from[1] + offset
		to[2] = from[2] + offset
		to[3] = from[3] + offset
		to[4] = from[4] + offset
		to[5] = from[5] + offset
	}
	for i, index := range from {
		to[i] = index + offset
	}
}

func (d *Data) writePlaces(first int, p *poly.Patch, t *poly.Triangulation) {
	count := len(t.Vertices)
	positions, normals := d.Positions[first:][:count], d.Normals[first:][:count]
	if !t.Matched {
		for i, c := range t.Vertices {
			store(&positions[i], &p.Points[c.Point])
			store(&normals[i], &p.Vertices[c.Vertex].Normal)
		}
		return
	}
	points, vertices := p.Points[:count], p.Vertices[:count]
	for i := range points {
		store(&positions[i], &points[i])
		store(&normals[i], &vertices[i].Normal)
	}
}

func (d *Data) writeLooks(first int, p *poly.Patch, t *poly.Triangulation) {
	corners, vertices := t.Vertices, p.Vertices
	if t.Mapped {
		uvs := d.UVs[first:][:len(corners)]
		for i, c := range corners {
			v := &vertices[c.Vertex]
			uvs[i][0], uvs[i][1] = v.U, v.V
		}
	}
	if d.Colors != nil {
		for i, c := range corners {
			for channel, value := range vertices[c.Vertex].Color {
				d.Colors[first+i][channel] = float32(value) / poly.Full
			}
		}
	}
	if d.Joints != nil {
		for i, c := range corners {
			d.Joints[first+i], d.Weights[first+i] = p.Skin[c.Point].Joints, p.Skin[c.Point].Weights
		}
	}
}

// store writes element by element, because the compiler would build a whole array on the stack first.
func store(to *mgl32.Vec3, from *poly.Point) { to[0], to[1], to[2] = from.X, from.Y, from.Z }

func (d *Data) writeExtras(first int, p *poly.Patch, corners []poly.Corner, layout poly.Layout) {
	if layout.Tangents {
		for i, c := range corners {
			d.Tangents[first+i] = layout.Tangent(p.Extras, c.Vertex)
		}
	}
	for set, uvs := range d.ExtraUVs {
		for i, c := range corners {
			uvs[first+i] = layout.UV(p.Extras, c.Vertex, set)
		}
	}
}

// Range is a run of [Data.Indices] whose faces have one material: for triangles, one draw call.
type Range struct {
	Material     int // an index into [Data.Materials]
	First, Count int // in indices, not in faces
}

// Ranges returns the runs of faces with one material, in order. For what [Mesh.Triangles]
// returns, that is one for each material in use. The data must be such as [New] accepts.
func (d *Data) Ranges() []Range {
	var ranges []Range
	first := 0
	for face, faces := 0, d.faceCount(); face < faces; {
		material, end := uint16(0), faces
		if d.FaceMaterials != nil {
			material = d.FaceMaterials[face]
			end = face + 1
			for end < faces && d.FaceMaterials[end] == material {
				end++
			}
		}
		count := 3 * (end - face)
		if d.Sizes != nil {
			count = 0
			for _, size := range d.Sizes[face:end] {
				count += int(size)
			}
		}
		ranges = append(ranges, Range{int(material), first, count})
		first += count
		face = end
	}
	return ranges
}
