package input

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sunder/sunder/scene"
)

// Hint is what the player is told of a control.
type Hint struct {
	Group string // its heading in the help
	Keys  string
	Brief string // for the bar of keys; empty if it is only in the help
	Full  string
}

// The groups of the help.
const (
	cutting  = "Cut and shoot"
	breaking = "Break and shape"
	looking  = "Look"
	world    = "World"
)

// Groups lists the headings of the help, in order.
func Groups() []string { return []string{cutting, breaking, looking, world} }

// binding is a control: what the HUD says of it, and what its keys do.
type binding struct {
	Hint
	applies  func(*scene.Frame) bool // nil if it is listed in every scene
	inReplay bool                    // it works while a replay plays
	saves    bool                    // it works only in a game that can be saved

	keys           []Key // none for a row that is here only to be listed
	repeats        bool  // holding a key presses it again and again
	press, release func(c *Controls, k Key)
}

// bindings are in the order of the bar, which in a narrow window shows only the first few.
var bindings = []binding{
	{Hint: Hint{world, "H", "help", "close this help"}, inReplay: true, keys: []Key{'H'}, press: toggleHelp},
	{Hint: Hint{cutting, "Drag", "cut", "draw the blade; let go to cut"}, applies: holds(scene.Blade)},
	{Hint: Hint{cutting, "Right click", "", "put the blade away"}, applies: holds(scene.Blade)},
	{Hint: Hint{cutting, "Click", "fire", "fire; hold to keep firing"}, applies: holds(scene.Rifle, scene.Shotgun)},
	{Hint: Hint{cutting, "Click", "swing", "swing the sledgehammer"}, applies: holds(scene.Sledgehammer)},
	{Hint: Hint{cutting, "Click", "set a charge", "set a charge, and then stand back"}, applies: holds(scene.BreachingCharge)},
	{Hint: Hint{cutting, "Drag", "burn along a line", "burn along a line; a loop falls out"}, applies: holds(scene.Torch)},
	{Hint: Hint{cutting, "1–6", "", "choose a weapon"}, applies: armed},
	{Hint: Hint{cutting, "Wheel", "", "change the weapon"}, applies: armedOnFoot},
	{Hint: Hint{breaking, "Space", "throw", "throw; hold to throw harder"}, applies: orbitingIn3D, keys: []Key{' '}, press: sends(scene.Charge), release: sendThrow},
	{Hint: Hint{looking, "WASD", "walk", "walk"}, applies: walking},
	{Hint: Hint{looking, "Mouse", "look", "look round; P frees the pointer"}, applies: aimingOnFoot},
	{Hint: Hint{looking, "Right drag", "look", "look round; so do the arrows"}, applies: pointingOnFoot},
	{Hint: Hint{looking, "Space", "jump", "jump"}, applies: walking, keys: []Key{keyJump}, press: sends(scene.Jump)},
	{Hint: Hint{breaking, "V", "throw", "throw; so does the middle button"}, applies: walking, keys: []Key{'V'}, press: sends(scene.Charge), release: sendThrow},
	{Hint: Hint{looking, "F", "orbit", "go back to orbiting"}, applies: walking},
	{Hint: Hint{breaking, "Space", "drop", "drop another"}, applies: inPlane},
	{Hint: Hint{cutting, "K", "weapons", "take up a rifle, and other weapons"}, applies: unarmedIn3D, keys: []Key{'K'}, press: sendNextWeapon},
	{Hint: Hint{cutting, "K", "", "the next weapon"}, applies: armed},
	{Hint: Hint{breaking, "T", "", "change what is thrown"}, applies: in3D, keys: []Key{'T'}, press: sends(scene.NextProjectile)},
	{Hint: Hint{cutting, "Shift", "slow", "hold to slow the world"}, keys: []Key{keyLeftShift, keyRightShift}, press: sendSlow, release: sendSlow},
	{Hint: Hint{cutting, "C", "", "the same as Shift"}, keys: []Key{'C'}, press: sendSlow, release: sendSlow},
	{Hint: Hint{cutting, "0–8", "tier", "the slicer's tier; 0 is automatic"}, applies: showsTiers},
	{Hint: Hint{cutting, "0–8", "", "the slicer's tier; 0 is automatic"}, applies: hidesTiers, keys: []Key{'0', '1', '2', '3', '4', '5', '6', '7', '8'}, press: sendNumber},
	{Hint: Hint{breaking, "E", "dig", "hold to dig"}, applies: onTerrain, keys: []Key{'E'}, press: sendBrush, release: sendBrush},
	{Hint: Hint{breaking, "Q", "build", "hold to heap the ground up"}, applies: onTerrain, keys: []Key{'Q'}, press: sendBrush, release: sendBrush},
	{Hint: Hint{breaking, "[ ]", "", "smaller or larger brush"}, applies: onTerrain, keys: []Key{'[', ']'}, repeats: true, press: sendBrushSize},
	{Hint: Hint{breaking, "G", "grab", "hold to grab; let go to fling"}, keys: []Key{'G'}, press: sendGrab, release: sends(scene.Release)},
	{Hint: Hint{breaking, "Z", "undo", "undo; so does Ctrl+Z"}, keys: []Key{'Z'}, press: sends(scene.Undo)},
	{Hint: Hint{world, "F5", "save", "save the game"}, saves: true, keys: []Key{keyF5}, press: func(c *Controls, _ Key) { c.requests.Save = c.Saves }},
	{Hint: Hint{world, "F9", "load", "go back to that save"}, saves: true, keys: []Key{keyF9}, press: func(c *Controls, _ Key) { c.requests.Load = c.Saves }},
	{Hint: Hint{world, "Enter", "scenes", "choose a scene"}, applies: amongScenes, keys: []Key{keyEnter}, press: openPicker},
	{Hint: Hint{world, "Tab", "", "next scene"}, applies: amongScenes, keys: []Key{keyTab}, press: sends(scene.NextScene)},
	{Hint: Hint{looking, "F", "walk", "walk through the scene"}, applies: orbitingIn3D, keys: []Key{'F'}, press: sendWalk},
	{Hint: Hint{looking, "Right drag", "orbit", "orbit; so does a drag with Alt"}, applies: notWalking},
	{Hint: Hint{looking, "WASD", "", "pan; so does a middle drag"}, applies: notWalking},
	{Hint: Hint{looking, "Wheel", "", "zoom"}, applies: notWalking},
	{Hint: Hint{looking, "F3", "", "debug views and frame times"}, keys: []Key{keyF3}, press: sends(scene.Debug)},
	{Hint: Hint{looking, "F12", "", "save a screenshot"}, inReplay: true, keys: []Key{keyF12}, press: func(c *Controls, _ Key) { c.requests.Screenshot = true }},
	{Hint: Hint{world, "M", "", "sound off, or on"}, inReplay: true, keys: []Key{'M'}, press: func(c *Controls, _ Key) { c.requests.Mute = !c.requests.Mute }},
	{Hint: Hint{world, "R", "", "start the scene again"}, keys: []Key{'R'}, press: sends(scene.Reset)},
	{Hint: Hint{world, "P", "", "pause, or go on"}, keys: []Key{'P'}, press: sends(scene.Pause)},
	{Hint: Hint{world, ".", "", "take a single step"}, keys: []Key{'.'}, repeats: true, press: sends(scene.SingleStep)},
	{Hint: Hint{world, "X", "", "export the pieces as glTF"}, applies: in3D, inReplay: true, keys: []Key{'X'}, press: func(c *Controls, _ Key) { c.requests.Export = true }},
	{Hint: Hint{world, "Drop a file", "", "open your own model, or a save"}, applies: amongScenes},
	{Hint: Hint{world, "Esc", "", "quit"}, inReplay: true, keys: []Key{keyEscape}, press: func(c *Controls, _ Key) { c.requests.Quit = true }},
}

