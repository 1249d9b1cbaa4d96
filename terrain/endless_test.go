package terrain

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/specimen"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// farAway returns a place up to 20 km from the origin.
func farAway(random *rand.Rand) v3 {
	return v3{40000*random.Float32() - 20000, 0, 40000*random.Float32() - 20000}
}

// openEdges returns the ends of each edge that no other runs against, exactly.
func openEdges(chunks []Chunk) (ends []geom.Vec) {
	edges := map[[2]geom.Vec]int{}
	for _, c := range chunks {
		place := func(i uint32) geom.Vec { return geom.From(c.Surface.Positions[i]).Add(geom.From(c.Origin)) }
		for corners := range slices.Chunk(c.Surface.Indices, 3) {
			for i := range corners {
				edges[[2]geom.Vec{place(corners[i]), place(corners[(i+1)%3])}]++
			}
		}
	}
	for edge, count := range edges {
		if count != edges[[2]geom.Vec{edge[1], edge[0]}] {
			ends = append(ends, edge[:]...)
		}
	}
	return ends
}

func TestEndlessChunksMeetExactlyAnywhere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 12 {
		cell, place := 0.1+random.Float32(), farAway(random)
		v := must(NewEndless(Land{Noise{random.Uint64(), 0.05 / cell, 3}, 0, 8 * cell, cell}, cell))
		middle := v.ChunkAt(place)
		chunks := must(v.chunks(slices.Collect(within(shifted(middle, -1), shifted(middle, 1)))))
		change := must(v.Dig(place, 5*cell, 100))
		for _, c := range change.Chunks {
			chunks[slices.IndexFunc(chunks, func(old Chunk) bool { return old.Index == c.Index })] = c
		}
		ends := openEdges(chunks)
		centre := vecOf(shifted(firstSample(middle), ChunkCells/2))
		for _, end := range ends {
			if out := v.inCells(end).Sub(centre).Abs().Largest(); out < 1.5*ChunkCells-0.01 {
				t.Fatalf("with cells of %g m there is a crack at %v", cell, end)
			}
		}
		if len(ends) == 0 || len(change.Chunks) == 0 {
			t.Fatalf("there is no ground at %v", place)
		}
	}
}

func TestAnEndlessVolumeKeepsOnlyItsEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	flat := must(NewEndless(Func(func(p v3) float32 { return p[1] - 0.3 }), 1))
	history := []*Volume{flat}
	for range 30 {
		centre := v3{60*random.Float32() - 30, 4 * random.Float32(), 60*random.Float32() - 30}
		history = append(history, must(history[len(history)-1].Dig(centre, 5, 10)).Volume)
	}
	// Each is compared with a read of one sample at a time.
	sample := func(v *Volume, at index) float32 {
		var value [1]float32
		_ = v.Read(value[:], at, index{1, 1, 1}, 1)
		return value[0]
	}
	for range 10 {
		a, b := history[random.IntN(len(history))], history[random.IntN(len(history))]
		changed, related := a.Changed(b)
		first, size, stride := index{-40 + random.IntN(9), -6, -33}, index{20, 4, 25}, 1+random.IntN(4)
		values, i := make([]float32, 20*4*25), 0
		_ = a.Read(values, first, size, stride)
		for at := range within(index{}, shifted(size, -1)) {
			at = stepped(first, index{at[0] * stride, at[1] * stride, at[2] * stride})
			if values[i] != sample(a, at) || values[i] != sample(b, at) && !slices.Contains(changed, chunkOf(at)) || !related {
				t.Fatalf("sample %v is %g at a stride of %d, %g alone, and %g in the other volume", at, values[i], stride, sample(a, at), sample(b, at))
			}
			i++
		}
	}
	kept := 0
	for _, b := range history[1].edits {
		kept += len(b.values)
	}
	if ball := 4.0 / 3 * math.Pi * 6.5 * 6.5 * 6.5; kept == 0 || float64(kept) > ball {
		t.Errorf("one hole keeps %d samples", kept)
	}
	if changed, _ := history[30].Untouched().Changed(flat); len(changed) > 0 {
		t.Errorf("with no edits, %d chunks differ", len(changed))
	}
	if _, related := flat.Changed(must(NewEndless(flat.Field(), 1))); related {
		t.Error("another volume is related")
	}
}

func TestALongRayMeetsAThinWallThatTheFieldGivesNoWarningOf(t *testing.T) {
	v := must(NewEndless(Func(func(p v3) float32 {
		if mgl32.Abs(p[0]-3000) < 0.2 {
			return p[1] - 100
		}
		return p[1]
	}), 0.25))
	if point, _, ok := v.Raycast(v3{0, 50, 0}, v3{1, 0, 0.1}, float32(math.Inf(1))); !ok || mgl32.Abs(point[0]-3000) > 0.25 {
		t.Errorf("it met %v: %v", point, ok)
	}
	if _, _, ok := v.Raycast(v3{0, 50, 0}, v3{-1, 0.01, 0}, float32(math.Inf(1))); ok {
		t.Error("a ray into the sky met something")
	}
}

