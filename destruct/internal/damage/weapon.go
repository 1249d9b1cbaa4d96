package damage

import (
	"math"

	"github.com/sunder/sunder/destruct/internal/ballistics"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	// A bullet bursts a brittle thing that is no longer than this many of its crack reaches, if this share of its energy would crack it across.
	burstSpan, crackShare = 12, 0.25

	thickestPane, smallestPane = 0.04, 0.5 // m, for the sides of one that is loose

	heaviestShattered = 300 // kg, of a large and loose thing under a light blow
)

// Blow is energy that a weapon spends on a body, in the world.
type Blow struct {
	Body          *store.Body
	Point, Normal geom.Vec
	Way           geom.Vec // a unit direction
	Energy        float64  // J
	Mass          float64  // kg of what strikes
}

// Stagger fells a living character if a blow is too much for it. It returns the bodies that the piece has then.
func (s *System) Stagger(b Blow) []*store.Body {
	c := s.Characters.Of(b.Body)
	if c != nil && c.Alive && s.Characters.Free(c) && math.Sqrt(2*b.Energy/float64(c.Mass)) >= float64(c.Gait.Steadiness) {
		return s.Characters.Fell(c)
	}
	return s.Bodies.Limbs(b.Body)
}

// TakeBullet pits the ground, or bursts a small and brittle prop. It returns false if the bullet is only to make its hole.
func (s *System) TakeBullet(b Blow) bool {
	switch {
	case b.Body.Role == store.Chunk:
		s.pit(b)
	case s.bursts(b.Body, b.Energy):
		s.shatterBy(b)
	default:
		return false
	}
	return true
}

func (s *System) bursts(b *store.Body, energy float64) bool {
	nature, size := ballistics.NatureOf(&b.Material), float64(b.Size())
	switch {
	case !s.breakable(b) || energy <= b.Material.Threshold() || isWall(b) || s.Structures.Bonded(b):
		return false
	case nature == ballistics.Fibrous || nature == ballistics.Ductile || nature == ballistics.Glassy && isPane(b):
		return false
	}
	section := float64(b.Mass.Total) / b.Material.Density / size
	return size < burstSpan*holeRadius(&b.Material, energy) && crackShare*energy > section*b.Material.FractureEnergy
}

// isPane reports whether a body is a sheet that is held in place, or too large to fly apart. It may lie on a slant in its own coordinates.
func isPane(b *store.Body) bool {
	moments, _ := geom.FromMat(b.Mass.Inertia).Eigen()
	thickness := math.Sqrt(max(6*(moments.X+moments.Y-moments.Z)/float64(b.Mass.Total), 0)) // of a slab with those moments
	return b.Fixed && b.Size() > 4*smallestPane || thickness < thickestPane && (b.Fixed || b.Size() > smallestPane)
}

// TakeHammer craters the ground, knocks a part out of its structure or shatters a prop. It returns false if the hammer is only to leave its mark.
func (s *System) TakeHammer(b Blow) bool {
	body := b.Body
	if body.Role == store.Chunk {
		s.hammerGround(b)
		return true
	}
	loosened := s.Structures.Assembly(body) != 0 && s.loosens(b)
	if loosened {
		s.Structures.Regroup()
		b.Energy *= 1 - blowShare
	}
	// A game's own blow is no link in a chain of breaks, so it heeds neither generations nor immunity.
	breakable := body.Role == store.Prop && body.Phase == store.Active && !body.Scenery && !body.Unbreakable && body.Breaks < math.MaxInt32
	heavy := holeRadius(&body.Material, b.Energy) > body.Material.MinRadius
	if !breakable || b.Energy <= body.Material.Threshold() || !heavy && (isHeldWhole(body) || isLarge(body)) {
		return loosened
	}
	if isHeldWhole(body) {
		s.Structures.Detach(body)
	}
	s.shatterBy(b)
	return true
}

// isLarge reports whether a body is a wall, a slab or a boulder, which a light blow only chips.
func isLarge(b *store.Body) bool {
	size := b.Bounds.Size()
	middle := size.X + size.Y + size.Z - size.Largest() + size.Neg().Largest()
	return middle >= narrowestWall && b.Material.Pattern != fracture.Radial && (b.Fixed || b.Mass.Total > heaviestShattered)
}

func (s *System) hammerGround(b Blow) {
	radius := s.craterRadius(b.Energy, s.Craters.MaxRadius)
	if radius == 0 {
		s.pit(b)
		return
	}
	s.crater(b.Point, b.Normal, b.Energy, radius)
	s.Ground.StartEdits()
}

// loosens reports whether a blow tears a part from its structure. One that doesn't jolts what stands.
func (s *System) loosens(b Blow) bool {
	onBonds, momentum := blow{b.Point, b.Energy, b.Mass}, math.Sqrt(2*b.Energy*b.Mass)
	if b.Body.Carried() {
		return s.crumble(b.Body, onBonds, false)
	}
	freed := s.knockOut(b.Body, onBonds)
	if len(freed) == 0 {
		s.Structures.Jolt(b.Body, b.Point, b.Way.Scale(momentum))
		return false
	}
	mass := b.Mass
	for _, part := range freed {
		mass += float64(part.Mass.Total)
	}
	for _, part := range freed {
		s.Bodies.ApplyImpulse(part, b.Way.Scale(momentum*float64(part.Mass.Total)/mass), part.Rigid().Centre())
	}
	return true
}

func (s *System) shatterBy(b Blow) {
	s.shatterInMotion(b.Body, b.Point, b.Way, b.Energy, scatter{float64(s.Breaks.BurstSpeed), burstShare})
}

// pit wears the ground back a little, over the least area that its grid can show.
func (s *System) pit(b Blow) {
	const depthToReach = 0.2
	volume := s.Ground.Volume()
	cell := volume.Grid().CellSize
	if s.Ground.Waiting() < queuedCraters && volume.CheckEdit(b.Point.Vec3(), cell) == nil {
		s.Ground.Brush(b.Point.Vec3(), cell, float32(depthToReach*holeRadius(&b.Body.Material, b.Energy)), false)
	}
}
