package task_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/system/task"
)

type tally struct {
	visits   []int
	byWorker []int
	started  chan struct{}
}

func (t *tally) visit(worker, from, to int) {
	for i := from; i < to; i++ {
		t.visits[i]++
		t.byWorker[worker]++
	}
}

func TestAPoolVisitsEachItemOnceAndAllocatesNothing(t *testing.T) {
	for _, workers := range []int{0, 1, 4} {
		var p task.Pool
		p.Start(workers)
		counts := &tally{visits: make([]int, 1000), byWorker: task.PerWorker(&p, []int(nil))}
		var timing task.Timing
		allocations := testing.AllocsPerRun(49, func() {
			p.ShareIfQuicker(&timing, 1, func() { task.Share(&p, counts, (*tally).visit, 7, 0, len(counts.visits)) })
		})
		p.Stop()
		if least, most := slices.Min(counts.visits), slices.Max(counts.visits); least != 50 || most != 50 || allocations > 0 {
			t.Errorf("%d workers make from %d to %d visits, and %g allocations", workers, least, most, allocations)
		}
	}
}

// failElsewhere holds the caller back until another worker has taken an item.
func (t *tally) failElsewhere(worker, _, _ int) {
	if worker == 0 {
		<-t.started
		return
	}
	t.started <- struct{}{}
	panic("in a worker")
}

func TestAPanicInAPoolReachesTheCaller(t *testing.T) {
	var p task.Pool
	p.Start(2)
	defer p.Stop()
	counts := &tally{visits: make([]int, 2), byWorker: make([]int, 2), started: make(chan struct{}, 2)}
	var caught *task.Panic
	if err := task.Try(func() { task.Share(&p, counts, (*tally).failElsewhere, 1, 0, 2) }); !errors.As(err, &caught) || caught.Value != "in a worker" {
		t.Fatalf("it gives %v", err)
	}
	if err := task.Try(func() { task.Share(&p, counts, (*tally).visit, 1, 0, 2) }); err != nil {
		t.Errorf("the next stage gives %v", err)
	}
}
