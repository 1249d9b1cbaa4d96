package solid

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/halfedge"
)

// shell is faces that are joined by edges.
type shell struct {
	faces []face
	rim   []int32 // the half-edges of faces that have no opposite
	back  []face  // the other side of a two-sided sheet, which has the opposite rim
	free  bool    // it is a sheet that stays one
	wall  bool    // it is a sheet around a space that can be seen, which must stay open
	lined bool    // it is a solid, and its faces include a cavity's
	layer int32   // where shells go to several parts, the lowest layer has what they share
}

func faceCount(shells []*shell) (count int) {
	for _, s := range shells {
		count += len(s.faces)
	}
	return count
}

func facesOf(shells []*shell) []face {
	faces := make([]face, 0, faceCount(shells))
	for _, s := range shells {
		faces = append(faces, s.faces...)
	}
	return faces
}

// findShells pairs the half-edges, so that solids which touch along an edge are separate shells.
func (m *maker) findShells(faces []face) []*shell { return m.findShellsParting(faces, false) }

// findShellsParting can also part open shells whose rims run together where they stand back to back.
func (m *maker) findShellsParting(faces []face, atFolds bool) []*shell {
	corners := cornersOf(faces)
	var joined sets.Forest
	joined.Reset(len(faces))
	var rim []int32
	var crowded, folds [][]int32
	halfedge.Edges(corners, func(halves []int32) {
		switch {
		case len(halves) > 2:
			crowded = append(crowded, halves)
		case halfedge.Excess(corners, halves) != 0:
			rim = append(rim, halves...)
		case atFolds && m.backToBack(&faces[halves[0]/3], &faces[halves[1]/3]):
			folds = append(folds, halves)
		default:
			joined.Join(halves[0]/3, halves[1]/3)
		}
	})
	for _, halves := range crowded {
		rim = append(rim, m.pairAround(faces, corners, withoutOwnPairs(corners, halves, joined), joined)...)
	}
	if folds != nil {
		rim = m.joinFolds(faces, folds, rim, joined)
	}

	shells := make([]*shell, joined.Number())
	sizes := make([]int, len(shells))
	for _, label := range joined {
		sizes[label]++
	}
	for label, size := range sizes {
		shells[label] = &shell{faces: make([]face, 0, size)}
	}
	local := make([]int32, len(faces))
	for i, label := range joined {
		s := shells[label]
		local[i] = int32(len(s.faces))
		s.faces = append(s.faces, faces[i])
	}
	for _, h := range rim {
		s := shells[joined[h/3]]
		s.rim = append(s.rim, 3*local[h/3]+h%3)
	}
	return shells
}

func (m *maker) backToBack(f, g *face) bool {
	a, b := m.shape(f).AreaVector(), m.shape(g).AreaVector()
	facing := a.Dot(b)
	return facing < 0 && facing*facing > flatShare*a.Len2()*b.Len2()
}

// joinFolds joins the faces on each fold, unless both are of parts that have bulk and are open anyway.
// One filling for both of those would cut their corners. It returns the rim, with the folds that were not joined.
func (m *maker) joinFolds(faces []face, folds [][]int32, rim []int32, joined sets.Forest) []int32 {
	sizes := map[int32]*measure{} // of each open part, by its root
	for _, h := range rim {
		sizes[joined.Root(h/3)] = new(measure)
	}
	for i := range faces {
		if size := sizes[joined.Root(int32(i))]; size != nil {
			facing := m.shape(&faces[i]).AreaVector()
			size.area, size.facing = size.area+facing.Len(), size.facing.Add(facing)
		}
	}
	bulky := func(root int32) bool {
		return sizes[root] != nil && sizes[root].facing.Len() < bulkyShare*sizes[root].area
	}
	var kept [][]int32
	for _, halves := range folds {
		if a, b := joined.Root(halves[0]/3), joined.Root(halves[1]/3); a != b && bulky(a) && bulky(b) {
			rim = append(rim, halves...)
		} else {
			kept = append(kept, halves)
		}
	}
	for _, halves := range kept {
		joined.Join(halves[0]/3, halves[1]/3)
	}
	return rim
}

// withoutOwnPairs leaves out opposite halves that are in one shell already.
func withoutOwnPairs(corners, halves []int32, joined sets.Forest) (left []int32) {
	slices.SortStableFunc(halves, func(a, b int32) int { return cmp.Compare(joined.Root(a/3), joined.Root(b/3)) })
	for _, h := range halves {
		last := len(left) - 1
		if last >= 0 && joined.Root(left[last]/3) == joined.Root(h/3) && corners[left[last]] != corners[h] {
			left = left[:last]
		} else {
			left = append(left, h)
		}
	}
	return left
}

// pairAround goes around an edge, and joins each face to the next one behind it that faces the other way.
// It returns the halves that are left over.
func (m *maker) pairAround(faces []face, corners, halves []int32, joined sets.Forest) (left []int32) {
	if len(halves) < 2 {
		return halves
	}
	from, to := corners[halves[0]], corners[halfedge.Next(halves[0])]
	u, v := m.At(to).Sub(m.At(from)).Unit().Basis()
	angle := func(h int32) float64 {
		// Each face is turned a little towards its back, so that two back to back have air between them.
		const lean = 1e-3
		out := m.At(corners[halfedge.Prev(h)]).Sub(m.At(from))
		out = u.Scale(out.Dot(u)).AddScaled(v, out.Dot(v)).Unit().AddScaled(m.normal(&faces[h/3]), -lean)
		return fmath.Atan2(out.Dot(v), out.Dot(u))
	}
	slices.SortStableFunc(halves, func(a, b int32) int { return cmp.Compare(angle(a), angle(b)) })

	// Going this way around, a solid starts at a half that runs against the edge.
	var starts, ends []int32
	for _, h := range halves {
		switch {
		case corners[h] == to:
			starts = append(starts, h)
		case len(starts) == 0:
			ends = append(ends, h)
		default:
			joined.Join(starts[len(starts)-1]/3, h/3)
			starts = starts[:len(starts)-1]
		}
	}
	for len(starts) > 0 && len(ends) > 0 {
		joined.Join(starts[len(starts)-1]/3, ends[0]/3)
		starts, ends = starts[:len(starts)-1], ends[1:]
	}
	return append(starts, ends...)
}

// ends returns the points of one of the shell's half-edges.
func (s *shell) ends(h int32) (from, to int32) {
	f := &s.faces[h/3]
	return f.points[h%3], f.points[(h+1)%3]
}

// loops chains the rim into loops in which no point repeats. Each runs against
// its half-edges, which is the way that the faces filling it must run.
func (s *shell) loops() (loops [][]int32) {
	arriving := make(map[int32][]int32, len(s.rim))
	for _, h := range s.rim {
		_, to := s.ends(h)
		arriving[to] = append(arriving[to], h)
	}
	var path []int32
	place := map[int32]int{} // where the path leaves each of its points
	for _, first := range s.rim {
		_, point := s.ends(first)
		for len(arriving[point]) > 0 {
			h := arriving[point][0]
			arriving[point] = arriving[point][1:]
			place[point] = len(path)
			path = append(path, h)
			point, _ = s.ends(h)
			start, found := place[point]
			if !found {
				continue
			}
			for _, passed := range path[start:] {
				_, to := s.ends(passed)
				delete(place, to)
			}
			loops = append(loops, slices.Clone(path[start:]))
			path = path[:start]
		}
	}
	return loops
}
