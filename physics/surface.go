package physics

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/mesh"
)

// surface is one-sided triangles, in its shape's coordinates.
type surface struct {
	triangles []triangle
	tree      bvh.Tree
	box       geom.Box
}

// triangle is kept small, because a landscape has a great many. Edge i starts at corner i.
type triangle struct {
	corners [3]vec
	// Per convex edge: the unit direction in which the surface carries on beyond it.
	// It is zero for flat, concave and open edges, which nothing may catch on.
	wings [3]vec
}

// Surface returns triangles for a [Static] body, such as one chunk of terrain.
// Each three indices name one, counter-clockwise from its front. The slices are not kept.
//
// Bodies and rays meet only the front. A body that is found up to 30 cm behind
// is pushed out. So is one at any depth, if the ground that it lay on is replaced, or if it has
// nothing below it and was either added at rest or covered by the surface. An edge
// that no two triangles share by index counts as flat, so that bodies slide
// from one surface to the next without catching. Triangles with no area are left out.
func Surface(positions []mgl32.Vec3, indices []uint32) (*Shape, error) {
	if len(indices)%3 != 0 {
		return nil, fmt.Errorf("physics: a surface needs three indices a triangle, not %d in all", len(indices))
	}
	for i, p := range positions {
		if !inRange(p) {
			return nil, fmt.Errorf("physics: surface position %d is out of range: %v", i, p)
		}
	}
	for i, index := range indices {
		if uint64(index) >= uint64(len(positions)) {
			return nil, fmt.Errorf("physics: surface index %d is %d, with only %d positions", i, index, len(positions))
		}
	}
	count := len(indices) / 3
	s := &surface{triangles: make([]triangle, 0, count), box: geom.EmptyBox()}
	boxes, normals, starts := make([]geom.Box, 0, count), make([]geom.Vec, 0, count), make([]int32, 0, len(indices))
	for i := 0; i < len(indices); i += 3 {
		a, b, c := indices[i], indices[i+1], indices[i+2]
		t := geom.Triangle{A: geom.From(positions[a]), B: geom.From(positions[b]), C: geom.From(positions[c])}
		if normal := t.AreaVector().Unit(); normal != (geom.Vec{}) {
			box := t.Box()
			s.triangles = append(s.triangles, triangle{corners: [3]vec{narrow(t.A), narrow(t.B), narrow(t.C)}})
			boxes, normals, starts = append(boxes, box), append(normals, normal), append(starts, int32(a), int32(b), int32(c))
			s.box = s.box.Union(box)
		}
	}
	if len(boxes) == 0 {
		return nil, errors.New("physics: a surface needs a triangle with some area")
	}
	s.findWings(starts, normals, len(positions))
	s.tree.Build(boxes)
	whole := convex{surface: s, centre: s.box.Centre(), outer: s.box.Size().Len() / 2}
	return &Shape{parts: []convex{whole}, centre: whole.centre}, nil
}

// findWings pairs each edge with the one that runs the other way. Starts holds the position at which each begins.
func (s *surface) findWings(starts []int32, normals []geom.Vec, positions int) {
	var leaving sets.Buckets
	leaving.Fill(starts, positions)
	end := func(edge int) int32 { return starts[edge-edge%3+(edge+1)%3] }
	for edge, start := range starts {
		for _, twin := range leaving.Of(int(end(edge))) {
			if end(int(twin)) != start {
				continue
			}
			t := &s.triangles[edge/3]
			along := t.corners[(edge+1)%3].wide().Sub(t.corners[edge%3].wide())
			if wing := along.Cross(normals[twin/3]).Unit(); wing.Dot(normals[edge/3]) < -flatSine {
				t.wings[edge%3] = narrow(wing)
			}
			break
		}
	}
}

func (t *triangle) wide() geom.Triangle {
	return geom.Triangle{A: t.corners[0].wide(), B: t.corners[1].wide(), C: t.corners[2].wide()}
}

// hit returns where a ray of unit direction first meets the front of a triangle.
func (s *surface) hit(origin, direction geom.Vec, reach float64) (at float64, normal geom.Vec, ok bool) {
	s.tree.Along(origin, direction, reach, func(item int) float64 {
		var f facet
		f.load(&s.triangles[item])
		height, rate := f.height(origin), -f.normal.Dot(direction)
		if height < 0 || rate <= 0 || height > reach*rate {
			return reach
		}
		if f.findSides(); f.beside(origin.AddScaled(direction, height/rate)) <= seamWidth {
			reach = height / rate
			at, normal, ok = reach, f.normal, true
		}
		return reach
	})
	return at, normal, ok
}

func (s *surface) data() mesh.Data {
	var data mesh.Data
	for i := range s.triangles {
		for _, corner := range s.triangles[i].corners {
			data.Indices = append(data.Indices, uint32(len(data.Positions)))
			data.Positions = append(data.Positions, corner.wide().Vec3())
		}
	}
	return data
}
