package relief

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// addCracks shades and maps each wall on its own, so that the edges between walls stay sharp.
func (r *restorer) addCracks(material uint16) {
	r.tags = sets.Resize(r.tags, len(r.faces))
	for i, f := range r.faces {
		r.tags[i] = max(-f.tag, 0)
	}
	r.byTag.Fill(r.tags, len(r.walls)+1)
	r.sums = sets.Filled(r.sums, len(r.points), geom.Vec{})
	sums := r.sums
	for wall, normal := range r.walls {
		faces := r.byTag.Of(wall + 1)
		for _, f := range faces {
			area := r.areaVector(r.faces[f])
			for _, point := range r.ringOf(r.faces[f]) {
				sums[point] = sums[point].Add(area)
				r.needed[point] = true
			}
		}
		for _, f := range faces {
			r.addCrack(r.faces[f], normal.Vec(), sums, material)
		}
		for _, f := range faces {
			for _, point := range r.ringOf(r.faces[f]) {
				sums[point] = geom.Vec{}
			}
		}
	}
}

func (r *restorer) addCrack(f face, wall geom.Vec, sums []geom.Vec, material uint16) {
	own := r.areaVector(f).Unit()
	if own == (geom.Vec{}) {
		own = wall
	}
	var grain geom.Vec
	if r.spec.Style == Fibrous {
		grain = r.spec.Grain
	}
	u, v := MapAxes(wall, grain)
	start := len(r.out.Corners)
	for _, point := range r.ringOf(f) {
		normal, at := sums[point].Unit(), r.points[point]
		if normal.Dot(own) < tuning[r.spec.Style].crease {
			normal = own
		}
		vertex := r.out.AddVertex(poly.Vertex{Normal: poly.Round(normal), U: float32(at.Dot(u)), V: float32(at.Dot(v)), Color: poly.White()})
		r.out.Corners = append(r.out.Corners, poly.Corner{Point: point, Vertex: r.share(point, vertex)})
	}
	r.closeFace(start, material)
}

// MapAxes returns the directions in which a cap's u and v grow by one in a metre.
// Given a grain, v follows it, unless the cap lies square across it.
func MapAxes(normal, grain geom.Vec) (u, v geom.Vec) {
	const leastSine = 0.05
	u = normal.Cross(grain)
	if u.Len() < leastSine {
		u, _ = normal.Basis()
	}
	u = u.Unit()
	return u, u.Cross(normal)
}

func (s *surface) areaVector(f face) geom.Vec { return s.loopArea(s.ringOf(f)) }

func (s *surface) loopArea(ring []int32) geom.Vec {
	apex := s.points[ring[0]]
	var sum, last geom.Vec
	for _, point := range ring[1:] {
		next := s.points[point].Sub(apex)
		sum = sum.Add(last.Cross(next))
		last = next
	}
	return sum.Scale(0.5)
}
