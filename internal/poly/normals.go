package poly

import (
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/sets"
)

const (
	creaseCosine = 0.77 // faces that meet at over about 40° keep a sharp edge
	busyPoint    = 64   // with more faces than this at a point, smoothing it would cost their square
)

// FillNormals gives each corner that has no normal the area-weighted mean of
// the faces around it that lie within the crease angle of its own.
func (s *Soup) FillNormals() {
	var pointOf, cornerOf, faceOf []int32
	for f, face := range s.Faces {
		for c := face.Start; c < face.End; c++ {
			if corner := s.Corners[c]; s.Vertices[corner.Vertex].Normal == (Point{}) {
				pointOf, cornerOf, faceOf = append(pointOf, corner.Point), append(cornerOf, c), append(faceOf, int32(f))
			}
		}
	}
	if pointOf == nil {
		return
	}
	normals, areas := make([]Point, len(s.Faces)), make([]float64, len(s.Faces))
	for f, face := range s.Faces {
		area := s.AreaVector(face)
		normals[f], areas[f] = Round(area.Unit()), area.Len()
	}
	var byPoint sets.Buckets
	byPoint.Fill(pointOf, len(s.Points))
	for point := range s.Points {
		around, made := byPoint.Of(point), len(s.Vertices)
		for _, i := range around {
			own := normals[faceOf[i]].Vec()
			sum := own
			if len(around) <= busyPoint {
				sum = geom.Vec{}
				for _, j := range around {
					if other := normals[faceOf[j]].Vec(); areas[faceOf[i]] == 0 || own.Dot(other) > creaseCosine {
						sum = sum.AddScaled(other, areas[faceOf[j]])
					}
				}
			}
			if sum == (geom.Vec{}) {
				sum.Y = 1
			}
			corner := &s.Corners[cornerOf[i]]
			vertex := s.Vertices[corner.Vertex]
			vertex.Normal = Round(sum.Unit())
			corner.Vertex = s.recentVertex(vertex, max(made, len(s.Vertices)-busyPoint))
		}
	}
}

// recentVertex returns a vertex equal to v at or after from, adding one if there is none.
func (s *Soup) recentVertex(v Vertex, from int) int32 {
	for i := from; i < len(s.Vertices); i++ {
		if s.Vertices[i] == v {
			return int32(i)
		}
	}
	return s.AddVertex(v)
}
