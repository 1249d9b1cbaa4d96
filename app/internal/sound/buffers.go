package sound

import "time"

// buffers returns how much sound the device holds on an operating system, and how many frames are mixed ahead of it.
// Shorter buffers would answer sooner, but run dry when a break keeps every core busy.
func buffers(goos string) (device time.Duration, aheadFrames int) {
	const (
		request = 32 * time.Millisecond // the most that a device asks for at once
		frames  = 1600                  // a little more than that
	)
	if goos == "darwin" {
		// Oto divides the buffer into four there, and finds that a Mac needs each to be this long. Two may fall due together.
		return 4 * request, 2 * frames
	}
	return request, frames
}
