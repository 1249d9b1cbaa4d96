package gltf

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
)

// maxObjects bounds the list that a few bytes of instances can ask for.
const maxObjects = 10_000_000

// contents is the [input.Contents] of a glTF file.
type contents struct {
	*reader
	placements []placement
}

func (c *contents) Names() []string {
	names := make([]string, len(c.placements))
	for i, p := range c.placements {
		names[i] = p.name
	}
	return names
}

// Bounds is rough: it takes each mesh as the box around its arrays, with no morph targets.
func (c *contents) Bounds() geom.Box {
	all := geom.EmptyBox()
	for _, p := range c.placements {
		frame := c.tree[p.node].world
		if p.skin != nil {
			frame = p.skin.toWorld
		}
		centre, half := p.mesh.box.Centre(), p.mesh.box.Size().Scale(0.5)
		for i := range p.instances.count {
			world := composeAffine(frame, p.instances.local(i))
			at, reach := world.Linear.Apply(centre).Add(world.Shift), world.Linear.Reach(half)
			all = all.With(at.Sub(reach)).With(at.Add(reach))
		}
	}
	return all
}

func (c *contents) Whole() (mesh.Data, error) {
	return c.bake(c.placements, c.Skeleton != nil, c.inWorld)
}

// shapeKey is what objects must have in common to share a mesh.
type shapeKey struct {
	mesh    *meshParts
	weights string
	stretch [9]float64
	skinned int // one more than the object's index, as a skinned mesh is not shared
}

func (c *contents) Objects() ([]input.Object, error) {
	const bytesPerObject = 400
	var count int64
	for _, p := range c.placements {
		count += int64(p.instances.count)
	}
	if err := c.Afford(bytesPerObject * count); err != nil {
		return nil, err
	}
	objects, shapeOf, shapes, err := c.sortIntoShapes()
	if err != nil {
		return nil, err
	}
	if err := c.admitShapes(shapes); err != nil {
		return nil, err
	}
	data := make([]mesh.Data, len(shapes))
	for i, shape := range shapes {
		p, place := *shape.placement, c.inWorld
		if p.skin == nil {
			p.instances = instanceSet{count: 1}
			place = func(*placement, *meshPart, int) poly.Affine { return poly.Affine{Linear: shape.stretch} }
		}
		if data[i], err = c.bake([]placement{p}, p.skin != nil, place); err != nil {
			return nil, err
		}
	}
	mended := input.MendShapes(data)
	if err := c.poseAtRest(mended); err != nil {
		return nil, err
	}
	return c.WithShapes(objects, func(object int) input.MendedShape { return mended[shapeOf[object]] })
}

// admitShapes holds all the distinct meshes together to the limits of one.
func (c *contents) admitShapes(shapes []firstOfShape) error {
	once := make([]placement, len(shapes))
	for i, shape := range shapes {
		once[i] = *shape.placement
		if once[i].skin == nil {
			once[i].instances.count = 1
		}
	}
	size, err := sizeOf(once, false)
	if err != nil {
		return err
	}
	return input.Admit(size)
}

// firstOfShape is the first of the objects that share a mesh.
type firstOfShape struct {
	placement *placement
	stretch   geom.Mat
}

func (c *contents) sortIntoShapes() (objects []input.Object, shapeOf []int, shapes []firstOfShape, err error) {
	known := map[shapeKey]int{}
	for i := range c.placements {
		p := &c.placements[i]
		node, copies := &c.doc.Nodes[p.node], p.instances.count
		if p.skin != nil {
			copies = 1
		}
		for instance := range copies {
			object := input.Object{Name: p.name, Rotation: mgl32.QuatIdent(), Extras: p.extras, Body: p.body, Mass: p.mass}
			key, original := shapeKey{skinned: len(objects) + 1}, firstOfShape{placement: p}
			if p.skin == nil {
				world := composeAffine(c.tree[p.node].world, p.instances.local(instance))
				var turn geom.Quat
				turn, original.stretch = turnAndStretch(world.Linear, node.mirroredAxis())
				object.Position, object.Rotation = world.Shift.Vec3(), turn.Quat32()
				key = shapeKey{mesh: p.mesh, weights: p.weightsKey, stretch: roundedStretch(original.stretch)}
			}
			if !geom.Finite(object.Position[:]...) {
				return nil, nil, nil, fmt.Errorf("nodes[%d]: its transform takes it out of range", p.node)
			}
			if _, seen := known[key]; !seen {
				known[key] = enlist(&shapes, original)
			}
			objects = append(objects, object)
			shapeOf = append(shapeOf, known[key])
		}
	}
	return objects, shapeOf, shapes, nil
}

func (c *contents) poseAtRest(shapes []input.MendedShape) error {
	var rest mesh.Pose
	for i, shape := range shapes {
		if shape.Fault != nil || !shape.Mesh.Skinned() {
			continue
		}
		if rest == nil {
			rig, err := c.RigOf(shape.Mesh)
			if err != nil {
				return err
			}
			rest = rig.Pose(nil, 0)
		}
		shapes[i].Mesh, shapes[i].Fault = shape.Mesh.Posed(rest)
	}
	return nil
}

func (n *nodeJSON) mirroredAxis() int {
	_, _, scale := n.trs()
	return scale.Neg().Max(geom.Vec{}).LargestAxis()
}
