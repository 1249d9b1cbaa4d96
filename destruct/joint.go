package destruct

import (
	"errors"
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/physics"
)

// JointID names a joint in one world, whichever pieces it has passed to. A stale one is harmless.
type JointID struct{ key store.ID }

// MarshalText is as for an [ID].
func (id JointID) MarshalText() ([]byte, error) { return ID(id).MarshalText() }

// UnmarshalText reads what [JointID.MarshalText] gave.
func (id *JointID) UnmarshalText(text []byte) error { return (*ID)(id).UnmarshalText(text) }

// Joint is a joint as it is now.
type Joint struct {
	ID     JointID
	A, B   ID         // B is zero for the world
	Anchor mgl32.Vec3 // in the world

	// Force, in N at the anchor, and Torque, in N·m about it, are what it did to B in the last step in which it was awake.
	Force, Torque mgl32.Vec3
}

// Join ties two pieces together at an anchor in the world, as they are now; a zero b is the world itself.
// The definition gives the kind, the limits, the spring and the motor, about or along the axis, and its own bodies and frames are ignored.
// A [physics.Distance] joint holds b at anchor + axis; with no travel, spring or motor it is a rope of that length.
// When a piece is cut or broken, the joint passes to the part that holds its anchor.
func (w *World) Join(a, b ID, anchor, axis mgl32.Vec3, def physics.JointDef) (JointID, error) {
	a.key, b.key = w.ground.Lay(a.key), w.ground.Lay(b.key)
	first, second := w.limbAt(a, anchor), w.limbAt(b, anchor)
	if def.Kind == physics.Distance {
		second = w.limbAt(b, anchor.Add(axis))
	}
	if first == nil || second == nil && b != (ID{}) {
		return JointID{}, ErrNoPiece
	}
	if first.Role == store.Sensor || second != nil && second.Role == store.Sensor {
		return JointID{}, errors.New("a sensor can't be joined")
	}
	key, err := w.joints.Join(first, second, anchor, axis, def)
	return JointID{key}, err
}

// Unjoin removes a joint.
func (w *World) Unjoin(id JointID) { w.joints.Remove(id.key) }

// SetMotor changes a joint's motor, for whichever pieces it passes to. An error changes nothing.
func (w *World) SetMotor(id JointID, motor physics.Motor) error {
	return w.joints.SetMotor(id.key, motor)
}

// Joints yields every joint, those within ragdolls included. The loop may add and remove them.
func (w *World) Joints() iter.Seq[Joint] {
	return func(yield func(Joint) bool) {
		for j := range w.joints.All() {
			if !yield(Joint{JointID{j.ID}, ID{j.A.PieceID()}, ID{j.Other()}, j.Anchor, j.Force, j.Torque}) {
				return
			}
		}
	}
}
