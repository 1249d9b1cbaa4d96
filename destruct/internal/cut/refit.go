package cut

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/physics"
)

// A piece of a cut or a carving starts with its parent's hulls, clipped. Where those fit it poorly, it gets hulls of its
// own in the background. That takes about a frame, so bodies go one at a time, and no step waits for a crowd.
const (
	refitSteps   = 5
	refitPace    = 50_000 // triangles for each step more
	refitsPerCut = 12
)

// Refit is the job of giving a piece hulls of its own.
type Refit struct {
	traits *prop.Traits   `state:"required"`
	piece  *prop.Geometry `state:"required"`
}

func init() { state.Name[*Refit]("refit") }

// Do returns the piece's new shape. One that holes have given many hulls may keep as many.
func (r *Refit) Do() any {
	shape, _ := physics.Decompose(r.piece.Mesh, r.traits.CarvedHulls(r.piece, r.piece.Shape)) // the physics refuses a nil one
	for _, opening := range r.piece.Openings {
		outside, _ := shape.Subtract(opening, physics.AllHoles)
		shape = cmp.Or(outside, shape)
	}
	return shape
}

// Refit queues the heaviest of some new pieces that need it.
func (s *System) Refit(pieces []*store.Body) {
	loose := slices.DeleteFunc(slices.Clone(pieces), func(b *store.Body) bool { return !b.LooseFit || slices.Contains(s.refits, b.ID) })
	slices.SortStableFunc(loose, func(a, b *store.Body) int { return cmp.Compare(b.Mass.Total, a.Mass.Total) })
	idle := len(s.refits) == 0
	s.refits = append(s.refits, store.PieceIDs(loose[:min(len(loose), refitsPerCut)])...)
	if idle {
		s.startRefit()
	}
}

// PassOnRefit gives a piece's place in the queue to one that differs from it only by small holes. Steady fire would otherwise put it off for ever.
func (s *System) PassOnRefit(whole, heir *store.Body) {
	if at := slices.Index(s.refits, whole.ID); at >= 0 {
		s.refits[at] = heir.ID
	}
}

// startRefit starts on the first body in the queue that is still in the world.
func (s *System) startRefit() {
	s.refits = slices.DeleteFunc(s.refits, func(id store.ID) bool { return s.bodies.Find(id) == nil })
	if len(s.refits) > 0 {
		first := s.bodies.Find(s.refits[0])
		s.jobs.Start(s.jobs.Issue(), refitSteps+first.Mesh.TriangleCount()/refitPace, &Refit{first.Traits, first.Geometry})
	}
}

// LandRefit takes the result of a [Refit]. If that failed, the piece keeps the hulls that it has.
func (s *System) LandRefit(done job.Done) {
	if len(s.refits) == 0 {
		return
	}
	shape, made := done.Result.(*physics.Shape)
	if b := s.bodies.Find(s.refits[0]); b != nil && made && s.bodies.Physics.SetShape(b.Handle, shape, b.Mass) == nil {
		fitted := *b.Geometry
		fitted.Shape, fitted.LooseFit, fitted.Worn = shape, false, max(b.Worn-done.Work.(*Refit).piece.Worn, 0)
		b.Geometry = &fitted
	}
	s.refits = s.refits[1:]
	s.startRefit()
}
