package cut

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Cell is a convex polyhedron.
type Cell struct {
	Walls   []geom.Plane // facing out
	Corners []geom.Vec
	Beams   []Beam
}

// Beam is an edge of a cell. Seen from outside, it has one wall on its left and one on its right.
type Beam struct{ From, To, Left, Right int32 }

// Intersect gives the same parts as [Knife.Trim] by the cell's walls, but cuts only
// the faces that reach the cell and tiles each cap once. Near lists the patches that may.
//
// It handles the usual case: a closed solid that doesn't overlap itself and has
// no point on a wall. Otherwise it returns false, and the caller must trim.
func (k *Knife) Intersect(solid *poly.Solid, near []*poly.Patch, cell *Cell, material uint16) (parts []Piece, ok bool) {
	if solid.Open || len(cell.Walls) > maxWalls {
		return nil, false
	}
	s, c := &k.soup, &k.clipper
	k.begin(solid)
	for _, p := range near {
		s.Add(p, false)
	}
	if !c.clip(s, cell, k.blade.Slack) {
		return nil, false
	}
	winding, _ := poly.Winding(solid.Patches, cell.Corners[0])
	if !c.followBeams(winding) {
		return nil, false
	}
	for wall, plane := range cell.Walls {
		if len(c.rims[wall]) == 0 {
			continue
		}
		k.blade.Plane = plane
		k.outline.reset(poly.NewChart(plane.Normal, solid.Box))
		if !c.chain(wall, &k.outline) {
			return nil, false
		}
		k.outline.nest(s, k.blade.Slack)
		k.capper.tile(&k.outline, k.blade.Slack)
		k.capper.addCaps(s, &k.outline, plane.Normal, back, material, unbroken)
	}
	return k.parts(), true
}

// wallSet is some of a cell's walls, as bits.
type wallSet = uint64

const maxWalls = 64

// outcode is where a point lies in a cell.
type outcode struct{ beyond, on wallSet }

// piercing is where a beam passes through the surface.
type piercing struct {
	beam, point int32
	along       float64
	step        int // how the winding number changes
}

// rimEdge is an edge of a wall's cap.
type rimEdge struct{ from, to int32 }

// cellClipper clips faces to a cell, as Sutherland and Hodgman do, and finds the outline on each wall.
type cellClipper struct {
	soup  *poly.Soup
	cell  *Cell
	slack float64

	degenerate bool      // a point is too near a wall, or a face weaves through one
	outcodes   []outcode // per point
	crossings  crossings
	piercings  []piercing
	rims       [maxWalls][]rimEdge

	steps    []int   // per beam: how the winding number changes along it
	windings []int   // per corner of the cell
	next     []int32 // per point of one wall's rim: the one after it, or none once it is passed
}

// clip keeps the part of each face that lies in the cell, and notes where that meets the walls. It fails if the case is degenerate.
func (c *cellClipper) clip(s *poly.Soup, cell *Cell, slack float64) bool {
	c.soup, c.cell, c.slack = s, cell, slack
	c.degenerate = false
	c.outcodes, c.piercings = c.outcodes[:0], c.piercings[:0]
	c.crossings.reset(len(s.Points))
	for wall := range cell.Walls {
		c.rims[wall] = c.rims[wall][:0]
	}
	for i := range s.Points {
		c.outcodes = append(c.outcodes, outcode{beyond: c.beyond(int32(i), 1<<len(cell.Walls)-1)})
	}
	faces := s.Faces
	s.Faces = faces[:0]
	for _, face := range faces {
		c.clipFace(face)
	}
	return !c.degenerate
}

// beyond returns which of some walls a point lies outside.
func (c *cellClipper) beyond(point int32, among wallSet) (outside wallSet) {
	p, near := c.soup.At(point), c.slack/16
	var touching, away wallSet
	for rest := among; rest != 0; rest &= rest - 1 {
		d := c.cell.Walls[bits.TrailingZeros64(rest)].Distance(p)
		outside |= rest & -rest & all(d > 0)
		touching |= all(d*d <= near*near)
		away |= all(d > near)
	}
	c.degenerate = c.degenerate || touching&^away != 0
	return outside
}

// all returns every wall or none. It compiles to no branch, which would often be mispredicted.
func all(every bool) wallSet {
	var one wallSet
	if every {
		one = 1
	}
	return -one
}

// clipFace takes the walls in order, so neighbours split their edge alike.
func (c *cellClipper) clipFace(whole poly.Polygon) {
	s := c.soup
	for face := whole; ; {
		some, all := wallSet(0), ^wallSet(0)
		for _, corner := range s.Ring(face) {
			beyond := c.outcodes[corner.Point].beyond
			some |= beyond
			all &= beyond
		}
		if all != 0 {
			return
		}
		if some == 0 {
			s.Faces = append(s.Faces, face)
			if face != whole {
				c.noteRims(face, whole)
			}
			return
		}
		face = c.clipByWall(face, some&-some)
	}
}

func (c *cellClipper) clipByWall(face poly.Polygon, wall wallSet) poly.Polygon {
	s := c.soup
	ring, passes := s.Ring(face), 0
	face.Start = int32(len(s.Corners))
	from := ring[len(ring)-1]
	for _, to := range ring {
		inside := c.outcodes[to.Point].beyond&wall == 0
		if inside != (c.outcodes[from.Point].beyond&wall == 0) {
			s.Corners = append(s.Corners, c.cross(from, to, wall))
			passes++
		}
		if inside {
			s.Corners = append(s.Corners, to)
		}
		from = to
	}
	face.End = int32(len(s.Corners))
	c.degenerate = c.degenerate || passes != 2
	return face
}

