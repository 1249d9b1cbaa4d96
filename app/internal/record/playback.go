package record

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/sunder/sunder/app/internal/saves"
	"github.com/sunder/sunder/app/internal/version"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

// Playback feeds a record to a world, and watches for a different outcome. A nil one does nothing.
type Playback struct {
	*Record
	loaded map[ModelFile]*meshio.Model
	next   int // among the events

	agreed     int   // the last step whose hash matched
	difference error // the first
}

// Play loads a record's models, and returns the world at its first step.
// The configuration and load must be as the record's flags ask.
func (r *Record) Play(config scene.Config, load func(path string) (*meshio.Model, error)) (*Playback, *scene.World, error) {
	p := &Playback{Record: r, loaded: map[ModelFile]*meshio.Model{}}
	for _, file := range r.modelFiles() {
		if p.loaded[file] != nil {
			continue
		}
		path, err := file.locate(r.folder)
		if err != nil {
			return nil, nil, err
		}
		p.loaded[file], err = load(path)
		if err != nil {
			return nil, nil, err
		}
	}
	for _, e := range r.events {
		if e.loaded == nil {
			continue
		}
		if _, err := e.loaded.locate(r.folder); err != nil {
			return nil, nil, err
		}
	}
	config.Scene = r.Scene
	config.Seed = r.Seed
	for _, file := range r.Models {
		config.Models = append(config.Models, p.loaded[file])
	}
	world, err := scene.New(config)
	if err != nil {
		return nil, nil, err
	}
	p.Check(0, world)
	return p, world, nil
}

// modelFiles lists the models that the game starts with, and those that are dropped later.
func (r *Record) modelFiles() []ModelFile {
	files := slices.Clone(r.Models)
	for _, e := range r.events {
		if e.dropped != nil {
			files = append(files, *e.dropped)
		}
	}
	return files
}

// Loaded returns the models of the whole game, in the order that they come.
func (p *Playback) Loaded() (models []*meshio.Model) {
	for _, file := range p.modelFiles() {
		models = append(models, p.loaded[file])
	}
	return models
}

// Over reports whether the record has ended after so many steps.
func (p *Playback) Over(steps int) bool { return p != nil && steps >= p.steps }

// Difference returns where the game first left its record, or nil.
func (p *Playback) Difference() error { return p.difference }

// due reports whether the next event comes after so many steps.
func (p *Playback) due(steps int) bool {
	return p != nil && p.next < len(p.events) && p.events[p.next].step == steps
}

// Act does what the player did after so many steps.
func (p *Playback) Act(steps int, world *scene.World) {
	for ; p.due(steps); p.next++ {
		switch e := p.events[p.next]; {
		case e.dropped != nil:
			world.Show(p.loaded[*e.dropped])
		case e.loaded != nil:
			p.difference = cmp.Or(p.difference, p.load(*e.loaded, world))
		default:
			p.do(e.command, world)
		}
	}
	p.lookAhead(steps, world)
}

// load reads a save only when it is due, since a long game may have loaded hundreds.
func (p *Playback) load(save ModelFile, world *scene.World) error {
	loaded, err := saves.Read(save.in(p.folder), io.Discard)
	if err == nil {
		world.Become(loaded)
	}
	return err
}

// lookAhead has the next scene built while this one plays, if it comes soon.
func (p *Playback) lookAhead(steps int, world *scene.World) {
	const soon = 2 * scene.Rate
	if p == nil || p.version < newestVersion { // whose "next" may lead elsewhere
		return
	}
	for _, e := range p.events[p.next:] {
		if e.step > steps+soon || e.dropped != nil || e.loaded != nil {
			return
		}
		if e.command.Action == scene.NextScene || e.command.Action == scene.ChooseScene {
			world.Prepare(e.command)
			return
		}
	}
}

// Check compares the world with the record, if that has a hash for this step.
func (p *Playback) Check(steps int, world *scene.World) {
	for ; p.due(steps) && p.events[p.next].hash != ""; p.next++ {
		if p.difference == nil && p.Comparable() {
			p.compare(steps, world.Stats().StateHash, p.events[p.next].hash)
		}
	}
}

func (p *Playback) compare(steps int, got, want string) {
	if got == want {
		p.agreed = steps
		return
	}
	p.difference = fmt.Errorf("the outcome differs at step %d: the state hash is %s, and the record has %s (they last agreed at step %d)",
		steps, got, want, p.agreed)
	if p.build != version.String() {
		p.difference = fmt.Errorf("%w; it was recorded by build %q, and this is %q", p.difference, p.build, version.String())
	}
}
