package contact

import (
	"math"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// square returns a unit square whose sides are each many edges, as a cut across thin triangles leaves.
func square(shift float64, backwards bool) *facet {
	const steps = 1000
	corners := []geom.Vec{geom.V(shift, 0, 0), geom.V(shift+1, 0, 0), geom.V(shift+1, 1, 0), geom.V(shift, 1, 0)}
	at := func(i int) poly.Point {
		return poly.Round(corners[i/steps%4].Lerp(corners[(i/steps+1)%4], float64(i%steps)/steps))
	}
	f := &facet{plane: geom.Plane{Normal: geom.V(0, 0, 1)}, box: geom.BoxOf(corners...)}
	for i := range 4 * steps {
		e := edge{at(i + 7), at(i + 8)}
		if backwards {
			e = edge{e.to, e.from}
		}
		f.outline = append(f.outline, e)
	}
	f.outline = straightened(f.outline, 1e-6)
	return f
}

func TestStraightRunsBecomeFewEdgesAroundTheSameArea(t *testing.T) {
	a, b := square(0, false), square(0.25, true)
	if len(a.outline) > 64 || len(b.outline) > 64 {
		t.Errorf("%d and %d edges are left", len(a.outline), len(b.outline))
	}
	if area := new(sweep).overlap(a, b); math.Abs(area-0.75) > 1e-6 {
		t.Errorf("they share %g", area)
	}
}
