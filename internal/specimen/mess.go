package specimen

import (
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// Mess returns shells that overlap, cross themselves, and may be holed, doubled or inside out, with loose triangles among them.
func Mess(random *rand.Rand) Faces {
	var faces Faces
	for range 1 + random.IntN(4) {
		shell := []Faces{Cube(1), U(), Torus(0.6, 0.8, 7), Blob(1, 1.5, 7), Torus(1, 0.3, 6)}[random.IntN(5)]
		switch random.IntN(8) {
		case 0:
			shell = shell.Inverted()
		case 1:
			shell = slices.DeleteFunc(shell, func([]mgl32.Vec3) bool { return random.IntN(6) == 0 })
		case 2:
			shell = shell.With(shell[:3]).With(shell[1:5].Inverted())
		case 3:
			for range 20 {
				shell = append(shell, []mgl32.Vec3{Direction(random), Direction(random), shell[0][random.IntN(2)]})
			}
		}
		faces = faces.With(shell.Moved(mgl32.Translate3D(float32(random.IntN(3)), float32(random.IntN(2))/2, 0)))
	}
	return faces
}

// OuterArea returns the area of the faces that no cut made.
func OuterArea(m *mesh.Mesh) (area float64) {
	d := m.Triangles()
	for face, material := range d.FaceMaterials {
		if at := func(i int) geom.Vec { return geom.From(d.Positions[d.Indices[3*face+i]]) }; !d.Materials[material].Interior {
			area += geom.Triangle{A: at(0), B: at(1), C: at(2)}.AreaVector().Len()
		}
	}
	return area
}
