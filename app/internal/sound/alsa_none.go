//go:build cgo && !nosound && (darwin || windows)

package sound

func mayHaveDevice() bool { return true }
