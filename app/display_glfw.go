//go:build cgo

package app

import (
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// checkDisplay lets a command that will draw fail before it does its work.
func checkDisplay() error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if _, err := openWindow(previewWidth, previewHeight); err != nil {
		return err
	}
	glfw.Terminate()
	return nil
}
