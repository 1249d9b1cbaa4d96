package flat

import (
	"fmt"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/physics"
)

// MoverDef describes someone who walks: an upright capsule that climbs stairs, rides platforms and pushes what is loose.
type MoverDef struct {
	Position   Vec3    // of its feet
	Radius     float32 // m; zero means 0.3
	Height     float32 // m; zero means 1.8
	StepHeight float32 // m; zero means 0.35
	MaxSlope   float32 // radians; zero means 50°
	Strength   float32 // N with which it pushes; zero means 600
	Mass       float32 // kg; zero means 80
	Tag        Tag
	Filter
}

func (d MoverDef) native() destruct.MoverDef {
	return destruct.MoverDef{
		Position: d.Position, Radius: d.Radius, Height: d.Height, StepHeight: d.StepHeight, MaxSlope: d.MaxSlope,
		Strength: d.Strength, Mass: d.Mass, Tag: uint64(d.Tag), Filter: physics.Filter(d.Filter),
	}
}

// AddMover adds a mover, which [World.Walk] and [World.Jump] steer.
func (w *World) AddMover(def MoverDef) (ID, error) {
	id, err := w.native.AddMover(def.native())
	return idOf(id), err
}

// SetMover replaces a mover's whole definition, to teleport it or make it crouch.
func (w *World) SetMover(id ID, def MoverDef) error {
	return w.native.SetMover(id.native(), def.native())
}

// Mover is a mover as it is now.
type Mover struct {
	Position Vec3 // of its feet
	Velocity Vec3
	OnGround bool
	Ground   ID      // what it stands on
	Turned   float32 // radians about y by which that turned it in the last step
}

// Mover returns where a mover is.
func (w *World) Mover(id ID) (Mover, error) {
	m, found := w.native.Mover(id.native())
	if !found {
		return Mover{}, fmt.Errorf("no mover in this world has the ID %v", id.native())
	}
	return Mover{m.Position, m.Velocity, m.OnGround, idOf(m.Ground.Piece), m.Turned}, nil
}

// Walk sets the velocity at which a mover tries to go over the ground, until the next call.
func (w *World) Walk(id ID, velocity Vec3) error {
	w.native.Walk(id.native(), velocity)
	_, err := w.Mover(id)
	return err
}

// Jump makes a mover leave the ground in the next step, at a speed in m/s.
func (w *World) Jump(id ID, speed float32) error {
	w.native.Jump(id.native(), speed)
	_, err := w.Mover(id)
	return err
}
