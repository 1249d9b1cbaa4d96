package play

import "github.com/go-gl/mathgl/mgl32"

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
	SwishSound   SoundKind = iota + 1 // the blade in the air
	BiteSound                         // the blade in something
	StrikeSound                       // a piece that is hit, and rings
	BreakSound                        // a piece that shatters
	RollSound                         // rubble on the move; it comes again every few steps while that lasts
	DigSound                          // the brush, or a crater
	RumbleSound                       // tonnes coming down
	BlastSound                        // an explosion
	SparkSound                        // the blade on what resists it
	RifleSound                        // a shot
	ShotgunSound                      // a shot
	SwingSound                        // the hammer in the air
	ThudSound                         // the hammer's own blow, or one that the player takes
	BeepSound                         // a charge's fuse
	TorchSound                        // its flame; it comes again every few steps while that lasts
	WieldSound                        // a weapon is taken up, or a charge put down

	// SoundKinds is more than any kind.
	SoundKinds
)
