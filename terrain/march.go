package terrain

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/cubes"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/parallel"
	"github.com/sunder/sunder/internal/sets"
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
}

type mesher struct {
	*block
	grid    Grid
	apron   int   // samples on each side that only shape the normals
	samples index // without the apron
	words   int   // per row, with a spare one at the end
	signs   []uint32
	starts  []rowStart
	table   *[256]cubes.Case
	out     mesh.Data
}

var meshers = sync.Pool{New: func() any { return new(mesher) }}

// march returns the surface in a block, less its apron.
func march(b *block, apron int, g Grid) (mesh.Data, error) {
	m := meshers.Get().(*mesher)
	defer func() { m.block, m.out = nil, mesh.Data{}; meshers.Put(m) }()
	m.block, m.grid, m.apron, m.table = b, g, apron, cubes.Table()
	m.samples = index{b.size[0] - 2*apron, b.size[1] - 2*apron, b.size[2] - 2*apron}
	m.words = (m.samples[0]+31)/32 + 1
	rows := m.samples[1] * m.samples[2]
	m.signs, m.starts = sets.Resize(m.signs, rows*m.words), sets.Resize(m.starts, rows)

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
		for axis, count := range row.vertices {
			row.vertices[axis], vertices = vertices, vertices+count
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
		parallel.For(m.samples[2], work)
		return
	}
	for z := range m.samples[2] {
		work(z)
	}
}

func (m *mesher) signRow(y, z int) []uint32 { return m.signs[(z*m.samples[1]+y)*m.words:][:m.words] }

func (m *mesher) signLayer(z int) (finite bool) {
	finite = true
	for y := range m.samples[1] {
		signs := m.signRow(y, z)
		clear(signs)
		finite = markSolid(signs, m.values[m.offset(index{m.apron, y + m.apron, z + m.apron}):][:m.samples[0]], m.grid.Level) && finite
	}
	return finite
}

// quad is the signs of the four rows around a row of cells. On the block's far
// sides a row stands in for its missing neighbour, so no edge is cut there.
type quad struct{ here, up, behind, across []uint32 }

func (m *mesher) quad(y, z int) (q quad, hasCells bool) {
	up, behind := min(y+1, m.samples[1]-1), min(z+1, m.samples[2]-1)
	return quad{m.signRow(y, z), m.signRow(up, z), m.signRow(y, behind), m.signRow(up, behind)}, up > y && behind > z
}

// span is 32 cells of a quad: each row's signs, with the next sample's above them.
type span struct{ here, up, behind, across uint64 }

func (q *quad) span(word int) span {
	wide := func(row []uint32) uint64 { return uint64(row[word]) | uint64(row[word+1])<<32 }
	return span{wide(q.here), wide(q.up), wide(q.behind), wide(q.across)}
}

// cellsIn returns the bits of a word that have a cell, which the last sample doesn't.
func (m *mesher) cellsIn(word int) uint32 { return uint32(1<<min(m.samples[0]-1-32*word, 32) - 1) }

// cuts returns the edges from the row's samples, along each axis, that the surface crosses.
func (s span) cuts(cells uint32) [3]uint32 {
	return [3]uint32{uint32(s.here^s.here>>1) & cells, uint32(s.here ^ s.up), uint32(s.here ^ s.behind)}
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
	for y := range m.samples[1] {
		q, hasCells := m.quad(y, z)
		var row rowStart
		for word := range m.words - 1 {
			s, cells := q.span(word), m.cellsIn(word)
			for axis, cut := range s.cuts(cells) {
				row.vertices[axis] += uint32(bits.OnesCount32(cut))
			}
			for cells &= s.mixed(); hasCells && cells != 0; cells &= cells - 1 {
				row.indices += 3 * int(m.table[s.corners(cells)].Count)
			}
		}
		m.starts[z*m.samples[1]+y] = row
	}
}

func (m *mesher) fillLayer(z int) {
	for y := range m.samples[1] {
		q, hasCells := m.quad(y, z)
		next := m.starts[z*m.samples[1]+y].vertices
		for word := range m.words - 1 {
			for axis, cut := range q.span(word).cuts(m.cellsIn(word)) {
				if cut != 0 {
					next[axis] = m.addVertices(next[axis], index{32*word + m.apron, y + m.apron, z + m.apron}, axis, cut)
				}
			}
		}
		if hasCells {
			m.addTriangles(&q, z*m.samples[1]+y)
		}
	}
}

// addTriangles walks a row of cells. Vertices are numbered in the same order, so a count per row of edges finds them.
func (m *mesher) addTriangles(q *quad, row int) {
	here, up, behind, across := &m.starts[row], &m.starts[row+1], &m.starts[row+m.samples[1]], &m.starts[row+m.samples[1]+1]
	var ids [16]uint32 // per edge of the cell
	ids[0], ids[1], ids[2], ids[3] = here.vertices[0], up.vertices[0], behind.vertices[0], across.vertices[0]
	ids[5], ids[7], ids[9], ids[11] = here.vertices[1], behind.vertices[1], here.vertices[2], up.vertices[2]
	out := m.out.Indices[here.indices:]
	for word := range m.words - 1 {
		s := q.span(word)
		for cells := s.mixed() & m.cellsIn(word); cells != 0; cells &= cells - 1 {
			corners := s.corners(cells)
			c := uint32(corners)
			x, y, z := c^c>>1, c^c>>2, c^c>>4
			ids[4], ids[6], ids[8], ids[10] = ids[5], ids[7], ids[9], ids[11]
			ids[5], ids[7], ids[9], ids[11] = ids[4]+y&1, ids[6]+y>>4&1, ids[8]+z&1, ids[10]+z>>2&1
			cube := &m.table[corners]
			for edges := cube.Edges[:3*min(cube.Count, 5)]; len(edges) >= 3 && len(out) >= 3; edges, out = edges[3:], out[3:] {
				out[0], out[1], out[2] = ids[edges[0]&15], ids[edges[1]&15], ids[edges[2]&15]
			}
			ids[0], ids[1], ids[2], ids[3] = ids[0]+x&1, ids[1]+x>>2&1, ids[2]+x>>4&1, ids[3]+x>>6&1
		}
	}
}
