package simd

import "github.com/sunder/sunder/internal/numeric/geom"

// Placement takes points from one hull's coordinates to another's, or to the world's.
type Placement struct {
	Axes   geom.Mat
	Origin geom.Vec
	_      float64 // the vector kernel reads four numbers at a time
}

// Apply returns one or more points, placed, in the memory of room, which must be longer.
func (p *Placement) Apply(room, points []geom.Vec) []geom.Vec {
	if !Available {
		return p.applyPortably(room, points)
	}
	placeWide(p, room[:len(points)+1], points)
	return room[:len(points)]
}

func (p *Placement) applyPortably(room, points []geom.Vec) []geom.Vec {
	for i, point := range points {
		room[i] = p.Axes.Apply(point).Add(p.Origin)
	}
	return room[:len(points)]
}

// Bound returns the box around one or more points, once they are placed.
func (p *Placement) Bound(points []geom.Vec) geom.Box {
	if !Available {
		return p.boundPortably(points)
	}
	var corners [3]geom.Vec // the last takes what the kernel writes past the others
	boundWide(p, &corners, points)
	return geom.Box{Min: corners[0], Max: corners[1]}
}

func (p *Placement) boundPortably(points []geom.Vec) geom.Box {
	box := geom.EmptyBox()
	for _, point := range points {
		box = box.With(p.Axes.Apply(point))
	}
	origin := p.Origin.Add(geom.Vec{}) // so that no end is −0, which the vector kernel doesn't rank below +0
	return geom.Box{Min: box.Min.Add(origin), Max: box.Max.Add(origin)}
}
