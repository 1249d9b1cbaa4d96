package solid

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	// rimSamples is how many places along a sheet's rim are looked at, and looseSamples how many may be free in a held one.
	rimSamples, looseSamples = 16, 1
	// snug is the widest gap across which another sheet holds one, as a share of its area over the length of its rim.
	snug = 0.2
)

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
	if !m.AllSheets {
		m.markHeld(sheets, closed)
	}
	return sheets
}

func (m *maker) markHeld(sheets []*shell, closed *view) {
	thin := &view{maker: m, faces: facesOf(sheets)}
	owners := make([]*shell, 0, len(thin.faces))
	for _, s := range sheets {
		s.held = true
		owners = append(owners, slices.Repeat([]*shell{s}, len(s.faces))...)
	}
	// In a thicket, such as hair, every search meets a share of all the faces. Those sheets don't hold each other.
	budget := 1_000_000 + 100*len(thin.faces)

	// Letting one sheet go may free those that leaned on it.
	leaning := map[*shell][]*shell{}
	for queue := slices.Clone(sheets); len(queue) > 0; queue = queue[1:] {
		s, loose := queue[0], 0
		if !s.held {
			continue
		}
		places, length := m.alongRim(s)
		// Narrow cards that lie side by side are not set in each other.
		reach := min(m.Thickness, snug*m.measure(s.faces).area/length)
		for i, at := range places {
			if closed.touching(at, m.Thickness, func(int) bool { return true }) != none || closed.winding(at, i) > 0.5 {
				continue
			}
			holder := none
			if budget > 0 {
				holder = thin.touching(at, reach, func(face int) bool {
					budget--
					return owners[face] != s && owners[face].held
				})
			}
			if holder != none {
				leaning[owners[holder]] = append(leaning[owners[holder]], s)
				continue
			}
			loose++
			if loose > looseSamples {
				s.held = false
				queue = append(queue, slices.Compact(leaning[s])...)
				break
			}
		}
	}
}

// touching returns a face within reach that passes the test, or none.
func (v *view) touching(at geom.Vec, reach float64, test func(face int) bool) int {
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
			if inside(at.AddScaled(normal, 16*v.slack), line) && (s.back == nil || inside(at.AddScaled(normal, -16*v.slack), line)) {
				continue
			}
			// The wall between two solids reaches their surface, which a probe beside it may pass through.
			nearest, _ := v.depth(at, 32*v.slack)
			if s.back == nil || nearest == none || math.Abs(v.normal(&v.faces[nearest]).Dot(normal)) > flatShare {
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

// alongRim returns points spread along a sheet's rim, in an order that soon visits all parts of it, and its length.
func (m *maker) alongRim(s *shell) (points []geom.Vec, total float64) {
	ends := make([]float64, len(s.rim))
	for i, h := range s.rim {
		from, to := s.ends(h)
		total += m.At(to).Sub(m.At(from)).Len()
		ends[i] = total
	}
	if total == 0 {
		return nil, 0
	}
	points = make([]geom.Vec, rimSamples)
	for n := range points {
		along := spread(n, 0) * total
		i, _ := slices.BinarySearch(ends, along)
		from, to := s.ends(s.rim[i])
		side := m.At(from).Sub(m.At(to))
		points[n] = m.At(to).AddScaled(side.Unit(), ends[i]-along)
	}
	return points, total
}
