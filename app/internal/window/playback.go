package window

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sort"

	"github.com/sunder/sunder/app/internal/version"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

// playback feeds a record to a world, and watches for a different outcome. A nil one does nothing.
type playback struct {
	*record
	loaded map[modelFile]*meshio.Model
	next   int // among the events

	agreed     int   // the last step whose hash matched
	difference error // the first
}

// replaySimulation returns a simulation that plays a record, whose models' paths start from a folder.
func replaySimulation(r *record, folder string, load func(string) (*meshio.Model, error)) (*simulation, error) {
	p := &playback{record: r, loaded: map[modelFile]*meshio.Model{}}
	files := append([]modelFile{}, r.models...)
	for _, e := range r.events {
		if e.dropped != nil {
			files = append(files, *e.dropped)
		}
	}
	for _, file := range files {
		if p.loaded[file] != nil {
			continue
		}
		path := filepath.FromSlash(file.path)
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		found, err := identify(path)
		if err != nil {
			return nil, fmt.Errorf("a model that it needs is missing: %w", err)
		}
		if found.sum != file.sum {
			return nil, fmt.Errorf("the model %s has changed since it was recorded", path)
		}
		if p.loaded[file], err = load(path); err != nil {
			return nil, err
		}
	}
	config := scene.Config{Scene: r.scene, Seed: r.seed}
	for _, file := range r.models {
		config.Models = append(config.Models, p.loaded[file])
	}
	world, err := scene.New(config)
	if err != nil {
		return nil, err
	}
	s := newSimulation(world)
	s.playback = p
	p.check(0, world)
	return s, nil
}

// identify hashes a model's file.
func identify(path string) (modelFile, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return modelFile{}, fmt.Errorf("%s is not an ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return modelFile{}, err
	}
	defer func() { _ = file.Close() }() // it was only read
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return modelFile{path, hex.EncodeToString(hash.Sum(nil))}, err
}

func (p *playback) over(steps int) bool { return p != nil && steps >= p.steps }

// act does what the player did after so many steps.
func (p *playback) act(steps int, world *scene.World) {
	for ; p != nil && p.next < len(p.events) && p.events[p.next].step == steps; p.next++ {
		if e := p.events[p.next]; e.dropped != nil {
			world.Show(p.loaded[*e.dropped])
		} else {
			world.Do(e.command)
		}
	}
}

// check compares the world with the record, if that has a hash for this step.
func (p *playback) check(steps int, world *scene.World) {
	for ; p != nil && p.next < len(p.events) && p.events[p.next].step == steps && p.events[p.next].hash != ""; p.next++ {
		if p.difference != nil {
			continue
		}
		want, got := p.events[p.next].hash, world.Stats().StateHash
		if got == want {
			p.agreed = steps
			continue
		}
		p.difference = fmt.Errorf("the outcome differs at step %d: the state hash is %s, and the record has %s (they last agreed at step %d)",
			steps, got, want, p.agreed)
		if p.build != version.String() {
			p.difference = fmt.Errorf("%w; it was recorded by build %q, and this is %q", p.difference, p.build, version.String())
		}
	}
}

// cameraAt returns the recorded camera, which may be asked for between steps.
func (r *record) cameraAt(step float64, home scene.Camera) scene.Camera {
	if len(r.cameras) == 0 {
		return aboveGround(home)
	}
	next := sort.Search(len(r.cameras), func(i int) bool { return float64(r.cameras[i].step) > step })
	from, to := r.cameras[max(next-1, 0)], r.cameras[min(next, len(r.cameras)-1)]
	// A camera at rest writes nothing, so a move began no more than cameraEvery steps before its key.
	span := max(min(to.step-from.step, cameraEvery), 1)
	share := min(max(1-(float64(to.step)-step)/float64(span), 0), 1)
	return aboveGround(between(from.camera, to.camera, float32(share)))
}

func (r *record) captionAt(step int) string {
	text := ""
	for _, c := range r.captions {
		if c.step <= step {
			text = c.text
		}
	}
	return text
}
