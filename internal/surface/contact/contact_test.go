package contact

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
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

func box(low, high mgl32.Vec3) *poly.Solid { return poly.SolidOf(specimen.Box(low, high).Mesh()) }

func TestAreasAndPolygonsAgreeOnWhatTouches(t *testing.T) {
	solids := []*poly.Solid{
		box(mgl32.Vec3{}, mgl32.Vec3{2, 1, 1}), box(mgl32.Vec3{1.5, 1, 0}, mgl32.Vec3{3, 2, 1}),
		box(mgl32.Vec3{2, 0, 0}, mgl32.Vec3{3, 1, 0.25}), box(mgl32.Vec3{-1, 1, 0}, mgl32.Vec3{0, 2, 1}), // the last shares only an edge
	}
	want := []Touch{{0, 1, 0.5}, {0, 2, 0.25}, {1, 2, 0.25}}
	var surfaces []Surface
	var posed []*Posed
	var clipped []Touch
	for _, solid := range solids {
		surfaces = append(surfaces, Surface{solid, func(uint16) bool { return true }})
		posed = append(posed, NewPosed(solid, geom.Pose{Rotation: geom.NoTurn()}, solid.Box))
	}
	for a := range posed {
		for b := a + 1; b < len(posed); b++ {
			for _, polygon := range Facing(posed[a], posed[b], 1e-3) {
				clipped = append(clipped, Touch{a, b, geom.AreaVector(polygon).Len()})
			}
		}
	}
	for _, got := range [][]Touch{Between(surfaces), summed(clipped)} {
		if !slices.EqualFunc(got, want, func(a, b Touch) bool { return a.A == b.A && a.B == b.B && math.Abs(a.Area-b.Area) < 1e-6 }) {
			t.Errorf("they touch as %v", got)
		}
	}
}
