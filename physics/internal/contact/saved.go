package contact

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Restore links the contacts of a graph that has been read from a save to their proxies, and reports whether it holds together.
func (g *Graph) Restore() bool {
	if !g.all.Valid((*Contact).used) || len(g.summaries) != len(g.active) {
		return false
	}
	counts, active := make([]int32, len(g.broad.Proxies.Items)), 0
	for id := range g.all.Len() {
		c := g.At(id)
		if !c.used() {
			continue
		}
		if !g.restoreContact(c) {
			return false
		}
		counts[c.Proxies[0]]++
		counts[c.Proxies[1]]++
		active += int(simd.Bit(g.moves(c)))
	}
	return active == len(g.active) && g.restoreLinks(counts) && g.restoreActive()
}

func (c *Contact) used() bool { return c.Proxies[0] != c.Proxies[1] }

func (g *Graph) restoreContact(c *Contact) bool {
	for side, index := range c.Proxies {
		if !g.broad.Proxies.Has(index) || g.broad.At(index).Part == nil {
			return false
		}
		c.Bodies[side] = g.broad.At(index).Body
	}
	c.slot = pool.None
	a, b := g.bodies.At(c.Bodies[0]), g.bodies.At(c.Bodies[1])
	return a != b && !a.Sensor && !b.Sensor && (a.Kind == rigid.Dynamic || b.Kind == rigid.Dynamic) &&
		c.Restore(g.broad.At(c.Proxies[0]).Part, g.broad.At(c.Proxies[1]).Part)
}

// restoreLinks fills the lists of the proxies, which have these counts of contacts.
func (g *Graph) restoreLinks(counts []int32) bool {
	room := sets.Filled([]int32(nil), 4*int(g.all.Len()), pool.None)
	for index, count := range counts {
		p := g.broad.At(int32(index))
		p.Contacts, room = room[:count:count], room[count:]
		p.Partners, room = room[:count:count], room[count:]
	}
	for id := range g.all.Len() {
		c := g.At(id)
		if !c.used() {
			continue
		}
		for side, index := range c.Proxies {
			p, place := g.broad.At(index), c.places[side]
			if place < 0 || place >= counts[index] || p.Contacts[place] != pool.None {
				return false
			}
			p.Contacts[place], p.Partners[place] = id, c.Proxies[1-side]
		}
		g.broad.At(c.Proxies[1]).Surfaces += int32(simd.Bit(c.OnSurface))
	}
	return true
}

func (g *Graph) restoreActive() bool {
	for slot, id := range g.active {
		if id < 0 || id >= g.all.Len() {
			return false
		}
		c, s := g.At(id), &g.summaries[slot]
		if !c.used() || c.slot != pool.None || !g.moves(c) ||
			!tuning.Within(tuning.Strongest, geom.V(s.due, s.axis.least, s.axis.expires), s.axis.normal.Wide()) {
			return false
		}
		c.slot, s.bodies, s.manifolds = int32(slot), c.Bodies, uint8(len(c.Manifolds))
	}
	return true
}
