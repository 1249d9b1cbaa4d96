package destruct

import (
	"math/rand/v2"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/parallel"
	"github.com/sunder/sunder/mesh"
)

const (
	burstShare = 0.3    // of the energy that the cracks leave
	quickBreak = 10_000 // triangles below which a break lands in two steps, and not three

	roughDetail   = 8_000  // triangles that rough cracks may add in one break
	mostRoughened = 30_000 // triangles past which cracks stay flat, since roughness costs a pass over the mesh
)

// breaker starts the breaks that a step's loads and collisions call for.
type breaker struct {
	source rand.PCG // of all that is random in the world
}

func (w *World) random() *rand.Rand { return rand.New(&w.breaker.source) }

func (*breaker) beforeStep(*World, float32) {}

func (*breaker) afterStep(w *World, _ float32) {
	w.crushLoaded()
	w.shatterStruck()
}

func (k *breaker) hash(to *digest) {
	next := k.source
	to.word(next.Uint64())
}

func (*breaker) unshare() {}

func (w *World) breakable(b *body) bool {
	limits := w.options.Breaks
	immune := b.breaks > 0 && w.ageOf(b) < limits.Immunity
	return b.role == prop && b.phase == active && !b.scenery && !b.unbreakable && b.breaks < limits.Generations && !immune
}

func breakDelay(triangles int) int { return min(2+triangles/quickBreak, 3) }

// fracturer is one of package fracture's ways to break a mesh, with the blow or the loads bound.
type fracturer func(*mesh.Mesh, fracture.Material, *fracture.Options) (fracture.Result, error)

// shards are what a job made of a body. There are none if it held.
type shards struct {
	pieces      []*geometry
	spent, left float64 // J
	err         error
}

// planBreak returns the work of breaking a body, which may run on any goroutine.
func (w *World) planBreak(b *body, fracturer fracturer) func() shards {
	// Each generation gives far fewer pieces than the last: 70, 10 and 4 by default.
	most := min(w.options.Breaks.MaxPieces, fracture.MaxPieces) / (1 + 6*b.breaks*(1+b.breaks)/2)
	options := &fracture.Options{Seed: w.random().Uint64(), MaxPieces: max(most, min(4, w.options.Breaks.MaxPieces), 1), Detail: roughDetail}
	t, whole, material := b.traits, b.mesh, b.material
	if whole.TriangleCount() > mostRoughened {
		material.Roughness = 0
	}
	return func() shards {
		result, err := fracturer(whole, material, options)
		if err != nil || len(result.Pieces) < 2 {
			return shards{err: err}
		}
		pieces, large := make([]*geometry, len(result.Pieces)), whole.Volume()/3
		parallel.For(len(pieces), func(i int) {
			detail := float32(shardDetail)
			if result.Pieces[i].Volume() > large {
				detail = remainderDetail
			}
			pieces[i] = t.decompose(result.Pieces[i], result.Flat[i], detail)
		})
		return shards{pieces: pieces, spent: result.Spent, left: result.Left}
	}
}

// shatterAt returns the fracturer for a blow at a point in the mesh's coordinates.
func shatterAt(point geom.Vec, energy float64) fracturer {
	return func(m *mesh.Mesh, material fracture.Material, options *fracture.Options) (fracture.Result, error) {
		return fracture.Shatter(m, fracture.Impact{Point: point.Vec3(), Energy: energy}, material, options)
	}
}

// breakInMotion breaks a body that goes on moving until the job lands. Point is in its mesh's coordinates,
// and scatter is given the body and its shards then, and returns the motions to add to them.
func (w *World) breakInMotion(b *body, fracturer fracturer, point geom.Vec, scatter func(*World, *body, shards) []dynamics.Motion) {
	id, job, work := b.id, w.jobs.newTicket(), w.planBreak(b, fracturer)
	b.claim(job)
	w.jobs.start(job, breakDelay(b.mesh.TriangleCount()), func() landing {
		broken := work()
		return func(w *World) {
			b := w.collect(id, job)
			if b == nil {
				return
			}
			w.fail(b, broken.err)
			if len(broken.pieces) > 0 {
				w.shatter(b, broken, scatter(w, b, broken), b.frame().Apply(point))
			}
		}
	})
}

// burstOf describes the scatter of a body's shards after a blow at a point, along a direction.
func (w *World) burstOf(whole *body, point, blow geom.Vec, energy float64) dynamics.Burst {
	burst := dynamics.Burst{Whole: whole.rigid(), Size: float64(whole.size()), Point: point, Energy: energy, Speed: float64(w.options.Breaks.BurstSpeed)}
	if whole.fixed && whole.material.Pattern == fracture.Radial {
		burst.Way = blow // the frame leaves a pane's shards no other way out
	}
	return burst
}

// shatter swaps a body that broke at a point for its shards.
func (w *World) shatter(whole *body, broken shards, motions []dynamics.Motion, point geom.Vec) {
	e := w.eventOf(Shattered, whole)
	e.Point, e.Energy = point.Vec3(), broken.spent
	for _, b := range w.replace(whole, broken.pieces, motions, e) {
		b.breaks = whole.breaks + 1
	}
}
