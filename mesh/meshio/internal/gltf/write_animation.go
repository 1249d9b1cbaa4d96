package gltf

import (
	"math"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio/internal/meshdata"
	"github.com/sunder/sunder/mesh/meshio/internal/naming"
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

func (w *writer) skin(rig *mesh.Rig) int {
	if at := slices.IndexFunc(w.skins, func(s writtenSkin) bool {
		return slices.Equal(s.skeleton, rig.Skeleton) && reflect.DeepEqual(s.animations, rig.Animations)
	}); at >= 0 {
		return at
	}
	joints := w.skeleton(rig.Skeleton)
	matrices := w.floats(len(joints), plainData, func(i int) []float32 {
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
	return enlist(&w.doc.Skins, skinJSON{Joints: joints, InverseBindMatrices: &matrices})
}

// skeleton returns each joint's node. They hang from one more, as a skin's joints need a common root.
func (w *writer) skeleton(skeleton mesh.Skeleton) (nodes []int) {
	root := enlist(&w.doc.Nodes, nodeJSON{Name: naming.Numbered("armature", len(w.skins)+1)})
	enlist(&w.doc.Scenes[0].Nodes, root)
	for _, joint := range skeleton {
		turn := rotationToWrite(joint.Rest.Rotation.V.Vec4(joint.Rest.Rotation.W))
		node := enlist(&w.doc.Nodes, nodeJSON{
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

func (w *writer) animation(name animationName, channels []mesh.Channel, joints []int) {
	if len(channels) == 0 { // glTF has no empty animations
		return
	}
	index, begun := w.animations[name]
	if !begun {
		index = enlist(&w.doc.Animations, animationJSON{Name: name.name})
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
			enlist(&written.Channels, channelJSON{Sampler: sampler, Target: targetJSON{Node: &joints[c.Joint], Path: paths[c.Property]}})
		}
	}
}

func (w *writer) keys(c mesh.Channel) animationSamplerJSON {
	if c.Interpolation == mesh.Cubic && len(c.Times) == 1 { // a spline needs two keys
		c.Interpolation, c.Values = mesh.Step, c.Values[1:2]
	}
	times := risingTimes(c.Times)
	return animationSamplerJSON{
		Interpolation: [...]string{mesh.Linear: "LINEAR", mesh.Step: "STEP", mesh.Cubic: "CUBICSPLINE"}[c.Interpolation],
		Input:         w.boundedFloats(len(times), plainData, func(i int) []float32 { return times[i : i+1] }),
		Output: w.floats(len(c.Values), plainData, func(i int) []float32 {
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
	length := fmath.Len(q)
	if length == 0 {
		return mgl32.Vec4{0, 0, 0, 1}
	}
	if math.Abs(float64(length)-1) > 1e-6 {
		q = fmath.Scale(q, 1/length)
	}
	for i := range q {
		q[i] = mgl32.Clamp(q[i], -1, 1)
	}
	return q
}

// motionError is how far dropping keys may move a piece's surface, in each channel, as a share of the piece's size.
const motionError = 0.002

// motion animates a node whose origin is at pivot, under a parent whose origin is at above.
func (w *writer) motion(node int, m *member, pivot, above geom.Vec) {
	if len(m.Motion) == 0 {
		return
	}
	shift, turn := mesh.Channel{Property: mesh.Translation}, mesh.Channel{Property: mesh.Rotation}
	previous := mgl32.Vec4{0, 0, 0, 1}
	for _, key := range m.Motion {
		q := rotationToWrite(key.Rotation.V.Vec4(key.Rotation.W))
		if fmath.Dot(q, previous) < 0 { // some players blend the numbers as they are, and would go the long way round
			q = fmath.Scale(q, -1)
		}
		previous = q
		at := geom.FromPose(key.Position, quatOf(q)).Apply(pivot).Sub(above)
		shift.Times = append(shift.Times, key.Time)
		shift.Values = append(shift.Values, at.Vec3().Vec4(0))
		turn.Values = append(turn.Values, q)
	}
	turn.Times = shift.Times
	low, high := m.Mesh.Bounds()
	size := geom.From(high).Sub(geom.From(low)).Len()
	channels := slices.Concat(
		thinned(shift, pivot.Sub(above).Vec3().Vec4(0), motionError*size),
		thinned(turn, mgl32.Vec4{0, 0, 0, 1}, 2*motionError), // in radians, at half the size from the pivot
	)
	w.animation(animationName{name: "break"}, channels, []int{node})
}

func quatOf(q mgl32.Vec4) mgl32.Quat { return mgl32.Quat{V: q.Vec3(), W: q[3]} }

// thinned returns the channel with only the keys that it needs, or nothing if it stays at rest.
// It splits each span at its worst key until none is out by more than the tolerance (Douglas and Peucker 1973).
func thinned(c mesh.Channel, rest mgl32.Vec4, tolerance float64) []mesh.Channel {
	blend, distance := blendShifts, shiftDistance
	if c.Property == mesh.Rotation {
		blend, distance = blendTurns, turnDistance
	}
	if !slices.ContainsFunc(c.Values, func(v mgl32.Vec4) bool { return distance(v, rest) > tolerance }) {
		return nil
	}
	kept, ends := []uint32{0}, []int{len(c.Times) - 1}
	for first := 0; first < len(c.Times)-1; {
		last := ends[len(ends)-1]
		worst, furthest := last, tolerance
		for i := first + 1; i < last && c.Times[last] > c.Times[first]; i++ {
			share := (c.Times[i] - c.Times[first]) / (c.Times[last] - c.Times[first])
			if miss := distance(c.Values[i], blend(c.Values[first], c.Values[last], share)); miss > furthest {
				worst, furthest = i, miss
			}
		}
		if worst != last {
			ends = append(ends, worst)
			continue
		}
		kept = append(kept, uint32(last))
		first, ends = last, ends[:len(ends)-1]
	}
	c.Times, c.Values = meshdata.Picked(c.Times, kept), meshdata.Picked(c.Values, kept)
	return []mesh.Channel{c}
}

func blendShifts(a, b mgl32.Vec4, share float32) mgl32.Vec4 {
	return fmath.AddScaled(a, b.Sub(a), share)
}

func shiftDistance(a, b mgl32.Vec4) float64 { return float64(fmath.Len(a.Sub(b))) }

// blendTurns takes the short way round, as glTF does.
func blendTurns(a, b mgl32.Vec4, share float32) mgl32.Vec4 {
	if fmath.Dot(a, b) < 0 {
		b = fmath.Scale(b, -1)
	}
	q := fmath.QuatSlerp(quatOf(a), quatOf(b), share)
	return q.V.Vec4(q.W)
}

// turnDistance is the angle between two rotations. A chord keeps the small angles that a dot product would round away.
func turnDistance(a, b mgl32.Vec4) float64 {
	chord := min(fmath.Len(a.Sub(b)), fmath.Len(a.Add(b)))
	return 4 * fmath.Asin(float64(float64(chord)/2))
}
