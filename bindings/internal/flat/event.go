package flat

import (
	"slices"
	"strings"

	"github.com/sunder/sunder/destruct"
)

// EventKind says what happened.
type EventKind uint32

// Names are those of [destruct.EventKind], which has a number for a name past its last.
func (EventKind) Names() []string {
	names := []string{""}
	for kind := destruct.Added; !strings.HasPrefix(kind.String(), "event "); kind++ {
		names = append(names, kind.String())
	}
	return names
}

// Event is something that happened. It describes its piece, since that may be gone by now.
type Event struct {
	Kind     EventKind
	Piece    ID
	Other    ID   // that it struck, touched or was bonded to
	Children []ID // that it became
	Tag      Tag
	Material string
	Mass     float32 // kg
	Size     float32 // m
	Point    Vec3
	Normal   Vec3
	Velocity Vec3
	Speed    float32 // m/s of an impact
	Energy   float64 // J
	Error    string  // why it "failed"
}

// EventOptions choose among events, of which a collapse has thousands in a step.
type EventOptions struct {
	Kinds []EventKind // with none, all are given
}

// Events returns what happened in the last step, and in the calls that led up to it.
func (w *World) Events(options EventOptions) (events []Event) {
	for _, e := range w.native.Events() {
		if options.Kinds != nil && !slices.Contains(options.Kinds, EventKind(e.Kind)) {
			continue
		}
		event := Event{
			Kind: EventKind(e.Kind), Piece: idOf(e.Piece), Other: idOf(e.Other), Children: each(e.Children, idOf),
			Tag: Tag(e.Tag), Material: nameOf(e.Material), Mass: e.Mass, Size: e.Size,
			Point: e.Point, Normal: e.Normal, Velocity: e.Velocity, Speed: e.Speed, Energy: e.Energy,
		}
		if e.Err != nil {
			event.Error = e.Err.Error()
		}
		events = append(events, event)
	}
	return events
}
