package poly

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sunder/sunder/internal/sets"
)

// Triangulation is a patch as indexed triangles. It must not be changed.
type Triangulation struct {
	Vertices []Corner // the pairs of point and look that are in use
	Indices  []uint32 // into Vertices, sorted by material
	Runs     []Run
	Mapped   bool // some UV is not zero

	firstRuns [2]Run // room for the usual Runs, which saves an allocation
}

// Run is the triangles of one material.
type Run struct {
	Material     uint16
	First, Count int32
}

// Triangles returns the patch's triangles, which are worked out once.
func (p *Patch) Triangles() *Triangulation {
	t := p.triangles.Load()
	if t == nil {
		work := triangulators.Get().(*triangulator)
		t = work.triangulate(p)
		triangulators.Put(work)
		p.triangles.Store(t)
	}
	return t
}

// triangulator is the working memory for one patch at a time.
type triangulator struct {
	corners []Corner
	pairs   []Corner
	pairOf  []int32 // per vertex of the patch: the last pair that has it
	order   []int32 // of the faces, by material
}

var triangulators = sync.Pool{New: func() any { return new(triangulator) }}

func (w *triangulator) triangulate(p *Patch) *Triangulation {
	t := &Triangulation{Indices: make([]uint32, 3*p.triangleCount())}
	t.Runs = t.firstRuns[:0]
	t.Mapped = slices.ContainsFunc(p.Vertices, func(v Vertex) bool { return v.U != 0 || v.V != 0 })
	slack := Tolerance(p.Box)
	corners := w.corners[:0]
	for _, f := range w.sortFaces(p.Faces) {
		material, first := p.Faces[f].Material, int32(len(corners)/3)
		if len(t.Runs) == 0 || t.Runs[len(t.Runs)-1].Material != material {
			t.Runs = append(t.Runs, Run{Material: material, First: first})
		}
		ring := p.Ring(int(f))
		if len(ring) == 3 {
			corners = append(corners, ring[0], ring[1], ring[2])
		} else {
			corners = Triangulate(corners, p.Points, ring, slack)
		}
		t.Runs[len(t.Runs)-1].Count += int32(len(ring) - 2)
	}
	w.corners = corners
	t.Vertices = indexByVertex(t.Indices, corners, len(p.Vertices))
	if t.Vertices == nil {
		t.Vertices = w.indexByPair(t.Indices, corners, len(p.Vertices))
	}
	return t
}

func (w *triangulator) sortFaces(faces []Face) []int32 {
	w.order = sets.Resize(w.order, len(faces))
	sorted := true
	for i := range faces {
		w.order[i] = int32(i)
		if i > 0 && faces[i].Material < faces[i-1].Material {
			sorted = false
		}
	}
	if !sorted {
		slices.SortStableFunc(w.order, func(a, b int32) int { return cmp.Compare(faces[a].Material, faces[b].Material) })
	}
	return w.order
}

// indexByVertex is the usual case, in which each vertex is used with exactly one point. Otherwise it returns nil.
func indexByVertex(indices []uint32, corners []Corner, vertices int) []Corner {
	pairs := make([]Corner, vertices)
	for i, c := range corners {
		pairs[c.Vertex] = c
		indices[i] = uint32(c.Vertex)
	}
	differences := int32(0)
	for _, c := range corners {
		differences |= pairs[c.Vertex].Point ^ c.Point
	}
	if differences != 0 {
		return nil
	}
	return pairs
}

func (w *triangulator) indexByPair(indices []uint32, corners []Corner, vertices int) []Corner {
	w.pairs = w.pairs[:0]
	w.pairOf = sets.Filled(w.pairOf, vertices, None)
	for i, c := range corners {
		last := &w.pairOf[c.Vertex]
		if *last == None || w.pairs[*last] != c {
			*last = int32(len(w.pairs))
			w.pairs = append(w.pairs, c)
		}
		indices[i] = uint32(*last)
	}
	return slices.Clone(w.pairs)
}

// Triangulate appends triangles that cover a convex ring. Where corners lie in
// a line, to within slack, it avoids the triangles of no area that a fan would make.
func Triangulate(triangles []Corner, points []Point, ring []Corner, slack float64) []Corner {
	if len(ring) == 3 {
		return append(triangles, ring...)
	}
	if len(ring) == 4 && splitsWell(points, ring, slack) {
		return append(triangles, ring[0], ring[1], ring[2], ring[0], ring[2], ring[3])
	}
	var room [32]Corner
	open := append(room[:0], ring[0]) // corners that are passed but not yet clipped
	area := AreaVector(points, ring)
	normal, left := area.Unit(), area.Len()
	clipEar := func(a, b, c Corner) bool {
		apex := points[a.Point].Vec()
		base := points[c.Point].Vec().Sub(apex)
		covered := points[b.Point].Vec().Sub(apex).Cross(base).Dot(normal) / 2
		sliver := slack * base.Len() / 2
		if covered <= sliver || left-covered <= sliver {
			return false
		}
		triangles = append(triangles, a, b, c)
		left -= covered
		return true
	}
	for _, next := range ring[1:] {
		for len(open) > 1 && clipEar(open[len(open)-2], open[len(open)-1], next) {
			open = open[:len(open)-1]
		}
		open = append(open, next)
	}
	// The pass never tried the corners where the ring's ends meet.
	for n := 0; n != len(open) && len(open) > 3; {
		n = len(open)
		if clipEar(open[n-2], open[n-1], open[0]) {
			open = open[:n-1]
		} else if clipEar(open[n-1], open[0], open[1]) {
			open = open[1:]
		}
	}
	for i := 2; i < len(open); i++ {
		triangles = append(triangles, open[0], open[i-1], open[i])
	}
	return triangles
}

// splitsWell reports whether a quad's first diagonal has a corner over slack away on each side.
// Every split triangle leaves a quad, so this short cut is the usual way.
func splitsWell(points []Point, quad []Corner, slack float64) bool {
	apex := points[quad[0].Point].Vec()
	diagonal := points[quad[2].Point].Vec().Sub(apex)
	first := points[quad[1].Point].Vec().Sub(apex).Cross(diagonal)
	second := diagonal.Cross(points[quad[3].Point].Vec().Sub(apex))
	least := slack * slack * diagonal.Len2()
	return first.Len2() > least && second.Len2() > least && first.Dot(second) > 0
}
