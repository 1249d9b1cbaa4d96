package query

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// mostObstacles is how many a stretch of a cast may meet before it is halved.
const mostObstacles = 24

// Cast slides convex parts from the probe's pose along a unit direction, and returns the first that they meet within reach.
func (q Space) Cast(geometry *shape.Shape, probe *rigid.Body, direction geom.Vec, reach float64, filter rigid.Filter) (Hit, bool) {
	c := caster{space: q, filter: filter, direction: direction, reach: min(reach, 4*tuning.MaxCoordinate), near: BorrowNeighbourhood()}
	defer c.near.GiveBack()
	var memory []geom.Vec
	for i := range geometry.Parts {
		c.outline, memory = outlineOf(&geometry.Parts[i], probe, memory[:0])
		c.cover(0, c.reach)
	}
	return c.hit, c.met
}

// caster is a cast in progress.
type caster struct {
	space     Space
	near      *Neighbourhood
	filter    rigid.Filter
	outline   Outline
	direction geom.Vec
	reach     float64 // shortened by each hit
	hit       Hit
	met       bool
}

// cover searches a stretch of the path. The box around a long, slanted one holds much that it never comes near.
func (c *caster) cover(from, to float64) {
	if from > c.reach {
		return
	}
	to = min(to, c.reach)
	box := c.outline.Box.Padded(c.outline.Radius + tuning.SeamWidth)
	most := mostObstacles
	if to-from <= max(box.Size().Largest(), tuning.MaxMargin) {
		most = math.MaxInt
	}
	start := c.direction.Scale(from)
	box = geom.Box{Min: box.Min.Add(start), Max: box.Max.Add(start)}.Swept(c.direction.Scale(to - from))
	if !c.near.Gather(c.space, box, c.filter, most) {
		c.cover(from, (from+to)/2)
		c.cover((from+to)/2, to)
		return
	}
	for i := range c.near.Obstacles {
		o := &c.near.Obstacles[i]
		if o.Body.Mover && c.startsIn(o) {
			continue
		}
		distance, t, met := o.Meet(&c.outline, geom.Vec{}, c.direction, c.reach)
		if met && (distance < c.reach || !c.met) {
			c.reach = min(distance, c.reach)
			c.hit, c.met = o.hit(t, c.reach), true
		}
	}
}

func (c *caster) startsIn(o *Obstacle) bool {
	t, _ := o.Touch(&c.outline, geom.Vec{})
	return t.Gap < 0
}
