package window

import (
	"fmt"
	"time"

	"github.com/sunder/sunder/app/internal/phrase"
	"github.com/sunder/sunder/mesh/meshio"
)

// Replay is a record, with the world that plays it.
type Replay struct{ *simulation }

// OpenReplay reads a record and its models. An empty path means the tour.
func OpenReplay(path string, load func(string) (*meshio.Model, error), note func(string, ...any)) (*Replay, error) {
	played := tour()
	if path != "" {
		var err error
		played, err = loadRecord(path)
		switch {
		case err != nil:
			return nil, err
		case played.torn > 0:
			note("%s: line %d was cut short, and is ignored", path, played.torn)
		case !played.ended:
			note("%s has no end, as after a crash; it plays as far as it goes", path)
		}
	}
	s, err := replaySimulation(played, RealFolder(path), load)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &Replay{s}, nil
}

// Outcome says how far the replay went, or where it left its record.
func (r *Replay) Outcome() (string, error) {
	return fmt.Sprintf("played %d of %s to state hash %s", r.steps, phrase.Counted(r.playback.steps, "step"), r.world.Stats().StateHash), r.playback.difference
}

// PlayHidden plays a replay with no window, and draws only if it must.
func PlayHidden(o Options, gifPath string, progress func(share float64)) error {
	var frameTimes timings
	if gifPath == "" && o.Screenshot == "" {
		o.Replay.playTo(o.Replay.playback.steps, progress)
	} else if err := film(o, gifPath, &frameTimes, progress); err != nil {
		return err
	}
	if o.Stats == "" {
		return nil
	}
	return saveStats(o.Stats, o.Replay.simulation, &frameTimes)
}

// playTo steps a replay as fast as it goes.
func (s *simulation) playTo(steps int, progress func(share float64)) {
	for s.steps < min(steps, s.playback.steps) {
		s.step(time.Time{})
		if progress != nil {
			progress(float64(s.steps) / float64(s.playback.steps))
		}
	}
}
