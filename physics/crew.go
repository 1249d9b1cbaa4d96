package physics

import (
	"runtime"
	"sync/atomic"
	"time"

	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	maxWorkers = 64
	chunk      = 32  // items that a worker takes at a time
	crewedFrom = 100 // awake bodies; with fewer, waking a helper takes longer than the work it would do
)

// stage works on a range of items that depend on no others, so the result is the same however it is divided.
type stage func(w *World, scratch *collider, from, to int)

// crew shares stages among goroutines that live no longer than the step. A step has
// over a hundred stages of a few microseconds, so between them they spin and don't sleep.
type crew struct {
	world   *World
	workers []worker
	stage   stage
	grain   atomic.Int64
	crewed  bool

	_       [64]byte      // keeps what the helpers poll on a cache line of its own
	span    atomic.Uint64 // the items that nobody has taken: the first above, the end below
	working atomic.Bool
	_       [64]byte
	left    atomic.Int64 // items not yet finished
	_       [64]byte
}

type worker struct {
	scratch collider
	help    func() // made once, so that starting it allocates nothing
	running atomic.Bool
}

func (c *crew) hire(w *World, workers int) {
	c.world, c.workers = w, make([]worker, geom.Clamp(workers, 1, maxWorkers))
	for i := 1; i < len(c.workers); i++ {
		c.workers[i].help = func() {
			defer c.workers[i].running.Store(false)
			for idle := 0; c.working.Load(); idle++ {
				if c.work(i) {
					idle = 0
				}
				pause(idle)
			}
		}
	}
}

// pause lets other goroutines run once a wait has gone on for some microseconds.
func pause(idle int) {
	const patience = 1 << 13
	if idle%patience == patience-1 {
		runtime.Gosched()
	}
}

// muster starts as many helpers as the bodies can keep busy. The step never waits for one to turn up.
func (c *crew) muster(bodies int) {
	helpers := min(len(c.workers)-1, bodies/crewedFrom)
	c.crewed = helpers > 0
	c.working.Store(c.crewed)
	for i := 1; i <= helpers; i++ {
		if c.workers[i].running.CompareAndSwap(false, true) {
			go c.workers[i].help()
		}
	}
}

// gatherPairs returns the pairs that the workers have found, which hold until the next search.
func (c *crew) gatherPairs() []uint64 {
	all := c.workers[0].scratch.pairs
	for i := 1; i < len(c.workers); i++ {
		k := &c.workers[i].scratch
		all, k.pairs = append(all, k.pairs...), k.pairs[:0]
	}
	c.workers[0].scratch.pairs = all[:0]
	return all
}

func (c *crew) dismiss() {
	c.crewed = false
	c.working.Store(false)
}

func (c *crew) share(s stage, count int) { c.shareBy(chunk, s, 0, count) }

func (c *crew) shareBy(grain int, s stage, from, to int) {
	if !c.crewed || to-from <= grain {
		s(c.world, &c.workers[0].scratch, from, to)
		return
	}
	c.stage = s
	c.grain.Store(int64(grain))
	c.left.Store(int64(to - from))
	c.span.Store(uint64(from)<<32 | uint64(to))
	c.work(0)
	for idle := 0; c.left.Load() > 0; idle++ {
		pause(idle)
	}
}

// timing is the seconds for each item that some work has lately taken.
type timing struct {
	alone, shared float64
	runs          int
}

// shareIfQuicker runs work with the helpers or without, as has been quicker, and now and then the other way. The result is the same.
// It is for stages so short that handing them between cores with no cache in common takes longer than doing them.
func (c *crew) shareIfQuicker(t *timing, work func(*World), items int) {
	const trialEvery, smoothing = 32, 0.25
	if !c.crewed || items == 0 {
		work(c.world)
		return
	}
	t.runs++
	c.crewed = t.shared <= t.alone
	if t.runs%trialEvery == 0 {
		c.crewed = !c.crewed
	}
	lately := &t.alone
	if c.crewed {
		lately = &t.shared
	}
	began := time.Now()
	work(c.world)
	took := time.Since(began).Seconds() / float64(items)
	c.crewed = true
	// One slow run may only have been interrupted, but a quick one can be believed.
	*lately = min(took, *lately+smoothing*(took-*lately))
}

// work takes items until there are none. Odd workers start from the end, so that
// from pass to pass each tends to get what is already in its cache.
func (c *crew) work(worker int) (worked bool) {
	for {
		span := c.span.Load()
		from, to := int(span>>32), int(uint32(span))
		if from >= to {
			return worked
		}
		size, rest := min(int(c.grain.Load()), to-from), uint64(0)
		if worker%2 == 0 {
			to, rest = from+size, span+uint64(size)<<32
		} else {
			from, rest = to-size, span-uint64(size)
		}
		if c.span.CompareAndSwap(span, rest) {
			c.stage(c.world, &c.workers[worker].scratch, from, to)
			c.left.Add(int64(-size))
			worked = true
		}
	}
}
