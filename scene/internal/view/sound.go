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

// Sound is the cause of a noise. How it sounds is up to whoever plays it.
type Sound struct {
	Kind     SoundKind
	Material string // the name of a fracture.Material, or empty
	Position mgl32.Vec3
	Size     float32 // m, of what makes it
	Energy   float32 // J
	Speed    float32 // m/s
}
