// Package destruct is a destructible world for any game: props go in; cuts, blows
// and steps happen; and pieces and events come out. It needs no cgo.
//
// Make a [World], [World.Add] a level and its props at true scale, and call [World.Step] once a
// frame. Then draw [World.Pieces], and read [World.Events] for what was severed, shattered or struck.
// Units are metres, kilograms, seconds and joules, and y is up.
//
// Slow work runs in the background, and lands a fixed number of steps after it starts: a cut
// within two, and a break within three. The step waits if the work is late. So for one build, the
// same calls give the same world, bit for bit, on any number of cores and at any speed of machine.
package destruct

import (
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// longestStep is the most that the physics takes at once, in seconds.
const longestStep = 0.1

// World holds pieces, and what acts on them. The zero value is an empty world with the
// default options. It holds nothing that needs closing, and is not safe for concurrent use.
type World struct {
	options Options
	gravity geom.Vec
	state

	// These outlast a restore, so that an ID never comes to name something else.
	identity uint32
	serial   uint32

	events   eventLog
	prepared propCache
}

// state is all that a snapshot keeps. Each field must be in systems.
type state struct {
	clock      clock
	jobs       jobs
	movers     movers
	bodies     bodies
	sensors    sensors
	joints     joints
	terrain    landscape
	characters characters
	pulls      pulls
	footing    footing
	structures structures
	breaker    breaker
	budget     budget
}

// A system is a part of the world that is stepped, hashed and copied with the rest.
// Systems name each other's bodies by ID and never by pointer, so each can be copied alone.
type system interface {
	// beforeStep runs ahead of the physics, even in a step that takes no time.
	beforeStep(w *World, dt float32)
	// afterStep runs once the physics has moved the bodies.
	afterStep(w *World, dt float32)
	hash(to *digest)
	// unshare is called on a plain copy, and replaces whatever it could change in the original.
	unshare()
}

// systems lists them in the order in which they step.
func (s *state) systems() []system {
	return []system{&s.clock, &s.jobs, &s.movers, &s.bodies, &s.sensors, &s.joints, &s.terrain, &s.characters, &s.pulls, &s.footing, &s.structures, &s.breaker, &s.budget}
}

// worldsMade gives each world an identity for its IDs.
var worldsMade atomic.Uint32

// NewWorld returns an empty world.
func NewWorld(options Options) *World {
	w := &World{options: options}
	w.start()
	return w
}

// start makes the zero world usable, and does nothing to any other.
func (w *World) start() {
	if w.identity != 0 {
		return
	}
	w.identity = worldsMade.Add(1)
	w.options = w.options.withDefaults()
	w.gravity = geom.V(0, -9.81, 0)
	if given := w.options.Physics.Gravity; given != nil && finite(*given) {
		w.gravity = geom.From(*given)
	}
	w.bodies.physics = physics.NewWorld(w.options.Physics)
	w.breaker.source.Seed(w.options.Seed, 1)
}

// Gravity returns the acceleration of free fall.
func (w *World) Gravity() mgl32.Vec3 {
	w.start()
	return w.gravity.Vec3()
}

// Step lands the background work that is due, and advances the world by dt seconds, or 0.1 at most.
// If dt is not positive the work still lands but nothing moves, which suits a paused game.
func (w *World) Step(dt float32) {
	w.start()
	if !(dt > 0) {
		dt = 0
	}
	dt = min(dt, longestStep)
	systems := w.systems()
	for _, s := range systems {
		s.beforeStep(w, dt)
	}
	if dt > 0 {
		w.bodies.physics.Step(dt)
		for _, s := range systems {
			s.afterStep(w, dt)
		}
	}
	w.events.publish()
}

// clock counts the time that has been simulated.
type clock struct {
	steps   int // in which time passed
	seconds float64
}

func (*clock) beforeStep(*World, float32) {}

func (c *clock) afterStep(_ *World, dt float32) {
	c.steps++
	c.seconds += float64(dt)
}

// hash leaves the clock out, so that a world in which nothing happens keeps its hash.
func (*clock) hash(*digest) {}

func (*clock) unshare() {}

func finite(vectors ...mgl32.Vec3) bool {
	for _, v := range vectors {
		if !geom.Finite(v[:]...) {
			return false
		}
	}
	return true
}
