package meshio

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// motionError is how far dropping keys may move a piece's surface, in each channel, as a share of the piece's size.
const motionError = 0.002

// motion animates a node whose origin is at pivot, under a parent whose origin is at above.
func (w *gltfWriter) motion(node int, m *member, pivot, above geom.Vec) {
	if len(m.Motion) == 0 {
		return
	}
	shift, turn := mesh.Channel{Property: mesh.Translation}, mesh.Channel{Property: mesh.Rotation}
	previous := mgl32.Vec4{0, 0, 0, 1}
	for _, key := range m.Motion {
		q := rotationToWrite(key.Rotation.V.Vec4(key.Rotation.W))
		if q.Dot(previous) < 0 { // some players blend the numbers as they are, and would go the long way round
			q = q.Mul(-1)
		}
		previous = q
		at := geom.FromPose(key.Position, quatOf(q)).Apply(pivot).Sub(above)
		shift.Times = append(shift.Times, key.Time)
		shift.Values = append(shift.Values, at.Vec3().Vec4(0))
		turn.Values = append(turn.Values, q)
	}
	turn.Times = shift.Times
	low, high := m.Mesh.Bounds()
	size := geom.From(high).Sub(geom.From(low)).Len()
	channels := slices.Concat(
		thinned(shift, pivot.Sub(above).Vec3().Vec4(0), motionError*size),
		thinned(turn, mgl32.Vec4{0, 0, 0, 1}, 2*motionError), // in radians, at half the size from the pivot
	)
	w.animation(animationName{name: "break"}, channels, []int{node})
}

func quatOf(q mgl32.Vec4) mgl32.Quat { return mgl32.Quat{V: q.Vec3(), W: q[3]} }

// thinned returns the channel with only the keys that it needs, or nothing if it stays at rest.
// It splits each span at its worst key until none is out by more than the tolerance (Douglas and Peucker 1973).
func thinned(c mesh.Channel, rest mgl32.Vec4, tolerance float64) []mesh.Channel {
	blend, distance := blendShifts, shiftDistance
	if c.Property == mesh.Rotation {
		blend, distance = blendTurns, turnDistance
	}
	if !slices.ContainsFunc(c.Values, func(v mgl32.Vec4) bool { return distance(v, rest) > tolerance }) {
		return nil
	}
	kept, ends := []uint32{0}, []int{len(c.Times) - 1}
	for first := 0; first < len(c.Times)-1; {
		last := ends[len(ends)-1]
		worst, furthest := last, tolerance
		for i := first + 1; i < last && c.Times[last] > c.Times[first]; i++ {
			share := (c.Times[i] - c.Times[first]) / (c.Times[last] - c.Times[first])
			if miss := distance(c.Values[i], blend(c.Values[first], c.Values[last], share)); miss > furthest {
				worst, furthest = i, miss
			}
		}
		if worst != last {
			ends = append(ends, worst)
			continue
		}
		kept = append(kept, uint32(last))
		first, ends = last, ends[:len(ends)-1]
	}
	c.Times, c.Values = picked(c.Times, kept), picked(c.Values, kept)
	return []mesh.Channel{c}
}

func blendShifts(a, b mgl32.Vec4, share float32) mgl32.Vec4 { return a.Add(b.Sub(a).Mul(share)) }

func shiftDistance(a, b mgl32.Vec4) float64 { return float64(a.Sub(b).Len()) }

// blendTurns takes the short way round, as glTF does.
func blendTurns(a, b mgl32.Vec4, share float32) mgl32.Vec4 {
	if a.Dot(b) < 0 {
		b = b.Mul(-1)
	}
	q := mgl32.QuatSlerp(quatOf(a), quatOf(b), share)
	return q.V.Vec4(q.W)
}

// turnDistance is the angle between two rotations. A chord keeps the small angles that a dot product would round away.
func turnDistance(a, b mgl32.Vec4) float64 {
	chord := min(a.Sub(b).Len(), a.Add(b).Len())
	return 4 * math.Asin(float64(chord)/2)
}