func in3D(frame *scene.Frame) bool           { return !frame.Planar }
func inPlane(frame *scene.Frame) bool        { return frame.Planar }
func onTerrain(frame *scene.Frame) bool      { return frame.Terrain != nil }
func walking(frame *scene.Frame) bool        { return frame.Walker != nil }
func notWalking(frame *scene.Frame) bool     { return frame.Walker == nil }
func orbitingIn3D(frame *scene.Frame) bool   { return in3D(frame) && notWalking(frame) }
func showsTiers(frame *scene.Frame) bool     { return frame.Tiers && !frame.Armed }
func hidesTiers(frame *scene.Frame) bool     { return unarmedIn3D(frame) && !frame.Tiers }
func amongScenes(frame *scene.Frame) bool    { return !frame.Solo }
func armed(frame *scene.Frame) bool          { return frame.Armed }
func unarmedIn3D(frame *scene.Frame) bool    { return in3D(frame) && !frame.Armed }
func armedOnFoot(frame *scene.Frame) bool    { return walking(frame) && frame.Armed }
func aimingOnFoot(frame *scene.Frame) bool   { return walking(frame) && frame.Weapon != scene.Blade }
func pointingOnFoot(frame *scene.Frame) bool { return walking(frame) && frame.Weapon == scene.Blade }

