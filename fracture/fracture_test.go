package fracture_test

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

type v3 = mgl32.Vec3

func solids() map[string]*mesh.Mesh {
	return map[string]*mesh.Mesh{
		"cube":    specimen.Cube(1).Mesh(),
		"pane":    specimen.Box(v3{-1, -1, 0}, v3{1, 1, 0.02}).Mesh(),
		"U":       specimen.U().Mesh(),
		"blob":    specimen.Blob(1, 0.3, 16).Mesh(),
		"hollow":  specimen.Blob(1, 0, 12).With(specimen.Blob(0.9, 0, 10).Inverted()).With(specimen.Cube(0.3)).Mesh(),
		"far off": specimen.Torus(100, 30, 10).Moved(mgl32.Translate3D(1e4, 0, 0)).Mesh(),
	}
}

// checkPieces holds pieces to the whole's volume and returns the area of their cracks.
func checkPieces(t *testing.T, whole *mesh.Mesh, pieces []*mesh.Mesh) float64 {
	t.Helper()
	volume, area := 0.0, 0.0
	for _, piece := range pieces {
		if piece.OpenEdges() > 0 || piece.Volume() <= 0 || len(piece.Materials()) > 2 {
			t.Fatalf("a piece has %d open edges, volume %g and %d materials", piece.OpenEdges(), piece.Volume(), len(piece.Materials()))
		}
		volume, area = volume+piece.Volume(), area+piece.Area()
	}
	if math.Abs(volume/whole.Volume()-1) > 2e-5 {
		t.Fatalf("volume %g became %g", whole.Volume(), volume)
	}
	return (area - whole.Area()) / 2
}

