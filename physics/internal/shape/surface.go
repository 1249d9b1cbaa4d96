package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Surface is one-sided triangles, in its shape's coordinates.
type Surface struct {
	Triangles []triangle
	Tree      bvh.Tree `state:"derived"`
	Box       geom.Box `state:"derived"`
}

// triangle is kept small, because a landscape has a great many. Edge i starts at corner i.
type triangle struct {
	Corners [3]simd.Vec
	// Per convex edge: the unit direction in which the surface carries on beyond it.
	// It is zero for flat, concave and open edges, which nothing may catch on.
	wings [3]simd.Vec
}

// NewSurface returns the shape of some triangles, whose indices must be in range, or nil if none has any area.
func NewSurface(positions []mgl32.Vec3, indices []uint32) *Shape {
	count := len(indices) / 3
	s := &Surface{Triangles: make([]triangle, 0, count)}
	normals, starts := make([]geom.Vec, 0, count), make([]int32, 0, len(indices))
	for i := 0; i < len(indices); i += 3 {
		a, b, c := indices[i], indices[i+1], indices[i+2]
		t := geom.Triangle{A: geom.From(positions[a]), B: geom.From(positions[b]), C: geom.From(positions[c])}
		if normal := t.AreaVector().Unit(); normal != (geom.Vec{}) {
			s.Triangles = append(s.Triangles, triangle{Corners: [3]simd.Vec{simd.Narrow(t.A), simd.Narrow(t.B), simd.Narrow(t.C)}})
			normals, starts = append(normals, normal), append(starts, int32(a), int32(b), int32(c))
		}
	}
	if len(s.Triangles) == 0 {
		return nil
	}
	s.findWings(starts, normals, len(positions))
	s.index()
	return s.shape()
}

// index finds the tree and the box.
func (s *Surface) index() {
	boxes := make([]geom.Box, len(s.Triangles))
	s.Box = geom.EmptyBox()
	for i := range s.Triangles {
		boxes[i] = s.Triangles[i].Wide().Box()
		s.Box = s.Box.Union(boxes[i])
	}
	s.Tree.Build(boxes)
}

func (s *Surface) shape() *Shape {
	whole := Part{Surface: s, Centre: s.Box.Centre(), Outer: s.Box.Size().Len() / 2}
	return &Shape{Parts: []Part{whole}, Centre: whole.Centre}
}

// findWings pairs each edge with the one that runs the other way. Starts holds the position at which each begins.
func (s *Surface) findWings(starts []int32, normals []geom.Vec, positions int) {
	var leaving sets.Buckets
	leaving.Fill(starts, positions)
	end := func(edge int) int32 { return starts[edge-edge%3+(edge+1)%3] }
	for edge, start := range starts {
		for _, opposite := range leaving.Of(int(end(edge))) {
			if end(int(opposite)) != start {
				continue
			}
			t := &s.Triangles[edge/3]
			along := t.Corners[(edge+1)%3].Wide().Sub(t.Corners[edge%3].Wide())
			if wing := along.Cross(normals[opposite/3]).Unit(); wing.Dot(normals[edge/3]) < -tuning.FlatSine {
				t.wings[edge%3] = simd.Narrow(wing)
			}
			break
		}
	}
}

// Wide returns the corners in double precision.
func (t *triangle) Wide() geom.Triangle {
	return geom.Triangle{A: t.Corners[0].Wide(), B: t.Corners[1].Wide(), C: t.Corners[2].Wide()}
}

// hit returns where a ray of unit direction first meets the front of a triangle.
func (s *Surface) hit(origin, direction geom.Vec, reach float64) (at float64, normal geom.Vec, ok bool) {
	s.Tree.Along(origin, direction, reach, func(item int) float64 {
		var f Facet
		f.Load(&s.Triangles[item])
		height, rate := f.Height(origin), -f.Normal.Dot(direction)
		if height < 0 || rate <= 0 || height > reach*rate {
			return reach
		}
		if f.FindSides(); f.Beside(origin.AddScaled(direction, height/rate)) <= tuning.SeamWidth {
			reach = height / rate
			at, normal, ok = reach, f.Normal, true
		}
		return reach
	})
	return at, normal, ok
}

// Data returns the triangles, which share no positions.
func (s *Surface) Data() mesh.Data {
	var data mesh.Data
	for i := range s.Triangles {
		for _, corner := range s.Triangles[i].Corners {
			data.Indices = append(data.Indices, uint32(len(data.Positions)))
			data.Positions = append(data.Positions, corner.Wide().Vec3())
		}
	}
	return data
}

// ExitSearch finds the triangle that is nearest a point, among any number of surfaces.
// They are searched together, since the two sides of a thin wall may belong to different ones.
type ExitSearch struct {
	Distance float64    // to the nearest so far, or how far to look
	facing   float64    // the cosine between that triangle's normal and the way to it
	Exit     geom.Plane // through its nearest point and facing that way, in its surface's coordinates
}

// Buried reports whether the point is behind the nearest triangle.
func (e *ExitSearch) Buried() bool { return e.facing >= tuning.BuriedCosine }

// Try reports whether a surface has a nearer triangle. The point is in its coordinates.
func (e *ExitSearch) Try(s *Surface, local geom.Vec) (nearer bool) {
	s.Tree.Overlapping(geom.Box{Min: local, Max: local}.Padded(e.Distance+tuning.SeamWidth), func(item int) bool {
		t := s.Triangles[item].Wide()
		normal := t.AreaVector().Unit()
		if math.Abs(normal.Dot(local.Sub(t.A))) > e.Distance+tuning.SeamWidth {
			return true
		}
		at := t.Nearest(local)
		out, length := at.Sub(local).Unit(), at.Sub(local).Len()
		if length < tuning.SeamWidth {
			out = normal
		}
		// Of the triangles that share an edge or a corner, the one that is seen most squarely knows the side.
		cosine := out.Dot(normal)
		if length < e.Distance-tuning.SeamWidth || length < e.Distance+tuning.SeamWidth && math.Abs(cosine) > math.Abs(e.facing) {
			*e, nearer = ExitSearch{length, cosine, geom.PlaneThrough(at, out)}, true
		}
		return true
	})
	return nearer
}
