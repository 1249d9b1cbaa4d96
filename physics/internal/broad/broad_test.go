package broad_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/testworld"
)

func TestEveryPairThatOverlapsIsFoundOnce(t *testing.T) {
	w, r := testworld.New(), rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		w.Add(rigid.Kind(i%3), testworld.Ball(0.3), 4*r.Float32(), 4*r.Float32(), 4*r.Float32())
	}
	var want []broad.Pair
	for a := range int32(200) {
		for b := a + 1; b < 200; b++ {
			if w.Broad.At(a).Fat.Overlaps(w.Broad.At(b).Fat) && w.Broad.Collides(a, b) {
				want = append(want, broad.Pair(a)<<32|broad.Pair(b))
			}
		}
	}
	if got := w.Broad.FindPairs(&w.Workers); len(want) < 100 || !slices.Equal(got, want) {
		t.Errorf("it finds %d pairs, want %d", len(got), len(want))
	}
	if again := w.Broad.FindPairs(&w.Workers); len(again) > 0 {
		t.Errorf("it finds %d again", len(again))
	}
}
