package solve

// These are the passes of a substep, one lane at a time; kernel_amd64.s has the vector versions. The two
// give the same bits, so each sum's order counts, and so does which way a comparison treats equals and NaN.

import (
	"math"

	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
)

func (s *Solver) accelerate(_, from, to int) {
	motions, fall := s.Motions[from:to], s.fall
	for i := range motions {
		m := &motions[i]
		m.Velocity = m.Velocity.AddScaled(fall, m.Weight)
	}
}

func (s *Solver) advance(_, from, to int) {
	motions, h := s.Motions[from:to], s.h
	for i := range motions {
		m := &motions[i]
		m.Shift, m.Turn = m.Shift.AddScaled(m.Velocity, h), m.Turn.AddScaled(m.Spin, h)
	}
}

// apply gives B a linear impulse and A the opposite, with their new spins.
// Bodies that are not dynamic are shared within a colour, and so are never written.
func (t *batch) apply(lane int, a, b *rigid.Motion, impulse, spinA, spinB simd.Vec) {
	if t.outA[lane] != rigid.Immobile {
		a.Velocity, a.Spin = a.Velocity.AddScaled(impulse, -t.invMassA[lane]), spinA
	}
	if t.outB[lane] != rigid.Immobile {
		b.Velocity, b.Spin = b.Velocity.AddScaled(impulse, t.invMassB[lane]), spinB
	}
}

// spinOf turns any −0 into +0. Then an impulse of zero, which the vector kernel applies and these passes skip, changes no bit.
func spinOf(m *rigid.Motion) simd.Vec { return m.Spin.Add(simd.Vec{}) }

// lesser and greater choose as the vector instructions do. They are also quicker than min and max.

