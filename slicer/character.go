package slicer

import (
	"fmt"
	"slices"

	"github.com/sunder/sunder/internal/cut"
	"github.com/sunder/sunder/internal/poly"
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
	if rig == nil || rig.Mesh == nil {
		return Result{}, mesh.ErrNoSkeleton
	}
	if err := (&mesh.Rig{Mesh: rig.Mesh, Skeleton: rig.Skeleton}).Check(); err != nil {
		return Result{}, err
	}
	if len(pose) != len(rig.Skeleton) {
		return Result{}, fmt.Errorf("the pose has %d joints, but the skeleton has %d", len(pose), len(rig.Skeleton))
	}
	posed, err := rig.Mesh.Posed(pose)
	if err != nil {
		return Result{}, err
	}
	var options Options
	if o != nil {
		options = *o
	}
	tier := options.Tier
	if tier == Auto {
		if tier = BonesFirst; solidOf(posed).Connected {
			tier = SkinnedToSkinned
		}
	}
	if tier < SkinnedToRigid || tier > BonesFirst {
		return Cut(posed, plane, &options)
	}

	options.Tier = Auto
	bones := newBones(rig, pose)
	var grouping *cut.Grouping
	if tier == BonesFirst || !solidOf(posed).Connected {
		grouping = &cut.Grouping{Group: bones.group, Binding: tier == BonesFirst}
	}
	result, err := sever(posed, plane, &options, grouping)
	if result.Tier = tier; err != nil || tier == SkinnedToRigid {
		return result, err
	}
	if !result.Severed {
		result.Pieces[0].Rig, result.Pieces[0].Root = rig, true
		return result, nil
	}
	bones.unpose(solidOf(posed), result.Pieces)
	result.Pieces[bones.rootPiece(result.Pieces)].Root = true
	return result, nil
}

func solidOf(m *mesh.Mesh) *poly.Solid { return (*poly.Mesh[mesh.Material])(m).Solid() }

// unpose gives each piece a rig. Patches that the blade didn't touch go back to
// the very ones that they were posed from, and the others through the inverse of their blended matrices.
func (b *bones) unpose(posed *poly.Solid, pieces []Piece) {
	bound := make(map[*poly.Patch]*poly.Patch, len(posed.Patches))
	for i, p := range posed.Patches {
		bound[p] = solidOf(b.rig.Mesh).Patches[i]
	}
	inverses := make([]poly.Affine, len(b.pose))
	for joint := range inverses {
		inverses[joint] = b.pose[joint].Inverse()
	}
	seams := make([]*poly.Point, posed.SeamCount)
	for i := range pieces {
		solid := *solidOf(pieces[i].Mesh)
		patches, fresh := make([]*poly.Patch, 0, len(solid.Patches)), []*poly.Patch(nil)
		for _, p := range solid.Patches {
			if original := bound[p]; original != nil {
				patches = append(patches, original)
			} else {
				fresh = append(fresh, p)
			}
		}
		solid.Patches = slices.Concat(patches, poly.Deformed(fresh, func(to *poly.Affine, influence *poly.Influence) {
			if influence.Weights[1] == 0 {
				*to = inverses[influence.Joints[0]]
				return
			}
			to.Blend(b.pose, influence)
			*to = to.Inverse()
		}))
		keepSeams(solid.Patches, len(patches), seams)
		solid.Box = poly.Bounds(solid.Patches)
		materials := (*poly.Mesh[mesh.Material])(pieces[i].Mesh).Materials()
		pieces[i].Rig = &mesh.Rig{Mesh: (*mesh.Mesh)(poly.NewMesh(solid, materials)), Skeleton: b.rig.Skeleton, Animations: b.rig.Animations}
	}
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
