package slicer_test

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/slicer"
)

// leftover sums up the pieces of a carved mesh.
type leftover struct {
	slicer.Result
	volume  float64
	area    float64 // of the triangles that are drawn, so that faces which overlap or fold back add to it
	largest *mesh.Mesh
}

// checkSubtract carves a mesh, and holds each piece to be closed and to face out.
func checkSubtract(t *testing.T, m, tool *mesh.Mesh) (left leftover) {
	t.Helper()
	result, err := slicer.Subtract(m, tool, nil)
	if err != nil {
		t.Fatal(err)
	}
	left.Result = result
	for _, piece := range result.Pieces {
		volume := piece.Mesh.Volume()
		if !poly.Watertight(poly.SolidOf(piece.Mesh).Patches) || volume <= 0 {
			t.Fatalf("a piece has %d open edges and volume %g", piece.Mesh.OpenEdges(), volume)
		}
		left.volume += volume
		if left.largest == nil || volume > left.largest.Volume() {
			left.largest = piece.Mesh
		}
	}
	return left
}

// checkWhole is [checkSubtract] with the checks that pass over all of each piece.
func checkWhole(t *testing.T, m, tool *mesh.Mesh) leftover {
	t.Helper()
	left := checkSubtract(t, m, tool)
	var packer poly.Packer
	for _, piece := range left.Pieces {
		solid := poly.SolidOf(piece.Mesh)
		_, shells := packer.Shells(solid.Patches, solid.SeamCount)
		if open := piece.Mesh.OpenEdges(); open > 0 || solid.Connected && shells != 1 {
			t.Fatalf("a piece has %d open edges, and %d shells; it is marked as one: %v", open, shells, solid.Connected)
		}
		left.area += drawnArea(piece.Mesh)
	}
	return left
}

func carveAll(t *testing.T, wholes []*mesh.Mesh, tool *mesh.Mesh) (pieces []*mesh.Mesh, volume, area float64) {
	t.Helper()
	for _, m := range wholes {
		left := checkWhole(t, m, tool)
		volume, area = volume+left.volume, area+left.area
		for _, piece := range left.Pieces {
			pieces = append(pieces, piece.Mesh)
		}
	}
	return pieces, volume, area
}

func drawnArea(m *mesh.Mesh) (area float64) {
	d := m.Triangles()
	for i := 0; i < len(d.Indices); i += 3 {
		at := func(k int) geom.Vec { return geom.From(d.Positions[d.Indices[i+k]]) }
		area += geom.Triangle{A: at(0), B: at(1), C: at(2)}.AreaVector().Len()
	}
	return area
}

// hasReversedNormals passes over triangles that are too small to see.
func hasReversedNormals(m *mesh.Mesh) bool {
	d := m.Triangles()
	for i := 0; i < len(d.Indices); i += 3 {
		at := func(k int) geom.Vec { return geom.From(d.Positions[d.Indices[i+k]]) }
		if (geom.Triangle{A: at(0), B: at(1), C: at(2)}).AreaVector().Dot(geom.From(d.Normals[d.Indices[i]])) < -1e-4 {
			return true
		}
	}
	return false
}

func randomTurn(random *rand.Rand) mgl32.Mat4 {
	return mgl32.HomogRotate3D(7*random.Float32(), specimen.Direction(random))
}

// cells is a set of unit cubes.
type cells map[[3]int]bool

// cellsOf finds the unit cubes that a solid on the lattice fills.
func cellsOf(m *mesh.Mesh) cells {
	filled := cells{}
	for i := range 8 * 8 * 8 {
		cell := [3]int{i%8 - 1, i/8%8 - 1, i/64 - 1}
		if poly.Encloses(poly.SolidOf(m).Patches, geom.V(float64(cell[0])+0.41, float64(cell[1])+0.53, float64(cell[2])+0.67)) {
			filled[cell] = true
		}
	}
	return filled
}

func (c cells) remove(box specimen.Faces) {
	for cell := range cellsOf(box.Mesh()) {
		delete(c, cell)
	}
}

