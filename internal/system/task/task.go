// Package task spreads independent work over the cores.
package task

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work for each index below n, in any order, and returns when all are done.
func For(n int, work func(i int)) {
	var (
		next    atomic.Int64
		running sync.WaitGroup
	)
	drain := func() {
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			work(int(i))
		}
	}
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		running.Go(drain)
	}
	drain()
	running.Wait()
}
