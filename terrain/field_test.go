package terrain

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// scattered returns coordinates in runs of every spacing, in no order.
func scattered(random *rand.Rand, count int) (all []float32) {
	at, step := float32(0), float32(0)
	for range count {
		if random.IntN(12) == 0 {
			at, step = 200*random.Float32()-100, float32(math.Pow(10, 3*random.Float64()-2))
		}
		at += step
		all = append(all, at)
	}
	return all
}

func TestABoxOfLandHasTheValuesOfItsPointsAndKeepsToItsBand(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 40 {
		land := Land{Noise{random.Uint64(), random.Float32(), random.IntN(5)}, 2, 20 * random.Float32(), float32(round % 2)}
		xs, ys, zs := scattered(random, 1+random.IntN(100)), scattered(random, 5), scattered(random, 3)
		values := make([]float32, len(xs)*len(ys)*len(zs))
		Fill(land, values, xs, ys, zs)
		low, high := Heights(land)
		for i, value := range values {
			p := v3{xs[i%len(xs)], ys[i/len(xs)%len(ys)], zs[i/len(xs)/len(ys)]}
			if alone := At(land, p); value != alone || p[1] < low && value >= 0 || p[1] > high && value < 0 {
				t.Fatalf("%v at %v is %g in a box and %g alone; its band is from %g to %g", land, p, value, alone, low, high)
			}
		}
	}
}

func TestTunedNoiseMatchesPortableNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		var tuned stretch
		tuned.cover(octave{random.Uint32(), random.Float32(), 1}, scattered(random, 1+random.IntN(50)))
		portable, keys, r := tuned, [4]uint32{}, row{}
		for i := range keys {
			keys[i], r.dy[i], r.dz[i], r.weights[i] = random.Uint32(), random.Float32(), -random.Float32(), random.Float32()
		}
		got := scattered(random, tuned.count+8)
		want := slices.Clone(got)
		hash(&tuned, &keys)
		addRow(got[:tuned.count], &tuned, &r)
		hashPortable(&portable, &keys)
		addRowPortable(want[:tuned.count], &portable, &r)
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}

func TestNoiseWrapsAlikeOnEveryProcessor(t *testing.T) {
	for whole, want := range map[float32]uint32{-1: math.MaxUint32, 3 << 30: 3 << 30, 5 << 30: 1 << 30, -3 << 30: 1 << 30, 1e30: 0, float32(math.Inf(-1)): 0} {
		if got := wrapped(whole); got != want {
			t.Errorf("%g wraps to %d, want %d", whole, got, want)
		}
	}
}

// A field that changes a Land's rows must not be taken for that Land.
type raisedLand struct{ Land }

func (l raisedLand) Row(values, xs []float32, y, z float32) { l.Land.Row(values, xs, y-50, z) }

func TestAFieldThatEmbedsLandKeepsItsOwnRows(t *testing.T) {
	v, err := NewEndless(raisedLand{}, 1)
	if err != nil || !v.Solid(v3{0, 49, 0}) || v.Solid(v3{0, 51, 0}) {
		t.Errorf("its surface is not at 50 m: %v", err)
	}
}

// BenchmarkSample times the samples that one chunk of hills is meshed from.
func BenchmarkSample(b *testing.B) {
	const side = ChunkCells + 3
	v, _ := NewEndless(Land{Noise: Noise{Seed: 3, Frequency: 0.02}, Amplitude: 3}, 0.25)
	values := make([]float32, side*side*side)
	for x := 0; b.Loop(); x += ChunkCells {
		if err := v.Read(values, index{x % 40000, -8, 0}, index{side, side, side}, 1); err != nil {
			b.Fatal(err)
		}
	}
}
