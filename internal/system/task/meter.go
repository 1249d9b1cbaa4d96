package task

import (
	"path"
	"reflect"
	"runtime"
	"sync/atomic"
	"time"
)

// Meter finds how much of a [Pool]'s work, from Start to Stop, could not be shared. The pool runs
// it all on the caller, so the answer holds on a machine with few cores, or a busy one.
type Meter struct {
	// Clock gives the processor time of the caller's thread. What it takes to read is left out.
	Clock func() time.Duration
	Cores int // that Ideal is for

	Shared time.Duration            // in stages of more than one grain
	Ideal  time.Duration            // that those would take if their grains were equal, and handing them over cost nothing
	Serial map[string]time.Duration // all else, by the shared stage that came next, or "end"

	last time.Duration
}

var meter atomic.Pointer[Meter]

// Measure has the pools that start from here on report to a meter, or with nil to none. Only one may run at a time.
func Measure(m *Meter) { meter.Store(m) }

// lap returns the time since the last reading.
func (m *Meter) lap() time.Duration {
	now := m.Clock()
	reading := m.Clock() - now
	return now - m.last - reading
}

func (m *Meter) resume() { m.last = m.Clock() }

func (m *Meter) addSerial(before string, took time.Duration) {
	if m.Serial == nil {
		m.Serial = map[string]time.Duration{}
	}
	m.Serial[before] += took
}

// run times a stage that would have been shared.
func (m *Meter) run(stage runner, system any, grain, from, to int) {
	took := m.lap()
	m.addSerial(path.Base(runtime.FuncForPC(reflect.ValueOf(stage).Pointer()).Name()), took)
	m.resume()
	for first := from; first < to; first += grain {
		stage.run(system, 0, first, min(first+grain, to))
	}
	took = m.lap()
	grains, cores := (to-from+grain-1)/grain, max(m.Cores, 1)
	m.Shared += took
	m.Ideal += took * time.Duration((grains+cores-1)/cores) / time.Duration(grains)
	m.resume()
}
