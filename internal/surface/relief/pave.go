package relief

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/polygon"
	"github.com/sunder/sunder/internal/surface/poly"
)

// paver covers regions with convex faces that look as their source face does.
type paver struct {
	*restorer
	tiler     polygon.Tiler
	stops     []int32 // the points of all the region's loops
	flat      []polygon.Point
	rings     []polygon.Ring
	corners   []poly.Corner // per stop
	triangles []poly.Corner // of the source face, once they are needed
}

func (p *paver) pave(region region) {
	p.stops, p.rings = p.stops[:0], p.rings[:0]
	for _, loop := range region.loops {
		start := len(p.stops)
		for _, point := range loop {
			if p.needed[point] {
				p.stops = append(p.stops, point)
			}
		}
		if len(p.stops)-start < 3 { // its edges cancel
			p.stops = p.stops[:start]
			continue
		}
		p.rings = append(p.rings, polygon.Ring{Start: int32(start), End: int32(len(p.stops))})
	}
	if len(p.rings) == 0 {
		return
	}
	source := p.source.Faces[region.tag]
	p.makeCorners(source)
	emit := func(tile []int32) {
		start := len(p.out.Corners)
		for _, stop := range tile {
			p.out.Corners = append(p.out.Corners, p.corners[stop])
		}
		p.closeFace(start, source.Material)
	}
	if len(p.stops) > 3 && !p.isWhole(source) && p.tile(source, emit) {
		return
	}
	for _, ring := range p.rings {
		start := len(p.out.Corners)
		p.out.Corners = append(p.out.Corners, p.corners[ring.Start:ring.End]...)
		p.closeFace(start, source.Material)
	}
}

// isWhole reports whether the region is just its source face, which no crack has touched.
func (p *paver) isWhole(source poly.Polygon) bool {
	return len(p.rings) == 1 && len(p.stops) == len(p.source.Ring(source)) &&
		!slices.ContainsFunc(p.stops, func(point int32) bool { return p.origin[point] == poly.None })
}

// tile reports false, having made nothing, if the rings will do as faces.
func (p *paver) tile(source poly.Polygon, emit func(tile []int32)) bool {
	normal := p.source.AreaVector(source).Unit()
	if normal == (geom.Vec{}) {
		return false
	}
	chart := poly.NewChart(normal, p.box)
	p.flat = p.flat[:0]
	for _, point := range p.stops {
		p.flat = append(p.flat, chart.Point(p.out.At(point)))
	}
	slack := p.slack * chart.Scale
	for i := range p.rings {
		ring := &p.rings[i]
		ring.Corners = polygon.AppendCorners(nil, p.flat[ring.Start:ring.End], slack)
		if len(ring.Corners) < 3 { // a sliver, whose every point must serve
			ring.Corners = ring.Corners[:0]
			for stop := range ring.End - ring.Start {
				ring.Corners = append(ring.Corners, stop)
			}
		}
	}
	if len(p.rings) == 1 && polygon.Convex(p.flat, p.rings[0].Corners) {
		return false
	}
	p.tiler.Tile(p.flat, p.rings, slack, emit)
	return true
}

func (p *paver) makeCorners(source poly.Polygon) {
	ring := p.source.Ring(source)
	p.corners, p.triangles = p.corners[:0], p.triangles[:0]
	at := 0 // the search goes on from the last corner found, as stops come in the ring's order
	for _, point := range p.stops {
		for tries := len(ring); p.origin[point] != poly.None && tries > 0 && ring[at].Point != p.origin[point]; tries-- {
			at = (at + 1) % len(ring)
		}
		var vertex int32
		if ring[at].Point == p.origin[point] {
			vertex = p.out.ImportVertex(p.source, ring[at].Vertex)
		} else {
			vertex = p.interpolate(ring, p.points[point])
		}
		p.corners = append(p.corners, poly.Corner{Point: point, Vertex: p.share(point, vertex)})
	}
}

// interpolate adds a vertex with a source face's look at a point on it.
func (p *paver) interpolate(ring []poly.Corner, at geom.Vec) int32 {
	if len(p.triangles) == 0 {
		p.triangles = poly.Triangulate(p.triangles, p.source.Points, ring, p.slack)
	}
	best, weights, depth := p.triangles[:3], geom.V(1, 0, 0), math.Inf(-1)
	for corners := range slices.Chunk(p.triangles, 3) {
		a, b, c := p.source.At(corners[0].Point).Sub(at), p.source.At(corners[1].Point).Sub(at), p.source.At(corners[2].Point).Sub(at)
		normal := b.Sub(a).Cross(c.Sub(a))
		w := geom.V(b.Cross(c).Dot(normal), c.Cross(a).Dot(normal), a.Cross(b).Dot(normal)).Scale(1 / normal.Len2())
		if least := min(w.X, w.Y, w.Z); least > depth {
			best, weights, depth = corners, w.Max(geom.Vec{}), least
		}
	}
	vertex, weight := p.out.ImportVertex(p.source, best[0].Vertex), weights.X
	for i := 1; i < 3; i++ {
		if share := weights.Axis(i); share > 0 {
			weight += share
			vertex = p.out.LerpVertex(vertex, p.out.ImportVertex(p.source, best[i].Vertex), share/weight)
		}
	}
	return vertex
}
