// Command c is the flat layer as a C library, which sunder.h declares. Build it with make libsunder.
package main

// #include <stdint.h>
import "C"

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/sunder/sunder/bindings/internal/flat"
	"github.com/sunder/sunder/bindings/internal/wire"
)

// session lets threads take turns, and keeps the last reply of each call.
type session struct {
	turn    sync.Mutex
	flat    *wire.Session // nil once it is closed
	replies []wire.Reply  // the last is for disposals
}

var (
	sessions sync.Map
	opened   atomic.Uint64

	closed = C.CString("the session is not open")
)

//export sunderOpen
func sunderOpen() C.uint64_t {
	number := opened.Add(1)
	sessions.Store(number, &session{flat: flat.Open(), replies: make([]wire.Reply, len(flat.Calls)+1)})
	return C.uint64_t(number)
}

//export sunderClose
func sunderClose(number C.uint64_t) {
	within(number, len(flat.Calls), func(s *session, _ *wire.Reply) error {
		sessions.Delete(uint64(number))
		for i := range s.replies {
			s.replies[i].Free()
		}
		s.flat = nil
		return nil
	})
}

//export sunderDispose
func sunderDispose(number, handle C.uint64_t) *C.char {
	return within(number, len(flat.Calls), func(s *session, reply *wire.Reply) error {
		reply.Free()
		return s.flat.Dispose(uint64(handle))
	})
}

//export sunderCall
func sunderCall(number C.uint64_t, index C.int, args, result unsafe.Pointer) *C.char {
	return within(number, int(index), func(s *session, reply *wire.Reply) error { return s.flat.Call(int(index), args, result, reply) })
}

// within does some work in a session's turn, and returns the text of its error, or null.
func within(number C.uint64_t, call int, work func(*session, *wire.Reply) error) *C.char {
	found, _ := sessions.Load(uint64(number))
	s, open := found.(*session)
	if !open {
		return closed
	}
	s.turn.Lock()
	defer s.turn.Unlock()
	if s.flat == nil {
		return closed
	}
	reply := &s.replies[call]
	if err := work(s, reply); err != nil {
		return (*C.char)(reply.Text(err.Error()))
	}
	return nil
}

func main() {}
