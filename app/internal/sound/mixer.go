// Package sound makes the game's sounds by code, from what a world says has happened.
//
// A [Mixer] turns cues into samples. A [Speaker] plays one as the game goes, and a [Track] saves one as a file.
// Nothing here touches the world, and only the speaker needs cgo.
package sound

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

// SampleRate is the number of frames in a second.
const SampleRate = 48000

const (
	blockSize  = 80   // frames that are mixed at once: a tenth of a step
	mostVoices = 128  // past this, the quietest gives way
	inaudible  = 1e-4 // the amplitude at which a voice ends

	slowSpeed = 0.5  // of pitch and time in slow motion; the world's own share would be too low to hear
	slowEase  = 0.08 // s in which the speed closes most of a gap

	crowdMemory = 0.25 // s for which a sound makes the next of its kind quieter
)

// Frame is a sample for the left ear and one for the right, from -1 to 1.
type Frame [2]float32

type block [blockSize]Frame

// Cue is what one step gives to hear, and from where.
type Cue struct {
	Sounds      []scene.Sound
	Slow        bool
	Eye, Target mgl32.Vec3 // of the camera
}

// Mixer holds the sounds that are still ringing. The zero value is silent.
// The same calls give the same samples. It is not safe for concurrent use.
type Mixer struct {
	voices  []voice
	source  rand.PCG
	lately  [scene.SoundKinds]history // per kind
	slow    bool
	slowed  float64 // from 0 to 1, following slow
	room    room
	limiter limiter

	mixed  block
	unread int // frames at the end of mixed
}

// history is what has begun lately of one kind of sound.
type history struct {
	crowd    float64 // how many
	resting  float64 // s
	loudness float64 // of the last
}

// voice is one part of a sound, at a place between the ears.
type voice struct {
	generator
	gains [2]float32
	delay float64 // s until it starts
}

// generator makes a mono signal that dies away.
type generator interface {
	// render fills a block, with pitch and time scaled by a speed.
	render(out *[blockSize]float32, speed float64)
	// level returns the greatest amplitude that is still to come, roughly.
	level() float64
}

// Hear starts a cue's sounds. Those that make no sense are ignored.
func (m *Mixer) Hear(cue Cue) {
	m.slow = cue.Slow
	for _, s := range cue.Sounds {
		recipe, known := recipes[s.Kind]
		gains := place(s.Position, cue.Eye, cue.Target)
		if !known || !finite(s.Size, s.Energy, s.Speed, gains[0], gains[1]) {
			continue
		}
		c, lately := newComposer(m, s, gains), &m.lately[s.Kind]
		if lately.resting > 0 && c.loudness < 2*lately.loudness {
			continue
		}
		lately.resting, lately.loudness = recipe.rest*c.between(0.7, 1.3), c.loudness
		// A collapse gives the same kind in step after step, and would drown all else.
		c.loudness /= math.Sqrt(1 + lately.crowd/recipe.crowd)
		lately.crowd++
		recipe.compose(c)
	}
}

func finite(values ...float32) bool {
	return !slices.ContainsFunc(values, func(v float32) bool { return !(mgl32.Abs(v) <= math.MaxFloat32) })
}

// place returns each ear's gain. What the camera looks at is at full level, so a castle is as loud as a table.
func place(position, eye, target mgl32.Vec3) [2]float32 {
	const (
		leastFocus = 4   // m
		spread     = 1.5 // so that the screen's edges are well to the sides
		widest     = 0.8 // nothing is in one ear alone
	)
	ahead, offset := target.Sub(eye), position.Sub(eye)
	right := ahead.Cross(mgl32.Vec3{0, 1, 0})
	side := offset.Dot(right) / max(offset.Len()*right.Len(), 1e-6)
	focus := max(ahead.Len(), leastFocus)
	gain := focus / max(offset.Len(), focus)
	sin, cos := math.Sincos(float64(1+mgl32.Clamp(spread*side, -widest, widest)) * math.Pi / 4)
	return [2]float32{gain * float32(cos), gain * float32(sin)}
}

func (v *voice) loudness() float64 { return v.level() * float64(v.gains[0]+v.gains[1]) }

func (m *Mixer) start(v voice) {
	if len(m.voices) < mostVoices {
		m.voices = append(m.voices, v)
		return
	}
	quietest, least := -1, v.loudness()
	for i := range m.voices {
		if loudness := m.voices[i].loudness(); loudness < least {
			quietest, least = i, loudness
		}
	}
	if quietest >= 0 {
		m.voices[quietest] = v
	}
}

// Mix fills the frames with what comes next.
func (m *Mixer) Mix(frames []Frame) {
	for len(frames) > 0 {
		if m.unread == 0 {
			m.mixBlock()
			m.unread = blockSize
		}
		copied := copy(frames, m.mixed[blockSize-m.unread:])
		frames = frames[copied:]
		m.unread -= copied
	}
}

func (m *Mixer) mixBlock() {
	const seconds = float64(blockSize) / SampleRate
	speed := m.easeSpeed(seconds)
	for kind := range m.lately {
		lately := &m.lately[kind]
		lately.crowd = flushed(lately.crowd * (1 - seconds/crowdMemory))
		lately.resting -= seconds * speed
	}
	m.mixed = block{}
	var mono [blockSize]float32
	for i := range m.voices {
		v := &m.voices[i]
		if v.delay > 0 {
			v.delay -= seconds * speed
			continue
		}
		v.render(&mono, speed)
		for j, sample := range mono {
			m.mixed[j][0] += sample * v.gains[0]
			m.mixed[j][1] += sample * v.gains[1]
		}
	}
	m.voices = slices.DeleteFunc(m.voices, func(v voice) bool { return !(v.loudness() > inaudible) })
	m.room.echo(&m.mixed)
	m.limiter.limit(&m.mixed)
}

// easeSpeed returns how fast sounds run in the next block. It glides, as a tape would.
func (m *Mixer) easeSpeed(seconds float64) float64 {
	if m.slow {
		m.slowed = 1 - flushed((1-m.slowed)*(1-seconds/slowEase))
	} else {
		m.slowed = flushed(m.slowed * (1 - seconds/slowEase))
	}
	return 1 + (slowSpeed-1)*m.slowed
}

// flushed ends a decay before it reaches the denormal numbers, which are a hundred times slower.
func flushed[F float32 | float64](value F) F {
	if value < 1e-7 && value > -1e-7 {
		return 0
	}
	return value
}
