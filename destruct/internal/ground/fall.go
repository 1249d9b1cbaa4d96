package ground

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/rock"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/state"
)

// weighingSteps is how long rock holds before it falls. Further edits go on meanwhile.
const weighingSteps = 20

// Weighing is the job of finding where the rock around some edits breaks.
type Weighing struct{ site rock.Site }

func init() { state.Name[*Weighing]("weighing") }

// Do returns the samples of the cracks.
func (w *Weighing) Do() any { return w.site.Cracks() }

// startWeighing starts one job for all the chunks that edits have weakened, unless one is under way.
func (s *System) startWeighing() {
	if s.weighing != 0 || len(s.weakened) == 0 {
		return
	}
	slices.SortFunc(s.weakened, compareChunks)
	site := rock.Site{Volume: s.volume, Chunks: slices.Compact(s.weakened), Gravity: s.bodies.Gravity}
	for _, t := range s.surface {
		site.Materials = append(site.Materials, rock.Material{Density: t.Material.Density, Friction: t.Material.Friction, Strength: t.Material.Strength})
	}
	s.weighing, s.weakened = s.jobs.Issue(), nil
	s.jobs.Start(s.weighing, weighingSteps, &Weighing{site})
}

// LandWeighing takes the result of [Weighing], and queues an edit that opens its cracks.
func (s *System) LandWeighing(done job.Done) {
	if s.weighing != done.Ticket {
		return // the terrain has been replaced
	}
	s.weighing = 0
	if done.Err != nil {
		s.fail(done.Err)
	}
	if cracks, _ := done.Result.([][3]int); len(cracks) > 0 {
		grid, box := s.volume.Grid(), geom.EmptyBox()
		for _, at := range cracks {
			box = box.With(geom.From(grid.Origin).AddScaled(geom.V(float64(at[0]), float64(at[1]), float64(at[2])), float64(grid.CellSize)))
		}
		e := edit{event: store.NewEvent(store.Cracked, s.TraitsAt(box.Centre().Vec3())), cracks: cracks}
		e.event.Point, e.event.Normal, e.event.Size = box.Centre().Vec3(), s.bodies.Gravity.Unit().Neg().Vec3(), float32(box.Size().Largest())+grid.CellSize
		s.queue = append(s.queue, e)
	}
	s.startWeighing()
}
