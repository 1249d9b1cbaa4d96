package scene

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/terrain"
)

const (
	quarryCalm    = Rate / 2 // steps with no knob turned before a rebuild starts
	quarryRebuild = Rate     // steps that it is given
)

var quarryGrid = terrain.Grid{Cells: [3]int{256, 64, 256}, CellSize: 0.25, Origin: mgl32.Vec3{-32, -3.875, -32}}

func quarryStage() stage {
	return stage{
		name: "quarry", hint: "Drag across both legs of an arch. Hold E to dig and Q to build.",
		home: Camera{Target: mgl32.Vec3{0, 3.5, 4}, Yaw: 0.25, Pitch: 0.27, Distance: 25},
		build: func(w *World) {
			q := &quarry{world: w, hills: terrain.Land{
				Noise: terrain.Noise{Seed: w.config.Seed, Frequency: 0.07, Octaves: 3}, Height: 2.5, Amplitude: 7, Caves: 1.3,
			}}
			w.toy = q
			w.settle(quarrySite(q.hills))
		},
	}
}

func quarrySite(hills terrain.Land) *site {
	everywhere := func(_, _ float32) float32 { return 1 }
	return newSite(quarryGrid, hills, 6, everywhere, arch(mgl32.Vec3{-6, 4, 6}, 4.2), arch(mgl32.Vec3{8, 3.6, -4}, 4.6))
}

// quarry lets the player change the noise that its land is made from.
type quarry struct {
	world   *World
	hills   terrain.Land
	stale   bool // the land isn't yet made from those hills
	startAt int  // the step at which to rebuild it
	rebuild *job
}

func (q *quarry) do(c Command) bool {
	if c.Action != Knob {
		// The ground that these would act on is hidden by the preview, and about to go.
		return q.stale && slices.Contains([]Action{Aim, Cut, Dig, Build}, c.Action)
	}
	hills := q.hills
	switch rune(c.Value) {
	case 'N':
		hills.Seed++
	case '←':
		hills.Frequency = max(hills.Frequency-0.01, 0.02)
	case '→':
		hills.Frequency = min(hills.Frequency+0.01, 0.2)
	case '↓':
		hills.Amplitude = max(hills.Amplitude-0.5, 0)
	case '↑':
		hills.Amplitude = min(hills.Amplitude+0.5, 10)
	}
	if w := q.world; hills != q.hills {
		q.hills, q.stale, q.startAt = hills, true, w.steps+quarryCalm
		w.history = history{} // it holds the old hills
		q.sweep()
		w.jobs = slices.DeleteFunc(w.jobs, func(j *job) bool { return j == q.rebuild })
		if q.rebuild = nil; w.paused {
			q.start() // no step would come to do it
		}
	}
	return true
}

func (q *quarry) step(float32) {
	if q.stale && q.rebuild == nil && q.world.steps >= q.startAt {
		q.start()
	}
}

func (q *quarry) start() {
	w, s := q.world, quarrySite(q.hills)
	q.rebuild = w.schedule(quarryRebuild, func() func() {
		l, patches, err := s.survey()
		return func() {
			q.stale = false
			w.replaceLand(l, patches, err)
			w.tally.TerrainRebuilds += len(patches)
			q.sweep()
		}
	})
}

// sweep clears away the bodies, which new hills would bury or leave in the air.
func (q *quarry) sweep() {
	for _, b := range slices.Clone(q.world.bodies) {
		if b.busy {
			b.startFading()
		} else if !b.ground {
			q.world.discard(b)
		}
	}
}

func (q *quarry) draw(f *Frame) {
	f.Knobs = []KnobKeys{
		{"N", fmt.Sprintf("seed %d", q.hills.Seed)},
		{"← →", fmt.Sprintf("frequency %.2f per metre", q.hills.Frequency)},
		{"↓ ↑", fmt.Sprintf("amplitude %.1f m", q.hills.Amplitude)},
	}
	if q.stale {
		f.Preview, f.Notice, f.Alarm = &Preview{Land: q.hills, Grid: quarryGrid}, "Preview: the ground is being rebuilt", false
	}
}
