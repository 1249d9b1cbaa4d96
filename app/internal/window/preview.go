//go:build cgo

package window

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/render"
)

// Preview draws pieces, spread apart, into a PNG file.
func Preview(path string, meshes []*mesh.Mesh) error {
	if err := drawPreview(path, meshes); err != nil {
		return fmt.Errorf("can't draw the preview %s: %w", path, err)
	}
	return nil
}

func drawPreview(path string, meshes []*mesh.Mesh) error {
	if len(meshes) == 0 {
		return errors.New("there are no pieces")
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	handle, err := openWindow(previewWidth, previewHeight)
	if err != nil {
		return err
	}
	defer glfw.Terminate()
	renderer, err := render.New(render.High)
	if err != nil {
		return err
	}
	defer renderer.Close()
	width, height := handle.GetFramebufferSize()
	frame, view := explodedView(meshes, width, height)
	if err := renderer.Draw(frame, view, nil); err != nil {
		return err
	}
	return saveScreenshot(path, renderer.Screenshot())
}
