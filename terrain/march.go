package terrain

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

// The mesher counts first and then fills exact buffers, row by row, as in
// Schroeder, Maynard and Geveci, "Flying Edges" (2015). A row's signs are bits,
// so empty space costs one test for 32 cells.

// block is a box of samples, x fastest.
type block struct {
	values []float32
	size   index
	first  index // of its first sample in the whole grid
}

func (b *block) offset(at index) int { return (at[2]*b.size[1]+at[1])*b.size[0] + at[0] }

// rowStart is where a row's output begins: its vertices on edges along each axis, and its cells' indices.
type rowStart struct {
	vertices [3]uint32
	indices  int
	cases    int // where they end in its layer's list
}

type mesher struct {
	*block
	grid    Grid
	apron   int   // samples on each side that only shape the normals
	samples index // without the apron
	words   int   // per row, with a spare one at the end
	signs   []uint32
	starts  []rowStart
	cases   [][]uint8 // per layer: the cells that the surface passes through
	table   *[256]recipe
	out     mesh.Data
}

var meshers = sync.Pool{New: func() any { return new(mesher) }}

// march returns the surface in a block, less its apron.
func march(b *block, apron int, g Grid) (mesh.Data, error) {
	m := meshers.Get().(*mesher)
	defer func() { m.block, m.out = nil, mesh.Data{}; meshers.Put(m) }()
	m.block, m.grid, m.apron, m.table = b, g, apron, recipes()
	m.samples = index{b.size[0] - 2*apron, b.size[1] - 2*apron, b.size[2] - 2*apron}
	m.words = (m.samples[0]+31)/32 + 1
	rows := m.samples[1] * m.samples[2]
	m.signs, m.starts = sets.Resize(m.signs, rows*m.words), sets.Resize(m.starts, rows+1)
	m.starts[rows] = rowStart{} // it will hold the totals

	m.cases = sets.Resize(m.cases, m.samples[2])
	finite := make([]bool, m.samples[2])
	m.eachLayer(func(z int) { finite[z] = m.signLayer(z) })
	if slices.Contains(finite, false) {
		i := slices.IndexFunc(b.values, func(v float32) bool { return !geom.Finite(v) })
		return mesh.Data{}, notFinite(b.values[i], g.position(index{i % b.size[0], i / b.size[0] % b.size[1], i / b.size[0] / b.size[1]}))
	}
	m.eachLayer(m.countLayer)
	vertices, indices := uint32(0), 0
	for i := range m.starts {
		row := &m.starts[i]
		for axis := range row.vertices {
			row.vertices[axis], vertices = vertices, vertices+row.vertices[axis]
		}
		row.indices, indices = indices, indices+row.indices
	}
	if indices/3 > mesh.MaxTriangles {
		return mesh.Data{}, fmt.Errorf("the surface has %d triangles; the limit is %d", indices/3, mesh.MaxTriangles)
	}
	if indices > 0 {
		m.out = mesh.Data{Positions: make([]mgl32.Vec3, vertices), Normals: make([]mgl32.Vec3, vertices), Indices: make([]uint32, indices)}
		m.eachLayer(m.fillLayer)
	}
	return m.out, nil
}

// eachLayer uses all cores on a block that is large enough to repay waking them.
func (m *mesher) eachLayer(work func(z int)) {
	if len(m.values) > 1<<16 {
		task.For(m.samples[2], work)
		return
	}
	for z := range m.samples[2] {
		work(z)
	}
}

func (m *mesher) signLayer(z int) (finite bool) {
	signs, values := m.signs[z*m.samples[1]*m.words:][:m.samples[1]*m.words], m.values[m.offset(index{m.apron, m.apron, z + m.apron}):]
	clear(signs)
	for y := range m.samples[1] {
		if !markSolid(signs[y*m.words:], values[y*m.size[0]:][:m.samples[0]], m.grid.Level) {
			return false
		}
	}
	return true
}

// quad is the signs of the four rows around a row of cells. On the block's far
// sides a row stands in for its missing neighbour, so no edge is cut there.
type quad struct {
	signs      []uint32
	up, behind int // how far on those rows are
}

func (m *mesher) quad(y, z int) (q quad, hasCells bool) {
	q.signs = m.signs[(z*m.samples[1]+y)*m.words:]
	if y+1 < m.samples[1] {
		q.up = m.words
	}
	if z+1 < m.samples[2] {
		q.behind = m.words * m.samples[1]
	}
	return q, q.up > 0 && q.behind > 0
}

