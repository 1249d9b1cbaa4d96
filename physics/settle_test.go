package physics_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

// settledHeap returns a floor, and 180 cubes of 27 kg that have been dropped on it and sleep.
func settledHeap(t *testing.T, seed uint64) (w *physics.World, floor physics.BodyID, cubes []physics.BodyID) {
	random := rand.New(rand.NewPCG(seed, 2))
	w = physics.NewWorld(physics.WorldOptions{})
	ground, _ := physics.Box(mgl32.Vec3{30, 1, 30})
	floor, _ = w.Add(physics.BodyDef{Kind: physics.Static, Shape: ground, State: physics.State{Position: mgl32.Vec3{0, -1, 0}}})
	cube, _ := physics.Box(mgl32.Vec3{0.15, 0.15, 0.15})
	for i := range 180 {
		at := mgl32.Vec3{0.32 * float32(i%12), 0.16 + 0.32*float32(i/48), 0.32*float32(i/12%4) + 0.05*random.Float32()}
		at[0] += 0.16 * float32(i/48%2)
		id, _ := w.Add(physics.BodyDef{Shape: cube, State: physics.State{Position: at}})
		cubes = append(cubes, id)
	}
	for range 240 {
		w.Step(1.0 / 60)
	}
	if awake := countAwake(w, cubes); awake > 0 {
		t.Fatalf("%d cubes never sleep", awake)
	}
	return w, floor, cubes
}

func countAwake(w *physics.World, ids []physics.BodyID) int {
	return len(slices.DeleteFunc(slices.Clone(ids), w.Asleep))
}

func TestAPebbleWakesLittleOfAHeapAndABoulderPloughsThroughIt(t *testing.T) {
	ball, _ := physics.Sphere(0.2)
	for density, most := range map[float32][2]int{30: {1, 60}, 200_000: {150, 180}} {
		w, _, cubes := settledHeap(t, 1)
		id, _ := w.Add(physics.BodyDef{Shape: ball, Density: density, State: physics.State{Position: mgl32.Vec3{0.5, 0.5, -0.6}, Velocity: mgl32.Vec3{0, 0, 6}}})
		awake := 0
		for range 30 {
			w.Step(1.0 / 60)
			awake = max(awake, countAwake(w, cubes))
		}
		state, _ := w.State(id)
		if through := state.Position.Z() > 0.8; awake < most[0] || awake > most[1] || through != (density > 100) {
			t.Errorf("at a density of %g it woke %d cubes, and got to %v", density, awake, state.Position)
		}
	}
}

func TestNothingSettledHangsWhenWhatHeldItGoes(t *testing.T) {
	for seed := range uint64(3) {
		w, floor, cubes := settledHeap(t, seed)
		for _, id := range cubes[:48] {
			w.Remove(id)
		}
		for range 120 {
			w.Step(1.0 / 60)
		}
		for _, id := range cubes[48:] {
			if state, _ := w.State(id); state.Position.Y() > 0.8 {
				t.Fatalf("seed %d: without the lowest course, a cube is at %v", seed, state.Position)
			}
		}
		w.Remove(floor)
		w.Step(1.0 / 60)
		if awake := countAwake(w, cubes[48:]); awake != len(cubes)-48 {
			t.Errorf("seed %d: without the floor, only %d fall", seed, awake)
		}
	}
}
