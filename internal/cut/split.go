package cut

import (
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/internal/sets"
)

// crossing is where an edge passes through the plane.
type crossing struct {
	low, high poly.Corner // the edge's ends, by point order
	made      poly.Corner
	next      int32 // another crossing from the same low point
}

// split remembers a face that became two, in case the blade spares it.
type split struct {
	whole poly.Polygon
	half  int32    // the front half; the back one follows it
	ends  [2]int32 // the points of the new edge
}

// gather unpacks the patches that touch the plane and notes the side of the others.
func (k *Knife) gather() {
	k.soup.Reset(k.solid)
	k.patches, k.sides, k.reached = k.patches[:0], k.sides[:0], 0
	faces, _ := k.solid.Counts()
	k.patchSize = poly.PatchSize(faces)
	run := 0
	for _, p := range k.solid.Patches {
		if sides := k.sidesOf(p); sides == front || sides == back {
			k.patches, k.sides, k.reached = append(k.patches, p), append(k.sides, sides), k.reached|sides
			continue
		}
		// Fusing small neighbours keeps repeated cuts from grinding patches down.
		if run += len(p.Faces); run > k.patchSize {
			run = len(p.Faces)
		}
		k.soup.Add(p, run == len(p.Faces))
	}
}

// sidesOf returns front or back for a patch that is clear of the plane. The
// margin is doubled so that rounding can't leave it a point that a neighbour finds on the plane.
func (k *Knife) sidesOf(p *poly.Patch) uint8 {
	plane, margin := k.plane, 2*k.slack
	middle := plane.Normal.Dot(p.Box.Min.Add(p.Box.Max))/2 - plane.Offset
	switch reach := plane.Normal.Abs().Dot(p.Box.Max.Sub(p.Box.Min))/2 + margin; {
	case middle > reach:
		return front
	case middle < -reach:
		return back
	}
	sides := uint8(front)
	if plane.Distance(p.Points[0].Vec()) < 0 {
		plane, sides = plane.Flipped(), back
	}
	for _, point := range p.Points {
		if plane.Distance(point.Vec()) <= margin {
			return on
		}
	}
	return sides
}

// classify measures each point once. No point is ever moved.
func (k *Knife) classify() {
	points := k.soup.Points
	k.distance, k.side = sets.Resize(k.distance, len(points)), sets.Resize(k.side, len(points))
	plane, slack, distance, sides, reached := k.plane, k.slack, k.distance, k.side, k.reached
	for i, p := range points {
		d, side := plane.Distance(p.Vec()), uint8(on)
		if d > slack {
			side = front
		}
		if d < -slack {
			side = back
		}
		distance[i], sides[i], reached = d, side, reached|side
	}
	k.reached = reached
}

// splitFaces leaves every face on one side of the plane.
func (k *Knife) splitFaces() {
	s := &k.soup
	k.head = sets.Filled(k.head, len(s.Points), none)
	k.crossings, k.splits, k.touching = k.crossings[:0], k.splits[:0], k.touching[:0]
	whole := s.Faces
	s.Faces, k.faces = k.faces[:0], whole
	pending := 0 // where the faces that are clear of the plane, and not yet copied, begin
	for i := range whole {
		face := &whole[i]
		if face.Side = k.sidesOfRing(s.Corners[face.Start:face.End]); face.Side != front && face.Side != back {
			s.Faces, pending = append(s.Faces, whole[pending:i]...), i+1
			k.place(*face)
		}
	}
	s.Faces = append(s.Faces, whole[pending:]...)
}

func (k *Knife) sidesOfRing(ring []poly.Corner) (sides uint8) {
	if len(ring) == 3 {
		return k.side[ring[0].Point] | k.side[ring[1].Point] | k.side[ring[2].Point]
	}
	for _, c := range ring {
		sides |= k.side[c.Point]
	}
	return sides
}

// place adds a face that may meet the plane, and whose Side is the union of its points'.
func (k *Knife) place(face poly.Polygon) {
	switch face.Side &^= on; face.Side {
	case front | back:
		k.divide(face)
		return
	case 0: // A face in the plane bounds the solid behind it.
		if face.Side = front; k.soup.AreaVector(face).Dot(k.plane.Normal) > 0 {
			face.Side = back
		}
	}
	k.addTouching(face)
}

func (k *Knife) addTouching(face poly.Polygon) {
	k.touching = append(k.touching, int32(len(k.soup.Faces)))
	k.soup.Faces = append(k.soup.Faces, face)
}

