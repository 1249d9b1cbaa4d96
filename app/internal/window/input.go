package window

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

// button is a GLFW mouse button.
type button int

const (
	leftButton button = iota
	rightButton
	middleButton
)

// shortestStroke is in heights of the view. Anything less is a click by an unsteady hand.
const shortestStroke = 0.008

// controls turn keys and the pointer into scene commands and camera moves.
type controls struct {
	send          func(scene.Command)
	camera        camera
	width, height int // of the framebuffer

	// pointer follows the motion events. Asking the system at a press would give
	// where the pointer is by now, and lose a flick that fell within one frame.
	pointer           mgl32.Vec2
	held, turned      map[key]bool     // the keys that are down: of bindings, and of knobs
	knobs             []scene.KnobKeys // the keys of the scene that is showing
	orbiting, panning bool
	aiming            bool
	anchor            mgl32.Vec2    // where the stroke began
	shown             scene.Command // the last Aim of this stroke
	dragged           scene.Command // the last Drag of this grab
	brushed           scene.Command // the last Dig or Build, while its key is held

	wantsScreenshot, wantsExport, wantsQuit bool
	showsHelp                               bool
}

func newControls(send func(scene.Command)) *controls {
	return &controls{send: send, held: map[key]bool{}, turned: map[key]bool{}, width: 1, height: 1}
}

func (c *controls) view() render.View { return c.camera.view(c.width, c.height) }

func (c *controls) pressKey(k key) {
	if char, ok := knobOf(c.knobs, k); ok {
		if _, arrow := arrows[k]; arrow || !c.turned[k] { // only arrows repeat
			c.send(scene.Command{Action: scene.Knob, Value: float32(char)})
		}
		c.turned[k] = true
		return
	}
	again := c.held[k]
	c.held[k] = true
	if b := bindingOf(k); b.press != nil && (b.repeats || !again) {
		b.press(c, k)
	}
}

func (c *controls) releaseKey(k key) {
	wasHeld := c.held[k]
	delete(c.held, k)
	delete(c.turned, k)
	if b := bindingOf(k); wasHeld && b.release != nil {
		b.release(c, k)
	}
}

func (c *controls) movePointer(to mgl32.Vec2) {
	drag := to.Sub(c.pointer).Mul(1 / float32(c.height))
	c.pointer = to
	if c.orbiting {
		c.camera.orbit(drag)
	}
	if c.panning { // the ground is foreshortened, so it takes more to keep up with a vertical drag
		c.camera.pan(-0.83*drag[0], 1.6*drag[1])
	}
}

func (c *controls) pressButton(b button) {
	switch {
	case b == leftButton:
		c.aiming, c.anchor, c.shown = true, c.pointer, scene.Command{}
	case b == rightButton && c.aiming:
		c.sheathe()
	case b == rightButton:
		c.orbiting = true
	case b == middleButton:
		c.panning = true
	}
}

func (c *controls) releaseButton(b button) {
	switch {
	case b == leftButton && c.aiming && c.travelled():
		c.aiming = false
		c.send(c.stroke(scene.Cut))
	case b == leftButton && c.aiming:
		c.sheathe()
		c.send(c.pointing(scene.Click))
	case b == rightButton:
		c.orbiting = false
	case b == middleButton:
		c.panning = false
	}
}

// sheathe abandons the stroke, if there is one.
func (c *controls) sheathe() {
	if c.aiming {
		c.aiming = false
		c.send(scene.Command{Action: scene.Sheathe})
	}
}

// advance runs once a frame, after its events. It aims at most once however
// fast the mouse reports, and again when the camera moves under a still pointer.
func (c *controls) advance(seconds float32) {
	for k := range c.held {
		if b := bindingOf(k); b.hold != nil {
			b.hold(c, k, seconds)
		}
	}
	c.camera.advance(seconds)
	sendBrush(c, 0)
	if drag := c.pointing(scene.Drag); c.held['G'] && drag != c.dragged {
		c.dragged = drag
		c.send(drag)
	}
	if !c.aiming {
		return
	}
	var wanted scene.Command
	if c.travelled() {
		wanted = c.stroke(scene.Aim)
	}
	if wanted == c.shown {
		return
	}
	if c.shown = wanted; !c.travelled() {
		wanted.Action = scene.Sheathe
	}
	c.send(wanted)
}

func (c *controls) travelled() bool {
	return c.pointer.Sub(c.anchor).Len() >= shortestStroke*float32(c.height)
}

// pointing returns a command that acts on what is under the pointer.
func (c *controls) pointing(action scene.Action) scene.Command {
	command := c.stroke(action)
	command.From = c.camera.now.Target
	return command
}

func (c *controls) stroke(action scene.Action) scene.Command {
	view := c.view()
	under := func(pixel mgl32.Vec2) mgl32.Vec3 { return view.Eye.Add(view.Ray(pixel).Mul(c.camera.now.Distance)) }
	return scene.Command{Action: action, Eye: view.Eye, From: under(c.anchor), To: under(c.pointer)}
}
