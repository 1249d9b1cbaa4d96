package fracture_test

import (
	"fmt"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/internal/system/memory"
	"github.com/sunder/sunder/mesh"
)

func divide(t testing.TB, m *mesh.Mesh, plan fracture.Plan, material fracture.Material, o *fracture.Options) []fracture.Chunk {
	t.Helper()
	chunks, err := fracture.Divide(m, plan, material, o)
	if err != nil {
		t.Fatal(err)
	}
	return chunks
}

func meshesOf(chunks []fracture.Chunk) (meshes []*mesh.Mesh) {
	for _, chunk := range chunks {
		meshes = append(meshes, chunk.Mesh)
	}
	return meshes
}

func patterned(pattern fracture.Pattern) fracture.Material {
	material := fracture.Stone()
	material.Pattern = pattern
	return material
}

func TestEveryPatternTakesACount(t *testing.T) {
	for name, m := range solids() {
		for pattern := fracture.Bisection; pattern <= fracture.Bricks; pattern++ {
			t.Run(fmt.Sprint(name, pattern), func(t *testing.T) {
				about := meshesOf(divide(t, m, fracture.Plan{Pieces: 30}, patterned(pattern), nil))
				checkPieces(t, m, about)
				if len(about) < 20 || len(about) > 60 {
					t.Errorf("asking for 30 gave %d", len(about))
				}
				exact := meshesOf(divide(t, m, fracture.Plan{Pieces: 13, Exact: true}, patterned(pattern), nil))
				checkPieces(t, m, exact)
				if len(exact) != 13 {
					t.Errorf("asking for exactly 13 gave %d", len(exact))
				}
			})
		}
	}
}

func TestDividingEvenlyGivesTheVoronoiPieces(t *testing.T) {
	m := solids()["U"]
	_, want := voronoi(t, m, 9, nil, 4)
	for i, got := range meshesOf(divide(t, m, fracture.Plan{Pieces: 9}, patterned(fracture.Even), &fracture.Options{Seed: 4})) {
		if !reflect.DeepEqual(got.Triangles().Positions, want[i].Triangles().Positions) {
			t.Fatalf("piece %d differs", i)
		}
	}
}

func TestJoinedPiecesKeepNoWallBetweenThem(t *testing.T) {
	for name, m := range solids() {
		for pattern := fracture.Bisection; pattern <= fracture.Bricks; pattern++ {
			pieces := meshesOf(divide(t, m, fracture.Plan{Pieces: 6}, patterned(pattern), &fracture.Options{MinSize: 1e4}))
			if cracks := checkPieces(t, m, pieces); len(pieces) != 1 || cracks > 1e-4*m.Area() {
				t.Errorf("%s, pattern %d: %d pieces keep %g m² of cracks", name, pattern, len(pieces), cracks)
			}
		}
	}
}

func TestNoPieceIsUnderTheMinimumSize(t *testing.T) {
	m := solids()["blob"]
	pieces := meshesOf(divide(t, m, fracture.Plan{Pieces: 80}, patterned(fracture.Dense), &fracture.Options{MinSize: 0.4}))
	checkPieces(t, m, pieces)
	for _, piece := range pieces {
		if low, high := piece.Bounds(); high.Sub(low).Len() < 0.4*math.Sqrt2 {
			t.Errorf("a piece is only %v across", high.Sub(low))
		}
	}
	if len(pieces) < 15 || len(pieces) >= 80 {
		t.Errorf("there are %d pieces", len(pieces))
	}
	if _, err := fracture.Divide(m, fracture.Plan{Pieces: 50, Exact: true}, fracture.Stone(), &fracture.Options{MinSize: 1.5}); err == nil {
		t.Error("50 pieces, each nearly as wide as the whole, were not refused")
	}
}

func TestAnExactCountGathersLooseParts(t *testing.T) {
	var row specimen.Faces
	for i := range 9 {
		row = row.With(specimen.Cube(0.3).Moved(mgl32.Translate3D(float32(i), 0, 0)))
	}
	pieces := meshesOf(divide(t, row.Mesh(), fracture.Plan{Pieces: 4, Exact: true}, patterned(fracture.Even), nil))
	checkPieces(t, row.Mesh(), pieces)
	if len(pieces) != 4 {
		t.Errorf("there are %d pieces", len(pieces))
	}
}

func TestAnExactCountKeepsLoosePartsApartWhenItCan(t *testing.T) {
	faces := specimen.Cube(1)
	for i := range 4 {
		faces = faces.With(specimen.Cube(0.02).Moved(mgl32.Translate3D(1.2, 0.4*float32(i)-0.6, 0)))
	}
	for _, pattern := range []fracture.Pattern{fracture.Even, fracture.Bisection, fracture.Bricks} {
		for _, count := range []int{5, 6, 12} {
			pieces := meshesOf(divide(t, faces.Mesh(), fracture.Plan{Pieces: count, Exact: true}, patterned(pattern), nil))
			checkPieces(t, faces.Mesh(), pieces)
			for _, piece := range pieces {
				if low, high := piece.Bounds(); len(pieces) != count || high[0] > 1.1 && high.Sub(low).Len() > 0.1 {
					t.Errorf("pattern %d: of %d pieces for %d, one is from %v to %v", pattern, len(pieces), count, low, high)
				}
			}
		}
	}
}

