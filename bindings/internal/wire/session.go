package wire

import (
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
	"sync/atomic"
	"unsafe"

	"github.com/sunder/sunder/internal/system/task"
)

// Call is a function that the host may call.
type Call struct {
	Function reflect.Value
	Rooted   bool    // its receiver is the session's root, and not the first of the parameters
	Params   []*Type // that the host gives
	Result   *Type   // nil if there is none
}

// Calls describes method expressions, of a root of type R or of a [Resource]. Each may return a value, and then an error.
func Calls[R any](methods ...any) (calls []Call) {
	for _, method := range methods {
		function := reflect.ValueOf(method)
		signature := function.Type()
		call := Call{Function: function, Rooted: signature.In(0) == reflect.TypeFor[R]()}
		for i := range signature.NumIn() {
			if i > 0 || !call.Rooted {
				call.Params = append(call.Params, TypeOf(signature.In(i)))
			}
		}
		if signature.NumOut() > 0 && signature.Out(0) != reflect.TypeFor[error]() {
			call.Result = TypeOf(signature.Out(0))
		}
		calls = append(calls, call)
	}
	return calls
}

// Session holds the resources that one host has handles to. It is for one goroutine at a time.
type Session struct {
	root      reflect.Value
	calls     []Call
	resources map[uint64]Resource
}

// NewSession returns a session with no resources.
func NewSession(root any, calls []Call) *Session {
	return &Session{reflect.ValueOf(root), calls, map[uint64]Resource{}}
}

// issued counts the handles of all sessions, so that none is used twice.
var issued atomic.Uint64

func (s *Session) keep(resource Resource) uint64 {
	handle := issued.Add(1)
	s.resources[handle] = resource
	return handle
}

// Dispose ends a handle.
func (s *Session) Dispose(handle uint64) error {
	resource, found := s.resources[handle]
	if !found {
		return errors.New("the handle has been disposed of, or is another session's")
	}
	delete(s.resources, handle)
	resource.Release()
	return nil
}

// Call runs one of the session's calls. Args points to a pointer to each argument, of which a null one stands for zero.
// The result, which may be null, is zero after an error. A panic is an error, and so is a pointer that leads nowhere.
func (s *Session) Call(index int, args, result unsafe.Pointer, reply *Reply) (err error) {
	if index < 0 || index >= len(s.calls) {
		return fmt.Errorf("there is no call %d", index)
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	if fault := task.Try(func() { err = s.run(s.calls[index], args, result, reply) }); fault != nil {
		return fmt.Errorf("the call was abandoned: %w", fault)
	}
	return err
}

func (s *Session) run(call Call, args, result unsafe.Pointer, reply *Reply) error {
	values, err := s.arguments(call, unsafe.Slice((*unsafe.Pointer)(args), len(call.Params)))
	reply.Free() // only now, since the last result may be among the arguments
	wanted := call.Result != nil && result != nil
	if wanted {
		clear(bytesAt(result, call.Result.Size))
	}
	if err != nil {
		return err
	}
	returned := call.Function.Call(values)
	if n := len(returned); n > 0 && returned[n-1].Type() == reflect.TypeFor[error]() && !returned[n-1].IsNil() {
		err, _ = reflect.TypeAssert[error](returned[n-1])
		return err
	}
	if wanted {
		addressable := reflect.New(call.Result.Go).Elem()
		addressable.Set(returned[0])
		s.write(call.Result, addressable, result, reply)
	}
	return nil
}

func (s *Session) arguments(call Call, args []unsafe.Pointer) (values []reflect.Value, err error) {
	if call.Rooted {
		values = append(values, s.root)
	}
	for i, param := range call.Params {
		from := args[i]
		if from == nil { // zeroes are read all the same, so that a missing handle is noticed
			from = unsafe.Pointer(&make([]uint64, param.Size/word+1)[0])
		}
		value := reflect.New(param.Go).Elem()
		if err := s.read(param, from, value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}
