package statics

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

// Failure is a bond that has cracked or been lost.
type Failure struct {
	Bond
	Keys    [2]uint64 // of its parts; the second is its foundation's if it was to the ground
	Crushed bool
}

// Outcome is what a round came to.
type Outcome struct {
	Resting    bool // the island bears its loads as it is
	Failures   []Failure
	Iterations int
}

// Round solves the island and lets its worst bonds fail. After a failure, [Split] it before the next round.
func (s *Island) Round(loading Loading) Outcome {
	if len(s.Bonds) == 0 {
		return Outcome{Resting: true}
	}
	x := s.borrowSolution()
	defer x.release()
	x.solveRoughly(&loading)
	outcome := Outcome{Iterations: x.progress.Iterations}
	if !x.converged && s.history.retries < mostRetries {
		s.history.retries++
		return outcome
	}
	s.history.retries = 0
	s.history.waited++

	worst := x.rate()
	joints := x.reseat()
	for _, i := range joints.exhausted {
		outcome.Failures = append(outcome.Failures, s.fail(i, Lost, false))
	}
	// While a joint carries what it can't, the stresses around it are not to be trusted.
	if worst > 1 && (!joints.overdrawn || s.history.waited+s.history.pace >= patience) {
		outcome.Failures = append(outcome.Failures, x.failWorst(worst)...)
		s.history.waited = 0
	}
	outcome.Resting = worst <= 1 && !joints.overdrawn
	if len(outcome.Failures) > 0 {
		s.history.pace++
	}
	if outcome.Resting {
		s.history.pace = 0
		for i := range s.Bonds {
			s.Bonds[i].strikes = 0
		}
	}
	return outcome
}

// fail worsens a bond's condition.
func (s *Island) fail(bond int32, to Condition, crushed bool) Failure {
	b := &s.Bonds[bond]
	b.Condition = to
	return Failure{*b, s.Keys(b), crushed}
}

// rate sets each bond's ratio and each part's traffic, and returns the highest ratio.
// For a cracked joint the ratio is, so far, only that of crushing.
func (x *solution) rate() (worst float64) {
	x.traffic = sets.Resize(x.traffic, len(x.Parts))
	for i := range x.Parts {
		force, _ := halves(&x.load[i])
		x.traffic[i] = force.Len()
	}
	x.history.energy = 0
	x.failing = x.failing[:0]
	var strain, load effort
	for i := range x.Bonds {
		b := &x.Bonds[i]
		s := b.Section
		x.measure(i, &strain, &load)
		square := float64(load.normal*load.normal) + float64(load.shearU*load.shearU) + float64(load.shearV*load.shearV)
		x.history.energy += (square/s.Area + load.slopeU*load.slopeU/s.uu + load.slopeV*load.slopeV/s.vv) / x.stiffness[i]
		force := math.Sqrt(square)
		x.traffic[b.A] = max(x.traffic[b.A], force)
		if b.B != Ground {
			x.traffic[b.B] = max(x.traffic[b.B], force)
		}
		ratio := max(b.ratios(&strain))
		b.Ratio = float32(ratio)
		worst = max(worst, ratio)
		if ratio > 1 {
			x.failing = append(x.failing, int32(i))
		}
	}
	return worst
}

// ratios returns how near a strain is to cracking the bond, and to crushing it.
func (b *Bond) ratios(strain *effort) (crack, crush float64) {
	if b.Condition == Intact {
		return b.Mortar.ratios(b.stress(strain))
	}
	for i, c := range b.Section.corners() {
		if b.gaping>>i&1 == 0 {
			crush = max(crush, -strain.at(c))
		}
	}
	return 0, crush / (b.Mortar.Compression + leastStress)
}

// failWorst fails the bonds that are nearly as bad as the worst, and more of them as a collapse gathers pace. It spares
// one that lies across a part from a worse one: the two carry the same load in turn, so a beam
// snaps at its root and not at every joint that is overstressed.
func (x *solution) failWorst(worst float64) (failures []Failure) {
	least := float32(min(worst, highRatio) * fmath.Pow(worstShare, float64(x.history.pace+1)))
	failing := slices.DeleteFunc(x.failing, func(i int32) bool { return x.Bonds[i].Ratio < least || x.Bonds[i].Condition == Lost })
	slices.SortFunc(failing, func(i, j int32) int {
		return cmp.Or(cmp.Compare(x.Bonds[j].Ratio, x.Bonds[i].Ratio), cmp.Compare(i, j))
	})
	worse := map[int32]geom.Vec{} // for a part, the outward normal of its worst bond
	shielded := func(part int32, outward geom.Vec) bool {
		normal, found := worse[part]
		if !found && part != Ground {
			worse[part] = outward
		}
		return found && normal.Dot(outward) < -0.5
	}
	var strain, load effort
	for _, i := range failing[:min(len(failing), mostFailures(len(x.Bonds)))] {
		b := &x.Bonds[i]
		atA, atB := shielded(b.A, b.Section.Normal), shielded(b.B, b.Section.Normal.Neg())
		if atA || atB {
			continue
		}
		x.measure(int(i), &strain, &load)
		crack, crush := b.ratios(&strain)
		if crush > crack || b.Condition == Cracked {
			failures = append(failures, x.fail(i, Lost, true))
			continue
		}
		if load.normal > 0 && x.history.pace >= runaway {
			failures = append(failures, x.fail(i, Lost, false))
			continue
		}
		failures = append(failures, x.fail(i, Cracked, false))
		b.seat(&strain, &load, leastStress*b.Section.Area)
	}
	return failures
}
