// Package cut is the slicing pipeline: classify, split, chain, cap, separate.
//
// [Knife.Trace] runs the first three stages and says what the section is like.
// The caller may stop there, or go on with [Knife.Sever].
package cut

import (
	"sync"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/internal/polygon"
	"github.com/sunder/sunder/internal/sets"
)

const none = poly.None

// Sides of the plane, as bits, so that a face's are the union of its points'.
const (
	front = 1 << iota
	back
	on
)

// Knife holds the working memory of one cut at a time.
type Knife struct {
	soup      poly.Soup
	packer    poly.Packer
	tiler     polygon.Tiler
	solid     *poly.Solid
	plane     geom.Plane
	limits    []geom.Plane
	slack     float64 // points nearer the plane than this lie on it
	chart     poly.Chart
	patchSize int

	patches []*poly.Patch // those left whole, and later the new ones too
	sides   []uint8       // of each patch
	skipped bool          // a trim left out patches in front
	reached uint8         // the sides that the solid has points on

	distance  []float64 // per point
	side      []uint8   // per point
	head      []int32   // per point: the start of a list, whose use changes by stage
	crossings []crossing
	splits    []split
	touching  []int32 // faces with a corner on the plane
	faces     []poly.Polygon

	halves   []half
	edges    []edge
	degree   []degree
	path     []int32 // each curve's edges in order, a loop's first one again, then none
	stops    []stop
	flat     []polygon.Point // per stop
	corners  []int32
	loops    []loop
	rings    []polygon.Ring
	pinched  bool // a point has several section edges leaving it
	doubtful bool // a loop faces the wrong way or has no area
	partial  bool // the blade spares part of the section
	spared   []bool

	twins    int // points that were copied for the back
	tiles    []int32
	tileEnds []int
	firstCap int // the first face that is a cap
	labels   []int32
	members  sets.Buckets
	shells   []shell
	bodies   sets.Forest // of shells
	near     []boxedTriangle

	cellWork
}

var knives = sync.Pool{New: func() any { return new(Knife) }}

// Borrow returns a knife for the caller's sole use until [Knife.Return].
func Borrow() *Knife { return knives.Get().(*Knife) }

// Return gives the knife back, holding on to no mesh.
func (k *Knife) Return() {
	clear(k.patches[:cap(k.patches)])
	k.solid, k.cell = nil, nil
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
	k.solid, k.plane, k.limits, k.slack = solid, plane, limits, poly.Tolerance(solid.Box)
	k.gather()
	return k.trace(limits)
}

func (k *Knife) trace(limits []geom.Plane) Section {
	k.loops = k.loops[:0]
	if k.classify(); k.reached&(front|back) != front|back {
		return Section{}
	}
	k.chart = poly.NewChart(k.plane.Normal, k.solid.Box)
	k.splitFaces()
	k.findEdges()
	k.chain()
	k.nest()
	section := Section{Severs: k.reach(limits)}
	for i := range k.loops {
		switch l := &k.loops[i]; {
		case l.spared:
		case l.open:
			section.Uncapped++
		default:
			section.add(l, k.chart.Scale)
		}
	}
	return section
}

func (s *Section) add(l *loop, scale float64) {
	s.Bridged += l.gaps
	if l.outer != none {
		s.Holed = true
		s.Area += l.area / (scale * scale)
		return
	}
	s.Regions++
	s.Concave = s.Concave || !l.convex
	s.Area += max(l.area, -l.area) / (scale * scale)
}

// Side returns 1 if the traced solid lies in front of the plane, −1 if behind, and otherwise 0.
func (k *Knife) Side() int8 { return sign(k.reached) }

func sign(sides uint8) int8 { return int8(sides&front) - int8(sides&back)/back }

// Outline is one curve of the traced section.
type Outline struct {
	Points                []poly.Point
	Closed, Hole, Severed bool
}

// Outlines returns a copy of the traced section's curves.
func (k *Knife) Outlines() []Outline {
	outlines := make([]Outline, len(k.loops))
	for i, l := range k.loops {
		points := make([]poly.Point, 0, l.End-l.Start)
		for _, s := range k.stops[l.Start:l.End] {
			points = append(points, k.soup.Points[s.point])
		}
		outlines[i] = Outline{points, !l.open, l.outer != none, !l.spared}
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
	k.restoreSpared()
	k.unglue()
	k.tile()
	k.firstCap = len(k.soup.Faces)
	k.addCaps(material, front)
	k.addCaps(material, back)
	if k.soup.Skinned {
		k.triangulate()
	}
	return k.separate(islands, grouping)
}
