package hull

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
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
			if d := h.Planes[face].Distance(h.Points[e.From].Lerp(h.Points[e.To], 0.5)); d < -1e-4*h.Outer {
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

// turned is the surface that an outline of (radius, height) sweeps about the y axis.
func turned(outline []geom.Vec, sectors int) Surface {
	at := func(i, sector int) geom.Vec {
		return geom.Turn(geom.V(0, 1, 0), 2*math.Pi*float64(sector)/float64(sectors)).Rotate(outline[i])
	}
	return func(visit func(geom.Triangle)) {
		for i := range len(outline) - 1 {
			for s := range sectors {
				visit(geom.Triangle{A: at(i, s), B: at(i, s+1), C: at(i+1, s+1)})
				visit(geom.Triangle{A: at(i, s), B: at(i+1, s+1), C: at(i+1, s)})
			}
		}
	}
}

func arcOf(centre geom.Vec, radius, from, to float64, steps int) []geom.Vec {
	points := make([]geom.Vec, steps+1)
	for i := range points {
		sin, cos := math.Sincos(from + (to-from)*float64(i)/float64(steps))
		points[i] = centre.AddScaled(geom.V(cos, sin, 0), radius)
	}
	return points
}

func clearance(hulls []*Hull, p geom.Vec) float64 {
	least := math.MaxFloat64
	for _, h := range hulls {
		_, distance := h.Nearest(p)
		least = min(least, distance)
	}
	return least
}

func TestDecomposeCoversTheSurfaceAndKeepsHollowsOpen(t *testing.T) {
	for name, c := range map[string]struct {
		surface Surface
		room    float64 // at the origin
	}{
		"ring":       {turned(arcOf(geom.V(1, 0, 0), 0.2, 0, 2*math.Pi, 12), 32), 0.7},
		"dense ring": {turned(arcOf(geom.V(1, 0, 0), 0.2, 0, 2*math.Pi, 80), 160), 0.7},
		"pipe":       {turned([]geom.Vec{{X: 0.2, Y: -1}, {X: 0.2, Y: 1}, {X: 0.17, Y: 1}, {X: 0.17, Y: -1}, {X: 0.2, Y: -1}}, 24), 0.14},
		"cup":        {turned([]geom.Vec{{Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: 0.9, Y: 1}, {X: 0.9, Y: -0.9}, {Y: -0.9}}, 24), 0.7},
		"open bowl":  {turned(arcOf(geom.Vec{}, 1, -math.Pi/2, 0, 10), 32), 0.7},
	} {
		t.Run(name, func(t *testing.T) {
			hulls := Decompose(c.surface, 16)
			for _, h := range hulls {
				checkHull(t, h)
			}
			if room := clearance(hulls, geom.Vec{}); len(hulls) > 16 || room < c.room {
				t.Errorf("%d hulls leave %g of room, want %g", len(hulls), room, c.room)
			}
			worst := 0.0
			c.surface(func(tri geom.Triangle) { worst = max(worst, clearance(hulls, tri.A)) })
			if worst > 0.07 {
				t.Errorf("the surface is %g outside the hulls", worst)
			}
		})
	}
}

func TestConvexAndDegenerateSurfacesGetOneHull(t *testing.T) {
	only := func(tri geom.Triangle) Surface { return func(visit func(geom.Triangle)) { visit(tri) } }
	for name, surface := range map[string]Surface{
		"ball":  turned(arcOf(geom.Vec{}, 1, -math.Pi/2, math.Pi/2, 16), 32),
		"disc":  turned([]geom.Vec{{}, {X: 1}}, 16),
		"line":  only(geom.Triangle{B: geom.V(1, 1, 1), C: geom.V(2, 2, 2)}),
		"point": only(geom.Triangle{}),
	} {
		hulls := Decompose(surface, 16)
		if len(hulls) != 1 {
			t.Fatalf("%s: %d hulls", name, len(hulls))
		}
		checkHull(t, hulls[0])
	}
}
