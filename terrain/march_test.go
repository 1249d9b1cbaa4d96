package terrain

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

type v3 = mgl32.Vec3

// checkClosed holds surfaces, taken together, to being closed and manifold with no flat triangle, and returns their volume.
func checkClosed(t testing.TB, surfaces ...mesh.Data) (volume float64) {
	t.Helper()
	edges, normals := map[[2]v3]int{}, map[v3]v3{}
	for _, d := range surfaces {
		for c := range slices.Chunk(d.Indices, 3) {
			triangle := geom.Triangle{A: geom.From(d.Positions[c[0]]), B: geom.From(d.Positions[c[1]]), C: geom.From(d.Positions[c[2]])}
			if volume += triangle.A.Dot(triangle.AreaVector()) / 3; triangle.AreaVector().Len() == 0 {
				t.Fatalf("%v has no area", triangle)
			}
			for i := range 3 {
				edges[[2]v3{d.Positions[c[i]], d.Positions[c[(i+1)%3]]}]++
			}
		}
		for i, p := range d.Positions {
			if other, shared := normals[p]; shared && other != d.Normals[i] || math.Abs(float64(d.Normals[i].Len())-1) > 1e-5 {
				t.Fatalf("at %v the normals are %v and %v", p, other, d.Normals[i])
			}
			normals[p] = d.Normals[i]
		}
	}
	for edge, count := range edges {
		if back := edges[[2]v3{edge[1], edge[0]}]; count != 1 || back != 1 {
			t.Fatalf("the edge %v is used %d times one way and %d the other", edge, count, back)
		}
	}
	return volume
}

func bake(t testing.TB, f Field, g Grid) mesh.Data {
	t.Helper()
	surface, err := Bake(f, g, nil)
	if err != nil {
		t.Fatal(err)
	}
	return surface
}

func cube(cells int) Grid { return Grid{Cells: [3]int{cells, cells, cells}} }

func TestAllCasesClose(t *testing.T) {
	for solid := 1; solid < 256; solid++ {
		corners := Func(func(p v3) float32 {
			x, y, z := int(p[0])-1, int(p[1])-1, int(p[2])-1
			if (x|y|z)&^1 == 0 && solid>>(x|y<<1|z<<2)&1 == 1 {
				return -1
			}
			return 1
		})
		if volume := checkClosed(t, bake(t, corners, cube(3))); volume <= 0 {
			t.Errorf("case %d has a volume of %g", solid, volume)
		}
	}
}

func TestRandomGridsCloseEvenOnTheLevel(t *testing.T) {
	for seed := range uint32(40) {
		levels := []uint32{3, 1000}[seed%2] // with three, a third of the samples are exactly on the level
		speckle := Func(func(p v3) float32 {
			return float32(mix(mix(mix(seed+uint32(p[0]))+uint32(p[1]))+uint32(p[2]))%levels) - float32(levels/2) + 5
		})
		g := Grid{Cells: [3]int{29 + int(seed), 5, 6}, Origin: v3{400, 0, 0}, Level: 5}
		if volume := checkClosed(t, bake(t, speckle, g)); volume <= 0 {
			t.Errorf("seed %d gave a volume of %g", seed, volume)
		}
	}
}

func TestSphere(t *testing.T) {
	g := Grid{Cells: [3]int{50, 50, 50}, CellSize: 0.1, Origin: v3{-2.5, -2.5, -2.5}, Level: 0.5}
	ball := bake(t, Sphere{Radius: 1.5}, g)
	if volume := checkClosed(t, ball); math.Abs(volume/(4*math.Pi/3*8)-1) > 0.003 || len(ball.Positions) != len(ball.Indices)/6+2 {
		t.Errorf("a volume of %g, with %d vertices for %d triangles", volume, len(ball.Positions), len(ball.Indices)/3)
	}
	for i, p := range ball.Positions {
		if ball.Normals[i].Sub(p.Mul(0.5)).Len() > 0.002 {
			t.Fatalf("the normal at %v is %v", p, ball.Normals[i])
		}
	}
}

func TestNormalsAreRightAtAnOpenBorder(t *testing.T) {
	values := make([]float32, 4*4*4)
	for i := range values {
		values[i] = float32(i%4+2*(i/4%4)+2*(i/16)) - 7.5
	}
	slope, err := Extract(values, cube(3))
	if err != nil || len(slope.Normals) == 0 || slices.ContainsFunc(slope.Normals, func(n v3) bool { return n.Mul(3).Sub(v3{1, 2, 2}).Len() > 1e-5 }) {
		t.Errorf("got %v and %v", slope.Normals, err)
	}
}

