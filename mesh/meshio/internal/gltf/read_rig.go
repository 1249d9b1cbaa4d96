package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
)

// skinBinding is a skin, as part of the one skeleton.
type skinBinding struct {
	joints []uint16
	// toWorld puts the skin's vertices about where they are at rest, so that all parts of the bind mesh share one scale.
	toWorld poly.Affine
}

// rigger builds the skeleton.
type rigger struct {
	*reader
	jointOf map[int]int // by node
	bound   map[bindKey]int
	taken   map[int]bool // the joints that have been given an inverse bind matrix
	times   map[int][]float32
	values  map[int][]mgl32.Vec4
}

type bindKey struct {
	joint       int
	inverseBind mgl32.Mat4
}

var properties = map[string]mesh.Property{"translation": mesh.Translation, "rotation": mesh.Rotation, "scale": mesh.Scale}

// rig sets the skeleton and the animations, and binds the placements, if any of them has a skin or moves.
func (r *reader) rig(placements []placement) error {
	matters, skinned, err := r.carriers(placements)
	if err != nil || !skinned && !r.animates(matters) {
		return err
	}
	g := rigger{r, map[int]int{}, map[bindKey]int{}, map[int]bool{}, map[int][]float32{}, map[int][]mgl32.Vec4{}}
	for _, index := range r.order {
		if node := &r.doc.Nodes[index]; matters[index] {
			joint := mesh.Joint{Name: node.Name, Parent: -1, Rest: node.rest(), InverseBind: mat4OfAffine(r.tree[index].world.Inverse())}
			if parent := r.tree[index].parent; parent >= 0 {
				joint.Parent = g.jointOf[parent]
			}
			g.jointOf[index], r.Skeleton = len(r.Skeleton), append(r.Skeleton, joint)
		}
	}
	if err := g.bindAll(placements); err != nil {
		return err
	}
	if len(r.Skeleton) > mesh.MaxJoints {
		return fmt.Errorf("the skeleton has %d joints; the limit is %d", len(r.Skeleton), mesh.MaxJoints)
	}
	for i := range r.doc.Animations {
		animation, err := g.animation(&r.doc.Animations[i])
		if err != nil {
			return fmt.Errorf("animations[%d].%w", i, err)
		}
		r.Animations = append(r.Animations, animation)
	}
	return nil
}

// carriers marks the nodes that can move geometry.
func (r *reader) carriers(placements []placement) (matters []bool, skinned bool, err error) {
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
		skin, err := itemAt(r.doc.Skins, "skins", *index)
		if err != nil {
			return nil, false, fmt.Errorf("nodes[%d]: %w", p.node, err)
		}
		for _, node := range skin.Joints {
			if _, err := itemAt(r.tree, "nodes", node); err != nil {
				return nil, false, fmt.Errorf("skins[%d].joints: %w", *index, err)
			}
			mark(node)
		}
	}
	return matters, len(seen) > 0, nil
}

func (r *reader) animates(nodes []bool) bool {
	for _, animation := range r.doc.Animations {
		for _, channel := range animation.Channels {
			_, moves := properties[channel.Target.Path]
			if node := orDefault(channel.Target.Node, -1); moves && node >= 0 && node < len(nodes) && nodes[node] {
				return true
			}
		}
	}
	return false
}

// bindAll takes the skins first, so that the joints' own inverse bind matrices are theirs.
func (g *rigger) bindAll(placements []placement) (err error) {
	skins := map[int]*skinBinding{}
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
		if p.skin != nil && !slices.ContainsFunc(p.mesh.parts, func(part *meshPart) bool { return part.joints[0] == nil }) {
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

func (g *rigger) bindSkin(skin *skinJSON) (*skinBinding, error) {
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
	binding := &skinBinding{toWorld: composeAffine(g.tree[skin.Joints[0]].world, inverseBind(0))}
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
func (g *rigger) bind(joint int, inverseBind poly.Affine) uint16 {
	key := bindKey{joint, mat4OfAffine(inverseBind)}
	if known, ok := g.bound[key]; ok {
		return uint16(known)
	}
	if joint < 0 || g.taken[joint] {
		g.Skeleton = append(g.Skeleton, mesh.Joint{Parent: joint, Rest: mesh.NoTransform()})
		joint = len(g.Skeleton) - 1
	}
	g.Skeleton[joint].InverseBind, g.taken[joint], g.bound[key] = key.inverseBind, true, joint
	return uint16(joint)
}

// animation may have no channels left; it is kept so that the others keep their numbers.
func (g *rigger) animation(from *animationJSON) (mesh.Animation, error) {
	animation := mesh.Animation{Name: from.Name}
	for i, c := range from.Channels {
		if c.Target.Path == "weights" {
			g.Warn("morph targets are not animated; they keep their default weights")
		}
		property, moves := properties[c.Target.Path]
		if !moves || c.Target.Node == nil {
			continue
		}
		_, err := itemAt(g.tree, "nodes", *c.Target.Node)
		sampler, other := itemAt(from.Samplers, "samplers", c.Sampler)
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

func (g *rigger) readKeys(channel *mesh.Channel, sampler *animationSamplerJSON) error {
	perKey, kind := 1, "VEC3"
	switch sampler.Interpolation {
	case "", "LINEAR":
	case "STEP":
		channel.Interpolation = mesh.Step
	case "CUBICSPLINE":
		channel.Interpolation, perKey = mesh.Cubic, 3
	default:
		return fmt.Errorf("the interpolation %s is unknown", naming.Quoted(sampler.Interpolation))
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
