package view

import "github.com/go-gl/mathgl/mgl32"

// SoundKind says what makes a sound.
type SoundKind uint8

// The kinds of sound. Package scene describes them.
const (
	SwishSound SoundKind = iota + 1
	BiteSound
	StrikeSound
	BreakSound
	RollSound
	DigSound
	RumbleSound
	BlastSound
	SparkSound
)

// Sound is a twin of scene.Sound.
type Sound struct {
	Kind     SoundKind
	Material string
	Position mgl32.Vec3
	Size     float32
	Energy   float32
	Speed    float32
}
