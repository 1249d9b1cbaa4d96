package scenes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

// fitted returns a model as a prop, scaled into a box of this size whichever way it is turned.
func fitted(model *meshio.Model, room mgl32.Vec3) assets.Prop {
	low, high := model.Mesh.Bounds()
	size, middle := high.Sub(low), fmath.Scale(low.Add(high), 0.5)
	scale := 1 / max(size[0]/room[0], size[1]/room[1], size[2]/room[2], vec.Hypot(size[0], size[2])/room[0])
	m := model.Mesh.Transformed(fmath.Mul4(mgl32.Scale3D(scale, scale, scale), mgl32.Translate3D(-middle[0], -middle[1], -middle[2])))
	return assets.Prop{Name: model.Name, Mesh: m, Grain: assets.Grain{Pattern: assets.Plain, Size: fmath.Scale(size, scale/2)}}
}

// placeModel stands a user's model on a plinth's top. Blown up to this size it may weigh a
// tonne, so it is spared the blows of a short fall and the weight of its own pieces.
func placeModel(s *stage.Stage, prop assets.Prop, top mgl32.Vec3, yaw, standWidth float32) {
	material, placing := ceramic, stage.Placing{At: top, Yaw: yaw}
	material.Strength, material.FractureEnergy = 0, ceramic.FractureEnergy/2
	material.Interior = interior.FromSurface(prop.Mesh) // unless the model has an inside of its own
	if !standsAlone(prop.Mesh, standWidth/2) {
		placing.Hold = stage.Foot
	}
	def, _ := placing.Def(prop, material)
	def.Cushion, def.AsDrawn = 4.5, s.AsDrawn
	s.Put(def)
}

// standsAlone reports whether a mesh, set on a stand that reaches this far from its origin, would stay upright.
func standsAlone(m *mesh.Mesh, reach float32) bool {
	const (
		soleDepth  = 0.01 // m above the lowest point that still bears weight
		leastTilt  = 0.15 // the tangent of the lean that it must come back from
		directions = 16
	)
	low, _ := m.Bounds()
	centre := m.Mass(1).Centre
	var sole []mgl32.Vec3
	for _, p := range m.Triangles().Positions {
		if p[1] <= low[1]+soleDepth {
			sole = append(sole, vec.Level(fmath.Scale(p, min(1, reach/vec.Hypot(p[0], p[2]))).Sub(centre)))
		}
	}
	for i := range directions {
		out, support := fmath.Rotate(vec.Yaw(2*math.Pi*float32(i)/directions), mgl32.Vec3{1, 0, 0}), float32(0)
		for _, p := range sole {
			support = max(support, fmath.Dot(p, out))
		}
		if support <= leastTilt*(centre[1]-low[1]) {
			return false
		}
	}
	return true
}
