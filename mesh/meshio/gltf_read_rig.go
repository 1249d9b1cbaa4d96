package meshio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// gltfBinding is a skin, as part of the one skeleton.
type gltfBinding struct {
	joints []uint16
	// toWorld puts the skin's vertices about where they are at rest, so that all parts of the bind mesh share one scale.
	toWorld poly.Affine
}

// gltfRigger builds the skeleton.
type gltfRigger struct {
	*gltfReader
	jointOf map[int]int // by node
	bound   map[gltfBind]int
	taken   map[int]bool // the joints that have been given an inverse bind matrix
	times   map[int][]float32
	values  map[int][]mgl32.Vec4
}

type gltfBind struct {
	joint       int
	inverseBind mgl32.Mat4
}

var gltfProperties = map[string]mesh.Property{"translation": mesh.Translation, "rotation": mesh.Rotation, "scale": mesh.Scale}

// rig sets the skeleton and the animations, and binds the placements, if any of them has a skin or moves.
func (r *gltfReader) rig(placements []gltfPlacement) error {
	matters, skinned, err := r.carriers(placements)
	if err != nil || !skinned && !r.animates(matters) {
		return err
	}
	g := gltfRigger{r, map[int]int{}, map[gltfBind]int{}, map[int]bool{}, map[int][]float32{}, map[int][]mgl32.Vec4{}}
	for _, index := range r.order {
		if node := &r.doc.Nodes[index]; matters[index] {
			joint := mesh.Joint{Name: node.Name, Parent: -1, Rest: node.rest(), InverseBind: mat4OfAffine(r.tree[index].world.Inverse())}
			if parent := r.tree[index].parent; parent >= 0 {
				joint.Parent = g.jointOf[parent]
			}
			g.jointOf[index], r.skeleton = len(r.skeleton), append(r.skeleton, joint)
		}
	}
	if err := g.bindAll(placements); err != nil {
		return err
	}
	if len(r.skeleton) > mesh.MaxJoints {
		return fmt.Errorf("the skeleton has %d joints; the limit is %d", len(r.skeleton), mesh.MaxJoints)
	}
	for i := range r.doc.Animations {
		animation, err := g.animation(&r.doc.Animations[i])
		if err != nil {
			return fmt.Errorf("animations[%d].%w", i, err)
		}
		r.animations = append(r.animations, animation)
	}
	return nil
}

// carriers marks the nodes that can move geometry.
func (r *gltfReader) carriers(placements []gltfPlacement) (matters []bool, skinned bool, err error) {
	matters = make([]bool, len(r.tree))
	mark := func(node int) {
		for ; node >= 0 && !matters[node]; node = r.tree[node].parent {
			matters[node] = true
		}
	}
	seen := map[int]bool{}
	for _, p := range placements {
		mark(p.node)
		index := r.doc.Nodes[p.node].Skin
		if index == nil || seen[*index] {
			continue
		}
		seen[*index] = true
		skin, err := gltfItem(r.doc.Skins, "skins", *index)
		if err != nil {
			return nil, false, fmt.Errorf("nodes[%d]: %w", p.node, err)
		}
		for _, node := range skin.Joints {
			if _, err := gltfItem(r.tree, "nodes", node); err != nil {
				return nil, false, fmt.Errorf("skins[%d].joints: %w", *index, err)
			}
			mark(node)
		}
	}
	return matters, len(seen) > 0, nil
}

func (r *gltfReader) animates(nodes []bool) bool {
	for _, animation := range r.doc.Animations {
		for _, channel := range animation.Channels {
			_, moves := gltfProperties[channel.Target.Path]
			if node := gltfOr(channel.Target.Node, -1); moves && node >= 0 && node < len(nodes) && nodes[node] {
				return true
			}
		}
	}
	return false
}

// bindAll takes the skins first, so that the joints' own inverse bind matrices are theirs.
func (g *gltfRigger) bindAll(placements []gltfPlacement) (err error) {
	skins := map[int]*gltfBinding{}
	for i, p := range placements {
		if index := g.doc.Nodes[p.node].Skin; index != nil {
			if skins[*index] == nil {
				if skins[*index], err = g.bindSkin(&g.doc.Skins[*index]); err != nil {
					return fmt.Errorf("skins[%d]: %w", *index, err)
				}
			}
			placements[i].skin = skins[*index]
		}
	}
	for i, p := range placements {
		if p.skin != nil && !slices.ContainsFunc(p.mesh.parts, func(part *gltfPart) bool { return part.joints[0] == nil }) {
			continue
		}
		// What a node has flattened can't be restored, so it follows the nearest node above that keeps its volume.
		node := p.node
		for node >= 0 && g.tree[node].world.Linear.Det() == 0 {
			node = g.tree[node].parent
		}
		if node < 0 {
			placements[i].joint = g.bind(-1, noAffine())
		} else {
			placements[i].joint = g.bind(g.jointOf[node], g.tree[node].world.Inverse())
		}
	}
	return nil
}

