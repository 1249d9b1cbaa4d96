package destruct

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics"
)

// Snapshot is a world at one moment, background work included. It is cheap,
// since it shares the meshes, hulls and terrain, and it never changes.
type Snapshot struct {
	world      uint32
	state      state
	unreported []Event
}

func (s *state) clone() state {
	twin := *s
	for _, system := range twin.systems() {
		system.unshare()
	}
	return twin
}

// Snapshot keeps the present moment, for undo or rollback. It waits for nothing.
func (w *World) Snapshot() *Snapshot {
	w.start()
	return &Snapshot{w.identity, w.clone(), slices.DeleteFunc(slices.Clone(w.events.pending), comesOrGoes)}
}

// Restore goes back to one of the world's own snapshots, from which it goes on bit for bit as it did
// before. IDs are valid as they were then. The next step's events list the pieces that came and went.
func (w *World) Restore(s *Snapshot) error {
	w.start()
	if s == nil || s.world != w.identity {
		return errors.New("the snapshot is not of this world")
	}
	w.events.pending = slices.DeleteFunc(w.events.pending, func(e Event) bool { return !comesOrGoes(e) })
	w.reportMissing(Removed, &s.state)
	abandoned := w.state
	w.state = s.state.clone()
	w.reportMissing(Added, &abandoned)
	w.events.pending = append(w.events.pending, s.unreported...)
	return nil
}

// comesOrGoes reports the events that a restore can't take back, since they follow what a renderer has been told.
func comesOrGoes(e Event) bool { return e.Kind == Added || e.Kind == Removed }

// reportMissing makes an event for each present piece that another state lacks.
func (w *World) reportMissing(kind EventKind, other *state) {
	for b := range w.bodies.all() {
		if b.isPiece() && other.bodies.find(b.id) == nil {
			w.events.add(w.eventOf(kind, b))
		}
	}
}

// Hash sums up the state. Two worlds that were given the same calls have the same hash, in one build.
func (w *World) Hash() uint64 {
	var sum digest
	for _, s := range w.systems() {
		s.hash(&sum)
	}
	return uint64(sum)
}

// digest is a running hash. IDs enter it by their slot alone, since the rest differs from world to world.
type digest uint64

// word mixes a value in with SplitMix64's multiplier, and a shift that brings high bits down.
func (d *digest) word(value uint64) {
	mixed := (uint64(*d) ^ value + 0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	*d = digest(mixed ^ mixed>>29)
}

func (d *digest) ints(values ...int) {
	for _, value := range values {
		d.word(uint64(value))
	}
}

func (d *digest) flags(values ...bool) {
	for _, set := range values {
		if set {
			d.word(1)
		} else {
			d.word(0)
		}
	}
}

func (d *digest) floats(values ...float32) {
	for _, value := range values {
		d.word(uint64(math.Float32bits(value)))
	}
}

func (d *digest) vectors(values ...mgl32.Vec3) {
	for _, v := range values {
		d.floats(v[:]...)
	}
}

func (d *digest) state(s physics.State) {
	d.vectors(s.Position, s.Rotation.V, s.Velocity, s.Spin)
	d.floats(s.Rotation.W)
}
