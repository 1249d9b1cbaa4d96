package scenes

import (
	"fmt"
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
	first := hills{Seed: s.Seed, Frequency: 0.06, Amplitude: 7}
	first.site().Settle(s)
	s.Add(&quarry{stage: s, quarryState: quarryState{Chosen: first, Standing: first}})
}

// hills are what the knobs set.
type hills struct {
	Seed                 uint64
	Frequency, Amplitude float32
}

// limited returns the nearest hills that the knobs reach.
func (h hills) limited() hills {
	return hills{h.Seed, mgl32.Clamp(h.Frequency, 0.02, 0.2), mgl32.Clamp(h.Amplitude, 0, 10)}
}

func (h hills) land() terrain.Land {
	return terrain.Land{Noise: terrain.Noise{Seed: h.Seed, Frequency: h.Frequency, Octaves: 2}, Height: 2.5, Amplitude: h.Amplitude}
}

func (h hills) site() *landscape.Site {
	everywhere := func(_, _ float32) float32 { return 1 }
	site := landscape.NewSite(quarryGrid, h.land(), 6, everywhere,
		landscape.Arch(mgl32.Vec3{-6, 4, 6}, 4.2), landscape.Arch(mgl32.Vec3{8, 3.6, -4}, 4.6), landscape.Butte(mgl32.Vec3{-4, 3.5, -16}, 5, 7))
	site.Terrace(2.4)
	return site
}

// quarry lets the player change the noise that its land is made from.
type quarry struct {
	stage   *stage.Stage
	rebuilt func() (*destruct.Terrain, error) // waits for the land of the chosen hills
	quarryState
}

type quarryState struct {
	Chosen, Standing hills
	StepsLeft        int // until the chosen hills stand; zero once they do
}

func (q *quarry) Do(c play.Command) bool {
	if c.Action != play.Knob {
		// The ground that these would act on is hidden by the preview, and about to go.
		return q.StepsLeft > 0 && slices.Contains([]play.Action{play.Aim, play.Cut, play.Dig, play.Build}, c.Action)
	}
	next := q.Chosen
	switch c.Value {
	case 'N':
		next.Seed++
	case '←':
		next.Frequency -= 0.01
	case '→':
		next.Frequency += 0.01
	case '↓':
		next.Amplitude -= 0.5
	case '↑':
		next.Amplitude += 0.5
	}
	if next = next.limited(); next != q.Chosen {
		q.Chosen, q.StepsLeft = next, quarryCalm+quarryRebuild
		q.rebuilt = sync.OnceValues(next.site().Terrain)
		q.sweep()
	}
	return true
}

func (q *quarry) Step(float32) {
	if q.StepsLeft == 0 {
		return
	}
	q.StepsLeft--
	switch q.StepsLeft {
	case quarryRebuild:
		go q.rebuilt() //nolint:errcheck // the same result is read again below
	case 0:
		ground, err := q.rebuilt()
		if q.stage.Check("terrain", err) {
			q.stage.World.SetTerrain(ground)
			q.Standing, q.stage.Ground = q.Chosen, q.Chosen.site().Def()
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
		{Keys: "N", Label: fmt.Sprintf("seed %d", q.Chosen.Seed)},
		{Keys: "← →", Label: fmt.Sprintf("frequency %.2f per metre", q.Chosen.Frequency)},
		{Keys: "↓ ↑", Label: fmt.Sprintf("amplitude %.1f m", q.Chosen.Amplitude)},
	}
	if q.StepsLeft > 0 {
		f.Preview = &play.Preview{Land: q.Chosen.land(), Grid: quarryGrid}
		f.Notice, f.Alarm = "Preview: the ground is being rebuilt", false
	}
}

func (q *quarry) State() stage.State {
	return stage.State{Name: "quarry", Scene: &q.quarryState, Restored: q.restored}
}

func (q *quarry) restored() (valid bool) {
	q.stage.Ground = q.Standing.site().Def()
	switch {
	case q.StepsLeft == 0:
		q.rebuilt = nil
	case q.rebuilt == nil: // otherwise it is of the same hills, since turning a knob leaves nothing to undo
		q.rebuilt = sync.OnceValues(q.Chosen.site().Terrain)
	}
	return q.Chosen == q.Chosen.limited() && q.Standing == q.Standing.limited() && q.StepsLeft >= 0 && q.StepsLeft <= quarryCalm+quarryRebuild
}
