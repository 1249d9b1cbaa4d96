package physics

import "github.com/sunder/sunder/internal/numeric/geom"

// placement takes points from one hull's coordinates to another's, or to the world's.
type placement struct {
	axes   geom.Mat
	origin geom.Vec
	_      float64 // the vector kernel reads four numbers at a time
}

// apply returns one or more points, placed, in the memory of room, which must be longer.
func (p *placement) apply(room, points []geom.Vec) []geom.Vec {
	if !hasVectorKernel {
		return p.applyPortably(room, points)
	}
	placeWide(p, room[:len(points)+1], points)
	return room[:len(points)]
}

func (p *placement) applyPortably(room, points []geom.Vec) []geom.Vec {
	for i, point := range points {
		room[i] = p.axes.Apply(point).Add(p.origin)
	}
	return room[:len(points)]
}

// bound returns the box around one or more points, once they are placed.
func (p *placement) bound(points []geom.Vec) geom.Box {
	if !hasVectorKernel {
		return p.boundPortably(points)
	}
	var corners [3]geom.Vec // the last takes what the kernel writes past the others
	boundWide(p, &corners, points)
	return geom.Box{Min: corners[0], Max: corners[1]}
}

func (p *placement) boundPortably(points []geom.Vec) geom.Box {
	box := geom.EmptyBox()
	for _, point := range points {
		box = box.With(p.axes.Apply(point).Add(p.origin))
	}
	return box
}
