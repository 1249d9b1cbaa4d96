package query

import (
	"math"
	"slices"
	"sync"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/hull"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Outline is all that lies within a radius of the hull of some points, in world coordinates:
// a hull, a capsule, a ball or a triangle.
type Outline struct {
	Points []geom.Vec
	Radius float64
	Box    geom.Box // around the points
	Centre geom.Vec

	faces []geom.Plane // a hull's, before it was turned by axes
	axes  *geom.Mat
	front geom.Vec // a triangle's normal; zero for the others
}

// Obstacle is a convex part or a triangle of a body.
type Obstacle struct {
	Outline
	Body *rigid.Body
	Part int32
}

// Touch is how a moving outline lies to an obstacle.
type Touch struct {
	Point  geom.Vec // on the obstacle
	Normal geom.Vec // out of it
	Gap    float64  // negative if they overlap
}

// Neighbourhood is the obstacles in a box, for casts that stay within it.
type Neighbourhood struct {
	Obstacles []Obstacle
	points    []geom.Vec // the memory of their outlines
	proxies   []int32
}

var neighbourhoods = sync.Pool{New: func() any { return new(Neighbourhood) }}

// BorrowNeighbourhood returns an empty one, which must be given back.
func BorrowNeighbourhood() *Neighbourhood {
	n, _ := neighbourhoods.Get().(*Neighbourhood)
	return n
}

// GiveBack lets the memory be used again.
func (n *Neighbourhood) GiveBack() {
	n.empty()
	neighbourhoods.Put(n)
}

func (n *Neighbourhood) empty() {
	clear(n.Obstacles) // or they would keep a world alive
	n.Obstacles, n.points, n.proxies = n.Obstacles[:0], n.points[:0], n.proxies[:0]
}

// Gather lists the obstacles in a box. It gives up, and reports false, if there are more than most.
func (n *Neighbourhood) Gather(q Space, box geom.Box, filter rigid.Filter, most int) bool {
	n.empty()
	solids := 0
	q.Broad.ProxiesIn(box, func(index int32) bool {
		if p := q.Broad.At(index); filter.Meets(q.Bodies.At(p.Body).FilterOf(p.Part)) && p.Tight.Overlaps(box) {
			n.proxies = append(n.proxies, index)
			solids += int(simd.Bit(p.Part.Surface == nil))
		}
		return solids <= most
	})
	if solids > most {
		return false
	}
	slices.Sort(n.proxies) // the first of two obstacles wins a tie
	for _, index := range n.proxies {
		p := q.Broad.At(index)
		if b := q.Bodies.At(p.Body); p.Part.Surface != nil {
			n.addTriangles(b, p.Part.Surface, box, most)
		} else {
			var o Outline
			o, n.points = outlineOf(p.Part, b, n.points)
			n.Obstacles = append(n.Obstacles, Obstacle{o, b, p.Part.Source})
		}
		if len(n.Obstacles) > most {
			return false
		}
	}
	return true
}

func (n *Neighbourhood) addTriangles(b *rigid.Body, s *shape.Surface, box geom.Box, most int) {
	centre, half := b.ToLocal(box.Centre()), box.Size().Scale(0.5)
	half = geom.V(b.Axes.X.Abs().Dot(half), b.Axes.Y.Abs().Dot(half), b.Axes.Z.Abs().Dot(half))
	s.Tree.Overlapping(geom.Box{Min: centre.Sub(half), Max: centre.Add(half)}, func(item int) bool {
		local := s.Triangles[item].Wide()
		t := geom.Triangle{A: b.ToWorld(local.A), B: b.ToWorld(local.B), C: b.ToWorld(local.C)}
		n.points = append(n.points, t.A, t.B, t.C)
		o := Outline{Points: n.points[len(n.points)-3:], Box: t.Box(), Centre: t.Centre(), front: t.AreaVector().Unit()}
		n.Obstacles = append(n.Obstacles, Obstacle{Outline: o, Body: b})
		return len(n.Obstacles) <= most
	})
}

// outlineOf places a body's convex part. It appends the points to memory, and returns that too.
func outlineOf(part *shape.Part, b *rigid.Body, memory []geom.Vec) (Outline, []geom.Vec) {
	o, start := Outline{Centre: b.ToWorld(part.Centre), axes: &b.Axes}, len(memory)
	if part.Hull != nil {
		o.faces = part.Hull.Planes
		for _, p := range part.Hull.Points {
			memory = append(memory, b.ToWorld(p))
		}
	} else {
		o.Radius = part.Inner
		memory = append(memory, b.ToWorld(part.Core().From), b.ToWorld(part.Core().To))
	}
	o.Points = memory[start:]
	o.Box = geom.BoxOf(o.Points...)
	return o, memory
}

// Touch returns how another outline lies to this one after a shift. It reports false if that is behind a triangle.
func (o *Outline) Touch(other *Outline, shift geom.Vec) (t Touch, ok bool) {
	gap, apart := hull.Between(o.Points, other.Points, shift)
	if apart {
		t = Touch{gap.Foot.AddScaled(gap.Normal, o.Radius), gap.Normal, gap.Length - o.Radius - other.Radius}
		return t, t.Normal.Dot(o.front) >= -tuning.FlatSine
	}
	return o.wayOut(other, shift), other.Centre.Add(shift).Sub(o.Centre).Dot(o.front) >= 0
}

// wayOut is for cores that meet. It takes the face of either that parts them soonest, which is nearly always the shortest way.
func (o *Outline) wayOut(other *Outline, shift geom.Vec) Touch {
	best := Touch{Gap: -tuning.Unlimited}
	try := func(normal geom.Vec) {
		deepest, low := hull.Lowest(other.Points, normal)
		_, high := hull.Lowest(o.Points, normal.Neg())
		depth := -high - low - shift.Dot(normal) + o.Radius
		if gap := -depth - other.Radius; gap > best.Gap {
			best = Touch{other.Points[deepest].Add(shift).AddScaled(normal, depth), normal, gap}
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

// Meet returns how far another outline, after a shift, can go along a unit direction before it touches this one.
// If they overlap, that is zero for a direction that leads deeper, and any other is free.
//
// It advances to the plane that parts them, again and again, which for convex sets can't overshoot (Mirtich, 1996).
func (o *Outline) Meet(other *Outline, shift, direction geom.Vec, reach float64) (distance float64, t Touch, ok bool) {
	const (
		arrival    = 1e-5 // m
		grazing    = 1e-6 // the sine below which a direction runs along a face; float32 normals are no better
		mostRounds = 40
	)
	if !o.NearPath(other, shift, direction, reach) {
		return 0, t, false
	}
	for range mostRounds {
		t, ok = o.Touch(other, shift.AddScaled(direction, distance))
		closing := -t.Normal.Dot(direction)
		if closing <= grazing || t.Gap > closing*(reach-distance) {
			return 0, t, false
		}
		if t.Gap <= arrival {
			return distance + min(max(t.Gap, 0)/closing, 10*arrival), t, ok
		}
		distance += (t.Gap - arrival/2) / closing
	}
	return distance, t, ok
}

// NearPath reports whether the box of another outline passes through this one's on its way.
func (o *Outline) NearPath(other *Outline, shift, direction geom.Vec, reach float64) bool {
	room := geom.Box{Min: o.Box.Min.Sub(other.Box.Max).Sub(shift), Max: o.Box.Max.Sub(other.Box.Min).Sub(shift)}
	room = room.Padded(o.Radius + other.Radius + 1e-6)
	enter, leave := 0.0, reach
	for axis := range 3 {
		rate := direction.Axis(axis)
		rate = math.Copysign(max(math.Abs(rate), 1e-30), rate)
		a, b := room.Min.Axis(axis)/rate, room.Max.Axis(axis)/rate
		enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
	}
	return enter <= leave
}

func (o *Obstacle) hit(t Touch, distance float64) Hit {
	return Hit{o.Body.ID, t.Point.Vec3(), t.Normal.Vec3(), float32(distance), int(o.Part)}
}