// cross returns the corner at which an edge passes through a wall.
func (c *cellClipper) cross(a, b poly.Corner, wall wallSet) poly.Corner {
	if a.Point > b.Point {
		a, b = b, a
	}
	made := c.crossings.find(a, b)
	if made.Vertex != none {
		return made
	}
	s, plane := c.soup, &c.cell.Walls[bits.TrailingZeros64(wall)]
	from, to := plane.Distance(s.At(a.Point)), plane.Distance(s.At(b.Point))
	share := 0.0
	if from != to {
		share = geom.Clamp(from/(from-to), 0, 1)
	}
	if made.Point == none {
		made.Point = s.LerpPoint(a.Point, b.Point, share)
		first, second := c.outcodes[a.Point], c.outcodes[b.Point]
		beyond := first.beyond&second.beyond | c.beyond(made.Point, (first.beyond^second.beyond)&^wall)
		c.outcodes = append(c.outcodes, outcode{beyond, first.on&second.on | wall})
	}
	return c.crossings.add(s, a, b, made.Point, share)
}

// noteRims lists a clipped face's edges that lie on walls, and its corners that lie on beams.
func (c *cellClipper) noteRims(face, whole poly.Polygon) {
	ring := c.soup.Ring(face)
	from := ring[len(ring)-1].Point
	for _, corner := range ring {
		walls := c.outcodes[corner.Point].on
		shared := walls & c.outcodes[from].on
		if shared != 0 {
			wall := bits.TrailingZeros64(shared)
			c.rims[wall] = append(c.rims[wall], rimEdge{corner.Point, from})
		}
		if walls&(walls-1) != 0 { // two or more
			c.notePiercing(corner.Point, walls, whole)
		}
		from = corner.Point
	}
}

func (c *cellClipper) notePiercing(point int32, walls wallSet, face poly.Polygon) {
	at := slices.IndexFunc(c.cell.Beams, func(b Beam) bool { return 1<<b.Left|1<<b.Right == walls })
	if at < 0 {
		c.degenerate = true
		return
	}
	beam := c.cell.Beams[at]
	heading, step := c.cell.Corners[beam.To].Sub(c.cell.Corners[beam.From]), 1
	if c.soup.AreaVector(face).Dot(heading) > 0 {
		step = -1
	}
	c.piercings = append(c.piercings, piercing{int32(at), point, c.soup.At(point).Dot(heading), step})
}

// followBeams adds the stretches of the cell's edges that lie in the solid to the rims, given the solid's
// winding number at the cell's first corner. It fails unless going in and coming out take turns all over the cell.
func (c *cellClipper) followBeams(firstWinding int) bool {
	slices.SortFunc(c.piercings, func(a, b piercing) int {
		return cmp.Or(cmp.Compare(a.beam, b.beam), cmp.Compare(a.along, b.along), cmp.Compare(a.point, b.point))
	})
	c.windCorners(firstWinding)
	firstCorner := int32(len(c.soup.Points))
	for _, corner := range c.cell.Corners {
		c.soup.AddPoint(poly.Round(corner))
	}
	rest := c.piercings
	for i, beam := range c.cell.Beams {
		winding, from := c.windings[beam.From], firstCorner+beam.From
		for ; len(rest) > 0 && int(rest[0].beam) == i; rest = rest[1:] {
			if !c.addStretch(beam, from, rest[0].point, winding) {
				return false
			}
			from = rest[0].point
			winding += rest[0].step
		}
		if winding != c.windings[beam.To] || !c.addStretch(beam, from, firstCorner+beam.To, winding) {
			return false
		}
	}
	return true
}

// addStretch adds part of a beam to its walls' rims if it is in the solid. It fails if it is neither simply in nor out.
func (c *cellClipper) addStretch(beam Beam, from, to int32, winding int) bool {
	if winding == 1 {
		c.rims[beam.Left] = append(c.rims[beam.Left], rimEdge{from, to})
		c.rims[beam.Right] = append(c.rims[beam.Right], rimEdge{to, from})
	}
	return winding == 0 || winding == 1
}

// windCorners spreads the winding number from the first corner to the others, along the beams.
func (c *cellClipper) windCorners(first int) {
	const unknown = 1 << 30
	c.steps = sets.Filled(c.steps, len(c.cell.Beams), 0)
	for _, p := range c.piercings {
		c.steps[p.beam] += p.step
	}
	c.windings = sets.Filled(c.windings, len(c.cell.Corners), unknown)
	c.windings[0] = first
	for spreading := true; spreading; {
		spreading = false
		for i, beam := range c.cell.Beams {
			from, to := &c.windings[beam.From], &c.windings[beam.To]
			switch {
			case *from == unknown && *to != unknown:
				*from = *to - c.steps[i]
			case *from != unknown && *to == unknown:
				*to = *from + c.steps[i]
			default:
				continue
			}
			spreading = true
		}
	}
}

// chain adds a wall's rim to an empty outline. It fails unless the rim is simple loops.
func (c *cellClipper) chain(wall int, o *outline) bool {
	s, rim := c.soup, c.rims[wall]
	c.next = sets.Resize(c.next, len(s.Points))
	for _, e := range rim {
		c.next[e.to] = none
	}
	for _, e := range rim {
		c.next[e.from] = e.to
	}
	for _, e := range rim {
		start, at := len(o.stops), e.from
		for c.next[at] != none {
			o.stops = append(o.stops, stop{point: at, back: int32(len(s.Corners))})
			s.Corners = append(s.Corners, poly.Corner{Point: at})
			following := c.next[at]
			c.next[at] = none
			at = following
		}
		if at != e.from {
			return false
		}
		if len(o.stops) > start {
			o.addLoop(start, false, 0)
		}
	}
	return len(o.stops) == len(rim)
}
