package fracture

import (
	"math"
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// mostConvexFaces bounds the test for convexity, which takes faces times points.
const mostConvexFaces = 128

// convexSolid is a brick, a pane or the like: just the space behind some
// walls. Its Voronoi pieces are the cells themselves, so no mesh need be cut.
type convexSolid struct {
	cell   *cell
	skins  []skin // per wall of the cell
	traits poly.Traits
}

// skin is the look of a flat side, whose UVs are linear in position.
type skin struct {
	look     poly.Vertex
	origin   geom.Vec
	u, v     geom.Vec
	material uint16
}

func (s *skin) at(p geom.Vec) poly.Vertex {
	look, offset := s.look, p.Sub(s.origin)
	look.U, look.V = look.U+float32(offset.Dot(s.u)), look.V+float32(offset.Dot(s.v))
	return look
}

// asConvex returns nil unless the solid is convex, and each side has one flat look, with no tangents or further UVs.
func asConvex(solid *poly.Solid) *convexSolid {
	if faces, _ := solid.Counts(); faces > mostConvexFaces || solid.Open || !solid.Connected || solid.Layout.Width() > 0 {
		return nil
	}
	soup, slack := poly.Unpack(solid), poly.Tolerance(solid.Box)
	c := &convexSolid{boxCell(solid.Box.Padded(float64(solid.Box.Size().Len() / 8))), make([]skin, boxWalls), solid.Traits}
	for _, face := range soup.Faces {
		ring := soup.Ring(face)
		wall := geom.PlaneThrough(soup.At(ring[0].Point), soup.AreaVector(face).Unit())
		if wall.Normal == (geom.Vec{}) || slices.ContainsFunc(soup.Points, func(p poly.Point) bool { return wall.Distance(p.Vec()) > slack }) {
			return nil
		}
		side := slices.IndexFunc(c.cell.walls, func(w geom.Plane) bool {
			return !slices.ContainsFunc(ring, func(at poly.Corner) bool { return math.Abs(w.Distance(soup.At(at.Point))) > slack })
		})
		if side < 0 {
			if !c.cell.clip(wall) {
				return nil
			}
			side, c.skins = len(c.skins), append(c.skins, skinOf(soup, face))
		}
		if !c.skins[side].fits(soup, face) {
			return nil
		}
	}
	return c
}

func skinOf(soup *poly.Soup, face poly.Polygon) skin {
	corners := poly.Triangulate(nil, soup.Points, soup.Ring(face), 0)
	a, b, c := soup.Vertices[corners[0].Vertex], soup.Vertices[corners[1].Vertex], soup.Vertices[corners[2].Vertex]
	origin := soup.At(corners[0].Point)
	ab, ac := soup.At(corners[1].Point).Sub(origin), soup.At(corners[2].Point).Sub(origin)
	inverse := geom.Mat{X: ab, Y: ac, Z: ab.Cross(ac)}.Inverse()
	gradient := inverse.ApplyTransposed
	return skin{a, origin, gradient(geom.V(float64(b.U-a.U), float64(c.U-a.U), 0)), gradient(geom.V(float64(b.V-a.V), float64(c.V-a.V), 0)), face.Material}
}

func (s *skin) fits(soup *poly.Soup, face poly.Polygon) bool {
	return face.Material == s.material && !slices.ContainsFunc(soup.Ring(face), func(c poly.Corner) bool {
		got, want := s.at(soup.At(c.Point)), soup.Vertices[c.Vertex]
		return got.Color != want.Color || got.Normal.Vec().Sub(want.Normal.Vec()).Len() > 1e-4 ||
			fmath.Hypot(float64(got.U-want.U), float64(got.V-want.V)) > 1e-4
	})
}

// solid writes a cell out as one patch. Its walls past the solid's own are caps.
func (c *convexSolid) solid(cell *cell, interior uint16) poly.Solid {
	n := len(cell.live)
	patch := &poly.Patch{
		Points: make([]poly.Point, n), Vertices: make([]poly.Vertex, 3*n),
		Corners: make([]poly.Corner, 3*n), Faces: make([]poly.Face, 0, n/2+2),
	}
	pointOf, made := cell.numberCorners(), int32(0)
	for point, i := range cell.live {
		patch.Points[point] = poly.Round(cell.corners[i].at)
	}
	for wall, first := range cell.firstCorners() {
		if first < 0 {
			continue
		}
		var side skin
		if wall < len(c.skins) {
			side = c.skins[wall]
		} else {
			normal := cell.walls[wall].Normal
			u, v := normal.Basis()
			side = skin{look: poly.Vertex{Normal: poly.Round(normal), Color: poly.White()}, u: u, v: v.Neg(), material: interior}
		}
		for i := first; int(made) < 3*n; {
			at := &cell.corners[i]
			patch.Corners[made], patch.Vertices[made] = poly.Corner{Point: pointOf[i], Vertex: made}, side.at(at.at)
			made++
			i = at.next[(at.slot(int32(wall))+2)%3]
			if i == first {
				break
			}
		}
		patch.Faces = append(patch.Faces, poly.Face{End: made, Material: side.material})
	}
	patch.Box = poly.BoundPoints(patch.Points)
	return poly.Solid{Traits: c.traits, Patches: []*poly.Patch{patch}, Box: patch.Box, Connected: true}
}
