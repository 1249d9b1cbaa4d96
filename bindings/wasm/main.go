//go:build wasip1

// Command wasm is the flat layer as a WebAssembly module, which js/src/instance.ts drives. Build it with -buildmode=c-shared.
//
// The module has one thread, and runs only within a call. So a world's background job runs in the step that waits for it.
package main

import (
	"runtime/debug"
	"unsafe"

	"github.com/sunder/sunder/bindings/internal/flat"
	"github.com/sunder/sunder/bindings/internal/wire"
	"github.com/sunder/sunder/internal/system/memory"
)

var (
	session        = flat.Open()
	request, reply wire.Reply

	// ballast makes collections rarer while the heap is small. It is never touched, so the system gives it no pages.
	ballast []byte //nolint:unused // it only takes room
)

func init() {
	ballast = make([]byte, 16<<20)
	debug.SetMemoryLimit(3 << 30) // of the 4 GiB that can be addressed
}

// allocate returns zeroed memory for the next call's arguments and result, or null if there is not enough.
//
//go:wasmexport allocate
func allocate(size float64) unsafe.Pointer {
	if size > wire.MaxList || memory.Check(int64(size)) != nil {
		return nil
	}
	return request.Allocate(uintptr(size))
}

// call returns an error's text, or null.
//
//go:wasmexport call
func call(index int32, args, result unsafe.Pointer) unsafe.Pointer {
	if err := session.Call(int(index), args, result, &reply); err != nil {
		return reply.Text(err.Error())
	}
	return nil
}

// finish frees the memory of a call, once its result has been read.
//
//go:wasmexport finish
func finish() {
	request.Free()
	reply.Free()
}

// dispose ends a handle, if it has not ended yet.
//
//go:wasmexport dispose
func dispose(handle float64) { _ = session.Dispose(uint64(handle)) }

func main() {}
