package solid

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// smoothCosine is how nearly a filling must follow its rim's normal to be shaded with it.
const smoothCosine = 0.77

// dress returns a hole's faces, with the look of its rim. UVs are blended across it only if they are all of one
// piece: between two islands of an atlas lie other colours. Otherwise it all takes one spot of the rim.
func (m *maker) dress(h *hole) []face {
	rim := h.loops[0]
	longest, length := rim[0], 0.0
	seamless := len(h.loops) == 1
	for i, s := range rim {
		next := rim[(i+1)%len(rim)]
		if side := next.at.Sub(s.at).Len2(); side > length {
			longest, length = s, side
		}
		a, b := &m.Vertices[s.nextLook], &m.Vertices[next.look]
		seamless = seamless && a.U == b.U && a.V == b.V && s.material == next.material
	}
	spot := m.LerpVertex(longest.look, longest.nextLook, 0.5)

	faces := bareFaces(h.triangles)
	for i, t := range h.triangles {
		f := &faces[i]
		f.material = longest.material
		normal := m.normal(f)
		for corner, s := range t {
			own := m.Vertices[s.look]
			smooth := own.Normal.Vec().Dot(normal) > smoothCosine
			switch {
			case seamless && smooth:
				f.looks[corner] = s.look
			case seamless:
				f.looks[corner] = m.withNormal(s.look, normal)
			default:
				shading := normal
				if smooth {
					shading = own.Normal.Vec()
				}
				f.looks[corner] = m.withNormal(spot, shading)
				m.Vertices[f.looks[corner]].Color = own.Color
			}
		}
	}
	return slices.DeleteFunc(faces, func(f face) bool { return f.collapsed() })
}

// withNormal returns a vertex like another, for a face that looks another way. Its tangent is worked out on packing.
func (m *maker) withNormal(look int32, normal geom.Vec) int32 {
	if normal == (geom.Vec{}) {
		return look
	}
	made := m.CopyVertex(look)
	m.Vertices[made].Normal = poly.Round(normal)
	if m.Layout.Tangents {
		clear(m.Layout.Of(m.Extras, made)[:4])
	}
	return made
}

// reversed returns the faces as they look from behind.
func (m *maker) reversed(faces []face) []face {
	flipped := map[int32]int32{}
	backs := slices.Clone(faces)
	for i := range backs {
		f := &backs[i]
		slices.Reverse(f.points[:])
		slices.Reverse(f.looks[:])
		for corner, look := range f.looks {
			if _, found := flipped[look]; !found {
				flipped[look] = m.FlipVertex(look)
			}
			f.looks[corner] = flipped[look]
		}
	}
	return backs
}

// lookAt returns a vertex for a point in a face.
func (m *maker) lookAt(f *face, at geom.Vec) int32 {
	shares := sharesOf(m.shape(f), at)
	a, b, c := max(shares[0], 0), max(shares[1], 0), max(shares[2], 0)
	if !(b+c > 0) {
		return f.looks[0]
	}
	return m.LerpVertex(f.looks[0], m.LerpVertex(f.looks[1], f.looks[2], c/(b+c)), (b+c)/(a+b+c))
}

// sharesOf returns a point's barycentric coordinates. They are not numbers if the triangle has no area.
func sharesOf(t geom.Triangle, at geom.Vec) [3]float64 {
	normal := t.AreaVector()
	share := func(b, c geom.Vec) float64 {
		return geom.Triangle{A: at, B: b, C: c}.AreaVector().Dot(normal) / normal.Len2()
	}
	return [3]float64{share(t.B, t.C), share(t.C, t.A), share(t.A, t.B)}
}
