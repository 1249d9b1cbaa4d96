package carve

import (
	"math"
	"math/big"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// owners has a bit for each of four points that is the tool's.
type owners uint8

// orient returns 1 if d is in front of the triangle a, b, c, and −1 if it is behind. It breaks ties as if the tool
// were moved by (ε, ε², ε³) (Edelsbrunner and Mücke, "Simulation of Simplicity", 1990). That leaves
// zero only for a triangle with no area, or for two edges that are parallel.
func orient(a, b, c, d geom.Vec, tool owners) int {
	u, v, w := b.Sub(a), c.Sub(a), d.Sub(a)
	volume, doubt := u.Cross(v).Dot(w), 0x1p-50*taxicab(u)*taxicab(v)*taxicab(w)
	switch {
	case volume > doubt:
		return 1
	case volume < -doubt:
		return -1
	}
	// The volume is linear in the move, so once it is zero, a whole step along an axis shows its slope.
	points := [4]geom.Vec{a, b, c, d}
	for axis := none; axis < 3; axis++ {
		if sign := exactOrient(&points, tool, axis); sign != 0 {
			return sign
		}
	}
	return 0
}

func taxicab(v geom.Vec) float64 { return math.Abs(v.X) + math.Abs(v.Y) + math.Abs(v.Z) }

// exactOrient is [orient] without rounding or tie breaking, and with the tool's points moved by one along an axis, or none.
func exactOrient(points *[4]geom.Vec, tool owners, moved int) int {
	const bits = 1 << 13 // holds any sum of products of three float64s
	number := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(bits) }
	var rows [4][3]*big.Float
	for i, p := range points {
		for axis := range 3 {
			x := number(p.Axis(axis))
			if axis == moved && tool>>i&1 == 1 {
				x.Add(x, number(1))
			}
			if i > 0 {
				x.Sub(x, rows[0][axis])
			}
			rows[i][axis] = x
		}
	}
	sum, minor, product := number(0), number(0), number(0)
	for i := range 3 {
		j, k := (i+1)%3, (i+2)%3
		minor.Sub(minor.Mul(rows[1][j], rows[2][k]), product.Mul(rows[1][k], rows[2][j]))
		sum.Add(sum, product.Mul(minor, rows[3][i]))
	}
	return sum.Sign()
}

// pierce returns how many more times a segment of the other surface goes in through a face than out. The face
// counts as the triangles that fan out from its first corner. Last is the final corner of one that is crossed that way.
func (s *surface) pierce(ring []poly.Corner, from, to geom.Vec) (entries int32, last int) {
	ofEdge, ofFace := owners(0b0011), owners(0b1000)
	if s.isTool {
		ofEdge, ofFace = 0b1100, 0b0111
	}
	apex, b := s.at[ring[0].Point], s.at[ring[1].Point]
	turn := orient(from, to, apex, b, ofEdge)
	var lastIn, lastOut int
	for i := 2; i < len(ring); i++ {
		c := s.at[ring[i].Point]
		next := orient(from, to, apex, c, ofEdge)
		// The line passes through the triangle if it turns the same way about all three edges.
		if turn != 0 && next == -turn && orient(from, to, b, c, ofEdge) == turn {
			switch start, end := orient(apex, b, c, from, ofFace), orient(apex, b, c, to, ofFace); {
			case start > end:
				entries++
				lastIn = i
			case start < end:
				entries--
				lastOut = i
			}
		}
		b, turn = c, next
	}
	if entries < 0 {
		return entries, lastOut
	}
	return entries, lastIn
}
