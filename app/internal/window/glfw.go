//go:build cgo

package window

import (
	"errors"
	"fmt"
	"io"
	"log"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/input"
)

// GLFW must be called from the process's first thread.
func init() { runtime.LockOSThread() }

var errNoDisplay = errors.New("cannot open a display for the window: run on a desktop, or under xvfb-run")

// openWindow returns a hidden window whose context is current. Call glfw.Terminate when done with it.
func openWindow(width, height int) (*glfw.Window, error) {
	// The bindings log platform errors where they should return them.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	if !connectToDisplay() {
		return nil, errNoDisplay
	}
	for hint, value := range map[glfw.Hint]int{
		glfw.ContextVersionMajor: 4, glfw.ContextVersionMinor: 1,
		glfw.OpenGLProfile: glfw.OpenGLCoreProfile, glfw.OpenGLForwardCompatible: glfw.True,
		glfw.StencilBits: 0, glfw.ScaleToMonitor: glfw.True, glfw.Visible: glfw.False,
	} {
		glfw.WindowHint(hint, value)
	}
	handle, err := createWindow(width, height)
	if err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("the window needs OpenGL 4.1, which this display's driver doesn't offer (%w)", err)
	}
	handle.MakeContextCurrent()
	return handle, nil
}

// connectToDisplay has to probe: with no display Init returns nil, and the next call panics.
func connectToDisplay() (connected bool) {
	defer func() { connected = recover() == nil && connected }()
	if glfw.Init() != nil {
		return false
	}
	glfw.DefaultWindowHints()
	return true
}

// createWindow gathers the three ways in which the bindings fail: an error, a panic, and no window.
func createWindow(width, height int) (handle *glfw.Window, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	handle, err = glfw.CreateWindow(width, height, "Sunder", nil, nil)
	if err == nil && handle.Handle() == nil {
		err = errors.New("no window was made")
	}
	return handle, err
}

// readLayout asks the system what the keyboard's keys are marked with.
func readLayout() input.Layout { return input.NewLayout(keyName) }

// keyName returns what a key types. GLFW panics if asked that of a key that the keyboard lacks.
func keyName(place input.Key) string {
	if glfw.GetKeyScancode(glfw.Key(place)) < 0 {
		return ""
	}
	return glfw.GetKeyName(glfw.Key(place), 0)
}

// inPixels converts a place of the pointer's, which on macOS and Wayland is in points and not in the framebuffer's pixels.
func inPixels(handle *glfw.Window, c *input.Controls, x, y float64) mgl32.Vec2 {
	points, _ := handle.GetSize()
	return mgl32.Vec2{float32(x), float32(y)}.Mul(float32(c.Width) / float32(max(points, 1)))
}

// capture takes the mouse while the controls want it, and gives it back when they don't. GLFW lends it out while the window lacks the focus.
func capture(handle *glfw.Window, c *input.Controls, allowed bool) {
	wanted := allowed && c.WantsMouse()
	if wanted == c.Captured() {
		return
	}
	mode := glfw.CursorNormal
	if wanted {
		mode = glfw.CursorDisabled
	}
	handle.SetInputMode(glfw.CursorMode, mode)
	x, y := handle.GetCursorPos()
	c.Capture(wanted, inPixels(handle, c, x, y))
}

// listen passes a window's events to the controls.
func listen(handle *glfw.Window, c *input.Controls) {
	move := func(_ *glfw.Window, x, y float64) { c.MovePointer(inPixels(handle, c, x, y)) }
	x, y := handle.GetCursorPos()
	move(handle, x, y)
	c.Layout = readLayout()
	handle.SetCursorPosCallback(move)
	handle.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		if action == glfw.Release {
			c.ReleaseButton(input.Button(b))
		} else {
			c.PressButton(input.Button(b), input.Modifiers(mods))
		}
	})
	handle.SetKeyCallback(func(_ *glfw.Window, k glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		if action == glfw.Release {
			c.ReleaseKey(input.Key(k))
			return
		}
		if action == glfw.Press {
			c.Layout = readLayout() // GLFW has no event for a change of layout
		}
		c.PressKey(input.Key(k), input.Modifiers(mods))
	})
	handle.SetScrollCallback(func(_ *glfw.Window, x, y float64) { c.Scroll(float32(x), float32(y)) })
	handle.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if !focused { // GLFW is about to release every button, which would cut
			c.Sheathe()
		}
	})
}