func (c cells) area() (faces float64) {
	for cell := range c {
		for side := range 6 {
			next := cell
			next[side/2] += side%2*2 - 1
			if !c[next] {
				faces++
			}
		}
	}
	return faces
}

func latticeBox(random *rand.Rand) specimen.Faces {
	var low, high v3
	for axis := range low {
		low[axis] = float32(random.IntN(5) - 1)
		high[axis] = low[axis] + float32(1+random.IntN(3))
	}
	return specimen.Box(low, high)
}

// On a lattice nearly every face is flush with another, and counting cubes gives the exact answer. Once both
// are turned they are flush only to within rounding. A film between them would show in the area.
func TestFlushToolsLeaveExactlyTheOtherCubes(t *testing.T) {
	seeded(t, 300, func(t *testing.T, random *rand.Rand) {
		faces, turn := specimen.Box(v3{}, v3{4, 4, 4}), mgl32.Ident4()
		if random.IntN(2) == 0 {
			faces, _ = specimen.Voxels(random, 4, 0.5+0.5*random.Float64())
		}
		if random.IntN(2) == 0 {
			turn = randomTurn(random)
		}
		want, pieces := cellsOf(faces.Mesh()), []*mesh.Mesh{faces.Moved(turn).Mesh()}
		for step := range 6 {
			tool := latticeBox(random)
			if random.IntN(3) == 0 {
				tool = tool.With(latticeBox(random))
			}
			for box := range slices.Chunk(tool, 6) {
				want.remove(box)
			}
			var volume, area float64
			pieces, volume, area = carveAll(t, pieces, tool.Moved(turn).Mesh())
			if math.Abs(volume-float64(len(want))) > 1e-4 || math.Abs(area-want.area()) > 1e-3 {
				t.Fatalf("tool %d leaves volume %g and area %g, want %d and %g", step, volume, area, len(want), want.area())
			}
		}
	})
}

// These tools miss being flush by about the tolerance, more or less, which is where the stages could disagree.
func TestNearlyFlushToolsLeaveSolids(t *testing.T) {
	seeded(t, 150, func(t *testing.T, random *rand.Rand) {
		block, turn := specimen.Box(v3{}, v3{4, 4, 4}), randomTurn(random)
		want, pieces := cellsOf(block.Mesh()), []*mesh.Mesh{block.Moved(turn).Mesh()}
		miss := float32(math.Pow(10, 2.5*random.Float64()-6.5))
		for step := range 8 {
			box := latticeBox(random)
			want.remove(box)
			slip := mgl32.Translate3D(specimen.Direction(random).Mul(miss).Elem()).Mul4(mgl32.HomogRotate3D(miss, specimen.Direction(random)))
			var volume float64
			pieces, volume, _ = carveAll(t, pieces, box.Moved(turn.Mul4(slip)).Mesh())
			if math.Abs(volume-float64(len(want))) > 5e-4+200*float64(miss) {
				t.Fatalf("tool %d misses by %g and leaves volume %g, want %d", step, miss, volume, len(want))
			}
			if slices.ContainsFunc(pieces, hasReversedNormals) {
				t.Fatalf("tool %d misses by %g and leaves a face whose normals point into the solid", step, miss)
			}
		}
	})
}

// planesOf returns the planes of a convex solid.
func planesOf(faces specimen.Faces) (planes []slicer.Plane) {
	for _, face := range faces {
		normal := geom.Triangle{A: geom.From(face[0]), B: geom.From(face[1]), C: geom.From(face[2])}.AreaVector().Unit().Vec3()
		planes = append(planes, slicer.Plane{Normal: normal, Offset: normal.Dot(face[0])})
	}
	return planes
}

// within measures the part of a mesh that is behind all the planes, by cutting.
func within(t *testing.T, m *mesh.Mesh, planes []slicer.Plane) (volume, outerArea, capArea float64) {
	t.Helper()
	pieces := []*mesh.Mesh{m}
	for _, p := range planes {
		var behind []*mesh.Mesh
		for _, whole := range pieces {
			for _, piece := range mustCut(t, whole, p, nil).Pieces {
				if piece.Side == slicer.Back {
					behind = append(behind, piece.Mesh)
				}
			}
		}
		pieces = behind
	}
	for _, piece := range pieces {
		volume += piece.Volume()
		outerArea += specimen.OuterArea(piece)
		capArea += piece.Area() - specimen.OuterArea(piece)
	}
	return volume, outerArea, capArea
}

