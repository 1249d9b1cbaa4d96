// Package job keeps the slow work that is under way in the background.
//
// A job is plain data, so it can be hashed, saved and started again. It lands after a number of
// steps that follows from the size of the work, never from a clock, so the world doesn't depend on the machine.
package job

import (
	"iter"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/system/task"
)

// Ticket numbers a job, so that a body can say which one it waits for. Zero is none.
type Ticket int

// Work is a job's inputs, which never change. Its type needs a [state.Name].
type Work interface {
	// Do returns the result, and reads nothing but the inputs. Snapshots share the result, so nothing may change it.
	Do() any
}

// Done is a job that has ended, for its system to bring into the world.
type Done struct {
	Ticket Ticket
	Work   Work
	Result any
	Err    error // if the work panicked, and so has no result
}

type job struct {
	ticket    Ticket
	stepsLeft int
	work      Work              `state:"shared,required"`
	result    *task.Future[any] `state:"local"`
}

// Queue holds jobs in the order that they started. The zero value is empty.
type Queue struct {
	running []job
	issued  Ticket
}

// Issue returns a new ticket.
func (q *Queue) Issue() Ticket {
	q.issued++
	return q.issued
}

// Start runs work, which is due at the start of a later step.
func (q *Queue) Start(ticket Ticket, steps int, work Work) {
	q.running = append(q.running, job{ticket, steps, work, task.Start(work.Do)})
}

// Resume starts the jobs of a queue that has been read from a save.
func (q *Queue) Resume() {
	for i := range q.running {
		q.running[i].result = task.Start(q.running[i].work.Do)
	}
}

// All yields the jobs that have yet to be taken.
func (q *Queue) All() iter.Seq2[Ticket, Work] {
	return func(yield func(Ticket, Work) bool) {
		for _, j := range q.running {
			if !yield(j.ticket, j.work) {
				return
			}
		}
	}
}

// Valid reports whether the tickets of a queue that has been read from a save were issued in order.
func (q *Queue) Valid() bool {
	last := Ticket(0)
	for _, j := range q.running {
		if j.ticket <= last {
			return false
		}
		last = j.ticket
	}
	return last <= q.issued && q.issued < math.MaxInt/2
}

// Len returns how many jobs have yet to be taken.
func (q *Queue) Len() int { return len(q.running) }

// Tick counts a step, and returns the jobs that are then due.
func (q *Queue) Tick() (due []Ticket) {
	for i := range q.running {
		q.running[i].stepsLeft--
		if q.running[i].stepsLeft <= 0 {
			due = append(due, q.running[i].ticket)
		}
	}
	return due
}

// Take waits for a job, however long that takes. It returns false if the job has been taken already.
func (q *Queue) Take(ticket Ticket) (Done, bool) {
	at := slices.IndexFunc(q.running, func(j job) bool { return j.ticket == ticket })
	if at < 0 {
		return Done{}, false
	}
	j := q.running[at]
	q.running = slices.Delete(q.running, at, at+1)
	result, err := j.result.Wait()
	return Done{ticket, j.work, result, err}, true
}
