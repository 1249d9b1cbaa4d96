package solid

import (
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	// fewFaces is how many faces are always cheap to move inward, however thick the wall.
	fewFaces = 1500
	// thinnest is the share of its thickness under which a wall is built up, and mended is the share that it then has.
	thinnest, mended = 0.75, 0.9
)

// inset returns the core within closed faces, by moving them inward. It gives up if the wall must
// be built up under more faces than the effort allows, or if many times that number turn over.
func (m *maker) inset(faces []face, effort int, outside *view) (core []face, ok bool) {
	moved := withRole(slices.Clone(faces), backing)
	m.offset(moved, func(*face) float64 { return -m.Wall })
	turned := 0
	for i := range faces {
		if m.normal(&faces[i]).Dot(m.normal(&moved[i])) < 0 {
			turned++
		}
	}
	if turned > 20*effort {
		return nil, false
	}
	u, err := m.unite([]*shell{{faces: moved}}, 0.6, 0.8)
	if err != nil {
		return nil, false
	}

	// What is turned inside out twice, as a thin leg is, counts as solid again.
	shells := slices.DeleteFunc(m.findShells(u.kept), func(s *shell) bool {
		return !slices.ContainsFunc(m.samples(s.faces, 16), func(at sample) bool {
			near, _ := outside.depth(at.at, mended*m.Wall)
			return near == none
		})
	})
	core = facesOf(shells)
	inside := &view{maker: m, faces: core}
	var slabs []face
	for i := range outside.faces {
		f := &outside.faces[i]
		if inside.comesNear(m.shape(f), float64(thinnest*m.Wall)) {
			slabs = m.appendSlab(slabs, f, mended*m.Wall)
			effort--
		}
		if effort < 0 {
			return nil, false
		}
	}
	if len(slabs) == 0 {
		return core, true
	}
	u, err = m.unite([]*shell{{faces: core}, {faces: slabs}}, 0.8, 1)
	return u.kept, err == nil
}

// comesNear reports whether any face is within reach of a triangle.
func (v *view) comesNear(t geom.Triangle, reach float64) (near bool) {
	plane := geom.PlaneThrough(t.A, t.AreaVector().Unit())
	v.index().Overlapping(t.Box().Padded(reach), func(i int) bool {
		other := v.shape(&v.faces[i])
		a, b, c := plane.Distance(other.A), plane.Distance(other.B), plane.Distance(other.C)
		near = min(a, b, c) < reach && max(a, b, c) > -reach && (edgesNear(t, other, reach) || edgesNear(other, t, reach))
		return !near
	})
	return near
}

// edgesNear reports whether an edge of s comes within reach of t.
func edgesNear(s, t geom.Triangle, reach float64) bool {
	for _, edge := range [3][2]geom.Vec{{s.A, s.B}, {s.B, s.C}, {s.C, s.A}} {
		from, way := edge[0], edge[1].Sub(edge[0])
		at, hit := t.Hit(from, way)
		if hit && at >= 0 && at <= 1 || t.Nearest(from).Sub(from).Len() < reach {
			return true
		}
		for _, side := range [3][2]geom.Vec{{t.A, t.B}, {t.B, t.C}, {t.C, t.A}} {
			// Two edges are nearest on the line that is square to both, or else at a corner.
			along := side[1].Sub(side[0])
			across := along.Cross(way.Cross(along))
			share := side[0].Sub(from).Dot(across) / way.Dot(across)
			p := from.AddScaled(way, share)
			if share > 0 && share < 1 && geom.NearestOnSegment(side[0], side[1], p).Sub(p).Len() < reach {
				return true
			}
		}
	}
	return false
}

// appendSlab adds a six-sided prism that holds all within reach of a face. It faces in, so a merge takes it away.
func (m *maker) appendSlab(faces []face, f *face, reach float64) []face {
	normal := m.normal(f)
	if normal == (geom.Vec{}) {
		return faces
	}
	var top, bottom []int32
	for i, point := range f.points {
		at := m.At(point)
		in, out := at.Sub(m.At(f.points[(i+2)%3])).Unit(), m.At(f.points[(i+1)%3]).Sub(at).Unit()
		bevel := fmath.Tan(float64(fmath.Acos(geom.Clamp(in.Dot(out), -1, 1)) / 4))
		for _, way := range [2]geom.Vec{in.Cross(normal).AddScaled(in, bevel), out.Cross(normal).AddScaled(out, -bevel)} {
			top = append(top, m.addPoint(point, at.AddScaled(way.Add(normal), reach)))
			bottom = append(bottom, m.addPoint(point, at.AddScaled(way.Sub(normal), reach)))
		}
	}
	add := func(a, b, c int32) {
		made := face{points: [3]int32{a, b, c}, material: f.material, role: filling}
		look := m.withNormal(f.looks[0], m.normal(&made))
		made.looks = [3]int32{look, look, look}
		faces = append(faces, made)
	}
	for i := range top {
		next := (i + 1) % len(top)
		add(bottom[i], top[i], top[next])
		add(bottom[i], top[next], bottom[next])
		if i > 0 && next > 0 {
			add(top[0], top[next], top[i])
			add(bottom[0], bottom[i], bottom[next])
		}
	}
	return faces
}
