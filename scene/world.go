// Package scene is the playable world, with no window: commands go in, fixed
// steps are taken, and frames come out.
//
// For one build, the same commands at the same steps give the same world,
// whatever the number of cores or the speed of the machine.
package scene

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// Rate is the number of steps in a second.
const Rate = 60

const (
	slowMotion  = 0.12 // how fast time passes in blade mode
	noticeSteps = 4 * Rate
)

// Config chooses how a world starts. The zero value opens the first scene.
type Config struct {
	Scene  string // one of [Names]; if empty, the first, or the dojo for a model with a rig
	Seed   uint64
	Models []*meshio.Model // shown in place of the scene's centrepiece
}

// World is a scene in play. It is not safe for concurrent use.
type World struct {
	config Config
	stage  *stage
	visit  int
	steps  int
	random *rand.Rand
	source *rand.PCG // of random, kept so that undo can copy it

	physics *physics.World
	bodies  []*body
	byID    map[physics.BodyID]*body
	joints  []joint
	jobs    []*job
	labels  []Label
	specks  specks
	press   *press
	toy     toy
	land    *land // nil on flat ground

	characters []*character

	tier         slicer.Tier
	aim          *blade
	trails       []trail
	arm          arm
	brush        brush
	grip         *grip
	slow, paused bool
	owedSteps    int // single steps asked for while paused

	history history
	handled int // throws made and grips taken

	debug int // which debug view shows; zero for none
	wires wireCache

	notice  notice
	lastCut time.Duration
	tally   Stats
}

type notice struct {
	text  string
	alarm bool
	until int
}

// New returns a world at its first step.
func New(config Config) (*World, error) {
	at := 0
	if config.Scene == "" && slices.ContainsFunc(config.Models, hasRig) {
		config.Scene = dojoName
	}
	if config.Scene != "" {
		if at = slices.Index(Names(), config.Scene); at < 0 {
			return nil, fmt.Errorf("there is no scene %q: choose from %s", config.Scene, strings.Join(Names(), ", "))
		}
	}
	w := &World{config: config}
	w.enter(&stages()[at])
	return w, nil
}

func (w *World) enter(s *stage) {
	w.stage = s
	w.visit++
	w.lastCut, w.notice, w.debug, w.wires = 0, notice{}, 0, nil
	w.reset()
}

func (w *World) reset() {
	w.vacate()
	w.labels, w.toy, w.history = nil, nil, history{}
	w.source = rand.NewPCG(w.config.Seed, 1)
	w.random = rand.New(w.source)
	w.stage.build(w)
}

// vacate leaves the world with an empty physics, and the player with empty hands.
func (w *World) vacate() {
	w.jobs, w.bodies, w.characters, w.joints, w.press, w.land = nil, nil, nil, nil, nil, nil
	w.trails, w.aim, w.grip, w.arm.charging, w.brush = nil, nil, nil, false, brush{size: w.brush.size}
	w.specks = specks{random: rand.New(rand.NewPCG(w.config.Seed, 2))}
	w.physics, w.byID = physics.NewWorld(physics.WorldOptions{Workers: runtime.GOMAXPROCS(0)}), map[physics.BodyID]*body{}
}

// Do carries out a command, between steps. It ignores one that makes no sense now.
func (w *World) Do(c Command) {
	w.remember(c)
	if w.toy != nil && w.toy.do(c) {
		return
	}
	switch c.Action {
	case Aim:
		w.aim = newBlade(c)
	case Cut:
		w.aim = nil
		w.cut(newBlade(c))
	case Sheathe:
		w.aim = nil
	case Charge:
		w.arm.charging, w.arm.since = true, w.steps
	case Throw:
		before := len(w.bodies)
		if w.throw(c); len(w.bodies) > before {
			w.handled++
		}
	case NextProjectile:
		w.arm.choice = (w.arm.choice + 1) % len(projectiles())
	case Grab:
		if w.grab(c); w.grip != nil {
			w.handled++
		}
	case Drag:
		w.drag(c)
	case Release:
		w.grip = nil
	case Dig, Build, ResizeBrush:
		w.useBrush(c)
	case LiftBrush:
		w.brush.held = false
	case ChooseTier:
		if tier := slicer.Tier(c.Value); tier >= slicer.Auto && tier <= slicer.BonesFirst {
			w.tier = tier
		}
	case SlowDown:
		w.slow = c.Value != 0
	case Pause:
		w.paused = !w.paused
	case SingleStep:
		w.paused = true
		w.owedSteps++
	case Debug:
		w.nextDebugView()
	case Undo:
		w.undo()
	case NextScene:
		all := stages()
		w.enter(&all[(slices.Index(Names(), w.stage.name)+1)%len(all)])
	case Reset:
		w.reset()
	}
}

