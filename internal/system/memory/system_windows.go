package memory

import (
	"math"
	"unsafe"

	"golang.org/x/sys/windows"
)

// memoryStatus is Windows' MEMORYSTATUSEX.
type memoryStatus struct {
	length, load                            uint32
	physical, freePhysical                  uint64
	commit, freeCommit                      uint64
	virtual, freeVirtual, freeExtendedSpace uint64
}

var globalMemoryStatus = windows.NewLazySystemDLL("kernel32.dll").NewProc("GlobalMemoryStatusEx")

// systemRoom goes by what can still be committed, or by the memory installed, as the page file can grow.
func systemRoom(h heap) int64 {
	status := memoryStatus{length: uint32(unsafe.Sizeof(memoryStatus{}))}
	if ok, _, _ := globalMemoryStatus.Call(uintptr(unsafe.Pointer(&status))); ok == 0 {
		return math.MaxInt64
	}
	return max(int64(status.freeCommit)+h.idle, int64(status.physical)-h.used())
}
