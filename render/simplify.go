package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// quadric sums squared distances from planes, weighted by area, after Garland and Heckbert.
type quadric struct {
	terms  [10]float64
	weight float64
}

func (q *quadric) add(other *quadric) {
	for i, term := range other.terms {
		q.terms[i] += term
	}
	q.weight += other.weight
}

func planeQuadric(a, b, c mgl32.Vec3) quadric {
	n := b.Sub(a).Cross(c.Sub(a))
	area := float64(n.Len())
	if area == 0 {
		return quadric{}
	}
	x, y, z := float64(n[0]), float64(n[1]), float64(n[2])
	w := -(x*float64(a[0]) + y*float64(a[1]) + z*float64(a[2]))
	q := quadric{[10]float64{x * x, x * y, x * z, x * w, y * y, y * z, y * w, z * z, z * w, w * w}, area}
	for i := range q.terms {
		q.terms[i] /= area
	}
	return q
}

// distance returns the root mean square distance of a point from the planes.
func (q *quadric) distance(p mgl32.Vec3) float32 {
	x, y, z, t := float64(p[0]), float64(p[1]), float64(p[2]), &q.terms
	sum := x*(t[0]*x+2*(t[1]*y+t[2]*z+t[3])) + y*(t[4]*y+2*(t[5]*z+t[6])) + z*(t[7]*z+2*t[8]) + t[9]
	return float32(math.Sqrt(math.Abs(sum) / (q.weight + 1e-30)))
}

// wedge is the other two corners of a triangle at a vertex, in winding order.
type wedge struct{ next, last uint32 }

// simplifier merges vertices into their neighbours, so a coarse mesh needs only new indices.
// Vertices on a rim or seam stay, which keeps chunks and materials joined without cracks.
type simplifier struct {
	vertices []vertex
	quadrics []quadric
	starts   []int32 // where each vertex's fan begins in wedges
	wedges   []wedge
	merged   []uint32 // what each vertex has become
	pinned   []bool   // for the present pass, because its fan has changed
}

func newSimplifier(vertices []vertex, indices []uint32) *simplifier {
	n := len(vertices)
	s := &simplifier{
		vertices: vertices, quadrics: make([]quadric, n), starts: make([]int32, n+2),
		wedges: make([]wedge, len(indices)), merged: make([]uint32, n), pinned: make([]bool, n),
	}
	for i := range s.merged {
		s.merged[i] = uint32(i)
	}
	for corners := range slices.Chunk(indices, 3) {
		plane := planeQuadric(vertices[corners[0]].position, vertices[corners[1]].position, vertices[corners[2]].position)
		for _, v := range corners {
			s.quadrics[v].add(&plane)
		}
	}
	return s
}

// weld points indices at one of each set of equal vertices, or every repeat would look like a seam.
func weld(vertices []vertex, indices []uint32) {
	if len(indices) == 0 {
		return
	}
	low, high := slices.Min(indices), slices.Max(indices)
	firsts, welded := make(map[vertex]uint32, high-low), make([]uint32, high-low+1)
	for i := low; i <= high; i++ {
		first, met := firsts[vertices[i]]
		if !met {
			first, firsts[vertices[i]] = i, i
		}
		welded[i-low] = first
	}
	for i, index := range indices {
		indices[i] = welded[index-low]
	}
}

// reduce returns fewer triangles, within about tolerance of the first mesh. It overwrites indices.
func (s *simplifier) reduce(indices []uint32, tolerance float32) []uint32 {
	for {
		before := len(indices)
		s.gatherFans(indices)
		clear(s.pinned)
		for _, v := range indices {
			if !s.pinned[v] {
				s.pinned[v] = true
				s.tryMerge(v, tolerance)
			}
		}
		kept := indices[:0]
		for corners := range slices.Chunk(indices, 3) {
			if a, b, c := s.merged[corners[0]], s.merged[corners[1]], s.merged[corners[2]]; a != b && b != c && c != a {
				kept = append(kept, a, b, c)
			}
		}
		indices = kept
		if 25*len(indices) >= 24*before {
			return indices
		}
	}
}

func (s *simplifier) gatherFans(indices []uint32) {
	clear(s.starts)
	for _, v := range indices {
		s.starts[v+2]++
	}
	for i := 1; i < len(s.starts); i++ {
		s.starts[i] += s.starts[i-1]
	}
	for corners := range slices.Chunk(indices, 3) {
		for i, v := range corners {
			s.wedges[s.starts[v+1]] = wedge{corners[(i+1)%3], corners[(i+2)%3]}
			s.starts[v+1]++
		}
	}
}

func (s *simplifier) tryMerge(v uint32, tolerance float32) {
	fan := s.wedges[s.starts[v]:s.starts[v+1]]
	if !closes(fan) {
		return
	}
	best := v
	for _, w := range fan {
		if cost := s.cost(v, w.next); cost < tolerance && !s.folds(fan, v, w.next) {
			best, tolerance = w.next, cost
		}
	}
	if best == v {
		return
	}
	s.merged[v] = best
	s.quadrics[best].add(&s.quadrics[v])
	for _, w := range fan {
		s.pinned[w.next] = true
	}
}

// closes reports whether a fan goes all the way round: then each neighbour begins one wedge and ends another.
func closes(fan []wedge) bool {
	var unpaired uint64
	for _, w := range fan {
		next, last := uint64(w.next), uint64(w.last)
		unpaired += next*next*next - last*last*last
	}
	return unpaired == 0
}

// cost is how far the surface moves in a merge, or how far its shading is dragged if that shows more.
func (s *simplifier) cost(from, to uint32) float32 {
	const colorWeight = 5.0 / math.MaxUint16
	a, b := &s.vertices[from], &s.vertices[to]
	normalWeight := (0.13 + 0.5*float32(a.finish[0])/math.MaxUint8) / math.MaxInt16 // a metal's reflections show every dent
	var change float32
	for i := range 3 {
		turn, tint := (float32(a.normal[i])-float32(b.normal[i]))*normalWeight, (float32(a.color[i])-float32(b.color[i]))*colorWeight
		change += turn*turn + tint*tint
	}
	return max(s.quadrics[from].distance(b.position), sqrt(change*a.position.Sub(b.position).LenSqr()))
}

// folds reports whether a merge would turn a triangle far over, or flatten it.
func (s *simplifier) folds(fan []wedge, from, to uint32) bool {
	for _, w := range fan {
		if w.next == to || w.last == to {
			continue
		}
		corner := s.vertices[w.next].position
		edge := s.vertices[w.last].position.Sub(corner)
		before, after := edge.Cross(s.vertices[from].position.Sub(corner)), edge.Cross(s.vertices[to].position.Sub(corner))
		if before.Dot(after) <= 0.4*before.Len()*after.Len() {
			return true
		}
	}
	return false
}
