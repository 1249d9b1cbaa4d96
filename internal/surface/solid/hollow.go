package solid

import (
	"math"
	"slices"
)

// A solid's core is all of it that lies deeper than the wall. Taking that out leaves the outer surface as it is.

// hollow adds a cavity to each solid that has room for one. The faces must be merged.
func (m *maker) hollow(faces []face) []face {
	var solids, roomy, cavities []*shell
	for _, s := range m.findShells(faces) {
		size, volume := m.boxOf(s.faces).Size(), m.measure(s.faces).volume
		if volume < 0 {
			cavities = append(cavities, s)
			continue
		}
		solids = append(solids, s)
		if min(size.X, size.Y, size.Z) > 2*m.Wall && volume > 4*m.Wall*m.Wall*m.Wall {
			roomy = append(roomy, s)
		}
	}
	outside := &view{maker: m, faces: faces}
	var cores []*shell
	left := LeftFull
	if len(roomy) > 0 {
		core, ok := m.core(facesOf(slices.Concat(roomy, cavities)), outside)
		if !ok {
			left = LeftIntricate
		}
		cores = m.trueCores(core, cavities, outside)
	}

	owners := make([]*shell, 0, len(faces))
	for _, s := range solids {
		owners = append(owners, slices.Repeat([]*shell{s}, len(s.faces))...)
	}
	skins := &view{maker: m, faces: facesOf(solids)}
	hollowed := map[*shell]bool{}
	for _, core := range cores {
		nearest, _ := skins.depth(m.placeOf(core.faces), math.MaxFloat32)
		hollowed[owners[nearest]] = true
	}
	for _, s := range solids {
		if hollowed[s] {
			m.did(Hollowed, m.placeOf(s.faces))
		} else {
			m.Note(left, m.placeOf(s.faces))
		}
	}
	return append(faces, m.reversed(m.prune(facesOf(cores)))...)
}

// core moves the faces inward where they are large beside the wall, which keeps edges sharp and triangles few.
// Small faces would cross each other without end, so there it follows the depth through a grid.
func (m *maker) core(faces []face, outside *view) (core []face, ok bool) {
	cell := min(0.7*m.Wall, m.boxOf(faces).Size().Largest()/24)
	cells := m.measure(faces).area / (cell * cell)
	effort := 30 + int(min(cells/1000, 1e6)) // about what the grid would cost
	if cells > 8*float64(len(faces)) || len(faces) < fewFaces {
		core, ok = m.inset(faces, effort, outside)
	}
	if ok || cells >= mostCells {
		return core, ok
	}
	return m.contour(cell, outside), true
}

// trueCores drops the parts of a core that lie outside the solid, are mere crumbs, or are lumps afloat in it.
func (m *maker) trueCores(core []face, cavities []*shell, outside *view) []*shell {
	shells := slices.DeleteFunc(m.findShells(core), func(s *shell) bool { return !outside.holds(m.placeOf(s.faces)) })
	largest := 0.0
	for _, s := range shells {
		largest = max(largest, m.measure(s.faces).volume)
	}
	return slices.DeleteFunc(shells, func(s *shell) bool {
		size := m.measure(s.faces)
		if size.volume >= 0 {
			return size.volume <= max(min(m.Wall*m.Wall*m.Wall, largest/100), 16*m.slack*size.area)
		}
		// The wall around a cavity that was there before must stay.
		lump := &view{maker: m, faces: s.faces}
		return !slices.ContainsFunc(cavities, func(c *shell) bool { return lump.winding(m.placeOf(c.faces), 0) < -0.5 })
	})
}
