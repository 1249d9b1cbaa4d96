package sound

import (
	"math"
	"math/rand/v2"

	"github.com/sunder/sunder/scene"
)

// recipe makes one kind of sound.
type recipe struct {
	compose func(*composer)
	crowd   float64 // how many in quick succession halve the power of the next
	rest    float64 // s in which only a much louder one may follow; one in every step would blur into a hiss
}

var recipes = map[scene.SoundKind]recipe{
	scene.SwishSound:  {compose: (*composer).swish, crowd: 4},
	scene.BiteSound:   {compose: (*composer).bite, crowd: 2},
	scene.StrikeSound: {compose: (*composer).strike, crowd: 12},
	scene.BreakSound:  {compose: (*composer).shatter, crowd: 3},
	scene.RollSound:   {compose: (*composer).roll, crowd: 8},
	scene.DigSound:    {compose: (*composer).dig, crowd: 4, rest: 0.14},
	scene.RumbleSound: {compose: (*composer).rumble, crowd: 1, rest: 0.2},
	scene.BlastSound:  {compose: (*composer).blast, crowd: 2},
	scene.SparkSound:  {compose: (*composer).sparks, crowd: 2},

	scene.RifleSound:   {compose: (*composer).rifle, crowd: 8},
	scene.ShotgunSound: {compose: (*composer).shotgun, crowd: 4},
	scene.SwingSound:   {compose: (*composer).swing, crowd: 4},
	scene.ThudSound:    {compose: (*composer).thud, crowd: 2},
	scene.BeepSound:    {compose: (*composer).beep, crowd: 8},
	scene.TorchSound:   {compose: (*composer).torch, crowd: 8},
	scene.WieldSound:   {compose: (*composer).wield, crowd: 2},
}

// composer starts the voices of one sound.
type composer struct {
	timbre
	mixer  *Mixer
	random *rand.Rand
	gains  [2]float32

	size     float64 // m
	speed    float64 // m/s
	loudness float64 // an amplitude
	delay    float64 // s, for the voices that are started next
}

func newComposer(m *Mixer, s scene.Sound, gains [2]float32) *composer {
	return &composer{
		timbre: timbreOf(s.Material), mixer: m, random: rand.New(&m.source), gains: gains,
		size: min(max(float64(s.Size), 0.01), 30), speed: min(max(float64(s.Speed), 1), 100), loudness: loudnessOf(float64(s.Energy)),
	}
}

// loudnessOf gives 4 dB for each tenfold energy. The true 10 would put a pebble and a falling wall 70 dB apart.
func loudnessOf(energy float64) float64 { return 0.07 * math.Pow(min(max(energy, 1e-3), 1e6), 0.2) }

func (c *composer) between(low, high float64) float64 { return low + (high-low)*c.random.Float64() }

func (c *composer) start(g generator) { c.mixer.start(voice{g, c.gains, c.delay}) }

func (c *composer) hiss(b band) {
	b.level *= c.loudness
	c.start(&noise{band: b, random: c.random.Uint64()})
}

// ring sounds the modes of a piece. No two pieces have one shape or are struck in one place, so each is tuned and weighted afresh.
func (c *composer) ring(t timbre, size, level float64) {
	r, lowest := &ring{}, t.pitchAt(size)*c.between(0.96, 1.04)
	hardness := t.hardness * math.Pow(c.speed/3, 0.2) // a faster blow is shorter, by Hertz's law
	for i, ratio := range t.ratios {
		pitch, weight := lowest, 1.0
		if i > 0 {
			pitch *= ratio * c.between(0.93, 1.07)
			weight = c.between(0.3, 0.8) / math.Hypot(1, pitch/hardness)
		}
		if pitch < highestPitch {
			r.modes[i] = mode{pitch: pitch, damping: t.damping + math.Pi*t.loss*pitch, phasor: complex(c.loudness*level*weight, 0)}
		}
	}
	c.start(r)
}

// tone sounds one mode, which glides by octaves per second: down for a thump, and up for a drop.
func (c *composer) tone(level, pitch, decay, glide float64) {
	c.start(&ring{modes: [4]mode{{pitch: pitch, damping: 1 / decay, phasor: complex(c.loudness*level, 0)}}, glide: glide})
}

func (c *composer) strike() {
	c.delay = c.between(0, 1.0/scene.Rate) // or a heap's blows would buzz at the rate of steps
	c.knockOn(1)
}

func (c *composer) knockOn(level float64) {
	pitch := c.pitchAt(c.size)
	c.ring(c.timbre, c.size, 0.7*level)
	c.hiss(band{level: 0.6 * c.knock * level, from: math.Sqrt(pitch * c.hardness), to: pitch, decay: 0.005 + 0.02*math.Sqrt(c.size)})
}

