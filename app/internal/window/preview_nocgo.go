//go:build !cgo

package window

import (
	"fmt"

	"github.com/sunder/sunder/mesh"
)

// Preview needs cgo.
func Preview(path string, _ []*mesh.Mesh) error {
	return fmt.Errorf("can't draw the preview %s: it needs a display, and a build with CGO_ENABLED=1", path)
}
