package solid

import (
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/halfedge"
)

// longestMitre bounds how far a sharp corner moves, in thicknesses.
const longestMitre = 3

// thicken closes a sheet with a back and edges. Its front stays where it is, and its back stops short of
// any face of the model that it would cover. A sheet with two fronts grows by half on each side.
func (m *maker) thicken(s *shell, model *view) *shell {
	front, back := slices.Clone(s.faces), slices.Clone(s.back)
	unseen := backing
	if s.wall {
		unseen = walling
	}
	var moved map[int32]int32
	if back == nil {
		back = withRole(m.reversed(front), unseen)
		moved = m.offset(back, func(f *face) float64 { return model.roomAhead(f, m.Thickness) })
	} else {
		half := func(*face) float64 { return m.Thickness / 2 }
		m.offset(withRole(front, twinned), half)
		moved = m.offset(withRole(back, twinned), half)
	}
	return &shell{faces: slices.Concat(front, back, m.edging(s, front, moved, unseen))}
}

// edging returns the faces that join the rim of a sheet, whose faces are now front, to the points that its back has moved to.
func (m *maker) edging(s *shell, front []face, moved map[int32]int32, unseen role) (faces []face) {
	for _, h := range s.rim {
		f, start, end := &front[h/3], h%3, halfedge.Next(h)%3
		from, to := f.points[start], f.points[end]
		oldFrom, oldTo := s.ends(h)
		normal := m.At(to).Sub(m.At(from)).Cross(m.normal(f)).Unit()
		fromLook, toLook := m.withNormal(f.looks[start], normal), m.withNormal(f.looks[end], normal)
		faces = append(faces,
			face{[3]int32{to, from, moved[oldFrom]}, [3]int32{toLook, fromLook, fromLook}, f.material, unseen},
			face{[3]int32{to, moved[oldFrom], moved[oldTo]}, [3]int32{toLook, fromLook, toLook}, f.material, unseen})
	}
	return faces
}

// withRole changes the faces in place.
func withRole(faces []face, r role) []face {
	for i := range faces {
		faces[i].role = r
	}
	return faces
}

// roomAhead returns how far, up to most, a face can move forward before all of it has come out through the front of others.
func (v *view) roomAhead(f *face, most float64) (room float64) {
	const share = 0.75 // above a half, so that two sheets back to back meet
	normal := v.normal(f)
	for _, from := range probes(v.shape(f)) {
		reach := most / share
		v.index().Along(from, normal, reach, func(i int) float64 {
			shape := v.shape(&v.faces[i])
			at, hit := shape.Hit(from, normal)
			if hit && at > 32*v.slack && shape.AreaVector().Dot(normal) > 0 {
				reach = min(reach, at)
			}
			return reach
		})
		if reach == most/share {
			return most
		}
		room = max(room, share*reach)
	}
	return room
}

// corner sums the normals at a point and their outer products, weighted by angle.
type corner struct {
	point    int32
	normals  geom.Vec
	planes   geom.Mat
	distance float64  // the least of its faces'
	move     geom.Vec // for a distance of one
}

// mitres finds how each point must move for the planes of its faces to move forward by as near their distances as they can.
func (m *maker) mitres(faces []face, distanceOf func(*face) float64) []corner {
	var corners []corner
	slots := map[int32]int{}
	for i := range faces {
		f := &faces[i]
		normal, distance := m.normal(f), distanceOf(f)
		for k, point := range f.points {
			if _, found := slots[point]; !found {
				slots[point] = len(corners)
				corners = append(corners, corner{point: point, distance: distance})
			}
			a, b := m.At(f.points[(k+1)%3]).Sub(m.At(point)), m.At(f.points[(k+2)%3]).Sub(m.At(point))
			weighted := normal.Scale(fmath.Atan2(a.Cross(b).Len(), a.Dot(b)))
			c := &corners[slots[point]]
			c.normals = c.normals.Add(weighted)
			c.planes = c.planes.Add(geom.Outer(weighted, normal))
			c.distance = min(c.distance, distance)
		}
	}
	for i := range corners {
		c := &corners[i]
		// Damped steps towards the least squares leave alone the directions that the planes don't decide.
		damping := float64(0.02 * c.planes.Trace())
		inverse := c.planes.Add(geom.Diagonal(damping, damping, damping)).Inverse()
		c.move = c.normals.Unit()
		for range 6 {
			c.move = c.move.Add(inverse.Apply(c.normals.Sub(c.planes.Apply(c.move))))
		}
	}
	// Where more than three planes meet, some fall short. Too thick is better than too thin.
	for range 3 {
		for i := range faces {
			normal := m.normal(&faces[i])
			for _, point := range faces[i].points {
				c := &corners[slots[point]]
				c.move = c.move.AddScaled(normal, max(0.95-c.move.Dot(normal), 0))
			}
		}
	}
	return corners
}

// offset moves faces forward onto new points, along their mitres. It returns the new point for each old one.
func (m *maker) offset(faces []face, distanceOf func(*face) float64) map[int32]int32 {
	corners := m.mitres(faces, distanceOf)
	moved := make(map[int32]int32, len(corners))
	for _, c := range corners {
		move := c.move.Scale(c.distance * longestMitre / max(c.move.Len(), longestMitre))
		moved[c.point] = m.addPoint(c.point, m.At(c.point).Add(move))
	}
	for i := range faces {
		for k, point := range faces[i].points {
			faces[i].points[k] = moved[point]
		}
	}
	return moved
}
