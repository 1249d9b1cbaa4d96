package rock

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/terrain"
)

type point = mgl32.Vec3

const gravity = 9.81

var (
	stone = Material{Density: 2600, Friction: 0.7, Strength: 1.5e6}
	soil  = Material{Density: 1700, Friction: 0.7, Strength: 1e5}
)

// box is a field whose faces lie half way between samples.
func box(p, low, high point) float32 {
	p = p.Add(point{0.125, 0.125, 0.125})
	return max(low[0]-p[0], p[0]-high[0], low[1]-p[1], p[1]-high[1], low[2]-p[2], p[2]-high[2])
}

// ledge is 2 m deep and 1 m wide, and stands out from a cliff.
func ledge(length float32) terrain.Func {
	return func(p point) float32 {
		return min(p[1], box(p, point{-99, 0, -99}, point{0, 12, 99}), box(p, point{-1, 6, 0}, point{length, 8, 1}))
	}
}

// bridge is 3 m deep and 4 m wide, and spans a gorge of 24 m.
func bridge(p point) float32 {
	return min(p[1], max(12-mgl32.Abs(p[0]), p[1]-15), box(p, point{-13, 12, -2}, point{13, 15, 2}))
}

type quarry struct {
	Site
	t      testing.TB
	fallen float64 // m³
}

func newQuarry(t testing.TB, f terrain.Field, materials ...Material) *quarry {
	v, err := terrain.NewEndless(f, 0.25)
	if err == nil && len(materials) > 1 {
		v, err = v.WithLayers(terrain.Layer{Depth: 0.9, Steepest: 1})
	}
	if err != nil {
		t.Fatal(err)
	}
	return &quarry{Site: Site{Volume: v, Materials: materials, Gravity: geom.V(0, -gravity, 0)}, t: t}
}

func (q *quarry) apply(change terrain.Change, err error) {
	if err != nil {
		q.t.Fatal(err)
	}
	changed, _ := change.Volume.Changed(q.Volume)
	q.Volume, q.Chunks = change.Volume, append(q.Chunks, changed...)
	for _, d := range change.Fallen {
		for c := range slices.Chunk(d.Indices, 3) {
			q.fallen += float64(d.Positions[c[0]].Dot(d.Positions[c[1]].Cross(d.Positions[c[2]]))) / 6
		}
	}
}

func (q *quarry) dig(radius float32, centres ...point) *quarry {
	for _, centre := range centres {
		q.apply(q.Volume.Dig(centre, radius, 100))
	}
	return q
}

// settle lets rock fall until the rest stands.
func (q *quarry) settle() *quarry {
	for cracks := q.Cracks(); len(cracks) > 0; cracks = q.Cracks() {
		q.Chunks = nil
		q.apply(q.Volume.Clear(cracks))
	}
	return q
}

func TestALedgeBearsThreeRhoGLSquaredOverH(t *testing.T) {
	for _, length := range []float32{6, 10, 14} {
		ground := newSamples(newQuarry(t, ledge(length), stone).Volume)
		g := explore(ground, slices.Collect(ground.overhanging([]index{{0, 1, 0}})))
		var worst float32
		for _, r := range rated(g.island([]Material{stone}), statics.Loading{Gravity: geom.V(0, -gravity, 0)}) {
			worst = max(worst, r.ratio)
		}
		// A sharp corner draws more stress than a beam's root has.
		if beam := 3 * stone.Density * gravity * float64(length*length) / 2 / stone.Strength; float64(worst) < 0.95*beam || float64(worst) > 1.35*beam {
			t.Errorf("a ledge of %g m bears %g of its strength, and a beam %g", length, worst, beam)
		}
	}
}

func TestANotchedLedgeFallsOnlyIfItIsOverstressed(t *testing.T) {
	for length, falls := range map[float32]bool{1.5: false, 2.5: false, 4.5: true, 6: true, 14: true} {
		q := newQuarry(t, ledge(length), stone).dig(1.1, point{0.4, 8, 0.4}).settle()
		tip := q.Volume.Solid(point{length - 0.5, 6.5, 0.4})
		if least := 1.6 * float64(length-2); tip == falls || falls && q.fallen < least || !q.Volume.Solid(point{-2, 7, 0.4}) {
			t.Errorf("of a ledge %g m long, %g m³ fell, and its tip stands: %v", length, q.fallen, tip)
		}
	}
	if q := newQuarry(t, ledge(14), Material{Density: 2600}).dig(1.1, point{0.4, 8, 0.4}).settle(); q.fallen > 0 {
		t.Errorf("%g m³ of rock that bears any stress fell", q.fallen)
	}
}

func TestRockThatWasAlwaysOverstressedStandsUntilItIsWeakened(t *testing.T) {
	for name, centre := range map[string]point{"cliff": {0, 4, 3}, "floor": {3, 0, 0}, "tip": {14, 8, 0.5}} {
		if q := newQuarry(t, ledge(14), soil, stone).dig(1, centre); len(q.Cracks()) > 0 {
			t.Errorf("a dig at the %s cracks a daring ledge", name)
		}
	}
}

