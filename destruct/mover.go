package destruct

import (
	"errors"

	"github.com/go-gl/mathgl/mgl32"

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
	Mass       float32    // kg; zero means 80
	Endurance  float32    // N with which it can be squeezed before it is [Crushed]; zero means 50 for each kilogram
	// Filter says what it meets. To walk through debris, ignore [Options.DebrisLayers]:
	// it still meets a loose floor or wall, which is anything 1.5 m across both ways.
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
	Crushed  bool    // what has crushed it is still in it
}

// AddMover adds a mover, which [World.Walk] and [World.Jump] steer and [World.Remove] removes.
//
// It loads what it stands on. Bodies, blasts, sensors and other movers meet it, and so do rays, casts and shots, unless they
// start inside it. It has [Struck] and [Crushed] events. But it is no piece: no blade cuts it, and [World.Overlap] leaves it out.
func (w *World) AddMover(def MoverDef) (ID, error) {
	w.start()
	if err := w.ground.CheckRange(def.Position); err != nil {
		return ID{}, err
	}
	key, err := w.movers.Add(w.capsuleOf(def, physics.Mover{}), def.Tag)
	return ID{key}, err
}

// SetMover changes a mover at once, to teleport it, make it crouch or change what it meets.
// Start from the definition that [World.Mover] gives. A teleport ends any fall.
func (w *World) SetMover(id ID, def MoverDef) error {
	m := w.movers.Find(id.key)
	if m == nil {
		return errors.New("there is no such mover in this world")
	}
	if err := w.ground.CheckRange(def.Position); err != nil {
		return err
	}
	return w.movers.Set(m, w.capsuleOf(def, m.Capsule), def.Tag)
}

// capsuleOf returns a capsule with a definition's settings. It goes on as it was, unless it has been teleported.
func (w *World) capsuleOf(def MoverDef, c physics.Mover) physics.Mover {
	if def.Position != c.Position {
		c = physics.Mover{Position: def.Position}
	}
	c.Radius, c.Height, c.StepHeight, c.MaxSlope = def.Radius, def.Height, def.StepHeight, def.MaxSlope
	c.Strength, c.Mass, c.Endurance = def.Strength, def.Mass, def.Endurance
	c.Filter, c.Debris = def.Filter, w.bodies.DebrisLayers
	return c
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
		MoverDef: MoverDef{c.Position, c.Radius, c.Height, c.StepHeight, c.MaxSlope, c.Strength, c.Mass, c.Endurance, c.Filter, w.bodies.Find(m.ID).Tag},
		Previous: m.Previous, Velocity: c.Velocity, OnGround: c.OnGround, Ground: ground, Turned: c.Turned, Crushed: c.Crushed,
	}, true
}

// OverlapMovers is [World.Overlap] for movers, to find who is within reach of a blow or a trap.
func (w *World) OverlapMovers(shape *physics.Shape, position mgl32.Vec3, rotation mgl32.Quat, filter physics.Filter) (ids []ID) {
	w.start()
	for _, handle := range w.bodies.Physics.OverlapMovers(shape, position, rotation, filter) {
		ids = append(ids, ID{w.bodies.Of(handle).ID})
	}
	return ids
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