// span is 32 cells of a quad: each row's signs, with the next sample's above them.
type span struct{ here, up, behind, across uint64 }

func (q *quad) span(word int) span {
	return span{q.wide(word), q.wide(word + q.up), q.wide(word + q.behind), q.wide(word + q.up + q.behind)}
}

func (q *quad) wide(word int) uint64 { return uint64(q.signs[word+1])<<32 | uint64(q.signs[word]) }

// cellsIn returns the bits of a word that have a cell, which the last sample doesn't.
func (m *mesher) cellsIn(word int) uint32 { return uint32(1<<min(m.samples[0]-1-32*word, 32) - 1) }

// cuts returns the edges from the row's samples, along each axis, that the surface crosses.
func (s span) cuts(cells uint32) (x, y, z uint32) {
	return uint32(s.here^s.here>>1) & cells, uint32(s.here ^ s.up), uint32(s.here ^ s.behind)
}

func (s span) mixed() uint32 {
	some, all := s.here|s.up|s.behind|s.across, s.here&s.up&s.behind&s.across
	return uint32((some | some>>1) &^ (all & (all >> 1)))
}

func (s span) corners(cells uint32) uint8 {
	x := uint(bits.TrailingZeros32(cells)) & 31
	return uint8(s.here>>x&3 | s.up>>x&3<<2 | s.behind>>x&3<<4 | s.across>>x&3<<6)
}

func (m *mesher) countLayer(z int) {
	cases, table := m.cases[z][:0], m.table
	for y := range m.samples[1] {
		q, hasCells := m.quad(y, z)
		row, indices := &m.starts[z*m.samples[1]+y], 0
		*row = rowStart{}
		for word := range m.words - 1 {
			s, cells := q.span(word), m.cellsIn(word)
			alongX, alongY, alongZ := s.cuts(cells)
			row.vertices[0] += uint32(bits.OnesCount32(alongX))
			row.vertices[1] += uint32(bits.OnesCount32(alongY))
			row.vertices[2] += uint32(bits.OnesCount32(alongZ))
			for cells &= s.mixed(); hasCells && cells != 0; cells &= cells - 1 {
				corners := s.corners(cells)
				cases, indices = append(cases, corners), indices+int(table[corners].count)
			}
		}
		row.indices, row.cases = indices, len(cases)
	}
	m.cases[z] = cases
}

func (m *mesher) fillLayer(z int) {
	first, end := m.starts[z*m.samples[1]], m.starts[(z+1)*m.samples[1]]
	done := 0
	for y := range m.samples[1] {
		q, _ := m.quad(y, z)
		row := z*m.samples[1] + y
		next := &m.starts[row].vertices
		if next[0] != m.starts[row+1].vertices[0] {
			alongX, alongY, alongZ := m.out.Normals[next[0]:], m.out.Normals[next[1]:], m.out.Normals[next[2]:]
			for word := range m.words - 1 {
				start := edge(32*word + m.apron + (y+m.apron)<<12)
				x, y, z := q.span(word).cuts(m.cellsIn(word))
				alongX, alongY, alongZ = listEdges(alongX, start, x), listEdges(alongY, start|1<<24, y), listEdges(alongZ, start|2<<24, z)
			}
		}
		if cases := m.cases[z][done:m.starts[row].cases]; len(cases) > 0 {
			m.addTriangles(cases, row, m.out.Indices[m.starts[row].indices:end.indices])
			done += len(cases)
		}
	}
	m.placeVertices(m.out.Positions[first.vertices[0]:end.vertices[0]], m.out.Normals[first.vertices[0]:end.vertices[0]], z+m.apron)
}

// addTriangles writes a row of cells. Vertices are numbered in the same order, so a count per row of edges finds them.
func (m *mesher) addTriangles(cases []uint8, row int, room []uint32) {
	here, up, behind, across := &m.starts[row], &m.starts[row+1], &m.starts[row+m.samples[1]], &m.starts[row+m.samples[1]+1]
	next := counters{
		here.vertices[0], up.vertices[0], behind.vertices[0], across.vertices[0],
		here.vertices[1], behind.vertices[1], here.vertices[2], up.vertices[2],
	}
	writeCells(room, up.indices-here.indices, cases, &next, m.table)
}
