package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene/internal/play"
)

// Sun returns the unit direction towards the sun, which is the same in every scene.
func Sun() mgl32.Vec3 { return play.Sun() }

// Commands go in, and frames and sounds come out. The scenes use them too, so they are defined in a package below both.
type (
	// Command is one thing that the player does.
	Command = play.Command
	// Action names what a command does.
	Action = play.Action
	// Frame is everything there is to draw after a step. It never changes.
	Frame = play.Frame
	// Camera orbits a target.
	Camera = play.Camera
	// Pose places a mesh in the world.
	Pose = play.Pose
	// Piece is one mesh to draw.
	Piece = play.Piece
	// Line is an unlit stroke.
	Line = play.Line
	// Sheet is an unlit, see-through triangle.
	Sheet = play.Sheet
	// Particle is a round speck.
	Particle = play.Particle
	// Label is text at a place in the world.
	Label = play.Label
	// Swatch says what a colour means in a debug view.
	Swatch = play.Swatch
	// KnobKeys are keys that only one scene has.
	KnobKeys = play.KnobKeys
	// Counter is a score or a count.
	Counter = play.Counter
	// Walker is the player on foot.
	Walker = play.Walker
	// Landscape is endless ground to draw.
	Landscape = play.Landscape
	// Palette is how a landscape looks.
	Palette = play.Palette
	// Weapon is what the player has in hand.
	Weapon = play.Weapon
	// Held is what a walker sees in their own hands.
	Held = play.Held
	// Sound is the cause of a noise.
	Sound = play.Sound
	// SoundKind says what makes a sound.
	SoundKind = play.SoundKind
)

// The actions. [play.Action] says which fields of a [Command] each reads.
const (
	Aim            = play.Aim
	Cut            = play.Cut
	Sheathe        = play.Sheathe
	Charge         = play.Charge
	Throw          = play.Throw
	NextProjectile = play.NextProjectile
	Grab           = play.Grab
	Drag           = play.Drag
	Release        = play.Release
	Dig            = play.Dig
	Build          = play.Build
	LiftBrush      = play.LiftBrush
	ResizeBrush    = play.ResizeBrush
	ChooseTier     = play.ChooseTier
	SlowDown       = play.SlowDown
	Click          = play.Click
	Knob           = play.Knob
	Pause          = play.Pause
	SingleStep     = play.SingleStep
	Debug          = play.Debug
	Undo           = play.Undo
	NextScene      = play.NextScene
	ChooseScene    = play.ChooseScene
	Reset          = play.Reset
	Walk           = play.Walk
	Move           = play.Move
	Jump           = play.Jump
	Wield          = play.Wield
	Fire           = play.Fire
	CeaseFire      = play.CeaseFire
	LetGo          = play.LetGo
)

// The weapons, and how many there are.
const (
	Blade           = play.Blade
	Rifle           = play.Rifle
	Shotgun         = play.Shotgun
	Sledgehammer    = play.Sledgehammer
	BreachingCharge = play.BreachingCharge
	Torch           = play.Torch
	Weapons         = play.Weapons
)

// The kinds of sound, which [play.SoundKind] describes.
const (
	SwishSound   = play.SwishSound
	BiteSound    = play.BiteSound
	StrikeSound  = play.StrikeSound
	BreakSound   = play.BreakSound
	RollSound    = play.RollSound
	DigSound     = play.DigSound
	RumbleSound  = play.RumbleSound
	BlastSound   = play.BlastSound
	SparkSound   = play.SparkSound
	RifleSound   = play.RifleSound
	ShotgunSound = play.ShotgunSound
	SwingSound   = play.SwingSound
	ThudSound    = play.ThudSound
	BeepSound    = play.BeepSound
	TorchSound   = play.TorchSound
	WieldSound   = play.WieldSound
	SoundKinds   = play.SoundKinds
)

// Meadow returns the palette that a landscape has by default.
func Meadow() Palette { return play.Meadow() }
