package scene

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/mesh/meshio"
)

// savedModel is what the scenes read of a model, but for its meshes and its rig.
type savedModel struct {
	Name, Credit string
	Objects      []savedObject
}

type savedObject struct {
	Name     string
	Position mgl32.Vec3
	Rotation mgl32.Quat
}

// packModels gives each model's rig, and its mesh and then those of its objects, to the art.
func packModels(models []*meshio.Model) (saved []savedModel, art destruct.Art) {
	for _, model := range models {
		packed := savedModel{Name: model.Name, Credit: model.Credit()}
		art.Meshes, art.Rigs = append(art.Meshes, model.Mesh), append(art.Rigs, model.Rig)
		for _, object := range model.Objects {
			packed.Objects = append(packed.Objects, savedObject{object.Name, object.Position, object.Rotation})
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
		for j, object := range packed.Objects {
			model.Objects = append(model.Objects, meshio.Object{Name: object.Name, Mesh: meshes[1+j], Position: object.Position, Rotation: object.Rotation})
		}
		models, meshes = append(models, model), meshes[1+len(packed.Objects):]
	}
	return models, nil
}
