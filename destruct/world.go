// Package destruct is a destructible world for any game: props go in; cuts, blows
// and steps happen; and pieces and events come out. It needs no cgo.
//
// Make a [World], [World.Add] a level and its props at true scale, and call [World.Step] once a
// frame. Then draw [World.Pieces], and read [World.Events] for what was severed, shattered or struck.
// Units are metres, kilograms, seconds and joules, and y is up.
//
// Slow work runs in the background, and lands a fixed number of steps after it starts: a cut
// within two, and a break within three. The step waits if the work is late. So the same calls
// give the same world, bit for bit, on any processor, on any number of cores and at any speed of machine.
package destruct

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/budget"
	"github.com/sunder/sunder/destruct/internal/carving"
	"github.com/sunder/sunder/destruct/internal/character"
	"github.com/sunder/sunder/destruct/internal/cut"
	"github.com/sunder/sunder/destruct/internal/damage"
	"github.com/sunder/sunder/destruct/internal/grab"
	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/joint"
	"github.com/sunder/sunder/destruct/internal/meeting"
	"github.com/sunder/sunder/destruct/internal/mover"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/sight"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/strike"
	"github.com/sunder/sunder/destruct/internal/structure"
	"github.com/sunder/sunder/destruct/internal/weapon"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/state"
)

// longestStep is the most that the physics takes at once, in seconds.
const longestStep = 0.1

// World holds pieces, and what acts on them. The zero value is an empty world with the
// default options. It must not be copied, holds nothing that needs closing, and is not safe for concurrent use.
type World struct {
	systems

	events  []Event // of the last step
	shapes  prop.Shapes
	digests state.Digests
	sight   sight.Index
	carver  carving.Carver
}

// systems are all that a step changes. Package state copies, hashes and saves them by their declarations.
type systems struct {
	bodies     store.Store
	jobs       job.Queue
	movers     mover.System
	sensors    meeting.Sensors
	touches    meeting.Touches
	strikes    strike.System
	joints     joint.System
	ground     ground.System
	characters character.System
	grabs      grab.System
	structures structure.System
	cuts       cut.System
	damage     damage.System
	budget     budget.System
	weapons    weapon.System
}

type namedSystem struct {
	name  string
	state any
}

// named lists the systems, each after those that it is built on.
func (s *systems) named() []namedSystem {
	return []namedSystem{
		{"bodies", &s.bodies}, {"jobs", &s.jobs}, {"movers", &s.movers}, {"sensors", &s.sensors}, {"touches", &s.touches}, {"strikes", &s.strikes},
		{"joints", &s.joints}, {"terrain chunks", &s.ground},
		{"characters", &s.characters}, {"grabs", &s.grabs}, {"structures", &s.structures}, {"cuts", &s.cuts}, {"breaks", &s.damage}, {"debris", &s.budget},
		{"chips", &s.weapons},
	}
}

// NewWorld returns an empty world.
func NewWorld(options Options) *World {
	w := new(World)
	w.configure(options.withDefaults())
	w.connect()
	return w
}

// start makes the zero world usable, and does nothing to any other.
func (w *World) start() {
	if w.bodies.Physics == nil {
		w.configure(Options{}.withDefaults())
		w.connect()
	}
}

// connect tells each system of those that it is built on. None knows of any that comes after it here.
func (w *World) connect() {
	s := &w.systems
	s.movers.Connect(&s.bodies)
	s.sensors.Connect(&s.bodies)
	s.touches.Connect(&s.bodies)
	s.strikes.Connect(&s.bodies)
	s.joints.Connect(&s.bodies)
	s.grabs.Connect(&s.bodies)
	s.ground.Connect(&s.bodies, &s.jobs)
	s.characters.Connect(&s.bodies, &s.joints)
	s.structures.Connect(&s.bodies, &s.jobs, &s.joints, &s.ground)
	s.cuts.Connect(&s.bodies, &s.jobs, &s.structures, &s.characters)
	s.damage.Targets = damage.Targets{Bodies: &s.bodies, Jobs: &s.jobs, Joints: &s.joints, Ground: &s.ground, Characters: &s.characters, Structures: &s.structures}
	s.budget.Connect(&s.bodies, &s.grabs, &s.ground)
	w.sight.Connect(&s.bodies, &s.characters)
	w.carver = carving.Carver{Bodies: &s.bodies, Structures: &s.structures, Characters: &s.characters, Cuts: &s.cuts}
	s.weapons.Targets = weapon.Targets{Bodies: &s.bodies, Sight: &w.sight, Carver: &w.carver, Damage: &s.damage, Budget: &s.budget}
}