func holds(weapons ...scene.Weapon) func(*scene.Frame) bool {
	return func(frame *scene.Frame) bool { return slices.Contains(weapons, frame.Weapon) }
}

// Hints lists the controls that do something now, with their keys as the player's keyboard marks them.
func (c *Controls) Hints() []Hint {
	var hints []Hint
	for _, b := range bindings {
		if (b.inReplay || !c.Watching) && (!b.saves || c.Saves) && (b.applies == nil || b.applies(c.frame)) {
			b.Keys = c.Layout.Marked(b.Keys)
			hints = append(hints, b.Hint)
		}
	}
	return hints
}

// bindingOf returns a key's binding, which is empty if it has none.
func bindingOf(k Key) binding {
	for _, b := range bindings {
		if slices.Contains(b.keys, k) {
			return b
		}
	}
	return binding{}
}

var arrows = map[Key]rune{keyLeft: '←', keyRight: '→', keyUp: '↑', keyDown: '↓'}

// knobOf returns the character by which a scene knows a key, if the key is one of its knobs.
func knobOf(knobs []scene.KnobKeys, k Key) (rune, bool) {
	char := cmp.Or(arrows[k], rune(k))
	listed := func(knob scene.KnobKeys) bool { return strings.ContainsRune(knob.Keys, char) }
	return char, char != ' ' && slices.ContainsFunc(knobs, listed)
}

func sends(action scene.Action) func(*Controls, Key) {
	return func(c *Controls, _ Key) { c.send(scene.Command{Action: action}) }
}

func toggleHelp(c *Controls, _ Key) { c.ShowsHelp = !c.ShowsHelp }

func sendThrow(c *Controls, _ Key) { c.send(c.pointing(scene.Throw)) }

func sendWalk(c *Controls, _ Key) {
	view := c.View()
	c.send(scene.Command{Action: scene.Walk, Eye: view.Eye, To: view.Target})
}

func sendGrab(c *Controls, _ Key) {
	c.dragged = c.pointing(scene.Drag)
	c.send(c.pointing(scene.Grab))
}

func sendBrush(c *Controls, _ Key) {
	var brush scene.Command
	switch {
	case c.held['E']:
		brush = c.pointing(scene.Dig)
	case c.held['Q']:
		brush = c.pointing(scene.Build)
	}
	c.sendChange(&c.brushed, brush, scene.LiftBrush)
}

func sendBrushSize(c *Controls, k Key) {
	command := c.pointing(scene.ResizeBrush)
	command.Value = 1
	if k == '[' {
		command.Value = -1
	}
	c.send(command)
}

func sendSlow(c *Controls, _ Key) {
	command := scene.Command{Action: scene.SlowDown}
	if c.slowing() {
		command.Value = 1
	}
	c.send(command)
}
