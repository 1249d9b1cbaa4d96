package physics

// Bodies that are put at one place would each touch all the others, at a cost that grows as the square of their number.
// So they join the crowd, whose members pass through each other. They drift outwards, and each leaves it when it has room.

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	crowdedFrom   = 6    // other bodies at a body's place
	releasedBelow = 4    // other members near a member
	flakeDepth    = 1e-3 // m; hulls of flakes are thickened, and those of a neat stack overlap by less
	crowdSpeed    = 2    // m/s, of the fastest member
	crowdPush     = 20   // m/s², which is enough to overcome friction
	crowdGroup    = math.MaxInt32
)

type crowding struct {
	placed []int32 // the dynamic bodies that have been put somewhere since the last step
	size   int
	bodies []int32 `state:"scratch"`
}

// notePlaced has the next step see whether a body has room.
func (w *World) notePlaced(b *body) {
	if b.kind == Dynamic && !b.sensor {
		w.crowd.placed = append(w.crowd.placed, b.id.index)
	}
}

// gatherCrowd admits the bodies that have been put inside many others, and those others.
func (w *World) gatherCrowd() {
	c := &w.crowd
	c.bodies = c.bodies[:0]
	var room [crowdedFrom + 1]int32
	for _, index := range c.placed {
		b := w.bodies.at(index)
		if b.kind != Dynamic || b.sensor || b.crowded || len(b.proxies) == 0 {
			continue
		}
		point := b.toWorld(b.shape.parts[0].centre)
		around := w.neighbours(room[:0], crowdedFrom, b, geom.BoxOf(point), func(other *body, part *convex) bool {
			return other.kind == Dynamic && part.contains(other.toLocal(point))
		})
		if len(around) < crowdedFrom {
			continue
		}
		for _, joining := range append(around, index) {
			if member := w.bodies.at(joining); !member.crowded {
				member.crowded = true
				c.bodies = append(c.bodies, joining)
			}
		}
	}
	c.placed = c.placed[:0]
	c.size += len(c.bodies)
	w.regroup(c.bodies, crowdGroup)
}

// spreadCrowd releases the awake members that have room, and pushes the others outwards.
func (w *World) spreadCrowd() {
	c := &w.crowd
	if c.size == 0 {
		return
	}
	c.bodies = c.bodies[:0]
	for _, index := range w.awake {
		if w.bodies.at(index).crowded {
			c.bodies = append(c.bodies, index)
		}
	}
	w.regroup(c.bodies, crowdGroup) // the tree doesn't keep a group in shape as its items part
	var room [releasedBelow]int32
	for i, index := range c.bodies {
		b, bounds := w.bodies.at(index), geom.EmptyBox()
		for _, p := range b.proxies {
			bounds = bounds.Union(w.proxies.at(p).tight)
		}
		if len(w.neighbours(room[:0], releasedBelow, b, bounds, func(other *body, _ *convex) bool { return other.crowded })) == releasedBelow {
			w.pushOutwards(b)
			continue
		}
		c.release(b)
		w.regroup(c.bodies[i:i+1], index)
	}
}

func (c *crowding) release(b *body) {
	if b.crowded {
		b.crowded = false
		c.size--
	}
}

// neighbours appends up to most bodies that collide with b and have a part near a box that counts.
func (w *World) neighbours(found []int32, most int, b *body, box geom.Box, counts func(other *body, part *convex) bool) []int32 {
	w.moving.Overlapping(box, func(item int32) bool {
		p := w.proxies.at(item)
		if p.body != b.id.index && !slices.Contains(found, p.body) && counts(w.bodies.at(p.body), p.part) && w.collides(b.id.index, p.body) {
			found = append(found, p.body)
		}
		return len(found) < most
	})
	return found
}

// regroup puts the parts of some bodies back in the tree as one group, within which no pairs are found.
func (w *World) regroup(bodies []int32, group int32) {
	w.leaves = w.leaves[:0]
	for _, index := range bodies {
		for _, id := range w.bodies.at(index).proxies {
			p := w.proxies.at(id)
			w.moving.Remove(p.leaf)
			p.leaf = w.moving.NewLeaf(p.fat, id, group)
			w.leaves = append(w.leaves, p.leaf)
		}
	}
	if len(w.leaves) > 0 {
		w.moving.Insert(w.leaves)
	}
}

// pushOutwards brings a member up to a level velocity of its own. Those of any number of bodies
// cover a disc evenly, by Roberts's R2 sequence, so the crowd thins out everywhere at once.
func (w *World) pushOutwards(b *body) {
	const plastic = 1.324717957244746
	_, turns := math.Modf(float64(b.id.index) / plastic)
	_, area := math.Modf(float64(b.id.index) / (plastic * plastic))
	sin, cos := math.Sincos(2 * math.Pi * turns)
	u, v := cmp.Or(w.gravity.Unit(), geom.V(0, 1, 0)).Basis()
	way := u.Scale(cos).AddScaled(v, sin)
	lacking := crowdSpeed*math.Sqrt(area) - b.velocity.Dot(way)
	b.setVelocity(b.velocity.AddScaled(way, geom.Clamp(lacking, 0, crowdPush*w.dt)), b.spin)
}

// contains reports whether a point in the shape's coordinates is well inside a part that is no surface.
func (c *convex) contains(point geom.Vec) bool {
	depth := min(flakeDepth, 0.9*c.inner)
	if c.hull == nil {
		_, distance := c.outward(point)
		return distance < -depth
	}
	return !slices.ContainsFunc(c.hull.Planes, func(face geom.Plane) bool { return face.Distance(point) >= -depth })
}
