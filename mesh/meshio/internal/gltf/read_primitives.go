package gltf

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
)

// meshPart is a primitive with triangles. Any array but the positions may be nil.
type meshPart struct {
	place           string
	mode, triangles int
	material        int         // an index in the file, or below zero
	uvMatrix        *mgl32.Mat3 // for the first set, or nil
	targets         []map[string]int

	indices, positions, normals, tangents, colors *array
	uvs                                           []*array // the last is not nil
	joints, weights                               [2]*array
}

// meshParts is a mesh of the file.
type meshParts struct {
	parts               []*meshPart
	triangles, vertices int // the second is the most that a copy can need
	numbers             int // the most that a vertex has in colours, tangents and further UVs
	box                 geom.Box
}

func (m *meshParts) add(part *meshPart) {
	m.parts = append(m.parts, part)
	m.box = m.box.Union(part.positions.bounds())
	m.triangles += part.triangles
	numbers := 2 * max(len(part.uvs)-1, 0)
	if part.tangents != nil {
		numbers += 4
	}
	if part.colors != nil {
		numbers++ // they cost only while they are read
	}
	m.numbers = max(m.numbers, numbers)
	if part.normals == nil { // each face gets its own
		m.vertices += 3 * part.triangles
	} else {
		m.vertices += min(3*part.triangles, part.positions.count)
	}
}

func (r *reader) parts(meshIndex int) (*meshParts, error) {
	parts := &meshParts{box: geom.EmptyBox()}
	for i, primitive := range r.doc.Meshes[meshIndex].Primitives {
		part := &meshPart{
			place: fmt.Sprintf("meshes[%d].primitives[%d]", meshIndex, i),
			mode:  orDefault(primitive.Mode, modeTriangles), targets: primitive.Targets,
		}
		switch _, placed := primitive.Attributes["POSITION"]; {
		case part.mode < 0 || part.mode > modeFan:
			return nil, fmt.Errorf("%s: the mode %d is unknown", part.place, part.mode)
		case part.mode < modeTriangles:
			r.Warn("points and lines were skipped")
		case !placed:
			r.Warn("%s has no positions, and was skipped", part.place)
		default:
			if err := r.openPart(part, &primitive); err != nil {
				return nil, fmt.Errorf("%s: %w", part.place, err)
			}
		}
		if part.triangles > 0 {
			parts.add(part)
		}
	}
	return parts, nil
}

func (r *reader) openPart(part *meshPart, primitive *primitiveJSON) (err error) {
	indices := primitive.Indices
	if err := r.undoDraco(primitive); err != nil {
		return fmt.Errorf("%s: %w", extDraco, err)
	}
	if primitive.Indices != indices { // even a strip decodes to triangles
		part.mode = modeTriangles
	}
	if part.positions, err = r.attribute(primitive.Attributes, "POSITION", -1, "VEC3"); err != nil {
		return err
	}
	open := func(name string, types ...string) *array {
		a, failure := r.attribute(primitive.Attributes, name, part.positions.count, types...)
		err = cmp.Or(err, failure)
		return a
	}
	part.normals, part.colors = open("NORMAL", "VEC3"), open("COLOR_0", "VEC3", "VEC4")
	if part.normals != nil { // glTF ignores tangents that come without
		part.tangents = open("TANGENT", "VEC4")
	}
	var (
		uvs     [mesh.MaxUVSets]*array
		mapping uvMapping
	)
	for set := range uvs {
		uvs[set] = open("TEXCOORD_"+strconv.Itoa(set), "VEC2")
	}
	for set := range part.joints {
		joints, weights := open("JOINTS_"+strconv.Itoa(set), "VEC4"), open("WEIGHTS_"+strconv.Itoa(set), "VEC4")
		if joints != nil && weights != nil {
			part.joints[set], part.weights[set] = joints, weights
		}
	}
	switch {
	case primitive.Material != nil:
		_, err := itemAt(r.doc.Materials, "materials", *primitive.Material)
		if err != nil {
			return err
		}
		part.material, mapping = *primitive.Material, r.bakedMapping(*primitive.Material)
	case part.colors != nil:
		part.material = whiteMaterial
	default:
		part.material = noMaterial
	}
	if err != nil {
		return err
	}
	part.setUVs(uvs[:], mapping)
	r.noteDroppedFrom(primitive)
	return r.openCorners(part, primitive.Indices)
}

// setUVs puts first the set that the material's textures have left their mapping to.
func (p *meshPart) setUVs(sets []*array, baked uvMapping) {
	sets[0], sets[baked.set] = sets[baked.set], sets[0]
	for len(sets) > 0 && sets[len(sets)-1] == nil {
		sets = sets[:len(sets)-1]
	}
	p.uvs = slices.Clone(sets)
	if baked.transform != (mesh.UVTransform{}) {
		p.uvMatrix = new(baked.transform.Mat3())
	}
}

// uv is zero in a set that the part lacks.
func (p *meshPart) uv(set, vertex int) mgl32.Vec2 {
	if set >= len(p.uvs) || p.uvs[set] == nil {
		return mgl32.Vec2{}
	}
	uv := mgl32.Vec2{float32(p.uvs[set].at(vertex, 0)), float32(p.uvs[set].at(vertex, 1))}
	if set == 0 && p.uvMatrix != nil {
		return look.TransformedUV(p.uvMatrix, uv)
	}
	return uv
}

func (r *reader) openCorners(part *meshPart, indices *int) (err error) {
	corners := part.positions.count
	if indices != nil {
		if part.indices, err = r.array(*indices, "SCALAR"); err != nil {
			return fmt.Errorf("indices: %w", err)
		}
		if corners = part.indices.count; !part.indices.unsigned() {
			return fmt.Errorf("accessors[%d]: indices must be unsigned integers", *indices)
		}
	}
	if part.mode != modeTriangles {
		part.triangles = max(corners-2, 0)
	} else if part.triangles = corners / 3; corners%3 != 0 {
		r.Warn("%s ends in part of a triangle, which was skipped", part.place)
	}
	return nil
}

func (p *meshPart) triangle(i int) ([3]int, error) {
	corners := [3]int{3 * i, 3*i + 1, 3*i + 2}
	switch p.mode {
	case modeStrip:
		corners = [3]int{i, i + 1 + i%2, i + 2 - i%2}
	case modeFan:
		corners = [3]int{i + 1, i + 2, 0}
	}
	if p.indices != nil {
		for c, at := range corners {
			if corners[c] = int(p.indices.at(at, 0)); corners[c] >= p.positions.count {
				return corners, fmt.Errorf("index %d names vertex %d, but there are only %d", at, corners[c], p.positions.count)
			}
		}
	}
	return corners, nil
}
