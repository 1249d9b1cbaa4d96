// Package stage is a scene in play: a destructible world, and one list of the systems that act on it.
// Commands, steps, frames, the hash, undo and saves all go through that list, so they can't drift apart.
package stage

import (
	"cmp"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/specks"
)

// Rate is the number of steps in a second.
const Rate = 60

// A System is one part of a scene in play: a tool of the player's, the world, or a machine in it. One that has state is also a [Keeper].
type System interface {
	// Do sees a command, and reports whether it has used it up. Later systems see it first.
	Do(play.Command) (used bool)
	// Step is given zero while the scene is paused.
	Step(dt float32)
	Draw(*play.Frame)
}

// A Holder is a system with bodies of its own, outside the world.
type Holder interface {
	Holdings() (bodies int, massRemoved float64)
}

// Config is what the player brings to a scene.
type Config struct {
	Seed    uint64
	Models  []*meshio.Model
	AsDrawn bool // the models are not to be made solid
	Matter  matter.Options
	// Progress, if not nil, gets the share of a slow build that is done, and in the end one.
	Progress func(done float64)
}

// Tally counts what has been done on a stage. Undo doesn't take it back.
type Tally struct {
	Slices, Fractures, TerrainRebuilds int
	LastCut                            time.Duration // that the slicer took over the last stroke
}

// View is a debug view, which shows something that is usually hidden.
type View struct {
	Name string
	Draw func(*play.Frame)
}

// Stage is a scene in play.
type Stage struct {
	Scene // its Build may still change the camera and the hint
	Config
	World     *destruct.World
	Ground    destruct.TerrainDef // of the world's terrain, whose functions a load asks for
	Landscape *play.Landscape     // to be seen and not touched, in a world with no ground of its own
	Random    *rand.Rand          // for all that bears on the world; undo takes it back
	Steps     int                 // taken so far, paused or not
	Tally     Tally

	Labels    []play.Label
	Views     []View // if the scene has any, they replace the usual debug views
	MoreViews []View // they follow the usual ones
	Debug     string // the name of the view that shows, or empty
	Specks    specks.Cloud

	palette play.Palette // of the world's ground, or zero for that of its own looks
	source  source
	looks   map[destruct.ID]*Look // by the ID that adding a prop gave
	systems []System
	start   func() // goes back to the first step
	history history
	notice  notice
	sounds  sounds
}

// Build sets a scene up, on any goroutine. [Stage.Open] comes next.
func Build(scene Scene, config Config) *Stage {
	options := scene.Options
	options.Seed = config.Seed
	options.Physics.Workers = runtime.GOMAXPROCS(0)
	options.FallLimit = cmp.Or(options.FallLimit, 40)
	scene.BombEnergy = cmp.Or(scene.BombEnergy, 60_000)
	s := &Stage{Scene: scene, Config: config, World: destruct.NewWorld(options), looks: map[destruct.ID]*Look{}}
	s.source.Seed(config.Seed, 1)
	s.Random = rand.New(&s.source)
	s.Add(worldSystem{s})
	scene.Build(s)
	return s
}

// Add gives the scene a system, which steps after the world.
func (s *Stage) Add(system System) { s.systems = append(s.systems, system) }

// Open starts play, with tools that step before the world, and observers that step after all else.
func (s *Stage) Open(tools, observers []System) {
	s.systems = slices.Concat(tools, s.systems, observers)
	s.StartHere()
}

// StartHere makes the present moment the one that a reset goes back to.
func (s *Stage) StartHere() { s.start = s.snapshot() }

// Do offers a command to the systems.
func (s *Stage) Do(c play.Command) {
	for _, system := range slices.Backward(s.systems) {
		if system.Do(c) {
			return
		}
	}
}

// Step advances every system by dt seconds, which is zero while paused.
func (s *Stage) Step(dt float32) {
	s.Steps++
	for _, system := range s.systems {
		system.Step(dt)
	}
	s.sounds.publish()
}

// Frame returns what there is to draw.
func (s *Stage) Frame() *play.Frame {
	f := &play.Frame{
		Scene: s.Name, Hint: s.Hint, Home: s.Home, Planar: s.Planar, Tiers: s.Tiers,
		Labels: slices.Clone(s.Labels), LastCut: s.Tally.LastCut,
	}
	if s.Steps < s.notice.until {
		f.Notice, f.Alarm = s.notice.text, s.notice.alarm
	}
	for _, system := range s.systems {
		system.Draw(f)
	}
	return f
}

// Holdings returns how many bodies there are, and the kg that have left since the scene started.
func (s *Stage) Holdings() (bodies int, massRemoved float64) {
	for _, system := range s.systems {
		if holder, ok := system.(Holder); ok {
			own, removed := holder.Holdings()
			bodies += own
			massRemoved += removed
		}
	}
	return bodies, massRemoved
}

// Reset goes back to the start, and leaves nothing to undo.
func (s *Stage) Reset() {
	s.Forget()
	s.start()
}

// EachStep is a system that has no state, and only acts on each step.
type EachStep func(dt float32)

// Step calls the function.
func (step EachStep) Step(dt float32) { step(dt) }

// Do uses no command.
func (EachStep) Do(play.Command) bool { return false }

// Draw draws nothing.
func (EachStep) Draw(*play.Frame) {}