// A box takes what its six planes cut out, and so does the solid take from the box.
func TestSubtractAgreesWithCutting(t *testing.T) {
	seeded(t, 200, func(t *testing.T, random *rand.Rand) {
		shapes := []specimen.Faces{specimen.Blob(1, 0.3, 12), specimen.Torus(1, 0.4, 8), specimen.U().Moved(mgl32.Translate3D(-1.5, -1.5, -0.5))}
		scale := float32(math.Pow(10, 6*random.Float64()-3))
		place := mgl32.Scale3D(scale, scale, scale).Mul4(mgl32.Translate3D(20*float32(random.IntN(2)), 0, 0))
		m := shapes[random.IntN(len(shapes))].Moved(place).Mesh()
		size := v3{0.05 + random.Float32(), 0.05 + random.Float32(), 0.05 + 2*random.Float32()}
		box := specimen.Box(size.Mul(-1), size).Moved(place.Mul4(mgl32.Translate3D(specimen.Direction(random).Mul(random.Float32()).Elem())).Mul4(randomTurn(random)))
		volume, outerArea, capArea := within(t, m, planesOf(box))
		for _, pair := range [2][2]*mesh.Mesh{{m, box.Mesh()}, {box.Mesh(), m}} {
			left := checkWhole(t, pair[0], pair[1])
			wantVolume, wantArea := pair[0].Volume()-volume, pair[0].Area()-outerArea+capArea
			if math.Abs(left.volume-wantVolume) > 1e-4*m.Volume() || math.Abs(left.area-wantArea) > 1e-4*m.Area() || math.Abs(left.Area-capArea) > 1e-4*m.Area() {
				t.Fatalf("volume %g, area %g and walls %g; want %g, %g and %g", left.volume, left.area, left.Area, wantVolume, wantArea, capArea)
			}
			outerArea, capArea = capArea, outerArea
		}
	})
}

// Slanting faces on a lattice meet at edges and corners in every way. What two solids share is the same whichever is the tool.
func TestLatticeSolidsTakeTheSameFromEachOther(t *testing.T) {
	seeded(t, 60, func(t *testing.T, random *rand.Rand) {
		move := mgl32.Translate3D(float32(random.IntN(3)), float32(random.IntN(3))/2, float32(random.IntN(3)))
		a, b := latticeSolid(random), latticeSolid(random).Transformed(move)
		lessB, lessA := checkWhole(t, a, b), checkWhole(t, b, a)
		if fromA, fromB := a.Volume()-lessB.volume, b.Volume()-lessA.volume; math.Abs(fromA-fromB) > 1e-4 || fromA < -1e-4 {
			t.Fatalf("one loses %g and the other %g", fromA, fromB)
		}
	})
}

func TestThousandsOfOverlappingHolesLeaveASolid(t *testing.T) {
	const holes, side = 1500, 0.03
	random, wall := rand.New(rand.NewPCG(1, 2)), specimen.Box(v3{-1, -1, -0.1}, v3{1, 1, 0.1}).Mesh()
	drill := specimen.Box(v3{-side / 2, -side / 2, -0.5}, v3{side / 2, side / 2, 0.5})
	for i := range holes {
		place := mgl32.Translate3D(1.6*random.Float32()-0.8, 1.6*random.Float32()-0.8, 0)
		tool := drill.Moved(place.Mul4(mgl32.HomogRotate3DY(random.Float32() - 0.5)).Mul4(mgl32.HomogRotate3DZ(random.Float32())))
		left := checkSubtract(t, wall, tool.Mesh())
		taken := wall.Volume() - left.volume
		if i%100 == 99 {
			if want, _, _ := within(t, wall, planesOf(tool)); math.Abs(taken-want) > 1e-7 {
				t.Fatalf("hole %d takes %g m³, want %g", i, taken, want)
			}
		}
		if taken < -1e-8 || taken > 0.23*side*side {
			t.Fatalf("hole %d takes %g m³", i, taken)
		}
		wall = left.largest
		if i%10 == 0 && math.Abs(checkSubtract(t, wall, tool.Mesh()).volume-wall.Volume()) > 1e-8 {
			t.Fatalf("hole %d is not whole", i)
		}
	}
	checkCut(t, wall, plane(1, 0.3, 0.2, 0.1), nil)
	shards := must(fracture.Voronoi(wall, must(fracture.Sites(wall, 8, nil, 1)), nil, nil))
	volume := 0.0
	for _, shard := range shards {
		if volume += shard.Volume(); shard.OpenEdges() > 0 {
			t.Fatal("a shard is open")
		}
	}
	if math.Abs(volume/wall.Volume()-1) > 1e-5 {
		t.Errorf("the shards have %g m³ of %g", volume, wall.Volume())
	}
}

