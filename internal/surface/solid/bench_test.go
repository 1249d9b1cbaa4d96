package solid_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

// benchmark gives each run a new mesh, since a mesh remembers its answer.
func benchmark(b *testing.B, faces specimen.Faces, options *mesh.SolidOptions) {
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		m := faces.Mesh()
		b.StartTimer()
		made, _, err := m.Solidify(options)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(m.TriangleCount()), "triangles")
		b.ReportMetric(float64(made.TriangleCount()), "made")
	}
}

// fence is a row of posts with no ends, each with a knob, on two rails. There are 100 triangles to a post.
func fence(posts int) (faces specimen.Faces) {
	upright := mgl32.HomogRotate3DZ(1.55)
	for post := range posts {
		at := mgl32.Translate3D(float32(post)/2, 0, 0)
		sides := slices.DeleteFunc(specimen.Tube(0, 2, 0.1, 10, 1), func(f []mgl32.Vec3) bool { return len(f) == 3 })
		faces = slices.Concat(faces, sides.Moved(at.Mul4(upright)), specimen.Blob(0.18, 0, 5).Moved(at.Mul4(mgl32.Translate3D(0, 2, 0))))
	}
	for _, y := range []float32{0.5, 1.5} {
		faces = faces.With(specimen.Box(mgl32.Vec3{-0.3, y, 0.03}, mgl32.Vec3{float32(posts) / 2, y + 0.2, 0.15}))
	}
	return faces
}

// scan is a rippled ball of about 4·steps² triangles, with twenty ragged holes.
func scan(steps int) specimen.Faces {
	faces, random := specimen.Blob(1, 0.1, steps), rand.New(rand.NewPCG(1, 1))
	for range 20 {
		centre, radius := faces[random.IntN(len(faces))][0], 0.02+0.15*random.Float32()
		faces = slices.DeleteFunc(faces, func(f []mgl32.Vec3) bool { return f[0].Sub(centre).Len() < radius })
	}
	return faces
}

// hair is long, thin cards that all start near one point.
func hair(cards int) (faces specimen.Faces) {
	random := rand.New(rand.NewPCG(1, 2))
	for range cards {
		tip := specimen.Direction(random)
		faces = append(faces, []mgl32.Vec3{tip.Mul(0.1), tip, tip.Add(mgl32.Vec3{0.004, 0.003, 0})})
	}
	return faces
}

func BenchmarkFence(b *testing.B) {
	for _, posts := range []int{20, 200, 2000} {
		b.Run(fmt.Sprint(posts), func(b *testing.B) { benchmark(b, fence(posts), nil) })
	}
}

func BenchmarkScan(b *testing.B) {
	for _, steps := range []int{163, 515} {
		b.Run(fmt.Sprint(steps), func(b *testing.B) { benchmark(b, scan(steps), nil) })
	}
}

func BenchmarkClean(b *testing.B) { benchmark(b, specimen.Blob(1, 0.1, 159), nil) }

func BenchmarkHollowScan(b *testing.B) { benchmark(b, scan(163), &mesh.SolidOptions{Hollow: 0.05}) }

func BenchmarkHair(b *testing.B) {
	for _, cards := range []int{3000, 24000} {
		b.Run(fmt.Sprint(cards), func(b *testing.B) { benchmark(b, hair(cards), nil) })
	}
}
