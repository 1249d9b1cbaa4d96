package cut

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/internal/sets"
)

// Cell is a convex polyhedron.
type Cell struct {
	Walls   []geom.Plane // facing out
	Corners []geom.Vec
	Beams   []Beam
}

// Beam is an edge of a cell. Seen from outside, it has one wall on its left and one on its right.
type Beam struct{ From, To, Left, Right int32 }

// walls is a set of a cell's walls, as bits.
type walls = uint64

// placing is where a point lies in a cell.
type placing struct{ beyond, on walls }

// piercing is where a beam passes through the surface.
type piercing struct {
	beam, point int32
	along       float64
	step        int // how the winding number changes
}

// cellWork is the memory that [Knife.Intersect] needs.
type cellWork struct {
	cell      *Cell
	unsure    bool
	placings  []placing
	piercings []piercing
	windings  []int
	rims      [64][][2]int32 // per wall: the edges of its caps
}

// Intersect gives the same parts as [Knife.Trim] by the cell's walls, but cuts only
// the faces that reach the cell and tiles each cap once. Near lists the patches that may.
//
// It handles the usual case: a closed solid that doesn't overlap itself and has
// no point on a wall. Otherwise it returns false, and the caller must trim.
func (k *Knife) Intersect(solid *poly.Solid, near []*poly.Patch, cell *Cell, material uint16) (parts []Piece, ok bool) {
	if solid.Open || len(cell.Walls) > len(k.rims) {
		return nil, false
	}
	s := &k.soup
	k.solid, k.slack, k.patchSize, k.cell, k.unsure = solid, poly.Tolerance(solid.Box), 1, cell, false
	s.Reset(solid)
	for _, p := range near {
		s.Add(p, false)
	}
	k.placings, k.piercings, k.crossings = k.placings[:0], k.piercings[:0], k.crossings[:0]
	for i := range s.Points {
		k.placings = append(k.placings, placing{beyond: k.beyond(int32(i), 1<<len(cell.Walls)-1)})
	}
	for wall := range cell.Walls {
		k.rims[wall] = k.rims[wall][:0]
	}
	k.clipFaces()
	if k.unsure || !k.followBeams() {
		return nil, false
	}
	for wall := range cell.Walls {
		if !k.capWall(wall, material) {
			return nil, false
		}
	}
	return k.finish(), true
}

// beyond returns which of some walls a point lies outside.
func (k *Knife) beyond(point int32, among walls) (outside walls) {
	p, near, touching, away := k.soup.At(point), k.slack/16, false, false
	for rest := among; rest != 0; rest &= rest - 1 {
		wall := bits.TrailingZeros64(rest)
		d := k.cell.Walls[wall].Distance(p)
		if d > 0 {
			outside |= rest & -rest
		}
		if d*d <= near*near {
			touching = true
		}
		if d > near {
			away = true
		}
	}
	k.unsure = k.unsure || touching && !away
	return outside
}

// clipFaces keeps the part of each face that lies in the cell, and notes where that meets the walls.
func (k *Knife) clipFaces() {
	s := &k.soup
	k.head = sets.Filled(k.head, len(s.Points), none)
	faces := s.Faces
	s.Faces = faces[:0]
	for _, face := range faces {
		whole := face
		// Every face takes the walls in the same order, so neighbours split their edge alike.
		for {
			some, all := walls(0), ^walls(0)
			for _, c := range s.Ring(face) {
				some, all = some|k.placings[c.Point].beyond, all&k.placings[c.Point].beyond
			}
			if all != 0 {
				break
			}
			if some == 0 {
				if s.Faces = append(s.Faces, face); face != whole {
					k.noteRims(face, whole)
				}
				break
			}
			face = k.clipFace(face, some&-some)
		}
	}
}

func (k *Knife) clipFace(face poly.Polygon, wall walls) poly.Polygon {
	s := &k.soup
	ring, passes := s.Ring(face), 0
	face.Start = int32(len(s.Corners))
	from := ring[len(ring)-1]
	for _, to := range ring {
		inside := k.placings[to.Point].beyond&wall == 0
		if inside != (k.placings[from.Point].beyond&wall == 0) {
			s.Corners, passes = append(s.Corners, k.crossWall(from, to, wall)), passes+1
		}
		if from = to; inside {
			s.Corners = append(s.Corners, to)
		}
	}
	face.End, k.unsure = int32(len(s.Corners)), k.unsure || passes != 2
	return face
}

func (k *Knife) crossWall(a, b poly.Corner, wall walls) poly.Corner {
	s, plane := &k.soup, &k.cell.Walls[bits.TrailingZeros64(wall)]
	if a.Point > b.Point {
		a, b = b, a
	}
	made, t := k.findCrossing(a, b), 0.0
	if made.Vertex != none {
		return made
	}
	from, to := plane.Distance(s.At(a.Point)), plane.Distance(s.At(b.Point))
	if from != to {
		t = geom.Clamp(from/(from-to), 0, 1)
	}
	if made.Point == none {
		made.Point = s.LerpPoint(a.Point, b.Point, t)
		first, second := k.placings[a.Point], k.placings[b.Point]
		beyond := first.beyond&second.beyond | k.beyond(made.Point, (first.beyond^second.beyond)&^wall)
		k.placings, k.head = append(k.placings, placing{beyond, first.on&second.on | wall}), append(k.head, none)
	}
	return k.addCrossing(a, b, made.Point, t)
}

