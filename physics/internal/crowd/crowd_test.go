package crowd_test

import (
	"testing"

	"github.com/sunder/sunder/physics/internal/crowd"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/testworld"
)

func TestOnlyManyBodiesAtOnePlacePassThroughEachOther(t *testing.T) {
	for count, want := range map[int]int{6: 15, 7: 0, 50: 0} {
		w := testworld.New()
		var c crowd.Set
		c.Connect(&w.Bodies, &w.Broad)
		for range count {
			c.NotePlaced(w.Add(rigid.Dynamic, testworld.Ball(0.5), 0, 0, 0))
		}
		c.Gather()
		if pairs := len(w.Broad.FindPairs(&w.Workers)); pairs != want {
			t.Errorf("%d bodies make %d pairs, want %d", count, pairs, want)
		}
	}
}
