package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
)

// baker gathers copies of parts into one mesh.
type baker struct {
	data mesh.Data // an attribute is nil if no part has it
	// By vertex of the part: how many vertices had been baked once it was last copied. Only used ones are, as parts may share a long array.
	copied  []int
	earlier int // how many went into other meshes
}

// partCopy is one copy of a part.
type partCopy struct {
	*meshPart
	morphState
	slot      uint16 // of the material
	joint     uint16
	skin      *skinBinding
	world     poly.Affine
	normalMap geom.Mat
	mirrored  bool
}

// placer says where one instance of a part goes.
type placer func(p *placement, part *meshPart, instance int) poly.Affine

func (r *reader) inWorld(p *placement, part *meshPart, instance int) poly.Affine {
	frame := r.tree[p.node].world
	if p.skin != nil && part.joints[0] != nil {
		frame = p.skin.toWorld
	}
	return composeAffine(frame, p.instances.local(instance))
}

// sizeOf returns the size of a mesh before any of it is made.
func sizeOf(placements []placement, skinned bool) (size input.MeshSize, err error) {
	numbers := 0
	for _, p := range placements {
		copies := int64(p.instances.count)
		if int64(p.mesh.triangles) > (mesh.MaxTriangles-size.Triangles)/copies {
			return size, fmt.Errorf("nodes[%d] takes the scene past the limit of %d triangles", p.node, mesh.MaxTriangles)
		}
		size = size.Plus(input.MeshSize{Triangles: int64(p.mesh.triangles) * copies, Vertices: int64(p.mesh.vertices) * copies})
		numbers = max(numbers, p.mesh.numbers)
	}
	if skinned {
		numbers += 8
	}
	size.Numbers = size.Vertices * int64(numbers)
	return size, nil
}

func (r *reader) bake(placements []placement, skinned bool, place placer) (mesh.Data, error) {
	size, err := sizeOf(placements, skinned)
	if err == nil {
		err = input.Admit(size)
	}
	if err != nil {
		return mesh.Data{}, err
	}
	triangles, vertices := int(size.Triangles), int(size.Vertices)
	parts := distinctParts(placements)
	materials, slots, err := r.materials(placements, place)
	if err != nil {
		return mesh.Data{}, err
	}
	b := baker{data: roomFor(parts, triangles, vertices, skinned)}
	b.data.Materials = materials
	for _, part := range parts {
		if part.positions.count > len(r.copied) {
			r.copied = make([]int, part.positions.count)
		}
	}
	b.copied, b.earlier = r.copied, r.baked
	r.baked += vertices
	for i := range placements {
		p := &placements[i]
		for _, part := range p.mesh.parts {
			slot := slots[r.worn(part.material, place(p, part, 0).Linear)]
			if err := r.bakePart(&b, p, part, slot, place); err != nil {
				return mesh.Data{}, fmt.Errorf("nodes[%d]: %s: %w", p.node, part.place, err)
			}
		}
	}
	return b.data, nil
}

func distinctParts(placements []placement) (parts []*meshPart) {
	seen := map[*meshParts]bool{}
	for _, p := range placements {
		if !seen[p.mesh] {
			seen[p.mesh] = true
			parts = append(parts, p.mesh.parts...)
		}
	}
	return parts
}

// roomFor makes empty buffers for the attributes that any of the parts has.
func roomFor(parts []*meshPart, triangles, vertices int, skinned bool) mesh.Data {
	d := mesh.Data{
		Indices: make([]uint32, 0, 3*triangles), FaceMaterials: make([]uint16, 0, triangles),
		Positions: make([]mgl32.Vec3, 0, vertices), Normals: make([]mgl32.Vec3, 0, vertices),
	}
	if skinned {
		d.Joints, d.Weights = make([][4]uint16, 0, vertices), make([]mgl32.Vec4, 0, vertices)
	}
	for _, part := range parts {
		if len(part.uvs) > 0 && d.UVs == nil {
			d.UVs = make([]mgl32.Vec2, 0, vertices)
		}
		for len(d.ExtraUVs) < len(part.uvs)-1 {
			d.ExtraUVs = append(d.ExtraUVs, make([]mgl32.Vec2, 0, vertices))
		}
		if part.tangents != nil && d.Tangents == nil {
			d.Tangents = make([]mgl32.Vec4, 0, vertices)
		}
		if part.colors != nil && d.Colors == nil {
			d.Colors = make([]mgl32.Vec4, 0, vertices)
		}
	}
	return d
}

func (r *reader) bakePart(b *baker, p *placement, part *meshPart, slot uint16, place placer) error {
	morphing, err := r.morphing(part, p)
	if err != nil {
		return err
	}
	c := partCopy{meshPart: part, morphState: morphing, slot: slot, joint: p.joint}
	if part.joints[0] != nil {
		c.skin = p.skin
	}
	for i := range p.instances.count {
		c.world = place(p, part, i)
		if err := b.add(&c); err != nil {
			return err
		}
	}
	return nil
}

