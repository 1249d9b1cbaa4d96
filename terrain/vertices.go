package terrain

import "math/bits"

// offCorner keeps a vertex off its edge's ends, where several would meet in triangles of no area.
const offCorner = 1.0 / 512

// addVertices writes a vertex for each cut edge along an axis, from 32 samples of a row, and returns the next number.
func (m *mesher) addVertices(next uint32, start index, axis int, cut uint32) uint32 {
	values, rowStride, layerStride, level := m.values, m.size[0], m.size[0]*m.size[1], m.grid.Level
	stride, rowOffset := [3]int{1, rowStride, layerStride}[axis], m.offset(start)
	global := index{m.first[0] + start[0], m.first[1] + start[1], m.first[2] + start[2]}
	corner := m.grid.position(global)
	// Differences reach one sample before the edge and two along it.
	innerRow := min(start[1], start[2]) > 0 && start[1]+2 < m.size[1] && start[2]+2 < m.size[2]
	for ; cut != 0; cut, next = cut&(cut-1), next+1 {
		x := bits.TrailingZeros32(cut)
		a := rowOffset + x
		b := a + stride
		from, to := values[a], values[b]
		t := (level - from) / (to - from)
		if !(t > offCorner) {
			t = offCorner
		} else if t > 1-offCorner {
			t = 1 - offCorner
		}

		var nx, ny, nz float32
		if at := start[0] + x; innerRow && at > 0 && at+2 < rowStride {
			nx = lerp(values[a+1]-values[a-1], values[b+1]-values[b-1], t)
			ny = lerp(values[a+rowStride]-values[a-rowStride], values[b+rowStride]-values[b-rowStride], t)
			nz = lerp(values[a+layerStride]-values[a-layerStride], values[b+layerStride]-values[b-layerStride], t)
		} else {
			nx, ny, nz = m.borderGradient(index{at, start[1], start[2]}, axis, t)
		}
		normal, position := &m.out.Normals[next], &m.out.Positions[next]
		if squared := nx*nx + ny*ny + nz*nz; squared > 1e-30 && squared < 1e30 {
			scale := 1 / sqrt(squared)
			normal[0], normal[1], normal[2] = nx*scale, ny*scale, nz*scale
		} else if normal[axis] = 1; to < from {
			normal[axis] = -1
		}

		position[1], position[2] = corner[1], corner[2]
		if axis == 0 {
			position[0] = m.grid.coordinate(0, float32(global[0]+x)+t)
		} else {
			position[0], position[axis] = m.grid.coordinate(0, float32(global[0]+x)), m.grid.coordinate(axis, float32(global[axis])+t)
		}
	}
	return next
}

func lerp(a, b, t float32) float32 { return a + (b-a)*t }

// borderGradient takes one-sided differences where the block ends.
func (m *mesher) borderGradient(a index, axis int, t float32) (x, y, z float32) {
	b := a
	b[axis]++
	from, to := m.offset(a), m.offset(b)
	along := func(axis, stride int) float32 {
		return lerp(m.difference(from, a[axis], axis, stride), m.difference(to, b[axis], axis, stride), t)
	}
	return along(0, 1), along(1, m.size[0]), along(2, m.size[0]*m.size[1])
}

func (m *mesher) difference(offset, at, axis, stride int) float32 {
	switch at {
	case 0:
		return 2 * (m.values[offset+stride] - m.values[offset])
	case m.size[axis] - 1:
		return 2 * (m.values[offset] - m.values[offset-stride])
	}
	return m.values[offset+stride] - m.values[offset-stride]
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
		poison += values[i] * 0
	}
	return poison == 0
}
