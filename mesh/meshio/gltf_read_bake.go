package meshio

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// gltfBaker gathers copies of parts into one mesh.
type gltfBaker struct {
	data mesh.Data // an attribute is nil if no part has it
	// By vertex of the part: how many vertices had been baked once it was last copied. Only used ones are, as parts may share a long array.
	copied  []int
	earlier int // how many went into other meshes
}

// gltfCopy is one copy of a part.
type gltfCopy struct {
	*gltfPart
	gltfMorphed
	slot      uint16 // of the material
	joint     uint16
	skin      *gltfBinding
	world     poly.Affine
	normalMap geom.Mat
	mirrored  bool
}

// gltfPlacer says where one instance of a part goes.
type gltfPlacer func(p *gltfPlacement, part *gltfPart, instance int) poly.Affine

func (r *gltfReader) inWorld(p *gltfPlacement, part *gltfPart, instance int) poly.Affine {
	frame := r.tree[p.node].world
	if p.skin != nil && part.joints[0] != nil {
		frame = p.skin.toWorld
	}
	return composeAffine(frame, p.instances.local(instance))
}

// gltfSize returns the size of a mesh before any of it is made.
func gltfSize(placements []gltfPlacement, skinned bool) (size meshSize, err error) {
	numbers := 0
	for _, p := range placements {
		copies := int64(p.instances.count)
		if int64(p.mesh.triangles) > (mesh.MaxTriangles-size.triangles)/copies {
			return size, fmt.Errorf("nodes[%d] takes the scene past the limit of %d triangles", p.node, mesh.MaxTriangles)
		}
		size = size.plus(meshSize{triangles: int64(p.mesh.triangles) * copies, vertices: int64(p.mesh.vertices) * copies})
		numbers = max(numbers, p.mesh.numbers)
	}
	if skinned {
		numbers += 8
	}
	size.numbers = size.vertices * int64(numbers)
	return size, nil
}

func (r *gltfReader) bake(placements []gltfPlacement, skinned bool, place gltfPlacer) (mesh.Data, error) {
	size, err := gltfSize(placements, skinned)
	if err == nil {
		err = admit(size)
	}
	if err != nil {
		return mesh.Data{}, err
	}
	triangles, vertices := int(size.triangles), int(size.vertices)
	parts := distinctParts(placements)
	materials, slots, err := r.materials(placements, place)
	if err != nil {
		return mesh.Data{}, err
	}
	b := gltfBaker{data: roomFor(parts, triangles, vertices, skinned)}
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

func distinctParts(placements []gltfPlacement) (parts []*gltfPart) {
	seen := map[*gltfParts]bool{}
	for _, p := range placements {
		if !seen[p.mesh] {
			seen[p.mesh] = true
			parts = append(parts, p.mesh.parts...)
		}
	}
	return parts
}

// roomFor makes empty buffers for the attributes that any of the parts has.
func roomFor(parts []*gltfPart, triangles, vertices int, skinned bool) mesh.Data {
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

func (r *gltfReader) bakePart(b *gltfBaker, p *gltfPlacement, part *gltfPart, slot uint16, place gltfPlacer) error {
	morphing, err := r.morphing(part, p)
	if err != nil {
		return err
	}
	c := gltfCopy{gltfPart: part, gltfMorphed: morphing, slot: slot, joint: p.joint}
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

func (b *gltfBaker) add(c *gltfCopy) error {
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
		if c.mode != gltfTriangles && (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) {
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

func (b *gltfBaker) addVertex(c *gltfCopy, vertex int) error {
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
func (c *gltfCopy) tangent(vertex int, direction geom.Vec) mgl32.Vec4 {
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
