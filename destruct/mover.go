package destruct

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/mover"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// MoverDef describes a player or anyone else who walks: an upright capsule that climbs stairs and
// slopes, slides along walls, rides platforms and pushes what is loose. The zero value is a person at the origin.
type MoverDef struct {
	Position   mgl32.Vec3 // of its feet
	Radius     float32    // m; zero means 0.3
	Height     float32    // m; zero means 1.8
	StepHeight float32    // m that it steps up or down; zero means 0.35
	MaxSlope   float32    // radians from level on which it can stand; zero means 50°
	Strength   float32    // N with which it pushes; zero means 600
	// Filter says what it meets. To walk through debris, ignore [Options.DebrisLayers].
	Filter physics.Filter
	Tag    uint64 // the game's own, for its events
}

// Mover is a mover as it is now.
type Mover struct {
	MoverDef
	Previous mgl32.Vec3 // its position a step ago, to draw between steps
	Velocity mgl32.Vec3 // in the last step
	OnGround bool
	Ground   Hit     // what it stands on; zero in the air, or if that has just gone
	Turned   float32 // radians about y by which the ground turned it in the last step, for a camera to follow
}

// AddMover adds a mover, which [World.Walk] and [World.Jump] steer and [World.Remove] removes.
// It is no piece: no blade, ray or overlap meets it, and nor does another mover. Sensors do report it.
func (w *World) AddMover(def MoverDef) (ID, error) {
	w.start()
	var m mover.Mover
	if err := w.defineMover(&m, def); err != nil {
		return ID{}, err
	}
	return ID{w.movers.Add(m)}, nil
}

// SetMover changes a mover at once, to teleport it, make it crouch or change what it meets.
// Start from the definition that [World.Mover] gives. A teleport ends any fall.
func (w *World) SetMover(id ID, def MoverDef) error {
	m := w.movers.Find(id.key)
	if m == nil {
		return errors.New("there is no such mover in this world")
	}
	return w.defineMover(m, def)
}

func (w *World) defineMover(m *mover.Mover, def MoverDef) error {
	capsule, previous := m.Capsule, m.Previous
	if def.Position != capsule.Position {
		capsule, previous = physics.Mover{Position: def.Position}, def.Position
	}
	capsule.Radius, capsule.Height, capsule.StepHeight = def.Radius, def.Height, def.StepHeight
	capsule.MaxSlope, capsule.Strength, capsule.Filter = def.MaxSlope, def.Strength, def.Filter
	// A move that takes no time only checks the settings.
	if err := w.bodies.Physics.Move(&capsule, mgl32.Vec3{}, 0); err != nil {
		return err
	}
	m.Capsule, m.Previous, m.Tag = capsule, previous, def.Tag
	return nil
}

// Mover returns a mover, or false if there is none.
func (w *World) Mover(id ID) (Mover, bool) {
	m := w.movers.Find(id.key)
	if m == nil {
		return Mover{}, false
	}
	c := &m.Capsule
	ground, _ := w.hitOf(c.Ground, c.OnGround)
	return Mover{
		MoverDef: MoverDef{c.Position, c.Radius, c.Height, c.StepHeight, c.MaxSlope, c.Strength, c.Filter, m.Tag},
		Previous: m.Previous, Velocity: c.Velocity, OnGround: c.OnGround, Ground: ground, Turned: c.Turned,
	}, true
}

// Walk sets the velocity at which a mover tries to go over the ground, in m/s, until the next call. Its y is ignored.
func (w *World) Walk(id ID, velocity mgl32.Vec3) {
	if m := w.movers.Find(id.key); m != nil && finite(velocity) {
		m.Wanted[0], m.Wanted[2] = velocity[0], velocity[2]
	}
}

// Jump makes a mover leave the ground at a speed in m/s in the next step. If it is in the air then, nothing happens.
func (w *World) Jump(id ID, speed float32) {
	if m := w.movers.Find(id.key); m != nil && geom.Finite(speed) {
		m.Wanted[1] = max(speed, 0)
	}
}
