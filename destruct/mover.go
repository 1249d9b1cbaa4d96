package destruct

import (
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// moverSlot is in the ID of every mover, and is past the end of any table of bodies.
const moverSlot = math.MaxInt32

// ankle is the height, in metres, at which terrain that covers a mover may have buried it.
const ankle = 0.2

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
	var m mover
	if err := w.defineMover(&m, def); err != nil {
		return ID{}, err
	}
	w.serial++
	m.id = ID{w.identity, w.serial, moverSlot}
	w.movers.list = append(w.movers.list, m)
	return m.id, nil
}

// SetMover changes a mover at once, to teleport it, make it crouch or change what it meets.
// Start from the definition that [World.Mover] gives. A teleport ends any fall.
func (w *World) SetMover(id ID, def MoverDef) error {
	m := w.movers.find(id)
	if m == nil {
		return errors.New("there is no such mover in this world")
	}
	return w.defineMover(m, def)
}

func (w *World) defineMover(m *mover, def MoverDef) error {
	capsule, previous := m.capsule, m.previous
	if def.Position != capsule.Position {
		capsule, previous = physics.Mover{Position: def.Position}, def.Position
	}
	capsule.Radius, capsule.Height, capsule.StepHeight = def.Radius, def.Height, def.StepHeight
	capsule.MaxSlope, capsule.Strength, capsule.Filter = def.MaxSlope, def.Strength, def.Filter
	// A move that takes no time only checks the settings.
	if err := w.bodies.physics.Move(&capsule, mgl32.Vec3{}, 0); err != nil {
		return err
	}
	m.capsule, m.previous, m.tag = capsule, previous, def.Tag
	return nil
}

// Mover returns a mover, or false if there is none.
func (w *World) Mover(id ID) (Mover, bool) {
	m := w.movers.find(id)
	if m == nil {
		return Mover{}, false
	}
	c := &m.capsule
	ground, _ := w.hitOf(c.Ground, c.OnGround)
	return Mover{
		MoverDef: MoverDef{c.Position, c.Radius, c.Height, c.StepHeight, c.MaxSlope, c.Strength, c.Filter, m.tag},
		Previous: m.previous, Velocity: c.Velocity, OnGround: c.OnGround, Ground: ground, Turned: c.Turned,
	}, true
}

// Walk sets the velocity at which a mover tries to go over the ground, in m/s, until the next call. Its y is ignored.
func (w *World) Walk(id ID, velocity mgl32.Vec3) {
	if m := w.movers.find(id); m != nil && finite(velocity) {
		m.wanted[0], m.wanted[2] = velocity[0], velocity[2]
	}
}

// Jump makes a mover leave the ground at a speed in m/s in the next step. If it is in the air then, nothing happens.
func (w *World) Jump(id ID, speed float32) {
	if m := w.movers.find(id); m != nil && geom.Finite(speed) {
		m.wanted[1] = max(speed, 0)
	}
}

func (w *World) removeMover(id ID) {
	if m := w.movers.find(id); m != nil {
		w.enterSensors(m, nil)
		w.movers.list = slices.DeleteFunc(w.movers.list, func(other mover) bool { return other.id == id })
	}
}

type mover struct {
	id       ID
	tag      uint64
	capsule  physics.Mover
	previous mgl32.Vec3
	wanted   mgl32.Vec3 // y is a jump
	sensors  []ID       // that it is in; replaced and never changed, so snapshots share it
}

// movers step ahead of the bodies, whose states then include the pushes.
type movers struct{ list []mover }

func (t *movers) find(id ID) *mover {
	if at := slices.IndexFunc(t.list, func(m mover) bool { return m.id == id }); at >= 0 {
		return &t.list[at]
	}
	return nil
}

func (t *movers) beforeStep(*World, float32) {
	for i := range t.list {
		t.list[i].previous = t.list[i].capsule.Position
	}
}

func (t *movers) afterStep(w *World, dt float32) {
	for i := range t.list {
		m := &t.list[i]
		if ground := w.Terrain(); ground != nil && ground.Solid(m.capsule.Position.Add(mgl32.Vec3{0, ankle, 0})) {
			w.bodies.physics.Unearth(&m.capsule)
		}
		_ = w.bodies.physics.Move(&m.capsule, m.wanted, dt) // both were checked when they were set
		m.wanted[1] = 0
		var around []ID
		for _, handle := range w.bodies.physics.SensorsAround(&m.capsule) {
			around = append(around, w.bodies.of(handle).id)
		}
		w.enterSensors(m, around)
	}
}

// enterSensors reports how the sensors that a mover is now in differ from those that it was in.
func (w *World) enterSensors(m *mover, now []ID) {
	report := func(kind EventKind, these, unless []ID) {
		for _, sensor := range these {
			if !slices.Contains(unless, sensor) {
				w.events.add(Event{Kind: kind, Piece: m.id, Other: sensor, Tag: m.tag, Point: m.capsule.Position, Velocity: m.capsule.Velocity})
			}
		}
	}
	report(Left, m.sensors, now)
	report(Entered, now, m.sensors)
	m.sensors = now
}

func (t *movers) hash(to *digest) {
	for i := range t.list {
		m := &t.list[i]
		c := &m.capsule
		to.vectors(c.Position, c.Velocity, m.wanted)
		to.floats(c.Radius, c.Height, c.StepHeight, c.MaxSlope, c.Strength)
		to.ints(int(c.Filter.Layers), int(c.Filter.Ignores), len(m.sensors))
		to.flags(c.OnGround)
	}
}

func (t *movers) unshare() { t.list = slices.Clone(t.list) }
