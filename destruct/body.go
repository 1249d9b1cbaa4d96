package destruct

import (
	"iter"
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// rollingResistance stops round shards from rolling for ever.
const rollingResistance = 0.03

// ID names a piece, a sensor or a mover in one world. The zero ID names none.
// One that is stale, or from another world, is harmless.
type ID struct {
	world, serial uint32
	slot          int32
}

// role says what a body is to the game.
type role uint8

const (
	prop    role = iota // a piece by itself
	chunk               // a piece of the terrain's surface
	limb                // a part of a character, whose first limb stands for it
	sensor              // no piece at all
	carrier             // no piece either: it moves the parts of a structure that fall as one
)

// phase says what may happen to a body next.
type phase uint8

const (
	active    phase = iota
	claimed         // a job is cutting or breaking it, and it moves meanwhile
	suspended       // it is out of the simulation until a job lands
	fading          // it is on its way out, and breaks no further
	disabled        // the game has taken it out of the simulation
)

// body is a geometry in the world.
type body struct {
	*traits
	*geometry
	id     ID
	owner  ID // for a limb: its character's first
	handle physics.BodyID
	role   role

	phase phase
	job   ticket  // that it waits for, if it is claimed or suspended
	fade  float32 // from 0 to 1

	state    physics.State
	previous physics.State // as the last step found it
	fixed    bool
	debris   bool

	born   float64      // s on the clock
	breaks int          // in its ancestry, since it was last cut
	cut    slicer.Plane // that made it, if one did
	strain strain
	spared int // the last step in which it broke through a structure, and so doesn't break itself

	membership
}

func (b *body) rigid() dynamics.Body {
	return dynamics.Body{State: b.state, Mass: b.mass, Fixed: b.fixed}
}

func (b *body) frame() geom.Pose { return geom.FromPose(b.state.Position, b.state.Rotation) }

func (b *body) waiting() bool { return b.phase == claimed || b.phase == suspended }

func (b *body) pieceID() ID {
	if b.role == limb {
		return b.owner
	}
	return b.id
}

func (b *body) isPiece() bool { return b.role != sensor && b.role != carrier && b.pieceID() == b.id }

// isDebris reports whether the body counts against the budget. What is still fixed in place never does.
func (b *body) isDebris() bool { return b.debris && !b.fixed && !b.carried() }

func (b *body) kind() physics.Kind {
	switch {
	case !b.fixed:
		return physics.Dynamic
	case b.platform || b.role == limb:
		return physics.Kinematic
	default:
		return physics.Static
	}
}

// bodies is the table of all bodies, and the physics that moves them.
type bodies struct {
	physics *physics.World
	slots   []*body // nil where free
	free    []int32
}

// find returns nil for an ID that names nothing here.
func (t *bodies) find(id ID) *body {
	if int(id.slot) < len(t.slots) && t.slots[id.slot] != nil && t.slots[id.slot].id == id {
		return t.slots[id.slot]
	}
	return nil
}

// of returns the body that has a handle in the physics, or nil if it has gone.
func (t *bodies) of(handle physics.BodyID) *body {
	slot := t.physics.UserData(handle)
	if slot < uint64(len(t.slots)) && t.slots[slot] != nil && t.slots[slot].handle == handle {
		return t.slots[slot]
	}
	return nil
}

// all yields the bodies in the order of their slots. The loop may add and remove them.
func (t *bodies) all() iter.Seq[*body] {
	return func(yield func(*body) bool) {
		for slot := range len(t.slots) {
			if slot < len(t.slots) && t.slots[slot] != nil && !yield(t.slots[slot]) {
				return
			}
		}
	}
}

func (t *bodies) nextSlot() int32 {
	if len(t.free) == 0 {
		t.free = append(t.free, int32(len(t.slots)))
		t.slots = append(t.slots, nil)
	}
	return t.free[len(t.free)-1]
}

func (t *bodies) drop(b *body) {
	t.physics.Remove(b.handle)
	t.slots[b.id.slot] = nil
	t.free = append(t.free, b.id.slot)
}

func (t *bodies) beforeStep(*World, float32) {
	for b := range t.all() {
		b.previous = b.state
	}
}

func (t *bodies) afterStep(w *World, _ float32) {
	for b := range t.all() {
		if b.kind() == physics.Static || b.carried() {
			continue
		}
		b.state, _ = t.physics.State(b.handle)
		if b.role == carrier && b.state != b.previous {
			t.carry(b)
		}
	}
	w.reportImpacts()
}

func (t *bodies) hash(to *digest) {
	for b := range t.all() {
		to.ints(int(b.id.slot), int(b.phase), b.breaks, b.strain.checks)
		to.flags(b.fixed, b.debris)
		to.state(b.state)
		to.floats(b.mass.Total, b.fade)
		to.vectors(b.mass.Centre)
	}
}

func (t *bodies) unshare() {
	t.physics = t.physics.Clone()
	t.free = slices.Clone(t.free)
	t.slots = slices.Clone(t.slots)
	for slot, b := range t.slots {
		if b != nil {
			t.slots[slot] = new(*b)
		}
	}
}

// insert gives a body its ID and hands it to the physics, unless that refuses it.
func (w *World) insert(b *body, asleep bool) error {
	table := &w.bodies
	slot := table.nextSlot()
	handle, err := table.physics.Add(physics.BodyDef{
		Kind: b.kind(), Shape: b.shape, State: b.state, Mass: b.mass, UserData: uint64(slot),
		Friction: float32(b.material.Friction), Restitution: float32(b.material.Restitution), Rolling: rollingResistance,
		Filter: w.filterOf(b), Sensor: b.role == sensor, Asleep: asleep,
		Damping: b.damping, SpinDamping: b.spinDamping, Locked: b.locked,
	})
	if err != nil {
		return err
	}
	w.serial++
	b.id = ID{w.identity, w.serial, slot}
	b.handle = handle
	b.born = w.clock.seconds
	b.state, _ = table.physics.State(handle)
	b.previous = b.state
	table.slots[slot] = b
	table.free = table.free[:len(table.free)-1]
	if b.role == prop || b.role == chunk {
		w.events.add(w.eventOf(Added, b))
	}
	return nil
}

func (w *World) filterOf(b *body) physics.Filter {
	filter := b.filter
	if b.isDebris() && w.options.DebrisLayers != 0 {
		filter.Layers = w.options.DebrisLayers
	}
	return filter
}

// extract takes a piece out of the world, all its limbs included. Its mass is the caller's to account for.
func (w *World) extract(b *body) {
	w.sensors.end(w, func(v visit) bool { return v.sensor == b.id || v.piece == b.pieceID() })
	if b.role != sensor {
		w.events.add(w.eventOf(Removed, w.bodies.find(b.pieceID())))
	}
	w.structures.unbond(b)
	for _, part := range w.partsOf(b) {
		w.bodies.drop(part)
	}
	if b.role == limb {
		w.characters.forget(b.owner)
	} else if b.fixed {
		w.footing.shaken = true
	}
}

// discard takes a piece out of the world for good.
func (w *World) discard(b *body) {
	if b.role == carrier {
		for _, part := range w.bodies.carriedBy(b) {
			w.discard(part)
		}
		return
	}
	if !b.scenery {
		w.budget.massRemoved += float64(w.wholeMass(b))
	}
	w.extract(b)
}

// partsOf returns the bodies that come and go with one, itself among them.
func (w *World) partsOf(b *body) []*body {
	if b.role == limb {
		return w.limbsOf(w.characters.find(b.owner))
	}
	return []*body{b}
}

func (w *World) wholeMass(b *body) float32 {
	if b.role == limb {
		return w.characters.find(b.owner).Mass
	}
	return b.mass.Total
}

// claim marks a body as a job's, so that nothing else starts on it.
func (b *body) claim(job ticket) {
	b.phase = claimed
	b.job = job
}

// suspend claims a body and holds it still.
func (w *World) suspend(b *body, job ticket) {
	b.phase = suspended
	b.job = job
	w.bodies.physics.SetEnabled(b.handle, false)
}

// release frees a body from whatever job it waits for, which then leaves it alone.
func (w *World) release(b *body) {
	if b.phase == suspended {
		w.bodies.physics.SetEnabled(b.handle, true)
	}
	if b.waiting() {
		b.phase = active
		b.job = 0
	}
}

// collect releases and returns a body that has waited for a job. It is nil if the game has since taken it back.
func (w *World) collect(id ID, job ticket) *body {
	b := w.bodies.find(id)
	if b == nil || b.job != job {
		return nil
	}
	w.release(b)
	return b
}

// setState changes a body unless the physics refuses the state.
func (w *World) setState(b *body, state physics.State) error {
	if err := w.bodies.physics.SetState(b.handle, state); err != nil {
		return err
	}
	b.state, _ = w.bodies.physics.State(b.handle)
	if b.role == carrier {
		w.bodies.carry(b)
	}
	return nil
}

// accelerate adds a motion to a loose body. One that is not finite leaves it as it was.
func (w *World) accelerate(b *body, m dynamics.Motion) {
	if !b.fixed && !b.carried() {
		_ = w.setState(b, b.rigid().Plus(m))
	}
}
