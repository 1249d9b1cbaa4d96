package cut

import "github.com/sunder/sunder/internal/surface/poly"

// split is a face that became two.
type split struct {
	whole poly.Polygon // kept in case the blade spares it
	half  int32        // the front half; the back one follows it
	ends  [2]int32     // the points of the new edge
}

// splitter leaves every face of a soup on one side of the plane.
type splitter struct {
	soup   *poly.Soup
	blade  Blade
	points *classification

	splits    []split
	touching  []int32 // faces with a corner on the plane
	crossings crossings
	spare     []poly.Polygon // memory for the next list of faces
}

// split sets each face's Side, and adds the points that it makes to the classification.
func (w *splitter) split(s *poly.Soup, blade Blade, points *classification) {
	w.soup, w.blade, w.points = s, blade, points
	w.splits, w.touching = w.splits[:0], w.touching[:0]
	w.crossings.reset(len(s.Points) / 2)
	whole := s.Faces
	s.Faces, w.spare = w.spare[:0], whole
	pending := 0 // where the faces that are clear of the plane, and not yet copied, begin
	for i := range whole {
		face := &whole[i]
		face.Side = points.sidesOf(s.Corners[face.Start:face.End])
		if face.Side == front || face.Side == back {
			continue
		}
		s.Faces = append(s.Faces, whole[pending:i]...)
		pending = i + 1
		w.place(*face)
	}
	s.Faces = append(s.Faces, whole[pending:]...)
}

// place adds a face that may meet the plane, and whose Side is the union of its points'.
func (w *splitter) place(face poly.Polygon) {
	face.Side &^= on
	switch face.Side {
	case bothSides:
		w.divide(face)
		return
	case 0: // A face in the plane bounds the solid behind it.
		face.Side = front
		if w.soup.AreaVector(face).Dot(w.blade.Plane.Normal) > 0 {
			face.Side = back
		}
	}
	w.addTouching(face)
}

func (w *splitter) addTouching(face poly.Polygon) {
	w.touching = append(w.touching, int32(len(w.soup.Faces)))
	w.soup.Faces = append(w.soup.Faces, face)
}

// divide splits a face that has points on both sides.
func (w *splitter) divide(face poly.Polygon) {
	s := w.soup
	ring := s.Ring(face)
	if len(ring) == 3 && !w.points.anyOnPlane() {
		w.divideTriangle(face, ring)
		return
	}
	lastFront, lastBack, convex := departures(ring, w.points.side)
	if !convex {
		// Rounding can leave a nearly coplanar face weaving through the plane. Triangles can't.
		for _, triangle := range s.AppendTriangles(nil, face, w.blade.Slack) {
			triangle.Side = w.points.sidesOf(s.Ring(triangle))
			w.place(triangle)
		}
		return
	}
	down := w.exit(ring, lastFront)
	up := w.exit(ring, lastBack)
	w.splits = append(w.splits, split{face, int32(len(s.Faces)), [2]int32{down.Point, up.Point}})
	w.addHalf(face, front, up, lastBack, lastFront, down)
	face.Break = false
	w.addHalf(face, back, down, lastFront, lastBack, up)
}

// divideTriangle is the usual case: one corner, the tip, is alone on its side.
func (w *splitter) divideTriangle(face poly.Polygon, ring []poly.Corner) {
	s, side := w.soup, w.points.side
	a, b, c := side[ring[0].Point], side[ring[1].Point], side[ring[2].Point]
	tipSide := a ^ b ^ c
	tip := int(^(b^tipSide)&1 + ^(c^tipSide)&1*2) // found with no branch, since it is unpredictable
	next := after(tip, 3)
	last := after(next, 3)
	leave := w.exit(ring, tip)
	enter := w.exit(ring, last)
	start := int32(len(s.Corners))
	s.Corners = append(s.Corners, enter, ring[tip], leave, leave, ring[next], ring[last], enter)
	ahead := poly.Polygon{Start: start, End: start + 3, Material: face.Material}
	behind := poly.Polygon{Start: start + 3, End: start + 7, Material: face.Material}
	if tipSide == back {
		ahead, behind = behind, ahead
		enter, leave = leave, enter
	}
	ahead.Side, behind.Side = front, back
	ahead.Break = face.Break
	half := int32(len(s.Faces))
	s.Faces = append(s.Faces, ahead, behind)
	w.splits = append(w.splits, split{face, half, [2]int32{leave.Point, enter.Point}})
	w.touching = append(w.touching, half, half+1)
}

// departures returns the last corner on each side before the ring passes to the other, if it passes just twice.
func departures(ring []poly.Corner, sides []uint8) (lastFront, lastBack int, ok bool) {
	last := len(ring) - 1
	for sides[ring[last].Point] == on {
		last--
	}
	passes, lastSide := 0, sides[ring[last].Point]
	for i, c := range ring {
		side := sides[c.Point]
		if side == on {
			continue
		}
		if side != lastSide {
			passes++
			if side == back {
				lastFront = last
			} else {
				lastBack = last
			}
		}
		last, lastSide = i, side
	}
	return lastFront, lastBack, passes == 2
}

// after returns the index that follows i in a ring of n.
func after(i, n int) int {
	if i+1 == n {
		return 0
	}
	return i + 1
}

// exit returns the corner at which the ring reaches the plane after corner i.
func (w *splitter) exit(ring []poly.Corner, i int) poly.Corner {
	low, high := ring[i], ring[after(i, len(ring))]
	if w.points.side[high.Point] == on {
		return high
	}
	if low.Point > high.Point {
		low, high = high, low
	}
	made := w.crossings.find(low, high)
	if made.Vertex != none {
		return made
	}
	share := w.points.share(low.Point, high.Point)
	if made.Point == none {
		made.Point = w.soup.LerpPoint(low.Point, high.Point, share)
		w.points.side = append(w.points.side, on)
	}
	return w.crossings.add(w.soup, low, high, made.Point, share)
}

// addHalf adds the face that runs from enter, over the corners after from up to last, to leave.
func (w *splitter) addHalf(face poly.Polygon, side uint8, enter poly.Corner, from, last int, leave poly.Corner) {
	s := w.soup
	ring := s.Ring(face)
	face.Side = side
	face.Start = int32(len(s.Corners))
	first := after(from, len(ring))
	if ring[first] != enter {
		s.Corners = append(s.Corners, enter)
	}
	if first <= last {
		s.Corners = append(s.Corners, ring[first:last+1]...)
	} else {
		s.Corners = append(s.Corners, ring[first:]...)
		s.Corners = append(s.Corners, ring[:last+1]...)
	}
	s.Corners = append(s.Corners, leave)
	face.End = int32(len(s.Corners))
	w.addTouching(face)
}
