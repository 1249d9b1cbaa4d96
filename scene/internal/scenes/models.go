package scenes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

// exhibit is a user's model, scaled to be shown on a stand.
type exhibit struct {
	assets.Prop
	model *meshio.Model
	fit   mgl32.Mat4
}

// fitted scales a model into a box of this size, whichever way it is turned.
func fitted(model *meshio.Model, room mgl32.Vec3) exhibit {
	low, high := model.Mesh.Bounds()
	size, middle := high.Sub(low), fmath.Scale(low.Add(high), 0.5)
	scale := 1 / max(size[0]/room[0], size[1]/room[1], size[2]/room[2], vec.Hypot(size[0], size[2])/room[0])
	fit := fmath.Mul4(mgl32.Scale3D(scale, scale, scale), mgl32.Translate3D(-middle[0], -middle[1], -middle[2]))
	prop := assets.Prop{Name: model.Name, Mesh: model.Mesh.Transformed(fit), Grain: assets.Grain{Pattern: assets.Plain, Size: fmath.Scale(size, scale/2)}}
	return exhibit{prop, model, fit}
}

// placeModel stands a user's model on a plinth's top. Blown up to this size it may weigh a tonne, so it is spared the blows of a short fall.
func placeModel(s *stage.Stage, e exhibit, top mgl32.Vec3, yaw, standWidth float32) {
	placing := stage.Placing{At: top, Yaw: yaw}
	if !standsAlone(e.Mesh, standWidth/2) {
		placing.Hold = stage.Foot
	}
	def, _ := placing.Def(e.Prop, ceramic)
	def.Cushion = 4.5
	options := s.Matter
	options.AsDrawn = options.AsDrawn || s.AsDrawn
	parts, err := e.parts(options)
	var ids []destruct.ID
	if err == nil {
		ids, err = matter.AddParts(s.World, parts, def)
	}
	s.Check(e.Name, err)
	for _, id := range ids {
		s.Dress(id, def.Data)
	}
}

// parts are made at the model's own size, which its walls follow, and then scaled. A mass that the user or the author gave is kept.
func (e exhibit) parts(options matter.Options) ([]matter.Part, error) {
	makeup, err := matter.Choose(e.model, &options)
	if err != nil {
		return nil, err
	}
	parts, _, err := makeup.Parts()
	for i := range parts {
		part, mass := &parts[i], parts[i].Mass()
		part.Mesh = part.Mesh.Transformed(e.fit)
		if part.Basis == matter.ByDefault && len(parts) == 1 {
			part.Material = brittle(part.Material.Interior)
		}
		if part.Weighed {
			part.Material.Density *= mass / part.Mass()
		}
	}
	return parts, err
}

// characterMaterial is zero, for flesh, unless something says what a character is made of or what it weighs.
func characterMaterial(s *stage.Stage, model *meshio.Model, shown *mesh.Mesh) fracture.Material {
	makeup, err := matter.Choose(model, &s.Matter)
	var whole matter.Part
	if err == nil {
		whole, err = makeup.Whole(shown)
	}
	if !s.Check(model.Name, err) || whole.Basis < matter.ByName && !whole.Weighed {
		return fracture.Material{}
	}
	if whole.Basis < matter.ByName {
		whole.Material.Name, whole.Material.Interior = "flesh", mesh.Material{}
	}
	return whole.Material
}

// brittle is for a model that doesn't say what it is made of: it is fun to break, but bears the weight of its own pieces.
func brittle(inside mesh.Material) fracture.Material {
	material := ceramic
	material.Strength, material.FractureEnergy, material.Interior = 0, ceramic.FractureEnergy/2, inside
	return material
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
