package cut

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/store/storetest"
	"github.com/sunder/sunder/destruct/internal/structure"
)

func TestLooseFitsAreMendedOneAtATime(t *testing.T) {
	bodies, jobs, s := storetest.New(0), new(job.Queue), new(System)
	s.Connect(bodies, jobs, nil, nil)
	var cubes []*store.Body
	for i := range 2 * refitsPerCut {
		cubes = append(cubes, storetest.Cube(t, bodies, mgl32.Vec3{float32(2 * i), 0, 0}, false))
		cubes[i].LooseFit = true
	}
	s.Refit(cubes)
	bodies.Discard(cubes[1])
	for jobs.Len() > 0 {
		if jobs.Len() != 1 {
			t.Fatalf("%d refits run at once", jobs.Len())
		}
		for _, ticket := range jobs.Tick() {
			done, _ := jobs.Take(ticket)
			s.LandRefit(done)
		}
	}
	if mended := slices.DeleteFunc(cubes, func(b *store.Body) bool { return b.LooseFit }); len(mended) != refitsPerCut-1 {
		t.Errorf("%d pieces got hulls of their own", len(mended))
	}
}

func TestACutThatPanicsLeavesItsTargetFreeAndWhole(t *testing.T) {
	bodies, jobs, s := storetest.New(0), new(job.Queue), new(System)
	s.Connect(bodies, jobs, new(structure.System), nil)
	b, ticket := storetest.Cube(t, bodies, mgl32.Vec3{}, false), jobs.Issue()
	b.Claim(ticket)
	jobs.Start(ticket, 1, &Work{targets: []target{{id: b.ID}}})
	done, _ := jobs.Take(ticket)
	s.Land(done)
	if bodies.Find(b.ID) != b || b.Waiting() || storetest.Count(bodies, store.Failed) != 1 {
		t.Errorf("the events are %+v", bodies.Events)
	}
}
