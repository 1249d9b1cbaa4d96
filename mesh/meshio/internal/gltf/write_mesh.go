package gltf

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// writtenVertex is everything that must match for two vertices to be one.
type writtenVertex struct {
	position, normal mgl32.Vec3
	uv               mgl32.Vec2
	color, weights   mgl32.Vec4
	joints           [4]uint16
	extras           uint32 // a vertex of the mesh that has the same [writtenExtras]
}

// writtenExtras are the attributes that few meshes have. Apart, they cost the others nothing.
type writtenExtras struct {
	tangent mgl32.Vec4
	uvs     [mesh.MaxUVSets - 1]mgl32.Vec2
}

// firstWithExtras remembers the first vertex that has each set of extras.
type firstWithExtras map[writtenExtras]uint32

func (f firstWithExtras) like(d *mesh.Data, vertex uint32) uint32 {
	if d.Tangents == nil && d.ExtraUVs == nil {
		return 0
	}
	var extras writtenExtras
	if d.Tangents != nil {
		extras.tangent = d.Tangents[vertex]
	}
	for set, uvs := range d.ExtraUVs {
		extras.uvs[set] = uvs[vertex]
	}
	if _, seen := f[extras]; !seen {
		f[extras] = vertex
	}
	return f[extras]
}

// mesh takes triangles that are sorted by material, and writes a primitive for each material.
func (w *writer) mesh(name string, d mesh.Data, pivot mgl32.Vec3) (*int, error) {
	written := meshJSON{Name: name}
	for start, end := 0, 0; start < len(d.FaceMaterials); start = end {
		for end < len(d.FaceMaterials) && d.FaceMaterials[end] == d.FaceMaterials[start] {
			end++
		}
		material := d.Materials[d.FaceMaterials[start]]
		index, err := w.material(material)
		if err != nil {
			return nil, err
		}
		part := d
		part.Indices = d.Indices[3*start : 3*end]
		if material.Interior && material.NormalTexture != nil && d.Tangents == nil && d.UVs != nil {
			part.Tangents = tangentsOf(&part)
		}
		vertices, indices := mergedVertices(&part, pivot)
		written.Primitives = append(written.Primitives, primitiveJSON{
			Attributes: w.attributes(vertices, &part, uvSetsOf(&material)),
			Indices:    new(w.indices(indices, len(vertices))), Material: &index,
		})
	}
	if len(written.Primitives) == 0 {
		return nil, errors.New("there are no faces")
	}
	return new(enlist(&w.doc.Meshes, written)), nil
}

// tangentsOf works them out from the UVs. Only new faces need it: for an author's, viewers use the method that baked the map.
func tangentsOf(d *mesh.Data) []mgl32.Vec4 {
	soup := poly.Soup{Layout: poly.Layout{Tangents: true}, Extras: make([]float32, 4*len(d.Positions))}
	for i, p := range d.Positions {
		soup.Points = append(soup.Points, poly.Round(geom.From(p)))
		soup.Vertices = append(soup.Vertices, poly.Vertex{Normal: poly.Round(geom.From(d.Normals[i])), U: d.UVs[i][0], V: d.UVs[i][1]})
	}
	for i, vertex := range d.Indices {
		soup.Corners = append(soup.Corners, poly.Corner{Point: int32(vertex), Vertex: int32(vertex)})
		if i%3 == 0 {
			soup.Faces = append(soup.Faces, poly.Polygon{Start: int32(i), End: int32(i + 3)})
		}
	}
	soup.FillTangents()
	tangents := make([]mgl32.Vec4, len(d.Positions))
	for i := range tangents {
		tangents[i] = soup.Layout.Tangent(soup.Extras, int32(i))
	}
	return tangents
}

func mergedVertices(d *mesh.Data, pivot mgl32.Vec3) (vertices []writtenVertex, indices []uint32) {
	corners := d.Indices
	indices = make([]uint32, len(corners))
	places := make(map[writtenVertex]uint32, min(len(corners), len(d.Positions)))
	firstCorner := map[uint32]int{} // far cheaper to look up than a whole vertex
	extras := firstWithExtras{}
	for i, source := range corners {
		if first, seen := firstCorner[source]; seen {
			indices[i] = indices[first]
			continue
		}
		v := vertexToWrite(d, source, pivot)
		v.extras = extras.like(d, source)
		place, seen := places[v]
		if !seen {
			place = uint32(enlist(&vertices, v))
			places[v] = place
		}
		indices[i], firstCorner[source] = place, i
	}
	return vertices, indices
}

