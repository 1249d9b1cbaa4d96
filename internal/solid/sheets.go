package solid

import (
	"slices"

	"github.com/sunder/sunder/internal/geom"
)

// rimSamples is how many places along a sheet's rim are looked at, and looseSamples how many may be free in a held one.
const rimSamples, looseSamples = 16, 1

// sortSheets drops the sheets that are buried in solids, and marks those that are held: set all around in solids or in
// other held sheets, as a pane, a lid or the wall of a hut is. They are meant as part of a solid.
func (m *maker) sortSheets(sheets, solids []*shell) []*shell {
	if len(sheets) == 0 {
		return nil
	}
	closed := &view{maker: m, faces: facesOf(solids)}
	sheets = slices.DeleteFunc(sheets, func(s *shell) bool {
		buried := closed.buries(s)
		if buried {
			m.did(Merged, m.placeOf(s.faces))
		}
		return buried
	})
	if m.AllSheets {
		return sheets
	}

	thin := &view{maker: m, faces: facesOf(sheets)}
	owners := make([]*shell, 0, len(thin.faces))
	for _, s := range sheets {
		s.held = true
		for range s.faces {
			owners = append(owners, s)
		}
	}
	// Letting one sheet go may free those that leaned on it.
	leaning := map[*shell][]*shell{}
	for queue := slices.Clone(sheets); len(queue) > 0; queue = queue[1:] {
		s, loose := queue[0], 0
		if !s.held {
			continue
		}
		for i, at := range m.alongRim(s) {
			holder := thin.nearest(at, m.Thickness, func(face int) bool { return owners[face] != s && owners[face].held })
			switch {
			case closed.nearest(at, m.Thickness, func(int) bool { return true }) != none, closed.winding(at, i) > 0.5:
			case holder != none:
				leaning[owners[holder]] = append(leaning[owners[holder]], s)
			default:
				loose++
			}
			if loose > looseSamples {
				s.held = false
				queue = append(queue, slices.Compact(leaning[s])...)
				break
			}
		}
	}
	return sheets
}

// nearest returns a face within reach that passes the test, or none.
func (v *view) nearest(at geom.Vec, reach float64, test func(face int) bool) int {
	found := none
	v.index().Overlapping(geom.BoxOf(at).Padded(reach), func(i int) bool {
		if test(i) && v.shape(&v.faces[i]).Nearest(at).Sub(at).Len() <= reach {
			found = i
		}
		return found == none
	})
	return found
}

// buries reports whether a sheet has solid on both sides, wherever it is sampled.
func (v *view) buries(s *shell) bool {
	inside := func(at geom.Vec, line int) bool { return v.winding(at, line) > 0.5 }
	stride := 1 + len(s.faces)/64
	for i := 0; i < len(s.faces); i += stride {
		normal := v.normal(&s.faces[i])
		for line, at := range probes(v.shape(&s.faces[i])) {
			if !inside(at.AddScaled(normal, 16*v.slack), line) || s.back != nil && !inside(at.AddScaled(normal, -16*v.slack), line) {
				return false
			}
		}
	}
	for i, at := range v.samples(s.faces, 16) {
		if !inside(at.at.AddScaled(at.normal, 16*v.slack), i) {
			return false
		}
	}
	return true
}

// alongRim returns points spread along a sheet's rim, in an order that soon visits all parts of it.
func (m *maker) alongRim(s *shell) []geom.Vec {
	ends := make([]float64, len(s.rim))
	total := 0.0
	for i, h := range s.rim {
		from, to := s.ends(h)
		total += m.At(to).Sub(m.At(from)).Len()
		ends[i] = total
	}
	if total == 0 {
		return nil
	}
	points := make([]geom.Vec, rimSamples)
	for n := range points {
		along := spread(n, 0) * total
		i, _ := slices.BinarySearch(ends, along)
		from, to := s.ends(s.rim[i])
		side := m.At(from).Sub(m.At(to))
		points[n] = m.At(to).AddScaled(side.Unit(), ends[i]-along)
	}
	return points
}