func (g *gltfRigger) bindSkin(skin *gltfSkin) (*gltfBinding, error) {
	if len(skin.Joints) == 0 {
		return nil, errors.New("it has no joints")
	}
	inverseBind := func(int) poly.Affine { return noAffine() }
	if index := skin.InverseBindMatrices; index != nil {
		matrices, err := g.array(*index, "MAT4")
		if err != nil {
			return nil, err
		}
		if matrices.count < len(skin.Joints) {
			return nil, fmt.Errorf("it has %d joints, but accessors[%d] has %d matrices", len(skin.Joints), *index, matrices.count)
		}
		inverseBind = func(joint int) poly.Affine {
			return affineOfColumns(func(i int) float64 { return matrices.at(joint, i) })
		}
	}
	binding := &gltfBinding{toWorld: composeAffine(g.tree[skin.Joints[0]].world, inverseBind(0))}
	if binding.toWorld.Linear.Det() == 0 {
		binding.toWorld = noAffine()
	}
	back := binding.toWorld.Inverse()
	for i, node := range skin.Joints {
		binding.joints = append(binding.joints, g.bind(g.jointOf[node], composeAffine(inverseBind(i), back)))
	}
	return binding, nil
}

// bind returns a joint that moves as the given one does, or not at all for −1, and has this inverse bind matrix.
func (g *gltfRigger) bind(joint int, inverseBind poly.Affine) uint16 {
	key := gltfBind{joint, mat4OfAffine(inverseBind)}
	if known, ok := g.bound[key]; ok {
		return uint16(known)
	}
	if joint < 0 || g.taken[joint] {
		g.skeleton = append(g.skeleton, mesh.Joint{Parent: joint, Rest: mesh.NoTransform()})
		joint = len(g.skeleton) - 1
	}
	g.skeleton[joint].InverseBind, g.taken[joint], g.bound[key] = key.inverseBind, true, joint
	return uint16(joint)
}

// animation may have no channels left; it is kept so that the others keep their numbers.
func (g *gltfRigger) animation(from *gltfAnimation) (mesh.Animation, error) {
	animation := mesh.Animation{Name: from.Name}
	for i, c := range from.Channels {
		if c.Target.Path == "weights" {
			g.warn("morph targets are not animated; they keep their default weights")
		}
		property, moves := gltfProperties[c.Target.Path]
		if !moves || c.Target.Node == nil {
			continue
		}
		_, err := gltfItem(g.tree, "nodes", *c.Target.Node)
		sampler, other := gltfItem(from.Samplers, "samplers", c.Sampler)
		if err = cmp.Or(err, other); err != nil {
			return animation, fmt.Errorf("channels[%d]: %w", i, err)
		}
		if joint, matters := g.jointOf[*c.Target.Node]; matters {
			channel := mesh.Channel{Joint: joint, Property: property}
			if err := g.readKeys(&channel, sampler); err != nil {
				return animation, fmt.Errorf("samplers[%d]: %w", c.Sampler, err)
			}
			animation.Channels = append(animation.Channels, channel)
		}
	}
	return animation, nil
}

func (g *gltfRigger) readKeys(channel *mesh.Channel, sampler *gltfAnimationSampler) error {
	perKey, kind := 1, "VEC3"
	switch sampler.Interpolation {
	case "", "LINEAR":
	case "STEP":
		channel.Interpolation = mesh.Step
	case "CUBICSPLINE":
		channel.Interpolation, perKey = mesh.Cubic, 3
	default:
		return fmt.Errorf("the interpolation %s is unknown", quoted([]byte(sampler.Interpolation)))
	}
	if channel.Property == mesh.Rotation {
		kind = "VEC4"
	}
	input, err := g.array(sampler.Input, "SCALAR")
	output, other := g.array(sampler.Output, kind)
	if err = cmp.Or(err, other); err != nil {
		return err
	}
	if input.count == 0 || output.count != perKey*input.count {
		return fmt.Errorf("it has %d times and %d values", input.count, output.count)
	}
	if g.times[sampler.Input] == nil {
		times := make([]float32, input.count)
		for i := range times {
			times[i] = float32(input.at(i, 0))
		}
		if g.times[sampler.Input] = times; !slices.IsSorted(times) {
			return fmt.Errorf("accessors[%d]: the times are out of order", sampler.Input)
		}
	}
	if g.values[sampler.Output] == nil {
		values := make([]mgl32.Vec4, output.count)
		for i := range values {
			four := output.four(i)
			copy(values[i][:], four[:output.width])
		}
		g.values[sampler.Output] = values
	}
	channel.Times, channel.Values = g.times[sampler.Input], g.values[sampler.Output]
	return nil
}
