package app

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/sunder/sunder/scene"
)

const (
	stepTime = time.Second / scene.Rate
	// After a longer delay, such as a suspended laptop, the world skips ahead and doesn't race to catch up.
	longestCatchUp = time.Second / 4
)

// moment is a frame and the time at which it was due.
type moment struct {
	frame *scene.Frame
	due   time.Time
}

// lag returns how many steps behind the frame's poses to draw, so that motion is even at any frame rate.
func (m *moment) lag(now time.Time) float32 {
	if m.frame.Paused {
		return 0
	}
	return float32(min(max(1-now.Sub(m.due).Seconds()*scene.Rate, 0), 1))
}

// simulation owns a world. One goroutine steps it; any may queue work for it or read its latest frame.
type simulation struct {
	world     *scene.World
	cues      []scene.Cue
	steps     int
	stepTimes timings
	latest    atomic.Pointer[moment]
	stepped   chan struct{} // holds a token when latest has changed

	mutex sync.Mutex
	queue []func(*scene.World) // it has no limit, so input is neither dropped nor kept waiting
}

func newSimulation(world *scene.World, cues []scene.Cue) *simulation {
	s := &simulation{world: world, cues: cues, stepped: make(chan struct{}, 1)}
	s.latest.Store(&moment{frame: world.Frame()})
	return s
}

// post queues a change to the world, to be made before its next step.
func (s *simulation) post(change func(*scene.World)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.queue = append(s.queue, change)
}

func (s *simulation) send(command scene.Command) {
	s.post(func(w *scene.World) { w.Do(command) })
}

func (s *simulation) warn(err error) {
	s.post(func(w *scene.World) { w.Warn(err.Error()) })
}

// step takes one step and publishes its frame. A zero due time means that it is drawn as it is, with no lag.
func (s *simulation) step(due time.Time) {
	start := time.Now()
	s.mutex.Lock()
	changes := s.queue
	s.queue = nil
	s.mutex.Unlock()
	for _, change := range changes {
		change(s.world)
	}
	for _, cue := range s.cues {
		if cue.Step == s.steps {
			s.world.Do(cue.Command)
		}
	}
	s.world.Step()
	s.steps++
	s.latest.Store(&moment{s.world.Frame(), due})
	s.stepTimes.add(time.Since(start))
	select {
	case s.stepped <- struct{}{}:
	default:
	}
}

// start steps the world in real time on its own goroutine. On a second one it
// passes the latest moments to deliver, which may be slow and so miss some.
// Once stop returns, all that was queued has been done, and the world is the caller's again.
func (s *simulation) start(deliver func(*moment)) (stop func()) {
	quit := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-quit:
				return
			case <-s.stepped:
				deliver(s.latest.Load())
			}
		}
	})
	running.Go(func() {
		for due := time.Now(); ; due = nextDue(due, time.Now()) {
			select {
			case <-quit:
				s.step(due)
				return
			case <-time.After(time.Until(due)):
				s.step(due)
			}
		}
	})
	return func() {
		close(quit)
		running.Wait()
	}
}

func nextDue(last, now time.Time) time.Time {
	if now.Sub(last) > longestCatchUp {
		return now
	}
	return last.Add(stepTime)
}
