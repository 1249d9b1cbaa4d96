package scene

import (
	"maps"
	"math/rand/v2"
	"testing"
)

// soakReloads saves a world at random steps. The copy that is loaded plays beside it for a while, and then takes its place.
type soakReloads struct {
	testing.TB
	w, loaded *World
	random    *rand.Rand
	wait      int // steps until the next save, or until the copy takes over
	count     int
}

func newSoakReloads(t testing.TB, w *World, seed uint64) *soakReloads {
	r := &soakReloads{TB: t, w: w, random: rand.New(rand.NewPCG(seed, 4))}
	r.wait = 60 + r.random.IntN(140)
	return r
}

// follow is given the commands that came before the step that the world has just taken.
func (r *soakReloads) follow(commands []Command) {
	const sideBySide = 40 // steps
	r.wait--
	if r.loaded != nil {
		for _, c := range commands {
			r.loaded.Do(c)
		}
		r.loaded.Step()
		expectSame(r, r.w, r.loaded)
	}
	switch {
	case r.wait > 0:
	case r.loaded == nil:
		r.w.stage.Forget() // a save has nothing to undo
		r.loaded, r.wait = reloaded(r, r.w), sideBySide
		r.count++
	default:
		r.w.Become(r.loaded)
		r.loaded, r.wait = nil, 200+r.random.IntN(400)
	}
}

func (r *soakReloads) finish() {
	if r.loaded = nil; r.count == 0 && r.w.stage.Steps >= 200 {
		r.Error("the world was never reloaded")
	}
}

// expectSame names the systems in which two worlds differ.
func expectSame(t testing.TB, original, loaded *World) {
	t.Helper()
	if original.stage.Hash() == loaded.stage.Hash() {
		return
	}
	hashes := maps.Collect(loaded.stage.World.Hashes())
	for name, hash := range original.stage.World.Hashes() {
		if hashes[name] != hash {
			t.Errorf("the %s differ", name)
		}
	}
	t.Fatalf("step %d: the loaded game has parted from the one that was saved", original.stage.Steps)
}
