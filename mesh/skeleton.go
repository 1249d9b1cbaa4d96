package mesh

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// MaxJoints is the most joints in a skeleton.
const MaxJoints = 60_000

// Transform scales, then rotates, then translates. Its zero value is not the identity; see [NoTransform].
type Transform struct {
	Translation mgl32.Vec3
	Rotation    mgl32.Quat
	Scale       mgl32.Vec3
}

// NoTransform returns the identity.
func NoTransform() Transform {
	return Transform{Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}}
}

// Mat4 returns the transform as a matrix.
func (t Transform) Mat4() mgl32.Mat4 {
	m := geom.FromQuat(t.Rotation).Mat()
	column := func(v geom.Vec, scale float32) mgl32.Vec4 { return fmath.Scale(v.Vec3(), scale).Vec4(0) }
	return mgl32.Mat4FromCols(column(m.X, t.Scale[0]), column(m.Y, t.Scale[1]), column(m.Z, t.Scale[2]), t.Translation.Vec4(1))
}

// Joint is a bone, or any other node that carries bones.
type Joint struct {
	Name        string
	Parent      int        // an earlier joint, or −1
	Rest        Transform  // from the parent, where no animation says otherwise
	InverseBind mgl32.Mat4 // from the mesh's coordinates to the joint's
}

// Skeleton is a forest of joints, parents first.
type Skeleton []Joint

// Rig is a character: a skinned mesh in its bind pose, and what moves it. Rigs share their parts, so don't change one that is in use.
type Rig struct {
	Mesh       *Mesh
	Skeleton   Skeleton
	Animations []Animation
}

// Pose is a matrix for each joint, which takes its skin from the bind pose to where it is now.
type Pose []mgl32.Mat4

// Check reports what is wrong with a rig that was put together by hand.
func (r *Rig) Check() error {
	if r == nil || r.Mesh == nil || !r.Mesh.Skinned() || len(r.Skeleton) == 0 {
		return ErrNoSkeleton
	}
	needed := r.Mesh.solid().Joints
	if len(r.Skeleton) < needed || len(r.Skeleton) > MaxJoints {
		return fmt.Errorf("the skeleton has %d joints; the mesh needs %d, and the limit is %d", len(r.Skeleton), needed, MaxJoints)
	}
	for i, joint := range r.Skeleton {
		if joint.Parent < -1 || joint.Parent >= i {
			return fmt.Errorf("joint %d (%s) has the parent %d, which is not before it", i, joint.Name, joint.Parent)
		}
		rest := joint.Rest.Mat4()
		if !geom.Finite(rest[:]...) || !geom.Finite(joint.InverseBind[:]...) {
			return fmt.Errorf("joint %d (%s) has a transform that is not finite", i, joint.Name)
		}
	}
	for i := range r.Animations {
		err := r.Animations[i].check(len(r.Skeleton))
		if err != nil {
			return fmt.Errorf("animation %d (%s): %w", i, r.Animations[i].Name, err)
		}
	}
	return nil
}

// Pose returns the pose at a time in seconds, which is held within the animation's
// length. A nil animation gives the rest pose. A nil rig gives a nil pose; any other must pass [Rig.Check].
func (r *Rig) Pose(a *Animation, time float32) Pose {
	if r == nil {
		return nil
	}
	locals := make([]Transform, len(r.Skeleton))
	for i := range locals {
		locals[i] = r.Skeleton[i].Rest
	}
	if a != nil {
		a.apply(locals, time)
	}
	pose := make(Pose, len(locals))
	for i := range pose {
		pose[i] = locals[i].Mat4()
		if r.Skeleton[i].Parent >= 0 {
			pose[i] = fmath.Mul4(pose[r.Skeleton[i].Parent], pose[i])
		}
	}
	for i := range pose {
		pose[i] = fmath.Mul4(pose[i], r.Skeleton[i].InverseBind)
	}
	return pose
}
