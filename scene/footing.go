package scene

import (
	"math"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/mesh"
)

// standsAlone reports whether a mesh, set on a stand that reaches this far from its origin, would stay upright.
func standsAlone(m *mesh.Mesh, reach float64) bool {
	const (
		soleDepth  = 0.01 // m above the lowest point that still bears weight
		leastTilt  = 0.15 // the tangent of the lean that it must come back from
		directions = 16
	)
	solid, centre := (*poly.Mesh[mesh.Material])(m).Solid(), geom.From(m.Mass(1).Centre)
	floor := solid.Box.Min.Y
	var sole []geom.Vec
	for _, patch := range solid.Patches {
		for _, point := range patch.Points {
			if p := point.Vec(); p.Y <= floor+soleDepth {
				sole = append(sole, p.Scale(min(1, reach/math.Hypot(p.X, p.Z))).Sub(centre))
			}
		}
	}
	for i := range directions {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
		support := 0.0
		for _, p := range sole {
			support = max(support, p.X*cos+p.Z*sin)
		}
		if support <= leastTilt*(centre.Y-floor) {
			return false
		}
	}
	return true
}
