package simd

import (
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
)

func TestPlacementsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	random := func() geom.Vec { return geom.V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()) }
	var points []geom.Vec
	for range hull.MaxPoints {
		points = append(points, random())
		p := Placement{Axes: geom.Mat{X: random(), Y: random(), Z: random()}, Origin: random()}
		tuned, portable := p.Apply(make([]geom.Vec, len(points)+1), points), p.applyPortably(make([]geom.Vec, len(points)), points)
		for i := range points {
			if tuned[i] != portable[i] {
				t.Fatalf("point %d of %d goes to %v, want %v", i, len(points), tuned[i], portable[i])
			}
		}
		if got, want := p.Bound(points), p.boundPortably(points); got != want {
			t.Fatalf("%d points lie in %v, want %v", len(points), got, want)
		}
	}
}
