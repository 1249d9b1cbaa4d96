package scene

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene/internal/scenes"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

// checkModel reports a model that has nothing to show, or that the options don't fit. In a level, its objects are enough.
func checkModel(model *meshio.Model, level bool, options matter.Options) error {
	if model == nil {
		return errors.New("there is no model")
	}
	meshes := []*mesh.Mesh{model.Mesh}
	if level && len(model.Objects) > 0 {
		meshes = nil
		for _, object := range model.Objects {
			meshes = append(meshes, object.Mesh)
		}
	}
	for _, m := range meshes {
		if m == nil || m.TriangleCount() == 0 {
			return fmt.Errorf("%q has no triangles", model.Name)
		}
		if low, high := m.Bounds(); low == high || !vec.Finite(high.Sub(low)) {
			return fmt.Errorf("%q has no size, or one that is not finite", model.Name)
		}
	}
	_, err := matter.Choose(model, &options)
	return err
}

// Show starts the scene again with a model as its centrepiece, or opens one that can show it: the
// dojo for a character, and a level for a building. In a level, the model becomes the level. One with nothing to show gets a warning.
func (w *World) Show(model *meshio.Model) {
	level := w.solo && w.config.World == nil
	if !w.stage.Check("it can't be shown", checkModel(model, level, w.config.Matter)) {
		return
	}
	next := sceneFor(model)
	own := level || w.isBuilding(model)
	if own {
		next = scenes.Level()
	}
	again := next.Name == w.stage.Name
	w.config.Models, w.solo = []*meshio.Model{model}, level
	w.enter(stage.Build(next, w.config.forStage()))
	if again && !own {
		w.visit-- // so the camera stays where it is
	}
	if f := w.stage.Frame(); !f.Alarm {
		w.stage.Tell("%s", introduction(model))
	}
}

// isBuilding reports whether a model has walls with room inside them, and is no character.
func (w *World) isBuilding(model *meshio.Model) bool {
	makeup, err := matter.Choose(model, &w.config.Matter)
	return err == nil && sceneFor(model).Name == sceneFor().Name &&
		slices.ContainsFunc(makeup.Objects, func(o matter.Object) bool { return o.Form == matter.Building })
}

// introduction says in a line what a model is, and what was wrong with its file.
func introduction(model *meshio.Model) string {
	text := fmt.Sprintf("%s: %s", model.Name, stage.Count(len(model.Objects), "object"))
	if model.Mesh != nil {
		text = fmt.Sprintf("%s: %d triangles", model.Name, model.Mesh.TriangleCount())
	}
	return text + firstOf("mended ", model.Report.Mended) + firstOf("it has ", model.Report.Faults) + firstOf("", model.Warnings)
}

func firstOf[T any](lead string, items []T) string {
	switch len(items) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("; %s%v", lead, items[0])
	default:
		return fmt.Sprintf("; %s%v (and %d more)", lead, items[0], len(items)-1)
	}
}
