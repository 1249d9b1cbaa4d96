package contact

// A heap has many more contacts than points that touch, and visiting their
// memory each step would be its main cost. So each body has odometers, and a
// contact isn't looked at until its two have run far enough to have changed it.

import (
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/simd"
)

// summary is what a step needs to know of a contact that hasn't changed.
type summary struct {
	bodies    [2]int32 `state:"derived"`
	due       float64  // the sum of their travel at which the last result runs out; zero if unknown
	axis      separatingAxis
	manifolds uint8 `state:"derived"`
}

// separatingAxis is a direction in which two parts were apart. They may move in other ways, or together, and need no look.
type separatingAxis struct {
	least   float64  // the reading at which they may be near
	expires float64  // the sum of their travel at which to see whether they have parted; zero if there is no axis
	normal  simd.Vec // in the world, from A to B
}

// reading falls by at least as much as the gap along the normal does.
func (f *separatingAxis) reading(a, b *rigid.Odometer) float64 {
	return b.Centre.Sub(a.Centre).Dot(f.normal.Wide()) - a.Turned - b.Turned
}

// holds returns 1 if the last result is good all through this step, and otherwise 0. A branch on that would often be mispredicted.
func (s *summary) holds(a, b *rigid.Odometer) uint8 {
	f, travel := &s.axis, a.Travel+b.Travel
	now, closing := f.reading(a, b)-float64(a.Swing+b.Swing), float64(a.Stride.Sub(b.Stride).Dot(f.normal))
	apart := simd.Bit(travel < f.expires) & simd.Bit(now > f.least) & simd.Bit(now-closing > f.least)
	return apart | simd.Bit(travel+a.Expected+b.Expected < s.due)
}

func (s *summary) forget() { s.due, s.axis.expires = 0, 0 }

func (g *Graph) revise(k *collide.Collider, c *Contact, last *summary, partA, partB *shape.Part) {
	a, b := &g.bodies.Odometers[last.bodies[0]], &g.bodies.Odometers[last.bodies[1]]
	if last.due > 0 && last.manifolds == 0 && 8*(a.Expected+b.Expected) < c.Slack {
		c.Slack = 0 // Recompute the separation now, so that this slow pair can be skipped for longer.
	}
	parts := collide.Pair{A: g.bodies.At(last.bodies[0]), B: g.bodies.At(last.bodies[1]), PartA: partA, PartB: partB}
	renewed, slack := c.Update(k, &parts, g.bodies.Dt)
	k.Reclaim(&c.Cache)
	last.forget()
	last.manifolds = uint8(len(c.Manifolds))
	if c.OnSurface {
		return
	}
	travel := a.Travel + b.Travel
	last.due = travel + slack
	if renewed && c.Clearance > 0 {
		f := &last.axis
		f.normal = simd.Narrow(parts.A.Axes.Apply(c.Axis))
		f.least, f.expires = f.reading(a, b)-c.Clearance, travel+partA.Outer+partB.Outer
	}
}
