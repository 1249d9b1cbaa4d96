package poly

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	creaseCosine = 0.77 // faces that meet at over about 40° keep a sharp edge
	busyPoint    = 64   // with more faces than this at a point, smoothing it would cost their square
)

// FillNormals gives each corner that has no normal the area-weighted mean of
// the faces around it that lie within the crease angle of its own.
func (s *Soup) FillNormals() {
	if !slices.ContainsFunc(s.Vertices, func(v Vertex) bool { return v.Normal == Point{} }) {
		return
	}
	bare := make([]bool, len(s.Vertices)) // as they were before any was filled in
	for i := range s.Vertices {
		bare[i] = s.Vertices[i].Normal == Point{}
	}
	type use struct{ face, corner int32 }
	each := func(add func(point int32, u use)) {
		for f, face := range s.Faces {
			for c := face.Start; c < face.End; c++ {
				corner := s.Corners[c]
				if int(corner.Vertex) < len(bare) && bare[corner.Vertex] {
					add(corner.Point, use{int32(f), c})
				}
			}
		}
	}
	type facet struct {
		normal Point
		area   float32 // only the ratios matter, so a share of the mesh's size keeps it in range
	}
	facets := make([]facet, len(s.Faces))
	unit := 1 / max(BoundPoints(s.Points).Size().Len2(), 1e-100)
	for f, face := range s.Faces {
		area := s.AreaVector(face)
		facets[f] = facet{Round(area.Unit()), float32(area.Len() * unit)}
	}
	var given []int32 // the vertices that the present point has
	groupByPoint(s, each, func(around []use) {
		given = given[:0]
		for _, u := range around {
			own := facets[u.face]
			sum := own.normal.Vec()
			if len(around) <= busyPoint {
				sum = geom.Vec{}
				for _, v := range around {
					other := facets[v.face]
					if own.area == 0 || own.normal.Vec().Dot(other.normal.Vec()) > creaseCosine {
						sum = sum.AddScaled(other.normal.Vec(), float64(other.area))
					}
				}
			}
			if sum == (geom.Vec{}) {
				sum.Y = 1
			}
			corner := &s.Corners[u.corner]
			corner.Vertex, given = s.withNormal(corner.Vertex, Round(sum.Unit()), given)
		}
	})
}

// withNormal returns a vertex that is like a bare one but for its normal: one of those lately
// given, or the bare one itself if this is its first use, or a copy. It adds that to the given ones.
func (s *Soup) withNormal(bare int32, normal Point, given []int32) (int32, []int32) {
	wanted := s.Vertices[bare]
	wanted.Normal = normal
	for _, i := range given[max(len(given)-busyPoint, 0):] {
		if s.Vertices[i] == wanted && slices.Equal(s.Layout.Of(s.Extras, i), s.Layout.Of(s.Extras, bare)) {
			return i, given
		}
	}
	made := bare
	if s.Vertices[bare].Normal != (Point{}) {
		made = s.CopyVertex(bare)
	}
	s.Vertices[made] = wanted
	return made, append(given, made)
}
