//go:build cgo && !nosound

package sound

import (
	"io"
	"time"

	"github.com/ebitengine/oto/v3"
)

// Shorter buffers would answer sooner, but run dry when a break keeps every core busy.
const (
	deviceBuffer = 32 * time.Millisecond
	playerFrames = 1600 // more than the device can ask for at once
)

// openDevice starts to play a stream, and returns nil if it can't. A process can call it only once.
func openDevice(stream io.Reader) io.Closer {
	if !mayHaveDevice() {
		return nil
	}
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: SampleRate, ChannelCount: 2, Format: oto.FormatSignedInt16LE, BufferSize: deviceBuffer,
	})
	if err != nil {
		return nil
	}
	<-ready
	if context.Err() != nil {
		return nil
	}
	player := context.NewPlayer(stream)
	player.SetBufferSize(playerFrames * bytesPerFrame)
	player.Play()
	return pauser{player}
}

// pauser closes a player, which in oto is to pause it and let it go.
type pauser struct{ player *oto.Player }

func (p pauser) Close() error {
	p.player.Pause()
	return nil
}
