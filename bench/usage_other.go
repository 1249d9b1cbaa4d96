//go:build !unix

package main

import "time"

// cpuTime is not measured on this system, so the reports give zero for it.
func cpuTime() time.Duration { return 0 }

// peakMemory is not measured either.
func peakMemory() int64 { return 0 }
