package level

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// each does some jobs on all cores, as the part of the work from one share to another, and returns the first one's error.
func (o Options) each(jobs int, from, to float64, do func(job int) error) error {
	var started, done atomic.Int64
	errs := make([]error, jobs)
	work := func(progress func(float64)) {
		for job := int(started.Add(1)) - 1; job < jobs; job = int(started.Add(1)) - 1 {
			errs[job] = do(job)
			if share := float64(done.Add(1)) / float64(jobs); progress != nil {
				progress(min(from+float64((to-from)*share), to))
			}
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), jobs) - 1 {
		others.Go(func() { work(nil) })
	}
	work(o.Progress)
	others.Wait()
	return cmp.Or(errs...)
}
