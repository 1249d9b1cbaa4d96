package meshio

import (
	"slices"

	"github.com/sunder/sunder/internal/bvh"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/parallel"
	"github.com/sunder/sunder/mesh"
)

const (
	touchOfSize       = 1e-5  // how far apart two sides of a cut may lie, as a share of a piece's size
	touchOfCoordinate = 4e-7  // and a few float32 steps more, which matter far from the origin
	facingCosine      = -0.99 // the normals of slivers are rough
)

// assembly is all the pieces of a save, which may span many files.
type assembly struct {
	pieces     []Piece
	names      []string // no two alike
	neighbours [][]int
}

// survey fills in the names and neighbours, once. Only some formats need them.
func (a *assembly) survey() {
	if a.names != nil {
		return
	}
	taken := nameSet{}
	for _, piece := range a.pieces {
		a.names = append(a.names, taken.claim(label(piece.Name, "piece")))
	}
	a.neighbours = findNeighbours(a.pieces)
}

// findNeighbours lists for each piece, in order, those that share interior surface with it. An edge or a point is not enough.
func findNeighbours(pieces []Piece) [][]int {
	all := make([][]int, len(pieces))
	if len(pieces) < 2 {
		return all
	}
	interiors, boxes := make([]interiorSurface, len(pieces)), make([]geom.Box, len(pieces))
	parallel.For(len(pieces), func(i int) {
		interiors[i].gather(pieces[i].Mesh)
		boxes[i] = interiors[i].box
	})
	var tree bvh.Tree
	tree.Build(boxes)
	later := make([][]int, len(pieces))
	parallel.For(len(pieces), func(i int) {
		tree.Overlapping(boxes[i], func(j int) bool {
			if j > i && interiors[i].touches(&interiors[j]) {
				later[i] = append(later[i], j)
			}
			return true
		})
		slices.Sort(later[i])
	})
	for i, others := range later {
		all[i] = append(all[i], others...)
		for _, j := range others {
			all[j] = append(all[j], i)
		}
	}
	return all
}

// interiorSurface is the faces of a piece that cuts exposed.
type interiorSurface struct {
	triangles []geom.Triangle
	tree      bvh.Tree
	box       geom.Box // around the whole piece
	slack     float64
}

func (s *interiorSurface) gather(m *mesh.Mesh) {
	low, high := m.Bounds()
	box := geom.BoxOf(geom.From(low), geom.From(high))
	s.slack = touchOfSize*box.Size().Largest() + touchOfCoordinate*box.Min.Abs().Max(box.Max.Abs()).Largest()
	s.box = box.Padded(s.slack)
	d := m.Triangles()
	corner := func(i int) geom.Vec { return geom.From(d.Positions[d.Indices[i]]) }
	var boxes []geom.Box
	for face, material := range d.FaceMaterials {
		t := geom.Triangle{A: corner(3 * face), B: corner(3*face + 1), C: corner(3*face + 2)}
		if d.Materials[material].Interior && t.AreaVector().Len2() > 0 {
			s.triangles, boxes = append(s.triangles, t), append(boxes, t.Box())
		}
	}
	s.tree.Build(boxes)
}

func (s *interiorSurface) touches(other *interiorSurface) (found bool) {
	if len(s.triangles) > len(other.triangles) {
		s, other = other, s
	}
	slack := max(s.slack, other.slack)
	for _, t := range s.triangles {
		other.tree.Overlapping(t.Box().Padded(slack), func(i int) bool {
			found = found || faceToFace(t, other.triangles[i], slack)
			return !found
		})
		if found {
			return true
		}
	}
	return false
}

// faceToFace clips b to the inside of a. Testing centroids would miss faces that overlap only in part, as after repeated cuts.
func faceToFace(a, b geom.Triangle, slack float64) bool {
	normal := a.AreaVector().Unit()
	if normal.Dot(b.AreaVector().Unit()) > facingCosine {
		return false
	}
	var buffers [2][8]geom.Vec
	shared := append(buffers[0][:0], b.A, b.B, b.C)
	for i, edge := range [3][2]geom.Vec{{a.A, a.B}, {a.B, a.C}, {a.C, a.A}} {
		inward := geom.PlaneThrough(edge[0], normal.Cross(edge[1].Sub(edge[0])).Unit())
		inward.Offset += slack
		if shared = keepInFront(buffers[(i+1)%2][:0], shared, inward); len(shared) == 0 {
			return false
		}
	}
	plane := geom.PlaneThrough(a.A, normal)
	return !slices.ContainsFunc(shared, func(p geom.Vec) bool { return max(plane.Distance(p), -plane.Distance(p)) > slack })
}

func keepInFront(kept, polygon []geom.Vec, plane geom.Plane) []geom.Vec {
	from := polygon[len(polygon)-1]
	for _, to := range polygon {
		before, after := plane.Distance(from), plane.Distance(to)
		if (before > 0) != (after > 0) {
			kept = append(kept, from.Lerp(to, before/(before-after)))
		}
		if after > 0 {
			kept = append(kept, to)
		}
		from = to
	}
	return kept
}
