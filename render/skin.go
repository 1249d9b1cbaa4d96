package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/scene"
)

// influence is what moves one vertex. Each number has a joint in its upper half and a weight
// in its lower. It is kept out of [vertex], so that rigid meshes don't pay for it.
type influence [4]uint32

// bone is a joint that a mesh uses, with the box around the vertices that it moves.
type bone struct {
	joint int
	box
}

// bones are in the order of their joints.
type bones []bone

func (all *bones) include(b bone) {
	at, found := slices.BinarySearchFunc(*all, b.joint, func(each bone, joint int) int { return each.joint - joint })
	if found {
		(*all)[at].box = (*all)[at].with(b.box)
	} else {
		*all = slices.Insert(*all, at, b)
	}
}

// joints returns how long a pose must be.
func (all bones) joints() int { return all[len(all)-1].joint + 1 }

// posedBy reports whether a piece with these bones is drawn skinned.
func (all bones) posedBy(piece *scene.Piece) bool {
	return len(all) > 0 && len(piece.Skin) >= all.joints() && !piece.Ground
}

func (g *geometry) addInfluence(point mgl32.Vec3, skin poly.Influence) {
	var packed influence
	weights := skin.Weights
	total, sum, given := weights[0]+weights[1]+weights[2]+weights[3], float32(0), uint32(0)
	for i, joint := range skin.Joints {
		if weights[i] <= 0 {
			continue
		}
		g.bones.include(bone{int(joint), box{point, point}})
		// Rounding the running sum keeps the total exact, or a vertex would drift towards the world's origin.
		sum += weights[i]
		due := uint32(saturate(sum/total)*math.MaxUint16 + 0.5)
		packed[i] = uint32(joint)<<16 | (due - given)
		given = due
	}
	g.influences = append(g.influences, packed)
}

// palette holds the rows of the matrices, from bind pose to world, of the bones of a frame's skinned pieces.
type palette [][3]mgl32.Vec4

// add poses a piece's bones. It returns the piece's bounds in the world, and a hash that changes when a bone moves.
func (p *palette) add(bones bones, piece *scene.Piece, place mgl32.Mat4, lag float32) (world bounds, hash uint64) {
	const prime = 1099511628211 // FNV's
	var all box
	first := len(*p)
	*p = append(*p, make(palette, bones.joints())...)
	for i, b := range bones {
		matrix := piece.Skin[b.joint]
		if len(piece.PreviousSkin) == len(piece.Skin) {
			matrix = matrix.Add(piece.PreviousSkin[b.joint].Sub(matrix).Mul(lag))
		}
		// A vertex is a mean of points in these boxes, so it lies in the box around them.
		posed := b.bounds().placed(matrix).box()
		if i == 0 {
			all = posed
		}
		all = all.with(posed)
		matrix = place.Mul4(matrix)
		(*p)[first+b.joint] = [3]mgl32.Vec4{matrix.Row(0), matrix.Row(1), matrix.Row(2)}
		for _, x := range matrix {
			hash = (hash ^ uint64(math.Float32bits(x))) * prime
		}
	}
	return all.bounds().placed(place), hash
}