// Step advances the world by one step. It waits if a background job that is due hasn't finished.
func (w *World) Step() {
	w.steps++
	w.landJobs(w.steps)
	w.editLand()
	for _, b := range w.bodies {
		b.previous = b.pose()
	}
	for _, c := range w.characters {
		c.previous, c.previousSkin = c.frame, c.skin
	}
	w.trails = slices.DeleteFunc(w.trails, func(t trail) bool { return w.steps-t.step > trailSteps })
	if w.paused && w.owedSteps == 0 {
		return
	}
	w.owedSteps = max(w.owedSteps-1, 0)
	dt := float32(1) / Rate
	if w.slow {
		dt *= slowMotion
	}
	w.pull(float64(dt))
	w.animate(dt)
	w.tieJoints()
	w.physics.Step(dt)
	w.dropBrokenJoints()
	w.ageBodies(dt)
	w.followRagdolls()
	w.runPress(dt)
	if w.land != nil {
		w.digCraters()
		w.dropUnfooted()
	}
	w.strikeSparks()
	w.breakLoaded()
	w.breakStruck()
	w.fellStruck()
	w.dropUnsupported()
	w.thinDebris()
	w.specks.step(dt)
	if w.toy != nil {
		w.toy.step(dt)
	}
}

// Show starts the scene again with a model as its centrepiece. One with a rig opens the dojo.
func (w *World) Show(model *meshio.Model) {
	w.config.Models = []*meshio.Model{model}
	switch {
	case hasRig(model) && w.stage.name != dojoName:
		w.enter(new(dojoStage()))
	case hasRig(model) || w.stage.showsModels:
		w.reset()
	default:
		w.enter(&stages()[0])
	}
	w.tell("%s", introduction(model))
}

// introduction says in a line what a model is, and what was wrong with its file.
func introduction(model *meshio.Model) string {
	text := fmt.Sprintf("%s: %d triangles", model.Name, model.Mesh.TriangleCount())
	firstOf := func(lead string, first any, count int) {
		if text += fmt.Sprintf("; %s%v", lead, first); count > 1 {
			text += fmt.Sprintf(" (and %d more)", count-1)
		}
	}
	if mended := model.Report.Mended; len(mended) > 0 {
		firstOf("mended ", mended[0], len(mended))
	}
	if faults := model.Report.Faults; len(faults) > 0 {
		firstOf("it has ", faults[0], len(faults))
	}
	if len(model.Warnings) > 0 {
		firstOf("", model.Warnings[0], len(model.Warnings))
	}
	return text
}

// Warn shows the player a fault for a few seconds.
func (w *World) Warn(text string) { w.notice = notice{text, true, w.steps + 2*noticeSteps} }

func (w *World) tell(format string, args ...any) {
	w.notice = notice{fmt.Sprintf(format, args...), false, w.steps + noticeSteps}
}

// Frame returns what there is to draw now.
func (w *World) Frame() *Frame {
	f := &Frame{
		Scene: w.stage.name, Hint: w.stage.hint, Home: w.stage.home, Visit: w.visit,
		Pieces: make([]Piece, 0, len(w.bodies)), Labels: slices.Clone(w.labels), Particles: w.specks.particles(),
		Tier: w.tier, LastCut: w.lastCut, Slow: w.slow, Paused: w.paused,
		Projectile: projectiles()[w.arm.choice].name, Charge: float32(w.arm.charge(w.steps)),
	}
	for _, b := range w.bodies {
		if b.owner == nil {
			f.Pieces = append(f.Pieces, b.piece())
		}
	}
	for _, c := range w.characters {
		f.Pieces = append(f.Pieces, c.piece())
	}
	if w.steps < w.notice.until {
		f.Notice, f.Alarm = w.notice.text, w.notice.alarm
	}
	w.drawAim(f)
	if w.land != nil {
		w.land.draw(f)
		w.drawBrush(f)
	}
	w.drawTrails(f)
	w.drawGrip(f)
	if w.toy != nil {
		w.toy.draw(f)
	}
	w.drawDebug(f)
	return f
}
