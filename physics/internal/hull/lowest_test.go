package hull

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
)

func TestLowestAgreesWithThePortableLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// Small whole numbers give many ties, and no rounding.
	draw := func() geom.Vec {
		return geom.V(float64(random.IntN(9)-4), float64(random.IntN(9)-4), float64(random.IntN(9)-4))
	}
	for trial := range 100 * MaxPoints {
		points, direction := make([]geom.Vec, trial%(MaxPoints+1)), draw()
		for i := range points {
			points[i] = draw()
		}
		if trial%97 == 0 {
			direction.Y = math.NaN()
		}
		index, height := Lowest(points, direction)
		if i, h := lowestPortable(points, direction); index != i || math.Float64bits(height) != math.Float64bits(h) {
			t.Fatalf("of %d points, %d at %v is lowest, want %d at %v", len(points), index, height, i, h)
		}
	}
}

func TestBoxOfAgreesWithThePortableLoop(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var points []geom.Vec
	for range MaxPoints {
		points = append(points, geom.V(random.NormFloat64(), random.NormFloat64(), math.Copysign(0, random.NormFloat64())))
		if got, want := boxOf(points), boxOfPortable(points); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%d points lie in %v, want %v", len(points), got, want)
		}
	}
}
