package mesh_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

func mend(t *testing.T, faces specimen.Faces) (*mesh.Mesh, mesh.Report) {
	t.Helper()
	m, report, err := mesh.Mend(faces.Data())
	if err != nil {
		t.Fatal(err)
	}
	if m.Closed() != (m.OpenEdges() == 0) {
		t.Errorf("closed is %v with %d open edges", m.Closed(), m.OpenEdges())
	}
	return m, report
}

func TestMendKnownFlaws(t *testing.T) {
	cube, cavity := specimen.Cube(2), specimen.Cube(1).Inverted()
	sliver := specimen.Faces{{{-2, -2, -2}, {0, -2, -2}, {2, -2, -2}}}
	for name, c := range map[string]struct {
		faces          specimen.Faces
		volume         float64
		mended, faults string
	}{
		"sound":             {cube.With(cavity), 56, "[]", "[]"},
		"embedded":          {cube.With(specimen.Cube(1)), 72, "[]", "[]"},
		"inside out":        {cube.Inverted(), 64, "[1 inside-out shell]", "[]"},
		"hollow inside out": {cube.With(cavity).With(specimen.Cube(0.5)).Inverted(), 57, "[3 inside-out shells]", "[]"},
		"outer inside out":  {cube.Inverted().With(cavity), 56, "[1 inside-out shell]", "[]"},
		"flipped":           {cube[:2].Inverted().With(cube[2:]), 64, "[2 flipped faces]", "[]"},
		"mostly flipped":    {cube[:5].Inverted().With(cube[5:]), 64, "[1 flipped face 1 inside-out shell]", "[]"},
		"doubled":           {cube.With(cube[1:3]), 64, "[2 duplicate faces]", "[]"},
		"sliver":            {cube.With(sliver).With(specimen.Faces{{{}, {}, {1, 0, 0}}}), 64, "[2 degenerate faces]", "[]"},
		"stacked":           {cube.With(specimen.Box(v3{2, -2, -2}, v3{3, 2, 2})), 80, "[]", "[4 non-manifold edges]"},
		"sharing a face":    {cube.With(specimen.Box(v3{1, -2, -2}, v3{2, 2, 2})), 80, "[]", "[4 non-manifold edges]"},
		"no lid":            {cube[1:], 160.0 / 3, "[]", "[4 open edges]"},
	} {
		m, report := mend(t, c.faces)
		if !near(m.Volume(), c.volume) || fmt.Sprint(report.Mended) != c.mended || fmt.Sprint(report.Faults) != c.faults {
			t.Errorf("%s: a volume of %g, with %v mended and %v left", name, m.Volume(), report.Mended, report.Faults)
		}
	}
}

func TestMendClosesAnyMixOfFlawsAtAnyScale(t *testing.T) {
	places := []mgl32.Mat4{mgl32.Scale3D(0.02, 0.02, 0.02), mgl32.Scale3D(250, 250, 250), mgl32.Translate3D(1e4, 0, 0).Mul4(mgl32.Scale3D(30, 30, 30))}
	for seed := range uint64(60) {
		random, place := rand.New(rand.NewPCG(seed, 1)), places[seed%3]
		sound := specimen.Torus(1, 0.4, 6+random.IntN(8)).Moved(place)
		var spoilt specimen.Faces
		for _, face := range sound {
			parts := specimen.Faces{slices.Clone(face)}
			if seed&4 != 0 && random.IntN(5) == 0 {
				share := 0.2 + 0.6*random.Float32()
				split := face[0].Add(face[1].Sub(face[0]).Mul(share))
				parts = specimen.Faces{{face[0], split, face[2]}, {split, face[1], face[2]}}
			}
			if seed&8 != 0 && random.IntN(4) == 0 {
				parts = parts.Inverted()
			}
			if seed&16 != 0 && random.IntN(3) == 0 {
				crack := specimen.Direction(random).Mul(1e-5 * place[0])
				parts = parts.Moved(mgl32.Translate3D(crack[0], crack[1], crack[2]))
			}
			if spoilt = spoilt.With(parts); seed&32 != 0 && random.IntN(9) == 0 {
				spoilt = spoilt.With(parts)
			}
		}
		m, report := mend(t, spoilt)
		if want := sound.Mesh().Volume(); len(report.Faults) > 0 || m.OpenEdges() > 0 || mgl32.Abs(float32(m.Volume()/want-1)) > 1e-4 {
			t.Errorf("seed %d: a volume of %g for %g, with %v mended and %v left", seed, m.Volume(), want, report.Mended, report.Faults)
		}
	}
}

func TestNormalsTurnWithTheirFaces(t *testing.T) {
	d := specimen.Cube(1).Inverted().Mesh().Triangles()
	m, _, err := mesh.Mend(d)
	if err != nil {
		t.Fatal(err)
	}
	d = m.Triangles()
	for i, p := range d.Positions {
		if d.Normals[i].Dot(p) <= 0 {
			t.Fatalf("the normal at %v is %v", p, d.Normals[i])
		}
	}
}
