package physics

import (
	"math"
	"math/bits"

	"github.com/sunder/sunder/internal/numeric/sets"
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

type solver struct {
	motions []motion // immobile, and then one for each awake body
	toSolve []manifoldID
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
	timing   timing // of the substeps
	portable bool   // don't use the vector kernel

	masses   []float64 // per motion: what it should weigh with ballast, or zero
	ballasts []ballast
	drives   []drive
	locks    []lock
	pivots   []pivot

	used      []uint32
	labels    []int32
	byLabel   sets.Buckets
	bouncing  []bounce
	stiffness [2]spring // between two dynamic bodies, and against one that is not
}

type spring struct{ biasRate, massScale, impulseScale float32 }

func newSpring(hertz, h float64) spring {
	omega := 2 * math.Pi * hertz
	damped := 2*contactDamping + h*omega
	stiff := h * omega * damped
	return spring{float32(omega / damped), float32(stiff / (1 + stiff)), float32(1 / (1 + stiff))}
}

// solve leaves each awake body's new velocity and displacement in its motion.
func (w *World) solve() {
	s := &w.solver
	s.substeps = max(minSubsteps, int(math.Ceil(w.dt/maxSubstep)))
	h := w.dt / float64(s.substeps)
	s.h, s.trust = float32(h), float32(min(1, h/trustedSubstep))
	s.stiffness = [2]spring{newSpring(contactHertz, h), newSpring(2*contactHertz, h)}
	s.motions = sets.Resize(s.motions, len(w.awake)+1)
	s.motions[immobile] = motion{}
	w.crew.share((*World).loadMotions, len(w.awake))
	w.listAwakeJoints()
	w.linkContacts()
	w.prepareDrives()
	s.fillBatches()
	w.crew.shareBy(batchGrain, (*World).prepareBatches, 0, len(s.batches))
	w.prepareJoints()

	w.crew.shareIfQuicker(&s.timing, (*World).runSubsteps, len(s.batches)*s.substeps)
	w.finishJoints()
	w.rebound()
	s.dropBallast()
	w.crew.shareBy(batchGrain, (*World).storeForces, 0, len(s.batches))
	w.stopPivots()
	w.stopRods()
}

func (w *World) runSubsteps() {
	s := &w.solver
	fall := narrow(w.gravity.Scale(w.dt / float64(s.substeps)))
	s.pass, s.ending = newPass(s.h), false
	for substep := range s.substeps {
		accelerate(s.motions, fall)
		s.applyDrives()
		w.warmStartJoints()
		w.byColour((*World).warmStartBatches)
		w.solveJoints(true)
		s.pass.relaxing = false
		w.byColour((*World).solveBatches)
		advance(s.motions, s.h)
		w.solveJoints(false)
		s.pass.relaxing, s.ending = true, substep == s.substeps-1
		if s.ending {
			s.pass.ending = allLanes
		}
		w.byColour((*World).solveBatches)
	}
}

// byColour runs a pass over each colour in turn. Within any but the last, the order doesn't matter.
func (w *World) byColour(pass stage) {
	start := 0
	for colour, end := range w.solver.ends {
		if end > start && colour < colours {
			w.crew.shareBy(max(batchGrain, (end-start+3)/4), pass, start, end)
			w.solver.applyLocks()
		} else {
			for i := start; i < end; i++ {
				pass(w, nil, i, i+1)
				w.solver.applyLocks()
			}
		}
		start = end
	}
}

func (w *World) warmStartBatches(_ *collider, from, to int) {
	if s := &w.solver; hasVectorKernel && !s.portable {
		warmStartWide(s.batches[from:to], &s.motions[0])
	} else {
		s.warmStart(s.batches[from:to])
	}
}

func (w *World) solveBatches(_ *collider, from, to int) {
	switch s := &w.solver; {
	case hasVectorKernel && !s.portable:
		solveWide(s.batches[from:to], &s.motions[0], &s.pass)
	case s.pass.relaxing:
		s.relax(s.batches[from:to])
	default:
		s.push(s.batches[from:to])
	}
}

func (w *World) loadMotions(_ *collider, from, to int) {
	for slot := from; slot < to; slot++ {
		b, m := w.bodies.at(w.awake[slot]), &w.solver.motions[slot+1]
		*m = motion{velocity: narrow(b.velocity), spin: narrow(b.precessed(w.dt))}
		d := &w.drifts[w.awake[slot]]
		d.motion, d.driven, d.rod = int32(slot+1), b.driven(), b.isRod()
		if b.kind == Dynamic {
			m.weight = 1
		}
	}
}

// colour gives a link a colour that its dynamic bodies don't have yet. Links to what can't
// move take the highest, and so are solved last: the ground has the final say.
func (s *solver) colour(l *link) int {
	movesA, movesB := s.motions[l.a].weight > 0, s.motions[l.b].weight > 0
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
func (s *solver) fillBatches() {
	s.used, s.labels = sets.Filled(s.used, len(s.motions), 0), sets.Resize(s.labels, len(s.links))
	var sizes [colours + 1]int
	for i := range s.links {
		colour := s.colour(&s.links[i])
		s.labels[i] = int32(colour*maxPoints) + s.links[i].count - 1
		sizes[colour]++
	}
	s.byLabel.Fill(s.labels, len(sizes)*maxPoints)
	count := sizes[colours]
	for _, size := range sizes[:colours] {
		count += (size + width - 1) / width
	}
	s.batches = roomy(s.batches, count, linksPerBody*len(s.motions)/width)[:0]
	for colour := range sizes {
		var open *batch
		for points := range maxPoints {
			for _, index := range s.byLabel.Of(colour*maxPoints + points) {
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
