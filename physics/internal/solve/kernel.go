package solve

// These are the passes of a substep, one lane at a time; kernel_amd64.s has the vector versions. They compare where
// min and max would do, because those must handle NaN and are slower.

import (
	"math"

	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

func accelerate(motions []rigid.Motion, fall simd.Vec) {
	for i := range motions {
		m := &motions[i]
		m.Velocity = m.Velocity.AddScaled(fall, m.Weight)
	}
}

func advance(motions []rigid.Motion, h float32) {
	for i := range motions {
		m := &motions[i]
		m.Shift, m.Turn = m.Shift.AddScaled(m.Velocity, h), m.Turn.AddScaled(m.Spin, h)
	}
}

// apply gives B a linear impulse and A the opposite, with their new spins.
// Bodies that are not dynamic are shared within a colour, and so are never written.
func (t *batch) apply(lane int, a, b *rigid.Motion, impulse, spinA, spinB simd.Vec) {
	if invMass := t.invMassA[lane]; invMass > 0 {
		a.Velocity, a.Spin = a.Velocity.AddScaled(impulse, -invMass), spinA
	}
	if invMass := t.invMassB[lane]; invMass > 0 {
		b.Velocity, b.Spin = b.Velocity.AddScaled(impulse, invMass), spinB
	}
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
			spinA, spinB := a.Spin, b.Spin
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
			linear := simd.Vec{}.AddScaled(t.normal.at(lane), load).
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
			s.solvePoints(t, lane, spring{t.softness.biasRate[lane], t.softness.massScale[lane], t.softness.impulseScale[lane]})
		}
	}
}

// relax solves the points again with no springs, which takes back the speed that pushing gave, and then friction.
func (s *Solver) relax(batches []batch) {
	for i := range batches {
		t := &batches[i]
		for lane := range min(t.size, width) {
			s.solvePoints(t, lane, spring{massScale: 1})
			s.solveFriction(t, lane)
		}
	}
}

func (s *Solver) solvePoints(t *batch, lane int, soft spring) {
	lane &= width - 1
	a, b := &s.Motions[t.a[lane]], &s.Motions[t.b[lane]]
	normal, spinA, spinB := t.normal.at(lane), a.Spin, b.Spin
	parting, parted := b.Velocity.Sub(a.Velocity).Dot(normal), b.Shift.Sub(a.Shift).Dot(normal)
	invMass := t.invMass[lane]
	var sum float32
	for range 1 + t.repeats[lane] {
		for j := range t.counts[lane] {
			r := &t.points[j]
			separation := r.separation[lane] + parted + r.rate(lane, a.Turn, b.Turn)
			speed, before := parting+r.rate(lane, spinA, spinB), r.impulse[lane]
			var impulse float32
			if separation > 0 {
				if s.ending && before == 0 {
					continue
				}
				impulse = -r.mass[lane] * (speed + separation/s.h) // it may close the gap, and no more
			} else {
				bias := soft.biasRate * separation
				if bias < -tuning.MaxPushOut {
					bias = -tuning.MaxPushOut
				}
				impulse = -r.mass[lane]*soft.massScale*(speed+bias) - soft.impulseScale*before
			}
			if impulse < -before {
				impulse = -before
			}
			if impulse != 0 {
				r.impulse[lane] = before + impulse
				sum, parting = sum+impulse, parting+impulse*invMass
				spinA, spinB = spinA.AddScaled(r.turnA.at(lane), -impulse), spinB.AddScaled(r.turnB.at(lane), impulse)
			}
		}
	}
	t.apply(lane, a, b, simd.Vec{}.AddScaled(normal, sum), spinA, spinB)
}

func (s *Solver) solveFriction(t *batch, lane int) {
	lane &= width - 1
	var load, leverage float32
	for j := range t.counts[lane] {
		r := &t.points[j]
		load, leverage = load+r.impulse[lane], leverage+r.impulse[lane]*r.lever[lane]
		r.total[lane] += r.impulse[lane]
	}
	a, b := &s.Motions[t.a[lane]], &s.Motions[t.b[lane]]
	spinA, spinB := a.Spin, b.Spin

	if r := &t.twist; t.twists && r.mass[lane] > 0 {
		impulse, _ := confine(r.impulse[lane]-r.mass[lane]*r.rate(lane, spinA, spinB), 0,
			t.friction[lane]*leverage+t.rolling[lane]*load)
		spinA, spinB = r.settle(lane, impulse, spinA, spinB)
	}
	if t.rolling[lane] > 0 {
		// One at a time, since the axes are coupled; the limit is on both together.
		u, v := &t.rolls[0], &t.rolls[1]
		spinA, spinB = u.settle(lane, u.impulse[lane]-u.mass[lane]*u.rate(lane, spinA, spinB), spinA, spinB)
		aboutU, aboutV := confine(u.impulse[lane], v.impulse[lane]-v.mass[lane]*v.rate(lane, spinA, spinB), t.rolling[lane]*load)
		spinA, spinB = u.settle(lane, aboutU, spinA, spinB)
		spinA, spinB = v.settle(lane, aboutV, spinA, spinB)
	}

	u, v := &t.slides[0], &t.slides[1]
	slip, tangentU, tangentV := b.Velocity.Sub(a.Velocity), t.tangents[0].at(lane), t.tangents[1].at(lane)
	slipU, slipV := slip.Dot(tangentU)+u.rate(lane, spinA, spinB), slip.Dot(tangentV)+v.rate(lane, spinA, spinB)
	alongU, alongV := confine(
		u.impulse[lane]-u.mass[lane]*slipU-t.coupling[lane]*slipV,
		v.impulse[lane]-v.mass[lane]*slipV-t.coupling[lane]*slipU, t.friction[lane]*load)
	changeU, changeV := alongU-u.impulse[lane], alongV-v.impulse[lane]
	u.impulse[lane], v.impulse[lane] = alongU, alongV
	t.apply(lane, a, b, simd.Vec{}.AddScaled(tangentU, changeU).AddScaled(tangentV, changeV),
		spinA.AddScaled(u.turnA.at(lane), -changeU).AddScaled(v.turnA.at(lane), -changeV),
		spinB.AddScaled(u.turnB.at(lane), changeU).AddScaled(v.turnB.at(lane), changeV))
}

// settle sets the row's accumulated impulse and returns the spins after the change.
func (r *row) settle(lane int, impulse float32, spinA, spinB simd.Vec) (newA, newB simd.Vec) {
	change := impulse - r.impulse[lane]
	r.impulse[lane] = impulse
	return spinA.AddScaled(r.turnA.at(lane), -change), spinB.AddScaled(r.turnB.at(lane), change)
}

// confine shortens (x, y) to at most limit. A speck's impulses would underflow if squared as float32.
func confine(x, y, limit float32) (shortX, shortY float32) {
	if squared := float64(x)*float64(x) + float64(y)*float64(y); squared > float64(limit)*float64(limit) {
		scale := limit / float32(math.Sqrt(squared))
		return x * scale, y * scale
	}
	return x, y
}
