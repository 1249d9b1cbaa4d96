package figure

import (
	"math"
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// Angles are in radians.
const (
	limbCone, trunkCone = 1.3, 0.6 // that a ball joint bends from the pose in which it went limp
	limbTwist           = 0.4
	fullBend            = 2.4 // of a knee or an elbow, from straight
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
	anatomy := newAnatomy(f.Rig)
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
		if axis, limits, ok := f.hinge(l.Joint, anatomy); ok {
			joint.Axis = axis
			joint.Def = physics.JointDef{Kind: physics.Hinge, Twist: limits}
		} else {
			joint.Def = physics.JointDef{Cone: limbCone, Twist: physics.Range{Low: -limbTwist, High: limbTwist}}
			if inTrunk := borne[i] > f.Mass/3 && len(f.Limbs) > 4; inTrunk {
				joint.Def.Cone = trunkCone
			}
		}
		// A long limb that is held by its middle, such as a sword, would otherwise turn slowly for many seconds.
		lever := max(bone.Len(), l.Bounds.Size().Len()/2, thinnestLimb)
		joint.Def.Friction = jointFriction * l.Mass.Total * float32(lever)
		joints = append(joints, joint)
	}
	return joints
}

// hinge returns the axis about which a knee or an elbow bends, and how far it may turn from the figure's pose.
func (f *Figure) hinge(joint int, a *anatomy) (axis geom.Vec, limits physics.Range, ok bool) {
	axis, ok = a.bendAxis(joint)
	if !ok {
		return axis, limits, false
	}
	upper, lower := a.bones(joint)
	above := a.turnFromRest(f.Pose, f.Rig.Skeleton[joint].Parent)
	axis, upper, lower = above.Rotate(axis), above.Rotate(upper), a.turnFromRest(f.Pose, joint).Rotate(lower)
	bend := fmath.Atan2(upper.Cross(lower).Dot(axis), upper.Dot(lower))
	limits = physics.Range{Low: float32(min(-bend, 0) - hingeSlack), High: float32(max(fullBend-bend, 0) + hingeSlack)}
	return axis, limits, axis.Finite() && limits.Low > -math.Pi && limits.High < math.Pi
}
