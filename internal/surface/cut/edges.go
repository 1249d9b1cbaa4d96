package cut

import (
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// edge is a step of the section's outline, which has the solid on its left as seen from the front.
type edge struct{ from, to stop }

// stop is a point of the outline, with a corner there on each side of the plane.
type stop struct{ point, front, back int32 }

// halfEdge is a face's edge that lies in the plane.
type halfEdge struct {
	poly.HalfEdge
	tail, head int32 // the points of From and To
	next       int32 // in its bucket
	side       uint8
	taken      bool
}

// edgeFinder collects the edges along which the two sides of the surface meet.
type edgeFinder struct {
	edges   []edge
	halves  []halfEdge
	buckets edgeBuckets
}

// find takes a soup that has been split. The edges last until the next call.
func (w *edgeFinder) find(s *poly.Soup, points *classification, splits []split, touching []int32) []edge {
	if !points.anyOnPlane() {
		return w.edgesOfSplits(s, splits)
	}
	w.edges = w.edges[:0]
	w.collectHalves(s, points.side, touching)
	var room [8]*halfEdge
	for i := len(w.halves) - 1; i >= 0; i-- {
		last := &w.halves[i]
		if last.taken {
			continue
		}
		along := room[:0]
		for at := int32(i); at != none; at = w.halves[at].next {
			h := &w.halves[at]
			if h.tail == last.tail && h.head == last.head || h.tail == last.head && h.head == last.tail {
				along = append(along, h)
				h.taken = true
			}
		}
		if len(along) != 2 || along[0].side != along[1].side {
			w.pair(along)
		} else if along[0].tail == along[1].head && isGroove(s, points, along[0], along[1]) {
			w.slit(s, along[0], along[1])
		}
	}
	return w.edges
}

// edgesOfSplits is the usual case, in which each edge is the one that closes both halves of a split face.
func (w *edgeFinder) edgesOfSplits(s *poly.Soup, splits []split) []edge {
	w.edges = sets.Resize(w.edges, len(splits))
	for i := range splits {
		split, e := &splits[i], &w.edges[i]
		ahead, behind := &s.Faces[split.half], &s.Faces[split.half+1]
		e.from = stop{split.ends[0], ahead.End - 1, behind.Start}
		e.to = stop{split.ends[1], ahead.Start, behind.End - 1}
	}
	return w.edges
}

func (w *edgeFinder) collectHalves(s *poly.Soup, sides []uint8, touching []int32) {
	w.halves = w.halves[:0]
	w.buckets.reset(len(touching) + len(s.Points)/2)
	for _, f := range touching {
		face := &s.Faces[f]
		from := face.End - 1
		for to := face.Start; to < face.End; from, to = to, to+1 {
			tail, head := s.Corners[from].Point, s.Corners[to].Point
			if sides[tail]&sides[head] != on {
				continue
			}
			bucket := w.buckets.of(min(tail, head), max(tail, head))
			w.halves = append(w.halves, halfEdge{
				HalfEdge: poly.HalfEdge{Face: f, From: from, To: to}, tail: tail, head: head, next: *bucket, side: face.Side,
			})
			*bucket = int32(len(w.halves) - 1)
		}
	}
}

// pair matches up the halves that run along one edge. Pairs on one side need no cap, so they go first.
func (w *edgeFinder) pair(along []*halfEdge) {
	for _, sameSide := range [2]bool{true, false} {
		for i, a := range along {
			for j := i + 1; along[i] != nil && j < len(along); j++ {
				b := along[j]
				if b == nil || a.tail != b.head || (a.side == b.side) != sameSide {
					continue
				}
				if !sameSide {
					w.add(a, b)
				}
				along[i], along[j] = nil, nil
			}
		}
	}
}

func (w *edgeFinder) add(ahead, behind *halfEdge) {
	if ahead.side == back {
		ahead, behind = behind, ahead
	}
	w.edges = append(w.edges, edge{stop{ahead.tail, ahead.From, behind.To}, stop{ahead.head, ahead.To, behind.From}})
}

// isGroove reports whether two faces meet in a reflex edge that just reaches the plane.
func isGroove(s *poly.Soup, points *classification, a, b *halfEdge) bool {
	first, second := s.Faces[a.Face], s.Faces[b.Face]
	if points.sidesOf(s.Ring(first)) == on || points.sidesOf(s.Ring(second)) == on {
		return false
	}
	return s.AreaVector(first).Cross(s.AreaVector(second)).Dot(s.At(a.head).Sub(s.At(a.tail))) < 0
}

// slit runs the outline both ways along a groove, whose banks would otherwise
// stay joined with no thickness. Spare corners stand in for the other side, which has no edge there.
func (w *edgeFinder) slit(s *poly.Soup, a, b *halfEdge) {
	from, to := int32(len(s.Corners)), int32(len(s.Corners)+1)
	s.Corners = append(s.Corners, s.Corners[a.From], s.Corners[a.To])
	other := bothSides &^ a.side
	w.add(a, &halfEdge{HalfEdge: poly.HalfEdge{From: to, To: from}, tail: a.head, head: a.tail, side: other})
	w.add(b, &halfEdge{HalfEdge: poly.HalfEdge{From: from, To: to}, tail: a.tail, head: a.head, side: other})
}
