//go:build cgo && linux

package window

import (
	"runtime"
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/sunder/sunder/app/internal/input"
)

func TestAKeyThatTheKeyboardLacksHasNoName(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if !connectToDisplay() {
		t.Skip("there is no display; run under xvfb-run")
	}
	defer glfw.Terminate()
	for place := input.Key(glfw.KeySpace); place <= input.Key(glfw.KeyLast); place++ {
		if name := keyName(place); name != "" && glfw.GetKeyScancode(glfw.Key(place)) < 0 {
			t.Errorf("key %d, which is missing, is called %q", place, name)
		}
	}
	if keyName('A') == "" {
		t.Error("the key at A has no name")
	}
}
