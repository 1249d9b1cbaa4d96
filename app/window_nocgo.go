//go:build !cgo

package app

import "errors"

func play(playOptions) error {
	return errors.New("the window needs a build with cgo: install a C compiler " +
		"(on Linux also the X11 and OpenGL headers, which `make run` installs) and build with CGO_ENABLED=1")
}
