package store

import (
	"errors"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// EventKind says what happened. Package destruct describes each.
type EventKind uint8

// The kinds of event.
const (
	Added EventKind = iota + 1
	Removed
	Severed
	Shattered
	Struck
	Crumbled
	Refused
	Failed
	Loosened
	Felled
	Unjoined
	Entered
	Left
	Exploded
	Dug
	Cratered
	Slashed
	Cracked
	Slept
	Woke
	Touched
	Parted
	Crushed
	Carved
	Pierced
)

// Event is something that happened, in a form that can be saved until the game is told of it.
type Event struct {
	Kind         EventKind
	Piece, Other ID
	Children     []ID

	Tag    uint64
	Traits *prop.Traits `state:"shared"`
	Mesh   *mesh.Mesh   `state:"shared"`

	Point, Velocity, Normal mgl32.Vec3
	Mass, Size, Speed       float32
	Energy                  float64
	Tier                    slicer.Tier
	Took                    time.Duration `state:"local"`
	Err                     error         `state:"local"`
	Fault                   string        // the text of Err, which is all that a save keeps
}

// ComesOrGoes reports the events that tell a renderer which pieces there are. They belong to no moment: a restore can't take them back.
func (e Event) ComesOrGoes() bool { return e.Kind == Added || e.Kind == Removed }

// Log is the events that the game has yet to be told of.
type Log []Event

// Add appends an event.
func (l *Log) Add(e Event) { *l = append(*l, e) }

// NewEvent describes something that has some traits.
func NewEvent(kind EventKind, t *prop.Traits) Event { return Event{Kind: kind, Tag: t.Tag, Traits: t} }

// Describe returns an event for the piece that a body is, or is a limb of.
func (s *Store) Describe(kind EventKind, b *Body) Event {
	e := NewEvent(kind, b.Traits)
	e.Piece = b.PieceID()
	e.Mesh, e.Mass, e.Size = b.Mesh, s.PieceMass(b), b.Size()
	e.Point, e.Velocity = b.Rigid().Centre().Vec3(), b.State.Velocity
	return e
}

// Report logs an event that has nothing to add to its description.
func (s *Store) Report(kind EventKind, b *Body) { s.Events.Add(s.Describe(kind, b)) }

// Missing returns an event for each piece that another store lacks.
func (s *Store) Missing(kind EventKind, other *Store) (events Log) {
	for b := range s.All() {
		if same := other.Find(b.ID); b.IsPiece() && (same == nil || same.Mesh != b.Mesh) {
			events.Add(s.Describe(kind, b))
		}
	}
	return events
}

// Fail reports an error from a body's job, if there is one.
func (s *Store) Fail(b *Body, err error) {
	if err != nil {
		s.Events.Add(Failure(s.Describe(Failed, b), err))
	}
}

// Failure returns an event that tells of an error.
func Failure(e Event, err error) Event {
	e.Kind, e.Err, e.Fault = Failed, err, err.Error()
	if refusal, ok := errors.AsType[*slicer.TierError](err); ok {
		e.Kind, e.Tier = Refused, refusal.Needed
	}
	return e
}

// ImpactEnergy returns the joules that a collision would take at some speed.
func ImpactEnergy(impact physics.Impact, speed float64) float64 {
	return fracture.ImpactEnergy(float64(impact.Mass), speed, float64(impact.Restitution))
}
