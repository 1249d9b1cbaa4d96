package meshio

import (
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// writtenSkin is what pieces must have in common to share a skin.
type writtenSkin struct {
	skeleton   mesh.Skeleton
	animations []mesh.Animation
}

// animationName tells apart the animations of one rig that have the same name, or none.
type animationName struct {
	name    string
	earlier int
}

func (w *gltfWriter) skin(rig *mesh.Rig) int {
	if at := slices.IndexFunc(w.skins, func(s writtenSkin) bool {
		return slices.Equal(s.skeleton, rig.Skeleton) && reflect.DeepEqual(s.animations, rig.Animations)
	}); at >= 0 {
		return at
	}
	joints := w.skeleton(rig.Skeleton)
	matrices := w.floats(len(joints), gltfPlainData, func(i int) []float32 {
		matrix := rig.Skeleton[i].InverseBind
		matrix.SetRow(3, mgl32.Vec4{0, 0, 0, 1}) // inverting leaves it a hair off, which is invalid
		return matrix[:]
	})
	seen := map[string]int{}
	for _, animation := range rig.Animations {
		w.animation(animationName{animation.Name, seen[animation.Name]}, animation.Channels, joints)
		seen[animation.Name]++
	}
	w.skins = append(w.skins, writtenSkin{rig.Skeleton, rig.Animations})
	return enlist(&w.doc.Skins, gltfSkin{Joints: joints, InverseBindMatrices: &matrices})
}

// skeleton returns each joint's node. They hang from one more, as a skin's joints need a common root.
func (w *gltfWriter) skeleton(skeleton mesh.Skeleton) (nodes []int) {
	root := enlist(&w.doc.Nodes, gltfNode{Name: numbered("armature", len(w.skins)+1)})
	enlist(&w.doc.Scenes[0].Nodes, root)
	for _, joint := range skeleton {
		turn := rotationToWrite(joint.Rest.Rotation.V.Vec4(joint.Rest.Rotation.W))
		node := enlist(&w.doc.Nodes, gltfNode{
			Name: joint.Name, Translation: widened(joint.Rest.Translation), Scale: widened(joint.Rest.Scale),
			Rotation: &[4]float64{float64(turn[0]), float64(turn[1]), float64(turn[2]), float64(turn[3])},
		})
		parent := root
		if joint.Parent >= 0 {
			parent = nodes[joint.Parent]
		}
		enlist(&w.doc.Nodes[parent].Children, node)
		nodes = append(nodes, node)
	}
	return nodes
}

func (w *gltfWriter) animation(name animationName, channels []mesh.Channel, joints []int) {
	if len(channels) == 0 { // glTF has no empty animations
		return
	}
	index, begun := w.animations[name]
	if !begun {
		index = enlist(&w.doc.Animations, gltfAnimation{Name: name.name})
		w.animations[name] = index
	}
	// A target may be animated only once, and the last channel is the one that takes effect.
	target := func(c mesh.Channel) [2]int { return [2]int{c.Joint, int(c.Property)} }
	last := map[[2]int]int{}
	for i, c := range channels {
		last[target(c)] = i
	}
	paths := [...]string{mesh.Translation: "translation", mesh.Rotation: "rotation", mesh.Scale: "scale"}
	written := &w.doc.Animations[index]
	for i, c := range channels {
		if last[target(c)] == i {
			sampler := enlist(&written.Samplers, w.keys(c))
			enlist(&written.Channels, gltfChannel{Sampler: sampler, Target: gltfTarget{Node: &joints[c.Joint], Path: paths[c.Property]}})
		}
	}
}

func (w *gltfWriter) keys(c mesh.Channel) gltfAnimationSampler {
	if c.Interpolation == mesh.Cubic && len(c.Times) == 1 { // a spline needs two keys
		c.Interpolation, c.Values = mesh.Step, c.Values[1:2]
	}
	times := risingTimes(c.Times)
	return gltfAnimationSampler{
		Interpolation: [...]string{mesh.Linear: "LINEAR", mesh.Step: "STEP", mesh.Cubic: "CUBICSPLINE"}[c.Interpolation],
		Input:         w.boundedFloats(len(times), gltfPlainData, func(i int) []float32 { return times[i : i+1] }),
		Output: w.floats(len(c.Values), gltfPlainData, func(i int) []float32 {
			value := c.Values[i]
			if c.Property != mesh.Rotation {
				return value[:3]
			}
			if tangent := c.Interpolation == mesh.Cubic && i%3 != 1; !tangent {
				value = rotationToWrite(value)
			}
			return value[:]
		}),
	}
}

// risingTimes parts equal times by the least amount, as glTF's must rise strictly from zero or later.
func risingTimes(times []float32) []float32 {
	rising, earliest := make([]float32, len(times)), float32(0)
	for i, time := range times {
		rising[i] = max(time, earliest)
		earliest = math.Nextafter32(rising[i], math.MaxFloat32)
	}
	return rising
}

func rotationToWrite(q mgl32.Vec4) mgl32.Vec4 {
	length := q.Len()
	if length == 0 {
		return mgl32.Vec4{0, 0, 0, 1}
	}
	if math.Abs(float64(length)-1) > 1e-6 {
		q = q.Mul(1 / length)
	}
	for i := range q {
		q[i] = mgl32.Clamp(q[i], -1, 1)
	}
	return q
}
