package meshio

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
)

// writtenVertex is everything that must match for two vertices to be one.
type writtenVertex struct {
	position, normal mgl32.Vec3
	uv               mgl32.Vec2
	color, weights   mgl32.Vec4
	joints           [4]uint16
}

// mesh takes triangles that are sorted by material, and writes a primitive for each material.
func (w *gltfWriter) mesh(name string, d mesh.Data, pivot mgl32.Vec3) (*int, error) {
	written := gltfMesh{Name: name}
	for start, end := 0, 0; start < len(d.FaceMaterials); start = end {
		for end < len(d.FaceMaterials) && d.FaceMaterials[end] == d.FaceMaterials[start] {
			end++
		}
		material := d.Materials[d.FaceMaterials[start]]
		index, err := w.material(material)
		if err != nil {
			return nil, err
		}
		vertices, indices := mergedVertices(&d, d.Indices[3*start:3*end], pivot)
		written.Primitives = append(written.Primitives, gltfPrimitive{
			Attributes: w.attributes(vertices, &d, hasAnyTexture(material)),
			Indices:    new(w.indices(indices, len(vertices))), Material: &index,
		})
	}
	if len(written.Primitives) == 0 {
		return nil, errors.New("there are no faces")
	}
	return new(enlist(&w.doc.Meshes, written)), nil
}

func mergedVertices(d *mesh.Data, corners []uint32, pivot mgl32.Vec3) (vertices []writtenVertex, indices []uint32) {
	indices = make([]uint32, len(corners))
	places := make(map[writtenVertex]uint32, min(len(corners), len(d.Positions)))
	firstCorner := map[uint32]int{} // far cheaper to look up than a whole vertex
	for i, source := range corners {
		if first, seen := firstCorner[source]; seen {
			indices[i] = indices[first]
			continue
		}
		v := vertexToWrite(d, source, pivot)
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

func (w *gltfWriter) attributes(vertices []writtenVertex, d *mesh.Data, textured bool) map[string]int {
	n := len(vertices)
	all := map[string]int{"POSITION": w.boundedFloats(n, gltfVertexData, func(i int) []float32 { return vertices[i].position[:] })}
	if d.Normals != nil {
		all["NORMAL"] = w.floats(n, gltfVertexData, func(i int) []float32 { return vertices[i].normal[:] })
	}
	if d.UVs != nil || textured {
		all["TEXCOORD_0"] = w.floats(n, gltfVertexData, func(i int) []float32 { return vertices[i].uv[:] })
	}
	if d.Colors != nil {
		all["COLOR_0"] = w.floats(n, gltfVertexData, func(i int) []float32 { return vertices[i].color[:] })
	}
	if d.Joints != nil {
		all["WEIGHTS_0"] = w.floats(n, gltfVertexData, func(i int) []float32 { return vertices[i].weights[:] })
		all["JOINTS_0"] = w.joints(vertices)
	}
	return all
}

func (w *gltfWriter) joints(vertices []writtenVertex) int {
	start := len(w.buffer)
	for i := range vertices {
		for _, joint := range vertices[i].joints {
			w.buffer = binary.LittleEndian.AppendUint16(w.buffer, joint)
		}
	}
	return enlist(&w.doc.Accessors, gltfAccessor{
		BufferView: w.closeView(start, gltfVertexData), ComponentType: gltfUnsignedShort, Count: len(vertices), Type: "VEC4",
	})
}

func (w *gltfWriter) indices(indices []uint32, vertices int) int {
	start, component := len(w.buffer), gltfUnsignedInt
	if vertices > math.MaxUint16 { // the index 65535 is reserved
		w.buffer = appendUint32s(w.buffer, indices...)
	} else {
		component = gltfUnsignedShort
		for _, index := range indices {
			w.buffer = binary.LittleEndian.AppendUint16(w.buffer, uint16(index))
		}
	}
	return enlist(&w.doc.Accessors, gltfAccessor{
		BufferView: w.closeView(start, gltfIndexData), ComponentType: component, Count: len(indices), Type: "SCALAR",
	})
}
