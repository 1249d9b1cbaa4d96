// Package memory tells whether the machine can hold a job, before the job allocates.
// Go can't recover from running out, so asking first is the only way to give an error.
package memory

import (
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// trifle is too little to be worth asking the system about.
const trifle = 32 << 20

// Check returns an error, which reads on from "it", if the process can't have this many more bytes.
func Check(need int64) error {
	if need <= trifle || need <= Available() {
		return nil
	}
	runtime.GC()
	if free := Available(); need > free {
		return fmt.Errorf("needs about %s of memory, but only %s is free", amount(need), amount(free))
	}
	return nil
}

// Available returns how many more bytes the process can allocate, as far as the system tells.
func Available() int64 {
	const addressable = math.MaxInt/2 + 1 // it matters on 32 bits
	return max(min(systemRoom(readHeap()), addressable), 0)
}

// LimitHeap makes the collector work harder as memory runs out, unless the user has
// set GOMEMLIMIT. Otherwise garbage may take as much again as what is in use.
func LimitHeap() {
	if os.Getenv("GOMEMLIMIT") == "" {
		const least = 256 << 20 // what is free at the start may be a passing low
		debug.SetMemoryLimit(max(Available()/10*8, least))
	}
}

// heap is the Go runtime's memory, in bytes.
type heap struct {
	mapped   int64
	idle     int64 // ready for reuse, though the system counts it as taken
	released int64 // the same, but it counts only as address space
}

func readHeap() heap {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/free:bytes"}, {Name: "/memory/classes/heap/released:bytes"},
	}
	metrics.Read(samples)
	return heap{int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64()), int64(samples[2].Value.Uint64())}
}

func (h heap) used() int64 { return h.mapped - h.idle - h.released }

func amount(bytes int64) string {
	if bytes < 1e9 {
		return fmt.Sprintf("%.0f MB", float64(bytes)/1e6)
	}
	return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
}