// shatter is a burst of noise and then the shards' own modes (Zheng and James, "Rigid-Body Fracture Sound", 2010).
func (c *composer) shatter() {
	length := 0.05 + 0.09*math.Sqrt(c.size)
	c.loudness *= 1.3
	c.hiss(band{level: 0.8, from: 2 * c.crackle, to: c.crackle, sharpness: 0.4, decay: 0.012})
	c.hiss(band{level: 0.4, from: 1.5 * c.crackle, to: 0.6 * c.crackle, decay: length, grains: c.grains})
	c.tone(0.8, min(c.pitchAt(4*c.size), 180), 0.05, -4)
	c.knockOn(0.7)
	c.scatter(12, length)
}

// scatter sounds shards or drops at random times.
func (c *composer) scatter(count int, length float64) {
	for range count {
		c.delay = length * min(c.random.ExpFloat64(), 4)
		level := c.between(0.15, 0.45) * math.Exp(-c.delay/(3*length))
		if c.wet {
			c.tone(level, c.crackle*c.between(0.3, 1.2), c.between(0.008, 0.02), 14)
		} else {
			c.ring(c.timbre, math.Sqrt(c.size)*c.between(0.03, 0.25), level)
		}
	}
}

func (c *composer) swish() {
	c.loudness = 0.09 * math.Pow(c.speed/20, 0.3)
	pitch, length := c.between(0.85, 1.15), c.between(0.04, 0.05)
	c.hiss(band{level: 1, from: 2600 * pitch, to: 600 * pitch, sharpness: 2.5, attack: length, decay: length})
	c.hiss(band{level: 0.6, from: 600 * pitch, to: 200 * pitch, sharpness: 1.5, attack: length, decay: 1.3 * length})
}

// bite is the edge's hiss, the blade's own ring, and what it goes through.
func (c *composer) bite() {
	c.loudness = max(c.loudness, 0.1) // a light thing takes little energy, and must still be heard to part
	length := 0.025 + 0.035*math.Sqrt(c.size)
	c.hiss(band{level: 0.45, from: 8000, to: 3500, sharpness: 2, attack: 0.003, decay: 0.035})
	c.hiss(band{level: 0.5, from: 1.6 * c.crackle, to: 0.7 * c.crackle, sharpness: 1.2, attack: 0.004, decay: length, grains: 2 * c.grains})
	c.knockOn(0.8)
	blade := timbreOf("steel")
	blade.ratios, blade.damping = [4]float64{1, 1.42, 2.1, 2.9}, 7
	c.ring(blade, 0.04, 0.2)
	if c.wet {
		c.scatter(5, length)
	}
}

// roll swells and fades over the time until the next, so that they join up.
func (c *composer) roll() {
	pitch := c.pitchAt(c.size)
	c.hiss(band{level: 0.1, from: math.Sqrt(pitch * c.hardness), sharpness: 1.5, attack: 0.08, decay: 0.09, grains: 60 * math.Sqrt(c.speed)})
	c.hiss(band{level: 0.1, from: min(pitch/2, 220), attack: 0.08, decay: 0.12})
}

func (c *composer) dig() {
	c.loudness = max(c.loudness, 0.1)
	c.hiss(band{level: 0.45, from: c.between(1200, 1900), to: 600, attack: 0.015, decay: 0.09, grains: 450})
	c.hiss(band{level: 0.5, from: 220, to: 90, attack: 0.006, decay: 0.07})
}

func (c *composer) rumble() {
	c.hiss(band{level: 0.3, from: 85, to: 45, sharpness: 1.2, attack: 0.05, decay: 0.6})
	c.hiss(band{level: 0.08, from: 420, to: 160, attack: 0.03, decay: 0.4, grains: 120})
}

func (c *composer) blast() {
	c.loudness = max(c.loudness, 0.4)
	c.hiss(band{level: 0.5, from: 3000, to: 900, sharpness: 0.4, decay: 0.025})
	c.hiss(band{level: 0.5, from: 600, to: 55, attack: 0.004, decay: 0.3})
	c.hiss(band{level: 0.06, from: 1800, to: 500, attack: 0.1, decay: 0.4, grains: 140})
	c.tone(0.9, 85, 0.18, -2.5)
}

func (c *composer) sparks() {
	c.hiss(band{level: 0.35, from: 5200, to: 3800, sharpness: 6, attack: 0.004, decay: 0.07, grains: 1800})
	c.hiss(band{level: 0.2, from: 8500, attack: 0.01, decay: 0.14, grains: 110})
	c.ring(timbreOf("steel"), 0.08, 0.35)
}
