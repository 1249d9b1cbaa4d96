package strike

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// collision is the hardest between two parties in a step.
type collision struct {
	*physics.Impact

	parties parties
	pieces  [2]*store.Body // the part or the limb of each that was hit
	normal  geom.Vec       // from the first to the second
	speed   float32        // the highest of any between them
	energy  float64
}

// gather returns the last step's collisions, one for each pair of parties, in their order.
func (s *System) gather() []collision {
	clear(s.collisions) // or they would keep removed pieces alive
	all, impacts := s.collisions[:0], s.bodies.Physics.Impacts()
	for i := range impacts {
		c := collision{Impact: &impacts[i], pieces: s.bodies.InImpact(impacts[i])}
		if c.pieces[0] == nil || c.pieces[1] == nil {
			continue
		}
		c.parties, c.normal = parties{c.pieces[0].Whole(), c.pieces[1].Whole()}, geom.From(c.Normal)
		c.speed, c.energy = c.Speed, store.ImpactEnergy(impacts[i], float64(c.Speed))
		if c.parties[0] > c.parties[1] {
			slices.Reverse(c.parties[:])
			slices.Reverse(c.pieces[:])
			c.normal = c.normal.Neg()
		}
		if c.parties[0] != c.parties[1] {
			all = append(all, c)
		}
	}
	slices.SortFunc(all, func(a, b collision) int { return cmp.Or(a.parties.compare(b.parties), cmp.Compare(b.energy, a.energy)) })
	for i := len(all) - 1; i > 0; i-- {
		if all[i].parties == all[i-1].parties {
			all[i-1].speed = max(all[i-1].speed, all[i].speed)
		}
	}
	s.collisions = slices.CompactFunc(all, func(a, b collision) bool { return a.parties == b.parties })
	return s.collisions
}

// wholeEnergy returns the joules that an impact will have taken by its end. A party whose centre
// has the other in its way is stopped as a whole, whichever corner or limb comes first. Any other is only turned aside.
func (s *System) wholeEnergy(c *collision) float64 {
	point := geom.From(c.Point)
	var velocities [2]geom.Vec
	yield, anyStopped := 0.0, false
	for side, piece := range c.pieces {
		if whole := s.bodies.Find(c.parties[side]); !piece.Fixed && whole != nil && c.blocks(c.pieces[1-side], c.atContact(whole).Centre()) {
			velocities[side], anyStopped = geom.From(whole.Previous.Velocity), true
			yield += 1 / float64(s.bodies.PieceMass(whole))
			continue
		}
		b := c.atContact(s.bodies.Carrier(piece))
		velocities[side] = b.VelocityAt(point)
		yield += b.Response(c.normal, point).At(point.Sub(b.Centre())).Velocity.Dot(c.normal)
	}
	speed := velocities[0].Sub(velocities[1]).Dot(c.normal)
	if !anyStopped || !(speed > 0 && yield > 0) {
		return c.energy
	}
	return max(c.energy, fracture.ImpactEnergy(1/yield, speed, float64(c.Restitution)))
}

func (c *collision) atContact(b *store.Body) dynamics.Body {
	at := b.RigidBefore()
	at.Position = geom.From(at.Position).AddScaled(geom.From(at.Velocity), float64(c.Delay)).Vec3()
	return at
}

// blocks reports whether a piece's bounds reach the place where a centre would meet the plane of the collision.
func (c *collision) blocks(piece *store.Body, centre geom.Vec) bool {
	const padding = 0.03 // m; a collision's point may be a margin from either surface
	meets := c.atContact(piece).Frame().Inverse().Apply(centre.AddScaled(c.normal, geom.From(c.Point).Sub(centre).Dot(c.normal)))
	return piece.Role == store.Chunk || piece.Bounds.Padded(padding).Holds(geom.Box{Min: meets, Max: meets})
}
