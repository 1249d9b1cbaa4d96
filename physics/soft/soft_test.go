package soft

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

type v2 = mgl32.Vec2

func add(t testing.TB, w *World, def BodyDef) BodyID {
	t.Helper()
	id, err := w.Add(def)
	if err != nil {
		t.Fatal(err)
	}
	return id
}

func square(low v2, side float32) []v2 {
	return []v2{low, low.Add(v2{side, 0}), low.Add(v2{side, side}), low.Add(v2{0, side})}
}

// blob has 24 nodes and is about 0.4 m wide. With lobes it is concave.
func blob(centre v2, lobes float64) (outline []v2) {
	for i := range 24 {
		angle := 2 * math.Pi * float64(i) / 24
		r := 0.2 * (1 + lobes*math.Cos(4*angle)) / (1 + lobes)
		outline = append(outline, centre.Add(v2{float32(r * math.Cos(angle)), float32(r * math.Sin(angle))}))
	}
	return outline
}

func run(w *World, seconds float32) {
	for range int(seconds * 60) {
		w.Step(1.0 / 60)
	}
}

func pile(t testing.TB, count, across int) *World {
	w, random := NewWorld(WorldOptions{High: v2{0.45*float32(across) + 0.1, 100}}), rand.New(rand.NewPCG(1, 1))
	for i := range count {
		centre := v2{0.27 + 0.45*float32(i%across) + 0.04*random.Float32(), 0.3 + 0.45*float32(i/across)}
		add(t, w, BodyDef{Outline: blob(centre, 0.25*float64(i%3/2))})
	}
	return w
}

var comb = []v2{{0, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1}, {2.5, 2}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}

func TestRaysThroughNodesAndAlongEdges(t *testing.T) {
	w := NewWorld(WorldOptions{})
	add(t, w, BodyDef{Outline: comb})
	for p, want := range map[v2]bool{
		{0.5, 1}: true, {-1, 1}: false, {2.5, 1}: true, {4.5, 1}: true, // along the notches' floors
		{0.5, 2}: true, {1.5, 2}: false, {3.5, 2}: false, {-1, 2}: false, // through the tooth's tip
		{-1, 3}: false, {2, 3}: false, {-1, 0}: false, {6, 1}: false, {2.5, 1.9}: true,
	} {
		if _, got := w.BodyAt(p); got != want {
			t.Errorf("%v is inside: %v", p, got)
		}
	}
}

func TestTheThreeOperations(t *testing.T) {
	w := NewWorld(WorldOptions{})
	first, second := add(t, w, BodyDef{Outline: comb}), add(t, w, BodyDef{Outline: square(v2{0.6, 2.25}, 0.3)})
	dart := add(t, w, BodyDef{Outline: []v2{{0.8, 2.5}, {2, 4}, {1.5, 4}}})
	tip := Node{dart, 0}
	if got := w.Colliding(tip, Node{dart, 1}, Node{99, 0}); !slices.Equal(got, []Collision{{tip, first}, {tip, second}}) {
		t.Errorf("the tip, which is in two bodies, gives %v", got)
	}
	if got := w.Colliding(); len(got) != 6 {
		t.Errorf("all the nodes give %v", got)
	}
	for p, want := range map[v2]v2{{0.8, 2.5}: {1, 2.5}, {0.9, 0.9}: {1, 1}, {2.5, 2.2}: {2.5, 2}, {7, -1}: {5, 0}} {
		if got, _ := w.ClosestPoint(first, p); got.Sub(want).Len() > 1e-6 {
			t.Errorf("the closest point to %v is %v, want %v", p, got, want)
		}
	}
	to, ok := w.MoveToClosestEdge(tip, first)
	if state, _ := w.State(dart); !ok || to != (v2{1, 2.5}) || state.Outline[0] != to {
		t.Errorf("the tip moved to %v", state.Outline[0])
	}
}

