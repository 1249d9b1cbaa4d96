package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics/internal/mover"
	"github.com/sunder/sunder/physics/internal/query"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Mover is a character: an upright capsule that [World.Move] walks through a world. The zero value is a person
// at the origin. It holds no pointer, so a copy is a saved state, good in any clone of the world.
// Until [World.Embody] gives it a body, it has no weight and nothing meets it.
type Mover struct {
	Position mgl32.Vec3 // of its feet; set it to teleport
	// Velocity is how fast it last moved, in m/s. Off the ground, y is carried into
	// the next move, and a game may change it for a ladder or a second jump.
	Velocity mgl32.Vec3

	Radius     float32 // m; zero means 0.3
	Height     float32 // m; zero means 1.8, and less than twice the radius makes a ball
	StepHeight float32 // m that it steps up or down; zero means 0.35
	MaxSlope   float32 // radians from level on which it can stand; zero means 50°
	Strength   float32 // N with which it pushes dynamic bodies; zero means 600
	Filter     Filter
	// Debris is the layers in which it meets a dynamic body that is 1.5 m across both ways, whatever its filter ignores.
	Debris uint32

	Body      BodyID  // see [World.Embody]
	Mass      float32 // kg; zero means 80
	Endurance float32 // N with which it can be squeezed; zero means 50 for each kilogram

	OnGround bool
	Ground   Hit     // what it stands on, if it is on the ground
	Turned   float32 // radians about y by which the ground turned it in the last move, for a camera to follow
	// Crushed says that something has squeezed it past its endurance, and is passing through it. Crush is that thing, after the first such move.
	Crushed bool
	Crush   Hit

	memory mover.Memory
}

// What a mover gets when it leaves a field zero.
const (
	defaultMoverRadius = 0.3
	defaultMoverHeight = 1.8
	defaultStepHeight  = 0.35
	defaultMaxSlope    = 50 * math.Pi / 180
	defaultStrength    = 600
	defaultMoverMass   = 80
	defaultEndurance   = 50 // N for each kilogram
)

// minMoverRadius is in metres. A move's tolerances are a millimetre.
const minMoverRadius = 0.01

func (m *Mover) check(velocity mgl32.Vec3) error {
	switch {
	case m == nil:
		return errors.New("physics: no mover")
	case !tuning.InRange(m.Position) || !geom.Finite(velocity[:]...) || !geom.Finite(m.Velocity[1]):
		return fmt.Errorf("physics: a mover can't be at %v, going at %v and asked for %v", m.Position, m.Velocity, velocity)
	case !tuning.InRange(mgl32.Vec3{m.Radius, m.Height, m.StepHeight}) || min(m.Radius, m.Height, m.StepHeight) < 0 || m.Radius > 0 && m.Radius < minMoverRadius:
		return fmt.Errorf("physics: a mover can't have radius %v, height %v and step height %v", m.Radius, m.Height, m.StepHeight)
	case !(m.MaxSlope >= 0 && m.MaxSlope < math.Pi/2 && m.Strength >= 0):
		return fmt.Errorf("physics: a mover can't have slope %v and strength %v", m.MaxSlope, m.Strength)
	case !(m.Mass >= 0 && m.Mass <= tuning.MaxMass && m.Endurance >= 0):
		return fmt.Errorf("physics: a mover can't have mass %v and endurance %v", m.Mass, m.Endurance)
	}
	return nil
}

// Move walks a mover for dt seconds, which is cut to 0.1. Call it once after each [World.Step].
//
// The velocity's x and z are the walk that is wanted, in m/s over the ground. A positive y is a jump at that speed over the ground,
// taken only from the ground; the y of the world's gravity brings it down. The mover is carried by what it stands on, gets out of
// what overlaps it, pushes dynamic bodies, slides along walls, climbs steps and slopes, and keeps to the ground on the way down.
//
// Settings or a velocity that are out of range are an error that changes nothing.
func (w *World) Move(m *Mover, velocity mgl32.Vec3, dt float32) error {
	if err := m.check(velocity); err != nil {
		return err
	}
	if !(dt >= tuning.MinStep) {
		return nil
	}
	w.connect()
	m.take(w.movers.Move(w.bodies.Find(m.Body.id), m.settings(), m.state(), velocity, min(float64(dt), tuning.MaxStep)))
	return nil
}

// Embody gives a mover a body, which it loads its ground with, and by which other bodies, rays, casts and movers meet it.
// An impulse on that body throws the mover. Call it again after a teleport, or a change of size, mass or filter, and
// remove the body with [World.Remove]. If the mover's Body names one already, that becomes the capsule.
//
// A ray or a cast that starts in the mover doesn't meet it, a body that starts in it passes out, and no overlap lists it.
func (w *World) Embody(m *Mover) error {
	shape, mass, err := m.Collider()
	if err != nil {
		return err
	}
	if w.edit(m.Body) == nil {
		m.Body, err = w.Add(BodyDef{Shape: shape, Mass: mass, State: State{Position: m.Position}})
	}
	b, settings := w.edit(m.Body), m.settings()
	switch {
	case err != nil:
		return err
	case b.Kind != rigid.Dynamic || b.Sensor || b.Disabled:
		return errors.New("physics: a mover's body must be dynamic and enabled, and no sensor")
	}
	if err := w.SetShape(m.Body, shape, mass); err != nil {
		return err
	}
	b.Filter = settings.Meeting()
	w.movers.Adopt(b, settings, m.state())
	return nil
}