// divide splits a face that has points on both sides.
func (k *Knife) divide(face poly.Polygon) {
	s := &k.soup
	ring := s.Ring(face)
	if len(ring) == 3 && k.reached&on == 0 {
		k.divideTriangle(face, ring)
		return
	}
	lastFront, lastBack, convex := k.departures(ring)
	if !convex {
		// Rounding can leave a nearly coplanar face weaving through the plane. Triangles can't.
		for _, triangle := range s.AppendTriangles(nil, face, k.slack) {
			triangle.Side = k.sidesOfRing(s.Ring(triangle))
			k.place(triangle)
		}
		return
	}
	down, up := k.exit(ring, lastFront), k.exit(ring, lastBack)
	k.splits = append(k.splits, split{face, int32(len(s.Faces)), [2]int32{down.Point, up.Point}})
	k.addHalf(face, front, up, lastBack, lastFront, down)
	face.Break = false
	k.addHalf(face, back, down, lastFront, lastBack, up)
}

// divideTriangle is the usual case: one corner is alone on its side.
func (k *Knife) divideTriangle(face poly.Polygon, ring []poly.Corner) {
	s := &k.soup
	a, b, c := k.side[ring[0].Point], k.side[ring[1].Point], k.side[ring[2].Point]
	tipSide := a ^ b ^ c
	tip := int(^(b^tipSide)&1 + ^(c^tipSide)&1*2) // the index of the corner on that side
	next := after(tip, 3)
	last := after(next, 3)
	leave, enter := k.exit(ring, tip), k.exit(ring, last)
	start := int32(len(s.Corners))
	s.Corners = append(s.Corners, enter, ring[tip], leave, leave, ring[next], ring[last], enter)
	ahead := poly.Polygon{Start: start, End: start + 3, Material: face.Material}
	behind := poly.Polygon{Start: start + 3, End: start + 7, Material: face.Material}
	if tipSide == back {
		ahead, behind, enter, leave = behind, ahead, leave, enter
	}
	ahead.Side, ahead.Break, behind.Side = front, face.Break, back
	half := int32(len(s.Faces))
	k.splits = append(k.splits, split{face, half, [2]int32{leave.Point, enter.Point}})
	k.touching, s.Faces = append(k.touching, half, half+1), append(s.Faces, ahead, behind)
}

// departures returns the last corner on each side before the ring passes to the other, if it passes just twice.
func (k *Knife) departures(ring []poly.Corner) (lastFront, lastBack int, ok bool) {
	last := len(ring) - 1
	for k.side[ring[last].Point] == on {
		last--
	}
	passes, lastSide := 0, k.side[ring[last].Point]
	for i, c := range ring {
		side := k.side[c.Point]
		if side == on {
			continue
		}
		if side != lastSide {
			if passes++; side == back {
				lastFront = last
			} else {
				lastBack = last
			}
		}
		last, lastSide = i, side
	}
	return lastFront, lastBack, passes == 2
}

func after(i, n int) int {
	if i+1 == n {
		return 0
	}
	return i + 1
}

// exit returns the corner at which the ring reaches the plane after corner i.
func (k *Knife) exit(ring []poly.Corner, i int) poly.Corner {
	low, high := ring[i], ring[after(i, len(ring))]
	if k.side[high.Point] == on {
		return high
	}
	if low.Point > high.Point {
		low, high = high, low
	}
	made := k.findCrossing(low, high)
	if made.Vertex != none {
		return made
	}
	t := k.distance[low.Point] / (k.distance[low.Point] - k.distance[high.Point])
	if made.Point == none {
		made.Point, k.side = k.soup.LerpPoint(low.Point, high.Point, t), append(k.side, on)
	}
	return k.addCrossing(low, high, made.Point, t)
}

// findCrossing returns what an earlier face made on this edge, so that all its faces
// get the same point. The vertex is none if that face looked different, as at a seam.
func (k *Knife) findCrossing(low, high poly.Corner) poly.Corner {
	for at := k.head[low.Point]; at != none; at = k.crossings[at].next {
		if c := &k.crossings[at]; c.low == low && c.high == high {
			return c.made
		} else if c.high.Point == high.Point {
			return poly.Corner{Point: c.made.Point, Vertex: none}
		}
	}
	return poly.Corner{Point: none, Vertex: none}
}

func (k *Knife) addCrossing(low, high poly.Corner, point int32, t float64) poly.Corner {
	s := &k.soup
	made := poly.Corner{Point: point, Vertex: s.LerpVertex(low.Vertex, high.Vertex, t)}
	k.crossings = append(k.crossings, crossing{low, high, made, k.head[low.Point]})
	k.head[low.Point] = int32(len(k.crossings) - 1)
	return made
}

// addHalf adds the face that runs from enter, over the corners after from up to last, to leave.
func (k *Knife) addHalf(face poly.Polygon, side uint8, enter poly.Corner, from, last int, leave poly.Corner) {
	s := &k.soup
	ring := s.Ring(face)
	face.Start, face.Side = int32(len(s.Corners)), side
	s.Corners = append(s.Corners, enter)
	for i := from; i != last; {
		if i = after(i, len(ring)); i != after(from, len(ring)) || ring[i] != enter {
			s.Corners = append(s.Corners, ring[i])
		}
	}
	s.Corners = append(s.Corners, leave)
	face.End = int32(len(s.Corners))
	k.addTouching(face)
}
