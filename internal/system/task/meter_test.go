package task_test

import (
	"maps"
	"testing"
	"time"

	"github.com/sunder/sunder/internal/system/task"
)

// clock takes 3 ticks to read, and 10 for each item.
type clock struct{ now time.Duration }

func (c *clock) read() time.Duration { c.now += 3; return c.now }

func (c *clock) spend(_, from, to int) { c.now += time.Duration(10 * (to - from)) }

func TestAMeterCountsWhatIsTooSmallToShareAsSerial(t *testing.T) {
	var c clock
	var p task.Pool
	meter := task.Meter{Clock: c.read, Cores: 4}
	task.Measure(&meter)
	defer task.Measure(nil)
	for _, workers := range []int{4, 1} {
		p.Start(workers)
		task.Share(&p, &c, (*clock).spend, 5, 0, 5)
		task.Share(&p, &c, (*clock).spend, 5, 0, 30)
		c.now += 7
		p.Stop()
	}
	want := map[string]time.Duration{"task_test.(*clock).spend": 50, "end": 7 + 357}
	if meter.Shared != 300 || meter.Ideal != 100 || !maps.Equal(meter.Serial, want) {
		t.Errorf("it finds %+v", meter)
	}
}
