package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene"
)

// influence is what moves one vertex. Each number has an index into the mesh's bones in its
// upper half and a weight in its lower. It is kept out of [vertex], so that rigid meshes don't pay for it.
type influence [4]uint32

// bone is a joint that a mesh uses, with the box around the vertices that it moves.
type bone struct {
	joint int
	box
}

type box struct{ low, high mgl32.Vec3 }

func (b box) with(other box) box {
	for i := range 3 {
		b.low[i], b.high[i] = min(b.low[i], other.low[i]), max(b.high[i], other.high[i])
	}
	return b
}

// distance returns how far a point is outside the box.
func (b box) distance(point mgl32.Vec3) float32 {
	for i, x := range point {
		point[i] = max(b.low[i]-x, x-b.high[i], 0)
	}
	return point.Len()
}

func (b box) bounds() bounds {
	half := b.high.Sub(b.low).Mul(0.5)
	return bounds{b.low.Add(half), [3]mgl32.Vec3{{half[0], 0, 0}, {0, half[1], 0}, {0, 0, half[2]}}}
}

func (b bounds) box() box {
	half := mgl32.Vec3{b.reach(mgl32.Vec3{1, 0, 0}), b.reach(mgl32.Vec3{0, 1, 0}), b.reach(mgl32.Vec3{0, 0, 1})}
	return box{b.centre.Sub(half), b.centre.Add(half)}
}

// addInfluence packs a vertex's joints and weights. boneOf holds the index of each joint that has been met.
func (g *geometry) addInfluence(data *mesh.Data, index uint32, boneOf map[uint16]int) {
	var packed influence
	point := box{data.Positions[index], data.Positions[index]}
	weights := data.Weights[index]
	total, sum, given := weights[0]+weights[1]+weights[2]+weights[3], float32(0), uint32(0)
	for i, joint := range data.Joints[index] {
		if weights[i] <= 0 {
			continue
		}
		at, met := boneOf[joint]
		if !met {
			at, boneOf[joint] = len(g.bones), len(g.bones)
			g.bones, g.joints = append(g.bones, bone{int(joint), point}), max(g.joints, int(joint)+1)
		}
		g.bones[at].box = g.bones[at].with(point)
		// Rounding the running sum keeps the total exact, or a vertex would drift towards the world's origin.
		sum += weights[i]
		due := uint32(saturate(sum/total)*math.MaxUint16 + 0.5)
		packed[i], given = uint32(at)<<16|(due-given), due
	}
	g.influences = append(g.influences, packed)
}

// bends reports whether a piece of this mesh is drawn skinned.
func (o *outline) bends(piece *scene.Piece) bool {
	return o.joints > 0 && len(piece.Skin) >= o.joints && !piece.Ground
}

// palette holds the rows of the matrices, from bind pose to world, of the bones of a frame's skinned pieces.
type palette [][3]mgl32.Vec4

// add poses a piece's bones. It returns the piece's bounds in the world, and a hash that changes when a bone moves.
func (p *palette) add(bones []bone, piece *scene.Piece, place mgl32.Mat4, lag float32) (world bounds, hash uint64) {
	const prime = 1099511628211 // FNV's
	var all box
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
		*p = append(*p, [3]mgl32.Vec4{matrix.Row(0), matrix.Row(1), matrix.Row(2)})
		for _, x := range matrix {
			hash = (hash ^ uint64(math.Float32bits(x))) * prime
		}
	}
	return all.bounds().placed(place), hash
}
