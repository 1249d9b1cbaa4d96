//go:build cgo

package window

import (
	"sync/atomic"

	"github.com/sunder/sunder/app/internal/loop"
	"github.com/sunder/sunder/app/internal/sound"
	"github.com/sunder/sunder/scene"
)

// hearing plays the world's sounds from where the camera is.
type hearing struct {
	speaker sound.Speaker
	view    atomic.Pointer[sound.Cue] // with only the camera of the last picture
	on      bool
}

// startSound must follow the first picture, and come before the loop runs.
func (w *window) startSound() {
	h := &w.hearing
	h.on = !w.options.Mute
	h.speaker.SetOn(h.on)
	w.game.Listener = func(now *loop.Moment, sounds []scene.Sound) {
		cue := *h.view.Load()
		cue.Sounds, cue.Slow = sounds, now.Frame.Slow
		h.speaker.Hear(cue)
	}
}

func (w *window) toggleSound() {
	h := &w.hearing
	h.on = !h.on
	h.speaker.SetOn(h.on)
	if h.on {
		w.announce("Sound on", statusTime)
	} else {
		w.announce("Sound off", statusTime)
	}
}
