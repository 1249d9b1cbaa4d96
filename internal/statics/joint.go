package statics

import "math"

// seating is how the cracked joints came through a round.
type seating struct {
	overdrawn bool    // some joint carried tension, or more shear than friction allows
	exhausted []int32 // joints that have given way, and are drawn on as much as ever: a mechanism hangs on them
}

// reseat lets each cracked joint open, close and slide as the last solve asks. A joint softens where it carries what it
// can't, by a limited step, and no more than it must. This need not settle: by the lower-bound theorem, a structure stands
// as soon as any forces are found that balance and that every joint can bear.
func (x *solution) reseat() (result seating) {
	var strain, load effort
	for i := range x.Bonds {
		b := &x.Bonds[i]
		if b.Condition != Cracked {
			continue
		}
		x.measure(i, &strain, &load)
		traffic := x.traffic[b.A]
		if b.B != Ground {
			traffic = min(traffic, x.traffic[b.B])
		}
		allowed := float64(leeway*traffic) + float64(leastStress*b.Section.Area)
		before := float64(b.excess)
		excess := b.seat(&strain, &load, allowed)
		b.excess = float32(excess)
		if excess <= allowed {
			continue
		}
		result.overdrawn = true
		if excess < relief*before {
			continue
		}
		b.strikes++
		spent := min(b.grip(), b.hold()) < 2*slack
		if spent && int(b.strikes) >= max(fewStrikes-x.history.pace, 1) || b.strikes >= mostStrikes {
			result.exhausted = append(result.exhausted, int32(i))
		}
	}
	return result
}

// seat sets how a cracked joint bears from now on. It returns the force that the joint carried and could not have.
func (b *Bond) seat(strain, load *effort, allowed float64) (excess float64) {
	var pull, push float64
	gaping := uint8(0)
	for i, c := range b.Section.corners() {
		force := b.bearing(i) * strain.at(c)
		pull += max(force, 0)
		push += max(-force, 0)
		if force > 0 {
			gaping |= 1 << i
		}
	}
	b.gaping = gaping
	b.opened = softened(b.opened, pull, allowed)

	shear, friction := load.tangential(b.Section), float64(b.Mortar.Friction*push)
	b.Ratio = max(b.Ratio, float32(min(shear/(friction+allowed), 1)))
	b.slid = softened(b.slid, shear, friction+allowed)
	return max(pull, shear-friction)
}

// softened returns a spring's softness, its whole stiffness over what it has left less one, for it to carry less than a limit.
func softened(softness float32, force, limit float64) float32 {
	factor := 1.0
	switch over := force / limit; {
	case over > 1:
		factor = min(overshoot*over*(1+float64(softness)/10), mostSoftening)
	case over < 1/(2*overshoot):
		factor = max(2*overshoot*over, 0.5)
	}
	return float32(math.Min(max((float64(softness)+1)*factor, 1), 1/slack) - 1)
}
