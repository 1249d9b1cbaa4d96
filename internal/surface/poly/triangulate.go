package poly

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sunder/sunder/internal/numeric/sets"
)

// Triangulation is a patch as indexed triangles. It must not be changed.
type Triangulation struct {
	Vertices []Corner // the pairs of point and look that are in use
	Indices  []uint32 // into Vertices, sorted by material
	Runs     []Run
	Mapped   bool // some UV is not zero
	Matched  bool // Vertices pairs each point with the vertex of the same number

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
	corners []Corner // the patch's, with a pair in place of each vertex
	fan     []Corner
	pairs   []Corner
	pairOf  []int32 // per vertex of the patch: the last pair that has it
	order   []int32 // of the faces, by material

	// Room for the next patches' results.
	made     []Triangulation
	vertices []Corner
	indices  []uint32
}

var triangulators = sync.Pool{New: func() any { return new(triangulator) }}

func (w *triangulator) triangulate(p *Patch) *Triangulation {
	t := &takeRoom(&w.made, 1, 16)[0]
	t.Mapped, t.Matched = isMapped(p.Vertices), isMatched(p)
	t.Runs = t.firstRuns[:0]
	corners := p.Corners
	if t.Matched {
		t.Vertices = matched[:len(p.Points):len(p.Points)]
	} else {
		t.Vertices, corners = w.pairUp(p)
	}
	t.Indices = takeRoom(&w.indices, 3*p.triangleCount(), 2<<10)
	slack, made := Tolerance(p.Box), int32(0)
	var run *Run
	for _, f := range w.sortFaces(p.Faces) {
		face, start := p.Faces[f], int32(0)
		if f > 0 {
			start = p.Faces[f-1].End
		}
		if run == nil || run.Material != face.Material {
			t.Runs = append(t.Runs, Run{Material: face.Material, First: made})
			run = &t.Runs[len(t.Runs)-1]
		}
		ring := corners[start:face.End]
		if indices := t.Indices[3*made:]; len(ring) == 3 {
			indices[2], indices[1], indices[0] = uint32(ring[2].Vertex), uint32(ring[1].Vertex), uint32(ring[0].Vertex)
		} else {
			w.cover(indices, p.Points, ring, slack)
		}
		run.Count += int32(len(ring) - 2)
		made += int32(len(ring) - 2)
	}
	return t
}

// cover writes the indices of the triangles of a face with more than three corners.
func (w *triangulator) cover(indices []uint32, points []Point, ring []Corner, slack float64) {
	w.fan = Triangulate(w.fan[:0], points, ring, slack)
	for i, c := range w.fan {
		indices[i] = uint32(c.Vertex)
	}
}

// takeRoom returns count elements of a block, and starts a new block when that is used up. What neighbouring
// patches keep then lies side by side, since reading a mesh's scattered lists would mostly wait for memory.
func takeRoom[T any](room *[]T, count, block int) []T {
	if count > block/4 {
		return make([]T, count)
	}
	if len(*room) < count {
		*room = make([]T, block)
	}
	return carve(room, count)
}

func isMapped(vertices []Vertex) bool {
	for i := range vertices {
		if vertices[i].U != 0 || vertices[i].V != 0 {
			return true
		}
	}
	return false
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

// matched pairs each point with the vertex of the same number.
var matched = func() (pairs [1024]Corner) {
	for i := range pairs {
		pairs[i] = Corner{int32(i), int32(i)}
	}
	return pairs
}()

// isMatched is true unless a patch is huge, or has a crease or a UV seam, since packing numbers both points and vertices by first use.
func isMatched(p *Patch) bool {
	if len(p.Points) != len(p.Vertices) || len(p.Points) > len(matched) {
		return false
	}
	differences := int32(0)
	for _, c := range p.Corners {
		differences |= c.Point ^ c.Vertex
	}
	return differences == 0
}

// pairUp returns the pairs of point and look that a patch uses, and its corners with a pair's index in place of each vertex.
func (w *triangulator) pairUp(p *Patch) (pairs, corners []Corner) {
	w.pairs = w.pairs[:0]
	w.pairOf = sets.Filled(w.pairOf, len(p.Vertices), None)
	w.corners = sets.Resize(w.corners, len(p.Corners))
	for i, c := range p.Corners {
		last := &w.pairOf[c.Vertex]
		if *last == None || w.pairs[*last] != c {
			*last = int32(len(w.pairs))
			w.pairs = append(w.pairs, c)
		}
		w.corners[i] = Corner{c.Point, *last}
	}
	pairs = takeRoom(&w.vertices, len(w.pairs), 1<<9)
	copy(pairs, w.pairs)
	return pairs, w.corners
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
		covered := float64(points[b.Point].Vec().Sub(apex).Cross(base).Dot(normal) / 2)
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
