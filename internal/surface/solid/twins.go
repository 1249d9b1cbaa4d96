package solid

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/halfedge"
)

// Twins are faces that lie back to back on the same points: a sheet that is to be seen from both
// sides, or the wall between two solids. They enclose nothing, so a merge would lose them.

// flatCosine is how nearly two triangles must agree to be taken for the halves of a quad.
const flatCosine = 0.8

// partTwins returns the faces that have no twin, and the two-sided sheets that the others make.
func (m *maker) partTwins(faces []face) (single []face, sheets []*shell) {
	corners := cornersOf(faces)
	twinOf, crowded := m.findTwins(faces, corners)
	if !slices.ContainsFunc(twinOf, func(twin int32) bool { return twin != none }) {
		return faces, nil
	}

	// Each side of a sheet goes on across an edge that only one other pair of twins shares.
	var sides sets.Forest
	sides.Reset(len(faces))
	unit := func(f int32) int32 { return twinOf[twinOf[f]] } // the same for both halves of a quad
	for f, twin := range twinOf {
		if twin != none {
			sides.Join(int32(f), unit(int32(f)))
		}
	}
	for _, halves := range crowded {
		if len(halves) != 4 || slices.ContainsFunc(halves, func(h int32) bool { return twinOf[h/3] == none }) {
			continue
		}
		for _, h := range halves[1:] {
			f, g := halves[0]/3, h/3
			// A Möbius strip must keep one seam.
			if corners[h] != corners[halves[0]] && sides.Root(f) != sides.Root(twinOf[g]) {
				sides.Join(f, g)
				sides.Join(twinOf[f], twinOf[g])
			}
		}
	}

	// Twins that go on into other faces back to back are only a part of two walls, which must stay whole.
	inWall := map[int32]bool{}
	for _, halves := range crowded {
		others := slices.DeleteFunc(slices.Clone(halves), func(h int32) bool { return twinOf[h/3] != none })
		if len(others) != 2 || !m.backToBack(&faces[others[0]/3], &faces[others[1]/3]) {
			continue
		}
		for _, h := range halves {
			if twin := twinOf[h/3]; twin != none {
				inWall[sides.Root(h/3)], inWall[sides.Root(twin)] = true, true
			}
		}
	}

	sheetOf := map[int32]*shell{}
	for f, twin := range twinOf {
		if twin == none || inWall[sides.Root(int32(f))] {
			single = append(single, faces[f])
			continue
		}
		own, other := sides.Root(int32(f)), sides.Root(twin)
		s := sheetOf[min(own, other)]
		if s == nil {
			s = new(shell)
			sheetOf[min(own, other)] = s
			sheets = append(sheets, s)
		}
		if own < other {
			s.faces = append(s.faces, faces[f])
		} else {
			s.back = append(s.back, faces[f])
		}
	}
	var open []*shell
	for _, s := range sheets {
		s.rim = halfedge.Rim(compact(cornersOf(s.faces)))
		if len(s.rim) > 0 {
			open = append(open, s)
			continue
		}
		// Some exporters give every face a twin. A closed surface's inner side is then no cavity.
		if m.measure(s.faces).volume < 0 {
			s.faces = s.back
		}
		single = append(single, s.faces...)
		m.did(Merged, m.placeOf(s.faces))
	}
	return single, open
}

// findTwins returns each face's twin or none, and the edges with more than two faces. The two sides
// of a quad may be split along different diagonals; both halves of each then name one half of the other.
func (m *maker) findTwins(faces []face, corners []int32) (twinOf []int32, crowded [][]int32) {
	twinOf = sets.Filled(twinOf, len(faces), none)
	apex := func(h int32) int32 { return corners[halfedge.Prev(h)] }
	across := sets.Filled([]int32(nil), len(corners), none) // each half's opposite, on an edge with just two
	var edges [][]int32                                     // those where a face may meet its twin
	halfedge.Edges(corners, func(halves []int32) {
		switch {
		case len(halves) > 2:
			crowded = append(crowded, halves)
			edges = append(edges, halves)
		case halfedge.Excess(corners, halves) == 0:
			across[halves[0]], across[halves[1]] = halves[1], halves[0]
			if m.shape(&faces[halves[0]/3]).AreaVector().Dot(m.shape(&faces[halves[1]/3]).AreaVector()) < 0 {
				edges = append(edges, halves)
			}
		}
	})
	// otherHalf returns the triangle that makes a flat quad with h's, across the given edge and with the given point.
	otherHalf := func(diagonal, point int32) int32 {
		g := across[diagonal]
		if g == none || apex(g) != point || twinOf[g/3] != none || m.normal(&faces[g/3]).Dot(m.normal(&faces[diagonal/3])) < flatCosine {
			return none
		}
		return g / 3
	}
	match := func(h, g int32) {
		if apex(h) == apex(g) {
			twinOf[h/3], twinOf[g/3] = g/3, h/3
			return
		}
		for _, step := range [2]func(int32) int32{halfedge.Next, halfedge.Prev} {
			front, back := otherHalf(step(h), apex(g)), otherHalf(step(g), apex(h))
			if front != none && back != none && front != back && front != g/3 && back != h/3 {
				twinOf[h/3], twinOf[front] = g/3, g/3
				twinOf[g/3], twinOf[back] = h/3, h/3
				return
			}
		}
	}
	const mostTries = 16 // a book of many pages on one edge would otherwise cost their square
	for _, halves := range edges {
		for i, h := range halves {
			for _, g := range halves[i+1 : min(i+mostTries, len(halves))] {
				if corners[h] != corners[g] && twinOf[h/3] == none && twinOf[g/3] == none {
					match(h, g)
				}
			}
		}
	}
	return twinOf, crowded
}

// twoSided parts a closed shell that encloses nothing into its two sides.
func (m *maker) twoSided(s *shell) *shell {
	var view face
	largest := -1.0
	for _, f := range s.faces {
		if area := m.shape(&f).AreaVector().Len2(); area > largest {
			view, largest = f, area
		}
	}
	sheet := new(shell)
	for _, f := range s.faces {
		if m.normal(&f).Dot(m.normal(&view)) >= 0 {
			sheet.faces = append(sheet.faces, f)
		} else {
			sheet.back = append(sheet.back, f)
		}
	}
	sheet.rim = halfedge.Rim(compact(cornersOf(sheet.faces)))
	return sheet
}

// compact renumbers points from zero, so that work on a small shell doesn't grow with the whole model.
func compact(corners []int32) []int32 {
	numbers := make(map[int32]int32, len(corners)/3)
	for i, point := range corners {
		if _, found := numbers[point]; !found {
			numbers[point] = int32(len(numbers))
		}
		corners[i] = numbers[point]
	}
	return corners
}
