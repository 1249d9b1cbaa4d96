package store

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// Role says what a body is to the game.
type Role uint8

// The roles.
const (
	Prop     Role = iota // a piece by itself
	Chunk                // a piece of the terrain's surface
	Limb                 // a part of a character, whose first limb stands for it
	Sensor               // no piece at all
	Compound             // no piece either: it moves the parts of a structure that fall as one
	Mover                // no piece either: the capsule of one who walks
)

// Phase says what may happen to a body next.
type Phase uint8

// The phases.
const (
	Active    Phase = iota
	Claimed         // a job is cutting or breaking it, and it moves meanwhile
	Suspended       // it is out of the simulation until a job lands
	Fading          // it is on its way out, and breaks no further
	Disabled        // the game has taken it out of the simulation
)

// Body is a geometry in the world. What only some bodies have is kept by the system that needs it.
type Body struct {
	*prop.Traits   `state:"shared,required"`
	*prop.Geometry `state:"shared,required"`

	ID     ID
	Handle physics.BodyID
	Role   Role
	Phase  Phase
	Job    job.Ticket // that it waits for, if it is claimed or suspended
	Fade   float32    // from 0 to 1

	State    physics.State
	Previous physics.State // as the last step found it
	Fixed    bool
	Original bool // the game added it by itself, as it is
	Dozing   bool // the game knows it to be asleep
	Debris   bool // it counts against the budget while it is loose

	Born   float64      // s on the clock
	Breaks int          // in its ancestry, since it was last cut
	Cut    slicer.Plane // that made it, if one did

	// Origin is the whole that it was last cut, broken or regrouped from, if any, and LeftOrigin is when, on the clock.
	Origin     ID
	LeftOrigin float64

	// Group is the first limb of its character, or the compound that moves it while its own handle is disabled.
	Group ID
	// Members are the limbs of a first limb, or the parts of a compound in the order of its shape's.
	Members []ID
	// Rest is its pose in its structure's coordinates, which are the world's while that stands, and then its compound's.
	Rest geom.Pose
}

// Rigid returns the body's mass and motion.
func (b *Body) Rigid() dynamics.Body {
	return dynamics.Body{State: b.State, Mass: b.Mass, Fixed: b.Fixed}
}

// RigidBefore is [Body.Rigid] as the last step found it.
func (b *Body) RigidBefore() dynamics.Body {
	return dynamics.Body{State: b.Previous, Mass: b.Mass, Fixed: b.Fixed}
}

// Frame takes the mesh's coordinates to the world's.
func (b *Body) Frame() geom.Pose { return geom.FromPose(b.State.Position, b.State.Rotation) }

// Waiting reports whether a job has the body.
func (b *Body) Waiting() bool { return b.Phase == Claimed || b.Phase == Suspended }

// Carried reports whether a compound moves the body.
func (b *Body) Carried() bool { return b.Role == Prop && b.Group != 0 }

// PieceID returns the ID by which the game knows the body.
func (b *Body) PieceID() ID {
	if b.Role == Limb {
		return b.Group
	}
	return b.ID
}

// Whole returns the ID of what the body collides as a part of: its compound, its character, or the terrain. Otherwise it is its own.
func (b *Body) Whole() ID {
	const terrain = ^ID(0)
	if b.Role == Chunk {
		return terrain
	}
	return cmp.Or(b.Group, b.ID)
}

// IsPiece reports whether the game sees the body as a piece.
func (b *Body) IsPiece() bool { return b.Drawn() && b.PieceID() == b.ID }

// Drawn reports whether the body is a piece, or a limb of one.
func (b *Body) Drawn() bool { return b.Role == Prop || b.Role == Chunk || b.Role == Limb }

// IsDebris reports whether the body counts against the budget. What is still fixed in place never does.
func (b *Body) IsDebris() bool { return b.Debris && !b.Fixed && !b.Carried() }

// Kind returns what moves the body in the physics.
func (b *Body) Kind() physics.Kind {
	switch {
	case !b.Fixed:
		return physics.Dynamic
	case b.Platform || b.Role == Limb:
		return physics.Kinematic
	default:
		return physics.Static
	}
}

// Claim marks a body as a job's, so that nothing else starts on it.
func (b *Body) Claim(ticket job.Ticket) {
	b.Phase = Claimed
	b.Job = ticket
}

// Nearest returns the body whose centre of mass is nearest a point. There must be one.
func Nearest(bodies []*Body, point geom.Vec) *Body {
	gap := func(b *Body) float64 { return b.Rigid().Centre().Sub(point).Len2() }
	return slices.MinFunc(bodies, func(a, b *Body) int { return cmp.Compare(gap(a), gap(b)) })
}

// PieceIDs returns the IDs of those bodies that are pieces.
func PieceIDs(bodies []*Body) []ID {
	ids := make([]ID, 0, len(bodies))
	for _, b := range bodies {
		if b.IsPiece() {
			ids = append(ids, b.ID)
		}
	}
	return ids
}

// SortBySlot puts bodies in the order of [Store.All], and drops repeats.
func SortBySlot(bodies []*Body) []*Body {
	slices.SortFunc(bodies, func(a, b *Body) int { return a.ID.Slot() - b.ID.Slot() })
	return slices.Compact(bodies)
}

// StateAt returns the state of what is at rest in a frame.
func StateAt(frame geom.Pose) physics.State {
	return physics.State{Position: frame.Position.Vec3(), Rotation: frame.Rotation.Quat32()}
}
