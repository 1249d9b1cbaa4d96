// Package cut is the slicing pipeline: gather, classify, split, find edges, chain, nest, reach, unglue, cap, separate.
//
// Each stage is a type that keeps its own results and working memory, and is given the results that it
// needs. A [Knife] runs them in order. [Knife.Trace] goes as far as reach, and says what the section
// is like. The caller may stop there, or go on with [Knife.Sever].
package cut

import (
	"math"
	"slices"
	"sync"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

const none = poly.None

// Blade is where a cut is made.
type Blade struct {
	Plane  geom.Plane // with a unit normal
	Slack  float64    // points nearer the plane than this lie on it
	limits []geom.Plane
}

// Reaches reports whether a point is within the blade's limits.
func (b Blade) Reaches(p geom.Vec) bool {
	return !slices.ContainsFunc(b.limits, func(limit geom.Plane) bool { return limit.Distance(p) < -b.Slack })
}

// Knife makes one cut at a time, and keeps its working memory between them.
type Knife struct {
	solid     *poly.Solid
	blade     Blade
	patchSize int
	soup      poly.Soup

	patches   sidedPatches
	points    classification
	splitter  splitter
	edges     edgeFinder
	chainer   chainer
	outline   outline
	reach     reach
	ungluer   ungluer
	capper    capper
	separator separator
	clipper   cellClipper

	renumbered []int32 // memory for [dropFrontPoints]
}

var knives = sync.Pool{New: func() any { return new(Knife) }}

// Borrow returns a knife for the caller's sole use until [Knife.Return].
func Borrow() *Knife { return knives.Get().(*Knife) }

// Return gives the knife back, holding on to no mesh.
func (k *Knife) Return() {
	k.patches.reset()
	k.solid = nil
	k.clipper.cell = nil
	knives.Put(k)
}

// Section sums up the part of a section that the blade reaches across.
type Section struct {
	Severs            bool // going on would change the solid
	Regions           int
	Concave, Holed    bool
	Area              float64
	Bridged, Uncapped int
}

// Trace finds where a plane with a unit normal meets the solid. If there are
// limits, only the regions wholly in front of them all will be severed.
func (k *Knife) Trace(solid *poly.Solid, plane geom.Plane, limits []geom.Plane) Section {
	faces, _ := solid.Counts()
	k.solid = solid
	k.blade = Blade{plane, poly.Tolerance(solid.Box), limits}
	k.patchSize = poly.PatchSize(faces)
	k.soup.Reset(solid)
	occupied := k.patches.gather(&k.soup, solid.Patches, k.blade, k.patchSize)
	if !k.traceSoup(occupied) {
		return Section{}
	}
	return sumUp(&k.outline)
}

// traceSoup runs the stages from classify to reach, and reports whether there is
// anything to sever. Occupied is the sides that have patches outside the soup.
func (k *Knife) traceSoup(occupied uint8) bool {
	s := &k.soup
	k.outline.reset(poly.NewChart(k.blade.Plane.Normal, k.solid.Box))
	k.points.classify(s.Points, k.blade, occupied)
	if k.points.occupied&bothSides != bothSides {
		return false
	}
	k.splitter.split(s, k.blade, &k.points)
	edges := k.edges.find(s, &k.points, k.splitter.splits, k.splitter.touching)
	k.chainer.chain(s, edges, &k.outline)
	bridgeGaps(s, &k.outline)
	k.outline.nest(s, k.blade.Slack)
	return k.reach.find(s, k.blade, &k.points, k.splitter.splits, &k.outline)
}

func sumUp(o *outline) Section {
	section := Section{Severs: true}
	for i := range o.loops {
		l := &o.loops[i]
		if l.spared {
			continue
		}
		if l.open {
			section.Uncapped++
			continue
		}
		section.Bridged += l.gaps
		area := l.area / (o.chart.Scale * o.chart.Scale)
		if l.outer != none {
			section.Holed = true
			section.Area += area
			continue
		}
		section.Regions++
		section.Concave = section.Concave || !l.convex
		section.Area += math.Abs(area)
	}
	return section
}

// Side returns 1 if the traced solid lies in front of the plane, −1 if behind, and otherwise 0.
func (k *Knife) Side() int8 { return sign(k.points.occupied) }

// Outline is one curve of the traced section.
type Outline struct {
	Points                []poly.Point
	Closed, Hole, Severed bool
}

// Outlines returns a copy of the traced section's curves.
func (k *Knife) Outlines() []Outline {
	outlines := make([]Outline, len(k.outline.loops))
	for i, l := range k.outline.loops {
		points := make([]poly.Point, 0, l.End-l.Start)
		for _, s := range k.outline.stops[l.Start:l.End] {
			points = append(points, k.soup.Points[s.point])
		}
		outlines[i] = Outline{Points: points, Closed: !l.open, Hole: l.outer != none, Severed: !l.spared}
	}
	return outlines
}

// Piece is one part of a severed solid.
type Piece struct {
	Solid poly.Solid
	Side  int8 // 1 in front, −1 behind, 0 if it has caps on both sides
}

// Sever caps the traced section with a material and returns the pieces, those
// in front first: one per side, or with islands one per connected solid. The grouping may be nil.
func (k *Knife) Sever(material uint16, islands bool, grouping *Grouping) []Piece {
	s, partial, pinched := &k.soup, k.reach.partial, k.chainer.pinched
	k.reach.restoreSpared(s, k.splitter.splits)
	if pinched {
		ungluePinches(s, &k.chainer, k.splitter.touching, &k.reach)
	}
	var copies int
	if pinched || partial || k.points.anyOnPlane() {
		copies = k.ungluer.unglue(s, &k.points, k.splitter.touching, k.outline.stops, &k.reach)
	} else {
		copies = unglueSplits(s, &k.points, k.splitter.splits)
	}
	k.reach.dropEmptyFaces(s)

	firstCap := len(s.Faces)
	k.capper.tile(&k.outline, k.blade.Slack)
	k.capper.addCaps(s, &k.outline, k.blade.Plane.Normal, front, material, k.patchSize)
	k.capper.addCaps(s, &k.outline, k.blade.Plane.Normal, back, material, k.patchSize)
	if s.Skinned { // other poses would warp any larger face
		firstCap = k.capper.triangulate(s, firstCap, k.blade.Slack)
	}

	k.separator.pack(&k.patches, s, k.solid.SeamCount, firstCap, partial)
	return k.separator.separate(&k.patches, k.solid, k.blade, islands, grouping, sectionKind{
		loops:    len(k.outline.loops),
		partial:  partial,
		manifold: !pinched && (partial || copies == len(k.outline.stops)),
		doubtful: k.outline.doubtful,
	})
}
