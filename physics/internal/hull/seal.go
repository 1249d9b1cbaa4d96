package hull

import (
	"math"
	"unsafe"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// sealed returns a measured copy of a draft, in memory of its own.
func (h *Hull) sealed() *Hull {
	// A cut makes hulls by the dozen, and five allocations for each would cost as much as clipping it.
	memory := make([]uint64, words(h.Points)+words(h.Planes)+words(h.Edges)+words(h.corners)+words(h.starts))
	own := &Hull{
		Points:  copyInto(&memory, h.Points),
		Planes:  copyInto(&memory, h.Planes),
		Edges:   copyInto(&memory, h.Edges),
		corners: copyInto(&memory, h.corners),
		starts:  copyInto(&memory, h.starts),
	}
	own.measureSolid()
	own.Inner = own.inset(own.Centre)
	farthest := 0.0
	for _, p := range own.Points {
		if squared := p.Sub(own.Centre).Len2(); squared > farthest {
			farthest = squared
		}
	}
	own.Outer = math.Sqrt(farthest)
	own.box = boxOf(own.Points)
	return own
}

// element is what a hull has lists of. None may hold a pointer, which the collector would not find among words.
type element interface {
	geom.Vec | geom.Plane | Edge | uint8 | uint16
}

// words returns how many 64-bit words hold the items.
func words[T element](items []T) int { return (len(items)*int(unsafe.Sizeof(items[0])) + 7) / 8 }

// copyInto takes room for one or more items off the front of memory, and copies them there.
func copyInto[T element](memory *[]uint64, items []T) []T {
	own := unsafe.Slice((*T)(unsafe.Pointer(&(*memory)[0])), len(items))
	*memory = (*memory)[words(items):]
	copy(own, items)
	return own
}

// measureSolid sums the tetrahedra between each face and the mean of the points.
func (h *Hull) measureSolid() {
	var origin geom.Vec
	for _, p := range h.Points {
		origin = origin.Add(p)
	}
	origin = origin.Scale(1 / float64(len(h.Points)))

	var (
		total           float64
		first           geom.Vec
		squares, shears geom.Vec // the sums of xx, yy, zz and of xy, yz, zx
		weights         [MaxPoints]float64
	)
	addProducts := func(v geom.Vec, weight float64) {
		squares = squares.AddScaled(v.Mul(v), weight)
		shears = shears.AddScaled(v.Mul(geom.V(v.Y, v.Z, v.X)), weight)
	}
	for face := range h.Planes {
		ring := h.Face(face)
		a := h.Points[ring[0]].Sub(origin)
		for i := 2; i < len(ring); i++ {
			b, c := h.Points[ring[i-1]].Sub(origin), h.Points[ring[i]].Sub(origin)
			volume, sum := a.Dot(b.Cross(c))/6, a.Add(b).Add(c)
			total += volume
			first = first.AddScaled(sum, volume/4)
			addProducts(sum, volume)
			weights[ring[0]] += volume
			weights[ring[i-1]] += volume
			weights[ring[i]] += volume
		}
	}
	for i, p := range h.Points {
		addProducts(p.Sub(origin), weights[i])
	}
	offset := first.Scale(1 / total)
	second := geom.Mat{
		X: geom.V(squares.X, shears.X, shears.Z),
		Y: geom.V(shears.X, squares.Y, shears.Y),
		Z: geom.V(shears.Z, shears.Y, squares.Z),
	}
	h.Volume = total
	h.Centre = origin.Add(offset)
	h.Spread = second.Scale(1 / (20 * total)).Add(geom.Outer(offset, offset.Neg()))
}
