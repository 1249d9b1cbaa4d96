package destruct

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

// EventKind says what happened to a piece.
type EventKind uint8

// The kinds of event, with the fields that each adds to those that describe the piece.
// Every piece has one Added and one Removed, whatever the cause, so those two are all that a renderer needs.
const (
	Added     = EventKind(store.Added)     // it came into the world, with its Mesh
	Removed   = EventKind(store.Removed)   // it left the world, and its ID is stale
	Severed   = EventKind(store.Severed)   // a blade parted it into Children: Normal of the plane, Tier, Took, and the Energy of the push
	Shattered = EventKind(store.Shattered) // a blow or a load broke it into Children: Point, and the Energy that the cracks took
	Struck    = EventKind(store.Struck)    // once for each impact with Other at over 1 m/s, which has an event too: Point, Normal out of it, Speed and Energy; a shot or a strike has no Other; a mover has it too, with no Mesh
	Crumbled  = EventKind(store.Crumbled)  // it turned to dust, or a part of it did, being too small, past the budget, or loose inside the terrain
	Refused   = EventKind(store.Refused)   // the blade's tier can't cap it: Tier is the lowest that can, and Err says so
	Failed    = EventKind(store.Failed)    // a cut, a break or an edit could not be made, and it is as it was: Err
	Loosened  = EventKind(store.Loosened)  // it was fixed, and has lost what held it
	Felled    = EventKind(store.Felled)    // a character went limp, and Children has what it became
	Unjoined  = EventKind(store.Unjoined)  // its joint with Other broke at Point
	Entered   = EventKind(store.Entered)   // it entered the sensor Other; a mover has this event too, with no Material
	Left      = EventKind(store.Left)      // it left the sensor Other, or one of them was removed
	Exploded  = EventKind(store.Exploded)  // there was an explosion of Energy at Point, which reached Size; it has no piece

	// These describe the terrain, and have no Piece. Children are the ground that came loose, and Mass is theirs.
	Dug      = EventKind(store.Dug)      // it was dug or built on at Point, within Size
	Cratered = EventKind(store.Cratered) // a blow of Energy left a crater at Point, Size across, that opens along Normal
	Slashed  = EventKind(store.Slashed)  // a blade cut it

	Cracked = EventKind(store.Cracked) // its bond with Other, across Normal at Point, gave way; or a blow knocked it out of its structure; or, with no Piece, the terrain broke under its own weight

	Slept = EventKind(store.Slept) // it came to rest, and steps will leave it alone
	Woke  = EventKind(store.Woke)  // it had been asleep, and moves again

	// Only a piece that is [PropDef.Watched] has these.
	Touched = EventKind(store.Touched) // it began to touch Other, however gently
	Parted  = EventKind(store.Parted)  // it ceased to touch Other, or one of them was removed or disabled; sleep parts nothing

	Crushed = EventKind(store.Crushed) // it is a mover, and Other has squeezed it past its endurance at Point, with Normal out of it

	Carved  = EventKind(store.Carved)  // a tool or a weapon took Mass out of it, within Size around Point; Children are what is left, the heaviest first
	Pierced = EventKind(store.Pierced) // a bullet came out of it at Point, along Normal, with Speed and Energy left
)

// String returns the kind's name, such as "severed".
func (k EventKind) String() string {
	names := [...]string{
		"added", "removed", "severed", "shattered", "struck", "crumbled", "refused", "failed", "loosened", "felled",
		"unjoined", "entered", "left", "exploded", "dug", "cratered", "slashed", "cracked", "slept", "woke", "touched", "parted", "crushed",
		"carved", "pierced",
	}
	if k < Added || int(k) > len(names) {
		return fmt.Sprintf("event %d", k)
	}
	return names[k-Added]
}

// Event is something that happened. It describes its piece in full, since that may be gone by now.
type Event struct {
	Kind     EventKind
	Piece    ID
	Children []ID
	Other    ID

	Tag      uint64
	Data     any
	Mesh     *mesh.Mesh
	Material *fracture.Material // shared with the world: don't change it
	Mass     float32            // kg
	Size     float32            // m along its longest side

	Point    mgl32.Vec3 // in the world; the piece's centre of mass unless the kind says otherwise
	Velocity mgl32.Vec3 // of the piece
	Normal   mgl32.Vec3
	Speed    float32 // m/s
	Energy   float64 // J
	Tier     slicer.Tier
	Took     time.Duration // by the slicer, on the clock: the one thing that differs from run to run
	Err      error
}

// Events returns what happened in the last step and in the calls that led up to it,
// in order. The slice is the world's, and holds until the next step.
func (w *World) Events() []Event { return w.events }

func (w *World) publishEvents() {
	clear(w.events) // or old events would keep their meshes alive
	w.events = w.events[:0]
	for i := range w.bodies.Events {
		w.events = append(w.events, eventOf(&w.bodies.Events[i]))
	}
	clear(w.bodies.Events)
	w.bodies.Events = w.bodies.Events[:0]
}

func eventOf(e *store.Event) Event {
	told := Event{
		Kind: EventKind(e.Kind), Piece: ID{e.Piece}, Children: idsOf(e.Children), Other: ID{e.Other}, Tag: e.Tag, Mesh: e.Mesh, Mass: e.Mass, Size: e.Size,
		Point: e.Point, Velocity: e.Velocity, Normal: e.Normal, Speed: e.Speed, Energy: e.Energy, Tier: e.Tier, Took: e.Took, Err: e.Err,
	}
	if e.Traits != nil {
		told.Data, told.Material = e.Traits.Data, &e.Traits.Material
	}
	return told
}
