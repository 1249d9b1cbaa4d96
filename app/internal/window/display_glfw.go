//go:build cgo

package window

import (
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// CheckDisplay lets a command that will draw fail before it does its work.
func CheckDisplay() error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if _, err := openWindow(previewWidth, previewHeight); err != nil {
		return err
	}
	glfw.Terminate()
	return nil
}
