// Package physics moves rigid bodies in 3D: the pieces of cut and broken things.
//
// Build a [Shape], add bodies to a [World], call [World.Step], and then read
// their states and the step's impacts. Units are metres, kilograms, seconds and
// radians, and y is up. It works best for bodies from 1 cm to 100 m, in steps
// of 1/60 s or less. The same calls give the same results, bit for bit, on
// any processor and with any number of workers.
//
// The solver is the soft step of Erin Catto's Box2D and Box3D, and hulls collide by separating axes.
package physics

import (
	"errors"
	"iter"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/burial"
	"github.com/sunder/sunder/physics/internal/ccd"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/crowd"
	"github.com/sunder/sunder/physics/internal/island"
	"github.com/sunder/sunder/physics/internal/joint"
	"github.com/sunder/sunder/physics/internal/mover"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/sensor"
	"github.com/sunder/sunder/physics/internal/solve"
	"github.com/sunder/sunder/physics/internal/touch"
	"github.com/sunder/sunder/physics/internal/tuning"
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
	started     bool
	tag         uint32 `state:"local"` // goes into its IDs
	workerCount int    `state:"local"`

	bodies   rigid.Set
	joints   joint.Set
	broad    broad.Phase
	contacts contact.Graph
	islands  island.Set
	crowd    crowd.Set
	burial   burial.System
	sensors  sensor.Set
	watched  touch.Set
	movers   mover.Bodies

	// The events of the last step.
	impacts       []Impact
	crossings     []Crossing
	partCrossings []PartCrossing
	touches       []Touch
	broken        []JointID

	connected bool               `state:"scratch"`
	solver    solve.Solver       `state:"scratch"`
	guard     ccd.Guard          `state:"scratch"`
	strikes   strikes            `state:"scratch"`
	workers   task.Pool          `state:"scratch"`
	colliders []collide.Collider `state:"scratch"` // per worker
}

// NewWorld returns an empty world. It holds nothing that needs closing.
func NewWorld(options WorldOptions) *World {
	w := &World{workerCount: options.Workers}
	w.start(options)
	return w
}

func (w *World) start(options WorldOptions) {
	w.started, w.tag = true, worlds.Add(1)
	w.bodies.Gravity, w.islands.NoSleep = geom.V(0, -tuning.StandardGravity, 0), options.NoSleep
	if options.Gravity != nil && tuning.InRange(*options.Gravity) {
		w.bodies.Gravity = geom.From(*options.Gravity)
	}
}

// connect tells each system of those that it is built on. A copy of a world lacks those links, so all that changes one calls this first.
func (w *World) connect() {
	if w.connected {
		return
	}
	w.connected = true
	w.joints.Connect(&w.bodies)
	w.broad.Connect(&w.bodies, func(a, b int32) bool { return w.joints.Jointed(a, b) || w.movers.Passes(a, b) })
	w.contacts.Connect(&w.bodies, &w.broad)
	w.islands.Connect(&w.bodies, &w.broad, &w.contacts, &w.joints)
	w.crowd.Connect(&w.bodies, &w.broad)
	w.burial.Connect(&w.bodies, &w.broad, &w.contacts)
	w.sensors.Connect(&w.bodies, &w.broad)
	w.watched.Connect(&w.bodies, &w.broad, &w.contacts)
	w.movers.Connect(&w.bodies, &w.broad, &w.contacts, &w.islands)
	w.solver.Connect(&w.bodies, &w.broad, &w.contacts, &w.joints, &w.workers)
	w.guard = ccd.Guard{Bodies: &w.bodies, Broad: &w.broad, Contacts: &w.contacts}
}

// SetWorkers changes [WorldOptions.Workers], which affects no result.
func (w *World) SetWorkers(workers int) { w.workerCount = workers }

// Add makes a body, or reports what is wrong with the definition.
func (w *World) Add(def BodyDef) (BodyID, error) {
	made, err := newBody(&def)
	if err != nil {
		return BodyID{}, err
	}
	if !w.started {
		w.start(WorldOptions{})
	}
	w.connect()
	b := w.bodies.Add(&made, w.tag)
	if b.Sensor {
		w.sensors.Add(b.ID.Index)
	}
	if def.Watched {
		w.watched.Watch(b.ID.Index)
	}
	if def.Asleep {
		b.Stop()
		w.addProxies(b)
		w.islands.UnpairedSleeper = true
	} else {
		w.enter(b)
		w.burial.NoteAdded(b)
	}
	return BodyID{b.ID}, nil
}

// Remove deletes a body and its joints, and wakes whatever it touched or held.
func (w *World) Remove(id BodyID) {
	b := w.edit(id)
	if b == nil {
		return
	}
	for len(w.joints.Of(b.ID.Index)) > 0 {
		w.removeJoint(w.joints.At(w.joints.Of(b.ID.Index)[0]))
	}
	w.withdraw(b)
	if b.Sensor {
		w.sensors.Remove(b.ID.Index)
	}
	w.watched.Forget(b.ID.Index)
	w.movers.Forget(b)
	w.bodies.Remove(b)
}

// edit returns a body that is to be changed, or nil if the ID is stale.
func (w *World) edit(id BodyID) *rigid.Body {
	w.connect()
	return w.bodies.Find(id.id)
}

func (w *World) idOf(index int32) BodyID { return BodyID{w.bodies.At(index).ID} }

// Bodies yields every body, disabled ones too, in an order that follows from the calls so far.
// Removing bodies during the loop is safe; those that are added may be yielded or not.
func (w *World) Bodies() iter.Seq[BodyID] {
	return func(yield func(BodyID) bool) {
		for index := range int32(len(w.bodies.All.Items)) {
			if b := w.bodies.At(index); b.Shape != nil && !yield(BodyID{b.ID}) {
				return
			}
		}
	}
}

// Moving yields the bodies that are awake, and those that fell asleep in the last step: all that it can have moved.
// The cost doesn't depend on how many sleep. The loop must not change the world.
func (w *World) Moving() iter.Seq[BodyID] {
	return func(yield func(BodyID) bool) {
		for _, index := range w.bodies.Awake {
			if !yield(w.idOf(index)) {
				return
			}
		}
		for _, id := range w.islands.Stopped {
			if w.Asleep(BodyID{id}) && !yield(BodyID{id}) {
				return
			}
		}
	}
}

// UserData returns a body's [BodyDef.UserData], or zero if the ID is stale.
func (w *World) UserData(id BodyID) uint64 {
	if b := w.bodies.Find(id.id); b != nil {
		return b.UserData
	}
	return 0
}

// State returns a body's state, or false if the ID is stale.
func (w *World) State(id BodyID) (State, bool) {
	if b := w.bodies.Find(id.id); b != nil {
		return stateOf(b), true
	}
	return State{}, false
}

// Asleep reports whether a body exists and steps are leaving it where it is, as they always do a static or disabled one.
func (w *World) Asleep(id BodyID) bool {
	b := w.bodies.Find(id.id)
	return b != nil && !b.Awake()
}

// Clone returns an independent copy, which goes on bit for bit as the original would.
// The IDs that are valid now are valid in both; those that either makes later are foreign to the other.
// Shapes are shared. The cost follows the number of bodies and contacts.
func (w *World) Clone() *World {
	c := state.Clone(w)
	c.tag = worlds.Add(1)
	return c
}
