// Package view holds what a scene gives the window: frames to draw and sounds to play.
//
// Each type is the twin of one in package scene, which describes its fields. The scenes can't import that package,
// since it imports them; and it can't export these by aliases, since a released type must stay in its package.
package view

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
	"github.com/sunder/sunder/terrain"
)

// Frame is a twin of scene.Frame.
type Frame struct {
	Scene      string
	Hint       string
	Home       Camera
	Visit      int
	Pieces     []Piece
	Lines      []Line
	Sheets     []Sheet
	Particles  []Particle
	Labels     []Label
	Knobs      []KnobKeys
	Legend     []Swatch
	Counters   []Counter
	Planar     bool
	Tiers      bool
	Solo       bool
	Walker     *Walker
	Jolt       float32
	Terrain    *terrain.Volume
	Preview    *Preview
	Projectile string
	Charge     float32
	Tier       slicer.Tier
	LastCut    time.Duration
	Notice     string
	Alarm      bool
	Slow       bool
	Paused     bool
	Debug      string
	Wireframe  bool
}

// Camera is a twin of scene.Camera.
type Camera struct {
	Target   mgl32.Vec3
	Yaw      float32
	Pitch    float32
	Distance float32
}

// Pose is a twin of scene.Pose.
type Pose struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
}

// Piece is a twin of scene.Piece.
type Piece struct {
	Name               string
	Mesh               *mesh.Mesh
	Pose               Pose
	Previous           Pose
	Skin, PreviousSkin mesh.Pose
	Grain              assets.Grain
	Ground             bool
	Scenery            bool
	Cut                mgl32.Vec4
	Heat               float32
	Fade               float32
	Paving             float32
}

// Line is a twin of scene.Line.
type Line struct {
	From, To mgl32.Vec3
	Color    mgl32.Vec4
	Width    float32
	XRay     bool
}

// Sheet is a twin of scene.Sheet.
type Sheet struct {
	Corners [3]mgl32.Vec3
	Colors  [3]mgl32.Vec4
	Motion  [3]mgl32.Vec3
	XRay    bool
}

// Particle is a twin of scene.Particle.
type Particle struct {
	Position mgl32.Vec3
	Streak   mgl32.Vec3
	Color    mgl32.Vec4
	Radius   float32
	Glows    bool
}

// Label is a twin of scene.Label.
type Label struct {
	At   mgl32.Vec3
	Text string
}

// Swatch is a twin of scene.Swatch.
type Swatch struct {
	Color mgl32.Vec4
	Text  string
}

// KnobKeys is a twin of scene.KnobKeys.
type KnobKeys struct {
	Keys  string
	Label string
}

// Counter is a twin of scene.Counter.
type Counter struct {
	Name  string
	Value int
}

// Walker is a twin of scene.Walker.
type Walker struct {
	Eye, PreviousEye mgl32.Vec3
}

// Preview is a twin of scene.Preview.
type Preview struct {
	Land terrain.Land
	Grid terrain.Grid
}
