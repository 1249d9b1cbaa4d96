package physics

import (
	"math"
	"sync"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
)

// outline is all that lies within a radius of the hull of some points, in world coordinates:
// a hull, a capsule, a ball or a triangle.
type outline struct {
	points []geom.Vec
	radius float64
	box    geom.Box // around the points
	centre geom.Vec

	faces []geom.Plane // a hull's, before it was turned by axes
	axes  *geom.Mat
	front geom.Vec // a triangle's normal; zero for the others
}

// obstacle is a convex part or a triangle of a body.
type obstacle struct {
	outline
	body *body
	part int32
}

// touch is how a moving outline lies to an obstacle.
type touch struct {
	point  geom.Vec // on the obstacle
	normal geom.Vec // out of it
	gap    float64  // negative if they overlap
}

// neighbourhood is the obstacles in a box, for casts that stay within it.
type neighbourhood struct {
	obstacles []obstacle
	points    []geom.Vec // the memory of their outlines
}

var neighbourhoods = sync.Pool{New: func() any { return new(neighbourhood) }}

func borrowNeighbourhood() *neighbourhood {
	n, _ := neighbourhoods.Get().(*neighbourhood)
	return n
}

func (n *neighbourhood) giveBack() {
	n.empty()
	neighbourhoods.Put(n)
}

func (n *neighbourhood) empty() {
	clear(n.obstacles) // or they would keep a world alive
	n.obstacles, n.points = n.obstacles[:0], n.points[:0]
}

// gather lists the obstacles in a box. It gives up, and reports false, if there are more than most.
func (n *neighbourhood) gather(w *World, box geom.Box, filter Filter, most int) bool {
	n.empty()
	w.proxiesIn(box, func(p *proxy) bool {
		b := w.bodies.at(p.body)
		switch {
		case !filter.Meets(b.filter) || !p.tight.Overlaps(box):
		case p.part.surface != nil:
			n.addTriangles(b, p.part.surface, box, most)
		default:
			var o outline
			o, n.points = outlineOf(p.part, b, n.points)
			n.obstacles = append(n.obstacles, obstacle{o, b, p.part.source})
		}
		return len(n.obstacles) <= most
	})
	return len(n.obstacles) <= most
}

func (n *neighbourhood) addTriangles(b *body, s *surface, box geom.Box, most int) {
	centre, half := b.toLocal(box.Centre()), box.Size().Scale(0.5)
	half = geom.V(b.axes.X.Abs().Dot(half), b.axes.Y.Abs().Dot(half), b.axes.Z.Abs().Dot(half))
	s.tree.Overlapping(geom.Box{Min: centre.Sub(half), Max: centre.Add(half)}, func(item int) bool {
		local := s.triangles[item].wide()
		t := geom.Triangle{A: b.toWorld(local.A), B: b.toWorld(local.B), C: b.toWorld(local.C)}
		n.points = append(n.points, t.A, t.B, t.C)
		o := outline{points: n.points[len(n.points)-3:], box: t.Box(), centre: t.Centre(), front: t.AreaVector().Unit()}
		n.obstacles = append(n.obstacles, obstacle{outline: o, body: b})
		return len(n.obstacles) <= most
	})
}

// outlineOf places a body's convex part. It appends the points to memory, and returns that too.
func outlineOf(part *convex, b *body, memory []geom.Vec) (outline, []geom.Vec) {
	o, start := outline{centre: b.toWorld(part.centre), axes: &b.axes}, len(memory)
	if part.hull != nil {
		o.faces = part.hull.Planes
		for _, p := range part.hull.Points {
			memory = append(memory, b.toWorld(p))
		}
	} else {
		o.radius = part.inner
		memory = append(memory, b.toWorld(part.core().from), b.toWorld(part.core().to))
	}
	o.points = memory[start:]
	o.box = geom.BoxOf(o.points...)
	return o, memory
}

// touch returns how another outline lies to this one after a shift. It reports false if that is behind a triangle.
func (o *outline) touch(other *outline, shift geom.Vec) (t touch, ok bool) {
	gap, apart := hull.Between(o.points, other.points, shift)
	if apart {
		t = touch{gap.Foot.AddScaled(gap.Normal, o.radius), gap.Normal, gap.Length - o.radius - other.radius}
		return t, t.normal.Dot(o.front) >= -flatSine
	}
	return o.wayOut(other, shift), other.centre.Add(shift).Sub(o.centre).Dot(o.front) >= 0
}

// wayOut is for cores that meet. It takes the face of either that parts them soonest, which is nearly always the shortest way.
func (o *outline) wayOut(other *outline, shift geom.Vec) touch {
	best := touch{gap: -unlimited}
	try := func(normal geom.Vec) {
		deepest, low := hull.Lowest(other.points, normal)
		_, high := hull.Lowest(o.points, normal.Neg())
		depth := -high - low - shift.Dot(normal) + o.radius
		if gap := -depth - other.radius; gap > best.gap {
			best = touch{other.points[deepest].Add(shift).AddScaled(normal, depth), normal, gap}
		}
	}
	if o.front != (geom.Vec{}) {
		try(o.front)
		return best
	}
	for _, face := range o.faces {
		try(o.axes.Apply(face.Normal))
	}
	for _, face := range other.faces {
		try(other.axes.Apply(face.Normal).Neg())
	}
	if len(o.faces)+len(other.faces) == 0 {
		try(geom.V(1, 0, 0))
		try(geom.V(0, 1, 0))
	}
	return best
}

// meet returns how far another outline, after a shift, can go along a unit direction before it touches this one.
// If they overlap, that is zero for a direction that leads deeper, and any other is free.
//
// It advances to the plane that parts them, again and again, which for convex sets can't overshoot (Mirtich, 1996).
func (o *outline) meet(other *outline, shift, direction geom.Vec, reach float64) (distance float64, t touch, ok bool) {
	const (
		arrival    = 1e-5 // m
		grazing    = 1e-6 // the sine below which a direction runs along a face; float32 normals are no better
		mostRounds = 40
	)
	if !o.nearPath(other, shift, direction, reach) {
		return 0, t, false
	}
	for range mostRounds {
		t, ok = o.touch(other, shift.AddScaled(direction, distance))
		closing := -t.normal.Dot(direction)
		if closing <= grazing || t.gap > closing*(reach-distance) {
			return 0, t, false
		}
		if t.gap <= arrival {
			return distance + min(max(t.gap, 0)/closing, 10*arrival), t, ok
		}
		distance += (t.gap - arrival/2) / closing
	}
	return distance, t, ok
}

// nearPath reports whether the box of another outline passes through this one's on its way.
func (o *outline) nearPath(other *outline, shift, direction geom.Vec, reach float64) bool {
	room := geom.Box{Min: o.box.Min.Sub(other.box.Max).Sub(shift), Max: o.box.Max.Sub(other.box.Min).Sub(shift)}
	room = room.Padded(o.radius + other.radius + 1e-6)
	enter, leave := 0.0, reach
	for axis := range 3 {
		rate := direction.Axis(axis)
		rate = math.Copysign(max(math.Abs(rate), 1e-30), rate)
		a, b := room.Min.Axis(axis)/rate, room.Max.Axis(axis)/rate
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	return enter <= leave
}

func (o *obstacle) hit(t touch, distance float64) Hit {
	return Hit{o.body.id, t.point.Vec3(), t.normal.Vec3(), float32(distance), int(o.part)}
}
