package hull

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/internal/surface/poly"
)

// turned is the surface that an outline of (radius, height) sweeps about the y axis.
func turned(outline []geom.Vec, sectors int) specimen.Faces {
	at := func(i, sector int) geom.Vec {
		return geom.Turn(geom.V(0, 1, 0), 2*math.Pi*float64(sector)/float64(sectors)).Rotate(outline[i])
	}
	var faces specimen.Faces
	for i := range len(outline) - 1 {
		for s := range sectors {
			a, b, c, d := at(i, s).Vec3(), at(i, (s+1)%sectors).Vec3(), at(i+1, (s+1)%sectors).Vec3(), at(i+1, s).Vec3()
			faces = append(faces, []mgl32.Vec3{a, b, c}, []mgl32.Vec3{a, c, d})
		}
	}
	return faces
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
		surface specimen.Faces
		room    float64 // at the origin
	}{
		"ring":       {turned(arcOf(geom.V(1, 0, 0), 0.2, 0, 2*math.Pi, 12), 32), 0.7},
		"dense ring": {turned(arcOf(geom.V(1, 0, 0), 0.2, 0, 2*math.Pi, 80), 160), 0.7},
		"pipe":       {turned([]geom.Vec{{X: 0.2, Y: -1}, {X: 0.2, Y: 1}, {X: 0.17, Y: 1}, {X: 0.17, Y: -1}, {X: 0.2, Y: -1}}, 24), 0.14},
		"cup":        {turned([]geom.Vec{{Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: 0.9, Y: 1}, {X: 0.9, Y: -0.9}, {Y: -0.9}}, 24), 0.7},
		"open bowl":  {turned(arcOf(geom.Vec{}, 1, -math.Pi/2, 0, 10), 32), 0.7},
	} {
		t.Run(name, func(t *testing.T) {
			solid := poly.SolidOf(c.surface.Mesh())
			hulls := Decompose(solid, 16)
			for _, h := range hulls {
				checkHull(t, h)
			}
			if room := clearance(hulls, geom.Vec{}); len(hulls) > 16 || room < c.room {
				t.Errorf("%d hulls leave %g of room, want %g", len(hulls), room, c.room)
			}
			worst := 0.0
			poly.Fan(solid.Patches, func(tri geom.Triangle) { worst = max(worst, clearance(hulls, tri.A)) })
			if worst > 0.07 {
				t.Errorf("the surface is %g outside the hulls", worst)
			}
		})
	}
}

func TestConvexAndDegenerateSurfacesGetOneHull(t *testing.T) {
	only := func(points ...poly.Point) *poly.Solid {
		patch := &poly.Patch{
			Box: poly.BoundPoints(points), Points: points, Corners: []poly.Corner{{Point: 0}, {Point: 1}, {Point: 2}}, Faces: []poly.Face{{End: 3}},
		}
		return &poly.Solid{Patches: []*poly.Patch{patch}, Box: patch.Box}
	}
	for name, solid := range map[string]*poly.Solid{
		"ball":  poly.SolidOf(turned(arcOf(geom.Vec{}, 1, -math.Pi/2, math.Pi/2, 16), 32).Mesh()),
		"disc":  poly.SolidOf(turned([]geom.Vec{{}, {X: 1}}, 16).Mesh()),
		"line":  only(poly.Point{}, poly.Point{X: 1, Y: 1, Z: 1}, poly.Point{X: 2, Y: 2, Z: 2}),
		"point": only(poly.Point{}, poly.Point{}, poly.Point{}),
	} {
		fitted, _ := Fit(nil, solid, 16, nil)
		for _, hulls := range [][]*Hull{Decompose(solid, 16), fitted} {
			if len(hulls) != 1 {
				t.Fatalf("%s: %d hulls", name, len(hulls))
			}
			checkHull(t, hulls[0])
		}
	}
}
