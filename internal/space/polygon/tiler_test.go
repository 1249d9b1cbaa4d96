package polygon

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// cover tiles the rings, checks that the edges balance, and returns the tiles' unsigned area.
func cover(t testing.TB, outlines ...[]Point) float64 {
	var (
		points []Point
		rings  []Ring
		tiler  Tiler
	)
	balance := map[[2]int32]int{}
	count := func(a, b int32, by int) { balance[[2]int32{a, b}] += by; balance[[2]int32{b, a}] -= by }
	for _, outline := range outlines {
		ring := Ring{int32(len(points)), int32(len(points) + len(outline)), AppendCorners(nil, outline, 0)}
		points, rings = append(points, outline...), append(rings, ring)
		for i := ring.Start; i < ring.End; i++ {
			count(i, ring.after(i), -1)
		}
	}
	area := 0.0
	tiler.Tile(points, rings, 0, func(tile []int32) {
		var ring []Point
		for i, at := range tile {
			ring = append(ring, points[at])
			count(at, tile[(i+1)%len(tile)], 1)
		}
		area += math.Abs(Area(ring))
	})
	for edge, n := range balance {
		if n != 0 {
			t.Fatalf("edge %v is off by %d", edge, n)
		}
	}
	return area
}

func star(random *rand.Rand, centre Point, points int, inner, outer float64) []Point {
	ring := make([]Point, points)
	for i := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(points))
		r := inner + (outer-inner)*random.Float64()
		ring[i] = Point{centre.X + int64(r*cos), centre.Y + int64(r*sin)}
	}
	return ring
}

// sieve returns a star with a square array of holes, and its area.
func sieve(random *rand.Rand, across int) (outlines [][]Point, area float64) {
	outlines = [][]Point{star(random, Point{}, 50, 1000*float64(across), 3000*float64(across))}
	for i := range across * across {
		hole := star(random, Point{int64(1000 * (i%across - across/2)), int64(1000 * (i/across - across/2))}, 4+random.IntN(12), 100, 450)
		slices.Reverse(hole)
		outlines = append(outlines, hole)
	}
	for _, outline := range outlines {
		area += Area(outline)
	}
	return outlines, area
}

func TestTilesCoverExactly(t *testing.T) {
	for seed := range uint64(300) {
		outlines, want := sieve(rand.New(rand.NewPCG(seed, 1)), 1+int(seed%7))
		if got := cover(t, outlines...); got != want {
			t.Fatalf("seed %d: the tiles cover %g, want %g", seed, got, want)
		}
	}
}

func TestOutlinesThatTouchThemselves(t *testing.T) {
	for name, outlines := range map[string][][]Point{
		"a spike at a corner": {{{0, 0}, {10, 14}, {0, 19}, {0, 0}, {20, 0}}},
		"holes joined by a slit": {
			{{-4, -4}, {4, -4}, {4, 4}, {-4, 4}},
			{{-3, -2}, {-3, -1}, {-2, -1}, {-1, -2}, {1, -2}, {1, 0}, {0, 0}, {0, 1}, {1, 1}, {1, -2}, {-1, -2}, {-2, -3}},
		},
		"a corner on a side": {{{0, 10}, {10, 0}, {30, 0}, {12, 6}, {5, 5}, {4, 9}}},
	} {
		want := 0.0
		for _, outline := range outlines {
			want += Area(outline)
		}
		if got := cover(t, outlines...); got != want {
			t.Errorf("%s: the tiles cover %g, want %g", name, got, want)
		}
	}
}

func TestScribblesStillClose(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		scribble := func() []Point {
			ring := []Point{{-1, -1}, {9, -1}, {4, 9}}
			for range random.IntN(40) {
				ring = append(ring, Point{random.Int64N(8), random.Int64N(8)})
			}
			return ring
		}
		cover(t, scribble(), scribble())
	}
}

func BenchmarkSieve(b *testing.B) {
	for _, across := range []int{10, 100} {
		outlines, _ := sieve(rand.New(rand.NewPCG(1, 1)), across)
		b.Run(fmt.Sprint(across*across, "_holes"), func(b *testing.B) {
			for b.Loop() {
				cover(b, outlines...)
			}
		})
	}
}
