package meshio_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
)

func TestRealModels(t *testing.T) {
	folder := os.Getenv("SUNDER_MODELS")
	if folder == "" {
		t.Skip("SUNDER_MODELS names no folder of models")
	}
	manifest, err := os.ReadFile(filepath.Join(folder, "manifest.json"))
	fixture.Must(t, err)
	var entries []struct {
		File         string
		Closed       bool
		Volume, Area float64 // zero where it isn't known; a volume is negative if the file is inside out
	}
	fixture.Must(t, json.Unmarshal(manifest, &entries))
	for _, want := range entries {
		if !fixture.IsModel(want.File) {
			continue
		}
		t.Run(want.File, func(t *testing.T) {
			model, err := meshio.Load(os.DirFS(folder), want.File)
			fixture.Must(t, err)
			volume := math.Abs(want.Volume)
			if want.Closed && (!model.Mesh.Closed() || volume > 0 && math.Abs(model.Mesh.Volume()/volume-1) > 1e-3) {
				t.Errorf("%d open edges and volume %g, want %g", model.Mesh.OpenEdges(), model.Mesh.Volume(), volume)
			}
			if want.Area > 0 && math.Abs(model.Mesh.Area()/want.Area-1) > 1e-3 {
				t.Errorf("the area is %g, want %g", model.Mesh.Area(), want.Area)
			}
		})
	}
}

func TestAnObjectLiesWhereItsNodePutsIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2)).NormFloat64
	transform := func() string {
		return fmt.Sprintf(`"translation":[%g,%g,%g],"rotation":[%g,%g,%g,%g],"scale":[%g,%g,%g]`,
			random(), random(), random(), random(), random(), random(), random(), random(), random(), random())
	}
	for trial := range 100 {
		text := fixture.NewGLTF().Set(`"nodes":[{"children":[1],` + transform() + `},{"mesh":0,` + transform() + `}]`).Text()
		model := fixture.Files{"a.gltf": text}.LoadWith(t, "a.gltf", meshio.LoadOptions{Objects: true, ZUp: trial%2 == 0})
		object := model.Objects[0]
		low, high := model.Mesh.Bounds()
		fixture.WantBounds(t, object.Mesh.Transformed(object.Transform()), low, high)
		if len(object.Report.Mended) > 0 || object.Mesh.Volume() <= 0 {
			t.Errorf("trial %d: the volume is %g after mending %v", trial, object.Mesh.Volume(), object.Report.Mended)
		}
	}
}

func TestInstancesShareAMesh(t *testing.T) {
	text := fixture.NewGLTF().Add(fixture.Float, "VEC3", 2, []float32{5, 0, 0, 6, 0, 0}).Set(`"nodes":[
		{"mesh":0,"name":"a","extras":{"hp":1,"team":"red"}},
		{"mesh":0,"name":"b","extras":{"hp":2,"team":"red"},"translation":[1,2,3],"matrix":[0.6000001,0.8,0,0,-0.8,0.6,0,0,0,0,1,0,1,2,3,1]},
		{"mesh":0,"name":"c","extras":{"team":"red"},"scale":[1,-2,1]},
		{"mesh":0,"name":"d","extras":{"team":"red"},"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2}}}}]`).Text()
	model := fixture.Files{"a.gltf": text}.LoadWith(t, "a.gltf", meshio.LoadOptions{Objects: true, SkipMesh: true})
	if model.Mesh != nil || len(model.Objects) != 5 || !slices.Equal(model.ObjectNames, []string{"a", "b", "c", "d"}) {
		t.Fatalf("got %+v", model)
	}
	a, b, c, last := model.Objects[0], model.Objects[1], model.Objects[2], model.Objects[4]
	if a.Mesh != b.Mesh || a.Mesh != last.Mesh || b.Position != (mgl32.Vec3{1, 2, 3}) || last.Position[0] != 6 || c.Rotation != mgl32.QuatIdent() {
		t.Errorf("the objects are %+v", model.Objects)
	}
	fixture.WantBounds(t, c.Mesh, mgl32.Vec3{0, -2, 0}, mgl32.Vec3{1, 0, 1})
	if string(b.Extras) != `{"hp":2,"team":"red"}` || string(model.Extras) != `{"team":"red"}` {
		t.Errorf("the extras are %s, and %s in common", b.Extras, model.Extras)
	}
}

