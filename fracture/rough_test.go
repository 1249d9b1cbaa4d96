package fracture_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

func encloses(m *mesh.Mesh, p geom.Vec) bool {
	return poly.Encloses(poly.SolidOf(m).Patches, p)
}

// checkFit holds each of many points of the whole to be in just one piece, and each other point in none.
func checkFit(t *testing.T, whole *mesh.Mesh, pieces []*mesh.Mesh) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	low, high := whole.Bounds()
	for range 300 {
		p := geom.From(low).Add(geom.From(high.Sub(low)).Mul(geom.V(random.Float64(), random.Float64(), random.Float64())))
		holders := 0
		for _, piece := range pieces {
			if encloses(piece, p) {
				holders++
			}
		}
		if holders > 1 || (holders == 1) != encloses(whole, p) {
			t.Fatalf("%v is in %d pieces", p, holders)
		}
	}
}

func TestRoughPiecesFitAndKeepTheOuterSurface(t *testing.T) {
	for name, m := range solids() {
		for pattern := fracture.Bisection; pattern <= fracture.Bricks; pattern++ {
			t.Run(fmt.Sprint(name, pattern), func(t *testing.T) {
				low, high := m.Bounds()
				material := patterned(pattern)
				material.Roughness, material.Finish = float64(high.Sub(low).Len())/100, fracture.Finish(pattern%3)
				plan := fracture.Plan{Pieces: 9, Exact: pattern%2 == 0}
				pieces := meshesOf(divide(t, m, plan, material, &fracture.Options{Seed: uint64(pattern), Detail: 6000}))
				checkPieces(t, m, pieces)
				checkFit(t, m, pieces)
				outer, triangles := 0.0, 0
				for _, piece := range pieces {
					outer += specimen.OuterArea(piece)
					triangles += piece.TriangleCount()
				}
				if math.Abs(outer/m.Area()-1) > 1e-4 || triangles > 2*m.TriangleCount()+15000 {
					t.Errorf("an outer area of %g became %g, in %d triangles", m.Area(), outer, triangles)
				}
			})
		}
	}
}

func TestRoughCracksWanderAcrossTheSurface(t *testing.T) {
	for name, m := range map[string]*mesh.Mesh{"coarse": specimen.Cube(1).Mesh(), "fine": specimen.Blob(1, 0, 60).Mesh()} {
		stone := fracture.Stone()
		stone.Roughness = 0.03
		half := divide(t, m, fracture.Plan{Sites: []v3{{-1, 0, 0}, {1, 0, 0}}}, stone, nil)[0]
		d := half.Mesh.Triangles()
		onSurface := map[v3]bool{}
		for i, index := range d.Indices {
			onSurface[d.Positions[index]] = onSurface[d.Positions[index]] || !d.Materials[d.FaceMaterials[i/3]].Interior
		}
		squares, count := 0.0, 0.0
		for i, index := range d.Indices {
			if p := d.Positions[index]; onSurface[p] && d.Materials[d.FaceMaterials[i/3]].Interior {
				squares += float64(p[0] * p[0])
				count++
			}
		}
		if stray := math.Sqrt(squares / count); stray < 0.015 || stray > 0.06 {
			t.Errorf("%s: the crack's line strays by %g", name, stray)
		}
		if _, high := half.Flat.Bounds(); math.Abs(float64(high[0])) > 1e-5 {
			t.Errorf("%s: the flat shard ends at %g", name, high[0])
		}
	}
}

func TestRoughBreaksHaveFlatShards(t *testing.T) {
	for _, material := range []fracture.Material{fracture.Stone(), fracture.Wood(), fracture.Melon()} {
		for _, energy := range []float64{400, 3e4} {
			m := specimen.Box(v3{}, v3{1.5, 0.5, 0.5}).Mesh()
			result, err := fracture.Shatter(m, fracture.Impact{Point: v3{0.7, 0.5, 0.2}, Energy: energy}, material.Rough(), &fracture.Options{Detail: 8000})
			if err != nil {
				t.Fatal(err)
			}
			checkPieces(t, m, result.Pieces)
			volume := 0.0
			for _, flat := range result.Flat {
				volume += flat.Volume()
			}
			if len(result.Flat) != len(result.Pieces) || math.Abs(volume/m.Volume()-1) > 0.02 {
				t.Errorf("%s, %g J: %d flat shards of %d pieces hold %g of the volume", material.Name, energy, len(result.Flat), len(result.Pieces), volume/m.Volume())
			}
		}
	}
}

func TestRoughBreaksOfMessyMeshesLoseNoSurface(t *testing.T) {
	for seed := range uint64(25) {
		m := specimen.Mess(rand.New(rand.NewPCG(seed, 7))).Mesh()
		material := patterned(fracture.Pattern(seed % 6))
		material.Roughness, material.Finish = 0.03, fracture.Finish(seed/6%3)
		outer := 0.0
		for _, piece := range meshesOf(divide(t, m, fracture.Plan{Pieces: 7, Exact: seed%2 == 0}, material, &fracture.Options{Detail: 3000})) {
			outer += specimen.OuterArea(piece)
			if m.Closed() && piece.OpenEdges() > 0 {
				t.Errorf("seed %d: a piece is open", seed)
			}
		}
		if math.Abs(outer/m.Area()-1) > 1e-3 {
			t.Errorf("seed %d: an area of %g became %g", seed, m.Area(), outer)
		}
	}
}

// BenchmarkPropsInAGame breaks the window's props as package destruct would.
func BenchmarkPropsInAGame(b *testing.B) {
	for _, c := range []struct {
		prop     assets.Prop
		material fracture.Material
		energy   float64
	}{
		{assets.Statue(), fracture.Stone(), 1e4}, {assets.Arch(), fracture.Stone(), 1e4},
		{assets.Log(), fracture.Wood(), 4e3}, {assets.Crate(), fracture.Wood(), 4e3}, {assets.Melon(), fracture.Melon(), 2e3},
	} {
		for i, material := range []fracture.Material{c.material, c.material.Rough()} {
			b.Run(c.prop.Name+[]string{"/flat", "/rough"}[i], func(b *testing.B) {
				var result fracture.Result
				for b.Loop() {
					var err error
					result, err = fracture.Shatter(c.prop.Mesh, fracture.Impact{Point: v3{0, 0.1, 0.5}, Energy: c.energy}, material, &fracture.Options{MaxPieces: 70, Detail: 8000})
					if err != nil {
						b.Fatal(err)
					}
				}
				triangles := 0
				for _, piece := range result.Pieces {
					triangles += piece.TriangleCount()
				}
				b.ReportMetric(float64(len(result.Pieces)), "pieces")
				b.ReportMetric(float64(triangles), "triangles")
			})
		}
	}
}

func BenchmarkShatterALargeBall(b *testing.B) {
	m := specimen.Blob(0.5, 0, 300).Mesh()
	for b.Loop() {
		result, err := fracture.Shatter(m, fracture.Impact{Point: v3{0, 0.5, 0}, Energy: 2e4}, fracture.Ceramic(), &fracture.Options{MaxPieces: 70})
		if err != nil || len(result.Pieces) < 50 {
			b.Fatal(err, len(result.Pieces))
		}
	}
}