func (k *Knife) noteRims(face, whole poly.Polygon) {
	s := &k.soup
	ring := s.Ring(face)
	from := ring[len(ring)-1].Point
	for _, c := range ring {
		on := k.placings[c.Point].on
		if shared := on & k.placings[from].on; shared != 0 {
			wall := bits.TrailingZeros64(shared)
			k.rims[wall] = append(k.rims[wall], [2]int32{c.Point, from})
		}
		if from = c.Point; on&(on-1) == 0 {
			continue
		}
		beam := slices.IndexFunc(k.cell.Beams, func(b Beam) bool { return 1<<b.Left|1<<b.Right == on })
		if beam < 0 {
			k.unsure = true
			return
		}
		heading, step := k.cell.Corners[k.cell.Beams[beam].To].Sub(k.cell.Corners[k.cell.Beams[beam].From]), 1
		if s.AreaVector(whole).Dot(heading) > 0 {
			step = -1
		}
		k.piercings = append(k.piercings, piercing{int32(beam), c.Point, s.At(c.Point).Dot(heading), step})
	}
}

// followBeams adds the stretches of the cell's edges that lie in the solid to the
// rims. It fails unless going in and coming out take turns all over the cell.
func (k *Knife) followBeams() bool {
	slices.SortFunc(k.piercings, func(a, b piercing) int {
		return cmp.Or(cmp.Compare(a.beam, b.beam), cmp.Compare(a.along, b.along), cmp.Compare(a.point, b.point))
	})
	k.windCorners()
	firstCorner := int32(len(k.soup.Points))
	for _, corner := range k.cell.Corners {
		k.soup.AddPoint(poly.Round(corner))
	}
	rest := k.piercings
	for i, beam := range k.cell.Beams {
		winding, from := k.windings[beam.From], firstCorner+beam.From
		reach := func(to int32, step int) bool {
			if winding == 1 {
				k.rims[beam.Left] = append(k.rims[beam.Left], [2]int32{from, to})
				k.rims[beam.Right] = append(k.rims[beam.Right], [2]int32{to, from})
			}
			winding, from = winding+step, to
			return winding&^1 == 0 && (winding-step)&^1 == 0
		}
		for ; len(rest) > 0 && int(rest[0].beam) == i; rest = rest[1:] {
			if !reach(rest[0].point, rest[0].step) {
				return false
			}
		}
		if !reach(firstCorner+beam.To, 0) || winding != k.windings[beam.To] {
			return false
		}
	}
	return true
}

// windCorners finds the solid's winding number at one corner by a ray, and at the others along the beams.
func (k *Knife) windCorners() {
	const unknown = 1 << 30
	k.labels, k.windings = sets.Filled(k.labels, len(k.cell.Beams), 0), sets.Filled(k.windings, len(k.cell.Corners), unknown)
	for _, p := range k.piercings {
		k.labels[p.beam] += int32(p.step)
	}
	k.windings[0], _ = poly.Winding(k.solid.Patches, k.cell.Corners[0])
	for spreading := true; spreading; {
		spreading = false
		for i, beam := range k.cell.Beams {
			if from, to := &k.windings[beam.From], &k.windings[beam.To]; *from == unknown && *to != unknown {
				*from, spreading = *to-int(k.labels[i]), true
			} else if *from != unknown && *to == unknown {
				*to, spreading = *from+int(k.labels[i]), true
			}
		}
	}
}

func (k *Knife) capWall(wall int, material uint16) bool {
	s := &k.soup
	if len(k.rims[wall]) == 0 {
		return true
	}
	k.plane, k.loops, k.stops = k.cell.Walls[wall], k.loops[:0], k.stops[:0]
	k.chart = poly.NewChart(k.plane.Normal, k.solid.Box)
	// The next point after each is valid only for this wall's, and none once it is passed.
	k.head = sets.Resize(k.head, len(s.Points))
	for _, rim := range k.rims[wall] {
		k.head[rim[1]] = none
	}
	for _, rim := range k.rims[wall] {
		k.head[rim[0]] = rim[1]
	}
	for _, rim := range k.rims[wall] {
		start, at := len(k.stops), rim[0]
		for k.head[at] != none {
			k.stops, s.Corners = append(k.stops, stop{point: at, back: int32(len(s.Corners))}), append(s.Corners, poly.Corner{Point: at})
			next := k.head[at]
			k.head[at], at = none, next
		}
		if at != rim[0] {
			return false
		}
		if len(k.stops) > start {
			k.addLoop(start, false, 0)
		}
	}
	k.flatten()
	k.nest()
	k.tile()
	k.addCaps(material, back)
	return len(k.stops) == len(k.rims[wall])
}
