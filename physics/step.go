package physics

import (
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/burial"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Step advances the world by dt seconds, which may differ from call to call
// and is cut to 0.1. No time passes if dt is not positive.
func (w *World) Step(dt float32) {
	w.impacts, w.crossings, w.islands.Stopped = w.impacts[:0], w.crossings[:0], w.islands.Stopped[:0]
	w.partCrossings, w.touches = w.partCrossings[:0], w.touches[:0]
	if !(dt >= tuning.MinStep) || !w.started {
		return
	}
	w.connect()
	w.bodies.Dt = min(float64(dt), tuning.MaxStep)
	w.workers.Start(min(w.workerCount, 1+len(w.bodies.Awake)/bodiesPerWorker))
	defer w.workers.Stop()
	w.colliders = task.PerWorker(&w.workers, w.colliders)

	w.burial.Unearth(w.place)
	w.movers.Prepare()
	w.crowd.Gather()
	w.crowd.Spread()
	w.findContacts()
	if len(w.bodies.Awake) > 0 {
		w.advance()
		w.movers.Feel()
	}
	w.recordTouches()
	if len(w.bodies.Awake) > 0 {
		w.islands.Sleep(w.solver.JoinIslands)
	}
	w.recordCrossings()
}

// bodiesPerWorker is how many must be awake for each goroutine that is started. With fewer, starting it takes longer than the work it would do.
const bodiesPerWorker = 100

// findContacts runs the broad phase and the narrow one, and wakes the sleepers that are touched.
func (w *World) findContacts() {
	task.Share(&w.workers, &w.bodies, (*rigid.Set).ExpectMoves, tuning.Grain, 0, len(w.bodies.Awake))
	for _, pair := range w.broad.FindPairs(&w.workers) {
		first, second := pair.Split()
		w.contacts.Add(first, second)
		w.islands.WakeIfBuiltOver(w.broad.At(first).Body, w.broad.At(second).Body)
	}
	w.broad.EndRound()
	w.islands.UnpairedSleeper = false
	task.Share(&w.workers, &w.burial, (*burial.System).FindBuried, tuning.Grain, 0, len(w.bodies.Awake))
	w.contacts.Update(&w.workers, w.colliders, w.islands.Touch)
}

// advance solves the step, and moves the awake bodies.
func (w *World) advance() {
	w.broken = w.broken[:0]
	for _, id := range w.solver.Solve() {
		w.broken = append(w.broken, JointID{id})
		w.removeJoint(w.joints.At(id.Index))
	}
	w.guard.StopRods(&w.colliders[0], &w.solver.Rods, w.solver.Motions)
	w.recordImpacts()
	task.Share(&w.workers, w, (*World).moveBodies, tuning.Grain, 0, len(w.bodies.Awake))
	w.broad.CatchEscaped(&w.workers)
}

// moveBodies takes over the solver's results.
func (w *World) moveBodies(_, from, to int) {
	for slot := from; slot < to; slot++ {
		b, m := w.bodies.At(w.bodies.Awake[slot]), &w.solver.Motions[slot+1]
		oldCentre, oldAxes := b.Centre, b.Axes
		b.Centre = b.Centre.Add(m.Shift.Wide())
		angle := m.Turn.Wide().Len()
		if angle > 0 {
			b.TurnTo(b.Rotation.Turned(m.Turn.Wide()))
		}
		if b.Kind == rigid.Dynamic {
			b.SetVelocity(m.Velocity.Wide(), m.Spin.Wide())
			w.guard.HoldBack(b, oldCentre, oldAxes)
		}
		b.TimeRest(w.bodies.Dt)
		w.broad.Follow(b, angle)
	}
}
