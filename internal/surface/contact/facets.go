package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// facet is all of a surface that lies in one plane. It is kept as its outline, because the long
// thin triangles that tile a cap would each have to be compared with most of those opposite.
type facet struct {
	plane   geom.Plane
	outline []edge
	box     geom.Box
	area    float64
	surface int
	slack   float64 // its surface's
}

// middle returns the mean of the outline's points.
func (f *facet) middle() (mean geom.Vec) {
	for _, e := range f.outline {
		mean = mean.AddScaled(e.from.Vec(), 1/float64(len(f.outline)))
	}
	return mean
}

type edge struct{ from, to poly.Point }

// face is a polygon, with what to sort it by so that those in one plane come together.
type face struct {
	patch     *poly.Patch
	ring      []poly.Corner
	plane     geom.Plane
	area      float64
	direction [3]int16
}

func facetsOf(surface Surface, index int) (facets []facet) {
	const usualFacets = 24
	box := surface.Solid.Box
	slack := float64(touchOfSize*box.Size().Largest()) + float64(touchOfCoordinate*box.Min.Abs().Max(box.Max.Abs()).Largest())
	faces := facesOf(surface, slack/2)
	slices.SortFunc(faces, func(a, b face) int {
		return cmp.Or(slices.Compare(a.direction[:], b.direction[:]), cmp.Compare(a.plane.Offset, b.plane.Offset))
	})
	facets = make([]facet, 0, min(len(faces), usualFacets))
	for len(faces) > 0 {
		count := 1
		for count < len(faces) && faces[count].direction == faces[0].direction && faces[count].liesIn(faces[0].plane, slack/2) {
			count++
		}
		joined := joinFaces(faces[:count])
		joined.outline = straightened(joined.outline, slack/8)
		joined.surface, joined.slack = index, slack
		if joined.area > slack*joined.box.Size().Len()/2 { // or it is only an edge or a point
			facets = append(facets, joined)
		}
		faces = faces[count:]
	}
	return facets
}

func facesOf(surface Surface, slack float64) (faces []face) {
	for _, patch := range surface.Solid.Patches {
		faces = slices.Grow(faces, len(patch.Faces))
		start := int32(0)
		for _, polygon := range patch.Faces {
			f := face{patch: patch, ring: patch.Corners[start:polygon.End]}
			start = polygon.End
			if surface.Counts(polygon.Material) {
				f.measure(slack)
				faces = append(faces, f)
			}
		}
	}
	return faces
}

func (f *face) point(corner int) poly.Point { return f.patch.Points[f.ring[corner].Point] }

func (f *face) measure(slack float64) {
	var sum geom.Vec
	first := f.point(0).Vec()
	for i := 2; i < len(f.ring); i++ {
		sum = sum.Add(geom.Triangle{A: first, B: f.point(i - 1).Vec(), C: f.point(i).Vec()}.AreaVector())
	}
	f.area = sum.Len()
	// A cap's vertices have the blade's own normal, which is far more exact than a sliver's points.
	f.plane = geom.PlaneThrough(first, f.patch.Vertices[f.ring[0].Vertex].Normal.Vec().Unit())
	if !f.liesIn(f.plane, slack) || f.plane.Normal.Dot(sum) < -slack*math.Sqrt(f.area) {
		f.plane = geom.PlaneThrough(first, sum.Unit())
	}
	for axis := range f.direction {
		f.direction[axis] = int16(math.Round(1000 * f.plane.Normal.Axis(axis)))
	}
}

func (f *face) liesIn(plane geom.Plane, slack float64) bool {
	for corner := range f.ring {
		if math.Abs(plane.Distance(f.point(corner).Vec())) > slack {
			return false
		}
	}
	return true
}

func joinFaces(faces []face) facet {
	joined := facet{plane: faces[0].plane, box: geom.EmptyBox(), outline: make([]edge, 0, len(faces[0].ring))}
	for _, f := range faces {
		joined.area += f.area
		from := f.point(len(f.ring) - 1)
		for corner := range f.ring {
			to := f.point(corner)
			joined.outline = append(joined.outline, edge{from, to})
			joined.box = joined.box.With(to.Vec())
			from = to
		}
	}
	if len(faces) > 1 {
		joined.outline = withoutInnerEdges(joined.outline)
	}
	return joined
}
