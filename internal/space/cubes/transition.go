package cubes

import "sync"

// A transition cell lies between four faces of small cubes and one face of a cube twice as large (Lengyel,
// "Voxel-Based Terrain for Real-Time Virtual Simulations", 2010). Its sample i is at (i%3, i/3), with the
// large cube towards +z. Corners 9 to 12 are the large cube's, and repeat samples 0, 2, 6 and 8.
var (
	transitionSamples = [13]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 2, 6, 8}

	transitionEdges = [][2]uint8{
		{0, 1}, {1, 2}, {3, 4}, {4, 5}, {6, 7}, {7, 8}, {0, 3}, {3, 6}, {1, 4}, {4, 7}, {2, 5}, {5, 8},
		{9, 10}, {11, 12}, {9, 11}, {10, 12},
	}
	transitionFaces = [][]uint8{
		{0, 3, 4, 1}, {1, 4, 5, 2}, {3, 6, 7, 4}, {4, 7, 8, 5}, {9, 10, 12, 11},
		{0, 1, 2, 10, 9}, {2, 5, 8, 12, 10}, {8, 7, 6, 11, 12}, {6, 3, 0, 9, 11},
	}
)

// Transitions returns the triangles of a transition cell for each of its 512 cases, in which bit i is set when sample i
// is solid. Each corner of a triangle is on the edge between two samples, the lower first. They must not be changed.
func Transitions() *[512][][2]uint8 { return transitions() }

var transitions = sync.OnceValue(func() *[512][][2]uint8 {
	ends := func(edge uint8) [2]uint8 {
		return [2]uint8{transitionSamples[transitionEdges[edge][0]], transitionSamples[transitionEdges[edge][1]]}
	}
	prism := cell{transitionEdges, transitionFaces, func(a, b uint8) float64 {
		p, q := ends(a), ends(b)
		x, y := int(p[0]%3+p[1]%3)-int(q[0]%3+q[1]%3), int(p[0]/3+p[1]/3)-int(q[0]/3+q[1]/3)
		return float64(x*x + y*y)
	}}
	var all [512][][2]uint8
	for samples := range all {
		solid := 0
		for corner, sample := range transitionSamples {
			solid |= samples >> sample & 1 << corner
		}
		for _, edge := range prism.surface(solid) {
			all[samples] = append(all[samples], ends(edge))
		}
	}
	return &all
})
