//go:build !cgo

package window

import "errors"

// CheckDisplay always fails without cgo.
func CheckDisplay() error {
	return errors.New("drawing needs a display, and a build with CGO_ENABLED=1")
}