func TestAnyNumberOfCoresGivesTheSameSurface(t *testing.T) {
	run := func(cores int) mesh.Data {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return bake(t, Land{Height: 25, Amplitude: 12, Caves: 3}, cube(50))
	}
	if one := run(1); checkClosed(t, one) <= 0 || !reflect.DeepEqual(one, run(5)) {
		t.Error("the surfaces differ")
	}
}

func TestTunedSignsMatchPortableOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n < 150; n++ {
		values := make([]float32, n)
		for i := range values {
			values[i] = float32(random.IntN(3))
		}
		tuned, portable := make([]uint32, 6), make([]uint32, 6)
		if !markSolid(tuned, values, 1) || !markSolidPortable(portable, values, 0, 1) || !slices.Equal(tuned, portable) {
			t.Fatalf("for %v: %x and %x", values, tuned, portable)
		}
		if values[random.IntN(n)] = float32(math.Inf(n%2 - 1)); markSolid(tuned, values, 1) || markSolidPortable(portable, values, 0, 1) {
			t.Fatalf("%v passed as finite", values)
		}
	}
}

func TestTunedCellsMatchPortableOnes(t *testing.T) {
	cases, count := make([]uint8, 256), 0
	for i := range cases {
		cases[i], count = uint8(i*37), count+int(recipes()[uint8(i*37)].count)
	}
	tuned, portable := make([]uint32, count+16), make([]uint32, count)
	writeCells(tuned, count, cases, &counters{1, 1e3, 2e3, 3e3, 4e3, 5e3, 6e3, 7e3}, recipes())
	writeCellsPortable(portable, cases, &counters{1, 1e3, 2e3, 3e3, 4e3, 5e3, 6e3, 7e3}, recipes())
	if !slices.Equal(tuned[:count], portable) {
		t.Error("the indices differ")
	}
}

func TestNoise(t *testing.T) {
	noise, xs := Noise{Seed: 3, Frequency: 1, Octaves: 2}, make([]float32, 4000)
	for i := range xs {
		xs[i] = float32(i-2000) / 100
	}
	values, energy := make([]float32, len(xs)), 0.0
	noise.Row(values, xs, -7, 2)
	for i, value := range values {
		if alone := At(noise, v3{xs[i], -7, 2}); alone != value || mgl32.Abs(value) > 1 || i > 0 && mgl32.Abs(value-values[i-1]) > 0.05 {
			t.Fatalf("at %g it is %g in a row and %g alone", xs[i], value, alone)
		}
		if i%100 == 0 {
			energy += float64(value * value)
		}
	}
	if math.Sqrt(energy/40) < 0.1 || At(noise, v3{}) == At(Noise{4, 1, 2}, v3{}) {
		t.Errorf("on the lattice its mean square is %g, or it ignores the seed", energy/40)
	}
	for _, step := range []v3{{0, 0.01, 0}, {0, 0, 0.01}} {
		for p := (v3{0.3, -2, -2}); p.Len() < 4; p = p.Add(step) {
			if mgl32.Abs(At(noise, p)-At(noise, p.Add(step))) > 0.05 {
				t.Fatalf("it jumps at %v", p)
			}
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	holed := Func(func(p v3) float32 { return p[0] / (p[0] + p.Sub(v3{0, 2, 3}).Len()) })
	_, bakeErr := Bake(holed, cube(8), nil)
	_, _, volumeErr := NewVolume(holed, cube(8))
	_, hugeErr := Bake(Sphere{}, cube(MaxCells+1), nil)
	_, shortErr := Extract(make([]float32, 7), cube(1))
	_, nanErr := Extract([]float32{0, 0, 0, float32(math.NaN()), 0, 0, 0, 0}, cube(1))
	for err, want := range map[error]string{
		bakeErr: "NaN at (0, 2, 3)", volumeErr: "NaN at (0, 2, 3)", hugeErr: "1 to 512", shortErr: "needs 8 values", nanErr: "NaN at (1, 1, 0)",
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkQuarry(b *testing.B) {
	land, g := Land{Noise{1, 0.06, 4}, 7, 6, 1.5}, Grid{Cells: [3]int{256, 64, 256}, CellSize: 0.25}
	for b.Loop() {
		if _, _, err := NewVolume(land, g); err != nil {
			b.Fatal(err)
		}
	}
}
