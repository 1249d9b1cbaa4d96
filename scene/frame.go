package scene

import "github.com/sunder/sunder/scene/internal/view"

// Frame is everything there is to draw after a step. It never changes, so it
// may be drawn on one goroutine while the world steps on another.
// Colours are linear, and may be above one to glow.
type Frame = view.Frame

// Camera orbits a target.
type Camera = view.Camera

// Pose places a mesh in the world.
type Pose = view.Pose

// Piece is one mesh to draw.
type Piece = view.Piece

// Line is an unlit stroke with soft edges.
type Line = view.Line

// Sheet is an unlit, see-through triangle.
type Sheet = view.Sheet

// Particle is a round speck that faces the camera.
type Particle = view.Particle

// Label is text that floats at a place in the world.
type Label = view.Label

// Swatch says what a colour means in a debug view.
type Swatch = view.Swatch

// KnobKeys are keys that only this scene has.
type KnobKeys = view.KnobKeys

// Counter is a score or a count.
type Counter = view.Counter

// Walker is the player on foot.
type Walker = view.Walker

// Preview is land for the renderer to polygonise by itself.
type Preview = view.Preview

// Sound is the cause of a noise: its Kind, and the Material, Position, Size, Energy and Speed of what makes it.
type Sound = view.Sound

// SoundKind says what makes a sound.
type SoundKind = view.SoundKind

// The kinds of sound.
const (
	SwishSound  = view.SwishSound  // the blade in the air
	BiteSound   = view.BiteSound   // the blade in something
	StrikeSound = view.StrikeSound // a piece that is hit, and rings
	BreakSound  = view.BreakSound  // a piece that shatters
	RollSound   = view.RollSound   // rubble on the move; it comes again every few steps while that lasts
	DigSound    = view.DigSound    // the brush, or a crater
	RumbleSound = view.RumbleSound // tonnes coming down
	BlastSound  = view.BlastSound  // an explosion
	SparkSound  = view.SparkSound  // the blade on what resists it
)
