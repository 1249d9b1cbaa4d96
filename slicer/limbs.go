package slicer

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// Skin that is too little to be a limb of its own moves with the limb above it.
const (
	leastLimbArea  = 0.008 // against the square of the skeleton's size
	leastLimbShare = 0.03  // of the whole skin
	smallPieceLimb = 0.25  // a share that is a limb, however small the piece
	leastBoneArea  = 0.3   // against the square of a bone's length, for those that meet at a hinge
)

// Limb is one rigid body of a ragdoll.
type Limb struct {
	// Joints move as one with the limb, and the first is its own. Every joint of the skeleton is in one limb.
	Joints []int
	Parent int          // an earlier limb, or −1 for the first
	Pivot  mgl32.Vec3   // where it hangs from its parent
	Points []mgl32.Vec3 // the outermost of its skin, to make a hull of
	Share  float32      // of the skin's area
}

// Limbs divides a character, or a piece of one, into the bodies of a ragdoll. Posed
// must be the rig's mesh in the pose. With just one limb, the piece is rigid.
// Hinges are joints, such as knees, whose two bones are limbs if they have skin, however small they are against the whole.
func Limbs(rig *mesh.Rig, pose mesh.Pose, posed *mesh.Mesh, hinges ...int) ([]Limb, error) {
	if rig == nil || posed == nil || !posed.Skinned() || len(pose) != len(rig.Skeleton) || len(pose) < poly.SolidOf(posed).Joints {
		return nil, mesh.ErrNoSkeleton
	}
	if err := (&mesh.Rig{Mesh: rig.Mesh, Skeleton: rig.Skeleton}).Check(); err != nil {
		return nil, err
	}
	b := newBones(rig, pose)
	areas, total, extent := make([]float64, len(pose)), 0.0, geom.EmptyBox()
	b.skinAreas(poly.SolidOf(posed), -1, func(joint uint16, area float64) { areas[joint], total = areas[joint]+area, total+area })
	for joint := range pose {
		extent = extent.With(b.origin(joint))
	}
	leads := b.leadJoints(slices.Clone(areas), geom.Clamp(leastLimbArea*extent.Size().Len2(), leastLimbShare*total, smallPieceLimb*total), hinges)

	limbs, limbOf := []Limb{{Joints: []int{leads[0]}, Parent: -1, Pivot: b.origin(leads[0]).Vec3()}}, make([]int, len(pose))
	for joint := range pose {
		if parent := rig.Skeleton[joint].Parent; parent >= 0 {
			limbOf[joint] = limbOf[parent]
		}
		switch {
		case joint == leads[0]:
			limbOf[joint] = 0
		case slices.Contains(leads, joint):
			limbs, limbOf[joint] = append(limbs, Limb{Joints: []int{joint}, Parent: limbOf[joint], Pivot: b.origin(joint).Vec3()}), len(limbs)
		default:
			limbs[limbOf[joint]].Joints = append(limbs[limbOf[joint]].Joints, joint)
		}
		limbs[limbOf[joint]].Share += float32(areas[joint] / max(total, math.SmallestNonzeroFloat32))
	}
	outline(posed, limbs, limbOf)
	return limbs, nil
}

// leadJoints returns the joints that have enough skin, with what their small descendants pass up to them. The topmost is first.
func (b *bones) leadJoints(areas []float64, enough float64, hinges []int) (leads []int) {
	aboveHinge := make([]bool, len(areas))
	for joint := len(areas) - 1; joint >= 0; joint-- {
		parent, least := b.rig.Skeleton[joint].Parent, enough
		hinge := parent >= 0 && slices.Contains(hinges, joint)
		if hinge || aboveHinge[joint] {
			least = min(least, leastBoneArea*b.lengthSquared(joint))
		}
		if b.used[joint] && areas[joint] >= least {
			leads = append(leads, joint)
			if hinge {
				aboveHinge[parent] = true
			}
		} else if parent >= 0 {
			areas[parent] += areas[joint]
		}
	}
	if slices.Reverse(leads); leads == nil {
		return []int{b.root}
	}
	return leads
}

// lengthSquared measures a bone to its joint's farthest child. One with no end is taken to be as long as its parent.
func (b *bones) lengthSquared(joint int) (longest float64) {
	for child, j := range b.rig.Skeleton {
		if j.Parent == joint {
			longest = max(longest, b.origin(child).Sub(b.origin(joint)).Len2())
		}
	}
	if parent := b.rig.Skeleton[joint].Parent; longest == 0 && parent >= 0 {
		return b.origin(joint).Sub(b.origin(parent)).Len2()
	}
	return longest
}

// outline gives each limb its farthest points along the axes and the diagonals between them.
func outline(posed *mesh.Mesh, limbs []Limb, limbOf []int) {
	const axes = 13
	type extremes struct {
		low, high [axes]float32
		points    [2 * axes]mgl32.Vec3
		begun     bool
	}
	found := make([]extremes, len(limbs))
	for _, patch := range poly.SolidOf(posed).Patches {
		for i, p := range patch.Points {
			e, x, y, z := &found[limbOf[patch.Skin[i].Joints[0]]], p.X, p.Y, p.Z
			for axis, along := range [axes]float32{x, y, z, x + y, x - y, x + z, x - z, y + z, y - z, x + y + z, x + y - z, x - y + z, x - y - z} {
				if along < e.low[axis] || !e.begun {
					e.low[axis], e.points[2*axis] = along, mgl32.Vec3{x, y, z}
				}
				if along > e.high[axis] || !e.begun {
					e.high[axis], e.points[2*axis+1] = along, mgl32.Vec3{x, y, z}
				}
			}
			e.begun = true
		}
	}
	for i := range limbs {
		for _, p := range found[i].points {
			if !slices.Contains(limbs[i].Points, p) {
				limbs[i].Points = append(limbs[i].Points, p)
			}
		}
	}
}
