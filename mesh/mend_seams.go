package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
)

// hairline is the widest crack that is welded, as a share of the mesh's size.
const hairline = 1e-4

// rimPoints indexes the ends of the open edges.
type rimPoints struct {
	points     []int32
	neighbours [][]int32 // along the rim
	tree       bvh.Tree
}

func (m *mender) indexRim() *rimPoints {
	r, slot := &rimPoints{}, slices.Repeat([]int32{poly.None}, len(m.Points))
	var boxes []geom.Box
	for _, h := range m.rim {
		from, to := m.ends(h)
		for _, pair := range [2][2]int32{{from, to}, {to, from}} {
			if slot[pair[0]] == poly.None {
				slot[pair[0]] = int32(len(r.points))
				r.points, r.neighbours, boxes = append(r.points, pair[0]), append(r.neighbours, nil), append(boxes, geom.BoxOf(m.At(pair[0])))
			}
			r.neighbours[slot[pair[0]]] = append(r.neighbours[slot[pair[0]]], pair[1])
		}
	}
	r.tree.Build(boxes)
	return r
}

// moveTogether reports whether two points stay together in every pose.
func (m *mender) moveTogether(a, b int32) bool {
	return !m.Skinned || m.Skin[a].Shared(&m.Skin[b]) > poly.AlikeWeight
}

// weldCracks joins rim points that are far nearer each other than their neighbours, so real detail is kept.
func (m *mender) weldCracks() (welds int) {
	rim := m.indexRim()
	reach := make([]float64, len(rim.points))
	for i, point := range rim.points {
		shortest, longest := math.Inf(1), 0.0
		for _, other := range rim.neighbours[i] {
			length := m.At(other).Sub(m.At(point)).Len()
			shortest, longest = min(shortest, length), max(longest, length)
		}
		reach[i] = max(min(m.hair, 0.1*shortest), min(m.slack, 0.1*longest))
	}
	var welded sets.Forest
	welded.Reset(len(m.Points))
	for i, point := range rim.points {
		tries := 64 // a heap of points in one place would otherwise cost their square
		rim.tree.Overlapping(geom.BoxOf(m.At(point)).Padded(reach[i]), func(j int) bool {
			other := rim.points[j]
			if welded.Root(point) != welded.Root(other) && m.At(other).Sub(m.At(point)).Len() <= min(reach[i], reach[j]) && m.moveTogether(point, other) {
				welded.Join(point, other)
				note(&m.Mended, Crack, m.At(point))
				welds++
			}
			tries--
			return tries > 0
		})
	}
	if welds > 0 {
		m.rewriteFaces(0, func(old []poly.Corner, corner, _ int32) {
			m.Corners = append(m.Corners, poly.Corner{Point: welded.Root(old[corner].Point), Vertex: old[corner].Vertex})
		})
	}
	return welds
}

// rewriteFaces makes each face anew from what add appends for each of its edges, which
// run between two of the old corners. Extra is how many corners that adds in all.
func (m *mender) rewriteFaces(extra int, add func(old []poly.Corner, from, to int32)) {
	faces, old := make([]poly.Polygon, 0, len(m.Faces)), m.Corners
	m.Corners = make([]poly.Corner, 0, len(old)+extra)
	for _, face := range m.Faces {
		start := len(m.Corners)
		for from := face.Start; from < face.End-1; from++ {
			add(old, from, from+1)
		}
		add(old, face.End-1, face.Start)
		made, ok := m.CloseFace(start, face.Material)
		if ok {
			faces = append(faces, made)
		} else {
			note(&m.Mended, DegenerateFace, m.At(old[face.Start].Point))
		}
	}
	m.Faces = faces
}

// junction is a point that lies a share of the way along another face's edge.
type junction struct {
	point int32
	share float64
}

// stitchJunctions adds to each open edge the points at which the far side of its seam has corners.
func (m *mender) stitchJunctions() (count int) {
	rim, junctions := m.indexRim(), map[int32][]junction{}
	for _, h := range m.rim {
		if found := m.junctionsOn(h, rim); found != nil {
			slices.SortFunc(found, func(a, b junction) int { return cmp.Or(cmp.Compare(a.share, b.share), cmp.Compare(a.point, b.point)) })
			junctions[h.From], count = found, count+len(found)
		}
		if count > 2*len(m.rim) { // more than any seams could need
			return 0
		}
	}
	if count == 0 {
		return 0
	}
	m.rewriteFaces(count, func(old []poly.Corner, from, to int32) {
		m.Corners = append(m.Corners, old[from])
		for _, j := range junctions[from] {
			vertex := m.LerpVertex(old[from].Vertex, old[to].Vertex, j.share)
			m.Corners = append(m.Corners, poly.Corner{Point: j.point, Vertex: vertex})
			note(&m.Mended, TJunction, m.At(j.point))
		}
	})
	return count
}

func (m *mender) junctionsOn(h poly.HalfEdge, rim *rimPoints) (found []junction) {
	from, to := m.ends(h)
	start, along := m.At(from), m.At(to).Sub(m.At(from))
	length := along.Len()
	offLine := func(point int32) float64 { return m.At(point).Sub(start).Cross(along).Len() / length }
	// Far from the origin, rounding alone could put everything nearby on a short edge.
	reach := min(2*m.slack+min(m.hair, 1e-3*length), 0.02*length)
	own := m.Ring(m.Faces[h.Face])
	rim.tree.Overlapping(geom.BoxOf(start, m.At(to)).Padded(reach), func(i int) bool {
		point := rim.points[i]
		share := m.At(point).Sub(start).Dot(along) / (length * length)
		if math.Abs(share-0.5) >= 0.5 || offLine(point) > reach || slices.ContainsFunc(own, func(c poly.Corner) bool { return c.Point == point }) {
			return true
		}
		// A point that merely comes close has no open edge of its own running along this one.
		if slices.ContainsFunc(rim.neighbours[i], func(other int32) bool { return offLine(other) <= reach }) &&
			(m.moveTogether(point, from) || m.moveTogether(point, to)) {
			found = append(found, junction{point, share})
		}
		return true
	})
	return found
}
