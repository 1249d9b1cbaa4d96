//go:build !cgo || nosound

package sound

import "io"

func openDevice(io.Reader) io.Closer { return nil }
