package ground

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/store/storetest"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/terrain"
)

func TestAnEditLandsWholeOrNotAtAll(t *testing.T) {
	for _, faulty := range []bool{false, true} {
		volume, bare, err := terrain.NewVolume(terrain.Land{}, terrain.Grid{Cells: [3]int{8, 8, 8}, CellSize: 0.5, Origin: mgl32.Vec3{-2, -2.2, -2}})
		source := &Source{Finish: new(Finish), Volume: volume, Traits: []prop.Traits{{Material: fracture.Stone(), Scenery: true}}}
		if source.Chunks, _ = source.Finish.Chunks(volume, bare); err != nil {
			t.Fatal(err)
		}
		if faulty {
			source.Finish.Paint = func(mesh.Data) mesh.Data { panic("the game's fault") }
		}
		bodies, jobs, s := storetest.New(9.81), new(job.Queue), new(System)
		s.Connect(bodies, jobs)
		s.Set(source)
		s.Brush(mgl32.Vec3{}, 1, 1, false)
		done, _ := jobs.Take(s.editing)
		regions := s.Land(done)
		dug, failed := !s.Volume().Solid(mgl32.Vec3{0, -0.2, 0}), storetest.Count(bodies, store.Failed) == 1
		if dug == faulty || failed != faulty || (len(regions) == 0) != faulty || s.editing != 0 || !s.Valid() {
			t.Errorf("with a faulty Paint: %v, it is dug: %v, and failed: %v", faulty, dug, failed)
		}
	}
}
