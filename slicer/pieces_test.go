package slicer_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

func heap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // pools are emptied in two steps
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestASmallPieceLetsGoOfItsParent(t *testing.T) {
	keep := func(m *mesh.Mesh, p slicer.Plane) *mesh.Mesh { return mustCut(t, m, p, nil).Pieces[0].Mesh }
	for name, reduce := range map[string]func(*mesh.Mesh) *mesh.Mesh{
		"one chip": func(m *mesh.Mesh) *mesh.Mesh { return keep(m, plane(1, 0.2, 0.1, 0.99)) },
		"many shavings": func(m *mesh.Mesh) *mesh.Mesh {
			for x := float32(-0.9); x < 0.97; x += 0.05 {
				m = keep(m, plane(1, 0, 0, x))
			}
			return m
		},
		"one shard": func(m *mesh.Mesh) *mesh.Mesh {
			result, err := fracture.Shatter(m, fracture.Impact{Point: v3{1, 0, 0}, Energy: 1e4}, fracture.Ceramic(), nil)
			if err != nil {
				t.Fatal(err)
			}
			return slices.MinFunc(result.Pieces, func(a, b *mesh.Mesh) int { return a.TriangleCount() - b.TriangleCount() })
		},
	} {
		start := heap()
		m := specimen.Blob(1, 0, 120).Mesh()
		whole := heap() - start
		m = reduce(m)
		if kept := heap() - start; kept > whole/8 {
			t.Errorf("%s: %d triangles keep %.0f of %.0f bytes", name, m.TriangleCount(), kept, whole)
		}
		if m.OpenEdges() > 0 {
			t.Errorf("%s: the piece has %d open edges", name, m.OpenEdges())
		}
	}
}

// cubes returns a lattice of separate cubes, this many along each side.
func cubes(side int) (faces specimen.Faces) {
	for i := range side * side * side {
		low := v3{float32(i % side), float32(i / side % side), float32(i / side / side)}
		faces = append(faces, specimen.Box(low, low.Add(v3{0.6, 0.6, 0.6}))...)
	}
	return faces
}

func TestSmallPiecesKeepOnlyTheirOwnOfManyMaterials(t *testing.T) {
	const side = 7
	d := cubes(side).Data()
	for cube := range side * side * side {
		d.Materials = append(d.Materials, mesh.Material{Name: fmt.Sprint(cube)})
		d.FaceMaterials = append(d.FaceMaterials, slices.Repeat([]uint16{uint16(cube)}, 6)...)
	}
	m, err := mesh.New(d)
	if err != nil {
		t.Fatal(err)
	}
	m.Triangles() // so that the patches have kept the old numbers
	for _, piece := range mustCut(t, m, plane(0, 1, 0, 3.3), nil).Pieces {
		got := piece.Mesh.Triangles()
		if len(got.Materials) != 2 || !slices.Equal(got.Materials, piece.Mesh.Materials()) {
			t.Fatalf("a cube has %d materials", len(got.Materials))
		}
		for face, material := range got.FaceMaterials {
			p := got.Positions[got.Indices[3*face]]
			want := fmt.Sprint(int(p[0]) + side*int(p[1]) + side*side*int(p[2]))
			isCap := got.Normals[got.Indices[3*face]][1] != 0 && p[1] == 3.3
			if isCap {
				want = "interior"
			}
			if got.Materials[material].Name != want {
				t.Fatalf("at %v the material is %s, want %s", p, got.Materials[material].Name, want)
			}
		}
	}
}

func TestMaxPiecesLosesNothing(t *testing.T) {
	m, p := cubes(6).Mesh(), plane(0.1, 1, 0.2, 3.3)
	free := len(checkCut(t, m, p, nil))
	for _, limits := range [][]slicer.Plane{nil, {plane(1, 0, 0, 2.8)}} {
		for _, most := range []int{2, 3, 40} {
			pieces := checkCut(t, m, p, &slicer.Options{MaxPieces: most, Limits: limits})
			if len(pieces) != most || pieces[0].Side != slicer.Front {
				t.Errorf("with a limit of %d there are %d pieces, the first on side %v", most, len(pieces), pieces[0].Side)
			}
		}
	}
	if got := len(checkCut(t, m, p, &slicer.Options{MaxPieces: free + 1})); got != free {
		t.Errorf("a limit that is not reached gives %d pieces, want %d", got, free)
	}
	for _, most := range []int{-1, 1} {
		if _, err := slicer.Cut(m, p, &slicer.Options{MaxPieces: most}); err == nil {
			t.Errorf("a limit of %d was accepted", most)
		}
	}
}

func hair(cards int) (faces specimen.Faces) {
	random := rand.New(rand.NewPCG(1, 1))
	for range cards {
		tip := specimen.Direction(random)
		faces = append(faces, []v3{tip.Mul(0.1), tip, tip.Add(v3{0.004, 0.003, 0})})
	}
	return faces
}

// drum has fans for its ends, as CAD programs write.
func drum(sides int) (faces specimen.Faces) {
	rim := func(i int, y float32) v3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i%sides) / float64(sides))
		return v3{float32(cos), y, float32(sin)}
	}
	for i := range sides {
		a, b, c, d := rim(i, 0), rim(i, 1), rim(i+1, 1), rim(i+1, 0)
		faces = append(faces, []v3{a, b, c, d}, []v3{{}, a, d}, []v3{{0, 1, 0}, c, b})
	}
	return faces
}

// BenchmarkAwkward shows whether ten times the mesh takes about ten times as long.
func BenchmarkAwkward(b *testing.B) {
	shapes := []struct {
		name string
		make func(n int) specimen.Faces
	}{
		{"cubes", func(n int) specimen.Faces { return cubes(int(math.Round(math.Cbrt(float64(n))))) }},
		{"hair", hair},
		{"drum", drum},
	}
	for _, shape := range shapes {
		for _, n := range []int{2_000, 20_000} {
			b.Run(fmt.Sprint(shape.name, "_", n), func(b *testing.B) {
				m := shape.make(n).Mesh()
				for b.Loop() {
					mustCut(b, m, plane(1, 1, 0, 0.8), &slicer.Options{MaxPieces: 256})
				}
			})
		}
	}
}

// BenchmarkReady adds what a game needs of each piece, short of its hulls.
func BenchmarkReady(b *testing.B) {
	for _, steps := range []int{40, 160, 500} {
		b.Run(fmt.Sprint("about_", 4*steps*steps, "_triangles"), func(b *testing.B) {
			m := specimen.Blob(1, 0.3, steps).Mesh()
			m.Mass(1)
			m.Triangles()
			b.ReportAllocs()
			for b.Loop() {
				for _, piece := range mustCut(b, m, plane(1, 2, 3, 0.5), nil).Pieces {
					piece.Mesh.Mass(1)
					piece.Mesh.Triangles()
				}
			}
		})
	}
}
