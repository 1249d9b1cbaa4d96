package damage

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

const (
	quickBreak = 10_000 // triangles below which a break lands in two steps, and not three

	roughDetail   = 8_000  // triangles that rough cracks may add in one break
	roughCost     = 7      // times the work of a flat break, for each triangle
	mostRoughened = 12_000 // triangles past which cracks stay flat, so that the break still lands in time

	roomShare     = 8 // one break takes at most this part of the room for moving pieces,
	coarsestBreak = 8 // or else this many

	narrowestWall = 1 // m, for the second longest side
	holeSpan      = 3 // radii of a hole that a wall must span, and that a loose shard may
	chipReach     = 3 // radii of a hole within which a blow that makes none breaks chips loose
)

// cracking is the inputs for breaking one body, in its mesh's coordinates.
type cracking struct {
	traits    *prop.Traits   `state:"required"`
	whole     *prop.Geometry `state:"required"`
	seed      uint64
	maxPieces int

	loads []fracture.Load // that crush it; or else there is a blow

	point, way geom.Vec
	energy     float64
	holed      bool
	// In a wall or a structure, the shards that are out of the blow's reach stay lodged, and are joined by a seam.
	seam  *statics.Mortar
	reach float64
}

// shards are what a job made of a body. There are none if it held.
type shards struct {
	pieces      []*prop.Geometry
	spent, left float64 // J
	err         error
}

func (s *System) newCracking(b *store.Body) *cracking {
	// Each generation gives far fewer pieces than the last: 70, 10 and 4 by default.
	most := min(s.Breaks.MaxPieces, fracture.MaxPieces) / (1 + 6*b.Breaks*(1+b.Breaks)/2)
	most = min(most, max(s.Room/roomShare, coarsestBreak))
	return &cracking{traits: b.Traits, whole: b.Geometry, seed: s.random().Uint64(), maxPieces: max(most, min(4, s.Breaks.MaxPieces), 1)}
}

// planBlow returns the breaking of a body, which is in a frame, by a blow along a direction at a point in the world.
func (s *System) planBlow(b *store.Body, frame geom.Pose, point, way geom.Vec, energy float64) *cracking {
	c := s.newCracking(b)
	c.point, c.way, c.energy = frame.Local(point), frame.Rotation.Inverse().Rotate(way), energy
	c.reach = holeRadius(&b.Material, energy)
	wall := isWall(b) && (b.Anchored || s.Structures.Assembly(b) != 0) && holeSpan*c.reach < float64(b.Size())
	c.holed = wall && takesHole(b, energy)
	if c.holed {
		c.maxPieces = min(s.Breaks.MaxPieces, fracture.MaxPieces) // whatever its generation
	} else {
		c.reach *= chipReach
	}
	if wall {
		c.seam = b.Seam()
	} else if s.Structures.Bonded(b) {
		c.seam = b.OpenSeam()
	}
	return c
}

// isWall reports whether a body is so large that a blow should break only what it reaches, and leave the rest standing.
func isWall(b *store.Body) bool {
	size := b.Bounds.Size()
	sides := []float64{size.X, size.Y, size.Z}
	slices.Sort(sides)
	return b.Fixed && sides[1] >= narrowestWall && b.Material.Pattern != fracture.Radial
}

// takesHole reports whether a blow reaches far enough to make a hole in a body, and not so far as to take it all.
func takesHole(b *store.Body, energy float64) bool {
	radius := holeRadius(&b.Material, energy)
	return radius > b.Material.MinRadius && holeSpan*radius < float64(b.Size())
}

func (c *cracking) rough() bool {
	return c.traits.Material.Roughness > 0 && c.whole.Mesh.TriangleCount() <= mostRoughened
}

// stepsFor returns how long some breaks take to land.
func stepsFor(crackings ...*cracking) int {
	triangles := 0 // of a mesh that would take as long to break flat
	for _, c := range crackings {
		if c != nil && c.rough() {
			triangles += roughCost * c.whole.Mesh.TriangleCount()
		} else if c != nil {
			triangles += c.whole.Mesh.TriangleCount()
		}
	}
	return min(2+triangles/quickBreak, 3)
}

// crack may run on any goroutine. Nil cracks nothing.
func (c *cracking) crack() shards {
	if c == nil {
		return shards{}
	}
	result, err := c.fracture()
	if err != nil || len(result.Pieces) < 2 {
		return shards{err: err}
	}
	pieces, large := make([]*prop.Geometry, len(result.Pieces)), c.whole.Mesh.Volume()/3
	task.For(len(pieces), func(i int) {
		g := c.fit(result.Pieces[i], result.Flat[i], result.Pieces[i].Volume() > large)
		if geom.From(g.Mass.Centre).Sub(c.point).Len() > 1.1*c.reach || float64(g.Size()) > holeSpan*c.reach {
			g.Lodged = c.seam
		}
		pieces[i] = g
	})
	prop.ShareMass(c.whole.Mass.Total, pieces)
	return shards{pieces: pieces, spent: result.Spent, left: result.Left}
}

