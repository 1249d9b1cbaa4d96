// Package loop steps a world, in real time or as fast as it goes, and publishes its frames.
package loop

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sunder/sunder/app/internal/record"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

const (
	// StepTime is how long a step lasts in real time.
	StepTime = time.Second / scene.Rate
	// LongestCatchUp is the delay past which the world skips ahead, as after a laptop's sleep, and doesn't race to catch up.
	LongestCatchUp = time.Second / 4
)

// Moment is a frame and its place in time.
type Moment struct {
	Frame   *scene.Frame
	Steps   int           // taken so far
	Took    time.Duration // the last of them
	Loading bool          // the next scene, or a saved game, is being built
	due     time.Time     // zero if the frame is drawn as it is, with no lag
}

// Lag returns how many steps behind the frame's poses to draw, so that motion is even at any frame rate.
func (m *Moment) Lag(now time.Time) float32 {
	if m.Frame.Paused {
		return 0
	}
	return float32(min(max(1-now.Sub(m.due).Seconds()*scene.Rate, 0), 1))
}

// Loop owns a world. One goroutine steps it; any may queue work for it or read its latest moment.
type Loop struct {
	Recorder *record.Writer   // nil unless the game is recorded; set it before the first step
	Playback *record.Playback // nil unless it is a replay
	// Listener, if set before the first step, is given each one's sounds, on the goroutine that steps.
	Listener func(*Moment, []scene.Sound)

	world      *scene.World
	steps      int
	stepTimes  Timings
	latest     atomic.Pointer[Moment]
	stepped    chan struct{} // holds a token when latest has changed
	suspended  atomic.Bool
	departures []scene.Command // changes of scene that wait for it to be built
	loading    bool            // a saved game is being built
	written    chan struct{}   // closed once the latest save is in its file

	mutex   sync.Mutex
	queue   []func(*scene.World) // it has no limit, so input is neither dropped nor kept waiting
	credits []string             // of the models that have been in the game
}

// New takes charge of a world.
func New(world *scene.World) *Loop {
	l := &Loop{world: world, stepped: make(chan struct{}, 1), written: make(chan struct{})}
	close(l.written)
	l.Credit(world.Models()...)
	l.latest.Store(&Moment{Frame: world.Frame()})
	return l
}

// Latest returns the moment after the last step.
func (l *Loop) Latest() *Moment { return l.latest.Load() }

// post queues a change to the world, to be made before its next step.
func (l *Loop) post(change func(*scene.World)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.queue = append(l.queue, change)
}

func (l *Loop) takeQueue() []func(*scene.World) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	changes := l.queue
	l.queue = nil
	return changes
}

// Send queues a player's command, which a replay ignores.
func (l *Loop) Send(command scene.Command) {
	if l.Playback != nil {
		return
	}
	l.post(func(*scene.World) {
		if command.Action == scene.NextScene || command.Action == scene.ChooseScene {
			l.departures = append(l.departures, command)
		} else {
			l.do(command)
		}
	})
}

// do records a command first, in case it crashes.
func (l *Loop) do(command scene.Command) {
	l.Recorder.Command(l.steps, command)
	l.world.Do(command)
}

// depart changes the scene. In real time the old one plays on until the new one is built, and the record has the step at which it came.
func (l *Loop) depart(realTime bool) {
	for len(l.departures) > 0 {
		if realTime && !closed(l.world.Prepare(l.departures[0])) {
			return
		}
		l.do(l.departures[0])
		l.departures = l.departures[1:]
	}
}

func closed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// Drop queues a model to be put on the stand.
func (l *Loop) Drop(model *meshio.Model, file record.ModelFile) {
	l.Credit(model)
	l.post(func(w *scene.World) {
		l.Recorder.Drop(l.steps, file)
		w.Show(model)
	})
}

// Credit notes whose work some models are. The loop does it for those that its world comes to hold.
func (l *Loop) Credit(models ...*meshio.Model) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, model := range models {
		if credit := model.Credit(); credit != "" && !slices.Contains(l.credits, credit) {
			l.credits = append(l.credits, credit)
		}
	}
}

// Copyright returns the notices that an export must keep.
func (l *Loop) Copyright() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return strings.Join(l.credits, "; ")
}

// Look tells the record, if there is one, where the camera is.
func (l *Loop) Look(c scene.Camera) {
	if l.Recorder != nil {
		l.post(func(*scene.World) { l.Recorder.Look(c) })
	}
}

// Warn queues a fault to be shown to the player.
func (l *Loop) Warn(err error) {
	l.post(func(w *scene.World) { w.Warn(err.Error()) })
}

// Step takes one step now. The loop must not be running.
func (l *Loop) Step() { l.step(time.Time{}) }

func (l *Loop) step(due time.Time) {
	if l.Playback.Over(l.steps) {
		return
	}
	start := time.Now()
	for _, change := range l.takeQueue() {
		change(l.world)
	}
	l.depart(!due.IsZero())
	l.Playback.Act(l.steps, l.world)
	l.world.Step()
	l.steps++
	l.Recorder.Stepped(l.steps, l.world)
	l.Playback.Check(l.steps, l.world)
	frame := l.world.Frame()
	took := time.Since(start)
	if frame.Visit != l.Latest().Frame.Visit {
		l.Credit(l.world.Models()...)
	}
	l.latest.Store(&Moment{Frame: frame, Steps: l.steps, Took: took, Loading: len(l.departures) > 0 || l.loading, due: due})
	l.stepTimes.Add(took)
	if l.Listener != nil {
		l.Listener(l.Latest(), l.world.Sounds())
	}
	select {
	case l.stepped <- struct{}{}:
	default:
	}
}

// Start steps the world in real time on its own goroutine. On a second one it
// passes the latest moments to deliver, which may be slow and so miss some.
// Once stop returns, all that was queued has been done, and the world is the caller's again.
func (l *Loop) Start(deliver func(*Moment)) (stop func()) {
	quit := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		for {
			select {
			case <-quit:
				return
			case <-l.stepped:
				deliver(l.Latest())
			}
		}
	})
	running.Go(func() {
		for due := time.Now(); ; due = nextDue(due, time.Now()) {
			select {
			case <-quit:
				l.Step()
				return
			case <-time.After(time.Until(due)):
				if !l.suspended.Load() {
					l.step(due)
				}
			}
		}
	})
	return func() {
		close(quit)
		running.Wait()
	}
}

// Suspend stops a running loop's clock, or lets it go on. No steps are taken, so a record shows no sign of it.
func (l *Loop) Suspend(suspended bool) { l.suspended.Store(suspended) }

// Finish waits for the saves, and ends the record if there is one. The loop must not be running.
func (l *Loop) Finish() error {
	<-l.written
	return l.Recorder.Finish(l.steps, l.world)
}

func nextDue(last, now time.Time) time.Time {
	if now.Sub(last) > LongestCatchUp {
		return now
	}
	return last.Add(StepTime)
}
