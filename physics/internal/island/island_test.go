package island_test

import (
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/testworld"
)

func TestAnIslandSleepsAndWakesAsOne(t *testing.T) {
	w := testworld.New()
	for i, rested := range []float64{1, 1, 1, 0} {
		w.Add(rigid.Dynamic, testworld.Ball(0.1), float32(i), 0, 0).RestTime = rested
	}
	w.Islands.Sleep(func(islands sets.Forest) {
		islands.Join(0, 1)
		islands.Join(2, 3)
	})
	if !slices.Equal(w.Bodies.Awake, []int32{2, 3}) || !w.Islands.Valid() {
		t.Fatalf("%v are awake", w.Bodies.Awake)
	}
	w.Bodies.At(0).NextAsleep, w.Bodies.At(1).NextAsleep = 1, 1
	if w.Islands.Valid() {
		t.Error("a broken ring passes")
	}
	w.Bodies.At(1).NextAsleep = 0
	if w.Islands.Wake(1); len(w.Bodies.Awake) != 4 {
		t.Errorf("only %v are awake", w.Bodies.Awake)
	}
}
