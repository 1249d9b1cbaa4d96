package fracture

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/surface/relief"
)

// slack is how far apart the two sides of a crack may lie.
func (b *breaking) slack() float64 { return poly.Tolerance(b.whole.Box) }

// cracks indexes the interior faces of a soup.
type cracks struct {
	faces []crackFace
	tree  bvh.Tree
	slack float64
}

type crackFace struct {
	index int // in the soup
	plane geom.Plane
	ring  []geom.Vec
	sides []geom.Plane
}

// crackTest tells a crack's face from an outer one.
type crackTest func(material uint16, look *poly.Vertex) bool

func (b *breaking) isInterior(material uint16, _ *poly.Vertex) bool { return material == b.interior }

// isCrack is for pieces as they were cut, which may be crumpled.
func (b *breaking) isCrack(material uint16, look *poly.Vertex) bool {
	return material == b.interior && (b.warp == nil || relief.IsCap(look))
}

func (b *breaking) cracksIn(soup *poly.Soup, isCrack crackTest) *cracks {
	c := &cracks{slack: b.slack()}
	var boxes []geom.Box
	for i, face := range soup.Faces {
		corners := soup.Ring(face)
		look := &soup.Vertices[corners[0].Vertex]
		if !isCrack(face.Material, look) {
			continue
		}
		ring := make([]geom.Vec, len(corners))
		for at, corner := range corners {
			ring[at] = soup.At(corner.Point)
		}
		plane := geom.PlaneThrough(ring[0], look.Normal.Vec())
		c.faces = append(c.faces, crackFace{i, plane, ring, sidesOf(ring, plane.Normal, c.slack)})
		boxes = append(boxes, geom.BoxOf(ring...))
	}
	c.tree.Build(boxes)
	return c
}

// facing visits the faces that may lie against one.
func (c *cracks) facing(face crackFace, visit func(other crackFace)) {
	c.tree.Overlapping(geom.BoxOf(face.ring...).Padded(c.slack), func(i int) bool {
		other := c.faces[i]
		if other.plane.Normal.Dot(face.plane.Normal) < -1+1e-5 && math.Abs(face.plane.Distance(other.ring[0])) <= 4*c.slack {
			visit(other)
		}
		return true
	})
}

func (c *cracks) areaAgainst(others *cracks) (area float64) {
	for _, face := range c.faces {
		others.facing(face, func(other crackFace) {
			covered, _ := other.part(face.ring, c.slack)
			area += geom.AreaVector(covered).Len()
		})
	}
	return area
}

// part divides a convex ring in the face's plane into what the face covers, and convex rings around that.
func (f crackFace) part(ring []geom.Vec, slack float64) (covered []geom.Vec, rest [][]geom.Vec) {
	covered = ring
	for _, side := range f.sides {
		var outside []geom.Vec
		covered, outside = splitRing(covered, side, slack)
		if covered == nil {
			return nil, [][]geom.Vec{ring}
		}
		if outside != nil {
			rest = append(rest, outside)
		}
	}
	return covered, rest
}

// sidesOf returns planes around a convex ring. Rounding tilts a short edge, so each
// plane is moved out until it clears the corners beyond its ends.
func sidesOf(ring []geom.Vec, normal geom.Vec, slack float64) (sides []geom.Plane) {
	const fewCorners = 32
	if len(ring) > fewCorners { // or clearing each corner of a long straight run would take quadratic time
		ring = geom.AppendSimplified(nil, slices.Concat(ring, ring[:1]), slack/8)
	}
	n := len(ring)
	for i, from := range ring {
		side := geom.PlaneThrough(from, ring[(i+1)%n].Sub(from).Cross(normal).Unit())
		if side.Normal == (geom.Vec{}) {
			continue
		}
		for _, step := range [2]int{1, n - 1} {
			for at := (i + step) % n; at != i && side.Distance(ring[at]) > -slack; at = (at + step) % n {
				side.Offset += max(side.Distance(ring[at]), 0)
			}
		}
		sides = append(sides, side)
	}
	return sides
}

