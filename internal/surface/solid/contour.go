package solid

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/space/cubes"
)

const (
	// mostCells bounds the cells that a core's surface may pass through.
	mostCells = 600_000
	// coarseness is how far the surface may move to save triangles, in cells.
	coarseness = 0.3
)

// node is a corner of the grid.
type node [3]int32

func (n node) toward(corner int, step int32) node {
	return node{n[0] + step*int32(corner&1), n[1] + step*int32(corner>>1&1), n[2] + step*int32(corner>>2)}
}

// tracer meshes the surface that lies one wall deep, by marching cubes over just the cells near it.
type tracer struct {
	*view
	origin geom.Vec
	cell   float64
	depths map[node]float64
	points map[[2]node]int32 // by the edge of the grid that each lies on
	core   []face
}

// contour returns the core within closed faces. The cells must be smaller than the wall.
func (m *maker) contour(cell float64, outside *view) []face {
	box := m.boxOf(outside.faces)
	// An odd shift keeps the nodes off the surfaces of round-numbered models.
	t := tracer{view: outside, origin: box.Padded(float64(2.37 * cell)).Min, cell: cell, depths: map[node]float64{}, points: map[[2]node]int32{}}
	width := int32(1)
	for float64(width-5)*cell < box.Size().Largest() {
		width *= 2
	}
	t.search(node{}, width, 0.6, 0.3)

	// Coarsening may push the two sides of a thin part through each other.
	core := m.coarsen(t.core, coarseness*cell)
	if len(core) == 0 {
		return nil
	}
	t.dress(core)
	return m.uniteIfPossible([]*shell{{faces: core}})
}

func (t *tracer) position(n node) geom.Vec {
	return t.origin.AddScaled(geom.V(float64(n[0]), float64(n[1]), float64(n[2])), t.cell)
}

// search visits the cells of a block that the surface may meet. The block is this share of the work, after what is done.
func (t *tracer) search(low node, width int32, done, share float64) {
	if width == 1 {
		t.march(low)
		return
	}
	middle, radius := low.toward(7, width/2), float64(math.Sqrt(3)/2*float64(width)*t.cell)
	_, depth := t.depth(t.position(middle), t.Wall+2*radius)
	// Depth changes no faster than position does.
	if math.Abs(depth-t.Wall) > radius || depth+t.Wall > radius && !t.holds(t.position(middle)) {
		return
	}
	t.Progress(done)
	for corner := range 8 {
		t.search(low.toward(corner, width/2), width/2, done+float64(share*float64(corner)/8), share/8)
	}
}

// excess is how much deeper than the wall a node is.
func (t *tracer) excess(n node) float64 {
	excess, found := t.depths[n]
	if !found {
		_, depth := t.depth(t.position(n), t.Wall+2*t.cell)
		excess = depth - t.Wall
		t.depths[n] = excess
	}
	return excess
}

func (t *tracer) march(low node) {
	deep := 0
	for corner := range 8 {
		if t.excess(low.toward(corner, 1)) > 0 {
			deep |= 1 << corner
		}
	}
	triangles, edges := &cubes.Table()[deep], cubes.Edges()
	for i := range int(triangles.Count) {
		f := face{role: filling}
		for k, edge := range triangles.Edges[3*i : 3*i+3] {
			f.points[k] = t.pointOn(low.toward(int(edges[edge][0]), 1), low.toward(int(edges[edge][1]), 1))
		}
		t.core = append(t.core, f)
	}
}

func (t *tracer) pointOn(from, to node) int32 {
	const margin = 0.02 // keeps the points around a node apart
	point, found := t.points[[2]node{from, to}]
	if !found {
		share := geom.Clamp(t.excess(from)/(t.excess(from)-t.excess(to)), margin, 1-margin)
		point = t.addPoint(t.faces[0].points[0], t.position(from).Lerp(t.position(to), share))
		t.points[[2]node{from, to}] = point
	}
	return point
}

// dress gives each face the look of the one that lies over its middle.
func (t *tracer) dress(core []face) {
	for i := range core {
		f := &core[i]
		nearest, _ := t.depth(t.shape(f).Centre(), math.MaxFloat32)
		above := &t.faces[nearest]
		f.material = above.material
		normal := t.normal(f)
		for k, point := range f.points {
			f.looks[k] = t.lookAt(above, t.shape(above).Nearest(t.At(point)))
			if t.Vertices[f.looks[k]].Normal.Vec().Dot(normal) < smoothCosine {
				f.looks[k] = t.withNormal(f.looks[k], normal)
			}
		}
	}
}
