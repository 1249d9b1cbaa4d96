package carve

import (
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

func TestOrientSeesWhatRoundingHides(t *testing.T) {
	// The volume is (2²⁷ + 1)(2²⁷ − 1) − 2⁵⁴, and both products round to the same float64.
	b, c, d := geom.V(0x1p27+1, 0x1p27, 0), geom.V(0x1p27, 0x1p27-1, 0), geom.V(0, 0, 1)
	if down, up := orient(geom.Vec{}, b, c, d, 0), orient(geom.Vec{}, c, b, d, 0); down != -1 || up != 1 {
		t.Errorf("the signs are %d and %d", down, up)
	}
}

// Nothing is shaken here, so most of these segments run through corners, along edges or in faces.
func TestTiesAreBrokenAsIfTheToolWereMoved(t *testing.T) {
	corners := geom.Box{Max: geom.V(2, 2, 2)}.Corners()
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 400 {
		cube := surface{at: corners[:], isTool: trial%2 == 0}
		inside := func(p geom.Vec) int32 {
			low, high := min(p.X, p.Y, p.Z), p.Largest()
			if cube.isTool && low > 0 && high <= 2 || !cube.isTool && low >= 0 && high < 2 {
				return 1
			}
			return 0
		}
		pick := func() float64 { return float64(random.IntN(5) - 1) }
		from, to := geom.V(pick(), pick(), pick()), geom.V(pick(), pick(), pick())
		var sum int32
		for _, face := range [6][4]int32{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
			entries, _ := cube.pierce([]poly.Corner{{Point: face[0]}, {Point: face[1]}, {Point: face[2]}, {Point: face[3]}}, from, to)
			sum += entries
		}
		if want := inside(to) - inside(from); sum != want {
			t.Fatalf("from %v to %v there are %d entries, want %d", from, to, sum, want)
		}
	}
}
