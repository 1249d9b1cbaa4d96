package destruct

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
)

const (
	bondsPerStep = 1500 // that a step's time solves; a larger assembly's round takes more steps to land
	longestRound = 30   // steps
	roundsPerJob = 6    // of a small assembly
	leastBonds   = 20   // that a job counts as, for its fixed cost

	topplingSpeed = 0.4 // m/s that blows must give the whole of an assembly to do more than crack it
	hardestStop   = 15  // m/s² that statics follow in a falling assembly; the rest of a landing goes by its energy
)

// solving is where an assembly's statics have got to.
type solving struct {
	job       ticket // of the round under way, or zero
	unsettled bool   // its bonds have changed since it last bore its loads
	reloaded  bool   // its loads have
	quiet     int    // the step until which a change of load alone starts no round

	loads []load // of one that falls: its contacts in the last step
	blows []load // on one that stands, for its next round
	dealt []load // the blows that broke it in its last round
}

// startRounds solves the assemblies that need it in the background, as many as a step has time for.
func (w *World) startRounds() {
	t := &w.structures
	t.backlog = max(t.backlog-bondsPerStep, 0)
	for range t.slots {
		if t.backlog >= bondsPerStep {
			return
		}
		t.turn = (t.turn + 1) % len(t.slots)
		a := t.slots[t.turn]
		if a == nil || a.job != 0 || !w.needsRound(a) {
			continue
		}
		w.startRound(a)
		t.backlog += min(max(len(a.islands[0].Bonds), leastBonds), longestRound*bondsPerStep)
	}
}

func (w *World) needsRound(a *assembly) bool {
	if c := w.bodies.find(a.carrier); c != nil && (c.phase != active || w.asleep(c)) {
		return false
	}
	return a.unsettled || len(a.blows) > 0 || a.reloaded && w.clock.steps >= a.quiet
}

func (w *World) startRound(a *assembly) {
	island, loading, blows := a.islands[0], w.loadingOf(a), a.blows
	number, job := a.number, w.jobs.newTicket()
	steps := min(1+len(island.Bonds)/bondsPerStep, longestRound)
	a.solving = solving{job: job, quiet: w.clock.steps + 4*steps}
	solve := solverFor(island, blows)
	w.jobs.start(job, steps, func() landing {
		settlement := solve(loading)
		return func(w *World) {
			if a := w.structures.slots[number-1]; a != nil && a.job == job {
				w.landRound(a, settlement, blows)
			}
		}
	})
}

// solverFor lets blows work on an island for several rounds only if they would move the whole of it.
func solverFor(island *statics.Island, blows []load) func(statics.Loading) statics.Settlement {
	const workPerRound = 10 // for each bond
	var impulse geom.Vec
	for _, blow := range blows {
		impulse = impulse.AddScaled(blow.force, blowTime)
	}
	if len(blows) > 0 {
		mass, _, _ := island.Mass()
		if impulse.Len() < topplingSpeed*mass {
			return island.Jolt
		}
	}
	work := workPerRound * min(roundsPerJob*len(island.Bonds), bondsPerStep/2)
	return func(loading statics.Loading) statics.Settlement { return island.Settle(loading, work) }
}

func (w *World) landRound(a *assembly, settlement statics.Settlement, blows []load) {
	a.job = 0
	a.unsettled = !settlement.Resting || len(blows) > 0
	if len(settlement.Islands) > 1 || settlement.Islands[0].Grounded != a.islands[0].Grounded {
		a.changed, a.dealt = true, blows
	}
	a.islands = settlement.Islands
	frame := w.frameOf(a)
	for i := range settlement.Failures {
		w.reportFailure(&settlement.Failures[i].Bond, settlement.Failures[i].Keys, frame)
	}
	if c := w.bodies.find(a.carrier); c != nil && a.unsettled {
		w.bodies.physics.Wake(c.handle)
	}
}

func (w *World) reportFailure(bond *statics.Bond, keys [2]uint64, frame geom.Pose) {
	described := w.describeBond(bond, keys, frame)
	if b := w.bodies.find(described.A); b != nil {
		e := w.eventOf(Cracked, b)
		e.Other, e.Point, e.Normal = described.B, described.Centre, described.Normal
		w.events.add(e)
	}
}

// loadingOf returns all that acts on an assembly, in its own coordinates.
func (w *World) loadingOf(a *assembly) statics.Loading {
	loading := statics.Loading{Gravity: w.gravity}
	frame, scale := w.frameOf(a), 1.0
	add := func(l load) {
		if b := w.bodies.find(l.part); b != nil && b.assembly == a.number {
			force := frame.Rotation.Inverse().Rotate(l.force.Scale(scale))
			loading.Loads = append(loading.Loads, statics.Load{Part: b.index, Point: frame.Local(l.point), Force: force})
		}
	}
	c := w.bodies.find(a.carrier)
	if c == nil {
		for _, u := range w.structures.burdens {
			add(u.bearing())
		}
		for _, blow := range a.blows {
			add(blow)
		}
		return loading
	}
	loading.Spin = frame.Rotation.Inverse().Rotate(geom.From(c.state.Spin))
	var sum float64
	for _, l := range a.loads {
		sum += l.force.Len()
	}
	scale = min(1, hardestStop*float64(c.mass.Total)/sum)
	for _, l := range a.loads {
		add(l)
	}
	return loading
}
