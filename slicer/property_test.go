package slicer_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

// checkCut cuts a closed mesh and holds the pieces to every promise.
func checkCut(t *testing.T, m *mesh.Mesh, p slicer.Plane, o *slicer.Options) []slicer.Piece {
	t.Helper()
	result := mustCut(t, m, p, o)
	low, high := m.Bounds()
	rounding := 1e-6 * float64(max(high.Sub(low).Len(), low.Len(), high.Len()))
	blade := geom.Plane{Normal: geom.From(p.Normal), Offset: float64(p.Offset)}.Unit()
	volume, area := 0.0, 0.0
	for _, piece := range result.Pieces {
		if open := piece.Mesh.OpenEdges(); open > 0 || piece.Mesh.Volume() <= 0 {
			t.Fatalf("plane %v: a piece has %d open edges and volume %g, in %d triangles", p, open, piece.Mesh.Volume(), piece.Mesh.TriangleCount())
		}
		volume += piece.Mesh.Volume()
		d := piece.Mesh.Triangles()
		for i := 0; i < len(d.Indices); i += 3 {
			at := func(k int) geom.Vec { return geom.From(d.Positions[d.Indices[i+k]]) }
			area += geom.Triangle{A: at(0), B: at(1), C: at(2)}.AreaVector().Len()
			if o == nil && blade.Distance(at(0))*float64(piece.Side) < -3*rounding {
				t.Fatalf("plane %v: a %v piece reaches %g", p, piece.Side, blade.Distance(at(0)))
			}
		}
	}
	if math.Abs(volume-m.Volume()) > rounding*m.Area() {
		t.Fatalf("plane %v: volume %g became %g", p, m.Volume(), volume)
	}
	// Caps that overlap or fold back would add area.
	if want := m.Area() + 2*result.Area; math.Abs(area-want) > 100*rounding*math.Sqrt(want)+1e-6*want {
		t.Fatalf("plane %v: area is %g, want %g", p, area, want)
	}
	return result.Pieces
}

func randomPlane(random *rand.Rand, m *mesh.Mesh) slicer.Plane {
	points, normal := m.Triangles().Positions, specimen.Direction(random)
	a, b, c := points[random.IntN(len(points))], points[random.IntN(len(points))], points[random.IntN(len(points))]
	switch through := b.Sub(a).Cross(c.Sub(a)); {
	case random.IntN(2) == 0:
		a = a.Add(b).Mul(0.5)
	case through.Len() > 0:
		normal = through
	}
	return slicer.Plane{Normal: normal, Offset: normal.Dot(a)}
}

func latticePlane(random *rand.Rand) slicer.Plane {
	for {
		normal := v3{float32(random.IntN(3) - 1), float32(random.IntN(3) - 1), float32(random.IntN(3) - 1)}
		if random.IntN(2) == 0 {
			normal = v3{0, normal[1], 0}
		}
		if normal.Len() > 0 {
			return slicer.Plane{Normal: normal, Offset: normal.Dot(v3{2, 2, 2}) + float32(random.IntN(3)-1)}
		}
	}
}

func latticeSolid(random *rand.Rand) *mesh.Mesh {
	if random.IntN(2) == 0 {
		return specimen.Hills(random, 3+random.IntN(8)).Mesh()
	}
	faces, _ := specimen.Voxels(random, 3+random.IntN(4), 0.3+0.65*random.Float64())
	return faces.Mesh()
}

func seeded(t *testing.T, count int, run func(*testing.T, *rand.Rand)) {
	for seed := range uint64(count) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { run(t, rand.New(rand.NewPCG(seed, 1))) })
	}
}

func cutLattice(t *testing.T, random *rand.Rand, finite bool) {
	m := latticeSolid(random)
	for range 4 {
		var o *slicer.Options
		if finite {
			o = &slicer.Options{Limits: []slicer.Plane{latticePlane(random)}}
		}
		pieces := checkCut(t, m, latticePlane(random), o)
		m = pieces[random.IntN(len(pieces))].Mesh
	}
}

func TestLatticePlanes(t *testing.T) {
	seeded(t, 1500, func(t *testing.T, random *rand.Rand) { cutLattice(t, random, false) })
}

