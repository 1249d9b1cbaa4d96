package loop

import (
	"fmt"

	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/app/internal/record"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

// Replay returns a loop that plays a record.
func Replay(played *record.Record, config scene.Config, load func(path string) (*meshio.Model, error)) (*Loop, error) {
	playback, world, err := played.Play(config, load)
	if err != nil {
		return nil, err
	}
	l := New(world)
	l.Playback = playback
	l.Credit(playback.Loaded()...)
	return l, nil
}

// PlayTo steps a replay as fast as it goes, and reports the share of the whole that is done.
func (l *Loop) PlayTo(steps int, progress func(share float64)) {
	for l.steps < steps && !l.Playback.Over(l.steps) {
		l.Step()
		progress(float64(l.steps) / float64(l.Playback.Steps()))
	}
}

// Outcome says how far a replay that has stopped went.
func (l *Loop) Outcome() string {
	return fmt.Sprintf("played %d of %s to state hash %s", l.steps, phrase.Counted(l.Playback.Steps(), "step"), l.world.Stats().StateHash)
}
