package solid

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/halfedge"
)

const (
	// taper is the slope of a sheet's edges, which keeps them just behind any face that is flush with them.
	taper = 0.03
	// farSideShare is how much of the way to the far side of its own shell a back may go.
	farSideShare = 0.45
	// A face whose back would turn further than this cosine is made thinner, up to so many times.
	turnedCosine, mostThinnings = 0.3, 6
)

// layering gives backs to patches of one shell, so that they fit together and none comes out through its surface.
type layering struct {
	*view
	ways map[int32]geom.Vec // how each point moves, for a thickness of one

	// mayCross lets the backs of small faces turn over, as those of a bevel do, which only a merge puts right.
	mayCross bool
}

func (m *maker) newLayering(s *shell) layering {
	l := layering{view: &view{maker: m, faces: s.faces}, ways: map[int32]geom.Vec{}}
	for _, c := range m.mitres(s.faces, func(*face) float64 { return 1 }) {
		l.ways[c.point] = c.move.Capped(longestMitre).Neg()
	}
	for _, h := range s.rim {
		from, to := s.ends(h)
		inward := m.normal(&s.faces[h/3]).Cross(m.At(to).Sub(m.At(from))).Unit()
		l.ways[from], l.ways[to] = l.ways[from].AddScaled(inward, taper), l.ways[to].AddScaled(inward, taper)
	}
	return l
}

// behind returns a new point behind each of the faces' points. It asks for the thickness of each face as seen from its back.
func (l layering) behind(faces []face, thicknessOf func(back *face) float64) map[int32]int32 {
	var points []int32
	depths := map[int32]float64{}
	for _, f := range faces {
		slices.Reverse(f.points[:])
		thickness := thicknessOf(&f)
		for _, point := range f.points {
			if _, found := depths[point]; !found {
				points, depths[point] = append(points, point), l.room(point, thickness)
			}
			depths[point] = min(depths[point], thickness)
		}
	}
	moved := func(point int32) geom.Vec {
		return l.At(point).AddScaled(l.ways[point], max(depths[point], 16*l.slack))
	}
	for thinnings := 0; thinnings < mostThinnings && !l.mayCross; thinnings++ {
		var turned []int32
		for i := range faces {
			f := &faces[i]
			back := geom.Triangle{A: moved(f.points[0]), B: moved(f.points[1]), C: moved(f.points[2])}
			if back.AreaVector().Unit().Dot(l.normal(f)) < turnedCosine {
				turned = append(turned, f.points[:]...)
			}
		}
		if turned == nil {
			break
		}
		slices.Sort(turned)
		for _, point := range slices.Compact(turned) {
			depths[point] /= 2
		}
	}
	backs := make(map[int32]int32, len(points))
	for _, point := range points {
		backs[point] = l.addPoint(point, moved(point))
	}
	return backs
}

// room returns how thick the shell can be at a point, up to most.
func (l layering) room(point int32, most float64) float64 {
	from, way, reach := l.At(point), l.ways[point], most/farSideShare
	l.index().Along(from, way, reach, func(i int) float64 {
		f := &l.faces[i]
		if at, hit := l.shape(f).Hit(from, way); hit && at > 4*l.slack && f.corner(point) == none {
			reach = min(reach, at)
		}
		return reach
	})
	return farSideShare * reach
}

// lining returns the back and the edges that close some faces.
func (l layering) lining(faces []face, backs map[int32]int32) []face {
	back := withRole(l.reversed(faces), backing)
	for i := range back {
		for k, point := range back[i].points {
			back[i].points[k] = backs[point]
		}
	}
	return append(back, l.edging(asShell(faces), faces, backs, backing)...)
}

func asShell(faces []face) *shell {
	return &shell{faces: faces, rim: halfedge.Rim(compact(cornersOf(faces)))}
}
