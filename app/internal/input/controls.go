// Package input turns keys and the pointer into scene commands and camera moves.
package input

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/camera"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

// shortestStroke is in heights of the view. Anything less is a click by an unsteady hand.
const shortestStroke = 0.008

// Requests are what the player has asked of the window, and not of the world.
type Requests struct{ Screenshot, Export, Save, Load, Mute, Quit bool }

// Controls are fed a window's events, and send commands. They are not safe for concurrent use.
type Controls struct {
	Camera        camera.Camera
	Layout        Layout
	Width, Height int // of the framebuffer
	ShowsHelp     bool
	Picker        Picker
	Watching      bool // a replay, in which few controls work
	Saves         bool // the game can be saved and loaded

	send     func(scene.Command)
	frame    *scene.Frame // the one that is showing
	requests Requests
	hand     hand

	// pointer follows the motion events. Asking the system at a press would give
	// where the pointer is by now, and lose a flick that fell within one frame.
	pointer mgl32.Vec2
	drags   map[Button]dragKind // what each button that is down does
	anchor  mgl32.Vec2          // where the stroke began

	down map[Key]Key  // from each place that is pressed to the key that it was taken for
	held map[Key]bool // the keys of bindings that are down

	// The last command of each kind that is sent only when it changes.
	aimed, dragged, brushed, moved, fired scene.Command
}

// dragKind is what moving the pointer does while a button is down.
type dragKind uint8

const (
	aiming dragKind = iota + 1
	orbiting
	panning
	throwing
	firing
)

// NewControls returns controls for the scene of a frame.
func NewControls(frame *scene.Frame, send func(scene.Command)) *Controls {
	c := &Controls{
		Width: 1, Height: 1, send: send, frame: frame,
		drags: map[Button]dragKind{}, down: map[Key]Key{}, held: map[Key]bool{},
	}
	c.Camera.Enter(frame)
	c.hand.weapon = frame.Weapon
	return c
}

// Follow tells the controls which frame is showing, and how many steps behind it is drawn.
func (c *Controls) Follow(frame *scene.Frame, lag float32) {
	if frame.Visit != c.frame.Visit {
		c.Camera.Enter(frame)
		c.pressAgain()
	}
	if frame.Visit != c.frame.Visit || frame.Weapon != c.frame.Weapon {
		c.hand.weapon = frame.Weapon
	}
	if !walking(frame) {
		c.moved = scene.Command{}
	}
	c.frame = frame
	c.Camera.Follow(frame, lag)
}

// pressAgain tells a game that has just been entered of the keys that are held.
func (c *Controls) pressAgain() {
	c.aimed, c.moved, c.fired = scene.Command{}, scene.Command{}, scene.Command{}
	if c.slowing() {
		sendSlow(c, 0)
	}
}

// slowing has a key beside Shift, because tapping Shift five times raises Sticky Keys on Windows.
func (c *Controls) slowing() bool {
	return c.held[keyLeftShift] || c.held[keyRightShift] || c.held['C']
}

// View returns what the camera sees.
func (c *Controls) View() render.View { return camera.View(c.Camera.Now(), c.frame, c.Width, c.Height) }

// TakeRequests returns the requests made since the last call.
func (c *Controls) TakeRequests() Requests {
	requests := c.requests
	c.requests = Requests{}
	return requests
}

// PressKey takes a key by its place on the keyboard, and again each time that it repeats.
func (c *Controls) PressKey(place Key, mods Modifiers) {
	k, repeated := c.down[place]
	if !repeated {
		k = c.Layout.meaning(place, mods)
		if k == ' ' && walking(c.frame) {
			k = keyJump
		}
		c.down[place] = k
	}
	if c.Picker.Open {
		c.pickByKey(k, repeated)
		return
	}
	if char, ok := knobOf(c.frame.Knobs, k); ok {
		if arrows[k] != 0 || !repeated {
			c.send(scene.Command{Action: scene.Knob, Value: float32(char)})
		}
		return
	}
	c.held[k] = true
	if b := bindingOf(k); b.press != nil && (b.repeats || !repeated) {
		b.press(c, k)
	}
}

// ReleaseKey takes a key by its place on the keyboard.
func (c *Controls) ReleaseKey(place Key) {
	k := c.down[place]
	delete(c.down, place)
	if !c.held[k] {
		return
	}
	delete(c.held, k)
	if b := bindingOf(k); b.release != nil {
		b.release(c, k)
	}
}

// MovePointer takes a position in pixels.
func (c *Controls) MovePointer(to mgl32.Vec2) {
	drag := to.Sub(c.pointer).Mul(1 / float32(c.Height))
	c.pointer = to
	if c.hand.captured {
		c.Camera.Look(drag.Mul(lookRate))
		return
	}
	c.Picker.hover(to)
	for _, kind := range c.drags {
		switch kind {
		case orbiting:
			c.Camera.Orbit(drag)
		case panning: // the ground is foreshortened, so it takes more to keep up with a vertical drag
			c.Camera.Pan(mgl32.Vec2{-0.83 * drag[0], 1.6 * drag[1]})
		}
	}
}

