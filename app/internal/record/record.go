// Package record writes games down, reads them and plays them again. docs/replay.md describes the format.
package record

import (
	"fmt"
	"sort"
	"strconv"
	"strings"

	"github.com/sunder/sunder/app/internal/camera"
	"github.com/sunder/sunder/scene"
)

const (
	magic         = "sunder-record"
	newestVersion = 3
	hashEvery     = 60 // steps
	cameraEvery   = 4  // steps, while it moves
)

// actions gives the file its own names for actions, whatever the scene comes to call them.
var actions = map[string]scene.Action{
	"aim": scene.Aim, "cut": scene.Cut, "sheathe": scene.Sheathe,
	"charge": scene.Charge, "throw": scene.Throw, "projectile": scene.NextProjectile,
	"grab": scene.Grab, "drag": scene.Drag, "release": scene.Release,
	"dig": scene.Dig, "build": scene.Build, "lift": scene.LiftBrush, "brush": scene.ResizeBrush,
	"tier": scene.ChooseTier, "slow": scene.SlowDown, "click": scene.Click, "knob": scene.Knob,
	"pause": scene.Pause, "step": scene.SingleStep, "debug": scene.Debug,
	"next": scene.NextScene, "reset": scene.Reset, "undo": scene.Undo,
	"walk": scene.Walk, "move": scene.Move, "jump": scene.Jump, "letgo": scene.LetGo,
	"wield": scene.Wield, "fire": scene.Fire, "cease": scene.CeaseFire,
}

// Start is how a game begins.
type Start struct {
	Scene  string
	Seed   uint64
	Flags  []string // of the command line, that say how its models are read
	Models []ModelFile
}

// Record is all that it takes to play a game again.
type Record struct {
	Start
	version int
	build   string
	folder  string // where the paths of its models start

	events   []event // in the order that they happened
	cameras  []cameraKey
	captions []caption // only the tour has any
	steps    int

	ended bool // the program left in good order
	torn  int  // the number of a half-written last line, or zero
}

// event is what happened after some number of steps: a command, a dropped model, a loaded save, or a state hash.
type event struct {
	step    int
	command scene.Command
	dropped *ModelFile
	loaded  *ModelFile
	hash    string
}

type cameraKey struct {
	step   int
	camera scene.Camera
}

// caption is shown from its step until the next one.
type caption struct {
	step int
	text string
}

// commandNumbers lists a command's numbers in the file's order.
func commandNumbers(c *scene.Command) []*float32 {
	return []*float32{&c.Value, &c.Eye[0], &c.Eye[1], &c.Eye[2], &c.From[0], &c.From[1], &c.From[2], &c.To[0], &c.To[1], &c.To[2]}
}

// cameraNumbers lists a camera's numbers in the file's order.
func cameraNumbers(c *scene.Camera) []*float32 {
	return []*float32{&c.Target[0], &c.Target[1], &c.Target[2], &c.Yaw, &c.Pitch, &c.Distance}
}

// numbersText writes each number after a space, in the fewest digits that read back the same.
func numbersText(numbers []*float32) string {
	var text strings.Builder
	for _, n := range numbers {
		text.WriteString(" " + strconv.FormatFloat(float64(*n), 'g', -1, 32))
	}
	return text.String()
}

// Comparable reports whether the record's state hashes mean anything to this build.
// A release whose simulation comes out differently from the last one's takes a new version.
func (r *Record) Comparable() bool { return r.version == newestVersion }

// Steps returns how long the game is.
func (r *Record) Steps() int { return r.steps }

// Flaw says what is missing from a record whose game did not end in good order, and is otherwise empty.
func (r *Record) Flaw() string {
	switch {
	case r.torn > 0:
		return fmt.Sprintf("line %d was cut short, and is ignored", r.torn)
	case !r.ended:
		return "it has no end, as after a crash; it plays as far as it goes"
	}
	return ""
}

// CameraAt returns the recorded camera, which may be asked for between steps.
func (r *Record) CameraAt(step float64, home scene.Camera) scene.Camera {
	if len(r.cameras) == 0 {
		return home
	}
	next := sort.Search(len(r.cameras), func(i int) bool { return float64(r.cameras[i].step) > step })
	from, to := r.cameras[max(next-1, 0)], r.cameras[min(next, len(r.cameras)-1)]
	// A camera at rest writes nothing, so a move began no more than cameraEvery steps before its key.
	span := max(min(to.step-from.step, cameraEvery), 1)
	share := min(max(1-(float64(to.step)-step)/float64(span), 0), 1)
	return camera.Between(from.camera, to.camera, float32(share))
}

// CaptionAt returns the tour's text for a step.
func (r *Record) CaptionAt(step int) string {
	text := ""
	for _, c := range r.captions {
		if c.step <= step {
			text = c.text
		}
	}
	return text
}
