// Package physics moves rigid bodies in 3D: the pieces of cut and broken things.
//
// Build a [Shape], add bodies to a [World], call [World.Step], and then read
// their states and the step's impacts. Units are metres, kilograms, seconds and
// radians, and y is up. It works best for bodies from 1 cm to 100 m, in steps
// of 1/60 s or less. For one build, the same calls give the same results, bit
// for bit, with any number of workers.
//
// The solver is the soft step of Erin Catto's Box2D and Box3D. Hulls collide
// by separating axes, as in Dirk Gregorius's "The Separating Axis Test between
// Convex Polyhedra" (GDC 2013).
package physics

import (
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/sets"
)

// WorldOptions configure a world. The zero value works.
type WorldOptions struct {
	Gravity *mgl32.Vec3 // m/s²; nil, or one that is not finite, means 9.81 down
	Workers int         // goroutines that share a step; zero means only the caller's
	NoSleep bool        // keep simulating bodies that are at rest
}

// World holds bodies and steps them. Make one with [NewWorld]. It is not safe for concurrent use.
type World struct {
	gravity geom.Vec
	noSleep bool
	dt      float64 // of the step in progress, or else the last one

	bodies   pool[body]
	proxies  pool[proxy]
	contacts pool[contact]
	awake    []int32 // the bodies that move
	active   []int32 // the contacts of those bodies
	spare    []*surfaceContact

	joints joints

	broadPhase
	solver  solver
	crew    crew
	impacts []Impact

	islands  sets.Forest
	restless []bool // per island root
}

// pool is a slice whose items keep their indices.
type pool[T any] struct {
	items []T
	free  []int32
}

// take returns the index of an unused item, which holds whatever it last did.
func (p *pool[T]) take() int32 {
	if last := len(p.free) - 1; last >= 0 {
		index := p.free[last]
		p.free = p.free[:last]
		return index
	}
	if len(p.items) == cap(p.items) {
		// A break adds thousands of contacts in one step, and append's small strides would copy them many times.
		p.items = slices.Grow(p.items, 2*len(p.items))
	}
	var zero T
	p.items = append(p.items, zero)
	return int32(len(p.items) - 1)
}

func (p *pool[T]) release(index int32) { p.free = append(p.free, index) }

func (p *pool[T]) at(index int32) *T { return &p.items[index] }

// NewWorld returns an empty world. It holds nothing that needs closing.
func NewWorld(options WorldOptions) *World {
	w := &World{gravity: geom.V(0, -standardGravity, 0), noSleep: options.NoSleep}
	if options.Gravity != nil && inRange(*options.Gravity) {
		w.gravity = geom.From(*options.Gravity)
	}
	w.crew.hire(w, options.Workers)
	return w
}

// Add makes a body, or reports what is wrong with the definition.
func (w *World) Add(def BodyDef) (BodyID, error) {
	made, err := newBody(&def)
	if err != nil {
		return BodyID{}, err
	}
	index := w.bodies.take()
	b := w.bodies.at(index)
	made.generation, made.proxies = b.generation+1, b.proxies[:0]
	*b = made
	for i := range b.shape.parts {
		b.proxies = append(b.proxies, w.addProxy(index, &b.shape.parts[i]))
	}
	w.place(b)
	w.wake(index)
	return w.idOf(index), nil
}

// Remove deletes a body and its joints, and wakes whatever it touched or held.
func (w *World) Remove(id BodyID) {
	b := w.find(id)
	if b == nil {
		return
	}
	w.wake(id.index)
	w.wakeNeighbours(b)
	w.removeJointsOf(id.index)
	for _, p := range b.proxies {
		w.removeProxy(p)
	}
	if b.awake() {
		w.unlistAwake(b)
	}
	b.shape = nil
	w.bodies.release(id.index)
}

func (w *World) find(id BodyID) *body {
	if int(id.index) < len(w.bodies.items) {
		if b := w.bodies.at(id.index); b.shape != nil && b.generation == id.generation {
			return b
		}
	}
	return nil
}

func (w *World) idOf(index int32) BodyID { return BodyID{index, w.bodies.at(index).generation} }

// State returns a body's state, or false if the ID is stale.
func (w *World) State(id BodyID) (State, bool) {
	if b := w.find(id); b != nil {
		return b.state(), true
	}
	return State{}, false
}

// SetState moves a body at once, and wakes it and whatever it touched. A static
// body ignores the velocities. A stale ID is an error that changes nothing.
func (w *World) SetState(id BodyID, state State) error {
	b := w.find(id)
	if b == nil {
		return errors.New("physics: no such body")
	}
	if err := state.check(); err != nil {
		return err
	}
	b.setState(state)
	w.place(b)
	w.wake(id.index)
	w.wakeNeighbours(b)
	w.wakeJointed(id.index)
	return nil
}

// Asleep reports whether a body exists and steps are leaving it where it is, as they always do a static one.
func (w *World) Asleep(id BodyID) bool {
	b := w.find(id)
	return b != nil && !b.awake()
}

// ApplyImpulse strikes a dynamic body with an impulse in N·s at a point in the
// world, and wakes it. Other bodies, and values that are not finite, are ignored.
func (w *World) ApplyImpulse(id BodyID, impulse, point mgl32.Vec3) {
	b, push := w.find(id), geom.From(impulse)
	if b == nil || b.kind != Dynamic || !push.Finite() || !inRange(point) {
		return
	}
	w.wake(id.index)
	b.velocity = capped(b.velocity.AddScaled(push, b.invMass), maxSpeed)
	b.spin = capped(b.spin.Add(b.invInertia.Apply(geom.From(point).Sub(b.centre).Cross(push))), maxSpin)
}
