package hull

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
)

func TestClippedHalvesAreHullsThatAddUp(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	var b builder
	for i := range 600 {
		points := make([]geom.Vec, 8+r.IntN(70))
		for j := range points {
			points[j] = [...]geom.Vec{
				randomVec(r).Unit(), geom.V(float64(r.IntN(3)), float64(r.IntN(3)), float64(r.IntN(3))), randomVec(r).Mul(geom.V(1, 1, 0.01)),
			}[i%3]
		}
		h := New(points, MaxPoints)
		for range 4 {
			// Planes through a point, an edge or a face are the hard ones.
			some := func() geom.Vec { return h.Points[r.IntN(len(h.Points))] }
			through := some()
			normal := [...]geom.Vec{randomVec(r), some().Sub(through).Cross(randomVec(r)), some().Sub(through).Cross(some().Sub(through))}[r.IntN(3)]
			if normal.Len() < 1e-9 {
				continue
			}
			plane, whole, sum := geom.PlaneThrough(through, normal.Unit()), h, 0.0
			for _, side := range []geom.Plane{plane, plane.Flipped()} {
				half := b.clip(whole, side)
				if half == nil {
					continue
				}
				checkHull(t, half)
				if _, high := half.span(side); high > 1e-3*whole.Outer {
					t.Fatalf("hull %d: a point is %g in front of the plane", i, high)
				}
				sum += half.Volume
				if half.Volume > whole.Volume/2 {
					h = half
				}
			}
			// Each half stops a little short of the plane.
			if lost := 4e-3 * whole.Outer * whole.Outer * whole.Outer; math.Abs(sum-whole.Volume) > lost {
				t.Fatalf("hull %d: the halves hold %g of %g", i, sum, whole.Volume)
			}
		}
	}
}
