package cut

import (
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// ungluer parts the two sides, by giving the back a copy of each point on the plane.
type ungluer struct {
	twinOf []int32 // per point
}

// unglue returns how many copies it made.
func (u *ungluer) unglue(s *poly.Soup, points *classification, touching []int32, stops []stop, r *reach) (copies int) {
	classified := int32(len(points.side)) // later points are copies at pinches, which are apart already
	u.twinOf = sets.Filled(u.twinOf, len(points.side), none)
	moveToTwin := func(corner int32) {
		point := s.Corners[corner].Point
		if point >= classified || points.side[point] != on || r.spares(point) {
			return
		}
		if u.twinOf[point] == none {
			u.twinOf[point] = s.CopyPoint(point)
			copies++
		}
		s.Corners[corner].Point = u.twinOf[point]
	}
	for _, f := range touching {
		face := &s.Faces[f]
		if face.Side != back {
			continue
		}
		for corner := face.Start; corner < face.End; corner++ {
			moveToTwin(corner)
		}
	}
	for _, at := range stops {
		moveToTwin(at.back) // a slit's spare corners are in no face
	}
	return copies
}

// unglueSplits is the usual case: the only points on the plane are those that splitting made, at both ends of each half.
func unglueSplits(s *poly.Soup, points *classification, splits []split) (copies int) {
	firstMade := len(points.distance)
	copies = len(s.Points) - firstMade
	s.CopyPoints(firstMade)
	for i := range splits {
		behind := &s.Faces[splits[i].half+1]
		s.Corners[behind.Start].Point += int32(copies)
		s.Corners[behind.End-1].Point += int32(copies)
	}
	return copies
}

// fans groups the corners at points where the outline touches itself.
type fans struct {
	slot    map[int32]int32 // by corner
	corners []int32
	forest  sets.Forest
}

func (f *fans) add(corner int32) int32 {
	slot, found := f.slot[corner]
	if !found {
		slot = int32(len(f.corners))
		f.slot[corner] = slot
		f.corners = append(f.corners, corner)
		f.forest = append(f.forest, slot)
	}
	return slot
}

func (f *fans) join(a, b int32) {
	first := f.add(a)
	second := f.add(b)
	f.forest.Join(first, second)
}

// ungluePinches gives each fan of faces and caps around such a point its own
// copy, so that parts which would only touch there come apart.
func ungluePinches(s *poly.Soup, chains *chainer, touching []int32, r *reach) {
	isPinch := func(point int32) bool { return chains.isPinch(point) && !r.spares(point) }
	f := fans{slot: map[int32]int32{}}
	severed := f.joinAcrossCaps(chains, isPinch)
	f.joinAcrossEdges(s, touching, severed, isPinch)
	for slot, corner := range f.corners {
		root := f.forest.Root(int32(slot))
		if int(root) == slot {
			s.Corners[corner].Point = s.CopyPoint(s.Corners[corner].Point)
		} else {
			s.Corners[corner].Point = s.Corners[f.corners[root]].Point
		}
	}
}

// joinAcrossCaps joins the corners that follow each other along the outline. It returns the corners whose outgoing edge is on it.
func (f *fans) joinAcrossCaps(chains *chainer, isPinch func(point int32) bool) (severed map[int32]bool) {
	severed = map[int32]bool{}
	for i, at := range chains.path {
		if at == none {
			continue
		}
		e := &chains.edges[at]
		severed[e.from.front], severed[e.to.back] = true, true
		if !isPinch(e.to.point) {
			continue
		}
		next := e.to
		if chains.path[i+1] != none {
			next = chains.edges[chains.path[i+1]].from
		}
		f.join(e.to.front, next.front)
		f.join(e.to.back, next.back)
	}
	return severed
}

// joinAcrossEdges joins the corners of faces that share an edge which is not severed.
func (f *fans) joinAcrossEdges(s *poly.Soup, touching []int32, severed map[int32]bool, isPinch func(point int32) bool) {
	type spoke struct {
		point, other int32
		side         uint8
	}
	spokes := map[spoke]int32{}
	for _, t := range touching {
		face := s.Faces[t]
		from := face.End - 1
		for to := face.Start; to < face.End; from, to = to, to+1 {
			for _, ends := range [2][2]int32{{from, to}, {to, from}} {
				key := spoke{s.Corners[ends[0]].Point, s.Corners[ends[1]].Point, face.Side}
				if !isPinch(key.point) {
					continue
				}
				f.add(ends[0])
				if severed[from] {
					continue
				}
				earlier, found := spokes[key]
				if found {
					f.join(earlier, ends[0])
				}
				spokes[key] = ends[0]
			}
		}
	}
}