// fit gives a piece its hulls. Only what is left of a wall needs the closest, which keep its holes open.
func (c *cracking) fit(piece, outline *mesh.Mesh, large bool) *prop.Geometry {
	switch {
	case !large:
		return c.traits.Sketch(nil, piece, outline, prop.ShardDetail)
	case c.seam == nil && !c.whole.Anchored:
		return c.traits.Sketch(c.whole.Shape, piece, outline, prop.RemainderDetail)
	default:
		return c.traits.Decompose(piece, outline, prop.RemainderDetail)
	}
}

func (c *cracking) fracture() (fracture.Result, error) {
	m, material := c.whole.Mesh, c.traits.Material
	if !c.rough() {
		material.Roughness = 0
	}
	options := &fracture.Options{Seed: c.seed, MaxPieces: c.maxPieces, Detail: roughDetail}
	switch {
	case len(c.loads) > 0:
		return fracture.Crush(m, c.loads, material, options)
	case c.holed:
		return hole(m, c.point, c.way, c.energy, material, options)
	default:
		return fracture.Shatter(m, fracture.Impact{Point: c.point.Vec3(), Energy: c.energy}, material, options)
	}
}

// Break is the job of breaking a body that goes on moving until it lands.
type Break struct {
	body     store.ID
	cracking *cracking `state:"required"`
	way      geom.Vec  // of the blow, in the world
	scatter
}

// scatter bounds a burst: by the shards' mean speed in m/s, and by a share of the energy that the cracks leave.
type scatter struct{ speed, share float64 }

func init() { state.Name[*Break]("break") }

// Do returns the shards.
func (b *Break) Do() any { return b.cracking.crack() }

func (s *System) startBreak(b *store.Body, c *cracking, way geom.Vec, burst scatter) {
	ticket := s.Jobs.Issue()
	b.Claim(ticket)
	s.Jobs.Start(ticket, stepsFor(c), &Break{b.ID, c, way, burst})
}

// shatterInMotion breaks a body by a blow along a direction at a point in the world.
func (s *System) shatterInMotion(b *store.Body, point, way geom.Vec, energy float64, burst scatter) {
	s.startBreak(b, s.planBlow(b, b.Frame(), point, way, energy), way, burst)
}

// LandBreak takes the result of a [Break].
func (s *System) LandBreak(done job.Done) {
	work := done.Work.(*Break)
	whole := s.Bodies.Collect(work.body, done.Ticket)
	if whole == nil {
		return
	}
	broken, _ := done.Result.(shards)
	s.Bodies.Fail(whole, cmp.Or(done.Err, broken.err))
	if len(broken.pieces) == 0 {
		return
	}
	point := whole.Frame().Apply(work.cracking.point)
	motions := make([]dynamics.Motion, len(broken.pieces))
	// Under a load, the cracks are paid for by its work, so there is none to spare for a burst.
	if len(work.cracking.loads) == 0 {
		burst := s.burstOf(whole, point, work.way, work.share*broken.left)
		burst.Speed = work.speed
		if whole.Fixed {
			burst.Way = work.way // its shards have yet to be pushed
		}
		motions, _ = burst.Scatter(whole.Divided(broken.pieces), s.random())
	}
	s.shatter(whole, broken, motions, point)
}

// burstOf describes the scatter of a body's shards after a blow at a point, along a direction.
func (s *System) burstOf(whole *store.Body, point, way geom.Vec, energy float64) dynamics.Burst {
	burst := dynamics.Burst{Whole: whole.Rigid(), Size: float64(whole.Size()), Point: point, Energy: energy, Speed: float64(s.Breaks.BurstSpeed)}
	if whole.Fixed && (whole.Material.Pattern == fracture.Radial || isWall(whole)) {
		burst.Way = way // the frame leaves a pane's shards no other way out, and nor does the rim of a hole
	}
	return burst
}

// shatter swaps a body that broke at a point for its shards.
func (s *System) shatter(whole *store.Body, broken shards, motions []dynamics.Motion, point geom.Vec) {
	e := s.Bodies.Describe(store.Shattered, whole)
	e.Point, e.Energy = point.Vec3(), broken.spent
	for _, b := range s.Bodies.Replace(whole, broken.pieces, motions, e) {
		b.Breaks = whole.Breaks + 1
		if b.Lodged != nil && b.Lodged.Tension > 0 {
			b.Breaks = max(whole.Breaks, 1) // it is still a wall, which takes any number of holes
		}
	}
}
