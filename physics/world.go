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
	"iter"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

// WorldOptions configure a world. The zero value works.
type WorldOptions struct {
	Gravity *mgl32.Vec3 // m/s²; nil, or one that is not finite, means 9.81 down
	Workers int         // goroutines that share a step; zero means only the caller's
	NoSleep bool        // keep simulating bodies that are at rest
}

// worlds counts those that have been made. A world's number goes into its IDs, and affects nothing else.
var worlds atomic.Uint32

var errNoBody = errors.New("physics: no such body")

// World holds bodies and steps them. The zero value is an empty world with default options.
// It must not be copied, except by [World.Clone], and is not safe for concurrent use.
type World struct {
	tag     uint32 `state:"local"` // zero until it is first used
	gravity geom.Vec
	noSleep bool
	workers int     `state:"local"`
	dt      float64 // of the step in progress, or else the last one

	bodies   pool[body]
	proxies  pool[proxy]
	contacts pagedPool[contact]
	awake    []int32   // the bodies that move
	stopped  []BodyID  // those that fell asleep in the last step
	active   []int32   // the contacts of those bodies
	watches  []watch   // of those contacts
	outcomes []outcome `state:"scratch"` // likewise, during a step

	joints joints

	broadPhase
	sensing
	crowd   crowding
	agenda  agenda `state:"scratch"`
	solver  solver `state:"scratch"`
	crew    crew   `state:"scratch"`
	impacts []Impact

	islands  sets.Forest `state:"scratch"`
	restless []bool      `state:"scratch"` // per island root
}

// NewWorld returns an empty world. It holds nothing that needs closing.
func NewWorld(options WorldOptions) *World {
	w := new(World)
	w.start(options)
	return w
}

func (w *World) start(options WorldOptions) {
	w.tag, w.gravity, w.noSleep = worlds.Add(1), geom.V(0, -standardGravity, 0), options.NoSleep
	if options.Gravity != nil && inRange(*options.Gravity) {
		w.gravity = geom.From(*options.Gravity)
	}
	w.workers = options.Workers
}

// SetWorkers changes [WorldOptions.Workers].
func (w *World) SetWorkers(workers int) {
	w.workers = workers
	w.crew.hire(w, workers)
	if w.tag == 0 {
		w.tag = worlds.Add(1)
	}
}

// Add makes a body, or reports what is wrong with the definition.
func (w *World) Add(def BodyDef) (BodyID, error) {
	made, err := newBody(&def)
	if err != nil {
		return BodyID{}, err
	}
	if w.tag == 0 {
		w.start(WorldOptions{})
	}
	index := w.bodies.take()
	if int(index) == len(w.drifts) {
		w.drifts = append(w.drifts, drift{})
	}
	b := w.bodies.at(index)
	made.id, made.proxies = BodyID{index, b.id.generation + 1, w.tag}, b.proxies[:0]
	*b = made
	if b.sensor {
		w.sensors = append(w.sensors, index)
	}
	if def.Asleep {
		b.stop()
		w.addProxies(index)
		w.unpairedSleeper = true
	} else {
		w.enter(index)
		w.noteAddedUnder(b)
	}
	return b.id, nil
}

// Remove deletes a body and its joints, and wakes whatever it touched or held.
func (w *World) Remove(id BodyID) {
	b := w.find(id)
	if b == nil {
		return
	}
	w.removeJointsOf(id.index)
	w.withdraw(id.index)
	if b.sensor {
		w.sensors = slices.DeleteFunc(w.sensors, func(index int32) bool { return index == id.index })
	}
	b.shape = nil
	w.bodies.release(id.index)
}

func (w *World) find(id BodyID) *body {
	if int(id.index) < len(w.bodies.items) {
		if b := w.bodies.at(id.index); b.shape != nil && b.id == id {
			return b
		}
	}
	return nil
}

func (w *World) idOf(index int32) BodyID { return w.bodies.at(index).id }

// Bodies yields every body, disabled ones too, in an order that follows from the calls so far.
// Removing bodies during the loop is safe; those that are added may be yielded or not.
func (w *World) Bodies() iter.Seq[BodyID] {
	return func(yield func(BodyID) bool) {
		for index := range int32(len(w.bodies.items)) {
			if b := w.bodies.at(index); b.shape != nil && !yield(b.id) {
				return
			}
		}
	}
}

// Moving yields the bodies that are awake, and those that fell asleep in the last step: all that it can have moved.
// The cost doesn't depend on how many sleep. The loop must not change the world.
func (w *World) Moving() iter.Seq[BodyID] {
	return func(yield func(BodyID) bool) {
		for _, index := range w.awake {
			if !yield(w.idOf(index)) {
				return
			}
		}
		for _, id := range w.stopped {
			if w.Asleep(id) && !yield(id) {
				return
			}
		}
	}
}

// UserData returns a body's [BodyDef.UserData], or zero if the ID is stale.
func (w *World) UserData(id BodyID) uint64 {
	if b := w.find(id); b != nil {
		return b.userData
	}
	return 0
}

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
		return errNoBody
	}
	if err := state.check(); err != nil {
		return err
	}
	w.wakeNeighbours(b)
	b.setState(state)
	w.place(id.index)
	w.recountTurns(id.index)
	if !b.disabled {
		w.wake(id.index)
		w.wakeJointed(id.index)
	}
	return nil
}

// Asleep reports whether a body exists and steps are leaving it where it is, as they always do a static or disabled one.
func (w *World) Asleep(id BodyID) bool {
	b := w.find(id)
	return b != nil && !b.awake()
}

// Wake sets a sleeping body moving again, with all that it rests on or bears. Static and disabled bodies are ignored.
func (w *World) Wake(id BodyID) {
	if w.find(id) != nil {
		w.wake(id.index)
	}
}
