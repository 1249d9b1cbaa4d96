package collide

import "github.com/sunder/sunder/internal/numeric/geom"

// nesting says whether a pair passes through each other because it began so. Pushing apart
// all the beams and walls that an artist has built into each other would burst a building as it falls.
type nesting uint8

const (
	unseen nesting = iota
	apart
	nested
)

// Nested reports whether the parts began inside each other, have filters that nest, and are not yet clear.
func (c *Cache) Nested() bool { return c.nesting == nested }

// staysNested looks at a pair that is not known to be apart, with B in a pose in A's coordinates.
func (c *Cache) staysNested(k *Collider, p *Pair, centre geom.Vec, rotation geom.Quat) bool {
	c.nesting = apart
	if c.OnSurface || !p.A.FilterOf(p.PartA).Nests || !p.B.FilterOf(p.PartB).Nests {
		return false
	}
	margin := p.margin()
	k.begin(p.PartA, p.PartB, centre, rotation, margin, c.Axis)
	k.feature = c.feature
	if k.separate(margin); k.gap >= -margin {
		return false
	}
	c.nesting, c.Manifolds, c.Axis, c.feature = nested, c.Manifolds[:0], k.normal, k.feature
	c.centre, c.rotation, c.Slack = centre, rotation, -k.gap-float64(margin/2)
	return true
}
