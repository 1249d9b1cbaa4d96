package sound

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/scene"
)

var materials = []string{"glass", "ceramic", "ice", "stone", "wood", "steel", "melon", "flesh"}

// near is a cue for a listener who looks at the origin from 4 m along z.
func near(sounds ...scene.Sound) Cue { return Cue{Sounds: sounds, Eye: mgl32.Vec3{0, 0, 4}} }

func blow(material string, size, energy float32) scene.Sound {
	return scene.Sound{Kind: scene.StrikeSound, Material: material, Size: size, Energy: energy, Speed: 3}
}

// heard returns the seconds that follow a cue, once its tempo has settled.
func heard(cue Cue, seconds float64) []Frame {
	m, frames := new(Mixer), make([]Frame, int(seconds*SampleRate))
	m.Hear(Cue{Slow: cue.Slow})
	m.Mix(make([]Frame, SampleRate/2))
	m.Hear(cue)
	m.Mix(frames)
	return frames
}

func power(frames []Frame, ear int) (sum float64) {
	for _, frame := range frames {
		sum += float64(frame[ear] * frame[ear])
	}
	return sum
}

func peak(frames []Frame) (most float32) {
	for _, frame := range frames {
		most = max(most, mgl32.Abs(frame[0]), mgl32.Abs(frame[1]))
	}
	return most
}

// pitch returns the strongest frequency, to a third of a semitone.
func pitch(frames []Frame) (strongest float64) {
	most := 0.0
	for hertz := 40.0; hertz < 16000; hertz *= 1.02 {
		var sum complex128
		turn := cmplx.Rect(1, 2*math.Pi*hertz/SampleRate)
		for _, frame := range frames[:SampleRate/20] {
			sum = sum*turn + complex(float64(frame[0]), 0)
		}
		if cmplx.Abs(sum) > most {
			strongest, most = hertz, cmplx.Abs(sum)
		}
	}
	return strongest
}

// length returns the seconds that hold nine tenths of the power.
func length(frames []Frame) float64 {
	left, end := 0.9*power(frames, 0), 0
	for ; left > 0; end++ {
		left -= power(frames[end:end+1], 0)
	}
	return float64(end) / SampleRate
}

func TestSmallerPiecesRingHigher(t *testing.T) {
	for _, material := range materials {
		last := math.Inf(1)
		for _, size := range []float32{0.04, 0.1, 0.3, 0.8} {
			now := pitch(heard(near(blow(material, size, 5)), 0.1))
			if now > last/1.4 {
				t.Errorf("%s of %g m rings at %.0f Hz, and the next smaller at %.0f", material, size, now, last)
			}
			last = now
		}
	}
}

func TestMaterialsDiffer(t *testing.T) {
	rings := func(material string) []Frame { return heard(near(blow(material, 0.15, 5)), 1) }
	byPitch := []string{"melon", "wood", "stone", "ceramic", "glass"}
	if !slices.IsSortedFunc(byPitch, func(a, b string) int { return int(pitch(rings(a)) - pitch(rings(b))) }) {
		t.Errorf("pitch doesn't rise along %v", byPitch)
	}
	byLength := []string{"stone", "ceramic", "glass", "steel"}
	if !slices.IsSortedFunc(byLength, func(a, b string) int { return int(1000 * (length(rings(a)) - length(rings(b)))) }) {
		t.Errorf("the ring doesn't lengthen along %v", byLength)
	}
}

func TestEveryBuiltInMaterialHasItsOwnTimbre(t *testing.T) {
	for _, material := range fracture.Materials() {
		if material.Name != "stone" && timbreOf(material.Name) == timbreOf("stone") {
			t.Errorf("%s sounds as stone", material.Name)
		}
	}
}

