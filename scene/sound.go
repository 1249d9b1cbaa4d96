package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene/internal/view"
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

// SoundKind says what makes a sound.
type SoundKind uint8

// The kinds of sound.
const (
	SwishSound  = SoundKind(view.SwishSound)  // the blade in the air
	BiteSound   = SoundKind(view.BiteSound)   // the blade in something
	StrikeSound = SoundKind(view.StrikeSound) // a piece that is hit, and rings
	BreakSound  = SoundKind(view.BreakSound)  // a piece that shatters
	RollSound   = SoundKind(view.RollSound)   // rubble on the move; it comes again every few steps while that lasts
	DigSound    = SoundKind(view.DigSound)    // the brush, or a crater
	RumbleSound = SoundKind(view.RumbleSound) // tonnes coming down
	BlastSound  = SoundKind(view.BlastSound)  // an explosion
	SparkSound  = SoundKind(view.SparkSound)  // the blade on what resists it
)
