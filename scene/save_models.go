package scene

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
)

// savedModel is what the scenes read of a model, but for its meshes and its rig.
type savedModel struct {
	Name, Credit string
	Objects      []savedObject
	ObjectNames  []string        `json:",omitzero"` // only if it has no Objects
	Extras       json.RawMessage `json:",omitzero"`
	Mass         float64         `json:",omitzero"`
	Masses       []float64       `json:",omitzero"` // that its objects have, alone or together
	Bodies       []mesh.Body     `json:",omitzero"` // likewise, without their colliders
}

type savedObject struct {
	Name     string
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Extras   json.RawMessage `json:",omitzero"`
	Mass     int             `json:",omitzero"` // which of the model's Masses it has, from one
	Body     int             `json:",omitzero"` // and which of its Bodies
}

// packModels gives each model's rig, and its mesh and then those of its objects, to the art.
func packModels(models []*meshio.Model) (saved []savedModel, art destruct.Art) {
	for _, model := range models {
		packed := savedModel{Name: model.Name, Credit: model.Credit(), Extras: model.Extras, Mass: model.Mass}
		if len(model.Objects) == 0 {
			packed.ObjectNames = model.ObjectNames
		}
		masses, bodies := map[*float64]int{nil: 0}, map[*mesh.Body]int{nil: 0}
		art.Meshes, art.Rigs = append(art.Meshes, model.Mesh), append(art.Rigs, model.Rig)
		for _, object := range model.Objects {
			if _, known := masses[object.Mass]; !known {
				packed.Masses = append(packed.Masses, *object.Mass)
				masses[object.Mass] = len(packed.Masses)
			}
			if _, known := bodies[object.Body]; !known {
				packed.Bodies = append(packed.Bodies, mesh.Body{Kind: object.Body.Kind, Velocity: object.Body.Velocity, Spin: object.Body.Spin})
				bodies[object.Body] = len(packed.Bodies)
			}
			packed.Objects = append(packed.Objects, savedObject{object.Name, object.Position, object.Rotation, object.Extras, masses[object.Mass], bodies[object.Body]})
			art.Meshes = append(art.Meshes, object.Mesh)
		}
		saved = append(saved, packed)
	}
	return saved, art
}

func unpackModels(saved []savedModel, art destruct.Art) (models []*meshio.Model, err error) {
	if len(saved) > mostModels {
		return nil, fmt.Errorf("it has more than %d models", mostModels)
	}
	meshes := art.Meshes
	for i, packed := range saved {
		if i >= len(art.Rigs) || len(packed.Objects) >= len(meshes) {
			return nil, errors.New("it lacks a model's mesh")
		}
		model := &meshio.Model{Name: packed.Name, Copyright: packed.Credit, Mesh: meshes[0], Rig: art.Rigs[i]}
		model.ObjectNames, model.Extras, model.Mass = packed.ObjectNames, packed.Extras, packed.Mass
		for j, saved := range packed.Objects {
			object := meshio.Object{Name: saved.Name, Mesh: meshes[1+j], Position: saved.Position, Rotation: saved.Rotation, Extras: saved.Extras}
			if saved.Mass < 0 || saved.Mass > len(packed.Masses) {
				return nil, errors.New("it lacks an object's mass")
			} else if saved.Mass > 0 {
				object.Mass = &packed.Masses[saved.Mass-1]
			}
			if saved.Body < 0 || saved.Body > len(packed.Bodies) {
				return nil, errors.New("it lacks an object's body")
			} else if saved.Body > 0 {
				object.Body = &packed.Bodies[saved.Body-1]
			}
			model.Objects = append(model.Objects, object)
		}
		models, meshes = append(models, model), meshes[1+len(packed.Objects):]
	}
	return models, nil
}