func TestHarderBlowsAreLouder(t *testing.T) {
	for _, kind := range []scene.SoundKind{scene.StrikeSound, scene.BreakSound, scene.RollSound, scene.RumbleSound} {
		for _, material := range materials {
			last := 0.0
			for _, energy := range []float32{0.1, 1, 10, 100, 1000} {
				s := blow(material, 0.2, energy)
				s.Kind = kind
				now := power(heard(near(s), 0.2), 0)
				if now < 2*last || now == 0 {
					t.Errorf("kind %d of %s has a power of %g at %g J, and %g at a tenth of that", kind, material, now, energy, last)
				}
				last = now
			}
		}
	}
}

func TestEveryKindIsHeardAndEnds(t *testing.T) {
	for kind := scene.SwishSound; kind < scene.SoundKinds; kind++ {
		for _, material := range []string{"steel", "melon", "", "unheard of"} {
			frames := heard(near(scene.Sound{Kind: kind, Material: material, Size: 0.5, Energy: 100, Speed: 10}), 6)
			if start, end := peak(frames[:SampleRate/4]), peak(frames[5*SampleRate:]); start < 0.02 || end > 1e-4 {
				t.Errorf("kind %d of %q peaks at %g, and at %g after five seconds", kind, material, start, end)
			}
		}
	}
}

func shower(random *rand.Rand, count int, energy float32) Cue {
	cue := near()
	for range count {
		s := blow(materials[random.IntN(len(materials))], 0.02+random.Float32(), energy*random.Float32())
		s.Kind = scene.SoundKind(1 + random.IntN(int(scene.SoundKinds-1)))
		s.Position = mgl32.Vec3{6*random.Float32() - 3, 0, 0}
		cue.Sounds = append(cue.Sounds, s)
	}
	return cue
}

func TestFiveHundredShardsDontClip(t *testing.T) {
	random, m, frames := rand.New(rand.NewPCG(1, 1)), new(Mixer), make([]Frame, framesPerStep)
	loudest, atCeiling := float32(0), 0
	for step := range scene.Rate {
		if step%10 == 0 {
			m.Hear(shower(random, 500, 1e6))
		}
		m.Mix(frames)
		loudest = max(loudest, peak(frames))
		for i := range frames {
			if peak(frames[i:i+1]) > 0.99*ceiling {
				atCeiling++
			}
		}
	}
	// A clipped wave would lie flat along the ceiling. Even a pure tone spends a twelfth of its time this near its peak.
	if !(loudest > 0.7 && loudest <= ceiling+1e-6) || atCeiling > SampleRate/30 || len(m.voices) > mostVoices {
		t.Errorf("the peak is %g, with %d frames at the ceiling and %d voices", loudest, atCeiling, len(m.voices))
	}
}

func TestSoundsComeFromWhereTheyAre(t *testing.T) {
	from := func(position, eye mgl32.Vec3) (left, right float64) {
		s := blow("wood", 0.2, 10)
		s.Position = position
		frames := heard(Cue{Sounds: []scene.Sound{s}, Eye: eye}, 0.2)
		return power(frames, 0), power(frames, 1)
	}
	if left, right := from(mgl32.Vec3{2, 0, 0}, mgl32.Vec3{0, 0, 4}); right < 6*left {
		t.Errorf("a sound on the right gives %g and %g", left, right)
	}
	if left, right := from(mgl32.Vec3{2, 0, 0}, mgl32.Vec3{0, 0, -4}); left < 6*right {
		t.Errorf("seen from behind, it gives %g and %g", left, right)
	}
	left, right := from(mgl32.Vec3{}, mgl32.Vec3{0, 0, 4})
	far, _ := from(mgl32.Vec3{0, 0, -12}, mgl32.Vec3{0, 0, 4})
	if math.Abs(left/right-1) > 0.2 || math.Abs(left/far-16) > 1 {
		t.Errorf("a sound ahead gives %g and %g, and %g from four times as far", left, right, far)
	}
}

