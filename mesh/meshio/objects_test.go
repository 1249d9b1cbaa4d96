package meshio

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

func (f files) loadWith(t *testing.T, name string, options LoadOptions) *Model {
	t.Helper()
	model, err := options.Load(f.fs(), name)
	must(t, err)
	return model
}

func wantBounds(t *testing.T, m *mesh.Mesh, low, high mgl32.Vec3) {
	t.Helper()
	gotLow, gotHigh := m.Bounds()
	if gotLow.Sub(low).Len()+gotHigh.Sub(high).Len() > 1e-5*high.Sub(low).Len() {
		t.Errorf("it reaches from %v to %v, want %v to %v", gotLow, gotHigh, low, high)
	}
}

func TestAnObjectLiesWhereItsNodePutsIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2)).NormFloat64
	transform := func() string {
		return fmt.Sprintf(`"translation":[%g,%g,%g],"rotation":[%g,%g,%g,%g],"scale":[%g,%g,%g]`,
			random(), random(), random(), random(), random(), random(), random(), random(), random(), random())
	}
	for trial := range 100 {
		text := newGLTFSample().set(`"nodes":[{"children":[1],` + transform() + `},{"mesh":0,` + transform() + `}]`).text()
		model := files{"a.gltf": text}.loadWith(t, "a.gltf", LoadOptions{Objects: true, ZUp: trial%2 == 0})
		object := model.Objects[0]
		low, high := model.Mesh.Bounds()
		wantBounds(t, object.Mesh.Transformed(object.Transform()), low, high)
		if len(object.Report.Mended) > 0 || object.Mesh.Volume() <= 0 {
			t.Errorf("trial %d: the volume is %g after mending %v", trial, object.Mesh.Volume(), object.Report.Mended)
		}
	}
}

func TestInstancesShareAMesh(t *testing.T) {
	text := newGLTFSample().add(gltfFloat, "VEC3", 2, []float32{5, 0, 0, 6, 0, 0}).set(`"nodes":[
		{"mesh":0,"name":"a","extras":{"hp":1,"team":"red"}},
		{"mesh":0,"name":"b","extras":{"hp":2,"team":"red"},"translation":[1,2,3],"matrix":[0.6000001,0.8,0,0,-0.8,0.6,0,0,0,0,1,0,1,2,3,1]},
		{"mesh":0,"name":"c","extras":{"team":"red"},"scale":[1,-2,1]},
		{"mesh":0,"name":"d","extras":{"team":"red"},"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2}}}}]`).text()
	model := files{"a.gltf": text}.loadWith(t, "a.gltf", LoadOptions{Objects: true, SkipMesh: true})
	if model.Mesh != nil || len(model.Objects) != 5 || !slices.Equal(model.ObjectNames, []string{"a", "b", "c", "d"}) {
		t.Fatalf("got %+v", model)
	}
	a, b, c, last := model.Objects[0], model.Objects[1], model.Objects[2], model.Objects[4]
	if a.Mesh != b.Mesh || a.Mesh != last.Mesh || b.Position != (mgl32.Vec3{1, 2, 3}) || last.Position[0] != 6 || c.Rotation != mgl32.QuatIdent() {
		t.Errorf("the objects are %+v", model.Objects)
	}
	wantBounds(t, c.Mesh, mgl32.Vec3{0, -2, 0}, mgl32.Vec3{1, 0, 1})
	if string(b.Extras) != `{"hp":2,"team":"red"}` || string(model.Extras) != `{"team":"red"}` {
		t.Errorf("the extras are %s, and %s in common", b.Extras, model.Extras)
	}
}

func TestEveryFormatNamesItsObjects(t *testing.T) {
	const far = "v 9 0 0\nv 9 1 0\nv 9 0 1\n"
	for name, c := range map[string]struct{ content, want string }{
		"objects.obj": {corners + far + "f 1 2 3\no none\no the lid\ng x\nf 4 5 6\ng y\nf 6 5 4\n", "objects,the lid"},
		"groups.obj":  {corners + far + "g a\nf 1 2 3\ng b\nf 4 5 6\ng a\nf 3 2 1\n", "a,b"},
		"unreal.obj":  {corners + far + "o crate\nf 1 2 3\no UCX_crate_01\nf 4 5 6\n", "crate"},
		"only.obj":    {corners + "o UCX_crate\nf 1 2 3\n", "UCX_crate"},
		"solids.stl":  {stlTriangle + strings.Replace(stlTriangle, " a part", "", 1), "a part,solids"},
		"quad.ply":    {plyQuad, "quad"},
		"nodes.gltf": {newGLTFSample().set(`"nodes":[{"mesh":0},{"name":"lamp","children":[2]},{"mesh":0},{"mesh":0,"name":"a-col"},
			{"mesh":0,"name":"a_ConvColOnly.001"},{"children":[6],"extensions":{"KHR_node_visibility":{"visible":false}}},{"mesh":0}]`).text(), "nodes,lamp,a-col"},
	} {
		model := files{name: c.content}.loadWith(t, name, LoadOptions{Objects: true})
		var names []string
		for _, object := range model.Objects {
			names = append(names, object.Name)
		}
		if strings.Join(names, ",") != c.want || !slices.Equal(names, model.ObjectNames) {
			t.Errorf("%s has %q and %q, want %s", name, names, model.ObjectNames, c.want)
		}
	}
}

