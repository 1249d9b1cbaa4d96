//go:build !cgo

package window

import (
	"errors"
	"fmt"
)

var errNoCgo = errors.New("a build with cgo: install a C compiler " +
	"(on Linux also the X11 and OpenGL headers, which `make run` installs) and build with CGO_ENABLED=1")

// Play needs cgo.
func Play(o Options) error {
	if o.Replay != nil {
		return fmt.Errorf("--headless works in this build, but the window needs %w", errNoCgo)
	}
	return fmt.Errorf("the window needs %w", errNoCgo)
}

func film(Options, string, *timings, func(float64)) error {
	return fmt.Errorf("--gif and --screenshot need %w", errNoCgo)
}
