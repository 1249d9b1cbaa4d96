package task

import (
	"runtime"
	"sync/atomic"
	"time"
)

// maxWorkers is the most that a [Pool] has.
const maxWorkers = 64

// Pool shares many short loops among goroutines. It suits a burst of work such as a step of a simulation, whose loops
// take microseconds each: between [Pool.Start] and [Pool.Stop] the workers spin, as waking them would take longer.
//
// The caller is worker 0, and only it may use the pool. The zero value runs everything on the caller. It must not be copied.
type Pool struct {
	others  []*worker // worker 1 and up
	sharing bool
	meter   *Meter

	stage  runner
	system any
	grain  atomic.Int64
	fault  atomic.Value // the first panic

	_       [64]byte      // keeps what the workers poll on a cache line of its own
	span    atomic.Uint64 // the items that nobody has taken: the first above, the end below
	started atomic.Bool
	_       [64]byte
	left    atomic.Int64 // items not yet finished
	_       [64]byte
}

type worker struct {
	loop    func() // made once, so that starting it allocates nothing
	running atomic.Bool
}

// Stage works on a range of a system's items. Each must depend on no other, so that the result is the same however
// they are divided. It is meant to be a method expression, which unlike a closure costs no allocation.
type Stage[T any] func(system *T, worker, from, to int)

type runner interface {
	run(system any, worker, from, to int)
}

func (s Stage[T]) run(system any, worker, from, to int) {
	own, _ := system.(*T)
	s(own, worker, from, to)
}

// Start brings the number of workers up to a count that includes the caller. Work doesn't wait for them to be scheduled.
func (p *Pool) Start(workers int) {
	others := max(min(workers, maxWorkers)-1, 0)
	for len(p.others) < others {
		p.others = append(p.others, p.newWorker(len(p.others)+1))
	}
	p.sharing = others > 0
	if p.meter = meter.Load(); p.meter != nil {
		p.meter.resume()
		return
	}
	p.started.Store(p.sharing)
	for _, w := range p.others[:others] {
		if w.running.CompareAndSwap(false, true) {
			go w.loop()
		}
	}
}

func (p *Pool) newWorker(number int) *worker {
	w := new(worker)
	w.loop = func() {
		defer w.running.Store(false)
		for idle := 0; p.started.Load(); idle++ {
			if p.work(number) {
				idle = 0
			}
			pause(idle)
		}
	}
	return w
}

// Stop lets the goroutines end.
func (p *Pool) Stop() {
	if p.meter != nil {
		p.meter.addSerial("end", p.meter.lap())
	}
	p.sharing = false
	p.started.Store(false)
}

// PerWorker lengthens a slice, if need be, to hold an item for each of a started pool's workers.
func PerWorker[T any](p *Pool, items []T) []T {
	if lacking := len(p.others) + 1 - len(items); lacking > 0 {
		return append(items, make([]T, lacking)...)
	}
	return items
}

// Share runs a stage on the items from one index up to another, a grain at a time, and returns when all are done.
// A panic in any worker is raised again on the caller's goroutine.
func Share[T any](p *Pool, system *T, stage Stage[T], grain, from, to int) {
	if !p.sharing || to-from <= grain {
		stage(system, 0, from, to)
		return
	}
	p.stage, p.system = stage, system
	p.share(grain, from, to)
}

func (p *Pool) share(grain, from, to int) {
	if p.meter != nil {
		p.meter.run(p.stage, p.system, grain, from, to)
		return
	}
	p.grain.Store(int64(grain))
	p.left.Store(int64(to - from))
	p.span.Store(uint64(from)<<32 | uint64(to))
	p.work(0)
	for idle := 0; p.left.Load() > 0; idle++ {
		pause(idle)
	}
	if err := p.fault.Load(); err != nil {
		p.fault = atomic.Value{}
		panic(err)
	}
}

// work takes items until there are none. Odd workers start from the end, so that
// from pass to pass each tends to get what is already in its cache.
func (p *Pool) work(worker int) (worked bool) {
	for {
		span := p.span.Load()
		from, to := int(span>>32), int(uint32(span))
		if from >= to {
			return worked
		}
		size, rest := min(int(p.grain.Load()), to-from), uint64(0)
		if worker%2 == 0 {
			to, rest = from+size, span+uint64(size)<<32
		} else {
			from, rest = to-size, span-uint64(size)
		}
		if !p.span.CompareAndSwap(span, rest) {
			continue
		}
		if err := Try(func() { p.stage.run(p.system, worker, from, to) }); err != nil {
			p.fault.CompareAndSwap(nil, err)
		}
		p.left.Add(int64(-size))
		worked = true
	}
}

// pause lets other goroutines run once a wait has gone on for some microseconds.
func pause(idle int) {
	const patience = 1 << 13
	if idle%patience == patience-1 {
		runtime.Gosched()
	}
}

// Timing is the seconds for each item that some work has lately taken. The zero value is ready.
type Timing struct {
	alone, shared float64
	runs          int
}

// ShareIfQuicker runs work with the other workers or without, as has been quicker, and now and then the other way.
// It is for stages so short that handing them between cores with no cache in common takes longer than doing them.
func (p *Pool) ShareIfQuicker(t *Timing, items int, work func()) {
	const trialEvery, smoothing = 32, 0.25
	if !p.sharing || items == 0 || p.meter != nil {
		work()
		return
	}
	t.runs++
	p.sharing = t.shared <= t.alone
	if t.runs%trialEvery == 0 {
		p.sharing = !p.sharing
	}
	lately := &t.alone
	if p.sharing {
		lately = &t.shared
	}
	began := time.Now()
	work()
	took := time.Since(began).Seconds() / float64(items)
	p.sharing = true
	// One slow run may only have been interrupted, but a quick one can be believed.
	*lately = min(took, *lately+smoothing*(took-*lately))
}
