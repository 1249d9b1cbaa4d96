package lod_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/terrain"
	"github.com/sunder/sunder/terrain/lod"
)

type v3 = mgl32.Vec3

var (
	hills  = terrain.Land{Noise: terrain.Noise{Seed: 3, Frequency: 0.02}, Amplitude: 3}
	sketch = lod.Options{Reach: 200, Tolerance: 0.015}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func endless(f terrain.Field) *terrain.Volume { return must(terrain.NewEndless(f, 0.25)) }

func eachTriangle(view *lod.View, visit func(a, b, c v3)) {
	for _, part := range view.Parts {
		for from, to := range part.Ranges() {
			for corners := range slices.Chunk(part.Indices[from:to], 3) {
				visit(part.Positions[corners[0]], part.Positions[corners[1]], part.Positions[corners[2]])
			}
		}
	}
}

// checkClosed requires each edge within the reach to be run as often one way as the other, between the very same positions.
func checkClosed(t *testing.T, view *lod.View, reach float32) {
	t.Helper()
	open, triangles := map[[2]v3]int{}, 0
	eachTriangle(view, func(a, b, c v3) {
		triangles++
		for _, edge := range [3][2]v3{{a, b}, {b, c}, {c, a}} {
			if back := [2]v3{edge[1], edge[0]}; open[back] > 1 {
				open[back]--
			} else if open[back] == 1 {
				delete(open, back)
			} else if edge != back {
				open[edge]++
			}
		}
	})
	if triangles != view.Triangles {
		t.Errorf("the view has %d triangles, and says %d", triangles, view.Triangles)
	}
	for edge := range open {
		if edge[0].Sub(view.Eye).Len() < reach {
			t.Fatalf("there is a crack from %v to %v, among %d open edges", edge[0], edge[1], len(open))
		}
	}
}

// groundAt returns the height of the highest triangle over a place.
func groundAt(view *lod.View, x, z float32) float32 {
	height := float32(math.Inf(-1))
	eachTriangle(view, func(a, b, c v3) {
		area := func(p, q v3) float32 { return (p[2]-z)*(q[0]-x) - (p[0]-x)*(q[2]-z) }
		if u, v, w := area(b, c), area(c, a), area(a, b); min(u, v, w) >= 0 && u+v+w > 0 {
			height = max(height, (u*a[1]+v*b[1]+w*c[1])/(u+v+w))
		}
	})
	return height
}

func TestNoViewHasACrack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for seed := range uint64(3) {
		// Overhangs and caves give the transition cells their rarer cases.
		land := terrain.Land{Noise: terrain.Noise{Seed: seed, Frequency: 0.11, Octaves: 2}, Amplitude: float32(6 + 5*seed), Caves: float32(seed / 2)}
		options := lod.Options{Reach: 30, Tolerance: 0.01, Triangles: 100_000}
		viewer, ground := must(lod.NewViewer(options)), endless(land)
		eye := v3{2e4*random.Float32() - 1e4, 10 * random.Float32(), 2e4*random.Float32() - 1e4}
		checkClosed(t, must(viewer.Current(ground, eye)), options.Reach) // it is still being made
		whole := must(viewer.Whole(ground, eye))
		checkClosed(t, whole, options.Reach)
		levels := map[int]bool{}
		for _, part := range whole.Parts {
			levels[part.Level] = true
		}
		if len(levels) < 2 || whole.Triangles > options.Triangles {
			t.Errorf("the view has %d triangles, at levels %v", whole.Triangles, levels)
		}
	}
}

func TestTheSurfaceSeemsInPlaceOutToTheHorizon(t *testing.T) {
	options, eye := lod.Options{Tolerance: 0.006}, v3{7000, 5, -7000}
	view := must(must(lod.NewViewer(options)).Whole(endless(hills), eye))
	for away := float32(5); away < 4000; away *= 1.6 {
		x, z := eye[0]+0.6*away, eye[2]+0.8*away
		if off := terrain.At(hills, v3{x, groundAt(view, x, z), z}); !(mgl32.Abs(off) < 2*options.Tolerance*away) {
			t.Errorf("%g m away the ground is %g m out", away, off)
		}
	}
}

