package physics_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// realModel loads a file from the folder that SUNDER_MODELS names, and skips without it.
func realModel(t testing.TB, name string) *mesh.Mesh {
	t.Helper()
	folder := os.Getenv("SUNDER_MODELS")
	if _, err := os.Stat(filepath.Join(folder, name)); folder == "" || err != nil {
		t.Skip("SUNDER_MODELS names no folder with", name)
	}
	return must(meshio.LoadFile(filepath.Join(folder, name))).Mesh
}

// quartered returns a mesh with each triangle divided in four.
func quartered(m *mesh.Mesh) *mesh.Mesh {
	old := m.Triangles()
	var data mesh.Data
	for i := 0; i < len(old.Indices); i += 3 {
		a, b, c := old.Positions[old.Indices[i]], old.Positions[old.Indices[i+1]], old.Positions[old.Indices[i+2]]
		first := uint32(len(data.Positions))
		data.Positions = append(data.Positions, a, b, c, a.Add(b).Mul(0.5), b.Add(c).Mul(0.5), c.Add(a).Mul(0.5))
		for _, corner := range []uint32{0, 3, 5, 1, 4, 3, 2, 5, 4, 3, 4, 5} {
			data.Indices = append(data.Indices, first+corner)
		}
	}
	return must(mesh.New(data))
}

// eachSpot runs a benchmark on Spot with about 6,000, 94,000 and 375,000 triangles.
func eachSpot(b *testing.B, run func(*testing.B, *mesh.Mesh)) {
	spot := realModel(b, "closed/spot.obj")
	for _, times := range []int{0, 2, 3} {
		b.Run(fmt.Sprint(spot.TriangleCount()<<(2*times)), func(b *testing.B) {
			m := spot
			for range times {
				m = quartered(m)
			}
			b.ReportAllocs()
			run(b, m)
		})
	}
}

func BenchmarkDecompose(b *testing.B) {
	eachSpot(b, func(b *testing.B, m *mesh.Mesh) {
		for b.Loop() {
			must(physics.Decompose(m, 0))
		}
	})
}

// BenchmarkShardHulls times all the shards of one break into 100 cells.
func BenchmarkShardHulls(b *testing.B) {
	eachSpot(b, func(b *testing.B, m *mesh.Mesh) {
		shards := must(fracture.Voronoi(m, must(fracture.Sites(m, 100, nil, 1)), nil, nil))
		for _, hulls := range []int{1, 3} {
			b.Run(fmt.Sprint("hulls=", hulls), func(b *testing.B) {
				for b.Loop() {
					for _, shard := range shards {
						must(physics.Decompose(shard, hulls))
					}
				}
			})
		}
	})
}

// BenchmarkFit times one piece of a cut.
func BenchmarkFit(b *testing.B) {
	eachSpot(b, func(b *testing.B, m *mesh.Mesh) {
		r, parent := rand.New(rand.NewPCG(1, 1)), must(physics.Decompose(m, 0))
		var pieces []*mesh.Mesh
		var planes []mgl32.Vec4
		for range 20 {
			normal := randomDirection(r)
			plane := slicer.Plane{Normal: normal, Offset: normal.Dot(m.Mass(1).Centre) + 0.4*sizeOf(m)*(r.Float32()-0.5)}
			for _, piece := range must(slicer.Cut(m, plane, nil)).Pieces {
				pieces = append(pieces, piece.Mesh)
				planes = append(planes, keeping(plane, piece))
			}
		}
		fits, goodFits := 0, 0
		for ; b.Loop(); fits++ {
			if _, good := parent.Fit(pieces[fits%len(pieces)], 0, planes[fits%len(pieces)]); good {
				goodFits++
			}
		}
		b.ReportMetric(float64(goodFits)/float64(fits), "good")
	})
}

// BenchmarkShatterUntilReady times a break into 100 cells, with each shard's mass and the hulls that a world gives it.
func BenchmarkShatterUntilReady(b *testing.B) {
	const hullsPerMetre = 6
	eachSpot(b, func(b *testing.B, m *mesh.Mesh) {
		for b.Loop() {
			for _, shard := range must(fracture.Voronoi(m, must(fracture.Sites(m, 100, nil, 1)), nil, nil)) {
				shard.Mass(1)
				must(physics.Decompose(shard, max(1, int(hullsPerMetre*sizeOf(shard)))))
			}
		}
	})
}