func TestGroundFallsFromEndlessGroundFarAway(t *testing.T) {
	at := v3{9000, -200, -12000}
	v := must(NewEndless(Func(func(p v3) float32 { return mushroom(p.Sub(at)) }), 0.2))
	hilt := at.Add(v3{0, 2.2, -20})
	through := func(normal v3) mgl32.Vec4 { return normal.Vec4(normal.Dot(hilt)) }
	stem := specimen.Box(v3{-1, -0.3, -1}, v3{1, 0.3, 1}).Mesh()
	for name, change := range map[string]Change{
		"blade": must(v.Slash(through(v3{0, 1, 0}), []mgl32.Vec4{through(v3{1, 0, 0.25}), through(v3{-1, 0, 0.25})})),
		"brush": must(v.Dig(at.Add(v3{0, 2, 0}), 0.6, 100)),
		"tool":  must(v.Carve(stem, at.Add(v3{0, 2, 0}), mgl32.QuatRotate(1, v3{0, 1, 0}))),
	} {
		if len(change.Fallen) != 1 || change.Volume.Solid(at.Add(v3{0, 4, 0})) {
			t.Fatalf("%s: %d bodies fell", name, len(change.Fallen))
		}
		if size, off := checkClosed(t, change.Fallen[0]), change.Fallen[0].Positions[0].Add(change.Origin).Sub(at).Len(); size < 30 || size > 42 || off > 6 {
			t.Errorf("%s: %g m³ fell, %g m from its place", name, size, off)
		}
	}
	if change := must(v.Slash(through(v3{1, 0, 0}), nil)); len(change.Chunks) > 0 {
		t.Errorf("a blade that never comes out of the ground rebuilt %d chunks", len(change.Chunks))
	}
}

func TestAToolTakesItsVolumeButNotTheFloor(t *testing.T) {
	g := newGround(t, Func(func(p v3) float32 { return p[1] - 6.1 }), Grid{Cells: [3]int{40, 40, 40}, CellSize: 0.2})
	before := g.closedVolume()
	g.apply(g.Carve(specimen.Box(v3{-1, -1, -1}, v3{1, 1, 1}).Mesh(), v3{4, 4, 4}, mgl32.QuatRotate(1, v3{0.6, 0.8, 0})))
	if taken := before - g.closedVolume(); math.Abs(taken-8) > 0.4 {
		t.Errorf("a cube of 8 m³ took %g", taken)
	}
	g.apply(g.Carve(specimen.Box(v3{-1, -9, -1}, v3{1, 9, 1}).Mesh(), v3{4, 4, 4}, mgl32.Quat{}))
	if g.Solid(v3{4, 1, 4}) || !g.Solid(v3{4, 0.3, 4}) {
		t.Error("a shaft does not end at the floor")
	}
}

func TestLayersFollowTheUntouchedSurface(t *testing.T) {
	const turf, soil, rock = 0, 1, 2
	// Level ground, whose field is three times the distance, and a cliff from x = 10.
	bare := must(NewEndless(Func(func(p v3) float32 { return min(3*p[1], 10-p[0]) }), 0.25))
	v := must(must(bare.WithLayers(Layer{0.2, 0.7}, Layer{1, 1})).Dig(v3{}, 2, 10)).Volume
	for p, want := range map[v3]int{{0, 0, 0}: turf, {0, -0.15, 0}: turf, {0, -0.9, 0}: soil, {0, -1.1, 0}: rock, {0, 1, 0}: soil, {10, 5, 0}: rock} {
		if got := v.LayerAt(p); got != want {
			t.Errorf("%v is in layer %d, want %d", p, got, want)
		}
	}
}

func TestEndlessGroundRefusesBadInput(t *testing.T) {
	v := must(NewEndless(Func(func(p v3) float32 { return p[1] + 0*sqrt(100-p[0]) }), 0.25))
	second := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"NaN at (100.25,":     second(v.Dig(v3{100, 0, 0}, 1, 1)),
		"the field is NaN":    second(v.Chunk(v.ChunkAt(v3{200, 0, 0}))),
		"its values must be":  v.Along(v3{0, 1, 0}, v3{1, 0, 0}, 500, 0, func(index, float32) bool { return true }),
		"out of range":        second(v.Dig(v3{0, 0, -3e5}, 1, 1)),
		"the most is 256":     second(v.Build(v3{}, 40, 1)),
		"from 0.01 to 100":    second(NewEndless(Land{}, 0.001)),
		"the field is +Inf":   second(NewEndless(Land{Height: float32(math.Inf(-1))}, 1)),
		"layer 1 ends":        second(v.WithLayers(Layer{Depth: 1}, Layer{Depth: 1})),
		"from 0 to π radians": second(v.WithLayers(Layer{1, 45})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
