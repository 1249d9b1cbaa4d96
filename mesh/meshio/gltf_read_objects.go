package meshio

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// maxObjects bounds the list that a few bytes of instances can ask for.
const maxObjects = 10_000_000

// gltfContents is the [contents] of a glTF file.
type gltfContents struct {
	*gltfReader
	placements []gltfPlacement
}

func (c *gltfContents) names() []string {
	names := make([]string, len(c.placements))
	for i, p := range c.placements {
		names[i] = p.name
	}
	return names
}

// bounds is rough: it takes each mesh as the box around its arrays, with no morph targets.
func (c *gltfContents) bounds() geom.Box {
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

func (c *gltfContents) whole() (mesh.Data, error) {
	return c.bake(c.placements, c.skeleton != nil, c.inWorld)
}

// gltfShape is what objects must have in common to share a mesh.
type gltfShape struct {
	mesh    *gltfParts
	weights string
	stretch [9]float64
	skinned int // one more than the object's index, as a skinned mesh is not shared
}

func (c *gltfContents) objects() ([]Object, error) {
	const bytesPerObject = 400
	var count int64
	for _, p := range c.placements {
		count += int64(p.instances.count)
	}
	if err := c.afford(bytesPerObject * count); err != nil {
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
			p.instances = gltfInstances{count: 1}
			place = func(*gltfPlacement, *gltfPart, int) poly.Affine { return poly.Affine{Linear: shape.stretch} }
		}
		if data[i], err = c.bake([]gltfPlacement{p}, p.skin != nil, place); err != nil {
			return nil, err
		}
	}
	mended := mendShapes(data)
	if err := c.poseAtRest(mended); err != nil {
		return nil, err
	}
	return c.withShapes(objects, func(object int) mendedShape { return mended[shapeOf[object]] })
}

// admitShapes holds all the distinct meshes together to the limits of one.
func (c *gltfContents) admitShapes(shapes []gltfOriginal) error {
	once := make([]gltfPlacement, len(shapes))
	for i, shape := range shapes {
		once[i] = *shape.placement
		if once[i].skin == nil {
			once[i].instances.count = 1
		}
	}
	size, err := gltfSize(once, false)
	if err != nil {
		return err
	}
	return admit(size)
}

// gltfOriginal is the first of the objects that share a mesh.
type gltfOriginal struct {
	placement *gltfPlacement
	stretch   geom.Mat
}

func (c *gltfContents) sortIntoShapes() (objects []Object, shapeOf []int, shapes []gltfOriginal, err error) {
	known := map[gltfShape]int{}
	for i := range c.placements {
		p := &c.placements[i]
		node, copies := &c.doc.Nodes[p.node], p.instances.count
		if p.skin != nil {
			copies = 1
		}
		for instance := range copies {
			object := Object{Name: p.name, Rotation: mgl32.QuatIdent(), Extras: p.extras, Body: p.body}
			key, original := gltfShape{skinned: len(objects) + 1}, gltfOriginal{placement: p}
			if p.skin == nil {
				world := composeAffine(c.tree[p.node].world, p.instances.local(instance))
				var turn geom.Quat
				turn, original.stretch = turnAndStretch(world.Linear, node.mirroredAxis())
				object.Position, object.Rotation = world.Shift.Vec3(), turn.Quat32()
				key = gltfShape{mesh: p.mesh, weights: p.weightsKey, stretch: roundedStretch(original.stretch)}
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

func (c *gltfContents) poseAtRest(shapes []mendedShape) error {
	var rest mesh.Pose
	for i, shape := range shapes {
		if shape.fault != nil || !shape.mesh.Skinned() {
			continue
		}
		if rest == nil {
			rig, err := c.rigOf(shape.mesh)
			if err != nil {
				return err
			}
			rest = rig.Pose(nil, 0)
		}
		shapes[i].mesh, shapes[i].fault = shape.mesh.Posed(rest)
	}
	return nil
}

func (n *gltfNode) mirroredAxis() int {
	_, _, scale := n.trs()
	return scale.Neg().Max(geom.Vec{}).LargestAxis()
}

// turnAndStretch splits a matrix into a rotation, and what must come before it: scale, shear, and mirroring along one axis.
func turnAndStretch(m geom.Mat, mirroredAxis int) (geom.Quat, geom.Mat) {
	determinant := m.Det()
	if determinant == 0 || !geom.Finite(determinant) {
		return geom.NoTurn(), m
	}
	axes := [3]geom.Vec{m.X, m.Y, m.Z}
	if determinant < 0 {
		axes[mirroredAxis] = axes[mirroredAxis].Neg()
	}
	x := axes[0].Unit()
	z := x.Cross(axes[1]).Unit()
	turn := turnOfAxes(x, z.Cross(x), z)
	stretch := turn.Mat().Transposed().Mul(m)
	if identity := noAffine().Linear; roundedStretch(stretch) == roundedStretch(identity) {
		stretch = identity // an object that is only turned keeps its coordinates exactly
	}
	return turn, stretch
}

// roundedStretch drops the digits in which a file's float32 matrices differ when they mean the same scale.
func roundedStretch(m geom.Mat) (rounded [9]float64) {
	largest := m.X.Abs().Max(m.Y.Abs()).Max(m.Z.Abs()).Largest()
	_, exponent := math.Frexp(1.3 * largest) // the factor keeps round scales away from a change of exponent
	step := math.Ldexp(1, exponent-20)
	for i, column := range [3]geom.Vec{m.X, m.Y, m.Z} {
		for row := range 3 {
			rounded[3*i+row] = math.Round(column.Axis(row)/step) * step
		}
	}
	return rounded
}
