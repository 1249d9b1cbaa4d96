package landscape

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/terrain"
	"github.com/sunder/sunder/terrain/lod"
)

type v3 = mgl32.Vec3

func fields(seed uint64) map[string]terrain.Field {
	return map[string]terrain.Field{
		"meadow": Meadow{Clearing: Around(10), Level: 3, Outcrops: []Outcrop{Mushroom(v3{-5, 3, 0})}}.field(seed),
		"canyon": Canyon{Seed: seed, Frequency: 0.06, Amplitude: 7}.Def().Field,
	}
}

// A sample that depended on the box around it would crack the ground between chunks.
func TestAPointHasOneValueInAnyBoxAndTheHeightsHoldTheSurface(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(4) {
		for name, f := range fields(seed) {
			low, high := terrain.Heights(f)
			for reach := float32(8); reach < 20_000; reach *= 3 {
				var xs, zs []float32
				for range 8 {
					xs, zs = append(xs, reach*(2*random.Float32()-1)), append(zs, reach*(2*random.Float32()-1))
				}
				ys, values := []float32{low, 10 * random.Float32(), high}, make([]float32, 8*3*8)
				terrain.Fill(f, values, xs, ys, zs)
				for i, value := range values {
					p := v3{xs[i%8], ys[i/8%3], zs[i/24]}
					if alone := terrain.At(f, p); alone != value || p[1] == low && value >= 0 || p[1] == high && value < 0 {
						t.Fatalf("the %s at %v is %g in a box and %g alone, with its surface from %g to %g", name, p, value, alone, low, high)
					}
				}
			}
		}
	}
}

func TestAClearingIsExactlyLevel(t *testing.T) {
	f := Meadow{Clearing: Area{mgl32.Vec2{-3, 100}, mgl32.Vec2{40, 120}}, Level: -7}.field(5)
	for _, p := range []v3{{-3, -7, 100}, {40, -7, 120}, {11, -7, 107}} {
		if value := terrain.At(f, p); value != 0 {
			t.Errorf("%v is %g m over the ground", p, value)
		}
	}
}

func TestEveryCanyonHasAWayAlongItUnderItsBridges(t *testing.T) {
	for seed := range uint64(12) {
		c := Canyon{Seed: seed, Frequency: 0.02 + 0.015*float32(seed), Amplitude: float32(seed % 11)}
		f := c.Def().Field
		for z := float32(0); z > -1500; z -= 2 {
			x := canyon{c}.middle(z)
			if terrain.At(f, v3{x, 3, z}) < 0 {
				t.Fatalf("%+v is blocked at %g", c, z)
			}
			for across := float32(-20); int(z-firstBridge)%bridgeEvery == 0 && across <= 20; across++ {
				if !solidNear(f, v3{x + across, 11, z}) && mgl32.Abs(across) < narrowWidth+3 {
					t.Fatalf("%+v has a gap in its bridge at %g, %g m from the middle", c, z, across)
				}
			}
		}
	}
}

// solidNear looks 3 m each way along z, since a bridge is bent.
func solidNear(f terrain.Field, p v3) bool {
	for along := float32(-3); along <= 3; along++ {
		if terrain.At(f, p.Add(v3{0, 0, along})) < 0 {
			return true
		}
	}
	return false
}

// BenchmarkView makes the first whole view of each landscape, and then one for each tenth of a second of a kilometre
// at 30 m/s, with the detail of the high quality. It keeps up if the load is under one.
func BenchmarkView(b *testing.B) {
	const speed, length, stride = 30, 1000, 3
	for _, name := range []string{"meadow", "canyon"} {
		b.Run(name, func(b *testing.B) {
			var first, start float64
			most := 0
			for b.Loop() {
				ground, _ := terrain.NewEndless(fields(1)[name], 0.25)
				viewer, _ := lod.NewViewer(lod.Options{Reach: 6000})
				start = b.Elapsed().Seconds()
				for z := float32(0); z < length; z += stride {
					floor, _, _ := ground.Raycast(v3{0, 200, -z}, v3{0, -1, 0}, 400)
					view, err := viewer.Whole(ground, floor.Add(v3{0, 2, 0}))
					if err != nil {
						b.Fatal(err)
					}
					if most = max(most, view.Triangles); z == 0 {
						first = b.Elapsed().Seconds() - start
					}
				}
			}
			b.ReportMetric(first*1e3, "ms-to-whole")
			b.ReportMetric((b.Elapsed().Seconds()-start-first)/(float64(length)/speed), "load")
			b.ReportMetric(float64(most), "triangles")
		})
	}
}
