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
	count   int       // of those that were started, with the caller
	sharing bool
	meter   *Meter

	stage  runner
	system any
	fault  atomic.Value // the first panic

	_       [64]byte      // keeps what the workers poll on a cache line of its own
	round   atomic.Uint64 // counts the stages
	grain   atomic.Int64
	parts   atomic.Int64 // the spans that the stage was divided into
	started atomic.Bool
	_       [64]byte
	left    atomic.Int64 // items not yet finished
	_       [64]byte
	spans   [maxWorkers]span
}

// span is the items of a worker's part of a stage that nobody has taken.
type span struct {
	items atomic.Uint64 // the first above, the end below
	_     [56]byte
}

// take claims up to a grain of items. The owner's come from the front, and the others' from the back.
func (s *span) take(grain int, owner bool) (from, to int) {
	for {
		items := s.items.Load()
		from, to = int(items>>32), int(uint32(items))
		size := min(grain, to-from)
		switch {
		case size == 0:
			return from, to
		case owner && s.items.CompareAndSwap(items, items+uint64(size)<<32):
			return from, from + size
		case !owner && s.items.CompareAndSwap(items, items-uint64(size)):
			return to - size, to
		}
	}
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
	p.count, p.sharing = others+1, others > 0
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
		var seen uint64
		for idle := 0; p.started.Load(); idle++ {
			if round := p.round.Load(); round != seen {
				seen, idle = round, 0
				p.work(number)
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

// Workers returns how many would share a stage, with the caller.
func (p *Pool) Workers() int {
	if !p.sharing {
		return 1
	}
	return p.count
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
	parts := min(p.count, (to-from+grain-1)/grain)
	p.parts.Store(int64(parts))
	for i := range parts {
		first, end := from+(to-from)*i/parts, from+(to-from)*(i+1)/parts
		p.spans[i].items.Store(uint64(first)<<32 | uint64(end))
	}
	p.round.Add(1)
	p.work(0)
	for idle := 0; p.left.Load() > 0; idle++ {
		pause(idle)
	}
	if err := p.fault.Load(); err != nil {
		p.fault = atomic.Value{}
		panic(err)
	}
}

// work takes the items of a worker's own span, which tend to be in its cache from the last pass, and then any that are left.
// One that comes late may find itself in the next stage, which is sound: a span is filled only once its stage is set.
func (p *Pool) work(worker int) {
	parts, done := int(p.parts.Load()), 0
	for i := range parts {
		own := (worker + i) % parts
		for {
			from, to := p.spans[own].take(int(p.grain.Load()), own == worker)
			if from == to {
				break
			}
			if err := Try(func() { p.stage.run(p.system, worker, from, to) }); err != nil {
				p.fault.CompareAndSwap(nil, err)
			}
			done += to - from
		}
	}
	if done > 0 {
		p.left.Add(int64(-done))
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
	*lately = min(took, *lately+float64(smoothing*(took-*lately)))
}
