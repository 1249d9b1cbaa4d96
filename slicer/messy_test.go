package slicer_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

func TestMessyMeshesLoseNoSurface(t *testing.T) {
	seeded(t, 600, func(t *testing.T, random *rand.Rand) {
		m := specimen.Mess(random).Mesh()
		for range 3 {
			p, o := randomPlane(random, m), &slicer.Options{}
			if random.IntN(3) == 0 {
				o.Limits = []slicer.Plane{randomPlane(random, m)}
			}
			result := mustCut(t, m, p, o)
			outside, volume := 0.0, 0.0
			for _, piece := range result.Pieces {
				outside, volume = outside+specimen.OuterArea(piece.Mesh), volume+piece.Mesh.Volume()
				if m.OpenEdges() == 0 && piece.Mesh.OpenEdges() > 0 {
					t.Fatalf("plane %v opened a closed mesh", p)
				}
			}
			if math.Abs(outside-specimen.OuterArea(m)) > 1e-4*m.Area() || m.OpenEdges() == 0 && math.Abs(volume-m.Volume()) > 1e-4*m.Area() {
				t.Fatalf("plane %v: area %g became %g, and volume %g became %g", p, specimen.OuterArea(m), outside, m.Volume(), volume)
			}
			m = slices.MaxFunc(result.Pieces, func(a, b slicer.Piece) int { return a.Mesh.TriangleCount() - b.Mesh.TriangleCount() }).Mesh
		}
	})
}

func TestAFloatingDecalStaysWithItsModel(t *testing.T) {
	decal := specimen.Faces{{{0.5, 0.7, 0.6}, {0.6, 0.7, 0.6}, {0.55, 0.8, 0.6}}}
	if pieces := mustCut(t, specimen.Blob(1, 0, 8).With(decal).Mesh(), plane(0, 1, 0, 0.1), nil).Pieces; len(pieces) != 2 {
		t.Errorf("got %d pieces", len(pieces))
	}
}

func TestSkinsAreInterpolated(t *testing.T) {
	d := specimen.Cube(1).Data()
	for _, p := range d.Positions {
		d.Joints, d.Weights = append(d.Joints, [4]uint16{0, 1}), append(d.Weights, [4]float32{1 - p[0], 1 + p[0]})
	}
	m, err := mesh.New(d)
	if err != nil {
		t.Fatal(err)
	}
	for _, piece := range mustCut(t, m, plane(1, 0.1, 0, 0.3), nil).Pieces {
		got := piece.Mesh.Triangles()
		for i, p := range got.Positions {
			second := got.Weights[i][0]*float32(got.Joints[i][0]) + got.Weights[i][1]*float32(got.Joints[i][1])
			if math.Abs(float64(second-(1+p[0])/2)) > 1e-6 || math.Abs(float64(got.Weights[i][0]+got.Weights[i][1]-1)) > 1e-6 {
				t.Fatalf("at %v the joints are %v and the weights %v", p, got.Joints[i], got.Weights[i])
			}
		}
	}
}
