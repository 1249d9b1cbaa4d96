package play

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
	"github.com/sunder/sunder/terrain"
)

// Sun returns the unit direction towards the sun.
func Sun() mgl32.Vec3 { return fmath.Normalize(mgl32.Vec3{-0.62, 0.66, 0.42}) }

// Frame is everything there is to draw after a step. It never changes, so it
// may be drawn on one goroutine while the world steps on another.
// Colours are linear, and may be above one to glow.
type Frame struct {
	Scene string  // the scene's name
	Hint  string  // one line that says what to try
	Home  Camera  // where the camera starts in this scene
	View  *Camera // where it starts in a game that was loaded, or nil
	Visit int     // goes up each time a scene is entered

	Pieces    []Piece
	Lines     []Line
	Sheets    []Sheet
	Particles []Particle
	Labels    []Label
	Knobs     []KnobKeys
	Legend    []Swatch
	Counters  []Counter
	Planar    bool // play is in one plane, with no tiers, projectiles or brush
	Tiers     bool // the choice of tier matters enough here to show
	Solo      bool // there are no other scenes to go to

	Walker *Walker // where the player walks, or nil while the camera orbits
	Jolt   float32 // how hard the view should flash and shake, from 0 to 1
	Hurt   float32 // how hard the walker has just been hit, from 0 to 1

	Weapon Weapon  // that is in hand
	Armed  bool    // the choice of weapon matters enough here to show, and takes the tiers' keys
	Held   *Held   // nil unless a walker holds more than the blade
	Kick   float32 // how far the weapon throws the view up, from −1 to 1

	Terrain   *terrain.Volume // for the camera to stay out of; nil on flat ground
	Landscape *Landscape      // nil if all the ground is among the pieces
	Preview   bool            // the GPU itself polygonises the landscape in a box around the view's target

	Projectile string  // what a throw would send
	Charge     float32 // how far a throw is wound up, from 0 to 1

	Tier    slicer.Tier   // the tier that is chosen
	LastCut time.Duration // how long the slicer took over the last cut
	Notice  string        // what just happened or went wrong, or empty
	Alarm   bool          // the notice is about something that can't be done
	Slow    bool
	Paused  bool

	Debug     string // the name of the debug view, or empty when there is none
	Wireframe bool   // the edges of the pieces are drawn
}

// Camera orbits a target.
type Camera struct {
	Target   mgl32.Vec3
	Yaw      float32 // radians about y; at zero the camera is on the target's +z side
	Pitch    float32 // radians above the target
	Distance float32
}

// Pose places a mesh in the world.
type Pose struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
}

// Piece is one mesh to draw. Several pieces may share a mesh.
type Piece struct {
	Name     string // of the object that it came from
	Mesh     *mesh.Mesh
	Pose     Pose
	Previous Pose // the pose a step ago, to draw between steps
	// Skin poses a skinned Mesh before Pose places it, and is nil for a rigid piece.
	// On such a piece, Heat lights all the interior faces.
	Skin, PreviousSkin mesh.Pose
	Grain              assets.Grain // the solid texture of its interior faces
	Ground             bool         // it is the ground, which is shaded as landscape
	Scenery            bool         // it is part of the set, and not a thing to export
	Cut                mgl32.Vec4   // the plane of its latest cut, in the mesh's coordinates: normal and offset
	Heat               float32      // how brightly that cut glows, from 1 down to 0
	Fade               float32      // 0 is solid, 1 is gone
	Paving             float32      // m across the flagstones of a floor, or zero for none
}

// Line is an unlit stroke with soft edges.
type Line struct {
	From, To mgl32.Vec3
	Color    mgl32.Vec4
	Width    float32 // in pixels of a view 720 high
	XRay     bool    // it shows through what is in front
}

// Sheet is an unlit, see-through triangle, visible from both sides.
type Sheet struct {
	Corners [3]mgl32.Vec3
	Colors  [3]mgl32.Vec4
	Motion  [3]mgl32.Vec3 // how far each corner moved in the last step, to draw between steps
	XRay    bool
}

// Particle is a round speck that faces the camera.
type Particle struct {
	Position mgl32.Vec3
	Streak   mgl32.Vec3 // it is smeared from Position to Position − Streak
	Color    mgl32.Vec4
	Radius   float32 // metres
	Glows    bool    // it adds light, where others hide it
}

// Label is text that floats at a place in the world.
type Label struct {
	At   mgl32.Vec3
	Text string
}

// Swatch says what a colour means in a debug view.
type Swatch struct {
	Color mgl32.Vec4
	Text  string
}

// KnobKeys are keys that only this scene has. Pressing one sends the [Knob] action.
type KnobKeys struct {
	Keys  string // capitals, or the arrows ← → ↑ ↓
	Label string // what they do, with the present setting
}

// Counter is a score or a count that a scene keeps.
type Counter struct {
	Name  string
	Value int
}

// Walker is the player on foot.
type Walker struct {
	Eye, PreviousEye mgl32.Vec3 // now, and a step ago
}
