//go:build !linux && !darwin && !windows

package memory

import (
	"math"
	"runtime"
)

func systemRoom(h heap) int64 {
	if runtime.GOARCH == "wasm" {
		return 4<<30 - h.used()
	}
	return math.MaxInt64
}
