package cut

import (
	"math"
	"slices"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// level is the plane z = 0, whose front is up.
var level = Blade{Plane: geom.Plane{Normal: geom.V(0, 0, 1)}, Slack: 1e-6}

func at(x, y, z float32) poly.Point { return poly.Point{X: x, Y: y, Z: z} }

// soupOf gives each point one vertex, whose U is the point's z.
func soupOf(points []poly.Point, faces ...[]int32) *poly.Soup {
	s := &poly.Soup{}
	for _, p := range points {
		s.AddPoint(p)
		s.AddVertex(poly.Vertex{U: p.Z})
	}
	for _, ring := range faces {
		start := len(s.Corners)
		for _, point := range ring {
			s.Corners = append(s.Corners, poly.Corner{Point: point, Vertex: point})
		}
		face, _ := s.CloseFace(start, 0)
		s.Faces = append(s.Faces, face)
	}
	return s
}

// octahedron has its equator at this height.
func octahedron(z float32) *poly.Soup {
	points := []poly.Point{at(1, 0, z), at(0, 1, z), at(-1, 0, z), at(0, -1, z), at(0, 0, z+1), at(0, 0, z-1)}
	var faces [][]int32
	for i := range int32(4) {
		faces = append(faces, []int32{i, (i + 1) % 4, 4}, []int32{(i + 1) % 4, i, 5})
	}
	return soupOf(points, faces...)
}

func splitByLevel(s *poly.Soup) (*classification, *splitter) {
	points, faces := &classification{}, &splitter{}
	points.classify(s.Points, level, 0)
	faces.split(s, level, points)
	return points, faces
}

func areaOf(s *poly.Soup, side uint8) (area float64) {
	for _, face := range s.Faces {
		if face.Side == side {
			area += s.AreaVector(face).Len()
		}
	}
	return area
}

func near(got, want float64) bool { return math.Abs(got-want) < 1e-5 }

// drawing is curves in the level plane, as the edges that the chainer takes.
type drawing struct {
	poly.Soup
	edges []edge
}

// line takes x and y in turn. Equal positions are one point.
func (d *drawing) line(coordinates ...float32) *drawing {
	var last stop
	for i := 0; i < len(coordinates); i += 2 {
		p := at(coordinates[i], coordinates[i+1], 0)
		point := int32(slices.Index(d.Points, p))
		if point < 0 {
			point = d.AddPoint(p)
			d.Corners = append(d.Corners, poly.Corner{Point: point})
		}
		next := stop{point, point, point}
		if i > 0 {
			d.edges = append(d.edges, edge{last, next})
		}
		last = next
	}
	return d
}

func (d *drawing) solid(low, high float32) *drawing {
	return d.line(low, low, high, low, high, high, low, high, low, low)
}

func (d *drawing) hole(low, high float32) *drawing {
	return d.line(low, low, low, high, high, high, high, low, low, low)
}

func (d *drawing) outline() (*outline, *chainer) {
	o, c := &outline{}, &chainer{}
	o.reset(poly.NewChart(level.Plane.Normal, poly.BoundPoints(d.Points)))
	c.chain(&d.Soup, d.edges, o)
	bridgeGaps(&d.Soup, o)
	o.nest(&d.Soup, level.Slack)
	return o, c
}

func TestGatherUnpacksOnlyWhatThePlaneMeets(t *testing.T) {
	var patches []*poly.Patch
	for _, z := range []float32{-3, 0.5, 1.5} {
		patches = append(patches, octahedron(z).Solid(poly.Traits{}).Patches...)
	}
	var s poly.Soup
	var whole sidedPatches
	occupied := whole.gather(&s, patches, level, 32)
	if occupied != bothSides || !slices.Equal(whole.sides, []uint8{back, front}) || len(s.Faces) != 8 {
		t.Errorf("the sides are %v, together %d, and %d faces were unpacked", whole.sides, occupied, len(s.Faces))
	}
}

func TestClassifyGivesThePlaneItsSlack(t *testing.T) {
	var c classification
	c.classify([]poly.Point{at(0, 0, 2e-6), at(5, 0, 5e-7), at(0, 5, -5e-7), at(0, 0, -2e-6)}, level, bothSides)
	if !slices.Equal(c.side, []uint8{front, on, on, back}) || !c.anyOnPlane() {
		t.Errorf("the sides are %v", c.side)
	}
	c.classify([]poly.Point{at(0, 0, 1)}, level, back)
	if c.occupied != bothSides || c.anyOnPlane() {
		t.Errorf("the occupied sides are %d", c.occupied)
	}
}

func TestClassifySparesAFilmThatRoundingCouldHaveMade(t *testing.T) {
	for height, want := range map[float32]uint8{1.9e-6: on, 2.1e-6: front} {
		var c classification
		c.classify([]poly.Point{at(0, 0, height), at(5, 0, -1.5e-6), at(0, 5, -1)}, level, 0)
		if !slices.Equal(c.side, []uint8{want, back, back}) || c.occupied != want|back {
			t.Errorf("with a corner %g high, the sides are %v", height, c.side)
		}
	}
}

func TestSplitMakesOnePointOnEachEdge(t *testing.T) {
	s := octahedron(0.5)
	_, faces := splitByLevel(s)
	if len(faces.splits) != 4 || len(s.Points) != 10 || len(s.Vertices) != 10 || s.OpenEdges() != 0 {
		t.Fatalf("%d splits left %d points, %d vertices and %d open edges", len(faces.splits), len(s.Points), len(s.Vertices), s.OpenEdges())
	}
	for _, c := range s.Corners {
		if s.Vertices[c.Vertex].U != s.Points[c.Point].Z {
			t.Errorf("at %v, u is %g", s.Points[c.Point], s.Vertices[c.Vertex].U)
		}
	}
	half := 2 * math.Sqrt(3)
	if !near(areaOf(s, back), half/4) || !near(areaOf(s, front), 2*half-half/4) {
		t.Errorf("the areas are %g in front and %g behind", areaOf(s, front), areaOf(s, back))
	}
}

func TestSplitTakesAPolygonThroughItsCorner(t *testing.T) {
	s := soupOf([]poly.Point{at(0, 0, 0), at(2, 0, -1), at(2, 0, 1), at(0, 0, 1)}, []int32{0, 1, 2, 3})
	splitByLevel(s)
	if len(s.Points) != 5 || !near(areaOf(s, front), 2) || !near(areaOf(s, back), 1) {
		t.Errorf("there are %d points, with areas %g and %g", len(s.Points), areaOf(s, front), areaOf(s, back))
	}
}

func TestAFaceInThePlaneJoinsTheSideBehindIt(t *testing.T) {
	s := soupOf([]poly.Point{at(0, 0, 0), at(1, 0, 0), at(0, 1, 0)}, []int32{0, 1, 2}, []int32{2, 1, 0})
	splitByLevel(s)
	if s.Faces[0].Side != back || s.Faces[1].Side != front {
		t.Errorf("the faces are %v", s.Faces)
	}
}

func TestCrossingsTellASeamFromAnotherEdge(t *testing.T) {
	s := octahedron(0)
	var table crossings
	table.reset(0) // so that all edges share a bucket
	corner := func(point, vertex int32) poly.Corner { return poly.Corner{Point: point, Vertex: vertex} }
	made := table.add(s, corner(0, 0), corner(4, 4), 9, 0.5)
	table.add(s, corner(1, 1), corner(4, 4), 10, 0.5)
	for _, c := range []struct{ low, high, want poly.Corner }{
		{corner(0, 0), corner(4, 4), made},
		{corner(0, 0), corner(4, 5), corner(9, none)},
		{corner(2, 2), corner(4, 4), corner(none, none)},
	} {
		if got := table.find(c.low, c.high); got != c.want {
			t.Errorf("from %v to %v, got %v, want %v", c.low, c.high, got, c.want)
		}
	}
}

// The plane passes through faces at one height, and along edges at the other.
func TestEdgesRunCounterClockwiseAndUngluingOpensThem(t *testing.T) {
	for z, area := range map[float32]float64{0.5: 0.5, 0: 2} {
		s := octahedron(z)
		points, faces := splitByLevel(s)
		edges := new(edgeFinder).find(s, points, faces.splits, faces.touching)
		enclosed := 0.0
		for _, e := range edges {
			enclosed += s.At(e.from.point).Cross(s.At(e.to.point)).Z / 2
		}
		if len(edges) != 4 || !near(enclosed, area) {
			t.Errorf("at %g, %d edges enclose %g, want %g", z, len(edges), enclosed, area)
		}
		var copies int
		if points.anyOnPlane() {
			copies = new(ungluer).unglue(s, points, faces.touching, nil, &reach{})
		} else {
			copies = unglueSplits(s, points, faces.splits)
		}
		if copies != 4 || s.OpenEdges() != 8 {
			t.Errorf("at %g, %d copies left %d open edges", z, copies, s.OpenEdges())
		}
	}
}

func TestChainGivesRegionsThatTouchALoopEach(t *testing.T) {
	o, c := new(drawing).solid(0, 1).solid(1, 3).outline()
	section := sumUp(o)
	if section.Regions != 2 || section.Concave || !near(section.Area, 5) {
		t.Errorf("the section is %+v", section)
	}
	if !c.pinched || !c.isPinch(2) || c.isPinch(0) {
		t.Error("the shared corner alone should be a pinch")
	}
}

func TestChainDropsAGrooveThatLeadsNowhere(t *testing.T) {
	o, _ := new(drawing).solid(0, 2).line(0, 0, 1, 1, 0, 0).outline()
	if len(o.loops) != 1 || len(o.stops) != 4 {
		t.Errorf("there are %d loops, of %d stops", len(o.loops), len(o.stops))
	}
}

func TestOnlySmallGapsAreBridged(t *testing.T) {
	cracked, _ := new(drawing).line(0, 0, 4, 0, 4, 4, 2.1, 4).line(1.9, 4, 0, 4, 0, 0.1).outline()
	if got := sumUp(cracked); got.Bridged != 2 || got.Uncapped != 0 || !near(got.Area, 16) {
		t.Errorf("with two cracks, the section is %+v", got)
	}
	lidless, _ := new(drawing).line(0, 4, 0, 0, 4, 0, 4, 4).outline()
	if got := sumUp(lidless); got.Uncapped != 1 || got.Area != 0 {
		t.Errorf("with no lid, the section is %+v", got)
	}
}

func TestAHoleGoesToTheSmallestLoopAroundIt(t *testing.T) {
	o, _ := new(drawing).solid(0, 9).hole(1, 8).solid(2, 7).hole(3, 6).outline()
	var outers []int32 // nesting sorts the loops by size
	for _, l := range o.loops {
		outers = append(outers, l.outer)
	}
	if !slices.Equal(outers, []int32{1, none, 3, none}) || o.doubtful {
		t.Errorf("the outer loops are %v", outers)
	}
	if stray, _ := new(drawing).hole(0, 1).outline(); !stray.doubtful {
		t.Error("a hole in nothing raised no doubt")
	}
}

func TestReachSparesARegionWithItsHoles(t *testing.T) {
	d := new(drawing).solid(0, 4).hole(2, 3).solid(5, 6)
	for limit, want := range map[float64]float64{-1: 16, 1: 1, 5.5: 0} {
		o, _ := d.outline()
		blade := level
		blade.limits = []geom.Plane{{Normal: geom.V(1, 0, 0), Offset: limit}}
		var points classification
		points.classify(d.Points, blade, 0)
		severs := new(reach).find(&d.Soup, blade, &points, nil, o)
		if area := sumUp(o).Area; severs != (want > 0) || !near(area, want) {
			t.Errorf("from x = %g, the blade severs %g, want %g", limit, area, want)
		}
	}
}

func TestCapsCoverTheRegionOnceOnEachSide(t *testing.T) {
	d := new(drawing).solid(0, 4).hole(1, 2)
	o, _ := d.outline()
	var c capper
	c.tile(o, level.Slack)
	c.addCaps(&d.Soup, o, level.Plane.Normal, front, 7, 32)
	c.addCaps(&d.Soup, o, level.Plane.Normal, back, 7, 32)
	if !near(areaOf(&d.Soup, front), 15) || !near(areaOf(&d.Soup, back), 15) || d.OpenEdges() != 0 {
		t.Errorf("the areas are %g and %g, with %d open edges", areaOf(&d.Soup, front), areaOf(&d.Soup, back), d.OpenEdges())
	}
	for _, face := range d.Faces {
		outward := float64(-sign(face.Side))
		normal := d.Vertices[d.Corners[face.Start].Vertex].Normal
		if d.AreaVector(face).Z*outward <= 0 || float64(normal.Z) != outward || face.Material != 7 {
			t.Errorf("the cap %v has the normal %v", face, normal)
		}
	}
}
