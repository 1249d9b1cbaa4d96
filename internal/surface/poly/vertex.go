package poly

import "slices"

// Vertex is what a surface looks like at a corner.
type Vertex struct {
	Normal Point
	U, V   float32
	Color  [4]uint16
}

// Full is a colour channel at its brightest.
const Full = 0xffff

// White returns the colour of a vertex that was given none.
func White() [4]uint16 { return [4]uint16{Full, Full, Full, Full} }

// Lerp returns the look a share t of the way from a to b.
func (a *Vertex) Lerp(b *Vertex, t float64) Vertex {
	s := float32(t)
	v := Vertex{Normal: a.Normal, U: a.U + float32((b.U-a.U)*s), V: a.V + float32((b.V-a.V)*s), Color: a.Color}
	if a.Normal != b.Normal {
		normal := a.Normal.Vec().Lerp(b.Normal.Vec(), t)
		if normal.Len2() > 1e-12 {
			v.Normal = Round(normal.Unit())
		}
	}
	if a.Color != b.Color {
		for i, from := range a.Color {
			v.Color[i] = uint16(float32(from) + float32((float32(b.Color[i])-float32(from))*s) + 0.5)
		}
	}
	return v
}

// Layout says which numbers each vertex has beyond a [Vertex]. These extras lie in an
// array of their own, so that the many meshes with none pay nothing for them.
type Layout struct {
	Tangents bool  // x, y, z and the handedness, as in glTF
	ExtraUVs uint8 // then u and v of each further set
}

const tangentWidth = 4

// Width returns how many extras a vertex has.
func (l Layout) Width() int { return l.firstUV() + 2*int(l.ExtraUVs) }

func (l Layout) firstUV() int {
	if l.Tangents {
		return tangentWidth
	}
	return 0
}

// Of returns one vertex's part of a patch's or a soup's extras.
func (l Layout) Of(extras []float32, vertex int32) []float32 {
	width := l.Width()
	return extras[int(vertex)*width:][:width]
}

// Tangent returns a vertex's tangent. The layout must have tangents.
func (l Layout) Tangent(extras []float32, vertex int32) [4]float32 {
	return [4]float32(l.Of(extras, vertex))
}

// UV returns a vertex's coordinates in one of the further sets, counted from zero.
func (l Layout) UV(extras []float32, vertex int32, set int) [2]float32 {
	return [2]float32(l.Of(extras, vertex)[l.firstUV()+2*set:])
}

// AddVertex appends a look that derives from no other, and returns its index. It has
// the same coordinates in every UV set, and no tangent until [Soup.Solid] works one out.
func (s *Soup) AddVertex(v Vertex) int32 {
	s.addExtras([tangentWidth]float32{}, &v)
	s.Vertices = append(s.Vertices, v)
	return int32(len(s.Vertices) - 1)
}

func (s *Soup) addExtras(tangent [tangentWidth]float32, v *Vertex) {
	if s.Layout.Tangents {
		s.Extras = append(s.Extras, tangent[:]...)
	}
	for range s.Layout.ExtraUVs {
		s.Extras = append(s.Extras, v.U, v.V)
	}
}

// ImportVertex appends a copy of vertex i of a soup with the same layout.
func (s *Soup) ImportVertex(from *Soup, i int32) int32 {
	s.Extras = append(s.Extras, from.Layout.Of(from.Extras, i)...)
	s.Vertices = append(s.Vertices, from.Vertices[i])
	return int32(len(s.Vertices) - 1)
}

// CopyVertex appends a copy of vertex i.
func (s *Soup) CopyVertex(i int32) int32 { return s.ImportVertex(s, i) }

// FlipVertex appends vertex i as the other side of its face has it.
func (s *Soup) FlipVertex(i int32) int32 {
	flipped := s.CopyVertex(i)
	normal := &s.Vertices[flipped].Normal
	*normal = Round(normal.Vec().Neg())
	if s.Layout.Tangents {
		s.Layout.Of(s.Extras, flipped)[3] *= -1 // so that the bitangent still follows the UVs
	}
	return flipped
}

// LerpVertex appends the vertex a share t of the way from vertex a to vertex b.
func (s *Soup) LerpVertex(a, b int32, t float64) int32 {
	s.Vertices = append(s.Vertices, s.Vertices[a].Lerp(&s.Vertices[b], t))
	made := int32(len(s.Vertices) - 1)
	if s.Layout != (Layout{}) {
		s.lerpExtras(a, b, made, t)
	}
	return made
}

func (s *Soup) lerpExtras(a, b, made int32, t float64) {
	from, to := s.Layout.Of(s.Extras, a), s.Layout.Of(s.Extras, b)
	for i := range from {
		s.Extras = append(s.Extras, from[i]+float32((to[i]-from[i])*float32(t)))
	}
	if !s.Layout.Tangents || from[3] == 0 && to[3] == 0 {
		return
	}
	handedness := from[3]
	if t > 0.5 && to[3] != 0 || handedness == 0 {
		handedness = to[3]
	}
	tangent := s.Layout.Of(s.Extras, made)
	setTangent(tangent, directionOf(tangent), s.Vertices[made].Normal.Vec(), handedness)
}

// AddCapVertices appends a cap's look at each of some points: flat shaded and white, with UVs in metres along the chart.
func (s *Soup) AddCapVertices(points []int32, normal Point, chart *Chart) {
	first := len(s.Vertices)
	s.Vertices = slices.Grow(s.Vertices, len(points))[:first+len(points)]
	vertices, look := s.Vertices[first:], Vertex{Normal: normal, Color: White()}
	for i, point := range points {
		p := s.At(point)
		vertices[i] = look
		vertices[i].U, vertices[i].V = float32(p.Dot(chart.U)), float32(-p.Dot(chart.V))
	}
	if s.Layout == (Layout{}) {
		return
	}
	var tangent [tangentWidth]float32
	setTangent(tangent[:], chart.U, normal.Vec(), handednessOf(normal.Vec(), chart.U, chart.V))
	for i := range vertices {
		s.addExtras(tangent, &vertices[i])
	}
}
