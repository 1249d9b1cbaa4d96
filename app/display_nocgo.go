//go:build !cgo

package app

import "errors"

func checkDisplay() error {
	return errors.New("drawing needs a display, and a build with CGO_ENABLED=1")
}
