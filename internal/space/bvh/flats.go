package bvh

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Flats is a hierarchy of flat shapes, which finds those that lie in a plane. Boxes alone can't tell apart
// shapes that are long and slanting, so each also has a point on it. Queries may run concurrently.
type Flats struct {
	tree   Tree
	points []extent // per node, around its shapes' points
}

type extent struct{ middle, half geom.Vec }

// Build indexes shapes by their boxes and their points.
func (f *Flats) Build(boxes []geom.Box, points []geom.Vec) {
	dots := make([]geom.Box, len(points))
	for i, p := range points {
		dots[i] = geom.Box{Min: p, Max: p}
	}
	f.tree.Build(dots)
	f.points = make([]extent, len(f.tree.nodes))
	for i := range f.points {
		box := &f.tree.nodes[i].box
		f.points[i] = extent{box.Centre(), box.Size().Scale(0.5)}
	}
	f.tree.Refit(boxes)
}

// InPlane visits each item whose box meets box, and whose point is within slack of a plane with a unit normal.
func (f *Flats) InPlane(box geom.Box, plane geom.Plane, slack float64, visit func(item int)) {
	spread := plane.Normal.Abs()
	for i := 0; i < len(f.points); {
		n, points := &f.tree.nodes[i], &f.points[i]
		if math.Abs(plane.Distance(points.middle)) > spread.Dot(points.half)+slack || !n.box.Overlaps(box) {
			i = int(n.next)
			continue
		}
		if n.item >= 0 {
			visit(int(n.item))
		}
		i++
	}
}