// Gravity returns the acceleration of free fall.
func (w *World) Gravity() mgl32.Vec3 {
	w.start()
	return w.bodies.Gravity.Vec3()
}

// Step lands the background work that is due, and advances the world by dt seconds, or 0.1 at most.
// If dt is not positive the work still lands but nothing moves, which suits a paused game.
func (w *World) Step(dt float32) {
	w.start()
	if !(dt > 0) {
		dt = 0
	}
	dt = min(dt, longestStep)
	w.beginStep(dt)
	if dt > 0 {
		w.advance(dt)
		w.takeDamage(dt)
		w.damage.Room = w.budget.Step(dt)
	}
	w.bodies.EndStep()
	w.publishEvents()
}

// beginStep brings in all that has been asked for since the last step.
func (w *World) beginStep(dt float32) {
	for _, ticket := range w.jobs.Tick() {
		w.land(ticket)
	}
	w.movers.BeginStep()
	w.bodies.BeginStep()
	w.joints.Retie()
	w.ground.StartEdits()
	w.characters.Animate(dt)
	w.grabs.Apply(dt)
	w.structures.BeginStep()
	w.joints.Retie() // regrouping gives parts other bodies
}

// advance moves everything. Movers go ahead of the bodies, whose states then include their pushes.
func (w *World) advance(dt float32) {
	w.ground.Gather(dt, w.movers.Paths, w.joints.Ties)
	w.bodies.Advance(dt)
	w.movers.Move(dt, w.ground.Volume())
	w.bodies.Sync()
	w.strikes.Report(dt)
	w.sensors.Report()
	w.touches.Report()
	w.joints.Sync()
	w.characters.FollowLimbs()
}

// takeDamage acts on the step's collisions and loads, and lets fall what has lost its support.
func (w *World) takeDamage(dt float32) {
	w.damage.CraterGround()
	w.damage.FellCharacters()
	w.characters.FellUnsupported()
	w.structures.LoosenUprooted()
	w.damage.TearStructures(w.structures.Weigh(dt))
	w.structures.Regroup()
	w.structures.StartRounds(w.damage.Room <= 0)
	w.damage.SnapBeams()
	w.damage.CrushLoaded()
	w.damage.ShatterStruck()
}

// land waits for a job, and hands its result to the system that started it.
func (w *World) land(ticket job.Ticket) {
	done, _ := w.jobs.Take(ticket)
	switch done.Work.(type) {
	case *cut.Work:
		w.cuts.Land(done)
	case *cut.Refit:
		w.cuts.LandRefit(done)
	case *damage.Crash:
		w.damage.LandCrash(done)
	case *damage.Break:
		w.damage.LandBreak(done)
	case *structure.Round:
		w.structures.Land(done)
	case *ground.Weighing:
		w.ground.LandWeighing(done)
	case *ground.Edits:
		w.structures.Undermine(w.ground.Land(done)...)
	}
}

// await lands the jobs that some bodies wait for, so that a call meets their pieces. It reports whether there were any.
func (w *World) await(bodies []*store.Body) bool {
	var waiting []*store.Body
	for _, b := range bodies {
		for _, limb := range w.bodies.Limbs(b) {
			if limb.Waiting() {
				waiting = append(waiting, limb)
			}
		}
	}
	for _, b := range waiting {
		w.land(b.Job)
		w.bodies.Release(b) // a stranger's save may have it wait for a job that doesn't know of it
	}
	if len(waiting) > 0 {
		w.structures.Regroup() // the new pieces have no place in their structures until then
	}
	return len(waiting) > 0
}

// Busy reports whether any background work has yet to land.
func (w *World) Busy() bool { return w.jobs.Len()+w.ground.Waiting() > 0 }

// Stats counts what a world holds.
type Stats struct {
	Bodies      int     // props, their pieces, and the limbs of characters
	Debris      int     // those of them that count against the budget
	Awake       int     // those of them that are loose and moving
	MassRemoved float64 // kg that have been removed, faded, fallen off the world or turned to dust
}

// Stats returns the present counts.
func (w *World) Stats() Stats {
	stats := Stats{MassRemoved: w.bodies.MassRemoved}
	for b := range w.bodies.All() {
		if b.Role != store.Prop && b.Role != store.Limb {
			continue
		}
		stats.Bodies++
		if b.IsDebris() {
			stats.Debris++
		}
		if !b.Fixed && !w.bodies.Asleep(b) {
			stats.Awake++
		}
	}
	return stats
}

func finite(vectors ...mgl32.Vec3) bool {
	for _, v := range vectors {
		if !geom.Finite(v[:]...) {
			return false
		}
	}
	return true
}