func (b *baker) add(c *partCopy) error {
	d, first := &b.data, b.earlier+len(b.data.Positions)
	c.normalMap, c.mirrored = c.world.Linear.Cofactors(), c.world.Linear.Det() < 0
	if c.mirrored {
		c.normalMap = c.normalMap.Scale(-1)
	}
	for i := range c.triangles {
		corners, err := c.triangle(i)
		if err != nil {
			return err
		}
		if c.mirrored {
			corners[1], corners[2] = corners[2], corners[1]
		}
		if c.mode != modeTriangles && (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) {
			continue // this is how strips are joined, and no flaw
		}
		for _, vertex := range corners {
			if c.normals == nil || b.copied[vertex] <= first {
				if err := b.addVertex(c, vertex); err != nil {
					return fmt.Errorf("vertex %d: %w", vertex, err)
				}
				b.copied[vertex] = b.earlier + len(d.Positions)
			}
			d.Indices = append(d.Indices, uint32(b.copied[vertex]-b.earlier-1))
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

func (b *baker) addVertex(c *partCopy, vertex int) error {
	d := &b.data
	shape := c.shape(vertex)
	position := c.world.Linear.Apply(shape.position).Add(c.world.Shift).Vec3()
	if !geom.Finite(position[:]...) {
		return errors.New("its transform takes it out of range")
	}
	d.Positions, d.Normals = append(d.Positions, position), append(d.Normals, unitOrSame(c.normalMap.Apply(shape.normal)))
	if d.UVs != nil {
		d.UVs = append(d.UVs, c.uv(0, vertex))
	}
	for set := range d.ExtraUVs {
		d.ExtraUVs[set] = append(d.ExtraUVs[set], c.uv(set+1, vertex))
	}
	if d.Tangents != nil {
		d.Tangents = append(d.Tangents, c.tangent(vertex, shape.tangent))
	}
	if d.Colors != nil {
		color := mgl32.Vec4{1, 1, 1, 1}
		if c.colors != nil {
			color = c.colors.four(vertex)
		}
		d.Colors = append(d.Colors, color)
	}
	if d.Joints != nil {
		influence, err := c.influence(vertex)
		if err != nil {
			return err
		}
		d.Joints, d.Weights = append(d.Joints, influence.Joints), append(d.Weights, influence.Weights)
	}
	return nil
}

// tangent is zero, and so worked out later, if the part has none.
func (c *partCopy) tangent(vertex int, direction geom.Vec) mgl32.Vec4 {
	if c.tangents == nil {
		return mgl32.Vec4{}
	}
	handedness := float32(1)
	if (c.tangents.at(vertex, 3) < 0) != c.mirrored {
		handedness = -1
	}
	return unitOrSame(c.world.Linear.Apply(direction)).Vec4(handedness)
}

// unitOrSame lets a direction that is unit already keep its bits, so a saved mesh reads back the same.
func unitOrSame(direction geom.Vec) mgl32.Vec3 {
	if math.Abs(direction.Len2()-1) > 1e-6 {
		direction = direction.Unit()
	}
	return direction.Vec3()
}

func (c *partCopy) influence(vertex int) (poly.Influence, error) {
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

// maxMorphWork bounds vertices times targets, which a small file can raise without adding a triangle.
const maxMorphWork = 200_000_000

// morphTarget is a morph target that is in effect. Any array may be nil.
type morphTarget struct {
	weight                       float64
	positions, normals, tangents *array
}

func (r *reader) morphs(part *meshPart, weights []float64) ([]morphTarget, error) {
	var morphs []morphTarget
	for i, weight := range weights[:min(len(weights), len(part.targets))] {
		if weight == 0 {
			continue
		}
		positions, err := r.attribute(part.targets[i], "POSITION", part.positions.count, "VEC3")
		normals, other := r.attribute(part.targets[i], "NORMAL", part.positions.count, "VEC3")
		tangents, third := r.attribute(part.targets[i], "TANGENT", part.positions.count, "VEC3")
		if err := cmp.Or(err, other, third); err != nil {
			return nil, fmt.Errorf("targets[%d]: %w", i, err)
		}
		morphs = append(morphs, morphTarget{weight, positions, normals, tangents})
	}
	return morphs, nil
}

// morphKey is a part under one set of weights.
type morphKey struct {
	part    *meshPart
	weights string
}

// vertexShape is what morph targets and transforms change in a vertex.
type vertexShape struct{ position, normal, tangent geom.Vec }

// morphState is what all copies of a [morphKey] share. It is zero if no target is in effect.
type morphState struct {
	morphs  []morphTarget
	morphed map[int]vertexShape // the vertices that have been worked out
}

func (r *reader) morphing(part *meshPart, p *placement) (morphState, error) {
	key := morphKey{part, p.weightsKey}
	if known, done := r.morphed[key]; done || len(part.targets) == 0 {
		return known, nil
	}
	morphs, err := r.morphs(part, p.weights)
	if err != nil || morphs == nil {
		r.morphed[key] = morphState{}
		return morphState{}, err
	}
	vertices := min(3*part.triangles, part.positions.count)
	if len(morphs) > (maxMorphWork-r.morphWork)/vertices {
		return morphState{}, fmt.Errorf("its morph targets take the scene past the limit of %d moved vertices", maxMorphWork)
	}
	r.morphWork += len(morphs) * vertices
	const bytesInMap = 200
	r.morphed[key] = morphState{morphs, map[int]vertexShape{}}
	return r.morphed[key], r.Afford(bytesInMap * int64(vertices))
}

// shape returns a vertex with its morph targets applied, in the mesh's own coordinates.
func (c *partCopy) shape(vertex int) vertexShape {
	if shape, known := c.morphed[vertex]; known {
		return shape
	}
	shape := vertexShape{position: c.positions.vec(vertex)}
	if c.normals != nil {
		shape.normal = c.normals.vec(vertex)
	}
	if c.tangents != nil {
		shape.tangent = c.tangents.vec(vertex)
	}
	for _, morph := range c.morphs {
		if morph.tangents != nil {
			shape.tangent = shape.tangent.AddScaled(morph.tangents.vec(vertex), morph.weight)
		}
		if morph.positions != nil {
			shape.position = shape.position.AddScaled(morph.positions.vec(vertex), morph.weight)
		}
		if morph.normals != nil {
			shape.normal = shape.normal.AddScaled(morph.normals.vec(vertex), morph.weight)
		}
	}
	if c.morphed != nil {
		c.morphed[vertex] = shape
	}
	return shape
}
