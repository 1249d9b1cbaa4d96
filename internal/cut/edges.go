package cut

import (
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/internal/sets"
)

// half is a face's edge that lies in the plane.
type half struct {
	poly.HalfEdge
	from, to int32 // points
	next     int32 // another half with the same lower point
	side     uint8
	taken    bool
}

// edge is a step of the section's outline, which has the solid on its left as seen from the front.
type edge struct {
	from, to   int32 // points
	start, end stop
	next       int32 // another edge from the same point
	used       bool
}

// stop is a point of the outline, with a corner there on each side of the plane.
type stop struct{ point, front, back int32 }

// findEdges collects the edges along which the two sides of the surface meet.
func (k *Knife) findEdges() {
	s := &k.soup
	k.halves, k.edges = k.halves[:0], k.edges[:0]
	if k.reached&on == 0 { // then each edge is the one that closes both halves of a split face
		k.edges = sets.Resize(k.edges, len(k.splits))
		for i := range k.splits {
			split, e := &k.splits[i], &k.edges[i]
			ahead, behind := &s.Faces[split.half], &s.Faces[split.half+1]
			e.from, e.to, e.used = split.ends[0], split.ends[1], false
			e.start, e.end = stop{e.from, ahead.End - 1, behind.Start}, stop{e.to, ahead.Start, behind.End - 1}
		}
		return
	}
	k.head = sets.Filled(k.head, len(s.Points), none)
	for _, f := range k.touching {
		face := &s.Faces[f]
		from := face.End - 1
		for to := face.Start; to < face.End; from, to = to, to+1 {
			if a, b := s.Corners[from].Point, s.Corners[to].Point; k.side[a]&k.side[b] == on {
				k.halves = append(k.halves, half{poly.HalfEdge{Face: f, From: from, To: to}, a, b, k.head[min(a, b)], face.Side, false})
				k.head[min(a, b)] = int32(len(k.halves) - 1)
			}
		}
	}
	var room [8]*half
	for i := len(k.halves) - 1; i >= 0; i-- {
		if k.halves[i].taken {
			continue
		}
		along, upper := room[:0], max(k.halves[i].from, k.halves[i].to)
		for at := int32(i); at != none; at = k.halves[at].next {
			if h := &k.halves[at]; max(h.from, h.to) == upper {
				along, h.taken = append(along, h), true
			}
		}
		k.pair(along)
	}
}

// pair matches up the halves that run along one edge.
func (k *Knife) pair(along []*half) {
	if len(along) == 2 && along[0].side == along[1].side {
		if a, b := along[0], along[1]; a.from == b.to && k.reflex(a, b) {
			k.slit(a, b)
		}
		return
	}
	// Pairs on one side need no cap, so they go first.
	for _, sameSide := range [2]bool{true, false} {
		for i, a := range along {
			for j := i + 1; a != nil && j < len(along); j++ {
				if b := along[j]; b != nil && a.from == b.to && (a.side == b.side) == sameSide {
					if !sameSide {
						k.addEdge(a, b)
					}
					along[i], along[j], a = nil, nil, nil
				}
			}
		}
	}
}

func (k *Knife) addEdge(ahead, behind *half) {
	if ahead.side == back {
		ahead, behind = behind, ahead
	}
	k.edges = append(k.edges, edge{
		from: ahead.from, to: ahead.to,
		start: stop{ahead.from, ahead.From, behind.To}, end: stop{ahead.to, ahead.To, behind.From},
	})
}

// reflex reports whether two faces form a groove whose floor just reaches the plane.
func (k *Knife) reflex(a, b *half) bool {
	s := &k.soup
	first, second := s.Faces[a.Face], s.Faces[b.Face]
	if k.sidesOfRing(s.Ring(first)) == on || k.sidesOfRing(s.Ring(second)) == on {
		return false
	}
	return s.AreaVector(first).Cross(s.AreaVector(second)).Dot(s.At(a.to).Sub(s.At(a.from))) < 0
}

// slit runs the outline both ways along a groove, whose banks would otherwise
// stay joined with no thickness. Spare corners stand in for the other side, which has no edge there.
func (k *Knife) slit(a, b *half) {
	s := &k.soup
	from, to := int32(len(s.Corners)), int32(len(s.Corners)+1)
	s.Corners = append(s.Corners, s.Corners[a.From], s.Corners[a.To])
	other := (front | back) &^ a.side
	k.addEdge(a, &half{HalfEdge: poly.HalfEdge{From: to, To: from}, from: a.to, to: a.from, side: other})
	k.addEdge(b, &half{HalfEdge: poly.HalfEdge{From: from, To: to}, from: a.from, to: a.to, side: other})
}
