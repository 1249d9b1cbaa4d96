package terrain

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
)

// offCorner keeps a vertex off its edge's ends, where several would meet in triangles of no area.
const offCorner = 1.0 / 512

// edge is a cut edge within a layer: its lower sample's x and y in the block, and its axis.
type edge uint32

func (e edge) x() int    { return int(e & 0xfff) }
func (e edge) y() int    { return int(e >> 12 & 0xfff) }
func (e edge) axis() int { return int(e >> 24 & 3) }

// listEdges notes the cut edges from 32 samples of a row, and returns the rest of
// the list. Until its vertex is worked out, an edge waits in that vertex's normal.
func listEdges(list []mgl32.Vec3, first edge, cut uint32) []mgl32.Vec3 {
	for ; cut != 0; cut, list = cut&(cut-1), list[1:] {
		list[0][0] = math.Float32frombits(uint32(first) + uint32(bits.TrailingZeros32(cut)))
	}
	return list
}

// placeVertices turns a layer's listed edges into vertices.
func (m *mesher) placeVertices(positions, normals []mgl32.Vec3, z int) {
	row, layer, level := m.size[0], m.size[0]*m.size[1], m.grid.Level
	strides, units := [4]int{1, row, layer}, [4][4]float32{{1}, {1: 1}, {2: 1}}
	// Differences reach one sample before an edge and two along it. Edges that leave
	// room for that need no bounds checks, which would otherwise double the work.
	innerX, innerY := uint(max(m.size[0]-3, 0)), uint(max(m.size[1]-3, 0))
	if z < 1 || z+2 >= m.size[2] {
		innerX = 0
	}
	start, origin, size := z*layer, m.grid.Origin, m.grid.CellSize
	firstX, firstY, depth := m.first[0], m.first[1], float32(m.first[2]+z)
	for i := range normals[:len(positions)] {
		normal, position := &normals[i], &positions[i]
		e := edge(math.Float32bits(normal[0]))
		at := start + e.y()*row + e.x()
		a, b := &m.values[at], &m.values[at+strides[e.axis()]]
		t := (level - *a) / (*b - *a)
		if !(t > offCorner) {
			t = offCorner
		} else if t > 1-offCorner {
			t = 1 - offCorner
		}
		unit := &units[e.axis()]
		position[0] = coordinate(origin[0], size, float32(firstX+e.x())+float32(t*unit[0]))
		position[1] = coordinate(origin[1], size, float32(firstY+e.y())+float32(t*unit[1]))
		position[2] = coordinate(origin[2], size, depth+float32(t*unit[2]))

		var nx, ny, nz float32
		if uint(e.x()-1) < innerX && uint(e.y()-1) < innerY {
			nx, ny, nz = lerp(across(a, 1), across(b, 1), t), lerp(across(a, row), across(b, row), t), lerp(across(a, layer), across(b, layer), t)
		} else {
			nx, ny, nz = m.borderGradient(e, z, at, at+strides[e.axis()], t)
		}
		if squared := float32(nx*nx) + float32(ny*ny) + float32(nz*nz); squared > 1e-30 && squared < 1e30 {
			scale := 1 / sqrt(squared)
			normal[0], normal[1], normal[2] = nx*scale, ny*scale, nz*scale
		} else {
			*normal = fmath.Scale(mgl32.Vec3(unit[:3]), float32(math.Copysign(1, float64(*b-*a))))
		}
	}
}

// across returns the difference between a sample's neighbours, which must exist.
func across(sample *float32, stride int) float32 {
	return *(*float32)(unsafe.Add(unsafe.Pointer(sample), 4*stride)) - *(*float32)(unsafe.Add(unsafe.Pointer(sample), -4*stride))
}

func lerp(a, b, t float32) float32 { return a + float32((b-a)*t) }

// borderGradient takes one-sided differences where the block ends.
func (m *mesher) borderGradient(e edge, z, a, b int, t float32) (nx, ny, nz float32) {
	next, row := 1<<e.axis(), m.size[0]
	return lerp(m.difference(a, 1, e.x(), m.size[0]), m.difference(b, 1, e.x()+next&1, m.size[0]), t),
		lerp(m.difference(a, row, e.y(), m.size[1]), m.difference(b, row, e.y()+next>>1&1, m.size[1]), t),
		lerp(m.difference(a, row*m.size[1], z, m.size[2]), m.difference(b, row*m.size[1], z+next>>2, m.size[2]), t)
}

func (m *mesher) difference(offset, stride, at, size int) float32 {
	switch at {
	case 0:
		return 2 * (m.values[offset+stride] - m.values[offset])
	case size - 1:
		return 2 * (m.values[offset] - m.values[offset-stride])
	}
	return across(&m.values[offset], stride)
}

// markSolidPortable sets the bit of each value, from first on, that is below the level. It reports whether all are finite.
func markSolidPortable(signs []uint32, values []float32, first int, level float32) bool {
	var poison float32
	for i := first; i < len(values); i++ {
		var solid uint32
		if values[i] < level {
			solid = 1
		}
		signs[i>>5] |= solid << (i & 31)
		poison += float32(values[i] * 0)
	}
	return poison == 0
}