func TestABreakThatCannotFitIsRefused(t *testing.T) {
	if memory.Available() > 300e9 {
		t.Skip("the machine may have room")
	}
	rough, cube, o := fracture.Stone(), specimen.Cube(1).Mesh(), &fracture.Options{Detail: math.MaxInt32, MaxPieces: fracture.MaxPieces}
	rough.Roughness = 0.0003
	_, divided := fracture.Divide(cube, fracture.Plan{Pieces: fracture.MaxPieces}, rough, o)
	_, struck := fracture.Shatter(cube, fracture.Impact{Energy: 1e12}, rough, o)
	for _, err := range []error{divided, struck} {
		if err == nil || !strings.Contains(err.Error(), "of memory") {
			t.Errorf("the error is %v", err)
		}
	}
}

func TestBricksAreWholeOrHalves(t *testing.T) {
	wall := specimen.Box(v3{}, v3{2.6, 1, 0.2}).Moved(mgl32.HomogRotate3DY(0.5)).Mesh()
	pieces := meshesOf(divide(t, wall, fracture.Plan{Pieces: 39}, patterned(fracture.Bricks), nil))
	brick := wall.Volume() / 36
	for _, piece := range pieces {
		if share := piece.Volume() / brick; math.Abs(share-1) > 1e-3 && math.Abs(share-0.5) > 1e-3 {
			t.Fatalf("a piece is %g of a brick", share)
		}
	}
}

func TestSplintersFollowAGivenGrain(t *testing.T) {
	wood := fracture.Wood()
	wood.Grain = v3{0, 2, 0}
	var size v3
	for _, piece := range meshesOf(divide(t, specimen.Cube(1).Mesh(), fracture.Plan{Pieces: 60}, wood, nil)) {
		low, high := piece.Bounds()
		size = size.Add(high.Sub(low))
	}
	if size[1] < 2.5*max(size[0], size[2]) {
		t.Errorf("the pieces' sizes add up to %v", size)
	}
}

func TestChildrenFillTheirParent(t *testing.T) {
	for _, roughness := range []float64{0, 0.06} {
		m, stone := solids()["U"], patterned(fracture.Even)
		stone.Roughness = roughness
		build := func() []fracture.Chunk {
			return divide(t, m, fracture.Plan{Pieces: 4, Exact: true, Levels: []int{3, 2}}, stone, &fracture.Options{Detail: 5000})
		}
		chunks := build()
		checkPieces(t, m, meshesOf(chunks))
		for _, chunk := range chunks {
			checkPieces(t, chunk.Mesh, meshesOf(chunk.Children))
			checkPieces(t, chunk.Children[2].Mesh, meshesOf(chunk.Children[2].Children))
			if len(chunk.Children) != 3 || len(chunk.Children[0].Children) != 2 {
				t.Errorf("there are %d children, and %d in the first", len(chunk.Children), len(chunk.Children[0].Children))
			}
		}
		cores := runtime.GOMAXPROCS(1)
		alone := build()
		runtime.GOMAXPROCS(cores)
		if !reflect.DeepEqual(alone[3].Children[1].Mesh.Triangles(), chunks[3].Children[1].Mesh.Triangles()) {
			t.Error("one core gives other pieces")
		}
	}
}

func TestWrongPlansAreRefused(t *testing.T) {
	nan := float32(math.NaN())
	for _, plan := range []fracture.Plan{
		{}, {Pieces: -1}, {Pieces: 2, Sites: []v3{{}}}, {Sites: []v3{{nan}}}, {Pieces: 2, Focus: &v3{nan}},
		{Pieces: 2, Levels: []int{0}}, {Pieces: 1000, Levels: []int{1000}},
	} {
		if _, err := fracture.Divide(solids()["cube"], plan, fracture.Stone(), nil); err == nil {
			t.Errorf("%+v was not refused", plan)
		}
	}
}

func TestAMeshThatIsNotFiniteIsRefused(t *testing.T) {
	for _, x := range []float32{float32(math.NaN()), float32(math.Inf(1))} {
		m := solids()["blob"].Transformed(mgl32.Translate3D(x, 0, 0))
		loads := []fracture.Load{{Force: v3{1}}, {Point: v3{1}, Force: v3{-1}}}
		_, sites := fracture.Sites(m, 5, nil, 0)
		_, cells := fracture.Voronoi(m, []v3{{}, {1}}, nil, nil)
		_, shatter := fracture.Shatter(m, fracture.Impact{Energy: 1e6}, fracture.Ice(), nil)
		_, crush := fracture.Crush(m, loads, fracture.Ice(), nil)
		_, divide := fracture.Divide(m, fracture.Plan{Pieces: 5}, fracture.Ice(), nil)
		if sites == nil || cells == nil || shatter == nil || crush == nil || divide == nil || fracture.Stress(m, loads) != 0 {
			t.Errorf("moved by %g, the errors are %v, %v, %v, %v and %v", x, sites, cells, shatter, crush, divide)
		}
	}
}

func TestAMeshWithNoSizeEndsEveryPattern(t *testing.T) {
	point := solids()["cube"].Transformed(mgl32.Scale3D(0, 0, 0))
	if _, err := fracture.Sites(point, 5, &v3{1}, 0); err == nil {
		t.Error("five sites fitted in a point")
	}
	for pattern := fracture.Bisection; pattern <= fracture.Bricks; pattern++ {
		if _, err := fracture.Divide(point, fracture.Plan{Pieces: 5, Exact: true}, patterned(pattern).Rough(), nil); err == nil {
			t.Errorf("pattern %d made five pieces of a point", pattern)
		}
	}
}
