// Package relief makes flat cracks rough.
//
// A solid is crumpled by a warp of space, cut there by ordinary planes, and
// each piece is smoothed out again. The outer surface comes back as it was,
// while the planes come back crumpled, and wander across that surface.
//
// The warp is a chain of shears, each linear between parallel planes. Faces are
// split at those planes, so both directions are exact: pieces fit however their
// cracks were tiled, each keeps its volume, and no slope can make a crack fold.
// Summing profiles along a few directions is the turning bands method of
// Matheron, "The intrinsic random functions and their applications" (1973).
package relief

import (
	"slices"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
)

// Warp is one solid's crumpling. It is safe for concurrent use.
type Warp struct {
	spec     Spec
	shears   []shear
	box      geom.Box
	slack    float64
	source   *poly.Soup
	traits   poly.Traits
	crumpled poly.Solid
	origins  map[poly.Point]int32 // per crumpled point: the source's point, or None if a shear split it off an edge
}

// New crumples a solid.
func New(solid *poly.Solid, spec Spec) *Warp {
	w := &Warp{spec: spec, shears: spec.shears(solid.Box), box: solid.Box, slack: poly.Tolerance(solid.Box), source: poly.Unpack(solid), traits: solid.Traits}
	var s surface
	for _, p := range w.source.Points {
		s.points = append(s.points, p.Vec())
	}
	for i, face := range w.source.Faces {
		s.addFace(w.source.Ring(face), int32(i))
	}
	for i := range w.shears {
		s.apply(&w.shears[i], 1, w.slack/4)
	}
	w.crumpled = w.tagged(&s).Solid(poly.Traits{Open: solid.Open, Colored: true})
	return w
}

// tagged returns a soup in which each face's colour names its source face, which cuts then hand on.
func (w *Warp) tagged(s *surface) *poly.Soup {
	soup := &poly.Soup{}
	w.origins = make(map[poly.Point]int32, len(s.points))
	for _, p := range s.points {
		soup.AddPoint(poly.Round(p))
	}
	for i, p := range slices.Backward(soup.Points) {
		w.origins[p] = poly.None
		if i < len(w.source.Points) {
			w.origins[p] = int32(i)
		}
	}
	for i := range w.source.Faces {
		soup.AddVertex(poly.Vertex{Normal: poly.Point{Y: 1}, Color: [4]uint16{uint16(i), uint16(i >> 16)}})
	}
	for _, point := range s.corners {
		soup.Corners = append(soup.Corners, poly.Corner{Point: point})
	}
	for _, f := range s.faces {
		face := poly.Polygon{Start: f.start, End: f.end}
		for i := range soup.Ring(face) {
			soup.Ring(face)[i].Vertex = f.tag
		}
		soup.Faces = append(soup.Faces, face)
	}
	return soup
}

// sourceFace reads a tag back. Caps are white, and have none.
func sourceFace(look *poly.Vertex) (face int32, outer bool) {
	return int32(look.Color[0]) | int32(look.Color[1])<<16, look.Color[3] == 0
}

// IsCap reports whether a vertex of the crumpled solid's piece belongs to a face that a cut made.
func IsCap(look *poly.Vertex) bool {
	_, outer := sourceFace(look)
	return !outer
}

// Crumpled returns the solid to cut.
func (w *Warp) Crumpled() *poly.Solid { return &w.crumpled }

// Crumple returns where a point of the source lies in the crumpled solid.
func (w *Warp) Crumple(p geom.Vec) geom.Vec {
	for i := range w.shears {
		p = p.Add(w.shears[i].shift(p))
	}
	return p
}

// Restore smooths out a piece of the crumpled solid, and gives its cracks a material.
func (w *Warp) Restore(piece *poly.Solid, material uint16) poly.Solid {
	cut := poly.Unpack(piece)
	r := restorer{Warp: w, out: &poly.Soup{Layout: w.source.Layout}}
	for _, p := range cut.Points {
		r.points = append(r.points, p.Vec())
	}
	for _, face := range cut.Faces {
		ring := cut.Ring(face)
		r.addFace(ring, r.tagOf(&cut.Vertices[ring[0].Vertex]))
	}
	for i := len(w.shears) - 1; i >= 0; i-- {
		// The slack is wider than on the way in, so that rounding splits no outer face again.
		r.apply(&w.shears[i], -1, 2*w.slack)
	}
	r.placePoints(cut.Points)
	r.addCracks(material)
	r.addOuterFaces()
	if len(r.out.Faces) == 0 {
		return poly.Solid{}
	}
	return r.out.Solid(w.traits)
}

// restorer builds one piece.
type restorer struct {
	*Warp
	surface              // a crack face's tag is the complement of its place in walls
	walls   []poly.Point // the normals of the flat cracks
	out     *poly.Soup
	origin  []int32 // per point: the source's point, or None
	needed  []bool  // per point: it can't be dropped from an outer face
	look    []int32 // per point: the vertex that it had last, or None
}

func (r *restorer) tagOf(look *poly.Vertex) int32 {
	face, outer := sourceFace(look)
	if outer {
		return face
	}
	wall := slices.Index(r.walls, look.Normal)
	if wall < 0 {
		wall = len(r.walls)
		r.walls = append(r.walls, look.Normal)
	}
	return ^int32(wall)
}

// placePoints gives the source's own points their very coordinates back.
func (r *restorer) placePoints(crumpled []poly.Point) {
	r.origin = slices.Repeat([]int32{poly.None}, len(r.points))
	r.look = slices.Clone(r.origin)
	r.needed = slices.Repeat([]bool{true}, len(r.points))
	for _, p := range r.points {
		r.out.AddPoint(poly.Round(p))
	}
	for i, p := range crumpled {
		switch origin, known := r.origins[p]; {
		case !known:
		case origin == poly.None:
			r.needed[i] = false
		default:
			r.origin[i] = origin
			r.out.Points[i] = r.source.Points[origin]
		}
	}
}

// share returns the point's last vertex in place of a new one that looks the same.
func (r *restorer) share(point, vertex int32) int32 {
	out, last := r.out, r.look[point]
	if last == poly.None || out.Vertices[last] != out.Vertices[vertex] || !slices.Equal(out.Layout.Of(out.Extras, last), out.Layout.Of(out.Extras, vertex)) {
		r.look[point] = vertex
	}
	return r.look[point]
}

func (r *restorer) closeFace(start int, material uint16) {
	if face, ok := r.out.CloseFace(start, material); ok {
		r.out.Faces = append(r.out.Faces, face)
	}
}
