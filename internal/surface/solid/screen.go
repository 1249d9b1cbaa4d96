package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
)

const (
	// screenedFrom is the number of triangles from which testing every pair would be felt.
	screenedFrom = 2048
	// The screen's rays form a square grid, with about one to four triangles.
	fewestRays, mostRays = 96, 256
)

// LooksClean screens a large closed surface, at a small part of the cost of [Make]. It reports that
// no two shells come near each other, and that none of a grid of rays finds it crossing or touching itself.
// A fold that is narrower than the grid may pass.
func LooksClean(solid *poly.Solid) bool {
	_, triangles := solid.Counts()
	if triangles < screenedFrom || !solid.Connected && shellsMeet(solid) {
		return false
	}
	s := screen{side: geom.Clamp(int(math.Sqrt(float64(triangles))/2), fewestRays, mostRays)}
	s.scan(solid)
	return s.alternates(poly.Tolerance(solid.Box))
}

// shellsMeet reports whether the boxes of any two patches of different shells overlap.
func shellsMeet(solid *poly.Solid) (meet bool) {
	shellOf, _ := new(poly.Packer).Shells(solid.Patches, solid.SeamCount)
	boxes := make([]geom.Box, len(solid.Patches))
	for i, p := range solid.Patches {
		boxes[i] = p.Box.Padded(poly.Tolerance(solid.Box))
	}
	var tree bvh.Tree
	tree.Build(boxes)
	tree.Meeting(func(i, j int) bool {
		meet = shellOf[i] != shellOf[j]
		return !meet
	}, nil)
	return meet
}

// screen collects where parallel rays meet a surface.
type screen struct {
	side int
	rays []int32 // of each hit
	hits []hit
}

type hit struct {
	depth float64
	step  int // 1 going in, −1 coming out
}

func (s *screen) scan(solid *poly.Solid) {
	// A slanted view sees all three kinds of level face.
	way := geom.V(0.531, 0.617, 0.581).Unit()
	u, v := way.Basis()
	centre, size := solid.Box.Centre(), solid.Box.Size()
	u, v = u.Scale(float64(s.side-1)/u.Abs().Dot(size)), v.Scale(float64(s.side-1)/v.Abs().Dot(size))
	middle := float64(float64(s.side) / 2)

	var seen []geom.Vec
	for _, patch := range solid.Patches {
		seen = seen[:0]
		for _, point := range patch.Points {
			p := point.Vec().Sub(centre)
			seen = append(seen, geom.V(p.Dot(u)+middle, p.Dot(v)+middle, p.Dot(way)))
		}
		start := int32(0)
		for _, face := range patch.Faces {
			ring := patch.Corners[start:face.End]
			start = face.End
			for i := 2; i < len(ring); i++ {
				a, b, c := &seen[ring[0].Point], &seen[ring[i-1].Point], &seen[ring[i].Point]
				// Most triangles fall between two rows or two columns.
				if (int(a.Y) != int(b.Y) || int(a.Y) != int(c.Y)) && (int(a.X) != int(b.X) || int(a.X) != int(c.X)) {
					s.draw(*a, *b, *c)
				}
			}
		}
	}
}

// draw finds the rays that meet a triangle. Neighbours work out the edge between them alike, so no ray slips through.
func (s *screen) draw(a, b, c geom.Vec) {
	for row := int(min(a.Y, b.Y, c.Y)) + 1; row <= int(max(a.Y, b.Y, c.Y)); row++ {
		y := float64(row)
		var up, down geom.Vec
		for _, edge := range [3][2]*geom.Vec{{&a, &b}, {&b, &c}, {&c, &a}} {
			switch from, to := edge[0], edge[1]; {
			case from.Y < y && y <= to.Y:
				up = from.Lerp(*to, (y-from.Y)/(to.Y-from.Y))
			case to.Y < y && y <= from.Y:
				down = to.Lerp(*from, (y-to.Y)/(from.Y-to.Y))
			}
		}
		left, right, step := up, down, 1
		if down.X < up.X {
			left, right, step = down, up, -1
		}
		for column := int(left.X) + 1; column <= int(right.X); column++ {
			s.rays = append(s.rays, int32(row*s.side+column))
			s.hits = append(s.hits, hit{left.Z + (right.Z-left.Z)*(float64(column)-left.X)/(right.X-left.X), step})
		}
	}
}

// alternates reports whether every ray goes in and out by turns, and hardly any meets two faces at once.
func (s *screen) alternates(slack float64) bool {
	// A ray that grazes an outline meets two faces at once, however clean they are.
	mostGrazes := 3 + len(s.hits)/2000
	var byRay sets.Buckets
	byRay.Fill(s.rays, s.side*s.side)
	grazes := 0
	for ray := range s.side * s.side {
		along := byRay.Of(ray)
		slices.SortFunc(along, func(a, b int32) int { return cmp.Compare(s.hits[a].depth, s.hits[b].depth) })
		want := 1
		for n := 0; n < len(along); n++ {
			h := s.hits[along[n]]
			switch {
			case n+1 < len(along) && s.hits[along[n+1]].depth-h.depth < slack && s.hits[along[n+1]].step != h.step:
				grazes++
				n++
			case h.step != want:
				return false
			default:
				want = -want
			}
		}
	}
	return len(s.hits) > 0 && grazes <= mostGrazes
}
