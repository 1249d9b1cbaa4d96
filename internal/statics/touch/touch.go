package touch

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/surface/poly"
)

const (
	facingCosine  = 0.95 // faces that are tilted more to each other meet along an edge
	sectionCosine = 0.5  // contacts that face within 60° of each other are one section, as the facets of a rough crack are
	gapShare      = 0.02 // of the smaller part's size
	widestGap     = 0.02 // m
	sliverShare   = 2e-3 // of the smaller part's size: a narrower contact is taken to be rounding error
)

func size(s *poly.Solid) float64 { return s.Box.Size().Len() / math.Sqrt(3) }

// Gap returns the gap or overlap that a mesh's faces are allowed when none is asked for.
func Gap(s *poly.Solid) float64 { return min(gapShare*size(s), widestGap) }

// Pairs returns the indices of the boxes that overlap, lowest first.
func Pairs(boxes []geom.Box) (pairs [][2]int32) {
	var tree bvh.Tree
	tree.Build(boxes)
	for i, box := range boxes {
		tree.Overlapping(box, func(j int) bool {
			if j < i {
				pairs = append(pairs, [2]int32{int32(j), int32(i)})
			}
			return true
		})
	}
	return pairs
}

// contacts are the polygons that two things share, facing out of the first.
type contacts [][]geom.Vec

// Between returns the sections where faces of a and b lie within a gap of each other, facing out of a.
// Meshes that are pushed further into each other are joined where the smaller one's faces are buried.
func Between(a, b *Surface, gap float64) []*statics.Section {
	narrowest := sliverShare * min(size(a.solid), size(b.solid))
	sections := facing(a, b, gap).sections(narrowest)
	if len(sections) > 0 || apart(a, b, gap) || apart(b, a, gap) {
		return sections
	}
	if size(a.solid) <= size(b.solid) {
		return a.within(b, gap).sections(narrowest)
	}
	buried := b.within(a, gap)
	for _, polygon := range buried {
		slices.Reverse(polygon)
	}
	return buried.sections(narrowest)
}

// Facing is [Between] for meshes that are known not to overlap, such as the pieces of one.
func Facing(a, b *Surface, gap float64) []*statics.Section {
	return facing(a, b, gap).sections(sliverShare * min(size(a.solid), size(b.solid)))
}

func facing(a, b *Surface, gap float64) (found contacts) {
	var c clipper
	a.near(b.Box.Padded(gap), func(own *face) {
		b.near(own.box.Padded(gap), func(other *face) {
			if own.plane.Normal.Dot(other.plane.Normal) > -facingCosine {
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

// apart reports whether b is no more than a gap inside one of the planes that bound a.
func apart(a, b *Surface, gap float64) bool {
	clears := func(wall geom.Plane) bool { return !b.reaches(wall.Flipped(), gap) }
	walls := a.walls(a.solid.Box)
	if len(b.faces) > 0 && slices.ContainsFunc(walls[:], clears) {
		return true
	}
	return len(b.faces) > 0 && slices.ContainsFunc(a.faces[:min(len(a.faces), fewFaces)], func(f face) bool { return clears(f.plane) }) && a.convex()
}

// within returns the parts of s's faces that are more than a gap inside another mesh.
func (s *Surface) within(other *Surface, gap float64) contacts {
	if other.convex() {
		walls := make([]geom.Plane, len(other.faces))
		for i := range walls {
			walls[i] = other.faces[i].plane
		}
		return s.behind(walls, other.Box, -gap)
	}
	walls := other.walls(other.solid.Box)
	return s.behind(walls[:], other.Box, -gap).buried(other.encloses, -gap, size(s.solid)/samples, 0)
}

// behind returns the parts of the faces in a box that are behind all the walls, once those are moved out by a margin.
func (s *Surface) behind(walls []geom.Plane, box geom.Box, margin float64) (found contacts) {
	var c clipper
	s.near(box, func(f *face) {
		c.start(f.corners)
		for _, wall := range walls {
			c.keepBehind(wall, margin)
		}
		found = c.appendTo(found)
	})
	return found
}

// Anchored returns the sections where a mesh's faces are in a box, given in the mesh's coordinates.
func Anchored(s *Surface, anchor geom.Box) []*statics.Section {
	walls := s.walls(anchor)
	return s.behind(walls[:], s.Box, poly.Tolerance(s.solid.Box)).sections(0)
}

// Buried returns the sections where a mesh's faces are in the ground, or within a gap of it.
func Buried(s *Surface, ground func(geom.Vec) bool, gap float64) []*statics.Section {
	return s.behind(nil, s.Box, 0).buried(ground, gap, size(s.solid)/samples, smoothGround).sections(sliverShare * size(s.solid))
}

// StillBuried reports whether a section that [Buried] gave is plainly all there. It is far quicker than finding it again.
func StillBuried(section *statics.Section, ground func(geom.Vec) bool, gap float64) bool {
	exposed := func(p geom.Vec) bool {
		return p.Sub(section.Centre).Len() > smoothGround/2.0 || !ground(p.Lerp(section.Centre, 0.2).AddScaled(section.Normal, gap))
	}
	return !exposed(section.Centre) && !slices.ContainsFunc(section.Outline(nil), exposed)
}

const (
	samples      = 4 // cells that span a mesh where only points can be tested
	smoothGround = 1 // m within which the ground is taken to have no pit or hump that five points miss
)

// buried divides polygons into cells, and keeps those whose middles, moved out by a margin, are inside something.
// One that is no longer than smooth is not divided if its corners agree with its middle.
func (c contacts) buried(inside func(geom.Vec) bool, margin, cell, smooth float64) (found contacts) {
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
		divide(polygon, statics.AreaVector(polygon).Unit().Scale(margin))
	}
	return found
}

// sections groups the contacts by the way that they face.
func (c contacts) sections(narrowest float64) (sections []*statics.Section) {
	var whole geom.Vec
	for _, polygon := range c {
		whole = whole.Add(statics.AreaVector(polygon))
	}
	slices.SortStableFunc(c, func(a, b []geom.Vec) int {
		return cmp.Compare(statics.AreaVector(b).Len2(), statics.AreaVector(a).Len2())
	})
	type group struct {
		facing   geom.Vec
		polygons contacts
	}
	var groups []group
	// The facets of one rough face all lean less than 45° from its mean.
	if !slices.ContainsFunc(c, func(polygon []geom.Vec) bool { return statics.AreaVector(polygon).Unit().Dot(whole.Unit()) < 0.72 }) {
		groups, c = []group{{whole, c}}, nil
	}
	for _, polygon := range c {
		own := statics.AreaVector(polygon)
		at := slices.IndexFunc(groups, func(g group) bool { return g.facing.Unit().Dot(own.Unit()) > sectionCosine })
		if at < 0 {
			at = len(groups)
			groups = append(groups, group{})
		}
		groups[at] = group{groups[at].facing.Add(own), append(groups[at].polygons, polygon)}
	}
	for _, g := range groups {
		section := statics.NewSection(g.polygons...)
		if section != nil && section.Width() > narrowest && section.Area > narrowest*narrowest {
			sections = append(sections, section)
		}
	}
	return sections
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
func (c *clipper) appendTo(found contacts) contacts {
	if len(c.polygon) < 3 || statics.AreaVector(c.polygon).Len() <= 1e-7*geom.BoxOf(c.polygon...).Size().Len2() {
		return found
	}
	return append(found, slices.Clone(c.polygon))
}
