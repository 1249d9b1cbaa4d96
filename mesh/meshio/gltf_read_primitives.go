package meshio

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/mesh"
)

// gltfPart is a primitive with triangles. Any array but the positions may be nil.
type gltfPart struct {
	place           string
	mode, triangles int
	material        int // an index in the file, or below zero
	mapping         gltfMapping
	targets         []map[string]int

	indices, positions, normals, uvs, colors *gltfArray
	joints, weights                          [2]*gltfArray
}

func (r *gltfReader) parts(meshIndex int) ([]*gltfPart, error) {
	var parts []*gltfPart
	for i, primitive := range r.doc.Meshes[meshIndex].Primitives {
		part := &gltfPart{
			place: fmt.Sprintf("meshes[%d].primitives[%d]", meshIndex, i),
			mode:  gltfOr(primitive.Mode, gltfTriangles), targets: primitive.Targets,
		}
		switch _, placed := primitive.Attributes["POSITION"]; {
		case part.mode < 0 || part.mode > gltfFan:
			return nil, fmt.Errorf("%s: the mode %d is unknown", part.place, part.mode)
		case part.mode < gltfTriangles:
			r.warn("points and lines were skipped")
		case !placed:
			r.warn("%s has no positions, and was skipped", part.place)
		default:
			if err := r.openPart(part, &primitive); err != nil {
				return nil, fmt.Errorf("%s: %w", part.place, err)
			}
		}
		if part.triangles > 0 {
			parts = append(parts, part)
		}
	}
	return parts, nil
}

func (r *gltfReader) openPart(part *gltfPart, primitive *gltfPrimitive) (err error) {
	if part.positions, err = r.attribute(primitive.Attributes, "POSITION", -1, "VEC3"); err != nil {
		return err
	}
	open := func(name string, types ...string) *gltfArray {
		a, failure := r.attribute(primitive.Attributes, name, part.positions.count, types...)
		err = cmp.Or(err, failure)
		return a
	}
	part.normals, part.colors = open("NORMAL", "VEC3"), open("COLOR_0", "VEC3", "VEC4")
	for set := range part.joints {
		joints, weights := open("JOINTS_"+strconv.Itoa(set), "VEC4"), open("WEIGHTS_"+strconv.Itoa(set), "VEC4")
		if joints != nil && weights != nil {
			part.joints[set], part.weights[set] = joints, weights
		}
	}
	switch {
	case primitive.Material != nil:
		material, err := gltfItem(r.doc.Materials, "materials", *primitive.Material)
		if err != nil {
			return err
		}
		part.material, part.mapping = *primitive.Material, material.mapping()
	case part.colors != nil:
		part.material = gltfWhiteMaterial
	default:
		part.material = gltfNoMaterial
	}
	if part.uvs = open("TEXCOORD_"+strconv.Itoa(part.mapping.set), "VEC2"); err != nil {
		return err
	}
	return r.openCorners(part, primitive.Indices)
}

func (r *gltfReader) openCorners(part *gltfPart, indices *int) (err error) {
	corners := part.positions.count
	if indices != nil {
		if part.indices, err = r.array(*indices, "SCALAR"); err != nil {
			return fmt.Errorf("indices: %w", err)
		}
		if corners = part.indices.count; !part.indices.unsigned() {
			return fmt.Errorf("accessors[%d]: indices must be unsigned integers", *indices)
		}
	}
	if part.mode != gltfTriangles {
		part.triangles = max(corners-2, 0)
	} else if part.triangles = corners / 3; corners%3 != 0 {
		r.warn("%s ends in part of a triangle, which was skipped", part.place)
	}
	return nil
}