func TestLatticeStrokes(t *testing.T) {
	seeded(t, 500, func(t *testing.T, random *rand.Rand) { cutLattice(t, random, true) })
}

func TestHundredsOfCutsAtAnyScale(t *testing.T) {
	solids := []specimen.Faces{
		specimen.Blob(1, 0.3, 24),
		specimen.Torus(1, 0.4, 16).With(specimen.Torus(1, 0.35, 14).Inverted()),
		specimen.Blob(1, 0, 12).With(specimen.Blob(0.9, 0, 10).Inverted()).With(specimen.Cube(0.3)),
		specimen.U(),
	}
	places := []mgl32.Mat4{
		mgl32.Ident4(), mgl32.Scale3D(0.025, 0.025, 0.025), mgl32.Translate3D(1e4, 0, 1e4).Mul4(mgl32.Scale3D(250, 250, 250)),
	}
	seeded(t, 40, func(t *testing.T, random *rand.Rand) {
		pieces := []*mesh.Mesh{solids[random.IntN(len(solids))].Moved(places[random.IntN(len(places))]).Mesh()}
		whole := pieces[0].Volume()
		for range 200 {
			i := random.IntN(len(pieces))
			if pieces[i].Volume() < 1e-5*whole {
				continue
			}
			parts := checkCut(t, pieces[i], randomPlane(random, pieces[i]), nil)
			pieces[i] = parts[0].Mesh
			for _, part := range parts[1:] {
				pieces = append(pieces, part.Mesh)
			}
		}
		sum := 0.0
		for _, piece := range pieces {
			sum += piece.Volume()
		}
		if math.Abs(sum/whole-1) > 1e-5 {
			t.Errorf("volume %g became %g", whole, sum)
		}
	})
}

func TestConvexSolidsNeedOnlyTierOne(t *testing.T) {
	seeded(t, 40, func(t *testing.T, random *rand.Rand) {
		m := specimen.Blob(1, 0, 4+random.IntN(12)).Mesh()
		for range 5 {
			normal := specimen.Direction(random)
			p := slicer.Plane{Normal: normal, Offset: normal.Dot(m.Mass(1).Centre)}
			m = checkCut(t, m, p, &slicer.Options{Tier: slicer.Convex})[0].Mesh
		}
	})
}

func TestACutAllocatesLittle(t *testing.T) {
	m, p := specimen.Blob(1, 0.1, 60).Mesh(), plane(1, 2, 3, 0.1)
	least := math.Inf(1)
	for range 3 { // the pool may drop its knife at any time
		least = min(least, testing.AllocsPerRun(40, func() { mustCut(t, m, p, nil) }))
	}
	if least > 30 {
		t.Errorf("a cut into two pieces allocates %g times", least)
	}
}

func FuzzCut(f *testing.F) {
	f.Add(uint64(1), float32(0), float32(1), float32(0), float32(2))
	f.Add(uint64(2), float32(1), float32(1), float32(1e-7), float32(3))
	f.Fuzz(func(t *testing.T, seed uint64, x, y, z, offset float32) {
		if !geom.Finite(x, y, z, offset) || x == 0 && y == 0 && z == 0 {
			t.Skip()
		}
		m := latticeSolid(rand.New(rand.NewPCG(seed, 1)))
		volume := 0.0
		for _, piece := range mustCut(t, m, plane(x, y, z, offset), nil).Pieces {
			if volume += piece.Mesh.Volume(); piece.Mesh.OpenEdges() > 0 {
				t.Fatal("a piece is open")
			}
		}
		if math.Abs(volume-m.Volume()) > 1e-5*m.Area() {
			t.Fatalf("volume %g became %g", m.Volume(), volume)
		}
	})
}

func BenchmarkCut(b *testing.B) {
	for _, steps := range []int{3, 40, 160} {
		m := specimen.Blob(1, 0.3, steps).Mesh()
		b.Run(fmt.Sprint(m.TriangleCount(), "_triangles"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustCut(b, m, plane(1, 2, 3, 0.5), nil)
			}
		})
	}
}
