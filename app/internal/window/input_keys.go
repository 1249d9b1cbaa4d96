package window

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

// key is a GLFW key code. Those of printable keys are their capitals in ASCII.
type key int

const (
	keyEscape     key = 256
	keyTab        key = 258
	keyRight      key = 262
	keyLeft       key = 263
	keyDown       key = 264
	keyUp         key = 265
	keyF3         key = 292
	keyF12        key = 301
	keyLeftShift  key = 340
	keyRightShift key = 344
)

// binding is a control: what the HUD says of it, and what its keys do.
type binding struct {
	label, does string
	keys        []key // none for the mouse, which is listed here for the HUD
	repeats     bool  // holding a key presses it again and again

	press   func(c *controls, k key)
	release func(c *controls, k key)
	hold    func(c *controls, k key, seconds float32)
}

// bindings lists the most useful first, because a narrow window shows only as many as fit.
var bindings = []binding{
	{label: "H", does: "help", keys: []key{'H'}, press: func(c *controls, _ key) { c.showsHelp = !c.showsHelp }},
	{label: "Drag", does: "cut"},
	{label: "Space", does: "throw", keys: []key{' '}, press: sends(scene.Charge), release: sendThrow},
	{label: "E", does: "dig", keys: []key{'E'}, press: sendBrush, release: sendBrush},
	{label: "Q", does: "build", keys: []key{'Q'}, press: sendBrush, release: sendBrush},
	{label: "G", does: "grab", keys: []key{'G'}, press: sendGrab, release: sends(scene.Release)},
	{label: "Z", does: "undo", keys: []key{'Z'}, press: sends(scene.Undo)},
	{label: "T", does: "projectile", keys: []key{'T'}, press: sends(scene.NextProjectile)},
	{label: "Shift", does: "slow", keys: []key{keyLeftShift, keyRightShift}, press: sendSlow, release: sendSlow},
	{label: "Right drag", does: "orbit"},
	{label: "Wheel", does: "zoom"},
	{label: "Tab", does: "next scene", keys: []key{keyTab}, press: sends(scene.NextScene)},
	{label: "R", does: "reset", keys: []key{'R'}, press: sends(scene.Reset)},
	{label: "[ ]", does: "brush", keys: []key{'[', ']'}, repeats: true, press: sendBrushSize},
	{label: "0–8", does: "tier", keys: []key{'0', '1', '2', '3', '4', '5', '6', '7', '8'}, press: sendTier},
	{label: "WASD", does: "pan", keys: []key{'W', 'A', 'S', 'D'}, hold: panByKey},
	{label: "P", does: "pause", keys: []key{'P'}, press: sends(scene.Pause)},
	{label: ".", does: "step", keys: []key{'.'}, repeats: true, press: sends(scene.SingleStep)},
	{label: "F3", does: "debug", keys: []key{keyF3}, press: sends(scene.Debug)},
	{label: "X", does: "export", keys: []key{'X'}, press: func(c *controls, _ key) { c.wantsExport = true }},
	{label: "F12", does: "screenshot", keys: []key{keyF12}, press: func(c *controls, _ key) { c.wantsScreenshot = true }},
	{label: "Esc", does: "quit", keys: []key{keyEscape}, press: func(c *controls, _ key) { c.wantsQuit = true }},
}

// planarUses says what controls do in a planar scene, where that differs. Empty means nothing.
var planarUses = map[string]string{"Space": "drop", "E": "", "Q": "", "T": "", "[ ]": "", "0–8": "", "X": ""}

// replayBindings are the controls that work while a replay plays.
var replayBindings = []binding{bindingOf('H'), bindingOf('X'), bindingOf(keyF12), bindingOf(keyEscape)}

// bindingsFor returns the controls that are worth listing over a frame.
func bindingsFor(frame *scene.Frame) []binding {
	if !frame.Planar {
		return bindings
	}
	var listed []binding
	for _, b := range bindings {
		if does, differs := planarUses[b.label]; differs {
			b.does = does
		}
		if b.does != "" {
			listed = append(listed, b)
		}
	}
	return listed
}

// bindingOf returns a key's binding, which is empty if it has none.
func bindingOf(k key) binding {
	for _, b := range bindings {
		if slices.Contains(b.keys, k) {
			return b
		}
	}
	return binding{}
}

var arrows = map[key]rune{keyLeft: '←', keyRight: '→', keyUp: '↑', keyDown: '↓'}

// knobOf returns the character by which a scene knows a key, if the key is one of its knobs.
func knobOf(knobs []scene.KnobKeys, k key) (rune, bool) {
	char, arrow := arrows[k]
	if !arrow {
		char = rune(k)
	}
	return char, char != ' ' && slices.ContainsFunc(knobs, func(knob scene.KnobKeys) bool { return strings.ContainsRune(knob.Keys, char) })
}

func sends(action scene.Action) func(*controls, key) {
	return func(c *controls, _ key) { c.send(scene.Command{Action: action}) }
}

func sendThrow(c *controls, _ key) { c.send(c.pointing(scene.Throw)) }

func sendGrab(c *controls, _ key) {
	c.dragged = c.pointing(scene.Drag)
	c.send(c.pointing(scene.Grab))
}

// sendBrush says what the brush does now, if that has changed.
func sendBrush(c *controls, _ key) {
	var wanted scene.Command
	if c.held['E'] {
		wanted = c.pointing(scene.Dig)
	} else if c.held['Q'] {
		wanted = c.pointing(scene.Build)
	}
	if wanted == c.brushed {
		return
	}
	if c.brushed = wanted; wanted.Action == "" {
		wanted.Action = scene.LiftBrush
	}
	c.send(wanted)
}

func sendBrushSize(c *controls, k key) {
	command := c.pointing(scene.ResizeBrush)
	if command.Value = 1; k == '[' {
		command.Value = -1
	}
	c.send(command)
}

func sendTier(c *controls, k key) {
	c.send(scene.Command{Action: scene.ChooseTier, Value: float32(k - '0')})
}

func sendSlow(c *controls, _ key) {
	command := scene.Command{Action: scene.SlowDown}
	if c.held[keyLeftShift] || c.held[keyRightShift] {
		command.Value = 1
	}
	c.send(command)
}

var panDirections = map[key]mgl32.Vec2{'W': {0, 1}, 'A': {-1, 0}, 'S': {0, -1}, 'D': {1, 0}}

func panByKey(c *controls, k key, seconds float32) {
	const distancesPerSecond = 0.8
	step := panDirections[k].Mul(distancesPerSecond * seconds)
	c.camera.pan(step[0], step[1])
}