func TestEveryFormatNamesItsObjects(t *testing.T) {
	const far = "v 9 0 0\nv 9 1 0\nv 9 0 1\n"
	for name, c := range map[string]struct{ content, want string }{
		"objects.obj": {fixture.Corners + far + "f 1 2 3\no none\no the lid\ng x\nf 4 5 6\ng y\nf 6 5 4\n", "objects,the lid"},
		"groups.obj":  {fixture.Corners + far + "g a\nf 1 2 3\ng b\nf 4 5 6\ng a\nf 3 2 1\n", "a,b"},
		"unreal.obj":  {fixture.Corners + far + "o crate\nf 1 2 3\no UCX_crate_01\nf 4 5 6\n", "crate"},
		"only.obj":    {fixture.Corners + "o UCX_crate\nf 1 2 3\n", "UCX_crate"},
		"solids.stl":  {fixture.STLTriangle + strings.Replace(fixture.STLTriangle, " a part", "", 1), "a part,solids"},
		"quad.ply":    {fixture.PLYQuad, "quad"},
		"nodes.gltf": {fixture.NewGLTF().Set(`"nodes":[{"mesh":0},{"name":"lamp","children":[2]},{"mesh":0},{"mesh":0,"name":"a-col"},
			{"mesh":0,"name":"a_ConvColOnly.001"},{"children":[6],"extensions":{"KHR_node_visibility":{"visible":false}}},{"mesh":0}]`).Text(), "nodes,lamp,a-col"},
	} {
		model := fixture.Files{name: c.content}.LoadWith(t, name, meshio.LoadOptions{Objects: true})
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
	chunks, err := fracture.Voronoi(specimen.Blob(1, 0.1, 12).Mesh(), []mgl32.Vec3{{0.5}, {-0.4, 0.3}, {0, -0.5, 0.2}, {0.1, 0.2, 0.6}, {0, 0.1, -0.5}}, nil, nil)
	fixture.Must(t, err)
	var shards []meshio.Piece
	for _, chunk := range chunks {
		shards = append(shards, meshio.Piece{Mesh: chunk})
	}
	for _, format := range []string{"glb", "obj", "ply"} {
		path := filepath.Join(t.TempDir(), "out."+format)
		fixture.Must(t, meshio.Save(path, shards))
		model, err := meshio.LoadOptions{Objects: true}.LoadFile(path)
		fixture.Must(t, err)
		if len(model.Objects) != len(shards) {
			t.Fatalf("%s: %d objects, want %d", format, len(model.Objects), len(shards))
		}
		for i, object := range model.Objects {
			low, high := shards[i].Mesh.Bounds()
			fixture.WantBounds(t, object.Mesh.Transformed(object.Transform()), low, high)
			if !object.Mesh.Closed() {
				t.Errorf("%s: %s is open", format, object.Name)
			}
		}
		for _, file := range model.Files {
			fixture.Must(t, os.Remove(file))
		}
		if left := fixture.Listing(t, filepath.Dir(path)); len(left) > 0 {
			t.Errorf("%s: it read %q, and %d more", format, model.Files, len(left))
		}
	}
}

func TestOnlyChoosesByName(t *testing.T) {
	level := fixture.Files{"a.gltf": fixture.NewGLTF().Set(`"nodes":[{"mesh":0,"name":"floor"},{"name":"props","children":[2,3,4]},
		{"mesh":0,"name":"crate.1"},{"mesh":0,"name":"crate.2"},{"mesh":0,"name":"UCX_crate"}]`).Text()}
	for only, want := range map[string]string{
		"floor": "floor", "props": "crate.1,crate.2", "c*e*2,f*": "floor,crate.2", "UCX_crate,floor": "floor,UCX_crate",
	} {
		if got := level.LoadWith(t, "a.gltf", meshio.LoadOptions{Only: strings.Split(only, ",")}).ObjectNames; strings.Join(got, ",") != want {
			t.Errorf("%s gave %q, want %s", only, got, want)
		}
	}
	if _, err := (meshio.LoadOptions{Only: []string{"crate"}}).Load(level.FS(), "a.gltf"); err == nil || !strings.Contains(err.Error(), `no object "crate"; it has "floor", "crate.1"`) {
		t.Errorf("got %v", err)
	}
	two := fixture.Files{"a.obj": "usemtl m\n" + fixture.Cube + "o lid\nusemtl n\nf 1 2 3\n"}.LoadWith(t, "a.obj", meshio.LoadOptions{Only: []string{"lid"}}).Mesh
	if two.TriangleCount() != 1 || len(two.Materials()) != 1 || two.Materials()[0].Name != "n" {
		t.Errorf("%d triangles of %v", two.TriangleCount(), two.Materials())
	}
}

func TestScaleAndUpApplyToMeshesAndRigs(t *testing.T) {
	options := meshio.LoadOptions{Scale: 0.001, ZUp: true, Objects: true}
	convert := mgl32.Scale3D(0.001, 0.001, 0.001).Mul4(mgl32.HomogRotate3DX(-math.Pi / 2))
	folder := fixture.Files{"a.obj": fixture.Cube, "a.glb": fixture.SkinnedGLTF().GLB()}
	for name := range folder {
		plain, converted := folder.Load(t, name), folder.LoadWith(t, name, options)
		low, high := plain.Mesh.Transformed(convert).Bounds()
		fixture.WantBounds(t, converted.Mesh, low, high)
		if plain.Rig == nil {
			continue
		}
		if skinned := converted.Objects[0].Mesh.Volume(); math.Abs(6e9*skinned-8) > 1e-3 {
			t.Errorf("the skinned object's volume is %g", skinned)
		}
		posed := func(rig *mesh.Rig) *mesh.Mesh {
			m, err := rig.Mesh.Posed(rig.Pose(&rig.Animations[0], 1))
			fixture.Must(t, err)
			return m
		}
		low, high = posed(plain.Rig).Transformed(convert).Bounds()
		fixture.WantBounds(t, posed(converted.Rig), low, high)
	}
}

// allocatedBy returns how many bytes a job allocates.
func allocatedBy(job func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	job()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAFileOverTheLimitIsRefusedUnread(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the large files would not be sparse")
	}
	const triangles = 60_000_000
	for name, head := range map[string][]byte{
		"a.stl": binary.LittleEndian.AppendUint32([]byte(fmt.Sprintf("%-80s", "solid")), triangles),
		"b.stl": make([]byte, 84),
		"a.ply": fmt.Appendf(nil, "ply\nformat binary_little_endian 1.0\nelement face %d\nproperty list uchar int vertex_indices\nend_header\n", triangles),
	} {
		path := filepath.Join(t.TempDir(), name)
		fixture.Must(t, os.WriteFile(path, head, 0o666))
		fixture.Must(t, os.Truncate(path, 84+50*triangles))
		var err error
		if used := allocatedBy(func() { _, err = meshio.LoadFile(path) }); used > 1<<20 || err == nil || !strings.Contains(err.Error(), "60000000 triangles; the limit") {
			t.Errorf("%s: %d bytes were allocated, and the error is %v", name, used, err)
		}
	}
}
