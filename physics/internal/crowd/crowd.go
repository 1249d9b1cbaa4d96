// Package crowd spreads out bodies that have been put at one place.
//
// Each would touch all the others, at a cost that grows as the square of their number. So they join
// the crowd, whose members pass through each other. They drift outwards, and each leaves it when it has room.
package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
)

const (
	crowdedFrom   = 6  // other bodies at a body's place
	releasedBelow = 4  // other members near a member
	crowdSpeed    = 2  // m/s, of the fastest member
	crowdPush     = 20 // m/s², which is enough to overcome friction
	crowdGroup    = math.MaxInt32
)

// Set is the crowd of a world. Its members are marked by [rigid.Body.Crowded].
type Set struct {
	placed []int32 // the dynamic bodies that have been put somewhere since the last step
	size   int     `state:"derived"`

	bodies  *rigid.Set   `state:"scratch"`
	broad   *broad.Phase `state:"scratch"`
	members []int32      `state:"scratch"`
	found   []int32      `state:"scratch"`
}

// Connect gives the crowd the bodies that may join it.
func (c *Set) Connect(bodies *rigid.Set, proxies *broad.Phase) { c.bodies, c.broad = bodies, proxies }

// NotePlaced has the next step see whether a body has room.
func (c *Set) NotePlaced(b *rigid.Body) {
	if b.Kind == rigid.Dynamic && !b.Sensor {
		c.placed = append(c.placed, b.ID.Index)
	}
}

// Gather admits the bodies that have been put inside many others, and those others.
func (c *Set) Gather() {
	c.members = c.members[:0]
	for _, index := range c.placed {
		b := c.bodies.At(index)
		if b.Kind != rigid.Dynamic || b.Sensor || b.Crowded || len(b.Proxies) == 0 {
			continue
		}
		point := b.ToWorld(b.Shape.Parts[0].Centre)
		holds := func(other *rigid.Body, part *shape.Part) bool {
			return other.Kind == rigid.Dynamic && part.Contains(other.ToLocal(point))
		}
		if !c.hasNeighbours(crowdedFrom, b, geom.BoxOf(point), holds) {
			continue
		}
		c.admit(b)
		c.broad.Moving.Overlapping(geom.BoxOf(point), func(item int32) bool {
			p := c.broad.At(item)
			if other := c.bodies.At(p.Body); !other.Crowded && holds(other, p.Part) && c.broad.Collides(index, p.Body) {
				c.admit(other)
			}
			return true
		})
	}
	c.placed = c.placed[:0]
	c.broad.Regroup(c.members, crowdGroup)
}

func (c *Set) admit(b *rigid.Body) {
	b.Crowded = true
	c.size++
	c.members = append(c.members, b.ID.Index)
}

// Spread releases the awake members that have room, and pushes the others outwards.
func (c *Set) Spread() {
	if c.size == 0 {
		return
	}
	c.members = c.members[:0]
	for _, index := range c.bodies.Awake {
		if c.bodies.At(index).Crowded {
			c.members = append(c.members, index)
		}
	}
	c.broad.Regroup(c.members, crowdGroup) // the tree doesn't keep a group in shape as its items part
	for i, index := range c.members {
		b, bounds := c.bodies.At(index), geom.EmptyBox()
		for _, p := range b.Proxies {
			bounds = bounds.Union(c.broad.At(p).Tight)
		}
		if c.hasNeighbours(releasedBelow, b, bounds, func(other *rigid.Body, _ *shape.Part) bool { return other.Crowded }) {
			c.pushOutwards(b)
			continue
		}
		c.Release(b)
		c.broad.Regroup(c.members[i:i+1], index)
	}
}

// Release takes a body out of the crowd, if it is in it.
func (c *Set) Release(b *rigid.Body) {
	if b.Crowded {
		b.Crowded = false
		c.size--
	}
}

// hasNeighbours reports whether some number of bodies collide with b and have a part near a box that counts.
func (c *Set) hasNeighbours(number int, b *rigid.Body, box geom.Box, counts func(other *rigid.Body, part *shape.Part) bool) bool {
	found := c.found[:0]
	c.broad.Moving.Overlapping(box, func(item int32) bool {
		p := c.broad.At(item)
		if p.Body != b.ID.Index && !slices.Contains(found, p.Body) && counts(c.bodies.At(p.Body), p.Part) && c.broad.Collides(b.ID.Index, p.Body) {
			found = append(found, p.Body)
		}
		return len(found) < number
	})
	c.found = found
	return len(found) == number
}

// pushOutwards brings a member up to a level velocity of its own. Those of any number of bodies
// cover a disc evenly, by Roberts's R2 sequence, so the crowd thins out everywhere at once.
func (c *Set) pushOutwards(b *rigid.Body) {
	const plastic = 1.324717957244746
	_, turns := math.Modf(float64(b.ID.Index) / plastic)
	_, area := math.Modf(float64(b.ID.Index) / (plastic * plastic))
	sin, cos := fmath.Sincos(float64(2 * math.Pi * turns))
	u, v := cmp.Or(c.bodies.Gravity.Unit(), geom.V(0, 1, 0)).Basis()
	way := u.Scale(cos).AddScaled(v, sin)
	lacking := crowdSpeed*math.Sqrt(area) - b.Velocity.Dot(way)
	b.SetVelocity(b.Velocity.AddScaled(way, geom.Clamp(lacking, 0, crowdPush*c.bodies.Dt)), b.Spin)
}

// Restore regroups a crowd that has been read from a save, and reports whether it holds together.
func (c *Set) Restore() bool {
	c.members, c.size = c.members[:0], 0
	for index := range c.bodies.All.Items {
		if b := &c.bodies.All.Items[index]; b.Crowded {
			if b.Kind != rigid.Dynamic || b.Sensor || b.Disabled {
				return false
			}
			c.admit(b)
		}
	}
	c.broad.Regroup(c.members, crowdGroup)
	return !slices.ContainsFunc(c.placed, func(index int32) bool { return !c.bodies.All.Has(index) })
}