// PressButton starts a drag. Alt stands in for the right button, which a trackpad can't drag with.
func (c *Controls) PressButton(b Button, mods Modifiers) {
	switch {
	case c.Picker.Open:
		c.pickByPointer()
	case b == middleButton && walking(c.frame):
		c.drags[b] = throwing
		c.send(scene.Command{Action: scene.Charge})
	case b == leftButton && mods&modAlt == 0 && c.hand.weapon != scene.Blade:
		c.drags[b] = firing
		c.sendTrigger()
	case b == leftButton && mods&modAlt == 0:
		c.drags[b] = aiming
		c.anchor = c.pointer
		c.aimed = scene.Command{}
	case b == rightButton && c.drags[leftButton] == aiming:
		c.Sheathe()
	case b == leftButton || b == rightButton:
		c.drags[b] = orbiting
	case b == middleButton:
		c.drags[b] = panning
	}
}

// ReleaseButton ends a drag.
func (c *Controls) ReleaseButton(b Button) {
	switch {
	case c.drags[b] == aiming && c.travelled():
		c.send(c.stroke(scene.Cut))
	case c.drags[b] == aiming:
		c.Sheathe()
		c.send(c.pointing(scene.Click))
	case c.drags[b] == throwing:
		c.send(c.pointing(scene.Throw))
	case c.drags[b] == firing:
		c.sendTrigger() // where a flick ended
	}
	delete(c.drags, b)
	c.sendTrigger()
}

// Scroll zooms by some notches of the wheel, or on foot changes the weapon.
func (c *Controls) Scroll(sideways, up float32) {
	if up == 0 && (c.held[keyLeftShift] || c.held[keyRightShift]) { // macOS turns the wheel sideways under Shift
		up = sideways
	}
	c.Camera.Zoom(up)
	if armedOnFoot(c.frame) {
		c.turnWheel(up)
	}
}

// Sheathe abandons the stroke, if there is one.
func (c *Controls) Sheathe() {
	if c.drags[leftButton] == aiming {
		delete(c.drags, leftButton)
		c.send(scene.Command{Action: scene.Sheathe})
	}
}

// Advance runs once a frame, after its events. It sends what follows the pointer at most once
// however fast the mouse reports, and again when the camera moves under a still pointer.
func (c *Controls) Advance(seconds float32) {
	c.move(seconds)
	c.Camera.Advance(seconds)
	sendBrush(c, 0)
	c.sendTrigger()
	if c.held['G'] {
		c.sendChange(&c.dragged, c.pointing(scene.Drag), "")
	}
	if c.drags[leftButton] == aiming {
		var aim scene.Command
		if c.travelled() {
			aim = c.stroke(scene.Aim)
		}
		c.sendChange(&c.aimed, aim, scene.Sheathe)
	}
}

var (
	directions = map[Key]mgl32.Vec2{'W': {0, 1}, 'A': {-1, 0}, 'S': {0, -1}, 'D': {1, 0}}
	turns      = map[Key]mgl32.Vec2{keyUp: {0, -1}, keyLeft: {-1, 0}, keyDown: {0, 1}, keyRight: {1, 0}}
)

func (c *Controls) move(seconds float32) {
	const distancesPerSecond, heightsPerSecond = 0.8, 0.6
	var step, turn mgl32.Vec2
	for k := range c.held {
		step = step.Add(directions[k])
		turn = turn.Add(turns[k])
	}
	moving := step != mgl32.Vec2{}
	switch {
	case walking(c.frame):
		var command scene.Command
		if moving {
			command = scene.Command{Action: scene.Move, To: c.Camera.Level(step.Normalize())}
		}
		c.sendChange(&c.moved, command, scene.Move)
		c.Camera.Orbit(turn.Mul(heightsPerSecond * seconds))
	case moving:
		c.Camera.Pan(step.Mul(distancesPerSecond * seconds))
	}
}

// sendChange sends a command unless it was the last of its kind. An empty one is sent as the action that ends the others.
func (c *Controls) sendChange(last *scene.Command, wanted scene.Command, ending scene.Action) {
	if wanted == *last {
		return
	}
	*last = wanted
	wanted.Action = cmp.Or(wanted.Action, ending)
	c.send(wanted)
}

func (c *Controls) travelled() bool {
	return c.pointer.Sub(c.anchor).Len() >= shortestStroke*float32(c.Height)
}

// pointing returns a command that acts on what is under the pointer.
func (c *Controls) pointing(action scene.Action) scene.Command {
	command := c.stroke(action)
	command.From = c.Camera.Now().Target
	return command
}

func (c *Controls) stroke(action scene.Action) scene.Command {
	view := c.View()
	under := func(pixel mgl32.Vec2) mgl32.Vec3 { return view.Eye.Add(view.Ray(pixel).Mul(c.Camera.Now().Distance)) }
	pointer := c.pointer
	if c.hand.captured {
		pointer = mgl32.Vec2{float32(c.Width) / 2, float32(c.Height) / 2}
	}
	return scene.Command{Action: action, Eye: view.Eye, From: under(c.anchor), To: under(pointer)}
}