func TestPassesAreCountedAndStuckNodesReported(t *testing.T) {
	// Each list is of heavy slabs, by their left and right sides. The nearest way out of one leads into the next.
	for want, slabs := range map[Contact][][2]float32{
		{Pass: 1}:                           {{0, 1}},
		{Pass: 2}:                           {{0.99, 1.012}, {0, 1.005}},
		{Pass: MaxPasses, Unresolved: true}: {{0, 1}, {0.92, 3}},
	} {
		w := NewWorld(WorldOptions{})
		for i, slab := range slabs {
			low, high := float32(-3+i), float32(4-i)
			add(t, w, BodyDef{Outline: []v2{{slab[0], low}, {slab[1], low}, {slab[1], high}, {slab[0], high}}, Density: 1e9})
		}
		tip := Node{add(t, w, BodyDef{Outline: []v2{{0.97, 0}, {9, 0}, {9, 1}}, Density: 1e-3}), 0}
		// The slabs' own overlap is not under test.
		w.refresh()
		w.findNeighbours()
		for _, slab := range w.bodies[:len(slabs)] {
			slab.near = nil
		}
		got := w.Resolve()[0]
		if got.Node != tip || got.Pass != want.Pass || got.Unresolved != want.Unresolved || len(w.Colliding(tip)) > 0 != want.Unresolved {
			t.Errorf("among %v: %+v", slabs, got)
		}
	}
}

func totals(w *World) (area, mass float64, momentum vec) {
	for _, b := range w.bodies {
		area, mass, momentum = area+b.area(), mass+b.mass, momentum.add(b.momentum())
	}
	return area, mass, momentum
}

func TestCollisionsKeepMomentumAndWobble(t *testing.T) {
	w := NewWorld(WorldOptions{Gravity: &v2{}})
	add(t, w, BodyDef{Outline: blob(v2{}, 0), Velocity: v2{3, 0.5}, Density: 300})
	struck := w.find(add(t, w, BodyDef{Outline: blob(v2{0.6, 0}, 0.25)}))
	_, _, before := totals(w)
	swings, wide := 0, false
	for range 90 {
		w.Step(1.0 / 60)
		if now := struck.nodes[0].at.sub(struck.nodes[12].at).length() > 0.4; now != wide {
			swings, wide = swings+1, now
		}
	}
	if _, _, after := totals(w); after.sub(before).length() > 1e-6*before.length() || struck.momentum().x < 0.1*before.x || swings < 4 {
		t.Errorf("momentum %v became %v, with %v in the struck body, which swung %d times", before, after, struck.momentum(), swings)
	}
}

func TestFrictionStopsASlide(t *testing.T) {
	slide := func(friction float32) float32 {
		w := NewWorld(WorldOptions{High: v2{50, 5}})
		add(t, w, BodyDef{Outline: []v2{{0, 0}, {50, 0}, {50, 0.5}, {0, 0.5}}, Friction: friction})
		id := add(t, w, BodyDef{Outline: []v2{{24, 0.5}, {25, 0.5}, {25, 0.7}, {24, 0.7}}, Velocity: v2{3, 0}, Friction: friction})
		run(w, 1.5)
		state, _ := w.State(id)
		return state.Velocity[0]
	}
	if rough, smooth := slide(0.6), slide(0.001); mgl32.Abs(rough) > 0.1 || smooth < 2.8 {
		t.Errorf("it ends at %g m/s with friction and %g without", rough, smooth)
	}
}

func TestAPileOfAHundredStaysSound(t *testing.T) {
	w := pile(t, 100, 10)
	run(w, 30)
	deepest, top := float32(0), 0.0
	for _, c := range w.Colliding() {
		_, n := w.findNode(c.Node)
		edge, _ := w.ClosestPoint(c.Inside, n.at.public())
		deepest = max(deepest, edge.Sub(n.at.public()).Len())
	}
	for _, b := range w.bodies {
		_, _, tangled := crossing(shapeOf(b.nodes, false))
		if top = max(top, b.box.high.y); tangled || math.Abs(b.area()/b.restArea-1) > 0.05 || b.momentum().length()/b.mass > 0.1 {
			t.Errorf("a body has %.3f of its area, moves at %.3f m/s, or is tangled: %v", b.area()/b.restArea, b.momentum().length()/b.mass, tangled)
		}
	}
	if area, _, _ := totals(w); deepest > 0.004 || top < area/4.6 {
		t.Errorf("a node is %g m deep in another body, and the pile is %g m high", deepest, top)
	}
	t.Logf("the deepest node is %.2f%% of a width in", deepest/0.004)
}

