package mesh

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// sheetThickness is how thick a surface that bounds nothing is taken to be, as a share of its size.
const sheetThickness = 0.01

// Mass describes how a body's matter is spread.
type Mass struct {
	Total   float32    // kg
	Centre  mgl32.Vec3 // the centre of mass, in the mesh's coordinates
	Inertia mgl32.Mat3 // kg·m², about Centre, along the mesh's axes
}

// Mass integrates the mesh at a density in kg/m³. The result is exact for a
// closed mesh. An open one weighs what it would with its holes filled, or what
// a thin sheet would if that is more, spread over its surface.
func (m *Mesh) Mass(density float32) Mass {
	solid := m.solid()
	moments := poly.SolidMoments(solid.Patches, solid.Box.Centre())
	volume := moments.Zeroth
	if volume <= 0 || solid.Open && !poly.Watertight(solid.Patches) {
		moments = poly.SurfaceMoments(solid.Patches, solid.Box.Centre())
		filled := poly.Volume(solid.Patches, moments.Centre())
		volume = max(filled, -filled, moments.Zeroth*sheetThickness*solid.Box.Size().Largest())
	}
	total, spread := volume*float64(density), moments.Spread()
	trace := spread.Trace()
	inertia := geom.Diagonal(trace, trace, trace).Add(spread.Scale(-1)).Scale(total)
	return Mass{Total: float32(total), Centre: moments.Centre().Vec3(), Inertia: inertia.Mat3()}
}
