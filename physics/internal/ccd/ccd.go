// Package ccd is continuous collision detection after the solver: it cuts short the moves that would take a body through something.
package ccd

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/listing"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
)

// Guard checks the moves that the solver has given. It keeps nothing from step to step.
type Guard struct {
	Bodies   *rigid.Set
	Broad    *broad.Phase
	Contacts *contact.Graph

	near []int32 // proxies
}

// HoldBack undoes as much of a body's move from an old pose as took the centre of a
// part into something static. Contacts can't see to that, as they know only the speed that a body had when the
// step began. It keeps its velocity, so the next step sweeps it and sees the impact.
func (g *Guard) HoldBack(b *rigid.Body, oldCentre geom.Vec, oldAxes geom.Mat) {
	for _, index := range b.Proxies {
		p := g.Broad.At(index)
		from := oldAxes.Apply(p.Part.Centre.Sub(b.LocalCentre)).Add(oldCentre)
		path := b.ToWorld(p.Part.Centre).Sub(from)
		// A convex part pushes out whatever is not yet halfway through, so only a long move can cross one.
		long := path.Len2() > p.Part.Inner*p.Part.Inner
		if !long && p.Surfaces == 0 || b.Sensor {
			continue
		}
		length, along := path.Len(), path.Unit()
		free := length
		g.Broad.Static.Overlapping(geom.Box{Min: from, Max: from}.Swept(path), func(item int32) bool {
			if q := g.Broad.At(item); (long || q.Part.Surface != nil) && g.collides(p, item) {
				ground := g.Bodies.At(q.Body)
				if at, _, met := q.Part.Hit(ground.ToLocal(from), ground.Axes.ApplyTransposed(along), length); met && at <= length {
					free = min(free, max(0, at-float64(p.Part.Inner/2)))
				}
			}
			return true
		})
		if free < length {
			b.Centre = b.Centre.AddScaled(along, free-length)
			g.Broad.RecheckBurial(b) // the other parts have moved by a path that nobody checked
		}
	}
}

// StopRods cuts the move of the rod in each of some slots short where it would sink into something. It keeps its speed, and loses only time.
func (g *Guard) StopRods(k *collide.Collider, rods *listing.Marks, motions []rigid.Motion) {
	for slot := range rods.All {
		b, m := g.Bodies.At(g.Bodies.Awake[slot]), &motions[slot+1]
		for _, id := range b.Proxies {
			p := g.Broad.At(id)
			move := collide.RodMove{Rod: b, Part: p.Part, Shift: m.Shift.Wide(), Turn: m.Turn.Wide()}
			if move.MeasureSweep(); move.Sweep > p.Part.Inner {
				g.stopAtMoving(k, &move, p, motions)
				g.stopAtStatic(k, &move, p)
				m.Shift, m.Turn = simd.Narrow(move.Shift), simd.Narrow(move.Turn)
			}
		}
	}
}

// stopAtMoving shortens a move relative to each moving body that the part touches, taken at the point where they do.
func (g *Guard) stopAtMoving(k *collide.Collider, move *collide.RodMove, p *broad.Proxy, motions []rigid.Motion) {
	for i, id := range p.Contacts {
		c, q := g.Contacts.At(id), g.Broad.At(p.Partners[i])
		other := g.Bodies.At(q.Body)
		if !c.Touching() || !other.Awake() {
			continue
		}
		arm, its := c.Manifolds[0].Points[0].FromA, &motions[other.Slot+1]
		if c.Bodies[1] == q.Body {
			arm = c.Manifolds[0].Points[0].FromB
		}
		carried := its.Shift.Wide().Add(its.Turn.Wide().Cross(arm))
		move.Shift = move.Shift.Sub(carried)
		move.Shorten(move.ClearOfConvex(k, other, q.Part, 1))
		move.Shift = move.Shift.Add(carried)
	}
}

func (g *Guard) stopAtStatic(k *collide.Collider, move *collide.RodMove, p *broad.Proxy) {
	share := 1.0
	g.near = g.Broad.Static.Sorted(g.near, p.Tight.Swept(move.Shift).Padded(min(move.Sweep, 2*move.Rod.Reach)))
	for _, item := range g.near {
		q := g.Broad.At(item)
		switch ground := g.Bodies.At(q.Body); {
		case !g.collides(p, item):
		case q.Part.Surface != nil:
			share = move.ClearOfSurface(k, ground, q.Part, share)
		default:
			share = move.ClearOfConvex(k, ground, q.Part, share)
		}
	}
	move.Shorten(share)
}

// collides reports whether a part is stopped by another proxy's: their filters meet, and they are not nested.
func (g *Guard) collides(p *broad.Proxy, other int32) bool {
	if !g.Broad.PartsCollide(p, g.Broad.At(other)) {
		return false
	}
	at := slices.Index(p.Partners, other)
	return at < 0 || !g.Contacts.At(p.Contacts[at]).Nested()
}