func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func greater(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func (t *batch) frictionRows() int {
	switch {
	case t.rolled:
		return 5
	case t.twists:
		return 3
	}
	return 2
}

// warmStart applies the last substep's impulses again.
func (s *Solver) warmStart(batches []batch) {
	for i := range batches {
		t := &batches[i]
		for lane := range min(t.size, width) {
			a, b := &s.Motions[t.a[lane]], &s.Motions[t.b[lane]]
			spinA, spinB := spinOf(a), spinOf(b)
			var load float32
			for j := range t.counts[lane] {
				r := &t.points[j]
				if impulse := r.impulse[lane]; impulse != 0 {
					load += impulse
					spinA, spinB = spinA.AddScaled(r.turnA.at(lane), -impulse), spinB.AddScaled(r.turnB.at(lane), impulse)
				}
			}
			rows := [...]*row{&t.slides[0], &t.slides[1], &t.twist, &t.rolls[0], &t.rolls[1]}
			for _, r := range rows[:t.frictionRows()] {
				if impulse := r.impulse[lane]; impulse != 0 {
					spinA, spinB = spinA.AddScaled(r.turnA.at(lane), -impulse), spinB.AddScaled(r.turnB.at(lane), impulse)
				}
			}
			linear := t.normal.at(lane).Scale(load).
				AddScaled(t.tangents[0].at(lane), t.slides[0].impulse[lane]).
				AddScaled(t.tangents[1].at(lane), t.slides[1].impulse[lane])
			t.apply(lane, a, b, linear, spinA, spinB)
		}
	}
}

// push solves the points as springs, which undoes overlap.
func (s *Solver) push(batches []batch) {
	for i := range batches {
		t := &batches[i]
		for lane := range min(t.size, width) {
			a, b := &s.Motions[t.a[lane]], &s.Motions[t.b[lane]]
			impulse, spinA, spinB := s.solvePoints(t, lane, a, b, &t.softness)
			t.apply(lane, a, b, impulse, spinA, spinB)
		}
	}
}

// relax follows an advance. It solves the points again with no springs, which takes back the speed that pushing gave, and then friction.
func (s *Solver) relax(batches []batch) {
	for i := range batches {
		t := &batches[i]
		for lane := range min(t.size, width) {
			a, b := &s.Motions[t.a[lane]], &s.Motions[t.b[lane]]
			parted := b.Shift.Sub(a.Shift).Dot(t.normal.at(lane))
			for j := range t.counts[lane] {
				r := &t.points[j]
				r.gap[lane] = r.separation[lane] + parted + r.rate(lane, a.Turn, b.Turn)
			}
			impulse, spinA, spinB := s.solvePoints(t, lane, a, b, &s.pass.rigid)
			t.solveFriction(lane, a, b, impulse, spinA, spinB)
		}
	}
}

// solvePoints returns the linear impulse on B that keeps the points from sinking in, and the spins that they leave.
func (s *Solver) solvePoints(t *batch, lane int, a, b *rigid.Motion, soft *softness) (impulse, spinA, spinB simd.Vec) {
	lane &= width - 1
	normal := t.normal.at(lane)
	parting := b.Velocity.Sub(a.Velocity).Dot(normal)
	spinA, spinB = spinOf(a), spinOf(b)
	var sum float32
	for range 1 + t.repeats[lane] {
		for j := range t.counts[lane] {
			r := &t.points[j]
			gap, before := r.gap[lane], r.impulse[lane]
			var bias, mass, leak float32
			switch {
			case !(gap > 0):
				bias = greater(soft.biasRate[lane]*gap, s.pass.fastestPush[lane])
				mass, leak = r.mass[lane]*soft.massScale[lane], soft.impulseScale[lane]*before
			case s.ending && before == 0:
				continue
			default: // it may close the gap, and no more
				bias, mass = gap*s.pass.perSecond[lane], r.mass[lane]
			}
			excess := lesser(float32((bias+parting+r.rate(lane, spinA, spinB))*mass)+leak, before)
			r.impulse[lane] = before - excess
			if excess != 0 {
				sum, parting = sum-excess, parting-float32(excess*t.invMass[lane])
				spinA, spinB = spinA.AddScaled(r.turnA.at(lane), excess), spinB.AddScaled(r.turnB.at(lane), -excess)
			}
		}
	}
	return normal.Scale(sum), spinA, spinB
}

// solveFriction adds friction to what solvePoints returned, and applies both.
func (t *batch) solveFriction(lane int, a, b *rigid.Motion, impulse, spinA, spinB simd.Vec) {
	lane &= width - 1
	var load, leverage float32
	for j := range t.counts[lane] {
		r := &t.points[j]
		load, leverage = load+r.impulse[lane], leverage+float32(r.impulse[lane]*r.lever[lane])
		r.total[lane] += r.impulse[lane]
	}

	rolling := float32(t.rolling[lane] * load)
	if r := &t.twist; t.twists && r.mass[lane] != 0 {
		limit := float32(t.friction[lane]*leverage) + rolling
		stopping := r.impulse[lane] - float32(r.mass[lane]*r.rate(lane, spinA, spinB))
		spinA, spinB = r.settle(lane, greater(lesser(stopping, limit), 0-limit), spinA, spinB)
	}
	if t.rolling[lane] > 0 {
		// One at a time, since the axes are coupled; the limit is on both together.
		u, v := &t.rolls[0], &t.rolls[1]
		spinA, spinB = u.settle(lane, u.impulse[lane]-float32(u.mass[lane]*u.rate(lane, spinA, spinB)), spinA, spinB)
		aboutU, aboutV := confine(u.impulse[lane], v.impulse[lane]-float32(v.mass[lane]*v.rate(lane, spinA, spinB)), rolling)
		spinA, spinB = u.settle(lane, aboutU, spinA, spinB)
		spinA, spinB = v.settle(lane, aboutV, spinA, spinB)
	}

	// The impulse along the normal changes no speed along the tangents, so it can wait.
	u, v := &t.slides[0], &t.slides[1]
	slip, tangentU, tangentV := b.Velocity.Sub(a.Velocity), t.tangents[0].at(lane), t.tangents[1].at(lane)
	slipU, slipV := slip.Dot(tangentU)+u.rate(lane, spinA, spinB), slip.Dot(tangentV)+v.rate(lane, spinA, spinB)
	alongU, alongV := confine(
		u.impulse[lane]-float32(u.mass[lane]*slipU)-float32(t.coupling[lane]*slipV),
		v.impulse[lane]-float32(v.mass[lane]*slipV)-float32(t.coupling[lane]*slipU), t.friction[lane]*load)
	changeU, changeV := alongU-u.impulse[lane], alongV-v.impulse[lane]
	u.impulse[lane], v.impulse[lane] = alongU, alongV
	t.apply(lane, a, b, impulse.AddScaled(tangentU, changeU).AddScaled(tangentV, changeV),
		spinA.AddScaled(u.turnA.at(lane), -changeU).AddScaled(v.turnA.at(lane), -changeV),
		spinB.AddScaled(u.turnB.at(lane), changeU).AddScaled(v.turnB.at(lane), changeV))
}

// settle sets the row's accumulated impulse and returns the spins after the change.
func (r *row) settle(lane int, impulse float32, spinA, spinB simd.Vec) (newA, newB simd.Vec) {
	change := impulse - r.impulse[lane]
	r.impulse[lane] = impulse
	return spinA.AddScaled(r.turnA.at(lane), -change), spinB.AddScaled(r.turnB.at(lane), change)
}

// confine shortens (x, y) to at most limit. It divides first, as a speck's impulses would underflow if squared.
func confine(x, y, limit float32) (shortX, shortY float32) {
	inverse := 1 / greater(limit, leastLimit)
	u, v := x*inverse, y*inverse
	if squared := float32(u*u) + float32(v*v); squared > 1 {
		length := float32(math.Sqrt(float64(squared)))
		return x / length, y / length
	}
	return x, y
}
