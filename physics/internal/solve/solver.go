// Package solve finds how the awake bodies move in a step, under gravity, forces, contacts and joints.
//
// It is the soft step of Erin Catto's Box2D and Box3D. Each manifold becomes a link between two motions. The links
// are coloured so that those of one colour share no body, and are solved in batches of eight, in several substeps.
package solve

import (
	"math"
	"sync/atomic"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/joint"
	"github.com/sunder/sunder/physics/internal/listing"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// batchGrain is the fewest batches that are worth handing to another core.
const batchGrain = 8

// motionGrain is likewise for the passes that take a few nanoseconds for each body.
const motionGrain = 128

// linksPerBody is about the most that a heap has.
const linksPerBody = 5

// roomy returns count items of any content. If it must grow, it makes room for those expected too: a heap
// that is being hit needs more in every step, and touching fresh memory each time would make those steps the worst.
func roomy[T any](items []T, count, expected int) []T {
	if count <= cap(items) {
		return items[:count]
	}
	return make([]T, count, max(2*count, expected))
}

// Solver is the memory for a step. It keeps nothing that the next depends on.
type Solver struct {
	bodies   *rigid.Set
	broad    *broad.Phase
	contacts *contact.Graph
	joints   *joint.Set
	workers  *task.Pool

	jointSolver joint.Solver

	Motions  []rigid.Motion // immobile, and then one for each awake body
	toSolve  []contact.ManifoldID
	links    []link
	seams    []seam
	motionAt []int32         // per end of a link; the serial passes read this, since it is much smaller than the links
	endsOf   listing.Buckets // per motion: the ends of links that it is at
	batches  []batch
	colouring

	// The few that need more work.
	Rods                  listing.Marks // slots of awake bodies
	driven, lightened     listing.Marks // likewise
	seamed, struck, swept listing.Marks // links
	settled               listing.Marks // bodies
	ejected               listing.Marks // motions
	springy               listing.Marks // lanes, counted through all the batches
	ranAway               atomic.Bool

	substeps int
	h        float32 // the length of one
	trust    float32 // how far this step's forces replace the old ones; see trustedSubstep
	// In the step's last pass, points that have not touched are left to the next
	// step. Braking for them would split impacts in two and catch near misses.
	ending   bool
	pass     pass
	fall     simd.Vec    // the velocity that gravity gives in one
	timing   task.Timing // of the substeps
	portable bool        // don't use the vector kernel

	masses   []float64     // per motion: what it should weigh with its inertia scaled, or zero
	scaled   []trueInertia // per motion that has such a mass
	kept     []float64     // per motion of a lightened body: the share of its last mass that it has
	fixed    []trueInertia // of the settled bodies that links reach
	searches []pinchSearch // per worker
	linkages linkages
	drives   []drive
	locks    []lock
	pivots   []pivot

	bouncing  []bounce
	stiffness [2]spring // between two dynamic bodies, and against one that is not
}

// Connect gives the solver what it works on.
func (s *Solver) Connect(bodies *rigid.Set, proxies *broad.Phase, contacts *contact.Graph, joints *joint.Set, workers *task.Pool) {
	s.bodies, s.broad, s.contacts, s.joints, s.workers = bodies, proxies, contacts, joints, workers
}

type spring struct{ biasRate, massScale, impulseScale float32 }

func newSpring(hertz, h float64) spring {
	omega := 2 * math.Pi * hertz
	damped := 2*tuning.ContactDamping + float64(h*omega)
	stiff := float64(h * omega * damped)
	return spring{float32(omega / damped), float32(stiff / (1 + stiff)), float32(1 / (1 + stiff))}
}

// Solve leaves each awake body's new velocity and displacement in its motion. The contacts must have been updated.
// It returns the joints that bore too much, which hold until the next step.
func (s *Solver) Solve() (overloaded []pool.ID) {
	s.substeps = max(tuning.MinSubsteps, int(math.Ceil(s.bodies.Dt/tuning.MaxSubstep)))
	h := s.bodies.Dt / float64(s.substeps)
	s.h, s.trust = float32(h), float32(min(1, h/tuning.TrustedSubstep))
	s.stiffness = [2]spring{newSpring(tuning.ContactHertz, h), newSpring(2*tuning.ContactHertz, h)}
	s.Motions = sets.Resize(s.Motions, len(s.bodies.Awake)+1)
	s.Motions[rigid.Immobile] = rigid.Motion{}
	s.dynamic = sets.Resize(s.dynamic, len(s.Motions))
	s.dynamic[rigid.Immobile] = false
	s.Rods.Reset(len(s.bodies.Awake))
	s.driven.Reset(len(s.bodies.Awake))
	task.Share(s.workers, s, (*Solver).loadMotions, tuning.Grain, 0, len(s.bodies.Awake))
	s.jointSolver.List(s.joints)
	s.linkContacts()
	s.prepareDrives()
	s.colourLinks()
	s.fillBatches()
	s.jointSolver.Prepare(s.workers, s.Motions, float64(s.h))

	s.workers.ShareIfQuicker(&s.timing, (len(s.batches)+len(s.jointSolver.Awake))*s.substeps, s.runSubsteps)
	s.jointSolver.Finish(float64(s.trust))
	s.rebound()
	s.freeSettled()
	s.ejected.Reset(len(s.Motions))
	task.Share(s.workers, s, (*Solver).finishMotions, motionGrain, 0, len(s.Motions))
	s.slowEjected()
	task.Share(s.workers, s, (*Solver).storeForces, batchGrain, 0, len(s.batches))
	s.stopRunaways()
	s.stopPivots()
	return s.jointSolver.Overloaded
}

// AppendStruck appends the links of the last solve in which a point was closing at the speed of an impact.
func (s *Solver) AppendStruck(links []int32) []int32 {
	for i := range s.struck.All {
		links = append(links, int32(i))
	}
	return links
}

// Manifold returns that of a link of the last solve, and its contact.
func (s *Solver) Manifold(link int32) (id int32, m *collide.Manifold) {
	return s.links[link].contact, s.links[link].manifold
}

// JoinIslands joins the slots of the awake bodies that touched or were jointed in the last solve.
func (s *Solver) JoinIslands(islands sets.Forest) {
	join := func(a, b int32) {
		if a != rigid.Immobile && b != rigid.Immobile {
			islands.Join(a-1, b-1)
		}
	}
	for i := range s.links {
		join(s.motionAt[2*i], s.motionAt[2*i+1])
	}
	// A seam bears nothing, but it wakes a sleeper as any touch does. Two islands that met at one would wake each other for ever.
	for _, seam := range s.seams {
		join(seam.a, seam.b)
	}
	for _, slots := range s.jointSolver.Slots {
		islands.Join(slots[0], slots[1])
	}
}

func (s *Solver) runSubsteps() {
	s.fall = simd.Narrow(s.bodies.Gravity.Scale(s.bodies.Dt / float64(s.substeps)))
	s.pass, s.ending = newPass(s.h), false
	for substep := range s.substeps {
		task.Share(s.workers, s, (*Solver).accelerate, motionGrain, 0, len(s.Motions))
		s.applyDrives()
		s.jointSolver.WarmStart()
		s.byColour((*Solver).warmStartBatches)
		s.jointSolver.Solve(true)
		s.pass.relaxing = false
		s.byColour((*Solver).solveBatches)
		task.Share(s.workers, s, (*Solver).advance, motionGrain, 0, len(s.Motions))
		s.jointSolver.Solve(false)
		s.pass.relaxing, s.ending = true, substep == s.substeps-1
		if s.ending {
			s.pass.ending = allLanes
		}
		s.byColour((*Solver).solveBatches)
	}
}

// byColour runs a pass over each colour in turn. Within any but the last, the order doesn't matter.
func (s *Solver) byColour(pass task.Stage[Solver]) {
	start := 0
	for colour, end := range s.ends {
		if end > start && colour < colours {
			task.Share(s.workers, s, pass, batchGrain, start, end)
			s.applyLocks()
		} else {
			for i := start; i < end; i++ {
				pass(s, 0, i, i+1)
				s.applyLocks()
			}
		}
		start = end
	}
}

func (s *Solver) warmStartBatches(_, from, to int) {
	if simd.Available && !s.portable {
		warmStartWide(s.batches[from:to], (*kernelMotion)(&s.Motions[0]))
	} else {
		s.warmStart(s.batches[from:to])
	}
}

func (s *Solver) solveBatches(_, from, to int) {
	switch {
	case simd.Available && !s.portable:
		solveWide(s.batches[from:to], (*kernelMotion)(&s.Motions[0]), &s.pass)
	case s.pass.relaxing:
		s.relax(s.batches[from:to])
	default:
		s.push(s.batches[from:to])
	}
}

func (s *Solver) loadMotions(_, from, to int) {
	for slot := from; slot < to; slot++ {
		b, m := s.bodies.At(s.bodies.Awake[slot]), &s.Motions[slot+1]
		*m = rigid.Motion{Velocity: simd.Narrow(b.Velocity), Spin: simd.Narrow(b.Precessed(s.bodies.Dt))}
		d := &s.bodies.Odometers[s.bodies.Awake[slot]]
		d.Motion, d.Driven, s.dynamic[slot+1] = int32(slot+1), b.Driven(), b.Kind == rigid.Dynamic
		if d.Driven {
			s.driven.Mark(slot)
		}
		if b.IsRod() {
			s.Rods.Mark(slot)
		}
		if b.Kind == rigid.Dynamic {
			m.Weight = 1
		}
	}
}

// finishMotions gives the bodies their own inertia back, and holds still those that have run away.
func (s *Solver) finishMotions(_, from, to int) {
	for motion := from; motion < to; motion++ {
		if s.masses[motion] > 0 {
			s.scaled[motion].restore()
		}
		if m := &s.Motions[motion]; runsAway(m) {
			*m = rigid.Motion{}
			s.ranAway.Store(true)
		}
		if s.mayBeEjected(motion) {
			s.ejected.Mark(motion)
		}
	}
}