func TestSlowMotionIsAnOctaveLowerAndLonger(t *testing.T) {
	cue := near(blow("steel", 0.1, 10))
	usual := heard(cue, 2)
	cue.Slow = true
	slow := heard(cue, 2)
	if lower, longer := pitch(usual)/pitch(slow), length(slow)/length(usual); math.Abs(lower-2) > 0.1 || longer < 1.5 {
		t.Errorf("it is %.2f times as low and %.2f times as long", lower, longer)
	}
}

func TestNonsenseIsSilentOrSafe(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	lost := blow("glass", 1, 1)
	lost.Position[0] = nan
	if got := peak(heard(near(scene.Sound{}, scene.Sound{Kind: 200}, blow("", nan, 1), blow("", 1, inf), lost), 0.2)); got != 0 {
		t.Errorf("nonsense peaks at %g", got)
	}
	for kind := range recipes {
		extremes := []scene.Sound{{Kind: kind}, {Kind: kind, Size: -1, Energy: -1, Speed: -1}, {Kind: kind, Size: 1e30, Energy: 1e30, Speed: 1e30}}
		if got := peak(heard(Cue{Sounds: extremes}, 0.2)); !(got > 0 && got <= ceiling+1e-6) {
			t.Errorf("extremes of kind %d peak at %g", kind, got)
		}
	}
}

func TestTrackSavesEachSoundAtItsStep(t *testing.T) {
	var track Track
	for step := range 60 {
		if step == 30 {
			track.Hear(near(blow("glass", 0.1, 100)))
		} else {
			track.Hear(near())
		}
	}
	var file, again bytes.Buffer
	if track.WriteWAV(&file) != nil || track.WriteWAV(&again) != nil || !bytes.Equal(file.Bytes(), again.Bytes()) {
		t.Fatal("two saves differ")
	}
	const header = "RIFF\x24\xdc\x05\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x02\x00\x80\xbb\x00\x00\x00\xee\x02\x00\x04\x00\x10\x00data\x00\xdc\x05\x00"
	data, found := bytes.CutPrefix(file.Bytes(), []byte(header))
	if !found || len(data) != 2*SampleRate*bytesPerFrame {
		t.Fatalf("%d bytes start with %q", file.Len(), file.Bytes()[:len(header)])
	}
	first := slices.IndexFunc(data, func(b byte) bool { return b != 0 }) / bytesPerFrame
	if first < 30*framesPerStep || first > 32*framesPerStep {
		t.Errorf("the sound starts at frame %d", first)
	}
	if CheckLength(7*3600*scene.Rate) == nil {
		t.Error("seven hours are accepted")
	}
}

func TestSpeakerPlaysUnlessMuted(t *testing.T) {
	s := &Speaker{device: io.NopCloser(nil)}
	s.opening.Do(func() {})
	loudest := func() (most int16) {
		s.Hear(near(blow("steel", 0.3, 100)))
		samples := make([]int16, SampleRate/5)
		if err := binary.Read((*stream)(s), binary.LittleEndian, samples); err != nil {
			t.Fatal(err)
		}
		return slices.Max(samples[len(samples)/2:])
	}
	before := loudest()
	s.SetOn(true)
	on := loudest()
	s.SetOn(false)
	if after := loudest(); before != 0 || on < 1000 || after != 0 {
		t.Errorf("it peaks at %d muted, %d on and %d muted again", before, on, after)
	}
	s.SetOn(true)
	s.Close()
	s.Hear(near(blow("steel", 0.3, 100)))
	if len(s.pending) > 0 {
		t.Error("cues gather with no device")
	}
}

// BenchmarkFullMixer times one second with every voice in use.
func BenchmarkFullMixer(b *testing.B) {
	random, m, frames := rand.New(rand.NewPCG(1, 1)), new(Mixer), make([]Frame, framesPerStep)
	for b.Loop() {
		for range scene.Rate {
			m.Hear(shower(random, 24, 1000))
			m.Mix(frames)
		}
	}
}
