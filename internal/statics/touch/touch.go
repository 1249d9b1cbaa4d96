// Package touch makes sections for statics where meshes touch each other, or the ground.
package touch

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/surface/contact"
	"github.com/sunder/sunder/internal/surface/poly"
)

const (
	sectionCosine = 0.5  // contacts that face within 60° of each other are one section, as the facets of a rough crack are
	gapShare      = 0.02 // of the smaller part's size
	widestGap     = 0.02 // m
	sliverShare   = 2e-3 // of the smaller part's size: a narrower contact is taken to be rounding error
	smoothGround  = 1    // m within which the ground is taken to have no pit or hump that five points miss
)

// Gap returns the gap or overlap that a mesh's faces are allowed when none is asked for.
func Gap(s *poly.Solid) float64 { return min(gapShare*contact.Size(s), widestGap) }

// Between returns the sections where faces of a and b lie within a gap of each other, facing out of a.
// Meshes that are pushed further into each other are joined where the smaller one's faces are buried.
func Between(a, b *contact.Posed, gap float64) []*statics.Section {
	if sections := Facing(a, b, gap); len(sections) > 0 || contact.Apart(a, b, gap) {
		return sections
	}
	if a.Size() <= b.Size() {
		return sectionsOf(a.Within(b, gap), sliverShare*a.Size())
	}
	buried := b.Within(a, gap)
	for _, polygon := range buried {
		slices.Reverse(polygon)
	}
	return sectionsOf(buried, sliverShare*b.Size())
}

// Facing is [Between] for meshes that are known not to overlap, such as the pieces of one.
func Facing(a, b *contact.Posed, gap float64) []*statics.Section {
	return sectionsOf(contact.Facing(a, b, gap), sliverShare*min(a.Size(), b.Size()))
}

// Buried returns the sections where a mesh's faces are in the ground, or within a gap of it.
func Buried(s *contact.Posed, ground func(geom.Vec) bool, gap float64) []*statics.Section {
	return sectionsOf(s.Buried(ground, gap, smoothGround), sliverShare*s.Size())
}

// StillBuried reports whether a section that [Buried] gave is plainly all there. It is far quicker than finding it again.
func StillBuried(section *statics.Section, ground func(geom.Vec) bool, gap float64) bool {
	exposed := func(p geom.Vec) bool {
		return p.Sub(section.Centre).Len() > smoothGround/2.0 || !ground(p.Lerp(section.Centre, 0.2).AddScaled(section.Normal, gap))
	}
	return !exposed(section.Centre) && !slices.ContainsFunc(section.Outline(nil), exposed)
}

// sectionsOf groups the contacts by the way that they face.
func sectionsOf(c contact.Polygons, narrowest float64) (sections []*statics.Section) {
	var whole geom.Vec
	for _, polygon := range c {
		whole = whole.Add(geom.AreaVector(polygon))
	}
	slices.SortStableFunc(c, func(a, b []geom.Vec) int {
		return cmp.Compare(geom.AreaVector(b).Len2(), geom.AreaVector(a).Len2())
	})
	type group struct {
		facing   geom.Vec
		polygons contact.Polygons
	}
	var groups []group
	// The facets of one rough face all lean less than 45° from its mean.
	if !slices.ContainsFunc(c, func(polygon []geom.Vec) bool { return geom.AreaVector(polygon).Unit().Dot(whole.Unit()) < 0.72 }) {
		groups, c = []group{{whole, c}}, nil
	}
	for _, polygon := range c {
		own := geom.AreaVector(polygon)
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
