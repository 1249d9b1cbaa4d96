package draco

import "slices"

// order is the sequence in which some attributes' values are stored: an entry for each vertex, as a walk meets it.
type order struct {
	table   *cornerTable // nil with sequential faces, where each point is an entry
	corners []int32      // by entry: where the walk met it
	entries []int32      // by corner
}

func (o *order) fanOf(entry int32) fan { return fan{first: o.corners[entry], corner: o.corners[entry]} }

// walker goes from face to face. A corner stands for its face, entered across the edge opposite it.
type walker struct {
	*cornerTable
	corners []int32
	entries []int32 // by vertex, or none
	visited []bool  // by face
	stacks  [3][]int32
	reached []bool // by vertex: a face that could predict it has been met
}

func walk(t *cornerTable, byDegree bool) order {
	w := walker{
		cornerTable: t, corners: make([]int32, 0, len(t.leftmost)),
		entries: slices.Repeat([]int32{none}, len(t.leftmost)), visited: make([]bool, len(t.vertex)/3),
	}
	from := w.depthFirst
	if byDegree {
		from, w.reached = w.bestPredictedFirst, make([]bool, len(t.leftmost))
	}
	for face := range w.visited {
		if corner := int32(3 * face); !w.visited[face] {
			w.meet(corner + 1)
			w.meet(corner + 2)
			from(corner)
		}
	}
	entries := make([]int32, len(t.vertex))
	for corner, vertex := range t.vertex {
		entries[corner] = w.entries[vertex]
	}
	return order{t, w.corners, entries}
}

// meet gives a corner's vertex an entry, and reports whether it is new.
func (w *walker) meet(corner int32) bool {
	entry := &w.entries[w.vertex[corner]]
	if *entry != none {
		return false
	}
	*entry = int32(len(w.corners))
	w.corners = append(w.corners, corner)
	return true
}

func (w *walker) unvisited(corner int32) bool { return corner != none && !w.visited[uint32(corner)/3] }

func (w *walker) depthFirst(first int32) {
	stack := &w.stacks[0]
	*stack = append(*stack, first)
	for len(*stack) > 0 {
		for c := pop(stack); w.unvisited(c); {
			w.visited[c/3] = true
			right, left := w.opposite[next(c)], w.opposite[previous(c)]
			switch {
			case w.meet(c) && !w.onBoundary(w.vertex[c]): // the way round the new vertex leads to the left face
				c = right
			case !w.unvisited(right):
				c = left
			default:
				if w.unvisited(left) {
					*stack = append(*stack, left)
				}
				c = right
			}
		}
	}
}

// bestPredictedFirst puts off each vertex for as long as it can, so that more faces can predict it.
func (w *walker) bestPredictedFirst(first int32) {
	w.stacks[0] = append(w.stacks[0], first)
	for best := 0; best < len(w.stacks); {
		if len(w.stacks[best]) == 0 {
			best++
			continue
		}
		for c := pop(&w.stacks[best]); w.unvisited(c); {
			w.visited[c/3] = true
			w.meet(c)
			right, left := w.opposite[next(c)], w.opposite[previous(c)]
			c = none
			for _, side := range [2]int32{left, right} {
				if !w.unvisited(side) {
					continue
				}
				rank := w.rank(side)
				if rank <= best && (side == right || !w.unvisited(right)) {
					c = side
					continue
				}
				w.stacks[rank] = append(w.stacks[rank], side)
				best = min(best, rank)
			}
		}
	}
}

// rank is lowest for a face that adds no vertex, and highest for the first that could predict one.
func (w *walker) rank(corner int32) int {
	vertex := w.vertex[corner]
	switch {
	case w.entries[vertex] != none:
		return 0
	case w.reached[vertex]:
		return 1
	}
	w.reached[vertex] = true
	return 2
}
