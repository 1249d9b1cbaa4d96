package hull

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

func randomVec(r *rand.Rand) geom.Vec {
	return geom.V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64())
}

func randomPose(r *rand.Rand) geom.Pose {
	return geom.Pose{Position: randomVec(r), Rotation: geom.Quat{V: randomVec(r), W: r.NormFloat64()}.Unit()}
}

func checkHull(t *testing.T, h *Hull) {
	t.Helper()
	if !(h.Volume > 0 && h.Inner > 0) || len(h.Points) > MaxPoints || len(h.Planes) > MaxFaces || len(h.Edges) > MaxEdges {
		t.Fatalf("volume %g, inner radius %g, %d points, %d faces", h.Volume, h.Inner, len(h.Points), len(h.Planes))
	}
	for face, plane := range h.Planes {
		if _, height := Lowest(h.Points, plane.Normal.Neg()); -height-plane.Offset > 1e-9*(1+h.Outer) {
			t.Fatalf("a point is %g in front of face %d", -height-plane.Offset, face)
		}
		if len(h.Face(face)) < 3 {
			t.Fatalf("face %d has corners %v", face, h.Face(face))
		}
	}
	for _, e := range h.Edges {
		for _, face := range []uint8{e.Left, e.Right} {
			if d := h.Planes[face].Distance(h.Points[e.From].Lerp(h.Points[e.To], 0.5)); d < -4e-4*h.Outer { // a clipped hull keeps its parent's tolerance
				t.Fatalf("edge %v is %g off face %d", e, d, face)
			}
		}
	}
}

func TestHullHoldsItsPoints(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	clouds := []func() geom.Vec{
		func() geom.Vec { return randomVec(r) },
		func() geom.Vec { return randomVec(r).Unit() },
		func() geom.Vec { return geom.V(float64(r.IntN(3)), float64(r.IntN(3)), float64(r.IntN(3))) },
		func() geom.Vec { return randomVec(r).Mul(geom.V(1, 1, 0)) },
		func() geom.Vec { return randomVec(r).Mul(geom.V(1, 1, 1e-6)) },
		func() geom.Vec { return randomVec(r).Mul(geom.V(1, 1e-4, 1e-4)) },
		func() geom.Vec { return randomVec(r).Scale(1e-3) },
	}
	for i := range 2000 {
		pose := geom.Pose{Rotation: geom.NoTurn()}
		if i%2 == 0 {
			pose = randomPose(r)
		}
		points := make([]geom.Vec, 6+r.IntN(26))
		for j := range points {
			points[j] = pose.Apply(clouds[i%len(clouds)]())
		}
		h := New(points, MaxPoints)
		checkHull(t, h)
		for _, p := range points {
			for _, plane := range h.Planes {
				if d := plane.Distance(p); d > 2e-3*h.Outer {
					t.Fatalf("cloud %d: a point is %g outside", i, d)
				}
			}
		}
	}
}

func TestTurnedBoxHasSixFaces(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		points := Box(geom.V(1, 0.5, 0.25)).Moved(randomPose(r)).Points
		for i, p := range points {
			points[i] = geom.From(p.Vec3())
		}
		h := New(points, MaxPoints)
		var m poly.Moments
		h.Integrate(&m)
		spread, _ := m.Spread().Eigen()
		if len(h.Planes) != 6 || len(h.Edges) != 12 || math.Abs(h.Volume-1) > 1e-4 ||
			spread.Sub(geom.V(1.0/48, 1.0/12, 1.0/3)).Len() > 1e-4 {
			t.Fatalf("%d faces, %d edges, volume %g, spread %v", len(h.Planes), len(h.Edges), h.Volume, spread)
		}
	}
}

func TestLimitKeepsMostOfASphere(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	points := make([]geom.Vec, 5000)
	for i := range points {
		points[i] = randomVec(r).Unit()
	}
	h := New(points, MaxPoints)
	checkHull(t, h)
	if h.Inner < 0.9 {
		t.Errorf("inner radius %g", h.Inner)
	}
}

func TestCollinearPointsHaveNoHull(t *testing.T) {
	for _, points := range [][]geom.Vec{nil, {{}}, {{X: 1}, {X: 1}, {X: 1}}, {{}, {X: 1, Y: 1}, {X: 3, Y: 3}}} {
		if New(points, MaxPoints) != nil {
			t.Errorf("%v has a hull", points)
		}
	}
}

func TestNearestAndHit(t *testing.T) {
	h := Box(geom.V(1, 1, 1))
	for p, want := range map[geom.Vec]float64{{X: 3}: 2, {X: 4, Y: 5}: 5, {X: 2, Y: 3, Z: -3}: 3, {Z: 0.75}: -0.25} {
		if _, got := h.Nearest(p); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v is %g away, want %g", p, got, want)
		}
	}
	if at, normal, ok := h.Hit(geom.V(0.5, 4, 0), geom.V(0, -1, 0)); !ok || math.Abs(at-3) > 1e-9 || normal.Y < 0.999 {
		t.Errorf("hit %v at %g with normal %v", ok, at, normal)
	}
	if _, _, ok := h.Hit(geom.V(1.5, 4, 0), geom.V(0, -1, 0)); ok {
		t.Error("a ray beside the box hit it")
	}
}
