package sound

import (
	"cmp"
	"math"
)

// grainTime is how long one grain of a crackle lasts, in seconds.
const grainTime = 0.002

// band describes a burst of noise.
type band struct {
	level         float64 // its greatest root mean square, as a share of the sound's loudness
	from, to      float64 // Hz at its centre as it starts and ends; zero for to means no change
	sharpness     float64 // the filter's Q; zero means 0.7, which is broad
	attack, decay float64 // s to rise to its level, and then to fall by e
	grains        float64 // per second, for a crackle; zero is smooth
}

// noise is white noise through a band-pass filter: the state-variable kind with trapezoidal integrators, which stays stable as it glides.
type noise struct {
	band
	age       float64 // s
	gain      float64 // as the last block ended
	grain     float64
	pass, low float64 // the integrators
	dulled    float64
	random    uint64
}

func (n *noise) render(out *[blockSize]float32, speed float64) {
	dt := speed / SampleRate
	n.age += dt * blockSize
	glided := 1 - math.Exp(-n.age/(n.attack+n.decay))
	centre := speed * min(n.from*math.Pow(cmp.Or(n.to, n.from)/n.from, glided), highestPitch)
	g, damping := math.Tan(math.Pi*centre/SampleRate), 1/cmp.Or(n.sharpness, 0.7)
	feedback := 1 / (1 + g*(g+damping))

	// This makes up for the power that the filter takes, so that a low band is as strong as a high one.
	gain := n.envelope() * math.Sqrt(3*damping/(g*feedback))
	step := (gain - n.gain) / blockSize
	chance, fading := n.grains*dt, 1-dt/grainTime
	tallest := math.Sqrt(1 + 4/(n.grains*grainTime))
	dulling := 1 - math.Exp(-2*math.Pi*3*centre/SampleRate) // the band alone falls off too gently, and a rumble would hiss
	for i := range out {
		input := 2*n.draw() - 1
		if n.grains > 0 {
			n.grain *= fading
			if n.draw() < chance {
				n.grain = max(n.grain, tallest*n.draw())
			}
			input *= n.grain
		}
		pass := feedback * (n.pass + g*(input-n.low))
		n.pass = 2*pass - n.pass
		n.low += 2 * g * pass
		n.gain += step
		n.dulled += dulling * (pass - n.dulled)
		out[i] = float32(n.dulled * n.gain)
	}
	n.grain = flushed(n.grain)
	n.pass, n.low, n.dulled = flushed(n.pass), flushed(n.low), flushed(n.dulled)
}

// draw returns a number from 0 to 1. Knuth's linear congruence is random enough for an ear, and is inlined.
func (n *noise) draw() float64 {
	n.random = n.random*6364136223846793005 + 1442695040888963407
	return float64(int64(n.random>>40)) / (1 << 24)
}

func (n *noise) envelope() float64 {
	if n.age < n.attack {
		share := n.age / n.attack
		return n.band.level * share * share * (3 - 2*share)
	}
	return n.level()
}

func (n *noise) level() float64 { return n.band.level * math.Exp(-max(n.age-n.attack, 0)/n.decay) }