// Working memory is reused, and must leave no trace.
func TestSubtractRepeatsExactly(t *testing.T) {
	carved := func() mesh.Data {
		random, m := rand.New(rand.NewPCG(3, 4)), specimen.Cube(1).Mesh()
		for range 30 {
			m = checkSubtract(t, m, specimen.Box(v3{0.1, 0.1, 0.3}, v3{0.2, 0.2, 2}).Moved(randomTurn(random)).Mesh()).largest
		}
		return m.Triangles()
	}
	first := carved()
	checkSubtract(t, specimen.Blob(1, 0.3, 20).Mesh(), specimen.Torus(1, 0.3, 10).Mesh())
	if !reflect.DeepEqual(first, carved()) {
		t.Error("the same holes gave another mesh")
	}
}

// TestRealArtIsCarved needs SUNDER_MODELS, with a folder of game props beside it.
func TestRealArtIsCarved(t *testing.T) {
	folder := os.Getenv("SUNDER_MODELS")
	if folder == "" {
		t.Skip("SUNDER_MODELS names no folder of models")
	}
	files := append(must(filepath.Glob(filepath.Join(folder, "closed", "*"))), must(filepath.Glob(filepath.Join(folder, "..", "props", "*", "*.glb")))...)
	for _, file := range files {
		model, err := meshio.Load(os.DirFS(filepath.Dir(file)), filepath.Base(file))
		if err != nil {
			continue // a texture or a licence
		}
		t.Run(filepath.Base(file), func(t *testing.T) {
			m, _, err := model.Mesh.Solidify(nil)
			if err != nil {
				t.Fatal(err)
			}
			if !m.Closed() {
				low, high := m.Bounds()
				result := must(slicer.Subtract(m, bar(low.Add(high).Mul(0.5), high.Sub(low).Mul(0.7)).Mesh(), nil))
				if !result.Severed {
					t.Error("its middle is not carved")
				}
				return
			}
			if left := checkSubtract(t, m, m); len(left.Pieces) > 0 && left.volume > 1e-6*m.Volume() {
				t.Errorf("less itself, it keeps %g of %g", left.volume, m.Volume())
			}
			random, points := rand.New(rand.NewPCG(5, 6)), m.Triangles().Positions
			low, high := m.Bounds()
			size := high.Sub(low).Len()
			for i := range 8 {
				// Every other tool is square to the axes and has a corner on one of the model's.
				place := mgl32.Translate3D(points[random.IntN(len(points))].Elem())
				if i%2 == 0 {
					place = place.Mul4(randomTurn(random))
				}
				box := specimen.Box(v3{}, v3{size / 20, size / 8, size / 2}).Moved(place)
				left := checkWhole(t, m, box.Mesh())
				volume, outerArea, capArea := within(t, m, planesOf(box))
				if want := m.Volume() - volume; math.Abs(left.volume-want) > 1e-6*float64(size)*m.Area() {
					t.Fatalf("tool %d leaves volume %g, want %g", i, left.volume, want)
				}
				if want := drawnArea(m) - outerArea + capArea; i == 0 && math.Abs(left.area/want-1) > 1e-4 {
					t.Fatalf("tool %d leaves area %g, want %g", i, left.area, want)
				}
				m = left.largest
			}
		})
	}
}
