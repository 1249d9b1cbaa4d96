package poly

import "github.com/sunder/sunder/internal/numeric/geom"

// A tangent is four numbers, as in glTF: the unit direction in which u grows, and a
// handedness w of ±1. The bitangent, w·(normal × tangent), points up the image, where
// v falls. A handedness of zero marks a tangent that is still to be worked out.

func directionOf(tangent []float32) geom.Vec { return Point{tangent[0], tangent[1], tangent[2]}.Vec() }

func handednessOf(normal, direction, bitangent geom.Vec) float32 {
	if normal.Cross(direction).Dot(bitangent) < 0 {
		return -1
	}
	return 1
}

// setTangent stores the part of a direction that is square to a unit normal, at length one.
func setTangent(tangent []float32, direction, normal geom.Vec, handedness float32) {
	square := direction.AddScaled(normal, -direction.Dot(normal))
	if !(square.Len2() > 1e-12*direction.Len2()) {
		square, _ = normal.Basis()
	}
	unit := Round(square.Unit())
	tangent[0], tangent[1], tangent[2], tangent[3] = unit.X, unit.Y, unit.Z, handedness
}

// TurnTangent carries a tangent through a linear map. The normal is the vertex's new one.
func TurnTangent(tangent []float32, linear geom.Mat, normal Point) {
	handedness := tangent[3]
	if linear.Det() < 0 {
		handedness = -handedness
	}
	setTangent(tangent, linear.Apply(directionOf(tangent)), normal.Vec(), handedness)
}

// FillTangents gives each vertex that lacks a tangent the area-weighted mean of those that its faces' UVs imply.
func (s *Soup) FillTangents() {
	if !s.Layout.Tangents {
		return
	}
	missing := func(vertex int32) bool { return s.Layout.Of(s.Extras, vertex)[3] == 0 }
	type frame struct{ right, up geom.Vec }
	var sums []frame
	for _, face := range s.Faces {
		ring := s.Ring(face)
		var own frame
		measured := false
		for _, c := range ring {
			if !missing(c.Vertex) {
				continue
			}
			if sums == nil {
				sums = make([]frame, len(s.Vertices))
			}
			if !measured {
				own.right, own.up = s.imageAxes(ring)
				measured = true
			}
			sum := &sums[c.Vertex]
			sum.right = sum.right.Add(own.right)
			sum.up = sum.up.Add(own.up)
		}
	}
	for i, sum := range sums {
		if missing(int32(i)) {
			normal := s.Vertices[i].Normal.Vec()
			setTangent(s.Layout.Of(s.Extras, int32(i)), sum.right, normal, handednessOf(normal, sum.right, sum.up))
		}
	}
}

// imageAxes returns the directions in which u grows and v falls on a face, each as long as twice its area.
func (s *Soup) imageAxes(ring []Corner) (right, up geom.Vec) {
	apex, first := s.At(ring[0].Point), &s.Vertices[ring[0].Vertex]
	for i := 2; i < len(ring); i++ {
		b, c := &s.Vertices[ring[i-1].Vertex], &s.Vertices[ring[i].Vertex]
		ab, ac := s.At(ring[i-1].Point).Sub(apex), s.At(ring[i].Point).Sub(apex)
		bu, bv := float64(b.U)-float64(first.U), float64(b.V)-float64(first.V)
		cu, cv := float64(c.U)-float64(first.U), float64(c.V)-float64(first.V)
		weight := ab.Cross(ac).Len()
		if bu*cv < cu*bv {
			weight = -weight
		}
		right = right.AddScaled(ab.Scale(cv).AddScaled(ac, -bv).Unit(), weight)
		up = up.AddScaled(ab.Scale(cu).AddScaled(ac, -bu).Unit(), weight)
	}
	return right, up
}