func vertexToWrite(d *mesh.Data, i uint32, pivot mgl32.Vec3) writtenVertex {
	v := writtenVertex{position: d.Positions[i].Sub(pivot)}
	if d.Normals != nil {
		v.normal = normalToWrite(d.Normals[i])
	}
	if d.UVs != nil {
		v.uv = d.UVs[i]
	}
	if d.Colors != nil {
		v.color = d.Colors[i]
	}
	if d.Joints != nil {
		v.joints, v.weights = skinToWrite(d.Joints[i], d.Weights[i])
	}
	return v
}

// normalToWrite leaves a unit normal alone, so that it reads back the same.
func normalToWrite(normal mgl32.Vec3) mgl32.Vec3 {
	switch length := geom.From(normal).Len(); {
	case math.Abs(length-1) < 1e-5:
		return normal
	case length > 0:
		return geom.From(normal).Unit().Vec3()
	}
	return mgl32.Vec3{0, 1, 0}
}

// skinToWrite meets glTF's rules: no joint twice, joint 0 in unused places, and weights that sum to 1.
func skinToWrite(joints [4]uint16, weights mgl32.Vec4) (keptJoints [4]uint16, kept mgl32.Vec4) {
	used, sum := 0, 0.0
	for i, joint := range joints {
		if weights[i] <= 0 {
			continue
		}
		at := slices.Index(keptJoints[:used], joint)
		if at < 0 {
			at, keptJoints[used] = used, joint
			used++
		}
		kept[at] += weights[i]
		sum += float64(weights[i])
	}
	if used == 0 {
		return [4]uint16{joints[0]}, mgl32.Vec4{1}
	}
	for i := range used {
		kept[i] = float32(float64(kept[i]) / sum)
	}
	return keptJoints, kept
}

func tangentToWrite(tangent mgl32.Vec4) []float32 {
	unit := normalToWrite(tangent.Vec3()).Vec4(1)
	if tangent[3] < 0 {
		unit[3] = -1
	}
	return unit[:]
}

// uvSetsOf returns how many sets of UVs the faces of a material must have.
func uvSetsOf(m *mesh.Material) (sets int) {
	for _, t := range texturesOf(m) {
		sets = max(sets, t.UVSet+1)
	}
	return sets
}

func (w *writer) attributes(vertices []writtenVertex, d *mesh.Data, uvSets int) map[string]int {
	n := len(vertices)
	all := map[string]int{"POSITION": w.boundedFloats(n, vertexData, func(i int) []float32 { return vertices[i].position[:] })}
	if d.Normals != nil {
		all["NORMAL"] = w.floats(n, vertexData, func(i int) []float32 { return vertices[i].normal[:] })
	}
	if d.Tangents != nil {
		all["TANGENT"] = w.floats(n, vertexData, func(i int) []float32 { return tangentToWrite(d.Tangents[vertices[i].extras]) })
	}
	if d.UVs != nil || d.ExtraUVs != nil || uvSets > 0 {
		all["TEXCOORD_0"] = w.floats(n, vertexData, func(i int) []float32 { return vertices[i].uv[:] })
	}
	for set := range max(len(d.ExtraUVs), uvSets-1) {
		all["TEXCOORD_"+strconv.Itoa(set+1)] = w.floats(n, vertexData, func(i int) []float32 {
			if set >= len(d.ExtraUVs) {
				return vertices[i].uv[:]
			}
			return d.ExtraUVs[set][vertices[i].extras][:]
		})
	}
	if d.Colors != nil {
		all["COLOR_0"] = w.floats(n, vertexData, func(i int) []float32 { return vertices[i].color[:] })
	}
	if d.Joints != nil {
		all["WEIGHTS_0"] = w.floats(n, vertexData, func(i int) []float32 { return vertices[i].weights[:] })
		all["JOINTS_0"] = w.joints(vertices)
	}
	return all
}

func (w *writer) joints(vertices []writtenVertex) int {
	start := len(w.buffer)
	for i := range vertices {
		for _, joint := range vertices[i].joints {
			w.buffer = binary.LittleEndian.AppendUint16(w.buffer, joint)
		}
	}
	return enlist(&w.doc.Accessors, accessorJSON{
		BufferView: w.closeView(start, vertexData), ComponentType: componentUnsignedShort, Count: len(vertices), Type: "VEC4",
	})
}

func (w *writer) indices(indices []uint32, vertices int) int {
	start, component := len(w.buffer), componentUnsignedInt
	if vertices > math.MaxUint16 { // the index 65535 is reserved
		w.buffer = appendUint32s(w.buffer, indices...)
	} else {
		component = componentUnsignedShort
		for _, index := range indices {
			w.buffer = binary.LittleEndian.AppendUint16(w.buffer, uint16(index))
		}
	}
	return enlist(&w.doc.Accessors, accessorJSON{
		BufferView: w.closeView(start, indexData), ComponentType: component, Count: len(indices), Type: "SCALAR",
	})
}
