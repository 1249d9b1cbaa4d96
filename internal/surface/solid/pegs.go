package solid

import (
	"math"
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// Stones, bolts and signs are placed by eye, and many hover just off their wall.
// They would drop at the first cut anywhere, so each is joined to it by a thin peg in the gap.

const (
	trimShare  = 0.01 // the most area that such a thing has, over that of the largest solid
	longestPeg = 2    // in thicknesses of a sheet
	mostPegs   = 1024 // the work may be their square
	pegTries   = 64   // how many of a thing's faces are tried
)

// pegged returns the faces of merged solids, with the trim joined to the larger ones.
func (m *maker) pegged(solids []*shell) []face {
	if len(solids) < 2 {
		return facesOf(solids)
	}
	sizes, largest := make([]measure, len(solids)), 0.0
	for i, s := range solids {
		sizes[i] = m.measure(s.faces)
		largest = max(largest, sizes[i].area)
	}
	var trim, hosts []*shell
	for i, s := range solids {
		if sizes[i].volume > 0 && sizes[i].area < trimShare*largest && len(trim) < mostPegs {
			trim = append(trim, s)
		} else {
			hosts = append(hosts, s)
		}
	}
	walls := &view{maker: m, faces: facesOf(hosts)}
	pierced := make(map[int][]face) // what stands for each face of a wall that has pegs in it
	for _, s := range trim {
		for i := 0; i < len(s.faces) && !m.peg(s, i, walls, pierced); i += 1 + len(s.faces)/pegTries {
			continue
		}
	}
	faces := facesOf(trim)
	for i, f := range walls.faces {
		if parts, found := pierced[i]; found {
			faces = append(faces, parts...)
		} else {
			faces = append(faces, f)
		}
	}
	return faces
}

// peg joins one of a shell's faces to a wall that is just ahead of it, and reports whether there was one.
func (m *maker) peg(s *shell, i int, walls *view, pierced map[int][]face) bool {
	own := s.faces[i]
	from, way := m.shape(&own).Centre(), m.normal(&own)
	hit, length := none, longestPeg*m.Thickness
	walls.index().Along(from, way, length, func(j int) float64 {
		if at, ok := m.shape(&walls.faces[j]).Hit(from, way); ok && 4*m.slack < at && at < length {
			hit, length = j, at
		}
		return length
	})
	if hit == none || m.normal(&walls.faces[hit]).Dot(way) > -0.5 {
		return false
	}
	to, parts := from.AddScaled(way, length), pierced[hit]
	if parts == nil {
		parts = []face{walls.faces[hit]}
	}
	part := slices.IndexFunc(parts, func(f face) bool { return m.margin(&f, to) > 0 && m.normal(&f).Dot(way) < -0.5 })
	if part == none {
		return false
	}
	radius := min(m.margin(&own, from), m.margin(&parts[part], to), m.Thickness, length) / 3
	if radius < 16*m.slack {
		return false
	}

	u, _ := way.Basis()
	var corners [3]geom.Vec // clockwise about the way
	for k := range corners {
		sin, cos := fmath.Sincos(-2 * math.Pi * float64(k) / 3)
		corners[k] = from.AddScaled(u, radius*cos).AddScaled(way.Cross(u), radius*sin)
	}
	near, nearRing := m.pierce(&own, corners, way)
	slices.Reverse(corners[:])
	far, farRing := m.pierce(&parts[part], corners, way)
	if nearRing == nil || farRing == nil {
		return false
	}
	slices.Reverse(far)
	for k, a := range near {
		b, c, d := near[(k+1)%3], far[(k+1)%3], far[k]
		look := m.withNormal(a.look, way.Cross(b.at.Sub(a.at)).Unit())
		looks := [3]int32{look, look, look}
		nearRing = append(nearRing,
			face{[3]int32{b.point, a.point, d.point}, looks, own.material, filling},
			face{[3]int32{b.point, d.point, c.point}, looks, own.material, filling})
	}
	s.faces = append(slices.Delete(s.faces, i, i+1), nearRing...)
	pierced[hit] = append(slices.Delete(parts, part, part+1), farRing...)
	return true
}

// margin returns how far within a face's edges a point is. It is negative outside them.
func (m *maker) margin(f *face, at geom.Vec) float64 {
	normal, least := m.normal(f), math.Inf(1)
	for k, point := range f.points {
		inward := normal.Cross(m.At(f.points[(k+1)%3]).Sub(m.At(point))).Unit()
		least = min(least, inward.Dot(at.Sub(m.At(point))))
	}
	return least
}

// pierce makes a hole in a face, where some corners fall on it along a way. It returns
// the hole's outline and the faces around it, which are nil if there is no room.
func (m *maker) pierce(f *face, corners [3]geom.Vec, way geom.Vec) (hole outline, ring []face) {
	var rim outline
	plane := geom.PlaneThrough(m.At(f.points[0]), m.normal(f))
	for k, corner := range corners {
		rim = append(rim, stop{point: f.points[k], at: m.At(f.points[k]), look: f.looks[k]})
		point := m.addPoint(f.points[0], corner.AddScaled(way, -plane.Distance(corner)/plane.Normal.Dot(way)))
		hole = append(hole, stop{point: point, at: m.At(point), look: m.lookAt(f, m.At(point))})
	}
	triangles, ok := m.tile([]outline{rim, hole})
	if !ok {
		return nil, nil
	}
	for _, t := range triangles {
		ring = append(ring, face{[3]int32{t[0].point, t[1].point, t[2].point}, [3]int32{t[0].look, t[1].look, t[2].look}, f.material, f.role})
	}
	return hole, ring
}
