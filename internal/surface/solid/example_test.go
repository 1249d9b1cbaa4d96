package solid_test

import (
	"fmt"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/surface/solid"
)

func ExampleMake() {
	// A tetrahedron with one face missing.
	soup := new(poly.Soup)
	for _, p := range []poly.Point{{}, {X: 1}, {Y: 1}, {Z: 1}} {
		soup.AddPoint(p)
	}
	look := soup.AddVertex(poly.Vertex{})
	for i, point := range []int32{0, 2, 1, 0, 1, 3, 1, 2, 3} {
		soup.Corners = append(soup.Corners, poly.Corner{Point: point, Vertex: look})
		if i%3 == 2 {
			soup.Faces = append(soup.Faces, poly.Polygon{Start: int32(i - 2), End: int32(i + 1)})
		}
	}
	changed := solid.Make(soup, solid.Options{Progress: func(float64) {}, Note: func(solid.Event, geom.Vec) {}})
	fmt.Println(changed, len(soup.Faces), soup.OpenEdges())
	// Output: true 4 0
}