// Collider returns the shape and the mass of a mover's body, about its middle.
func (m *Mover) Collider() (*Shape, mesh.Mass, error) {
	const gyration = 1000 // m: so much that nothing turns it
	if err := m.check(mgl32.Vec3{}); err != nil {
		return nil, mesh.Mass{}, err
	}
	radius, halfLength := m.settings().BodyCapsule()
	shape, err := Capsule(float32(radius), float32(halfLength))
	total := cmp.Or(m.Mass, defaultMoverMass)
	inertia := total * gyration * gyration
	return shape, mesh.Mass{Total: total, Inertia: mgl32.Diag3(mgl32.Vec3{inertia, inertia, inertia})}, err
}

// Bounds returns the corners of the box around a mover.
func (m *Mover) Bounds() (low, high mgl32.Vec3) {
	s, feet := m.settings(), geom.From(m.Position)
	return feet.Sub(geom.V(s.Radius, 0, s.Radius)).Vec3(), feet.Add(geom.V(s.Radius, s.Height, s.Radius)).Vec3()
}

// MoversAt returns the bodies of the movers that a point is in, which are those that a ray from there doesn't meet.
func (w *World) MoversAt(point mgl32.Vec3) (ids []BodyID) {
	w.space().MoversAt(geom.From(point), func(b *rigid.Body) { ids = append(ids, BodyID{b.ID}) })
	return sortedIDs(ids)
}

// OverlapMovers is [World.OverlapWith] for the bodies of movers, which that leaves out.
func (w *World) OverlapMovers(shape *Shape, position mgl32.Vec3, rotation mgl32.Quat, filter Filter) (ids []BodyID) {
	w.eachOverlap(shape, position, rotation, &filter, func(b *rigid.Body, _ int32) {
		if b.Mover {
			ids = append(ids, BodyID{b.ID})
		}
	})
	return sortedIDs(ids)
}

// Unearth brings a mover that is behind a [Surface] out to the nearest free place, above or beside it.
// [World.Move] does so when the ground that the mover stood on is replaced. A surface may be a mere
// sheet overhead, so call this when you know that solid ground has covered a mover in any other way.
func (w *World) Unearth(m *Mover) {
	if m.check(mgl32.Vec3{}) == nil {
		m.take(w.movers.Unearth(w.edit(m.Body), m.settings(), m.state()))
	}
}

// SensorsAround returns the sensors that a mover is in, by its filter, in an order that depends only on their IDs.
// [World.Crossings] has only the movers that have bodies.
func (w *World) SensorsAround(m *Mover) []BodyID {
	if m.check(mgl32.Vec3{}) != nil {
		return nil
	}
	settings := m.settings()
	radius, height := settings.Radius, settings.Height
	capsule := shape.Part{Centre: geom.V(0, float64(height/2), 0), Half: geom.V(0, float64(height/2)-radius, 0), Inner: radius, Outer: height / 2}
	probe := rigid.Body{Filter: settings.Filter}
	probe.SetPose(m.Position, mgl32.Quat{})
	var ids []BodyID
	for _, index := range w.sensors.Sensors {
		if b := w.bodies.At(index); w.space().OverlapsBody(&capsule, &probe, b) {
			ids = append(ids, BodyID{b.ID})
		}
	}
	return sortedIDs(ids)
}

func (m *Mover) settings() mover.Settings {
	radius := float64(cmp.Or(m.Radius, defaultMoverRadius))
	return mover.Settings{
		Radius:     radius,
		Height:     max(float64(cmp.Or(m.Height, defaultMoverHeight)), 2*radius),
		StepHeight: float64(cmp.Or(m.StepHeight, defaultStepHeight)),
		MaxSlope:   float64(cmp.Or(m.MaxSlope, defaultMaxSlope)),
		Strength:   float64(cmp.Or(m.Strength, defaultStrength)),
		Endurance:  float64(cmp.Or(m.Endurance, defaultEndurance*cmp.Or(m.Mass, defaultMoverMass))),
		Filter:     rigid.Filter(m.Filter),
		Debris:     m.Debris,
	}
}

func (m *Mover) state() mover.State {
	ground := query.Hit{Body: m.Ground.Body.id, Point: m.Ground.Point, Normal: m.Ground.Normal, Distance: m.Ground.Distance, Part: m.Ground.Part}
	return mover.State{Position: m.Position, Velocity: m.Velocity, OnGround: m.OnGround, Ground: ground, Turned: m.Turned, Memory: m.memory}
}

func (m *Mover) take(s mover.State) {
	m.Position, m.Velocity, m.Turned = s.Position, s.Velocity, s.Turned
	m.OnGround, m.Ground, m.memory = s.OnGround, hitOf(s.Ground), s.Memory
	m.Crushed, m.Crush = s.Crushed, hitOf(s.Crush)
}
