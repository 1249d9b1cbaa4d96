package destruct

import (
	"slices"

	"github.com/sunder/sunder/internal/system/task"
)

// landing brings a job's result into a world. Snapshots share jobs, so
// it may run more than once: it must change nothing that it has captured.
type landing func(*World)

// ticket numbers a job, so that a body can say which one it waits for.
type ticket int

// job is slow work in the background. It lands after a number of steps that follows
// from the size of the work, never from a clock, so the world doesn't depend on the machine.
type job struct {
	ticket    ticket
	stepsLeft int
	result    *future
}

type future struct {
	done chan struct{}
	land landing
}

type jobs struct {
	running []job // in the order that they started
	issued  ticket
	refits  []ID // the bodies that wait for better hulls; a job is at work on the first
}

func (j *jobs) newTicket() ticket {
	j.issued++
	return j.issued
}

// start runs work, which must read nothing that changes, and lands it at the start of a later step.
func (j *jobs) start(t ticket, steps int, work func() landing) {
	result := &future{done: make(chan struct{})}
	j.running = append(j.running, job{t, steps, result})
	go func() {
		defer close(result.done)
		result.land = work()
	}()
}

// finish lands one job now, however long that takes.
func (j *jobs) finish(w *World, t ticket) {
	at := slices.IndexFunc(j.running, func(running job) bool { return running.ticket == t })
	if at < 0 {
		return
	}
	result := j.running[at].result
	j.running = slices.Delete(j.running, at, at+1)
	<-result.done
	result.land(w)
}

func (j *jobs) beforeStep(w *World, _ float32) {
	var due []ticket
	for i := range j.running {
		j.running[i].stepsLeft--
		if j.running[i].stepsLeft <= 0 {
			due = append(due, j.running[i].ticket)
		}
	}
	for _, t := range due {
		j.finish(w, t)
	}
}

func (*jobs) afterStep(*World, float32) {}

func (j *jobs) hash(to *digest) {
	for _, running := range j.running {
		to.ints(running.stepsLeft)
	}
}

func (j *jobs) unshare() {
	j.running = slices.Clone(j.running)
	j.refits = slices.Clone(j.refits)
}

// Busy reports whether any background work has yet to land.
func (w *World) Busy() bool { return len(w.jobs.running) > 0 || len(w.terrain.queue) > 0 }

// inParallel maps a pure function over items, on all cores.
func inParallel[In, Out any](items []In, convert func(In) Out) []Out {
	results := make([]Out, len(items))
	task.For(len(items), func(i int) { results[i] = convert(items[i]) })
	return results
}