func shatter(t testing.TB, m *mesh.Mesh, at v3, energy float64, material fracture.Material, seed uint64) fracture.Result {
	t.Helper()
	result, err := fracture.Shatter(m, fracture.Impact{Point: at, Energy: energy}, material, &fracture.Options{Seed: seed, MaxPieces: 80})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func voronoi(t testing.TB, m *mesh.Mesh, count int, near *v3, seed uint64) ([]v3, []*mesh.Mesh) {
	t.Helper()
	sites, err := fracture.Sites(m, count, near, seed)
	if err != nil {
		t.Fatal(err)
	}
	pieces, err := fracture.Voronoi(m, sites, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return sites, pieces
}

func TestTheBudgetBalances(t *testing.T) {
	for name, m := range solids() {
		for pattern := fracture.Bisection; pattern <= fracture.Splinters; pattern++ {
			t.Run(fmt.Sprint(name, pattern), func(t *testing.T) {
				low, high := m.Bounds()
				material := fracture.Material{Density: 1000, FractureEnergy: 10, SurfaceEnergy: 2, FaultDistance: float64(high.Sub(low).Len()) / 30, Pattern: pattern}
				for seed, sections := range []float64{0.003, 0.05, 1, 4, 30} {
					energy := 10 * sections * m.Volume() / float64(high.Sub(low).Len())
					result := shatter(t, m, low.Add(high).Mul(0.5).Add(v3{0.1, 0.2, 1}.Mul(high[2]-low[2])), energy, material, uint64(seed))
					cracks := checkPieces(t, m, result.Pieces)
					if math.Abs(result.Spent-8*cracks) > 2e-3*energy+1e-4*m.Area() || math.Abs(result.Spent+result.Left-energy) > 1e-9*energy || result.Left < 0 {
						t.Errorf("%g J made %g m² of cracks, but the result is %g spent and %g left", energy, cracks, result.Spent, result.Left)
					}
					if len(result.Pieces) > 80 || sections >= 4 && len(result.Pieces) < 3 {
						t.Errorf("%g J gave %d pieces", energy, len(result.Pieces))
					}
				}
			})
		}
	}
}

func TestVoronoiPiecesAreNearestTheirSite(t *testing.T) {
	for name, m := range solids() {
		t.Run(name, func(t *testing.T) {
			for seed := range uint64(6) {
				sites, pieces := voronoi(t, m, 1+int(seed*seed*3), nil, seed)
				if checkPieces(t, m, pieces); len(pieces) < len(sites) {
					t.Fatalf("%d sites gave %d pieces", len(sites), len(pieces))
				}
				nearest := func(p v3) v3 {
					return slices.MinFunc(sites, func(a, b v3) int { return cmp.Compare(a.Sub(p).Len(), b.Sub(p).Len()) })
				}
				for _, piece := range pieces {
					own := nearest(piece.Mass(1).Centre)
					for _, p := range piece.Triangles().Positions {
						if own.Sub(p).Len() > nearest(p).Sub(p).Len()+1e-5*(1+p.Len()) {
							t.Fatalf("%v is in the wrong cell", p)
						}
					}
				}
			}
		})
	}
}

func TestSitesOnALatticeOrOutsideOrRepeated(t *testing.T) {
	sites := []v3{{50, 0, 0}, {0.5, 0.5, 0.5}}
	for i := range 27 {
		sites = append(sites, v3{float32(i%3) + 0.5, float32(i/3%3) + 0.5, float32(i/9) + 0.5})
	}
	for want, faces := range map[int]specimen.Faces{27: specimen.Box(v3{}, v3{3, 3, 3}), 7: specimen.U()} {
		pieces, err := fracture.Voronoi(faces.Mesh(), sites, nil, nil)
		if err != nil || len(pieces) != want {
			t.Fatalf("%d pieces and %v, want %d", len(pieces), err, want)
		}
		checkPieces(t, faces.Mesh(), pieces)
	}
}

func TestConvexPiecesKeepTheirUVs(t *testing.T) {
	d := specimen.Cube(1).Data()
	for _, p := range d.Positions {
		d.UVs = append(d.UVs, mgl32.Vec2{p[0] + 2*p[2], p[1] + 3})
	}
	m, _ := mesh.New(d)
	_, pieces := voronoi(t, m, 20, nil, 1)
	for _, piece := range pieces {
		got := piece.Triangles()
		for corner, i := range got.Indices {
			p, inside := got.Positions[i], got.Materials[got.FaceMaterials[corner/3]].Interior
			if !inside && (got.UVs[i].Sub(mgl32.Vec2{p[0] + 2*p[2], p[1] + 3}).Len() > 1e-5 || math.Abs(float64(got.Normals[i].Dot(p))-1) > 1e-5) {
				t.Fatalf("at %v the UV is %v and the normal %v", p, got.UVs[i], got.Normals[i])
			}
		}
	}
}

func TestDensePiecesAreSmallestNearTheBlow(t *testing.T) {
	corner := v3{1, 1, 1}
	_, pieces := voronoi(t, specimen.Cube(1).Mesh(), 100, &corner, 1)
	slices.SortFunc(pieces, func(a, b *mesh.Mesh) int {
		return cmp.Compare(a.Mass(1).Centre.Sub(corner).Len(), b.Mass(1).Centre.Sub(corner).Len())
	})
	near, far := 0.0, 0.0
	for i := range 25 {
		near, far = near+pieces[i].Volume(), far+pieces[99-i].Volume()
	}
	if far < 3*near {
		t.Errorf("the nearest pieces fill %g m³ and the farthest %g", near, far)
	}
}

func TestALightHitTakesAChip(t *testing.T) {
	boulder := specimen.Cube(2).Mesh()
	for _, material := range []fracture.Material{fracture.Stone(), fracture.Ice(), fracture.Ceramic()} {
		result := shatter(t, boulder, v3{0.3, 0.2, 2}, 0.4*material.FractureEnergy, material, 1)
		checkPieces(t, boulder, result.Pieces)
		largest := slices.MaxFunc(result.Pieces, func(a, b *mesh.Mesh) int { return cmp.Compare(a.Volume(), b.Volume()) })
		if len(result.Pieces) < 2 || largest.Volume() < 0.99*64 {
			t.Errorf("%s: %d pieces, the largest of %g m³", material.Name, len(result.Pieces), largest.Volume())
		}
	}
}

func TestMaterialsDifferAsExpected(t *testing.T) {
	pane, counts := solids()["pane"], map[string]int{}
	for _, material := range fracture.Materials() {
		counts[material.Name] = len(shatter(t, pane, v3{0, 0, 0.02}, 300, material, 1).Pieces)
	}
	if counts["steel"] != 1 || counts["glass"] < 40 || counts["stone"] > counts["ceramic"] {
		t.Errorf("the piece counts are %v", counts)
	}
	if whole := shatter(t, pane, v3{}, 0.9*fracture.Glass().Threshold(), fracture.Glass(), 1); whole.Pieces[0] != pane || whole.Spent != 0 {
		t.Error("a hit under the threshold wasn't ignored")
	}
}

func TestAPaneBreaksIntoSpokesAndRings(t *testing.T) {
	for _, piece := range shatter(t, solids()["pane"], v3{0, 0, 0.02}, 300, fracture.Glass(), 1).Pieces {
		outward := piece.Mass(1).Centre.Vec2().Normalize()
		for _, p := range piece.Triangles().Positions {
			if p.Vec2().Len() > 1e-3 && p.Vec2().Normalize().Dot(outward) < 0.8 {
				t.Fatalf("a shard around %v reaches %v", outward, p)
			}
		}
	}
}

func TestWoodSplintersAlongItsGrain(t *testing.T) {
	pieces := shatter(t, specimen.Box(v3{-1, 0, 0}, v3{1, 0.05, 0.25}).Mesh(), v3{0, 0.05, 0.1}, 1500, fracture.Wood(), 1).Pieces
	along := 0
	for _, piece := range pieces {
		if _, axes := geom.FromMat(piece.Mass(1).Inertia).Eigen(); math.Abs(axes.X.X) > 0.9 {
			along++
		}
	}
	if len(pieces) < 6 || along < len(pieces)*3/4 {
		t.Errorf("%d of %d pieces run along the grain", along, len(pieces))
	}
}

func TestAnyNumberOfCoresGivesTheSamePieces(t *testing.T) {
	blob := solids()["blob"]
	for _, material := range []fracture.Material{fracture.Stone(), fracture.Ceramic()} {
		run := func(cores int, seed uint64) (all []mesh.Data) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			for _, piece := range shatter(t, blob, v3{0, 1, 0}, 30*material.FractureEnergy, material, seed).Pieces {
				all = append(all, piece.Triangles())
			}
			return all
		}
		if one := run(1, 1); len(one) < 10 || !reflect.DeepEqual(one, run(5, 1)) || reflect.DeepEqual(one, run(1, 2)) {
			t.Errorf("%s: the %d pieces depend on the cores, or not on the seed", material.Name, len(one))
		}
	}
}

func TestSheetsBreakWithNoSurfaceLost(t *testing.T) {
	sheet := specimen.Cube(1)[:3].Mesh()
	_, cells := voronoi(t, sheet, 20, nil, 1)
	for _, pieces := range [][]*mesh.Mesh{cells, shatter(t, sheet, v3{1, 0, 0}, 5000, fracture.Ceramic(), 1).Pieces} {
		area := 0.0
		for _, piece := range pieces {
			area += piece.Area()
		}
		if len(pieces) < 5 || area < 11.999 {
			t.Errorf("%d pieces have an area of %g", len(pieces), area)
		}
	}
}

func TestStress(t *testing.T) {
	cube, beam := specimen.Cube(0.5).Mesh(), specimen.Box(v3{-1, -0.01, -0.1}, v3{1, 0.01, 0.1}).Mesh()
	up, down := v3{0, 1000, 0}, v3{0, -1000, 0}
	for name, c := range map[string]struct {
		m     *mesh.Mesh
		loads []fracture.Load
		want  float64
	}{
		"squeezed":       {cube, []fracture.Load{{Point: v3{0, -0.5, 0}, Force: up}, {Point: v3{0, 0.5, 0}, Force: down}}, 1000},
		"resting":        {cube, []fracture.Load{{Point: v3{0.5, -0.5, 0}, Force: up}, {Point: v3{-0.5, -0.5, 0}, Force: up}}, 0},
		"spanning a gap": {beam, []fracture.Load{{Point: v3{-1, 0, 0}, Force: up}, {Point: v3{1, 0, 0}, Force: up}}, 0},
		"bent":           {beam, []fracture.Load{{Point: v3{-1, 0, 0}, Force: up}, {Point: v3{1, 0, 0}, Force: up}, {Point: v3{}, Force: down.Mul(2)}}, 1000 * 6 / (0.2 * 0.02 * 0.02)},
	} {
		if got := fracture.Stress(c.m, c.loads); math.Abs(got-c.want) > 1e-3*c.want+1e-6 {
			t.Errorf("%s: %g Pa, want %g", name, got, c.want)
		}
		material := fracture.Stone()
		for _, material.Strength = range []float64{c.want/2 + 1, 2*c.want + 1} {
			result, err := fracture.Crush(c.m, c.loads, material, nil)
			if err != nil || len(result.Pieces) > 1 != (c.want > material.Strength) {
				t.Fatalf("%s at a strength of %g: %d pieces and %v", name, material.Strength, len(result.Pieces), err)
			}
			checkPieces(t, c.m, result.Pieces)
		}
	}
}

func TestNonsenseIsRefused(t *testing.T) {
	cube := specimen.Cube(1).Mesh()
	for _, energy := range []float64{-1, math.NaN(), math.Inf(1)} {
		if _, err := fracture.Shatter(cube, fracture.Impact{Energy: energy}, fracture.Stone(), nil); err == nil {
			t.Errorf("%g J was accepted", energy)
		}
	}
	for i, spoil := range []func(*fracture.Material){
		func(m *fracture.Material) { m.Density = 0 },
		func(m *fracture.Material) { m.FractureEnergy = math.NaN() },
		func(m *fracture.Material) { m.SurfaceEnergy = 2 * m.FractureEnergy },
		func(m *fracture.Material) { m.MinMass = -1 },
		func(m *fracture.Material) { m.Pattern = 99 },
	} {
		material := fracture.Stone()
		spoil(&material)
		if _, err := fracture.Shatter(cube, fracture.Impact{Energy: 1}, material, nil); err == nil {
			t.Errorf("spoilt material %d was accepted", i)
		}
	}
	if _, err := fracture.Sites(cube, fracture.MaxPieces+1, nil, 1); err == nil {
		t.Error("too many sites were accepted")
	}
	if _, err := fracture.Named("cheese"); err == nil {
		t.Error("cheese was accepted")
	}
}
