// Package task runs all the work that the libraries spread over the cores.
//
// A panic never ends the process from one of its goroutines: it goes to whoever waits for the work.
package task

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Panic is a panic that was caught.
type Panic struct {
	Value any
	Stack []byte // of the goroutine that raised it
}

func (p *Panic) Error() string { return fmt.Sprintf("panic: %v\n\n%s", p.Value, p.Stack) }

// Try calls work, and returns a [*Panic] if it panics.
func Try(work func()) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Panic:
			err = value
		default:
			err = &Panic{value, debug.Stack()}
		}
	}()
	work()
	return nil
}

// For calls work for each index below n, in any order, and returns when all are done.
// If one panics, the rest may be skipped, and the panic is raised again on the caller's goroutine.
func For(n int, work func(i int)) {
	var (
		next    atomic.Int64
		running sync.WaitGroup
		fault   atomic.Value
	)
	drain := func() {
		err := Try(func() {
			for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
				work(int(i))
			}
		})
		if err != nil {
			next.Store(int64(n))
			fault.CompareAndSwap(nil, err)
		}
	}
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		running.Go(drain)
	}
	drain()
	running.Wait()
	if err := fault.Load(); err != nil {
		panic(err)
	}
}

// Map converts each item, on all cores.
func Map[In, Out any](items []In, convert func(In) Out) []Out {
	results := make([]Out, len(items))
	For(len(items), func(i int) { results[i] = convert(items[i]) })
	return results
}

// Future is the result of work in the background. Any number of goroutines may wait for it.
type Future[T any] struct {
	done   chan struct{}
	result T
	err    error
}

// Start runs work in the background.
func Start[T any](work func() T) *Future[T] {
	f := &Future[T]{done: make(chan struct{})}
	go func() {
		defer close(f.done)
		f.err = Try(func() { f.result = work() })
	}()
	return f
}

// Done returns a channel that is closed once the work has ended.
func (f *Future[T]) Done() <-chan struct{} { return f.done }

// Wait returns the result, or a [*Panic].
func (f *Future[T]) Wait() (T, error) {
	<-f.done
	return f.result, f.err
}