func TestAWholeViewDoesNotDependOnThePathToIt(t *testing.T) {
	ground, end := endless(hills), v3{90, 4, 30}
	walker := must(lod.NewViewer(sketch))
	for x := float32(0); x < end[0]; x += 15 {
		must(walker.Look(ground, v3{x, 2, 0}))
	}
	must(walker.Whole(ground, v3{80, 4, 30}))
	if walked, fresh := must(walker.Whole(ground, end)), must(must(lod.NewViewer(sketch)).Whole(ground, end)); !fresh.Whole || !reflect.DeepEqual(walked, fresh) {
		t.Errorf("a walk ends with %d triangles, and a fresh view has %d", walked.Triangles, fresh.Triangles)
	}
}

func TestAStepKeepsMostChunks(t *testing.T) {
	viewer, ground := must(lod.NewViewer(sketch)), endless(hills)
	before, kept := must(viewer.Whole(ground, v3{0, 4, 0})), 0
	for _, part := range must(viewer.Whole(ground, v3{1, 4, 0})).Parts {
		if slices.ContainsFunc(before.Parts, func(p lod.Part) bool { return p.Chunk == part.Chunk }) {
			kept++
		}
	}
	if kept < len(before.Parts)*9/10 {
		t.Errorf("%d of %d chunks are kept", kept, len(before.Parts))
	}
}

func TestEditsShowFromAfarAndLeaveNoCrack(t *testing.T) {
	flat := must(endless(terrain.Land{Noise: terrain.Noise{Octaves: 1}}).WithLayers(terrain.Layer{Depth: 0.5}))
	options, eye := lod.Options{Reach: 200, Tolerance: 0.004}, v3{0, 30, 0}
	viewer := must(lod.NewViewer(options))
	if before := must(viewer.Whole(flat, eye)); before.Triangles > 60_000 {
		t.Errorf("level ground has %d triangles", before.Triangles)
	}
	random, ground := rand.New(rand.NewPCG(3, 4)), flat
	for _, away := range []float32{0, 16, 64, 120} { // the nearer ones lie where chunks meet
		at := v3{away, 0, random.Float32()}
		ground = must(ground.Dig(at, 2, 50)).Volume
		view := must(viewer.Current(ground, eye))
		if depth := -groundAt(view, at[0]+0.01, at[2]); depth < 1.5 {
			t.Errorf("a hole of 2 m, %g m away, is %g m deep", away, depth)
		}
	}
	view := must(viewer.Whole(ground, eye))
	checkClosed(t, view, options.Reach)
	for _, part := range view.Parts {
		for i, p := range part.Positions {
			if depth, _ := ground.Cover(p); part.Level < 3 && mgl32.Abs(depth-part.Cover[i][0]) > 0.01 {
				t.Fatalf("%v is %g m under the turf, and the view says %g", p, depth, part.Cover[i][0])
			}
		}
	}
	if fresh := must(must(lod.NewViewer(options)).Whole(ground, eye)); !reflect.DeepEqual(view, fresh) {
		t.Errorf("the edits leave %d triangles, and a fresh view has %d", view.Triangles, fresh.Triangles)
	}
	if undone := must(viewer.Current(flat, eye)); groundAt(undone, 120.01, 0.5) < -0.1 {
		t.Error("a hole is left after an undo")
	}
}

func TestFaultsAreNamed(t *testing.T) {
	nan := float32(math.NaN())
	for _, bad := range []lod.Options{{Reach: -1}, {Reach: nan}, {Reach: 1e9}, {Tolerance: nan}, {Triangles: 10}} {
		if _, err := lod.NewViewer(bad); err == nil {
			t.Errorf("%+v is accepted", bad)
		}
	}
	viewer, broken := must(lod.NewViewer(sketch)), endless(terrain.Func(func(p v3) float32 { return p[1] + float32(math.Sqrt(float64(100-p[0]))) }))
	for _, c := range []struct {
		ground *terrain.Volume
		eye    v3
		want   string
	}{{nil, v3{}, "endless"}, {endless(hills), v3{nan, 0, 0}, "outside"}, {endless(hills), v3{1e30, 0, 0}, "outside"}, {broken, v3{}, "NaN"}} {
		if _, err := viewer.Whole(c.ground, c.eye); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, which should say %q", err, c.want)
		}
	}
	if view, err := viewer.Whole(endless(hills), v3{}); err != nil || view.Triangles == 0 {
		t.Errorf("after the faults there are %d triangles: %v", view.Triangles, err)
	}
}