func TestTheBroadPhaseAndClonesChangeNothing(t *testing.T) {
	w := pile(t, 12, 3)
	run(w, 0.5)
	clone := w.Clone()
	run(w, 1)
	run(clone, 1)
	for i, b := range w.bodies {
		if !reflect.DeepEqual(b.nodes, clone.bodies[i].nodes) {
			t.Fatal("the clone went its own way")
		}
	}
	for _, b := range w.bodies {
		for i := range b.nodes {
			b.nodes[i].at.y -= 0.1 * float64(b.id%3)
		}
	}
	quick := w.Colliding()
	if w.allPairs = true; len(quick) == 0 || !slices.Equal(quick, w.Colliding()) {
		t.Errorf("the broad phase finds %d collisions, and all pairs %d", len(quick), len(w.Colliding()))
	}
}

func TestSlicingAConcaveBody(t *testing.T) {
	for stroke, want := range map[[2]v2][]float32{
		{{-1, 2.5}, {6, 2.5}}:   {0.5, 0.5, 8.5},
		{{-1, 2.5}, {4.5, 2.5}}: {0.5, 9},
		{{0.5, 2.5}, {3, 2.5}}:  nil,
		{{-1, 1}, {6, 1}}:       {0.5, 2, 2, 5},
		{{6, 1}, {-1, 1}}:       {4.5, 5},
		{{-1, 0}, {6, 0}}:       nil,
	} {
		w := NewWorld(WorldOptions{})
		var got []float32
		for _, id := range w.Slice(add(t, w, BodyDef{Outline: comb}), stroke[0], stroke[1]) {
			state, _ := w.State(id)
			got = append(got, mgl32.Round(state.Area, 3))
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("the stroke %v gives %v, want %v", stroke, got, want)
		}
	}
}

func TestSlicingAMovingPileKeepsItsTotals(t *testing.T) {
	w, random := pile(t, 16, 4), rand.New(rand.NewPCG(2, 1))
	for range 8 {
		run(w, 0.4)
		area, mass, momentum := totals(w)
		start, end := v2{-1, 1.5 * random.Float32()}, v2{3, 1.5 * random.Float32()}
		for _, id := range w.Bodies() {
			w.Slice(id, start, end)
		}
		if a, m, p := totals(w); math.Abs(a/area-1) > 1e-4 || math.Abs(m/mass-1) > 1e-9 || p.sub(momentum).length() > 1e-6 {
			t.Fatalf("the area, mass and momentum %g, %g and %v became %g, %g and %v", area, mass, momentum, a, m, p)
		}
	}
	if len(w.bodies) < 30 {
		t.Errorf("there are only %d bodies", len(w.bodies))
	}
}

func TestPullingLiftsAndStretches(t *testing.T) {
	w := NewWorld(WorldOptions{High: v2{3, 3}})
	id := add(t, w, BodyDef{Outline: blob(v2{1, 0.2}, 0)})
	for range 180 {
		w.Pull(Node{id, 6}, v2{1, 2})
		w.Step(1.0 / 60)
	}
	if b := w.find(id); b.box.high.y < 1.9 || b.box.high.y-b.box.low.y < 0.41 {
		t.Errorf("it hangs in %v", b.box)
	}
}

func TestBadOutlinesAreRefused(t *testing.T) {
	for want, outline := range map[string][]v2{
		"has 2 nodes":    {{0, 0}, {1, 0}},
		"crosses itself": {{0, 0}, {2, 2}, {2, 0}, {0, 1}},
		"no area":        {{0, 0}, {1, 0}, {2, 0}},
		"not finite":     {{0, 0}, {1, 0}, {0, float32(math.NaN())}},
	} {
		if _, err := NewWorld(WorldOptions{}).Add(BodyDef{Outline: outline}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkStep(b *testing.B) {
	for _, count := range []int{50, 500} {
		settled := pile(b, count, count/10)
		run(settled, 4)
		for _, method := range []string{"broad_phase", "all_pairs"} {
			b.Run(fmt.Sprint(count, "_bodies_", method), func(b *testing.B) {
				w := settled.Clone()
				w.allPairs = method == "all_pairs"
				for b.Loop() {
					w.Step(1.0 / 60)
				}
			})
		}
	}
}
