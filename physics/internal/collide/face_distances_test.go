package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
)

func TestFaceDistancesAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	random := func() geom.Vec { return geom.V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()) }
	for range 300 {
		planes, points := make([]geom.Plane, 1+r.IntN(hull.MaxFaces)), make([]geom.Vec, 1+r.IntN(hull.MaxPoints))
		for i := range planes {
			planes[i] = geom.Plane{Normal: random().Unit(), Offset: r.NormFloat64()}
		}
		for i := range points {
			points[i] = random()
		}
		var tuned, portable faceDistances
		same := func(x, y depth) bool {
			exact := planes[x.face()].Distance(points[x.point()])
			return x.face() == y.face() && x.point() == y.point() && math.Abs(x.height()-exact)+math.Abs(y.height()-exact) < 1e-9
		}
		if x, y := tuned.measure(planes, points, -0.5), portable.measurePortably(planes, points, -0.5); !same(x, y) {
			t.Fatalf("the best is %x, want %x", x, y)
		}
		for face := range planes {
			if !same(tuned.lowest[face], portable.lowest[face]) || tuned.below[face] != portable.below[face] {
				t.Fatalf("they differ on face %d of %d", face, len(planes))
			}
		}
	}
}
