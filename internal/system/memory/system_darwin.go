package memory

import (
	"math"

	"golang.org/x/sys/unix"
)

// systemRoom goes by all the machine's memory, as macOS compresses and swaps to make room.
func systemRoom(h heap) int64 {
	installed, err := unix.SysctlUint64("hw.memsize")
	if err != nil {
		return math.MaxInt64
	}
	return int64(installed) - h.used()
}
