package draco

import "slices"

// none is the corner across an open edge.
const none = -1

// cornerTable says how faces join (Rossignac, Safonova and Szymczak 2001). Face f has the corners 3f, 3f+1 and 3f+2.
// Opposite corners come in pairs, so swinging about a vertex ends at an open edge or where it began.
type cornerTable struct {
	vertex   []int32 // by corner
	opposite []int32 // by corner
	leftmost []int32 // by vertex: where its fan of corners starts, or none if it has been merged with another
}

func next(c int32) int32 {
	if uint32(c)%3 == 2 {
		return c - 2
	}
	return c + 1
}

func previous(c int32) int32 {
	if uint32(c)%3 == 0 {
		return c + 2
	}
	return c - 1
}

// left returns the corner of the same vertex in the next face to the left, or none.
func (t *cornerTable) left(c int32) int32 {
	if across := t.opposite[next(c)]; across != none {
		return next(across)
	}
	return none
}

func (t *cornerTable) right(c int32) int32 {
	if across := t.opposite[previous(c)]; across != none {
		return previous(across)
	}
	return none
}

func (t *cornerTable) onBoundary(vertex int32) bool { return t.left(t.leftmost[vertex]) == none }

// rightwards yields a corner and those to its right, until the fan ends or closes.
func (t *cornerTable) rightwards(first int32) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		for c := first; c != none && yield(c); {
			if c = t.right(c); c == first {
				return
			}
		}
	}
}

// fan visits the corners of a vertex: one, those to its left, and then any that remain on its right.
type fan struct {
	first, corner int32 // the second is none at the end
	turnedBack    bool
}

func (f *fan) advance(t *cornerTable) {
	if f.turnedBack {
		f.corner = t.right(f.corner)
		return
	}
	switch f.corner = t.left(f.corner); f.corner {
	case f.first:
		f.corner = none
	case none:
		f.corner, f.turnedBack = t.right(f.first), true
	}
}

// sound reports whether each vertex's corners make one fan, which is all that later stages rely on.
func (t *cornerTable) sound() bool {
	corners := 0
	for vertex, first := range t.leftmost {
		for c := range t.rightwards(first) {
			if t.vertex[c] != int32(vertex) {
				return false
			}
			corners++
		}
	}
	return corners == len(t.vertex)
}

// cutAlong returns the table with some edges opened, and a vertex for each fan that this leaves.
func (t *cornerTable) cutAlong(seams flags) *cornerTable {
	cut := &cornerTable{vertex: make([]int32, len(t.vertex)), opposite: slices.Clone(t.opposite), leftmost: make([]int32, 0, len(t.leftmost))}
	for c, across := range t.opposite {
		if across > int32(c) && seams.next() {
			cut.opposite[c], cut.opposite[across] = none, none
		}
	}
	for _, start := range t.leftmost {
		if start == none {
			continue
		}
		first := start
		for c := cut.left(start); c != none; c = cut.left(c) {
			if first = c; c == start {
				break
			}
		}
		for c := range t.rightwards(first) {
			if c == first || cut.opposite[next(c)] == none {
				cut.leftmost = append(cut.leftmost, c)
			}
			cut.vertex[c] = int32(len(cut.leftmost) - 1)
		}
	}
	return cut
}

// points numbers each run of a vertex's corners that no seam parts, and returns the point of each corner.
func (t *cornerTable) points(seamed []*cornerTable) (points []int32, count int) {
	points = make([]int32, len(t.vertex))
	for vertex, first := range t.leftmost {
		if first != none && !t.onBoundary(int32(vertex)) {
			first = t.pastASeam(first, seamed)
		}
		before := int32(none)
		for c := range t.rightwards(first) {
			if c == first || slices.ContainsFunc(seamed, func(s *cornerTable) bool { return s.vertex[c] != s.vertex[before] }) {
				count++
			}
			points[c], before = int32(count-1), c
		}
	}
	return points, count
}

// pastASeam returns a corner that starts a run in a closed fan.
func (t *cornerTable) pastASeam(first int32, seamed []*cornerTable) int32 {
	for _, s := range seamed {
		for c := range t.rightwards(first) {
			if s.vertex[c] != s.vertex[first] {
				return c
			}
		}
	}
	return first
}
