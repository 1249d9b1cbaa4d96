//go:build !cgo

package window

import (
	"errors"
	"fmt"
	"io"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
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

// Film needs cgo.
func Film(Options, string, func(float64)) error {
	return fmt.Errorf("--gif and --screenshot need %w", errNoCgo)
}

// CheckDisplay always fails without cgo.
func CheckDisplay() error {
	return errors.New("drawing needs a display, and a build with CGO_ENABLED=1")
}

// Preview needs cgo.
func Preview(io.Writer, []*mesh.Mesh) error { return CheckDisplay() }

// PreviewMotion needs cgo.
func PreviewMotion(io.Writer, []*mesh.Mesh, [][]meshio.Key, func(float64)) error {
	return CheckDisplay()
}