func TestAScratchBringsDownNoWildGround(t *testing.T) {
	for _, land := range []terrain.Land{
		{Noise: terrain.Noise{Seed: 17, Frequency: 0.13541463, Octaves: 1}, Amplitude: 17.690575, Caves: 2},
		{Noise: terrain.Noise{Seed: 40, Frequency: 0.13491236, Octaves: 2}, Amplitude: 19.669739},
	} {
		q := newQuarry(t, land, soil, stone)
		top, _, _ := q.Volume.Raycast(point{0, 60, 0}, point{0, -1, 0}, 200)
		if q.dig(0.4, top); !Overhangs(q.Volume, q.Chunks) || len(q.Cracks()) > 0 {
			t.Errorf("%v cracks, or has no overhang", land)
		}
	}
}

func TestAnArchAPillaredHallAndAStackFallOnlyWhenTheyLoseWhatHoldsThem(t *testing.T) {
	arch := func(p point) float32 { return min(p[1], max(mgl32.Abs(p.Vec2().Len()-10)-1, mgl32.Abs(p[2])-1)) }
	hall := func(p point) float32 {
		return min(max(p[1], -box(p, point{-12, -6, -12}, point{12, -1, 12})), box(p, point{-1, -7, -1}, point{1, -0.5, 1}))
	}
	stack := func(p point) float32 { return min(p[1], box(p, point{-1, -1, -1}, point{1, 20, 1})) }
	for name, c := range map[string]struct {
		field           terrain.Func
		harmless, fatal point
	}{"arch": {arch, point{0, 12.6, 0}, point{0, 10, 0}}, "hall": {hall, point{5, -6, 5}, point{0, -3.5, 0}}, "stack": {stack, point{2.6, 2.5, 0}, point{1.5, 2.5, 0}}} {
		q := newQuarry(t, c.field, stone)
		if q.dig(2, c.harmless).settle(); q.fallen > 0 {
			t.Errorf("a harmless dig brings down %g m³ of the %s", q.fallen, name)
		}
		if q.dig(2, c.fatal).settle(); q.fallen < 50 {
			t.Errorf("only %g m³ of the %s falls", q.fallen, name)
		}
	}
}

func TestABridgeStandsWithADentAndFallsWhenItIsCutAtOneEnd(t *testing.T) {
	if q := newQuarry(t, terrain.Func(bridge), soil, stone).dig(0.8, point{5, 15, 0}).settle(); q.fallen > 0 {
		t.Errorf("a dent brought down %g m³", q.fallen)
	}
	q := newQuarry(t, terrain.Func(bridge), soil, stone).dig(2.8, point{9, 13.5, 0})
	if q.fallen > 1 {
		t.Fatalf("%g m³ fell with no statics", q.fallen)
	}
	if q.settle(); q.fallen < 120 || q.Volume.Solid(point{0, 13.5, 0}) || !q.Volume.Solid(point{-15, 13.5, 0}) {
		t.Errorf("%g m³ fell", q.fallen)
	}
}

// chamber returns the middles of balls, of radius 1.5, that clear a room under level ground.
func chamber(half, roof float32) (centres []point) {
	for x := -half; x < half+0.1; x += 4.0 / 3 {
		for z := -half; z < half+0.1; z += 4.0 / 3 {
			centres = append(centres, point{x, -roof - 1.5, z})
		}
	}
	return centres
}

func TestARoofFallsIfItIsWideThinOrOfSoil(t *testing.T) {
	for _, c := range []struct {
		half, roof float32
		materials  []Material
		falls      bool
	}{
		{2, 0.6, []Material{stone}, false}, {2, 0.6, []Material{soil, stone}, true}, {2, 2, []Material{soil, stone}, false},
		{8, 0.6, []Material{stone}, true},
	} {
		q := newQuarry(t, terrain.Land{}, c.materials...).dig(1.5, chamber(c.half, c.roof)...).settle()
		if stands := q.Volume.Solid(point{0, -c.roof / 2, 0}); stands == c.falls || !c.falls && q.fallen > 0 {
			t.Errorf("of a roof %g m wide and %g m thick, in %d layers, %g m³ fell", 2*c.half+3, c.roof, len(c.materials), q.fallen)
		}
	}
}

func TestAnOpenPitHasNothingToWeigh(t *testing.T) {
	q := newQuarry(t, terrain.Land{Noise: terrain.Noise{Seed: 3, Frequency: 0.02}, Amplitude: 3}, stone)
	top, _, _ := q.Volume.Raycast(point{0, 20, 0}, point{0, -1, 0}, float32(math.Inf(1)))
	if q.dig(2, top); Overhangs(q.Volume, q.Chunks) || !Overhangs(q.dig(2, top.Sub(point{0, 3.9, 0})).Volume, q.Chunks) {
		t.Error("a bowl overhangs, or a flask does not")
	}
}

func BenchmarkBridge(b *testing.B) {
	q := newQuarry(b, terrain.Func(bridge), soil, stone).dig(2.8, point{9, 13.5, 0})
	for b.Loop() {
		q.Cracks()
	}
}

func BenchmarkCaves(b *testing.B) {
	q := newQuarry(b, terrain.Land{Noise: terrain.Noise{Seed: 1, Frequency: 0.06}, Amplitude: 6, Caves: 2.5}, soil, stone).dig(2, point{0, -10, 0})
	for b.Loop() {
		q.Cracks()
	}
}
