package scene_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/matter"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/scene"
)

func TestASaveKeepsWhatAModelIsMadeOf(t *testing.T) {
	base, top := specimen.Box(mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}), specimen.Box(mgl32.Vec3{0.2, 1, 0.2}, mgl32.Vec3{0.8, 2, 0.8})
	model := &meshio.Model{Name: "a", Mesh: base.With(top).Mesh(), Objects: []meshio.Object{
		{Name: "base", Mesh: base.Mesh(), Rotation: mgl32.QuatIdent(), Extras: []byte(`{"material":"brick"}`), Mass: new(math.Pi)},
		{Name: "top", Mesh: top.Mesh(), Rotation: mgl32.QuatIdent()},
	}}
	config := scene.Config{Models: []*meshio.Model{model}, Matter: matter.Options{Rules: []matter.Rule{{Pattern: "t*", Material: fracture.Ice()}}}}
	world, err := scene.New(config)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := world.Save(&file, nil); err != nil {
		t.Fatal(err)
	}
	loaded, err := scene.Load(&file)
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range []*scene.World{world, loaded} {
		w.Do(scene.Command{Action: scene.Reset}) // which goes back to what the scene built
		w.Step()
		insides := map[string]bool{}
		for _, piece := range w.Frame().Pieces {
			for _, material := range piece.Mesh.Materials() {
				insides[material.Name] = insides[material.Name] || piece.Name == "a"
			}
		}
		if !insides["brick interior"] || !insides["ice interior"] || w.Stats().StateHash != world.Stats().StateHash {
			t.Errorf("the model has %v, and the hashes are %v and %v", insides, w.Stats().StateHash, world.Stats().StateHash)
		}
	}
	config.Matter.Rules[0].Pattern = "lid"
	if _, err := scene.New(config); err == nil {
		t.Error("a pattern may match nothing")
	}
}
