// Package scene is the demo, with no window: commands go in, fixed steps are taken, and frames come out.
// It is a client of package destruct like any other, and a game that wants destruction should start there.
//
// The same commands at the same steps give the same world, whatever
// the processor, the number of cores or the speed of the machine.
package scene

import (
	"fmt"
	"slices"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/feedback"
	"github.com/sunder/sunder/scene/internal/inspect"
	"github.com/sunder/sunder/scene/internal/player"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

// Rate is the number of steps in a second.
const Rate = 60

// slowMotion is how fast time passes in blade mode.
const slowMotion = 0.12

// Config chooses how a world starts. The zero value opens the first scene.
type Config struct {
	Scene  string // one of [Names]; if empty, the first, or the dojo for a character
	Seed   uint64
	Models []*meshio.Model // shown in place of the scene's centrepiece

	// AsDrawn takes the models as they are. Otherwise they are made solid, as by [mesh.Mesh.Solidify].
	AsDrawn bool
	// Matter is the user's word on what the models are made of. Each of its patterns must match a name in every model.
	Matter matter.Options
	// Level shows the models alone, where their files put them and at true scale.
	// Package level says what becomes of each of their Objects.
	Level bool
	// Progress, if not nil, is called with the share of a level's preparation that is done, and in the end with one.
	Progress func(done float64)

	// World, if set, is played in place of any scene. Nothing else may use it meanwhile, but for AfterStep.
	World *destruct.World
	// AfterStep is a game's own logic for its World. It is given the seconds that have passed, which are zero while paused.
	AfterStep func(dt float32)
}

// World is a scene in play. It is not safe for concurrent use.
type World struct {
	config   Config
	stage    *stage.Stage
	solo     bool // the stage is the user's own, and none of the demo's
	visit    int
	prepared *preparation
	earlier  Stats // the counts of the stages that are over

	settings *player.Settings
	view     *Camera // where a loaded game's camera starts
	clock    clock
}

// clock says how fast time passes.
type clock struct {
	Slow, Paused bool
	OwedSteps    int // single steps asked for while paused
}

// New returns a world at its first step.
func New(config Config) (*World, error) {
	for i, model := range config.Models {
		if err := checkModel(model, config.Level, config.Matter); err != nil {
			return nil, fmt.Errorf("model %d: %w", i+1, err)
		}
	}
	first, solo, err := firstScene(config)
	if err != nil {
		return nil, err
	}
	w := &World{config: config, solo: solo, settings: new(player.Settings)}
	w.enter(stage.Build(first, config.forStage()))
	return w, nil
}

func (c Config) forStage() stage.Config {
	return stage.Config{Seed: c.Seed, Models: c.Models, AsDrawn: c.AsDrawn, Matter: c.Matter, Progress: c.Progress}
}

// enter opens a stage that has just been built.
func (w *World) enter(s *stage.Stage) {
	if w.stage != nil {
		w.earlier = w.counts()
	}
	s.Open(player.Tools(s, w.settings), []stage.System{player.Fuses(s), feedback.New(s), inspect.New(s)})
	w.stage, w.prepared, w.view = s, nil, nil
	w.visit++
}

// Do carries out a command, between steps. It ignores one that makes no sense now.
func (w *World) Do(c Command) {
	if !vec.Finite(c.Eye) || !vec.Finite(c.From) || !vec.Finite(c.To) || c.Value*0 != 0 {
		return
	}
	switch c.Action {
	case SlowDown:
		w.clock.Slow = c.Value != 0
	case Pause:
		w.clock.Paused = !w.clock.Paused
	case SingleStep:
		w.clock.Paused = true
		w.clock.OwedSteps++
	case LetGo:
		w.clock.Slow = false
		w.stage.LetGo()
		w.stage.Do(Command{Action: Move})
	case Undo:
		w.stage.Undo()
	case Reset:
		_, massRemoved := w.stage.Holdings()
		w.earlier.MassRemoved += massRemoved
		w.stage.Reset()
		w.stage.Do(c)
	case NextScene, ChooseScene:
		if next := w.prepare(c); next != nil {
			<-next.done
			w.enter(next.stage)
		}
	default:
		w.stage.Do(c)
	}
}

// Step advances the world by one step. It waits if a background job that is due hasn't finished.
func (w *World) Step() {
	dt := float32(1) / Rate
	if w.clock.Paused && w.clock.OwedSteps == 0 {
		dt = 0
	} else if w.clock.Slow {
		dt *= slowMotion
	}
	w.clock.OwedSteps = max(w.clock.OwedSteps-1, 0)
	w.stage.Step(dt)
}

// Warn shows the player a fault for a few seconds.
func (w *World) Warn(text string) { w.stage.Warn(text) }

// Frame returns what there is to draw now.
func (w *World) Frame() *Frame {
	f := w.stage.Frame()
	f.Visit, f.Slow, f.Paused, f.Solo = w.visit, w.clock.Slow, w.clock.Paused, w.solo
	f.View = w.view
	return f
}

// Sounds returns those that began with the last step. The slice is the caller's.
func (w *World) Sounds() []Sound { return slices.Clone(w.stage.Sounds()) }
