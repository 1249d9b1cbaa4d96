package scene

import "github.com/sunder/sunder/internal/parallel"

// job is slow work in the background. It lands at a step that follows from the
// size of the work, never from a clock, so the world doesn't depend on the machine.
type job struct {
	due  int
	done chan struct{}
	land func()
}

// trianglesPerStep is how much mesh one step's time is allowed for.
const trianglesPerStep = 20_000

// startJob runs work, which must read nothing that changes, and later the function that it returns.
func (w *World) startJob(triangles int, work func() (land func())) {
	w.schedule(2+triangles/trianglesPerStep, work)
}

// schedule starts a job that lands so many steps from now.
func (w *World) schedule(steps int, work func() (land func())) *job {
	j := &job{due: w.steps + steps, done: make(chan struct{})}
	w.jobs = append(w.jobs, j)
	go func() {
		defer close(j.done)
		j.land = work()
	}()
	return j
}

// inParallel maps a pure function over items, on all cores.
func inParallel[In, Out any](items []In, convert func(In) Out) []Out {
	results := make([]Out, len(items))
	parallel.For(len(items), func(i int) { results[i] = convert(items[i]) })
	return results
}

// landJobs finishes the jobs that are due by a step, in the order that they started.
func (w *World) landJobs(step int) {
	jobs := w.jobs
	w.jobs = nil
	for _, j := range jobs {
		if j.due > step {
			w.jobs = append(w.jobs, j)
			continue
		}
		<-j.done
		j.land()
	}
}
