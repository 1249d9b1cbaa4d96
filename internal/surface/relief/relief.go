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
	"sync"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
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
	origins  table // per crumpled point: the source's point, or None if a shear split it off an edge
}

// New crumples a solid.
func New(solid *poly.Solid, spec Spec) *Warp {
	w := &Warp{spec: spec, box: solid.Box, slack: poly.Tolerance(solid.Box), source: poly.Unpack(solid), traits: solid.Traits}
	w.shears = spec.shears(solid.Box, edgeLength(w.source))
	scratch := restorers.Get().(*restorer)
	defer restorers.Put(scratch)
	s := &scratch.surface
	s.reset(w.source)
	for i, face := range w.source.Faces {
		s.addFace(w.source.Ring(face), int32(i))
	}
	for i := range w.shears {
		s.apply(&w.shears[i], 1, w.slack/4)
	}
	w.crumpled = w.tagged(s, &scratch.out).Solid(poly.Traits{Open: solid.Open, Colored: true})
	return w
}

// edgeLength returns the length of all edges, taking each to be shared by two faces.
func edgeLength(soup *poly.Soup) (length float64) {
	for _, face := range soup.Faces {
		ring := soup.Ring(face)
		from := soup.At(ring[len(ring)-1].Point)
		for _, corner := range ring {
			to := soup.At(corner.Point)
			length += to.Sub(from).Len()
			from = to
		}
	}
	return length / 2
}

// tagged returns a soup in which each face's colour names its source face, which cuts then hand on.
func (w *Warp) tagged(s *surface, soup *poly.Soup) *poly.Soup {
	soup.Reset(&poly.Solid{})
	w.origins.reset(len(s.points))
	for _, p := range s.points {
		soup.AddPoint(poly.Round(p))
	}
	for i, p := range slices.Backward(soup.Points) {
		origin := int32(poly.None)
		if i < len(w.source.Points) {
			origin = int32(i)
		}
		w.origins.set(pointKey(p), origin)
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
	r := restorers.Get().(*restorer)
	defer r.release()
	r.Warp, r.walls = w, r.walls[:0]
	r.out.Reset(&poly.Solid{Traits: poly.Traits{Layout: w.source.Layout}})
	cut := &r.cut
	cut.Reset(piece)
	for _, patch := range piece.Patches {
		cut.Add(patch, true)
	}
	r.reset(cut)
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

// restorer builds one piece at a time, and keeps its memory for the next.
type restorer struct {
	*Warp
	surface               // a crack face's tag is the complement of its place in walls
	walls    []poly.Point // the normals of the flat cracks
	cut, out poly.Soup
	tracer   tracer
	paver    paver
	byTag    sets.Buckets
	tags     []int32
	sums     []geom.Vec // per point: the area vectors of one wall's faces around it
	origin   []int32    // per point: the source's point, or None
	needed   []bool     // per point: it can't be dropped from an outer face
	look     []int32    // per point: the vertex that it had last, or None
}

var restorers = sync.Pool{New: func() any { return new(restorer) }}

func (r *restorer) release() {
	r.Warp = nil
	restorers.Put(r)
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
	r.origin = sets.Filled(r.origin, len(r.points), poly.None)
	r.look = sets.Filled(r.look, len(r.points), poly.None)
	r.needed = sets.Filled(r.needed, len(r.points), true)
	for _, p := range r.points {
		r.out.AddPoint(poly.Round(p))
	}
	for i, p := range crumpled {
		switch origin, known := r.origins.get(pointKey(p)); {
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
	out, last := &r.out, r.look[point]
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
