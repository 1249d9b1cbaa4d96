//go:build cgo

package render

import "github.com/go-gl/gl/v4.1-core/gl"

// fences tell which frames the GPU has finished, which may be several behind the one being made.
type fences struct {
	finished int       // how many frames are known to be done
	pending  []uintptr // one for each frame since
}

// present returns the number of the frame that is being made, counted from one.
func (f *fences) present() int { return f.finished + len(f.pending) + 1 }

func (f *fences) endFrame() {
	f.pending = append(f.pending, gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0))
}

// poll never waits.
func (f *fences) poll() {
	for len(f.pending) > 0 && gl.ClientWaitSync(f.pending[0], 0, 0) != gl.TIMEOUT_EXPIRED {
		f.dropOldest()
	}
}

func (f *fences) dropOldest() {
	gl.DeleteSync(f.pending[0])
	f.pending = f.pending[1:]
	f.finished++
}

func (f *fences) close() {
	for len(f.pending) > 0 {
		f.dropOldest()
	}
}
