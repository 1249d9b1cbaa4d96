package scenes

import (
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/scene/internal/landscape"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/terrain"
)

const (
	quarryCalm    = stage.Rate / 2 // steps with no knob turned before a rebuild starts
	quarryRebuild = stage.Rate     // steps that it is given
)

var quarryGrid = terrain.Grid{Cells: [3]int{256, 64, 256}, CellSize: 0.25, Origin: mgl32.Vec3{-32, -3.875, -32}}

func init() {
	stage.Register(stage.Scene{
		Name: "quarry", Order: 4, Summary: "Hills, caves and arches to dig, slice and reshape",
		Hint:       "Drag across both legs of an arch. Hold E to dig and Q to build.",
		Home:       play.Camera{Target: mgl32.Vec3{0, 3.5, 4}, Yaw: 0.25, Pitch: 0.27, Distance: 25},
		BombEnergy: 400_000, Build: buildQuarry,
	})
}

func buildQuarry(s *stage.Stage) {
	hills := terrain.Land{Noise: terrain.Noise{Seed: s.Seed, Frequency: 0.06, Octaves: 2}, Height: 2.5, Amplitude: 7}
	quarrySite(hills).Settle(s)
	s.Add(&quarry{stage: s, hills: hills})
}

func quarrySite(hills terrain.Land) *landscape.Site {
	everywhere := func(_, _ float32) float32 { return 1 }
	site := landscape.NewSite(quarryGrid, hills, 6, everywhere,
		landscape.Arch(mgl32.Vec3{-6, 4, 6}, 4.2), landscape.Arch(mgl32.Vec3{8, 3.6, -4}, 4.6), landscape.Butte(mgl32.Vec3{-4, 3.5, -16}, 5, 7))
	site.Terrace(2.4)
	return site
}

// quarry lets the player change the noise that its land is made from.
type quarry struct {
	stage     *stage.Stage
	hills     terrain.Land
	stepsLeft int                               // until the land is made from those hills; zero once it is
	rebuilt   func() (*destruct.Terrain, error) // waits for that land
}

func (q *quarry) Do(c play.Command) bool {
	if c.Action != play.Knob {
		// The ground that these would act on is hidden by the preview, and about to go.
		return q.stepsLeft > 0 && slices.Contains([]play.Action{play.Aim, play.Cut, play.Dig, play.Build}, c.Action)
	}
	hills := q.hills
	switch c.Value {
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
	if hills != q.hills {
		q.hills, q.stepsLeft = hills, quarryCalm+quarryRebuild
		q.rebuilt = sync.OnceValues(quarrySite(hills).Terrain)
		q.sweep()
	}
	return true
}

func (q *quarry) Step(float32) {
	if q.stepsLeft == 0 {
		return
	}
	q.stepsLeft--
	switch q.stepsLeft {
	case quarryRebuild:
		go q.rebuilt() //nolint:errcheck // the same result is read again below
	case 0:
		ground, err := q.rebuilt()
		if q.stage.Check("terrain", err) {
			q.stage.World.SetTerrain(ground)
			q.stage.Tally.TerrainRebuilds += q.sweep()
		}
	}
}

// sweep clears away the bodies, which new hills would bury or leave in the air, and
// the moments to undo, which hold the old hills. It returns the number of the terrain's chunks.
func (q *quarry) sweep() (chunks int) {
	q.stage.Forget()
	for piece := range q.stage.World.Pieces() {
		if piece.Terrain {
			chunks++
		} else if !piece.Scenery {
			q.stage.World.Remove(piece.ID)
		}
	}
	return chunks
}

func (q *quarry) Draw(f *play.Frame) {
	f.Knobs = []play.KnobKeys{
		{Keys: "N", Label: fmt.Sprintf("seed %d", q.hills.Seed)},
		{Keys: "← →", Label: fmt.Sprintf("frequency %.2f per metre", q.hills.Frequency)},
		{Keys: "↓ ↑", Label: fmt.Sprintf("amplitude %.1f m", q.hills.Amplitude)},
	}
	if q.stepsLeft > 0 {
		f.Preview = &play.Preview{Land: q.hills, Grid: quarryGrid}
		f.Notice, f.Alarm = "Preview: the ground is being rebuilt", false
	}
}

func (q *quarry) Hash(to io.Writer) {
	stage.Digest(to, q.hills.Seed, q.hills.Frequency, q.hills.Amplitude, int64(q.stepsLeft))
}

func (q *quarry) Save() func() {
	saved := *q
	return func() { *q = saved }
}
