package cut

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/system/state"
)

// A piece of a cut starts with its parent's hulls, clipped. Where those fit it poorly, it gets hulls of its
// own in the background. That takes about a frame, so bodies go one at a time, and no step waits for a crowd.
const (
	refitSteps   = 5
	refitsPerCut = 12
)

// Refit is the job of giving a piece hulls of its own.
type Refit struct {
	traits *prop.Traits   `state:"required"`
	piece  *prop.Geometry `state:"required"`
}

func init() { state.Name[*Refit]("refit") }

// Do returns the piece's new geometry.
func (r *Refit) Do() any {
	fitted := r.traits.Decompose(r.piece.Mesh, r.piece.Mesh, prop.WholeDetail)
	fitted.Mass = r.piece.Mass
	return fitted
}

// refit queues the heaviest of a cut's pieces that need it.
func (s *System) refit(pieces []*store.Body) {
	loose := slices.DeleteFunc(slices.Clone(pieces), func(b *store.Body) bool { return !b.LooseFit })
	slices.SortStableFunc(loose, func(a, b *store.Body) int { return cmp.Compare(b.Mass.Total, a.Mass.Total) })
	idle := len(s.refits) == 0
	s.refits = append(s.refits, store.PieceIDs(loose[:min(len(loose), refitsPerCut)])...)
	if idle {
		s.startRefit()
	}
}

// startRefit starts on the first body in the queue that is still in the world.
func (s *System) startRefit() {
	s.refits = slices.DeleteFunc(s.refits, func(id store.ID) bool { return s.bodies.Find(id) == nil })
	if len(s.refits) > 0 {
		first := s.bodies.Find(s.refits[0])
		s.jobs.Start(s.jobs.Issue(), refitSteps, &Refit{first.Traits, first.Geometry})
	}
}

// LandRefit takes the result of a [Refit]. If that failed, the piece keeps the hulls that it has.
func (s *System) LandRefit(done job.Done) {
	if len(s.refits) == 0 {
		return
	}
	fitted, made := done.Result.(*prop.Geometry)
	if b := s.bodies.Find(s.refits[0]); b != nil && made && s.bodies.Physics.SetShape(b.Handle, fitted.Shape, b.Mass) == nil {
		b.Geometry = fitted
	}
	s.refits = s.refits[1:]
	s.startRefit()
}
