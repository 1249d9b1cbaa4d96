package window

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/sunder/sunder/mesh/meshio"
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
	steps int           // taken so far
	took  time.Duration // the last of them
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
	recorder  *recorder // nil unless the game is recorded
	playback  *playback // nil unless it is a replay
	steps     int
	stepTimes timings
	latest    atomic.Pointer[moment]
	stepped   chan struct{} // holds a token when latest has changed

	mutex sync.Mutex
	queue []func(*scene.World) // it has no limit, so input is neither dropped nor kept waiting
}

func newSimulation(world *scene.World) *simulation {
	s := &simulation{world: world, stepped: make(chan struct{}, 1)}
	s.latest.Store(&moment{frame: world.Frame()})
	return s
}

// post queues a change to the world, to be made before its next step.
func (s *simulation) post(change func(*scene.World)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.queue = append(s.queue, change)
}

// send queues a player's command, which a replay ignores. It is recorded first, in case it crashes.
func (s *simulation) send(command scene.Command) {
	if s.playback != nil {
		return
	}
	s.post(func(w *scene.World) {
		s.recorder.command(s.steps, command)
		w.Do(command)
	})
}

// drop queues a model to be put on the stand.
func (s *simulation) drop(model *meshio.Model, file modelFile) {
	s.post(func(w *scene.World) {
		s.recorder.drop(s.steps, file)
		w.Show(model)
	})
}

// look tells the record, if there is one, where the camera is.
func (s *simulation) look(camera scene.Camera) {
	if s.recorder != nil {
		s.post(func(*scene.World) { s.recorder.seen = camera })
	}
}

func (s *simulation) warn(err error) {
	s.post(func(w *scene.World) { w.Warn(err.Error()) })
}

// step takes one step and publishes its frame. A zero due time means that it is drawn as it is, with no lag.
func (s *simulation) step(due time.Time) {
	if s.playback.over(s.steps) {
		return
	}
	start := time.Now()
	s.mutex.Lock()
	changes := s.queue
	s.queue = nil
	s.mutex.Unlock()
	for _, change := range changes {
		change(s.world)
	}
	s.playback.act(s.steps, s.world)
	s.world.Step()
	s.steps++
	s.recorder.stepped(s.steps, s.world)
	s.playback.check(s.steps, s.world)
	frame := s.world.Frame()
	took := time.Since(start)
	s.latest.Store(&moment{frame, due, s.steps, took})
	s.stepTimes.add(took)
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
