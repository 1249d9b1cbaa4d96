package gltf_test

import (
	"cmp"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

func needValidator(t *testing.T) {
	t.Helper()
	_, noNode := exec.LookPath("node")
	_, noPackage := os.Stat("../../../../build/validator/node_modules/gltf-validator")
	if err := cmp.Or(noNode, noPackage); err != nil && os.Getenv("CI") != "" {
		t.Fatalf("run `make validator`: %v", err)
	} else if err != nil {
		t.Skipf("run `make validator`: %v", err)
	}
}

func validate(t *testing.T, paths ...string) (string, error) {
	report, err := exec.CommandContext(t.Context(), "node", append([]string{"../../../../scripts/validate-gltf.cjs"}, paths...)...).CombinedOutput()
	return string(report), err
}

func halvesOf(t *testing.T, m *mesh.Mesh) (pieces []meshio.Piece) {
	t.Helper()
	low, high := m.Bounds()
	result, err := slicer.Cut(m, slicer.Plane{Normal: mgl32.Vec3{0, 1, 0}, Offset: (low[1] + high[1]) / 2}, nil)
	fixture.Must(t, err)
	for _, piece := range result.Pieces {
		pieces = append(pieces, meshio.Piece{Name: "half", Mesh: piece.Mesh})
	}
	return pieces
}

func TestTheKhronosValidatorFindsNoErrors(t *testing.T) {
	needValidator(t)
	shards := shardsOf(t, assets.Vase().Mesh, 6)
	for i := range shards {
		shape, err := physics.Decompose(shards[i].Mesh, 3)
		fixture.Must(t, err)
		shards[i].Colliders, shards[i].Motion = shape.Hulls(), tumble(1)
	}
	unmapped := specimen.Cube(1).Data()
	unmapped.Materials = []mesh.Material{everyMaterialField(t)}
	box, err := mesh.New(unmapped)
	fixture.Must(t, err)
	var paths []string
	folder := t.TempDir()
	for name, pieces := range map[string][]meshio.Piece{
		"props":    slices.Concat(halvesOf(t, assets.Crate().Mesh), halvesOf(t, assets.Melon().Mesh), halvesOf(t, assets.Gem().Mesh)),
		"shards":   shards,
		"levels":   {{Name: "a", Children: shards[:3]}, {Name: "b", Children: shards[3:]}},
		"100% öné": {{Name: "\"a\"\n", Mesh: fixture.Confetti(t, everyMaterialField(t), gifMaterial(t))}, {Mesh: box}},
		"skinned":  {wavingBox(t, 1), wavingBox(t, 1), wavingBox(t, 2)},
		"extremes": {{Mesh: specimen.Cube(1e14).Mesh()}, {Mesh: specimen.Cube(1e-9).Mesh()}},
		"many":     {{Mesh: specimen.Torus(2, 1, 370).Mesh()}},
	} {
		for _, extension := range []string{".glb", ".gltf"} {
			paths = append(paths, filepath.Join(folder, name+extension))
			fixture.Must(t, meshio.Save(paths[len(paths)-1], pieces))
		}
	}
	bodies, err := meshio.SaveOptions{Physics: true, ShareTextures: true, Origin: [3]float64{5e6}}.SaveEach(folder, "glb", shards)
	fixture.Must(t, err)
	paths = append(paths, bodies.Files...)
	if report, err := validate(t, paths...); err != nil {
		t.Errorf("%v\n%s", err, report)
	}

	broken := filepath.Join(folder, "broken.gltf")
	fixture.Must(t, os.WriteFile(broken, []byte(`{"asset":{"version":"2.0"},"scene":3}`), 0o666))
	if report, err := validate(t, broken); err == nil || !strings.Contains(report, "UNRESOLVED_REFERENCE") {
		t.Errorf("a broken file passes: %v\n%s", err, report)
	}
}

func TestTheKhronosValidatorAcceptsRealModels(t *testing.T) {
	needValidator(t)
	models := os.Getenv("SUNDER_MODELS")
	if models == "" {
		t.Skip("SUNDER_MODELS names no folder of models")
	}
	var paths []string
	folder := t.TempDir()
	fixture.Must(t, fs.WalkDir(os.DirFS(models), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !fixture.IsModel(name) {
			return err
		}
		model, err := meshio.Load(os.DirFS(models), name)
		if err != nil {
			t.Log(err) // some are there to be refused, which is for the readers' tests to judge
			return nil
		}
		pieces := halvesOf(t, model.Mesh)
		if model.Rig != nil {
			pieces = append(pieces, meshio.Piece{Name: "character", Mesh: model.Mesh, Rig: model.Rig})
		}
		paths = append(paths, filepath.Join(folder, strings.ReplaceAll(name, "/", "_")+".glb"))
		return meshio.Save(paths[len(paths)-1], pieces)
	}))
	if report, err := validate(t, paths...); err != nil {
		t.Errorf("%v\n%s", err, report)
	}
}
