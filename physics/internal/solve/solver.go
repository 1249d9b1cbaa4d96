// Package solve finds how the awake bodies move in a step, under gravity, forces, contacts and joints.
//
// It is the soft step of Erin Catto's Box2D and Box3D. Each manifold becomes a link between two motions. The links
// are coloured so that those of one colour share no body, and are solved in batches of eight, in several substeps.
package solve

import (
	"math"
	"math/bits"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/joint"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// colours is how many sets of independent manifolds there may be. The rest overflow into one more, a batch each.
const colours = 32

// batchGrain is the fewest batches that are worth handing to another core.
const batchGrain = 8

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

	Motions []rigid.Motion // immobile, and then one for each awake body
	toSolve []contact.ManifoldID
	links   []link
	seams   [][2]int32   // the motions of the links that were left out as seams
	endsOf  sets.Buckets // per motion: the ends of links that it is at
	batches []batch
	ends    [colours + 1]int // per colour: where its batches end

	substeps int
	h        float32 // the length of one
	trust    float32 // how far this step's forces replace the old ones; see trustedSubstep
	// In the step's last pass, points that have not touched are left to the next
	// step. Braking for them would split impacts in two and catch near misses.
	ending   bool
	pass     pass
	timing   task.Timing // of the substeps
	portable bool        // don't use the vector kernel

	masses   []float64 // per motion: what it should weigh with its inertia scaled, or zero
	scaled   []trueInertia
	searches []pinchSearch // per worker
	linkages linkages
	drives   []drive
	locks    []lock
	pivots   []pivot

	used      []uint32
	labels    []int32
	byLabel   sets.Buckets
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
	task.Share(s.workers, s, (*Solver).loadMotions, tuning.Grain, 0, len(s.bodies.Awake))
	s.jointSolver.List(s.joints)
	s.linkContacts()
	s.prepareDrives()
	s.fillBatches()
	task.Share(s.workers, s, (*Solver).prepareBatches, batchGrain, 0, len(s.batches))
	s.jointSolver.Prepare(s.Motions, float64(s.h))

	s.workers.ShareIfQuicker(&s.timing, len(s.batches)*s.substeps, s.runSubsteps)
	s.jointSolver.Finish(float64(s.trust))
	s.rebound()
	s.restoreInertias()
	task.Share(s.workers, s, (*Solver).storeForces, batchGrain, 0, len(s.batches))
	s.stopRunaways()
	s.stopPivots()
	return s.jointSolver.Overloaded
}

// StruckManifolds yields those of the last solve in which a point was closing at the speed of an impact.
func (s *Solver) StruckManifolds(yield func(*contact.Contact, *collide.Manifold) bool) {
	for i := range s.links {
		if l := &s.links[i]; l.struck && !yield(s.contacts.At(l.contact), l.manifold) {
			return
		}
	}
}

// JoinIslands joins the slots of the awake bodies that touched or were jointed in the last solve.
func (s *Solver) JoinIslands(islands sets.Forest) {
	join := func(a, b int32) {
		if a != rigid.Immobile && b != rigid.Immobile {
			islands.Join(a-1, b-1)
		}
	}
	for i := range s.links {
		join(s.links[i].a, s.links[i].b)
	}
	// A seam bears nothing, but it wakes a sleeper as any touch does. Two islands that met at one would wake each other for ever.
	for _, seam := range s.seams {
		join(seam[0], seam[1])
	}
	for _, slots := range s.jointSolver.Slots {
		islands.Join(slots[0], slots[1])
	}
}

func (s *Solver) runSubsteps() {
	fall := simd.Narrow(s.bodies.Gravity.Scale(s.bodies.Dt / float64(s.substeps)))
	s.pass, s.ending = newPass(s.h), false
	for substep := range s.substeps {
		accelerate(s.Motions, fall)
		s.applyDrives()
		s.jointSolver.WarmStart()
		s.byColour((*Solver).warmStartBatches)
		s.jointSolver.Solve(true)
		s.pass.relaxing = false
		s.byColour((*Solver).solveBatches)
		advance(s.Motions, s.h)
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
			task.Share(s.workers, s, pass, max(batchGrain, (end-start+3)/4), start, end)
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
		d.Motion, d.Driven, d.Rod = int32(slot+1), b.Driven(), b.IsRod()
		if b.Kind == rigid.Dynamic {
			m.Weight = 1
		}
	}
}

// colour gives a link a colour that its dynamic bodies don't have yet. Links to what can't
// move take the highest, and so are solved last: the ground has the final say.
func (s *Solver) colour(l *link) int {
	movesA, movesB := s.Motions[l.a].Weight > 0, s.Motions[l.b].Weight > 0
	free := ^(s.used[l.a] | s.used[l.b])
	if free == 0 {
		return colours
	}
	colour := bits.Len32(free) - 1
	if movesA && movesB {
		colour = bits.TrailingZeros32(free)
	}
	if movesA {
		s.used[l.a] |= 1 << colour
	}
	if movesB {
		s.used[l.b] |= 1 << colour
	}
	return colour
}

// fillBatches deals the links into lanes by colour, and within a colour by their number of points.
func (s *Solver) fillBatches() {
	s.used, s.labels = sets.Filled(s.used, len(s.Motions), 0), sets.Resize(s.labels, len(s.links))
	var sizes [colours + 1]int
	for i := range s.links {
		colour := s.colour(&s.links[i])
		s.labels[i] = int32(colour*collide.MaxPoints) + s.links[i].count - 1
		sizes[colour]++
	}
	s.byLabel.Fill(s.labels, len(sizes)*collide.MaxPoints)
	count := sizes[colours]
	for _, size := range sizes[:colours] {
		count += (size + width - 1) / width
	}
	s.batches = roomy(s.batches, count, linksPerBody*len(s.Motions)/width)[:0]
	for colour := range sizes {
		var open *batch
		for points := range collide.MaxPoints {
			for _, index := range s.byLabel.Of(colour*collide.MaxPoints + points) {
				if open == nil || open.size == width || colour == colours {
					s.batches = s.batches[:len(s.batches)+1]
					open = &s.batches[len(s.batches)-1]
					open.size = 0
				}
				open.links[open.size] = index
				open.size++
			}
		}
		s.ends[colour] = len(s.batches)
	}
}
