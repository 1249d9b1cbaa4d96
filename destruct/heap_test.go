package destruct_test

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
)

func TestAHeapOfFlakesSleeps(t *testing.T) {
	for seed := range uint64(8) {
		w, r := newWorks(t, destruct.Options{}), rand.New(rand.NewPCG(seed, 1))
		for i := range 25 {
			w.put(w.ashlar(r.Float32(), 0.2+0.05*float32(i), r.Float32(), mgl32.Vec3{0.3, 1e-4, 0.3}))
		}
		w.run(240)
		if stats := w.Stats(); stats.Awake > 0 || stats.MassRemoved > 0 {
			t.Errorf("with seed %d: %+v", seed, stats)
		}
	}
}

func TestPropsAtOnePlaceTakeLittleMemory(t *testing.T) {
	const count = 1000
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	w := newWorks(t, destruct.Options{})
	for range count {
		w.put(w.cube(0, 0.25, 0))
	}
	for range 15 {
		w.Step(1.0 / 60)
	}
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / count; each > 30_000 {
		t.Errorf("they take %d bytes each", each)
	}
}

func TestAChipIsGroundToDustUnderASlabButNotBesideIt(t *testing.T) {
	for x, left := range map[float32]bool{0: false, 3: true} {
		w := newWorks(t, destruct.Options{})
		brick := w.ashlar(x, 0.05, 0, point{0.1, 0.1, 0.1})
		brick.Material, brick.Unbreakable = fracture.Glass(), false
		w.check(w.Strike(w.put(brick), point{x, 0.1, 0}, point{0, -1, 0}, 3))
		w.run(60)
		before := w.Stats()
		slab := w.ashlar(0, 1.2, 0, point{4, 2, 4})
		slab.Debris = true
		w.put(slab)
		w.run(90)
		if before.Bodies < 3 || (w.Stats().MassRemoved == before.MassRemoved) != left {
			t.Errorf("%g m from the middle of the slab, %+v became %+v", x, before, w.Stats())
		}
	}
}