func TestSavedPiecesComeBackAsObjects(t *testing.T) {
	shards := shardsOf(t, specimen.Blob(1, 0.1, 12).Mesh(), 5)
	for _, format := range []string{"glb", "obj", "ply"} {
		path := filepath.Join(t.TempDir(), "out."+format)
		must(t, Save(path, shards))
		model, err := LoadOptions{Objects: true}.LoadFile(path)
		must(t, err)
		if len(model.Objects) != len(shards) {
			t.Fatalf("%s: %d objects, want %d", format, len(model.Objects), len(shards))
		}
		for i, object := range model.Objects {
			low, high := shards[i].Mesh.Bounds()
			wantBounds(t, object.Mesh.Transformed(object.Transform()), low, high)
			if !object.Mesh.Closed() {
				t.Errorf("%s: %s is open", format, object.Name)
			}
		}
		for _, file := range model.Files {
			must(t, os.Remove(file))
		}
		if left := listing(t, filepath.Dir(path)); len(left) > 0 {
			t.Errorf("%s: it read %q, and %d more", format, model.Files, len(left))
		}
	}
}

func TestOnlyChoosesByName(t *testing.T) {
	level := files{"a.gltf": newGLTFSample().set(`"nodes":[{"mesh":0,"name":"floor"},{"name":"props","children":[2,3,4]},
		{"mesh":0,"name":"crate.1"},{"mesh":0,"name":"crate.2"},{"mesh":0,"name":"UCX_crate"}]`).text()}
	for only, want := range map[string]string{
		"floor": "floor", "props": "crate.1,crate.2", "c*e*2,f*": "floor,crate.2", "UCX_crate,floor": "floor,UCX_crate",
	} {
		if got := level.loadWith(t, "a.gltf", LoadOptions{Only: strings.Split(only, ",")}).ObjectNames; strings.Join(got, ",") != want {
			t.Errorf("%s gave %q, want %s", only, got, want)
		}
	}
	if _, err := (LoadOptions{Only: []string{"crate"}}).Load(level.fs(), "a.gltf"); err == nil || !strings.Contains(err.Error(), `no object "crate"; it has "floor", "crate.1"`) {
		t.Errorf("got %v", err)
	}
	two := files{"a.obj": "usemtl m\n" + cube + "o lid\nusemtl n\nf 1 2 3\n"}.loadWith(t, "a.obj", LoadOptions{Only: []string{"lid"}}).Mesh
	if two.TriangleCount() != 1 || len(two.Materials()) != 1 || two.Materials()[0].Name != "n" {
		t.Errorf("%d triangles of %v", two.TriangleCount(), two.Materials())
	}
}

func TestScaleAndUpApplyToMeshesAndRigs(t *testing.T) {
	options := LoadOptions{Scale: 0.001, ZUp: true, Objects: true}
	convert := mgl32.Scale3D(0.001, 0.001, 0.001).Mul4(mgl32.HomogRotate3DX(-math.Pi / 2))
	folder := files{"a.obj": cube, "a.glb": gltfSkinnedSample().glb()}
	for name := range folder {
		plain, converted := folder.load(t, name), folder.loadWith(t, name, options)
		low, high := plain.Mesh.Transformed(convert).Bounds()
		wantBounds(t, converted.Mesh, low, high)
		if plain.Rig == nil {
			continue
		}
		if skinned := converted.Objects[0].Mesh.Volume(); math.Abs(6e9*skinned-8) > 1e-3 {
			t.Errorf("the skinned object's volume is %g", skinned)
		}
		posed := func(rig *mesh.Rig) *mesh.Mesh {
			m, err := rig.Mesh.Posed(rig.Pose(&rig.Animations[0], 1))
			must(t, err)
			return m
		}
		low, high = posed(plain.Rig).Transformed(convert).Bounds()
		wantBounds(t, posed(converted.Rig), low, high)
	}
}
