package solid

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/halfedge"
)

const (
	// rimSamples is how many places along a sheet's rim are looked at, and looseSamples how many may be free in a held one.
	rimSamples, looseSamples = 16, 1
	// longestMitre bounds how far a sharp corner moves, in thicknesses.
	longestMitre = 3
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
	// The middle of each face, and points near its corners, find a tip that just shows.
	stride := 1 + len(s.faces)/64
	for i := 0; i < len(s.faces); i += stride {
		shape, normal := v.shape(&s.faces[i]), v.normal(&s.faces[i])
		centre := shape.Centre()
		for line, at := range [4]geom.Vec{centre, centre.Lerp(shape.A, 0.95), centre.Lerp(shape.B, 0.95), centre.Lerp(shape.C, 0.95)} {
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

// thicken closes a sheet with a back and edges. Its front stays where it is.
func (m *maker) thicken(s *shell) *shell {
	back := slices.Clone(s.back)
	if back == nil {
		back = m.reversed(s.faces)
		for i := range back {
			back[i].role = backing
		}
	}
	moved := m.offset(back, m.Thickness)
	faces := slices.Concat(s.faces, back)
	for _, h := range s.rim {
		f := &s.faces[h/3]
		from, to := s.ends(h)
		fromLook, toLook := f.looks[h%3], f.looks[halfedge.Next(h)%3]
		normal := m.At(to).Sub(m.At(from)).Cross(m.normal(f)).Unit()
		fromLook, toLook = m.withNormal(fromLook, normal), m.withNormal(toLook, normal)
		faces = append(faces,
			face{[3]int32{to, from, moved[from]}, [3]int32{toLook, fromLook, fromLook}, f.material, backing},
			face{[3]int32{to, moved[from], moved[to]}, [3]int32{toLook, fromLook, toLook}, f.material, backing})
	}
	return &shell{faces: faces}
}

// offset moves faces forward onto new points, so that each plane moves by as near this
// distance as it can. It returns the new point for each old one.
func (m *maker) offset(faces []face, distance float64) map[int32]int32 {
	// corner sums the normals at a point and their outer products, weighted by angle.
	type corner struct {
		point   int32
		normals geom.Vec
		planes  geom.Mat
	}
	var corners []corner
	slots := map[int32]int{}
	for i := range faces {
		f := &faces[i]
		normal := m.normal(f)
		for k, point := range f.points {
			if _, found := slots[point]; !found {
				slots[point] = len(corners)
				corners = append(corners, corner{point: point})
			}
			a, b := m.At(f.points[(k+1)%3]).Sub(m.At(point)), m.At(f.points[(k+2)%3]).Sub(m.At(point))
			weighted := normal.Scale(math.Atan2(a.Cross(b).Len(), a.Dot(b)))
			c := &corners[slots[point]]
			c.normals = c.normals.Add(weighted)
			c.planes = c.planes.Add(geom.Outer(weighted, normal))
		}
	}
	moved := make(map[int32]int32, len(corners))
	for _, c := range corners {
		// Damped steps towards the least squares leave alone the directions that the planes don't decide.
		damping := 0.02 * c.planes.Trace()
		inverse := c.planes.Add(geom.Diagonal(damping, damping, damping)).Inverse()
		move := c.normals.Unit()
		for range 6 {
			move = move.Add(inverse.Apply(c.normals.Sub(c.planes.Apply(move))))
		}
		move = move.Scale(distance * longestMitre / max(move.Len(), longestMitre))
		moved[c.point] = m.addPoint(c.point, m.At(c.point).Add(move))
	}
	for i := range faces {
		for k, point := range faces[i].points {
			faces[i].points[k] = moved[point]
		}
	}
	return moved
}
