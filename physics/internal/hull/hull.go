// Package hull builds convex hulls, and covers concave surfaces with a few of them.
package hull

import (
	"math"
	"slices"
	"sync"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Limits on one hull. They let every index fit in a byte.
const (
	MaxPoints = 64
	MaxFaces  = 2*MaxPoints - 4
	MaxEdges  = 3*MaxPoints - 6
)

// Hull is a convex polyhedron with some thickness. It never changes.
type Hull struct {
	Points []geom.Vec
	Planes []geom.Plane // per face, with unit normals; no point is in front of any
	Edges  []Edge

	Centre geom.Vec // the centroid
	Spread geom.Mat // the covariance about Centre
	Volume float64
	Inner  float64 // the distance from Centre to the nearest face
	Outer  float64 // the distance from Centre to the farthest point

	box     geom.Box `state:"derived"`
	corners []uint8
	starts  []uint16 // per face and one more: where its corners start
}

// Edge runs between two points and parts two faces.
type Edge struct {
	From, To    uint8
	Left, Right uint8
	Bluntness   float32 // the cosine of half the angle between the faces' normals
}

// workspace is the memory of one call, kept for the next.
type workspace struct {
	builder
	surface    surface
	decomposer decomposer
	fitter     fitter
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

func borrow() *workspace {
	w, _ := workspaces.Get().(*workspace)
	return w
}

// New returns the hull of finite points, or nil if they all lie on one line.
// It keeps at most limit of them, those that stick out most. Flat input is thickened.
func New(points []geom.Vec, limit int) *Hull {
	b := borrow()
	defer workspaces.Put(b)
	if f := frameOf(points); f.width <= 1e-7*f.length {
		return nil
	}
	b.wrap(points, limit)
	return b.finish()
}

// Box returns the box that reaches half from the origin along each axis.
func Box(half geom.Vec) *Hull {
	var corners [8]geom.Vec
	for i := range corners {
		corners[i] = half.Mul(geom.V(float64(i&1*2-1), float64(i&2-1), float64(i&4/2-1)))
	}
	b := borrow()
	defer workspaces.Put(b)
	b.wrap(corners[:], len(corners))
	return b.finish()
}

// Face returns the points around a face, counter-clockwise from outside.
func (h *Hull) Face(face int) []uint8 { return h.corners[h.starts[face]:h.starts[face+1]] }

// Fan visits the triangles of every face.
func (h *Hull) Fan(visit func(a, b, c uint8)) {
	for face := range h.Planes {
		ring := h.Face(face)
		for i := 2; i < len(ring); i++ {
			visit(ring[0], ring[i-1], ring[i])
		}
	}
}

// Moved returns a copy of the hull in another place.
func (h *Hull) Moved(pose geom.Pose) *Hull {
	moved := *h
	moved.Points, moved.Planes = slices.Clone(h.Points), slices.Clone(h.Planes)
	axes := pose.Rotation.Mat()
	moved.Centre = pose.Apply(h.Centre)
	moved.Spread = axes.Mul(h.Spread).Mul(axes.Transposed())
	for i, p := range h.Points {
		moved.Points[i] = pose.Apply(p)
	}
	for i, plane := range h.Planes {
		normal := pose.Rotation.Rotate(plane.Normal)
		moved.Planes[i] = geom.Plane{Normal: normal, Offset: plane.Offset + normal.Dot(pose.Position)}
	}
	moved.box = boxOf(moved.Points)
	return &moved
}

// Integrate adds the hull's solid to the moments.
func (h *Hull) Integrate(m *poly.Moments) {
	offset := h.Centre.Sub(m.Origin)
	m.Zeroth += h.Volume
	m.First = m.First.AddScaled(offset, h.Volume)
	m.Second = m.Second.Add(h.Spread.Add(geom.Outer(offset, offset)).Scale(h.Volume))
}

// inset returns how far p lies behind the nearest face's plane. It is negative outside.
func (h *Hull) inset(p geom.Vec) float64 {
	least := math.MaxFloat64
	for i := range h.Planes {
		if depth := -h.Planes[i].Distance(p); depth < least {
			least = depth
		}
	}
	return least
}

// holds reports whether p lies in the hull with each face moved out by margin, which may be negative.
func (h *Hull) holds(p geom.Vec, margin float64) bool {
	if reach := h.Outer + margin; p.Sub(h.Centre).Len2() > reach*reach {
		return false
	}
	for i := range h.Planes {
		if h.Planes[i].Distance(p) > margin {
			return false
		}
	}
	return true
}

// Nearest returns the unit direction out of the hull towards p, and how far
// outside p lies along it. The distance is negative inside.
func (h *Hull) Nearest(p geom.Vec) (normal geom.Vec, distance float64) {
	face := 0
	distance = -math.MaxFloat64
	for i, plane := range h.Planes {
		if d := plane.Distance(p); d > distance {
			face, distance = i, d
		}
	}
	normal = h.Planes[face].Normal
	if distance <= 1e-5*h.Outer || h.over(face, p) {
		return normal, distance
	}
	least := math.MaxFloat64
	for _, e := range h.Edges {
		from, along := p.Sub(h.Points[e.From]), h.Points[e.To].Sub(h.Points[e.From])
		gap := from.AddScaled(along, -geom.Clamp(from.Dot(along)/along.Len2(), 0, 1))
		if squared := gap.Len2(); squared < least {
			normal, least = gap, squared
		}
	}
	return normal.Unit(), math.Sqrt(least)
}

// over reports whether p projects into a face.
func (h *Hull) over(face int, p geom.Vec) bool {
	ring := h.Face(face)
	from := h.Points[ring[len(ring)-1]]
	for _, corner := range ring {
		to := h.Points[corner]
		if to.Sub(from).Cross(p.Sub(from)).Dot(h.Planes[face].Normal) < 0 {
			return false
		}
		from = to
	}
	return true
}

// Hit returns where the ray origin + at·direction enters the hull. A ray that starts inside misses.
func (h *Hull) Hit(origin, direction geom.Vec) (at float64, normal geom.Vec, ok bool) {
	at, leave := -1.0, math.MaxFloat64
	for _, plane := range h.Planes {
		switch distance, rate := plane.Distance(origin), plane.Normal.Dot(direction); {
		case rate > 0:
			leave = min(leave, -distance/rate)
		case rate == 0 && distance > 0:
			return 0, geom.Vec{}, false
		case rate < 0 && -distance/rate > at:
			at, normal = -distance/rate, plane.Normal
		}
	}
	return at, normal, at >= 0 && at <= leave
}
