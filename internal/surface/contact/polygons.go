package contact

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	tiltCosine = 0.95 // faces that are tilted more to each other meet along an edge
	samples    = 4    // cells that span a mesh where only points can be tested
)

// Polygons are the convex parts of a mesh's faces that touch something.
type Polygons [][]geom.Vec

// Facing returns where faces of a and b lie within a gap of each other, facing out of a.
func Facing(a, b *Posed, gap float64) (found Polygons) {
	var c clipper
	a.near(b.Box.Padded(gap), func(own *posedFace) {
		b.near(own.box.Padded(gap), func(other *posedFace) {
			if own.plane.Normal.Dot(other.plane.Normal) > -tiltCosine {
				return
			}
			c.start(own.corners)
			c.keepBehind(other.plane, gap)
			c.keepBehind(other.plane.Flipped(), gap)
			from := other.corners[len(other.corners)-1]
			for _, to := range other.corners {
				c.keepBehind(geom.PlaneThrough(from, to.Sub(from).Cross(other.plane.Normal)), 0)
				from = to
			}
			found = c.appendTo(found)
		})
	})
	return found
}

// Apart reports whether two meshes are plainly no more than a gap inside each other.
func Apart(a, b *Posed, gap float64) bool { return outside(a, b, gap) || outside(b, a, gap) }

// outside reports whether b is no more than a gap inside one of the planes that bound a.
func outside(a, b *Posed, gap float64) bool {
	clears := func(wall geom.Plane) bool { return !b.reaches(wall.Flipped(), gap) }
	walls := a.walls(a.solid.Box)
	if len(b.faces) > 0 && slices.ContainsFunc(walls[:], clears) {
		return true
	}
	return len(b.faces) > 0 && slices.ContainsFunc(a.faces[:min(len(a.faces), fewFaces)], func(f posedFace) bool { return clears(f.plane) }) && a.convex()
}

// Within returns the parts of s's faces that are more than a gap inside another mesh.
func (s *Posed) Within(other *Posed, gap float64) Polygons {
	if other.convex() {
		walls := make([]geom.Plane, len(other.faces))
		for i := range walls {
			walls[i] = other.faces[i].plane
		}
		return s.behind(walls, other.Box, -gap)
	}
	walls := other.walls(other.solid.Box)
	return s.behind(walls[:], other.Box, -gap).buried(other.encloses, -gap, s.Size()/samples, 0)
}

// Buried returns the parts of s's faces that are in the ground, or within a gap of it. The ground has no feature narrower than smooth.
func (s *Posed) Buried(ground func(geom.Vec) bool, gap, smooth float64) Polygons {
	return s.behind(nil, s.Box, 0).buried(ground, gap, s.Size()/samples, smooth)
}

// behind returns the parts of the faces in a box that are behind all the walls, once those are moved out by a margin.
func (s *Posed) behind(walls []geom.Plane, box geom.Box, margin float64) (found Polygons) {
	var c clipper
	s.near(box, func(f *posedFace) {
		c.start(f.corners)
		for _, wall := range walls {
			c.keepBehind(wall, margin)
		}
		found = c.appendTo(found)
	})
	return found
}

// buried divides polygons into cells, and keeps those whose middles, moved out by a margin, are inside something.
// One that is no longer than smooth is not divided if its corners agree with its middle.
func (c Polygons) buried(inside func(geom.Vec) bool, margin, cell, smooth float64) (found Polygons) {
	var divide func(polygon []geom.Vec, offset geom.Vec)
	divide = func(polygon []geom.Vec, offset geom.Vec) {
		var middle, longest geom.Vec
		for i, p := range polygon {
			middle = middle.AddScaled(p, 1/float64(len(polygon)))
			if edge := p.Sub(polygon[(i+1)%len(polygon)]); edge.Len2() > longest.Len2() {
				longest = edge
			}
		}
		isInside := inside(middle.Add(offset))
		differs := func(p geom.Vec) bool { return inside(p.Lerp(middle, 0.2).Add(offset)) != isInside }
		if longest.Len() <= 1.01*cell || longest.Len() <= smooth && !slices.ContainsFunc(polygon, differs) {
			if isInside {
				found = append(found, polygon)
			}
			return
		}
		across := geom.PlaneThrough(middle, longest)
		for _, side := range [2]geom.Plane{across, across.Flipped()} {
			var half clipper
			half.start(polygon)
			half.keepBehind(side, 0)
			if len(half.polygon) >= 3 {
				divide(half.polygon, offset)
			}
		}
	}
	for _, polygon := range c {
		divide(polygon, geom.AreaVector(polygon).Unit().Scale(margin))
	}
	return found
}

// clipper trims a convex polygon by planes, as Sutherland and Hodgman did.
type clipper struct{ polygon, spare []geom.Vec }

func (c *clipper) start(polygon []geom.Vec) { c.polygon = append(c.polygon[:0], polygon...) }

// keepBehind keeps what is no more than a distance in front of a plane.
func (c *clipper) keepBehind(plane geom.Plane, distance float64) {
	if len(c.polygon) == 0 {
		return
	}
	kept := c.spare[:0]
	from := c.polygon[len(c.polygon)-1]
	before := plane.Distance(from) - distance
	for _, to := range c.polygon {
		after := plane.Distance(to) - distance
		if before*after < 0 {
			kept = append(kept, from.Lerp(to, before/(before-after)))
		}
		if after <= 0 {
			kept = append(kept, to)
		}
		from, before = to, after
	}
	c.polygon, c.spare = kept, c.polygon
}

// appendTo adds a copy of the polygon, unless it has been clipped to an edge.
func (c *clipper) appendTo(found Polygons) Polygons {
	if len(c.polygon) < 3 || geom.AreaVector(c.polygon).Len() <= 1e-7*geom.BoxOf(c.polygon...).Size().Len2() {
		return found
	}
	return append(found, slices.Clone(c.polygon))
}
