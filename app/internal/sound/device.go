//go:build cgo && !nosound

package sound

import (
	"io"
	"runtime"

	"github.com/ebitengine/oto/v3"
)

// openDevice starts to play a stream, and returns nil if it can't. A process can call it only once.
func openDevice(stream io.Reader) io.Closer {
	if !mayHaveDevice() {
		return nil
	}
	deviceBuffer, playerFrames := buffers(runtime.GOOS)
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
