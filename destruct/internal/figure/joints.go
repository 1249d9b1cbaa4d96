package figure

import (
	"math"
	"slices"
	"strings"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// Angles are in radians.
const (
	limbCone, trunkCone = 1.3, 0.6 // that a ball joint bends from the pose in which it went limp
	limbTwist           = 0.4
	fullBend            = 2.4  // of a knee or an elbow, from straight
	clearBend           = 0.35 // a rest pose that is bent more than this shows which way its joint goes
	hingeSlack          = 0.03

	jointFriction = 0.15 * 9.81 // m/s²: a joint holds out this share of its limb's weight
)

// Joint ties a limb to its parent. Its anchor and axis are in the figure's pose.
type Joint struct {
	Parent, Limb int
	Anchor, Axis geom.Vec
	Def          physics.JointDef // with no bodies or frames
}

// Joints returns the joints of the figure as a ragdoll. Knees and elbows are hinges that bend one way.
func (f *Figure) Joints() []Joint {
	rest := f.Rig.Pose(nil, 0)
	var joints []Joint
	borne := make([]float32, len(f.Limbs)) // by each limb, itself included
	for i, l := range slices.Backward(f.Limbs) {
		borne[i] += l.Mass.Total
		if l.Parent < 0 {
			continue
		}
		borne[l.Parent] += borne[i]
		bone := l.Centre.Sub(l.Pivot)
		joint := Joint{Parent: l.Parent, Limb: i, Anchor: l.Pivot, Axis: bone}
		if axis, limits, ok := f.hinge(l, rest); ok {
			joint.Axis = axis
			joint.Def = physics.JointDef{Kind: physics.Hinge, Twist: limits}
		} else {
			joint.Def = physics.JointDef{Cone: limbCone, Twist: physics.Range{Low: -limbTwist, High: limbTwist}}
			if inTrunk := borne[i] > f.Mass/3 && len(f.Limbs) > 4; inTrunk {
				joint.Def.Cone = trunkCone
			}
		}
		joint.Def.Friction = jointFriction * l.Mass.Total * float32(max(bone.Len(), thinnestLimb))
		joints = append(joints, joint)
	}
	return joints
}

// hinge returns the axis about which a knee or an elbow bends, and how far it may turn from the figure's pose.
func (f *Figure) hinge(l Limb, rest mesh.Pose) (axis geom.Vec, limits physics.Range, ok bool) {
	skeleton := f.Rig.Skeleton
	towards, ok := bendOf(skeleton, l.Joint)
	if !ok {
		return axis, limits, false
	}
	origin := func(joint int) geom.Vec {
		return geom.From(rest[joint].Mul4(skeleton[joint].InverseBind.Inv()).Col(3).Vec3())
	}
	turnFromRest := func(joint int) geom.Quat {
		return rotationOf(geom.FromMat(f.Pose[joint].Mat3()).Mul(geom.FromMat(rest[joint].Mat3()).Inverse()))
	}
	parent := skeleton[l.Joint].Parent
	upper := origin(l.Joint).Sub(origin(parent)).Unit()
	lower := upper
	if child := slices.IndexFunc(skeleton, func(j mesh.Joint) bool { return j.Parent == l.Joint }); child >= 0 {
		lower = origin(child).Sub(origin(l.Joint)).Unit()
	}
	axis = upper.Cross(lower)
	if axis.Len() < clearBend {
		axis = upper.Cross(towards)
	}
	if !(axis.Len() >= clearBend) {
		return axis, limits, false
	}
	axis = turnFromRest(parent).Rotate(axis.Unit())
	upper, lower = turnFromRest(parent).Rotate(upper), turnFromRest(l.Joint).Rotate(lower)
	bend := math.Atan2(upper.Cross(lower).Dot(axis), upper.Dot(lower))
	limits = physics.Range{Low: float32(min(-bend, 0) - hingeSlack), High: float32(max(fullBend-bend, 0) + hingeSlack)}
	return axis, limits, axis.Finite() && limits.Low > -math.Pi && limits.High < math.Pi
}

// bendOf knows knees and elbows by their names, and returns the way that
// the foot or the hand goes as they bend, for a character that faces +z.
func bendOf(skeleton mesh.Skeleton, joint int) (towards geom.Vec, ok bool) {
	named := func(joint int, words ...string) bool {
		if joint < 0 {
			return false
		}
		name := strings.ReplaceAll(strings.ToLower(skeleton[joint].Name), "armature", "")
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	parent := skeleton[joint].Parent
	if parent < 0 || named(joint, "twist", "roll") {
		return towards, false
	}
	// Rigs differ in their words, but the hinge is the second joint that is named for the limb.
	second := func(words ...string) bool {
		return named(joint, words...) && named(parent, words...) && !named(skeleton[parent].Parent, words...)
	}
	switch {
	case second("leg", "thigh", "knee", "shin", "calf"), named(joint, "knee") && !named(parent, "knee"):
		return geom.V(0, 0, -1), true
	case second("arm", "elbow"), named(joint, "elbow") && !named(parent, "elbow"):
		return geom.V(0, 0, 1), true
	}
	return towards, false
}
