package physics

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// crowd is how many obstacles a stretch of a cast may meet before it is halved.
const crowd = 24

// Cast slides a shape, without turning it, from a place along a direction of any length. It returns the
// first contact within reach metres with a body that one with this filter would collide with.
// The hit's Distance is how far the shape has gone.
//
// What the shape touches or overlaps at the start is met at distance zero if the direction leads into it, and is otherwise
// left behind. A [Surface] is met only from its front. A nil shape, a surface, or a place that is out of range meets nothing.
func (w *World) Cast(shape *Shape, position mgl32.Vec3, rotation mgl32.Quat, direction mgl32.Vec3, reach float32, filter Filter) (Hit, bool) {
	place, along := State{Position: position, Rotation: rotation}, geom.From(direction).Unit()
	if shape.empty() || shape.isSurface() || place.check() != nil || !along.Finite() || along == (geom.Vec{}) || !(reach >= 0) {
		return Hit{}, false
	}
	c := caster{world: w, filter: filter, direction: along, reach: min(float64(reach), 4*maxCoordinate), near: borrowNeighbourhood()}
	defer c.near.giveBack()
	var probe body
	probe.setState(place)
	var memory []geom.Vec
	for i := range shape.parts {
		c.outline, memory = outlineOf(&shape.parts[i], &probe, memory[:0])
		c.cover(0, c.reach)
	}
	return c.hit, c.met
}

// caster is a cast in progress.
type caster struct {
	world     *World
	near      *neighbourhood
	filter    Filter
	outline   outline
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
	box := c.outline.box.Padded(c.outline.radius + seamWidth)
	most := crowd
	if to-from <= max(box.Size().Largest(), maxMargin) {
		most = math.MaxInt
	}
	start := c.direction.Scale(from)
	box = stretched(geom.Box{Min: box.Min.Add(start), Max: box.Max.Add(start)}, c.direction.Scale(to-from))
	if !c.near.gather(c.world, box, c.filter, most) {
		c.cover(from, (from+to)/2)
		c.cover((from+to)/2, to)
		return
	}
	for i := range c.near.obstacles {
		o := &c.near.obstacles[i]
		distance, t, met := o.meet(&c.outline, geom.Vec{}, c.direction, c.reach)
		if met && (distance < c.reach || !c.met) {
			c.reach = min(distance, c.reach)
			c.hit, c.met = o.hit(t, c.reach), true
		}
	}
}
