package slicer

import (
	"fmt"
	"slices"

	"github.com/sunder/sunder/internal/surface/cut"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// CutRig slices a character in a pose, with the plane in that pose's space.
// Each piece's Mesh is in the pose too, so nothing moves at the cut.
//
// With [SkinnedToRigid] or a lower tier, that is all. With [SkinnedToSkinned]
// or [BonesFirst], each piece also has a Rig that shares the skeleton and
// animations, and gives that Mesh in this pose. Auto takes the first of those
// for a character that is one surface, and otherwise the second.
func CutRig(rig *mesh.Rig, pose mesh.Pose, plane Plane, o *Options) (Result, error) {
	posed, err := posedRig(rig, pose)
	if err != nil {
		return Result{}, err
	}
	var options Options
	if o != nil {
		options = *o
	}
	tier := options.Tier
	if tier == Auto {
		tier = BonesFirst
		if poly.SolidOf(posed).Connected {
			tier = SkinnedToSkinned
		}
	}
	if tier < SkinnedToRigid || tier > BonesFirst {
		return Cut(posed, plane, &options)
	}

	options.Tier = Auto
	bones := newBones(rig, pose)
	var grouping cut.Grouping
	if tier == BonesFirst || !poly.SolidOf(posed).Connected {
		grouping = cut.Grouping{Group: bones.group, Binding: tier == BonesFirst}
	}
	var back *unposer
	if tier != SkinnedToRigid {
		back = newUnposer(rig, bones.pose, poly.SolidOf(posed))
	}
	result, err := sever(posed, plane, &options, grouping, back)
	result.Tier = tier
	if err != nil || tier == SkinnedToRigid {
		return result, err
	}
	if !result.Severed {
		result.Pieces[0].Rig, result.Pieces[0].Root = rig, true
		return result, nil
	}
	result.Pieces[bones.rootPiece(result.Pieces)].Root = true
	return result, nil
}

// posedRig checks a rig and a pose, and returns the skin in that pose.
func posedRig(rig *mesh.Rig, pose mesh.Pose) (*mesh.Mesh, error) {
	if rig == nil || rig.Mesh == nil {
		return nil, mesh.ErrNoSkeleton
	}
	if err := (&mesh.Rig{Mesh: rig.Mesh, Skeleton: rig.Skeleton}).Check(); err != nil {
		return nil, err
	}
	if len(pose) != len(rig.Skeleton) {
		return nil, fmt.Errorf("the pose has %d joints, but the skeleton has %d", len(pose), len(rig.Skeleton))
	}
	if err := affordPose(poly.SolidOf(rig.Mesh)); err != nil {
		return nil, err
	}
	return rig.Mesh.Posed(pose)
}

// unposer takes the pieces of a posed skin back to the bind pose.
type unposer struct {
	rig      *mesh.Rig
	pose     []poly.Affine
	inverses []poly.Affine
	bound    map[*poly.Patch]*poly.Patch // by the patch that was posed from it
	seams    []*poly.Point
}

func newUnposer(rig *mesh.Rig, pose []poly.Affine, posed *poly.Solid) *unposer {
	u := &unposer{
		rig: rig, pose: pose, inverses: make([]poly.Affine, len(pose)),
		bound: make(map[*poly.Patch]*poly.Patch, len(posed.Patches)), seams: make([]*poly.Point, posed.SeamCount),
	}
	for i, p := range posed.Patches {
		u.bound[p] = poly.SolidOf(rig.Mesh).Patches[i]
	}
	for joint := range pose {
		u.inverses[joint] = pose[joint].Inverse()
	}
	return u
}

// unpose returns a piece in the bind pose. Patches that the blade didn't touch go back to
// the very ones that they were posed from, and the others through the inverse of their blended matrices.
func (u *unposer) unpose(piece poly.Solid) poly.Solid {
	var shared, fresh []*poly.Patch
	for _, p := range piece.Patches {
		original := u.bound[p]
		if original != nil {
			shared = append(shared, original)
		} else {
			fresh = append(fresh, p)
		}
	}
	piece.Patches = slices.Concat(shared, poly.Deformed(fresh, piece.Layout, u.inverse))
	keepSeams(piece.Patches, len(shared), u.seams)
	piece.Box = poly.Bounds(piece.Patches)
	return piece
}

func (u *unposer) inverse(to *poly.Affine, influence *poly.Influence) {
	if influence.Weights[1] == 0 {
		*to = u.inverses[influence.Joints[0]]
		return
	}
	to.Blend(u.pose, influence)
	*to = to.Inverse()
}

// keepSeams gives the fresh patches, which follow the shared ones, the shared
// ones' very points where they meet. There and back, a point would be a rounding off, which is a crack.
func keepSeams(patches []*poly.Patch, shared int, seams []*poly.Point) {
	if shared == 0 {
		return
	}
	for _, p := range patches[:shared] {
		for _, seam := range p.Seams {
			seams[seam.ID] = &p.Points[seam.Point]
		}
	}
	for _, p := range patches[shared:] {
		for _, seam := range p.Seams {
			if int(seam.ID) < len(seams) && seams[seam.ID] != nil {
				p.Points[seam.Point] = *seams[seam.ID]
			}
		}
		p.Box = poly.BoundPoints(p.Points)
	}
}
