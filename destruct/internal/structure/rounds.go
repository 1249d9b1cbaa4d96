package structure

import (
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/system/state"
)

const (
	bondsPerStep = 1500 // that a step's time solves; a larger assembly's round takes more steps to land
	longestRound = 30   // steps
	roundsPerJob = 6    // of a small assembly
	leastBonds   = 20   // that a job counts as, for its fixed cost

	joltTime      = 0.03 // s over which a structure takes up an impulse
	topplingSpeed = 0.4  // m/s that jolts must give the whole of an assembly to do more than crack it
	hardestStop   = 15   // m/s² that statics follow in a falling assembly; the rest of a landing goes by its energy

	// LargestLump is the most parts that stay as one, whatever they land on, while too much is moving.
	LargestLump = 40

	// PassedOn is the share of a blow's impulse that goes to the parts that it frees.
	PassedOn = 0.3
)

// solving is where an assembly's statics have got to.
type solving struct {
	job       job.Ticket // of the round under way, or zero
	unsettled bool       // its bonds have changed since it last bore its loads
	reloaded  bool       // its loads have
	quiet     int        // the step until which a change of load alone starts no round
	solved    bearing    // of one that falls, when its last round started

	jolts []Load // on one that stands, for its next round
	dealt []Load // the jolts that broke it in its last round
}

// Jolt loads the assembly of a part that stands with an impulse, for one round.
func (s *System) Jolt(part *store.Body, point, impulse geom.Vec) {
	const mostJolts = 64 // between two rounds
	a, force := s.of(part), impulse.Scale(1/joltTime)
	if force.Len() > noticedShare*s.bodies.Gravity.Len()*float64(part.Mass.Total) && len(a.jolts) < mostJolts {
		a.jolts = append(a.jolts, Load{part.ID, point, force})
	}
}

// Reload has the assembly of a part solved again soon.
func (s *System) Reload(part *store.Body) { s.of(part).reloaded = true }

// TakeBeams returns the long parts of what has come to rest standing, with their loads, since it was last called.
func (s *System) TakeBeams() (beams []statics.Beam) {
	beams, s.beams = s.beams, nil
	return beams
}

// StartRounds solves the assemblies that need it in the background, as many as a step has time for.
// If too much is moving already, small lumps that fall are left whole.
func (s *System) StartRounds(crowded bool) {
	s.backlog = max(s.backlog-bondsPerStep, 0)
	for range s.assemblies {
		if s.backlog >= bondsPerStep {
			return
		}
		s.turn = (s.turn + 1) % len(s.assemblies)
		a := s.assemblies[s.turn]
		if a == nil || a.job != 0 || !s.needsRound(a) || crowded && a.compound != 0 && len(a.islands[0].Parts) <= LargestLump {
			continue
		}
		s.startRound(a)
		s.backlog += min(max(len(a.islands[0].Bonds), leastBonds), longestRound*bondsPerStep)
	}
}

func (s *System) needsRound(a *assembly) bool {
	if compound := s.bodies.Find(a.compound); compound != nil && (compound.Phase != store.Active || s.bodies.Asleep(compound)) {
		return false
	}
	return a.unsettled || len(a.jolts) > 0 || a.reloaded && s.bodies.Steps >= a.quiet
}

func (s *System) startRound(a *assembly) {
	work := &Round{a.number, a.islands[0], s.loadingOf(a), a.jolts}
	steps := min(1+len(work.island.Bonds)/bondsPerStep, longestRound)
	a.solving = solving{job: s.jobs.Issue(), quiet: s.bodies.Steps + 4*steps}
	if compound := s.bodies.Find(a.compound); compound != nil {
		a.solved = s.bearingOf(a, compound)
	}
	s.jobs.Start(a.job, steps, work)
}

// Round is the job of finding which of an assembly's bonds fail under its loads.
type Round struct {
	assembly int32
	island   *statics.Island `state:"required"`
	loading  statics.Loading
	jolts    []Load
}

func init() { state.Name[*Round]("round") }

// settled is the result of a [Round].
type settled struct {
	statics.Settlement
	beams []statics.Beam // if it stands at rest
}

// Do solves the island. Jolts work on an island for several rounds only if they would move the whole of it.
func (r *Round) Do() any {
	const workPerRound = 10 // for each bond
	var impulse geom.Vec
	for _, jolt := range r.jolts {
		impulse = impulse.AddScaled(jolt.Force, joltTime)
	}
	if len(r.jolts) > 0 {
		if mass, _, _ := r.island.Mass(); impulse.Len() < topplingSpeed*mass {
			return settled{Settlement: r.island.Jolt(r.loading)}
		}
	}
	result := settled{Settlement: r.island.Settle(r.loading, workPerRound*min(roundsPerJob*len(r.island.Bonds), bondsPerStep/2))}
	if whole := result.Islands[0]; result.Resting && len(r.jolts) == 0 && len(result.Islands) == 1 && whole.Grounded {
		result.beams = whole.Beams(r.loading)
	}
	return result
}

// Land takes the result of a [Round], unless its assembly has changed since.
func (s *System) Land(done job.Done) {
	round := done.Work.(*Round)
	a := s.assemblies[round.assembly-1]
	if a == nil || a.job != done.Ticket {
		return
	}
	a.job = 0
	if done.Err != nil {
		s.bodies.Events.Add(store.Failure(store.Event{}, done.Err))
		return
	}
	settlement := done.Result.(settled)
	s.beams = append(s.beams, settlement.beams...)
	a.unsettled = !settlement.Resting || len(round.jolts) > 0
	if len(settlement.Islands) > 1 || settlement.Islands[0].Grounded != a.islands[0].Grounded {
		a.changed, a.dealt = true, round.jolts
	}
	a.islands = settlement.Islands
	frame := s.frameOf(a)
	for i := range settlement.Failures {
		s.reportCrack(placed(&settlement.Failures[i].Bond, settlement.Failures[i].Keys, frame))
	}
	if compound := s.bodies.Find(a.compound); compound != nil && a.unsettled {
		s.bodies.Physics.Wake(compound.Handle)
	}
}

// loadingOf returns all that acts on an assembly, in its own coordinates.
func (s *System) loadingOf(a *assembly) statics.Loading {
	loading := statics.Loading{Gravity: s.bodies.Gravity}
	frame := s.frameOf(a)
	add := func(l Load, scale float64) {
		if m := s.memberOf(s.bodies.Find(l.Part)); m.assembly == a.number {
			force := frame.Rotation.Inverse().Rotate(l.Force.Scale(scale))
			loading.Loads = append(loading.Loads, statics.Load{Part: m.index, Point: frame.Local(l.Point), Force: force})
		}
	}
	compound := s.bodies.Find(a.compound)
	if compound == nil {
		for _, l := range s.resting {
			add(l.Load, l.share())
		}
		for _, jolt := range a.jolts {
			add(jolt, 1)
		}
		return loading
	}
	loading.Spin = frame.Rotation.Inverse().Rotate(geom.From(compound.State.Spin))
	contacts := s.ContactsOn(compound)
	balance(contacts, a.support.Scale(float64(compound.Mass.Total)))
	var sum float64
	for _, l := range contacts {
		sum += l.Force.Len()
	}
	for _, l := range contacts {
		add(l, min(1, hardestStop*float64(compound.Mass.Total)/sum))
	}
	return loading
}
