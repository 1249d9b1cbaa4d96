//go:build cgo

package render_test

import (
	"os"
	"runtime"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sunder/sunder/render"
)

const width, height = 320, 240

// window is nil where there is no display with OpenGL 4.1.
var window *glfw.Window

func init() { runtime.LockOSThread() }

func TestMain(m *testing.M) {
	openWindow()
	os.Exit(m.Run())
}

func openWindow() {
	defer func() { _ = recover() }() // with no display, the call after Init panics
	if glfw.Init() != nil {
		return
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.Visible, glfw.False)
	window, _ = glfw.CreateWindow(width, height, "render test", nil, nil)
}

func newRenderer(t testing.TB, quality render.Quality) *render.Renderer {
	t.Helper()
	if window == nil {
		t.Skip("there is no display with OpenGL 4.1; run under xvfb-run")
	}
	runtime.LockOSThread()
	window.MakeContextCurrent()
	t.Cleanup(func() {
		glfw.DetachCurrentContext()
		runtime.UnlockOSThread()
	})
	r, err := render.New(quality)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}