func (p *gltfPart) triangle(i int) ([3]int, error) {
	corners := [3]int{3 * i, 3*i + 1, 3*i + 2}
	switch p.mode {
	case gltfStrip:
		corners = [3]int{i, i + 1 + i%2, i + 2 - i%2}
	case gltfFan:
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

// gltfMorph is a morph target that is in effect. Either array may be nil.
type gltfMorph struct {
	weight             float64
	positions, normals *gltfArray
}

func (r *gltfReader) morphs(part *gltfPart, weights []float64) ([]gltfMorph, error) {
	var morphs []gltfMorph
	for i, weight := range weights[:min(len(weights), len(part.targets))] {
		if weight == 0 {
			continue
		}
		positions, err := r.attribute(part.targets[i], "POSITION", part.positions.count, "VEC3")
		normals, other := r.attribute(part.targets[i], "NORMAL", part.positions.count, "VEC3")
		if err = cmp.Or(err, other); err != nil {
			return nil, fmt.Errorf("targets[%d]: %w", i, err)
		}
		morphs = append(morphs, gltfMorph{weight, positions, normals})
	}
	return morphs, nil
}

// gltfBaker gathers every copy of every part into one mesh.
type gltfBaker struct {
	data                     mesh.Data
	mapped, colored, skinned bool
	// By vertex of the part: one more than its latest index in data. Only used vertices are copied, as parts may share a long array.
	copied []int
}

// gltfCopy is one copy of a part.
type gltfCopy struct {
	*gltfPart
	morphs    []gltfMorph
	slot      uint16 // of the material
	joint     uint16
	skin      *gltfBinding
	world     poly.Affine
	normalMap geom.Mat
}

func (r *gltfReader) bake(placements []gltfPlacement) (mesh.Data, error) {
	b, used, triangles, longest := gltfBaker{skinned: r.skeleton != nil}, map[int]bool{}, 0, 0
	for _, p := range placements {
		for _, part := range p.parts {
			b.mapped, b.colored, used[part.material] = b.mapped || part.uvs != nil, b.colored || part.colors != nil, true
			triangles, longest = triangles+part.triangles*p.instances.count, max(longest, part.positions.count)
		}
	}
	materials, slots, err := r.materials(used)
	if err != nil {
		return mesh.Data{}, err
	}
	b.copied = make([]int, longest)
	b.data = mesh.Data{Materials: materials, Indices: make([]uint32, 0, 3*triangles), FaceMaterials: make([]uint16, 0, triangles)}
	for i := range placements {
		for _, part := range placements[i].parts {
			if err := r.bakePart(&b, &placements[i], part, slots[part.material]); err != nil {
				return mesh.Data{}, fmt.Errorf("nodes[%d]: %s: %w", placements[i].node, part.place, err)
			}
		}
	}
	return b.data, nil
}

func (r *gltfReader) bakePart(b *gltfBaker, p *gltfPlacement, part *gltfPart, slot uint16) error {
	morphs, err := r.morphs(part, p.weights)
	if err != nil {
		return err
	}
	c, frame := gltfCopy{gltfPart: part, morphs: morphs, slot: slot, joint: p.joint}, r.tree[p.node].world
	if p.skin != nil && part.joints[0] != nil {
		c.skin, frame = p.skin, p.skin.toWorld
	}
	for i := range p.instances.count {
		c.world = composeAffine(frame, p.instances.local(i))
		if err := b.add(&c); err != nil {
			return err
		}
	}
	return nil
}

func (b *gltfBaker) add(c *gltfCopy) error {
	d, first, mirrored := &b.data, len(b.data.Positions), c.world.Linear.Det() < 0
	if c.normalMap = c.world.Linear.Cofactors(); mirrored {
		c.normalMap = c.normalMap.Scale(-1)
	}
	for i := range c.triangles {
		corners, err := c.triangle(i)
		if err != nil {
			return err
		}
		if mirrored {
			corners[1], corners[2] = corners[2], corners[1]
		}
		if c.mode != gltfTriangles && (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) {
			continue // this is how strips are joined, and no flaw
		}
		for _, vertex := range corners {
			if c.normals == nil || b.copied[vertex] <= first {
				if err := b.addVertex(c, vertex); err != nil {
					return fmt.Errorf("vertex %d: %w", vertex, err)
				}
				b.copied[vertex] = len(d.Positions)
			}
			d.Indices = append(d.Indices, uint32(b.copied[vertex]-1))
		}
		d.FaceMaterials = append(d.FaceMaterials, c.slot)
		if c.normals == nil {
			p, n := d.Positions[len(d.Positions)-3:], d.Normals[len(d.Normals)-3:]
			flat := geom.From(p[1]).Sub(geom.From(p[0])).Cross(geom.From(p[2]).Sub(geom.From(p[0]))).Unit().Vec3()
			n[0], n[1], n[2] = flat, flat, flat
		}
	}
	return nil
}

func (b *gltfBaker) addVertex(c *gltfCopy, vertex int) error {
	d := &b.data
	position, normal := c.shape(vertex)
	if !geom.Finite(position[:]...) {
		return errors.New("its transform takes it out of range")
	}
	d.Positions, d.Normals = append(d.Positions, position), append(d.Normals, normal)
	if b.mapped {
		var uv mgl32.Vec2
		if c.uvs != nil {
			uv = c.mapping.apply(c.uvs.at(vertex, 0), c.uvs.at(vertex, 1))
		}
		d.UVs = append(d.UVs, uv)
	}
	if b.colored {
		color := mgl32.Vec4{1, 1, 1, 1}
		if c.colors != nil {
			color = c.colors.four(vertex)
		}
		d.Colors = append(d.Colors, color)
	}
	if b.skinned {
		influence, err := c.influence(vertex)
		if err != nil {
			return err
		}
		d.Joints, d.Weights = append(d.Joints, influence.Joints), append(d.Weights, influence.Weights)
	}
	return nil
}

func (c *gltfCopy) shape(vertex int) (position, normal mgl32.Vec3) {
	p, n := c.positions.vec(vertex), geom.Vec{}
	if c.normals != nil {
		n = c.normals.vec(vertex)
	}
	for _, morph := range c.morphs {
		if morph.positions != nil {
			p = p.AddScaled(morph.positions.vec(vertex), morph.weight)
		}
		if morph.normals != nil {
			n = n.AddScaled(morph.normals.vec(vertex), morph.weight)
		}
	}
	// A normal that is unit already keeps its bits, so a saved mesh reads back the same.
	if n = c.normalMap.Apply(n); math.Abs(n.Len2()-1) > 1e-6 {
		n = n.Unit()
	}
	return c.world.Linear.Apply(p).Add(c.world.Shift).Vec3(), n.Vec3()
}

func (c *gltfCopy) influence(vertex int) (poly.Influence, error) {
	var mix poly.Mix
	if c.skin == nil {
		return mix.Influence(c.joint), nil
	}
	for set, joints := range c.joints {
		if joints == nil {
			continue
		}
		for slot, weight := range c.weights[set].four(vertex) {
			if weight <= 0 {
				continue
			}
			joint := joints.at(vertex, slot)
			if joint < 0 || joint >= float64(len(c.skin.joints)) {
				return poly.Influence{}, fmt.Errorf("it follows joint %g, but the skin has only %d", joint, len(c.skin.joints))
			}
			mix.Add(c.skin.joints[int(joint)], weight)
		}
	}
	return mix.Influence(c.skin.joints[0]), nil
}
