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
	for trial := range 300 {
		number := r.NormFloat64
		if trial%2 == 0 {
			number = func() float64 { return math.Round(r.NormFloat64()) } // for ties
		}
		random := func() geom.Vec { return geom.V(number(), number(), number()) }
		planes, points := make([]geom.Plane, 1+r.IntN(hull.MaxFaces)), make([]geom.Vec, 1+r.IntN(hull.MaxPoints))
		for i := range planes {
			planes[i] = geom.Plane{Normal: random().Unit(), Offset: number()}
		}
		for i := range points {
			points[i] = random()
		}
		var tuned, portable faceDistances
		same := func(x, y depth) bool {
			exact := planes[x.face()].Distance(points[x.point()])
			return x == y && math.Abs(x.height()-exact) < 1e-9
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
