package slicer

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/cut"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// bones is a skeleton in a pose, as far as one skin uses it.
type bones struct {
	rig  *mesh.Rig
	pose []poly.Affine
	// root is the joint that carries the most skin, its descendants' included, of those that move any themselves.
	root int
	// above is each joint's nearest ancestor that moves some skin, or else the root.
	above []int
	used  []bool
	// bearer is the joint itself, or for a prop such as a helmet or a sword, the joint that it is fixed to.
	bearer []uint16
}

func newBones(rig *mesh.Rig, pose mesh.Pose) *bones {
	n := len(rig.Skeleton)
	b := &bones{rig: rig, pose: poly.PoseOf(pose), above: make([]int, n), used: make([]bool, n)}
	carried := b.findBearers()
	for joint, count := range carried {
		b.used[joint] = count > 0
	}
	for joint, most := n-1, 0; joint >= 0; joint-- {
		if parent := rig.Skeleton[joint].Parent; parent >= 0 {
			carried[parent] += carried[joint]
		}
		if b.used[joint] && carried[joint] >= most {
			b.root, most = joint, carried[joint]
		}
	}
	for joint := range n {
		switch parent := rig.Skeleton[joint].Parent; {
		case parent < 0:
			b.above[joint] = b.root
		case b.used[parent]:
			b.above[joint] = parent
		default:
			b.above[joint] = b.above[parent]
		}
	}
	return b
}

// findBearers returns how many points each joint moves most, its props' included. A
// prop is a joint that no animation moves, and that shares its skin with no other.
func (b *bones) findBearers() []int {
	n := len(b.rig.Skeleton)
	points, free := make([]int, n), make([]bool, n)
	for _, p := range poly.SolidOf(b.rig.Mesh).Patches {
		for i := range p.Skin {
			joint := p.Skin[i].Joints[0]
			points[joint], free[joint] = points[joint]+1, free[joint] || p.Skin[i].Weights[1] > 0
		}
	}
	for _, animation := range b.rig.Animations {
		for i := range animation.Channels {
			if joint := animation.Channels[i].Joint; joint >= 0 && joint < n {
				free[joint] = true
			}
		}
	}
	branch := make([]bool, n) // something that moves freely hangs from it
	for joint := n - 1; joint >= 0; joint-- {
		if parent := b.rig.Skeleton[joint].Parent; parent >= 0 && (free[joint] || branch[joint]) {
			branch[parent] = true
		}
	}
	b.bearer = make([]uint16, n)
	for joint := range n {
		b.bearer[joint] = uint16(joint)
		if parent := b.rig.Skeleton[joint].Parent; parent >= 0 && !free[joint] && len(b.rig.Animations) > 0 && !branch[joint] {
			b.bearer[joint] = b.bearer[parent]
			points[b.bearer[joint]], points[joint] = points[b.bearer[joint]]+points[joint], 0
		}
	}
	return points
}

// origin returns where a joint is in the pose.
func (b *bones) origin(joint int) geom.Vec {
	bind := poly.PoseOf(mesh.Pose{b.rig.Skeleton[joint].InverseBind})[0].Inverse()
	return b.pose[joint].Linear.Apply(bind.Shift).Add(b.pose[joint].Shift)
}

// rootPiece returns the piece that has most of the root's skin.
func (b *bones) rootPiece(pieces []Piece) (best int) {
	most := -1.0
	for i, piece := range pieces {
		area := 0.0
		b.skinAreas(poly.SolidOf(piece.Mesh), b.root, func(_ uint16, share float64) { area += share })
		if area > most {
			best, most = i, area
		}
	}
	return best
}

// skinAreas shares each face's area among the main joints of its corners. Only is one joint to look at, or −1 for all.
func (b *bones) skinAreas(solid *poly.Solid, only int, add func(joint uint16, area float64)) {
	for _, p := range solid.Patches {
		wanted := only < 0
		for i := 0; i < len(p.Skin) && !wanted; i++ {
			wanted = int(b.bearer[p.Skin[i].Joints[0]]) == only
		}
		for f, start := 0, int32(0); wanted && f < len(p.Faces); f, start = f+1, p.Faces[f].End {
			ring := p.Corners[start:p.Faces[f].End]
			share := poly.AreaVector(p.Points, ring).Len() / float64(len(ring))
			for _, c := range ring {
				if joint := b.bearer[p.Skin[c.Point].Joints[0]]; only < 0 || int(joint) == only {
					add(joint, share)
				}
			}
		}
	}
}

// group cuts the skeleton, and groups the shells that are left on the same part of it.
//
// Each joint has two halves, one on each side of the plane, which are one unless the
// blade went through its skin or its bone. A joint hangs from the half of its parent on its own side.
func (b *bones) group(blade cut.Blade, shells []cut.Shell) []int32 {
	sideOf := func(p geom.Vec) int8 { return int8(math.Copysign(1, blade.Plane.Distance(p))) }
	half := func(joint int, side int8) int32 { return int32(len(shells) + 2*joint + int(side+1)/2) }
	severed := b.severed(blade, shells)
	var parts sets.Forest
	parts.Reset(len(shells) + 2*len(b.used))
	for joint, used := range b.used {
		if !used {
			continue
		}
		if !severed[joint] {
			parts.Join(half(joint, -1), half(joint, 1))
		}
		side := sideOf(b.origin(joint))
		parts.Join(half(joint, side), half(b.above[joint], side))
	}
	for i, shell := range shells {
		for _, p := range shell.Patches {
			last := int32(poly.None)
			for at := range p.Points {
				side := shell.Side
				if side == 0 {
					side = sideOf(p.Points[at].Vec())
				}
				if part := half(int(b.bearer[p.Skin[at].Joints[0]]), side); part != last {
					last = part
					parts.Join(int32(i), part)
				}
			}
		}
	}
	for i := range shells {
		parts[i] = parts.Root(int32(i))
	}
	return parts[:len(shells)]
}

// severed marks the joints whose skin has a cap, or whose bone the blade crossed.
func (b *bones) severed(blade cut.Blade, shells []cut.Shell) []bool {
	severed := make([]bool, len(b.used))
	for _, shell := range shells {
		for _, p := range shell.Patches {
			if low, high := blade.Plane.Span(p.Box); !shell.Capped || low > blade.Slack || high < -blade.Slack {
				continue
			}
			for i, point := range p.Points {
				if math.Abs(blade.Plane.Distance(point.Vec())) <= blade.Slack && blade.Reaches(point.Vec()) {
					severed[b.bearer[p.Skin[i].Joints[0]]] = true
				}
			}
		}
	}
	for joint, used := range b.used {
		if !used {
			continue
		}
		from, to := b.origin(b.above[joint]), b.origin(joint)
		if start, end := blade.Plane.Distance(from), blade.Plane.Distance(to); start*end < 0 && blade.Reaches(from.Lerp(to, start/(start-end))) {
			severed[b.above[joint]] = true
		}
	}
	return severed
}
