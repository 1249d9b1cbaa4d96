package solid

import "slices"

// longestStub is how large a stub may be, as a share of the model's diagonal.
const longestStub = 0.05

// withoutStubs cuts off the open ends of bars and posts that come out through the back of a thickened sheet.
// The artist left them open because they end in the wall, which was taken to be thicker than it is now.
func (m *maker) withoutStubs(faces []face) []face {
	var kept, others []face
	if !slices.ContainsFunc(faces, func(f face) bool { return f.isBack() }) {
		return faces
	}
	for _, f := range faces {
		if f.isBack() {
			kept = append(kept, f)
		} else {
			others = append(others, f)
		}
	}
	for _, s := range m.findShells(others) {
		if !m.isStub(s) {
			kept = append(kept, s.faces...)
		}
	}
	if len(kept) == len(faces) {
		return faces
	}
	for _, s := range m.findShells(kept) {
		for _, loop := range s.loops() {
			o := m.outline(s, loop)
			for _, f := range m.dress(&hole{loops: []outline{o}, triangles: m.span(nil, o)}) {
				f.role = backing
				kept = append(kept, f)
			}
		}
	}
	return kept
}

func (f *face) isBack() bool { return f.role == backing || f.role == walling }

// isStub reports whether some faces are small, stand on one flat loop, and end in a filling.
func (m *maker) isStub(s *shell) bool {
	if len(s.rim) == 0 || m.boxOf(s.faces).Size().Len() > longestStub*m.box.Size().Len() {
		return false
	}
	loops := s.loops()
	foot := m.outline(s, loops[0])
	_, flat := foot.plane(m.slack)
	end := slices.DeleteFunc(slices.Clone(s.faces), func(f face) bool { return f.role != filling })
	return len(loops) == 1 && flat && m.measure(end).facing.Dot(foot.facing()) < -0.5*foot.facing().Len2()
}
