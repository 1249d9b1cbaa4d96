package listing_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/listing"
)

func TestMarksComeInOrder(t *testing.T) {
	var m listing.Marks
	m.Reset(200)
	m.Mark(5)
	m.Reset(65)
	m.Mark(64)
	m.Grow(200)
	for _, index := range []int{199, 0, 63, 0} {
		m.Mark(index)
	}
	up, down := slices.Collect(m.All), slices.Collect(m.Backward)
	if !slices.Equal(up, []int{0, 63, 64, 199}) || !slices.Equal(down, []int{199, 64, 63, 0}) {
		t.Errorf("they come as %v, and backward as %v", up, down)
	}
}

func TestWorkersSortAsOneWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var workers task.Pool
	var got listing.Buckets
	var want sets.Buckets
	for range 30 {
		labels, count := make([]int32, random.IntN(12000)), 1+random.IntN(900)
		for i := range labels {
			labels[i] = random.Int32N(int32(count))
		}
		workers.Start(1 + random.IntN(10))
		got.Sort(&workers, labels, count)
		workers.Stop()
		want.Fill(labels, count)
		for label := range count {
			if !slices.Equal(got.Of(label), want.Of(label)) {
				t.Fatalf("label %d has %v, want %v", label, got.Of(label), want.Of(label))
			}
		}
	}
}