// splitRing leaves a ring whole on one side if it reaches no more than slack into the other.
func splitRing(ring []geom.Vec, plane geom.Plane, slack float64) (behind, ahead []geom.Vec) {
	switch {
	case !slices.ContainsFunc(ring, func(p geom.Vec) bool { return plane.Distance(p) > slack }):
		return ring, nil
	case !slices.ContainsFunc(ring, func(p geom.Vec) bool { return plane.Distance(p) < -slack }):
		return nil, ring
	}
	from := ring[len(ring)-1]
	for _, to := range ring {
		before, after := plane.Distance(from), plane.Distance(to)
		if min(before, after) < -slack && max(before, after) > slack {
			crossing := from.Lerp(to, before/(before-after))
			behind, ahead = append(behind, crossing), append(ahead, crossing)
		}
		if after <= slack {
			behind = append(behind, to)
		}
		if after >= -slack {
			ahead = append(ahead, to)
		}
		from = to
	}
	return behind, ahead
}

// weld makes one solid of several, without the cracks between them. If the seams
// won't close, the parts stay as closed shells that touch.
func (b *breaking) weld(parts []poly.Solid, isCrack crackTest) poly.Solid {
	traits := parts[0].Traits
	shells := gather(parts).Solid(traits)
	soup := gather(parts)
	if !b.dropSharedCracks(soup, isCrack) {
		return shells
	}
	stitch(soup, 2*b.slack())
	if len(soup.Faces) == 0 || soup.OpenEdges() > poly.Unpack(&shells).OpenEdges() {
		return shells
	}
	return soup.Solid(traits)
}

// gather unpacks solids into one soup, in which they share no point.
func gather(parts []poly.Solid) *poly.Soup {
	all := poly.Solid{Traits: parts[0].Traits}
	for _, part := range parts {
		all.SeamCount = max(all.SeamCount, part.SeamCount)
	}
	soup := &poly.Soup{}
	soup.Reset(&all)
	for _, part := range parts {
		first := len(soup.Points)
		for _, patch := range part.Patches {
			soup.Add(patch, true)
		}
		for i := first; i < len(soup.Points); i++ {
			soup.Seams[i] = poly.None
		}
	}
	return soup
}

// dropSharedCracks takes from each crack face what another lies against, and reports whether there was any.
func (b *breaking) dropSharedCracks(soup *poly.Soup, isCrack crackTest) (dropped bool) {
	c := b.cracksIn(soup, isCrack)
	for _, face := range c.faces {
		bare, touched := [][]geom.Vec{face.ring}, false
		c.facing(face, func(other crackFace) {
			var next [][]geom.Vec
			for _, ring := range bare {
				covered, rest := other.part(ring, c.slack)
				next = append(next, rest...)
				touched = touched || covered != nil
			}
			bare = next
		})
		if !touched {
			continue
		}
		for _, ring := range bare {
			addCap(soup, ring, face.plane.Normal, b.interior)
		}
		soup.Faces[face.index].End = soup.Faces[face.index].Start
		dropped = true
	}
	soup.Faces = slices.DeleteFunc(soup.Faces, func(f poly.Polygon) bool { return f.End == f.Start })
	return dropped && len(soup.Faces) > 0
}

func addCap(soup *poly.Soup, ring []geom.Vec, normal geom.Vec, material uint16) {
	u, v := relief.MapAxes(normal, geom.Vec{})
	start := len(soup.Corners)
	for _, p := range ring {
		look := poly.Vertex{Normal: poly.Round(normal), U: float32(p.Dot(u)), V: float32(p.Dot(v)), Color: poly.White()}
		soup.Corners = append(soup.Corners, poly.Corner{Point: soup.AddPoint(poly.Round(p)), Vertex: soup.AddVertex(look)})
	}
	if face, ok := soup.CloseFace(start, material); ok {
		soup.Faces = append(soup.Faces, face)
	}
}
