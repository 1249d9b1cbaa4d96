package sound

// A struck solid rings in a few damped modes (van den Doel, Kry and Pai, "FoleyAutomatic", 2001).

import (
	"math"
	"math/cmplx"
)

// highestPitch keeps every mode and band well under half the sample rate, in Hz.
const highestPitch = 16000

type mode struct {
	pitch   float64    // Hz
	damping float64    // per second
	phasor  complex128 // its length is the amplitude, and its imaginary part the signal
	turn    complex128 // what a frame multiplies it by
}

// ring is four modes, which the processor can turn side by side.
type ring struct {
	modes [4]mode
	glide float64 // octaves per second, as a bubble's pitch rises
	speed float64 // that the turns were worked out for
}

func (r *ring) render(out *[blockSize]float32, speed float64) {
	if speed != r.speed || r.glide != 0 {
		r.tune(speed)
	}
	m := &r.modes
	a, b, c, d := m[0].phasor, m[1].phasor, m[2].phasor, m[3].phasor
	for i := range out {
		a *= m[0].turn
		b *= m[1].turn
		c *= m[2].turn
		d *= m[3].turn
		out[i] = float32(imag(a) + imag(b) + imag(c) + imag(d))
	}
	for i, phasor := range [4]complex128{a, b, c, d} {
		m[i].phasor = complex(flushed(real(phasor)), flushed(imag(phasor)))
	}
}

func (r *ring) tune(speed float64) {
	r.speed = speed
	dt := speed / SampleRate
	rise := math.Exp2(r.glide * dt * blockSize)
	for i := range r.modes {
		m := &r.modes[i]
		m.pitch = min(m.pitch*rise, highestPitch)
		m.turn = cmplx.Exp(complex(-m.damping*dt, 2*math.Pi*m.pitch*dt))
	}
}

func (r *ring) level() (sum float64) {
	for i := range r.modes {
		phasor := r.modes[i].phasor
		sum += math.Abs(real(phasor)) + math.Abs(imag(phasor))
	}
	return sum
}
