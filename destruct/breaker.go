package destruct

import (
	"math/rand/v2"
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/masonry"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

const (
	burstShare = 0.3    // of the energy that the cracks leave
	quickBreak = 10_000 // triangles below which a break lands in two steps, and not three

	roughDetail   = 8_000  // triangles that rough cracks may add in one break
	roughCost     = 7      // times the work of a flat break, for each triangle
	mostRoughened = 12_000 // triangles past which cracks stay flat, so that the break still lands in time
	mostCopied    = 30_000 // triangles past which a pass over the whole mesh is too slow

	narrowestWall = 1 // m, for the second longest side
	holeSpan      = 3 // radii of a hole that a wall must span, and that a loose shard may
	chipReach     = 3 // radii of a hole within which a blow that makes none breaks chips loose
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
	immune := b.breaks > 0 && !b.isWall() && w.ageOf(b) < limits.Immunity
	return b.role == prop && b.phase == active && !b.carried() && !b.scenery && !b.unbreakable && b.breaks < limits.Generations && !immune
}

func breakDelay(triangles int) int { return min(2+triangles/quickBreak, 3) }

func (b *body) breaksRough() bool {
	return b.material.Roughness > 0 && b.mesh.TriangleCount() <= mostRoughened
}

// breakWork returns the triangles of a mesh that would take as long to break flat.
func (b *body) breakWork() int {
	if b.breaksRough() {
		return roughCost * b.mesh.TriangleCount()
	}
	return b.mesh.TriangleCount()
}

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
	t, whole, material, mass := b.traits, b.mesh, b.material, b.mass.Total
	if !b.breaksRough() {
		material.Roughness = 0
	}
	return func() shards {
		result, err := fracturer(whole, material, options)
		if err != nil || len(result.Pieces) < 2 {
			return shards{err: err}
		}
		pieces, large := make([]*geometry, len(result.Pieces)), whole.Volume()/3
		task.For(len(pieces), func(i int) {
			detail := float32(shardDetail)
			if result.Pieces[i].Volume() > large {
				detail = remainderDetail
			}
			pieces[i] = t.decompose(result.Pieces[i], result.Flat[i], detail)
		})
		shareMass(mass, pieces)
		return shards{pieces: pieces, spent: result.Spent, left: result.Left}
	}
}

// isWall reports whether a body is so large that a blow should break only what it reaches, and leave the rest standing.
func (b *body) isWall() bool {
	size := b.bounds.Size()
	sides := []float64{size.X, size.Y, size.Z}
	slices.Sort(sides)
	return b.fixed && sides[1] >= narrowestWall && b.material.Pattern != fracture.Radial && b.mesh.TriangleCount() <= mostCopied
}

// takesHole reports whether a blow reaches far enough to make a hole in a body, and not so far as to take it all.
func (b *body) takesHole(energy float64) bool {
	reach := masonry.Reach(&b.material, energy)
	return reach > b.material.MinRadius && holeSpan*reach < float64(b.size())
}

// planBlow returns the work of breaking a body, which is in a frame, by a blow along a direction at a point in the world.
// In a wall or a structure, the shards that are out of the blow's reach stay lodged.
func (w *World) planBlow(b *body, frame geom.Pose, point, way geom.Vec, energy float64) func() shards {
	point, way = frame.Local(point), frame.Rotation.Inverse().Rotate(way)
	reach, most := masonry.Reach(&b.material, energy), w.options.Breaks.MaxPieces
	wall := b.isWall() && (b.anchored || b.assembly != 0) && holeSpan*reach < float64(b.size())
	holed := wall && b.takesHole(energy)
	work := w.planBreak(b, func(m *mesh.Mesh, material fracture.Material, options *fracture.Options) (fracture.Result, error) {
		if holed {
			options.MaxPieces = min(most, fracture.MaxPieces) // whatever its generation
			return masonry.Hole(m, point, way, energy, material, options)
		}
		return fracture.Shatter(m, fracture.Impact{Point: point.Vec3(), Energy: energy}, material, options)
	})
	if !wall && !b.inStructure() {
		return work
	}
	seam := b.openSeam()
	if wall {
		seam = masonry.Seam(&b.material)
	}
	if !holed {
		reach *= chipReach
	}
	return func() shards {
		broken := work()
		for _, g := range broken.pieces {
			if geom.From(g.mass.Centre).Sub(point).Len() > 1.1*reach || float64(g.size()) > holeSpan*reach {
				g.lodged = seam
			}
		}
		return broken
	}
}

// shatterInMotion breaks a body by a blow along a direction at a point in the world, and scatters its shards at some mean speed.
func (w *World) shatterInMotion(b *body, point, way geom.Vec, energy, speed float64) {
	local := b.frame().Local(point)
	w.breakInMotion(b, w.planBlow(b, b.frame(), point, way, energy), local, func(w *World, whole *body, broken shards) []dynamics.Motion {
		burst := w.burstOf(whole, whole.frame().Apply(local), way, broken.left)
		burst.Speed = speed
		if whole.fixed {
			burst.Way = way // its shards have yet to be pushed
		}
		motions, _ := burst.Scatter(whole.partsMoving(broken.pieces), w.random())
		return motions
	})
}

// breakInMotion breaks a body that goes on moving until the job lands. Point is in its mesh's coordinates,
// and scatter is given the body and its shards then, and returns the motions to add to them.
func (w *World) breakInMotion(b *body, work func() shards, point geom.Vec, scatter func(*World, *body, shards) []dynamics.Motion) {
	id, job := b.id, w.jobs.newTicket()
	b.claim(job)
	w.jobs.start(job, breakDelay(b.breakWork()), func() landing {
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
	if whole.fixed && (whole.material.Pattern == fracture.Radial || whole.isWall()) {
		burst.Way = blow // the frame leaves a pane's shards no other way out, and nor does the rim of a hole
	}
	return burst
}

// shatter swaps a body that broke at a point for its shards.
func (w *World) shatter(whole *body, broken shards, motions []dynamics.Motion, point geom.Vec) {
	e := w.eventOf(Shattered, whole)
	e.Point, e.Energy = point.Vec3(), broken.spent
	for _, b := range w.replace(whole, broken.pieces, motions, e) {
		b.breaks = whole.breaks + 1
		if b.lodged != nil && b.lodged.Tension > 0 {
			b.breaks = max(whole.breaks, 1) // it is still a wall, which takes any number of holes
		}
	}
}
