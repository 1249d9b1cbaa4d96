package window

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sunder/sunder/scene"
)

// The record format, which docs/replay.md describes. Version 1 is permanent.
const (
	recordMagic   = "sunder-record"
	recordVersion = 1
	hashEvery     = 60 // steps
	cameraEvery   = 4  // steps, while it moves
)

// recordedActions gives the file its own names for actions, whatever the scene comes to call them.
var recordedActions = map[string]scene.Action{
	"aim": scene.Aim, "cut": scene.Cut, "sheathe": scene.Sheathe,
	"charge": scene.Charge, "throw": scene.Throw, "projectile": scene.NextProjectile,
	"grab": scene.Grab, "drag": scene.Drag, "release": scene.Release,
	"dig": scene.Dig, "build": scene.Build, "lift": scene.LiftBrush, "brush": scene.ResizeBrush,
	"tier": scene.ChooseTier, "slow": scene.SlowDown, "click": scene.Click, "knob": scene.Knob,
	"pause": scene.Pause, "step": scene.SingleStep, "debug": scene.Debug,
	"next": scene.NextScene, "reset": scene.Reset, "undo": scene.Undo,
}

// record is all that it takes to play a game again.
type record struct {
	build  string
	scene  string
	seed   uint64
	models []modelFile

	events   []event // in the order that they happened
	cameras  []cameraKey
	captions []caption // only the tour has any
	steps    int

	ended bool // the program left in good order
	torn  int  // the number of a half-written last line, or zero
}

// modelFile is a model's path, with slashes, and the SHA-256 of its bytes.
type modelFile struct{ path, sum string }

// event is what happened after some number of steps: a command, a dropped model, or a state hash.
type event struct {
	step    int
	command scene.Command
	dropped *modelFile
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

func (m modelFile) String() string { return fmt.Sprintf("%s %q", m.sum, m.path) }
