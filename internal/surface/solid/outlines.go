package solid

import (
	"math"
	"slices"
)

// A cartoon's outline is a swollen copy of it in another colour, which faces in and so shows only around the edge.
// It bounds no matter. Turned or thickened, it would hide the model.

// outlineGap is how far an outline may stand off, as a share of the square root of its area.
const outlineGap = 0.05

// withoutOutlines returns the other shells, and a view of those and the sheets.
func (m *maker) withoutOutlines(shells, sheets []*shell, model *view) ([]*shell, *view) {
	count := len(shells)
	if count < 2 || len(m.Finishes) < 2 || !slices.ContainsFunc(model.faces, func(f face) bool { return f.material != model.faces[0].material }) {
		return shells, model
	}
	// Scraps of an outline, over a brick or a tile, can be known only by its ink.
	outlines := map[*shell]bool{}
	inked := make([]float64, len(m.Finishes)) // per material: its area in outlines, less that in the rest
	for _, s := range shells {
		outlines[s] = model.isOutline(s.faces)
		for i := range s.faces {
			area := m.shape(&s.faces[i]).AreaVector().Len()
			if !outlines[s] {
				area = -area
			}
			inked[s.faces[i].material] += area
		}
	}
	shells = slices.DeleteFunc(shells, func(s *shell) bool {
		inInk := !slices.ContainsFunc(s.faces, func(f face) bool { return inked[f.material] <= 0 })
		outline := outlines[s] || inInk && m.measureFrom(m.boxOf(s.faces).Centre(), s.faces).volume < 0
		if outline {
			m.did(Dropped, m.placeOf(s.faces))
		}
		return outline
	})
	if len(shells) == count {
		return shells, model
	}
	faces := facesOf(shells)
	for _, s := range sheets {
		faces = append(append(faces, s.faces...), s.back...)
	}
	return shells, &view{maker: m, faces: faces}
}

// isOutline reports whether a shell faces in, at other faces just ahead of nearly all of it, and has no solid behind it.
func (v *view) isOutline(faces []face) bool {
	const count, mostBare = 16, 3
	size := v.measureFrom(v.boxOf(faces).Centre(), faces)
	// What mostly faces one way may be a mere underside, unless it covers the model.
	if size.volume >= 0 || size.facing.Len() > size.area/2 && size.area < 0.45*v.area() {
		return false
	}
	gap, bare := float64(outlineGap*math.Sqrt(size.area)), 0
	for _, s := range v.samples(faces, count) {
		covered := func(i int) bool {
			f := &v.faces[i]
			return f.material != s.material && v.normal(f).Dot(s.normal) < -0.5 && v.normal(f).Dot(s.at.Sub(v.At(f.points[0]))) > 0
		}
		if v.touching(s.at, gap, covered) == none {
			bare++
		}
		if bare > mostBare {
			return false
		}
	}
	return !v.enclosed(faces)
}
