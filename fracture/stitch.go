package fracture

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
)

// stitch closes seams whose two sides differ by rounding and by T-junctions. Mending a
// model must spare its fine detail, but here whatever lies within reach is known to be one.
func stitch(soup *poly.Soup, reach float64) {
	seam := findSeam(soup)
	var same sets.Forest
	same.Reset(len(soup.Points))
	for _, point := range seam.points {
		seam.near(geom.BoxOf(soup.At(point)).Padded(reach), func(other int32) { same.Join(point, other) })
	}
	rewriteRings(soup, func(from, _ int32) {
		corner := soup.Corners[from]
		corner.Point = same.Root(corner.Point)
		soup.Corners = append(soup.Corners, corner)
	})

	seam = findSeam(soup)
	rewriteRings(soup, func(from, to int32) {
		a, b := soup.Corners[from], soup.Corners[to]
		soup.Corners = append(soup.Corners, a)
		if !seam.edges[from] {
			return
		}
		for _, j := range seam.junctions(soup, a.Point, b.Point, reach) {
			look := soup.LerpVertex(a.Vertex, b.Vertex, j.share)
			soup.Corners = append(soup.Corners, poly.Corner{Point: j.point, Vertex: look})
		}
	})
}

// seam is the open edges of a soup.
type seam struct {
	edges  map[int32]bool // by the corner that each leaves
	points []int32
	tree   bvh.Tree
}

func findSeam(soup *poly.Soup) *seam {
	s := &seam{edges: map[int32]bool{}}
	soup.Edges(func(halves []poly.HalfEdge) {
		if soup.Excess(halves) == 0 {
			return
		}
		for _, h := range halves {
			s.edges[h.From] = true
			s.points = append(s.points, soup.Corners[h.From].Point, soup.Corners[h.To].Point)
		}
	})
	slices.Sort(s.points)
	s.points = slices.Compact(s.points)
	boxes := make([]geom.Box, len(s.points))
	for i, point := range s.points {
		boxes[i] = geom.BoxOf(soup.At(point))
	}
	s.tree.Build(boxes)
	return s
}

func (s *seam) near(box geom.Box, visit func(point int32)) {
	s.tree.Overlapping(box, func(i int) bool {
		visit(s.points[i])
		return true
	})
}

// junction is a point that lies a share of the way along an edge.
type junction struct {
	point int32
	share float64
}

func (s *seam) junctions(soup *poly.Soup, from, to int32, reach float64) (found []junction) {
	start, end := soup.At(from), soup.At(to)
	along := end.Sub(start)
	s.near(geom.BoxOf(start, end).Padded(reach), func(point int32) {
		offset := soup.At(point).Sub(start)
		share := offset.Dot(along) / along.Len2()
		if point != from && point != to && share > 0 && share < 1 && offset.AddScaled(along, -share).Len() <= reach {
			found = append(found, junction{point, share})
		}
	})
	slices.SortFunc(found, func(a, b junction) int { return cmp.Or(cmp.Compare(a.share, b.share), cmp.Compare(a.point, b.point)) })
	return found
}

// rewriteRings makes each face anew from the corners that add appends for each of its edges.
func rewriteRings(soup *poly.Soup, add func(from, to int32)) {
	old := soup.Faces
	soup.Faces = old[:0]
	for _, face := range old {
		start := len(soup.Corners)
		for from := face.Start; from < face.End-1; from++ {
			add(from, from+1)
		}
		add(face.End-1, face.Start)
		if made, ok := soup.CloseFace(start, face.Material); ok {
			soup.Faces = append(soup.Faces, made)
		}
	}
}
