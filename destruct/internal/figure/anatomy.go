package figure

import (
	"math"
	"slices"
	"strings"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

const (
	clearBend   = 0.35 // the sine of a bend that shows which way its joint goes
	poseSamples = 32   // from all of a rig's animations together
	twinShare   = 0.9  // a left bone is at least this long against its right one
	footShare   = 0.25 // of the skeleton's height, within which a limb that ends there is a leg
)

// anatomy finds a rig's knees and elbows, and which way they bend. All is in the rig's rest pose.
type anatomy struct {
	rig      *mesh.Rig
	rest     mesh.Pose
	origins  []geom.Vec
	children [][]int
	roles    []role
	samples  []mesh.Pose // found when first needed
}

type role uint8

const (
	other role = iota
	knee
	elbow
)

func newAnatomy(rig *mesh.Rig) *anatomy {
	a := &anatomy{rig: rig, rest: rig.Pose(nil, 0), children: make([][]int, len(rig.Skeleton))}
	for i, joint := range rig.Skeleton {
		bound := geom.FromMat(joint.InverseBind.Mat3()).Solve(geom.From(joint.InverseBind.Col(3).Vec3()).Neg())
		a.origins = append(a.origins, geom.From(fmath.TransformCoordinate(bound.Vec3(), a.rest[i])))
		a.roles = append(a.roles, roleByName(rig.Skeleton, i))
		if joint.Parent >= 0 {
			a.children[joint.Parent] = append(a.children[joint.Parent], i)
		}
	}
	if slices.Max(a.roles) == other {
		a.findRolesByShape()
	}
	return a
}

// hinges returns the knees and the elbows.
func (a *anatomy) hinges() (joints []int) {
	for joint, role := range a.roles {
		if role != other {
			joints = append(joints, joint)
		}
	}
	return joints
}

func roleByName(skeleton mesh.Skeleton, joint int) role {
	named := func(joint int, words ...string) bool {
		if joint < 0 {
			return false
		}
		name := strings.ReplaceAll(strings.ToLower(skeleton[joint].Name), "armature", "")
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
	}
	parent := skeleton[joint].Parent
	if parent < 0 || named(joint, "twist", "roll") {
		return other
	}
	// Rigs differ in their words, but the hinge is the second joint that is named for the limb.
	second := func(words ...string) bool {
		return named(joint, words...) && named(parent, words...) && !named(skeleton[parent].Parent, words...)
	}
	switch {
	case second("leg", "thigh", "knee", "shin", "calf"), named(joint, "knee") && !named(parent, "knee"):
		return knee
	case second("arm", "elbow"), named(joint, "elbow") && !named(parent, "elbow"):
		return elbow
	}
	return other
}

// findRolesByShape is for a rig whose names say nothing. Limbs come in pairs
// that leave one joint, and each has its hinge between its two longest bones.
func (a *anatomy) findRolesByShape() {
	extent := geom.EmptyBox()
	for _, origin := range a.origins {
		extent = extent.With(origin)
	}
	for _, chains := range a.children {
		for i, first := range chains {
			left, leftSpan := a.middleOf(first)
			for _, second := range chains[:i] {
				right, rightSpan := a.middleOf(second)
				if min(leftSpan, rightSpan) <= twinShare*max(leftSpan, rightSpan) {
					continue
				}
				a.roles[left], a.roles[right] = elbow, elbow
				if end := a.origins[a.children[left][0]]; end.Y < extent.Min.Y+float64(footShare*extent.Size().Y) {
					a.roles[left], a.roles[right] = knee, knee
				}
			}
		}
	}
}

// middleOf follows a chain until it forks. It returns the joint whose shorter bone is longest, and that length.
func (a *anatomy) middleOf(first int) (middle int, span float64) {
	for joint := first; len(a.children[joint]) == 1; {
		parent := joint
		joint = a.children[parent][0]
		if len(a.children[joint]) == 0 {
			break
		}
		shorter := min(a.origins[joint].Sub(a.origins[parent]).Len(), a.origins[a.tip(joint)].Sub(a.origins[joint]).Len())
		if shorter > span {
			middle, span = joint, shorter
		}
	}
	return middle, span
}

// tip returns a joint's farthest child, which is the end of its bone, or else the joint.
func (a *anatomy) tip(joint int) int {
	tip := joint
	for _, child := range a.children[joint] {
		if a.origins[child].Sub(a.origins[joint]).Len2() > a.origins[tip].Sub(a.origins[joint]).Len2() {
			tip = child
		}
	}
	return tip
}

// bones returns the directions of the bones above and below a joint.
func (a *anatomy) bones(joint int) (upper, lower geom.Vec) {
	upper = a.origins[joint].Sub(a.origins[a.rig.Skeleton[joint].Parent]).Unit()
	if tip := a.tip(joint); tip != joint {
		return upper, a.origins[tip].Sub(a.origins[joint]).Unit()
	}
	return upper, upper
}

func (a *anatomy) turnFromRest(pose mesh.Pose, joint int) geom.Quat {
	return rotationOf(geom.FromMat(pose[joint].Mat3()).Mul(geom.FromMat(a.rest[joint].Mat3()).Inverse()))
}

// bendAxis returns the axis of a knee or an elbow. It bends the way that it does in
// the rig's poses. If it is straight in them all, a foot goes backwards and a hand forwards.
func (a *anatomy) bendAxis(joint int) (axis geom.Vec, ok bool) {
	if a.roles[joint] == other {
		return axis, false
	}
	upper, lower := a.bones(joint)
	most := 0.0
	for _, pose := range a.poses() {
		bent := a.turnFromRest(pose, a.rig.Skeleton[joint].Parent).Inverse().Mul(a.turnFromRest(pose, joint))
		bend := upper.Cross(bent.Rotate(lower))
		axis, most = axis.AddScaled(bend, bend.Len()), max(most, bend.Len())
	}
	if most >= clearBend {
		return axis.Unit(), true
	}
	axis = upper.Cross(a.forward())
	if a.roles[joint] == knee {
		axis = axis.Neg()
	}
	return axis.Unit(), axis.Len() >= clearBend
}

// poses returns the rest pose, and others from all through the animations.
func (a *anatomy) poses() []mesh.Pose {
	if a.samples != nil {
		return a.samples
	}
	a.samples = []mesh.Pose{a.rest}
	for i := 0; i < poseSamples && len(a.rig.Animations) > 0; i++ {
		animation := &a.rig.Animations[i*len(a.rig.Animations)/poseSamples]
		_, phase := math.Modf(float64(float64(i) * math.Phi))
		a.samples = append(a.samples, a.rig.Pose(animation, float32(phase)*animation.Duration()))
	}
	return a.samples
}

// forward returns the way that the toes point, or +z if there are none.
func (a *anatomy) forward() geom.Vec {
	var sum geom.Vec
	for joint, role := range a.roles {
		if role == knee {
			_, shin := a.bones(joint)
			ankle := a.tip(joint)
			foot := a.origins[a.tip(ankle)].Sub(a.origins[ankle]).Unit()
			sum = sum.Add(foot.AddScaled(shin, -foot.Dot(shin)))
		}
	}
	if sum.Len() < clearBend {
		return geom.V(0, 0, 1)
	}
	return sum.Unit()
}
