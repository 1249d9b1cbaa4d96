package gltf_test

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
	"github.com/sunder/sunder/mesh/meshio/internal/gltf"
	"github.com/sunder/sunder/mesh/meshio/internal/input"
)

// dataOf returns what the reader gives, before mending can hide a wrong winding.
func dataOf(t *testing.T, s *fixture.GLTF) (mesh.Data, *meshio.Model) {
	t.Helper()
	from := input.New(fixture.Files{}.FS(), "a.gltf", input.Options{})
	found, err := gltf.Read(from, []byte(s.Text()))
	fixture.Must(t, err)
	data, err := found.Whole()
	fixture.Must(t, err)
	return data, &meshio.Model{Warnings: from.Warnings}
}

func shapeSamples() map[string]struct {
	sample *fixture.GLTF
	sixths float64
} {
	s := fixture.NewGLTF
	const sparse = `"sparse":{"count":%d,"indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":3}}`
	return map[string]struct {
		sample *fixture.GLTF
		sixths float64
	}{
		"plain":           {s(), 1},
		"no nodes":        {s().Set(`"nodes":[]`), 1},
		"whole decimals":  {s().Accessor(0, `"count":4.0`), 1},
		"mirrored":        {s().Set(`"nodes":[{"mesh":0,"scale":[-1,2,3]}]`), 6},
		"mirrored twice":  {s().Set(`"nodes":[{"children":[1],"scale":[-2,1,1]},{"mesh":0,"scale":[1,-2,1],"rotation":[0.6,0,0,0.8]}]`), 4},
		"default scene":   {s().Set(`"nodes":[{"mesh":0},{"mesh":0,"scale":[2,1,1]}],"scene":1,"scenes":[{"nodes":[0]},{"nodes":[1]}]`), 2},
		"colliders":       {s().Set(`"nodes":[{"mesh":0},{"mesh":0,"name":"a-convcolonly"},{"mesh":0,"extras":{"collider":true}}]`), 1},
		"strip":           {s().Add(fixture.UnsignedShort, "SCALAR", 6, []uint16{0, 2, 1, 3, 0, 2}).Primitive("", `,"indices":2,"mode":5`), 1},
		"fan":             {s().Add(fixture.UnsignedInt, "SCALAR", 5, []uint32{3, 0, 1, 2, 0}).Primitive("", `,"indices":2,"mode":6`), 1},
		"no indices":      {s().Accessor(0, `"byteOffset":12,"count":3`).Primitive("", `,"indices":null`), 1},
		"morph":           {s().Primitive("", `,"targets":[{"POSITION":0}]`).Set(`"nodes":[{"mesh":0,"weights":[1]}]`), 8},
		"sparse":          {s().Add(fixture.UnsignedByte, "SCALAR", 1, []uint8{3}).Add(fixture.Float, "VEC3", 1, []float32{0, 0, 5}).Accessor(0, fmt.Sprintf(sparse, 1)), 5},
		"sparse, no view": {s().Add(fixture.UnsignedByte, "SCALAR", 3, []uint8{1, 2, 3}).Add(fixture.Float, "VEC3", 3, []float32{0: 1, 4: 1, 8: 7}).Accessor(0, `"bufferView":null,`+fmt.Sprintf(sparse, 3)), 7},
		"quantized":       {s().Add(fixture.Short, "VEC3", 4, []int16{3: 9, 4: 32767, 9: 32767, 14: 32767, 15: 9}).View(2, `"byteStride":8`).Accessor(2, `"normalized":true`).Primitive(`,"POSITION":2`, ""), 1},
		"instances":       {s().Add(fixture.Float, "VEC3", 2, []float32{1, 1, 1, -2, 1, 1}).Set(`"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":2}}}}]`), 3},
	}
}

func TestGLTFShapes(t *testing.T) {
	for name, c := range shapeSamples() {
		t.Run(name, func(t *testing.T) {
			d, _ := dataOf(t, c.sample)
			var sixths float32
			for corners := range slices.Chunk(d.Indices, 3) {
				a, b, c := d.Positions[corners[0]], d.Positions[corners[1]], d.Positions[corners[2]]
				sixths += a.Dot(b.Cross(c))
				if flat := b.Sub(a).Cross(c.Sub(a)).Normalize(); flat.Dot(d.Normals[corners[0]]) < 0.9999 {
					t.Errorf("a face towards %v has the normal %v", flat, d.Normals[corners[0]])
				}
			}
			if math.Abs(float64(sixths)-c.sixths) > 1e-5 {
				t.Errorf("the volume is %g sixths, want %g", sixths, c.sixths)
			}
		})
	}
}

func TestGLTFContainersReadAlike(t *testing.T) {
	s := fixture.NewGLTF()
	folder := fixture.Files{
		"plain.gltf": s.Text(), "binary.GLB": s.GLB(), "misnamed.gltf": s.GLB(), "marked.gltf": "\ufeff" + s.Text(),
		"wide.gltf":     "\xff\xfe" + strings.Join(strings.Split(s.Text(), ""), "\x00") + "\x00",
		"external.gltf": s.WithURI("d%C3%A4ta%201.bin"), "däta 1.bin": string(s.Buffer),
	}
	want := folder.Load(t, "plain.gltf").Mesh.Triangles()
	for name := range folder {
		if path.Ext(name) != ".bin" && !reflect.DeepEqual(folder.Load(t, name).Mesh.Triangles(), want) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestGLTFNormalsFollowAMirroringStretch(t *testing.T) {
	d, _ := dataOf(t, fixture.NewGLTF().Add(fixture.Float, "VEC3", 4, slices.Repeat([]float32{0.6, 0.8, 0}, 4)).
		Primitive(`,"NORMAL":2`, "").Set(`"nodes":[{"mesh":0,"scale":[-3,4,1]}]`))
	if want := (mgl32.Vec3{-1, 1, 0}).Normalize(); len(d.Normals) != 4 || d.Normals[0].Sub(want).Len() > 1e-6 {
		t.Errorf("the normals are %v, want four of %v", d.Normals, want)
	}
}

func materialSample(t testing.TB) *fixture.GLTF {
	return fixture.NewGLTF().Add(fixture.Float, "VEC2", 4, slices.Repeat([]float32{1, 0}, 4)).
		Add(fixture.UnsignedByte, "VEC3", 4, slices.Repeat([]uint8{255, 0, 51}, 4)).Accessor(3, `"normalized":true`).
		Primitive(`,"TEXCOORD_1":2,"COLOR_0":3`, `,"material":0`).Set(`"materials":[
		{"name":"skin","alphaMode":"MASK","doubleSided":true,"emissiveFactor":[1,0,0],
		 "pbrMetallicRoughness":{"metallicFactor":0,"baseColorTexture":{"index":0,"texCoord":1,
		  "extensions":{"KHR_texture_transform":{"offset":[1,1],"scale":[2,2],"rotation":1.5707963267948966}}}}},
		{"name":"unused"},
		{"name":"core","extras":{"interior":true},"normalTexture":{"index":1},"extensions":{"KHR_materials_transmission":{"transmissionFactor":1},
		 "KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,1,0,1],"glossinessFactor":0.75}}}],
		"textures":[{"sampler":0,"extensions":{"EXT_texture_webp":{"source":0}}},{"source":1}],"samplers":[{"magFilter":9728,"wrapT":33648}],
		"images":[{"name":"bark","uri":"data:image/png;base64,` + base64.StdEncoding.EncodeToString([]byte(fixture.Picture(t, 2))) + `"},{"uri":"gone.png"}]`)
}

func TestGLTFMaterials(t *testing.T) {
	d, model := dataOf(t, materialSample(t))
	want := []mesh.Material{
		{
			Name: "skin", Color: mgl32.Vec4{1, 1, 1, 1}, Roughness: 1, AlphaCutoff: 0.5, DoubleSided: true, Emissive: mgl32.Vec3{1, 0, 0},
			Texture: &mesh.Texture{Name: "bark.png", Data: []byte(fixture.Picture(t, 2)), Wrap: [2]mesh.Wrap{mesh.Repeat, mesh.Mirror}, Pixelated: true},
		},
		{
			Name: "core", Color: mgl32.Vec4{0, 1, 0, 1}, Roughness: 0.25, Interior: true, Transmission: 1,
			Extensions: &mesh.Extensions{JSON: `{"KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,1,0,1],"glossinessFactor":0.75}}`},
		},
	}
	if !reflect.DeepEqual(d.Materials, want) {
		t.Errorf("the materials are %+v, want %+v", d.Materials, want)
	}
	if d.UVs[0].Sub(mgl32.Vec2{1, -1}).Len() > 1e-6 || d.Colors[0] != (mgl32.Vec4{1, 0, 0.2, 1}) {
		t.Errorf("a vertex has the UV %v and the colour %v", d.UVs[0], d.Colors[0])
	}
	if !fixture.Warns(model, "gone.png") {
		t.Errorf("the warnings are %q", model.Warnings)
	}
}

func TestGLTFLinesAreAWarning(t *testing.T) {
	s := fixture.NewGLTF().Set(`"meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":1},{"attributes":{"POSITION":0},"indices":1}]}]`)
	if model := (fixture.Files{"a.gltf": s.Text()}).Load(t, "a.gltf"); !fixture.Warns(model, "lines") || model.Mesh.TriangleCount() != 4 || model.Rig != nil {
		t.Errorf("got %+v", model)
	}
}

func TestGLTFCharacters(t *testing.T) {
	for name, c := range map[string]struct {
		sample             *fixture.GLTF
		rest, moved, reach float64
	}{
		"skinned and rigid": {fixture.SkinnedGLTF(), 16, 32, 8},
		"two inverse binds": {fixture.SkinnedGLTF().Set(`"skins":[{"joints":[1,2]}]`), 24, 40, 8},
		"rigid only":        {fixture.SkinnedGLTF().Set(`"nodes":[{},{},{"mesh":0}]`), 1, 1, 4},
	} {
		model := fixture.Files{"a.glb": c.sample.GLB()}.Load(t, "a.glb")
		posed, err := model.Rig.Mesh.Posed(model.Rig.Pose(&model.Rig.Animations[0], 1))
		fixture.Must(t, err)
		_, high := posed.Bounds()
		if rest, moved := 6*model.Mesh.Volume(), 6*posed.Volume(); math.Abs(rest-c.rest)+math.Abs(moved-c.moved)+math.Abs(float64(high[2])-c.reach) > 1e-4 {
			t.Errorf("%s: %g sixths at rest, and %g when it reaches %g", name, rest, moved, high[2])
		}
	}
}

func TestGLTFRefusalsNameThePlaceAndTheCause(t *testing.T) {
	s := fixture.NewGLTF
	var chain []string
	for i := range gltf.MaxDepth {
		chain = append(chain, fmt.Sprintf(`{"children":[%d]}`, i+1))
	}
	crowd := s().Add(fixture.UnsignedByte, "SCALAR", 30_000, make([]uint8, 30_000)).Add(fixture.Byte, "VEC3", 6000, make([]int8, 18_000)).
		Primitive("", `,"indices":2`).Set(`"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":3}}}}]`)
	for want, content := range map[string]string{
		"it is not glTF":                     "<!doctype html>",
		"line 2":                             "{\n,",
		"only 2.0":                           `{"asset":{"version":"1.0"},"nodes":{}}`,
		"the header promises":                s().GLB()[:60],
		"count: the JSON has the wrong kind": s().Accessor(0, `"count":4.5`).Text(),
		`buffers[0]: the file "a.bin"`:       s().WithURI("a.bin"),
		"buffers[0]: it is cut short":        s().WithURI("data:;base64,AAAA"),
		`"ACME_voxels", which`:               s().Set(`"extensionsRequired":["ACME_voxels"]`).Text(),
		"bufferViews[0]: 999 bytes":          s().View(0, `"byteLength":999`).Text(),
		"has a stride of 4":                  s().View(0, `"byteStride":4`).Text(),
		"accessors[0]: 2000000000 elements":  s().Accessor(0, `"count":2000000000`).Text(),
		"accessors[0]: its 2000000000":       s().Accessor(0, `"count":2000000000,"bufferView":null`).Text(),
		"accessors[2]: element 0 is not":     s().Add(fixture.Float, "VEC2", 4, []float32{float32(math.NaN()), 7: 0}).Primitive(`,"TEXCOORD_0":2`, "").Text(),
		"names vertex 3":                     s().Accessor(0, `"count":3`).Text(),
		"materials[4] does not exist":        s().Primitive("", `,"material":4`).Text(),
		"form a cycle":                       s().Set(`"nodes":[{"mesh":0,"children":[1]},{"children":[0]}]`).Text(),
		"nested too deep":                    s().Set(`"nodes":[` + strings.Join(chain, ",") + `,{"mesh":0}]`).Text(),
		"no triangles":                       s().Set(`"nodes":[{}]`).Text(),
		"past the limit":                     crowd.Text(),
		"the skin has only 1":                fixture.SkinnedGLTF().Set(`"skins":[{"joints":[1]}]`).Text(),
		"samplers[0]: it has 2 times":        fixture.SkinnedGLTF().Accessor(6, `"count":1`).Text(),
	} {
		if _, err := meshio.Load(fixture.Files{"a.gltf": content}.FS(), "a.gltf"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRealCharactersPose(t *testing.T) {
	folder := os.Getenv("SUNDER_MODELS")
	if folder == "" {
		t.Skip("SUNDER_MODELS names no folder of models")
	}
	var manifest []struct {
		File   string
		Closed bool
		Poses  []struct {
			Animation    *int
			Time         float32
			Volume, Area float64
			Bounds       [2]mgl32.Vec3
		}
	}
	text, err := os.ReadFile(path.Join(folder, "manifest.json"))
	fixture.Must(t, err)
	fixture.Must(t, json.Unmarshal(text, &manifest))
	for _, entry := range manifest {
		for _, pose := range entry.Poses {
			model, err := meshio.LoadFile(path.Join(folder, entry.File))
			fixture.Must(t, err)
			m := model.Mesh
			if pose.Animation != nil {
				m, err = model.Rig.Mesh.Posed(model.Rig.Pose(&model.Rig.Animations[*pose.Animation], pose.Time))
				fixture.Must(t, err)
			}
			low, high := m.Bounds()
			if low.Sub(pose.Bounds[0]).Len()+high.Sub(pose.Bounds[1]).Len() > 1e-4*high.Sub(low).Len() {
				t.Errorf("%s at %g s: the bounds are %v %v, want %v", entry.File, pose.Time, low, high, pose.Bounds)
			}
			if entry.Closed && (!m.Closed() || math.Abs(m.Volume()/pose.Volume-1)+math.Abs(m.Area()/pose.Area-1) > 1e-4) {
				t.Errorf("%s at %g s: volume %g and area %g, want %g and %g", entry.File, pose.Time, m.Volume(), m.Area(), pose.Volume, pose.Area)
			}
		}
	}
}

func TestInstancesShareTheWorkOfMorphing(t *testing.T) {
	targets, weights := strings.Repeat(`,{"POSITION":0}`, 100)[1:], strings.Repeat(",0.01", 100)[1:]
	s := fixture.NewGLTF().Set(`"meshes":[{"weights":[` + weights + `],"primitives":[{"attributes":{"POSITION":0},"indices":1,"targets":[` + targets + `]}]}],
		"nodes":[` + strings.Repeat(`,{"mesh":0}`, 50)[1:] + `]`)
	found, err := gltf.Read(input.New(nil, "a.gltf", input.Options{}), []byte(s.Text()))
	fixture.Must(t, err)
	d, err := found.Whole()
	fixture.Must(t, err)
	if work := gltf.MorphWorkOf(found); work != 4*100 || d.Positions[len(d.Positions)-1].Len() != 2 {
		t.Errorf("%d vertices were moved, and the last is at %v", work, d.Positions[len(d.Positions)-1])
	}
}

func TestConvertingTexturesHasALimit(t *testing.T) {
	s := dressed(`{"extensions":{"KHR_materials_pbrSpecularGlossiness":{"specularGlossinessTexture":{"index":0}}}}`, []byte(fixture.Picture(t, 2)))
	from := input.New(nil, "a.gltf", input.Options{})
	largest := &mesh.Texture{Data: []byte("GIF89a\x00\x40\x00\x40\x00\x00\x00")} // 16,384 pixels a side
	fixture.Must(t, cmp.Or(from.AffordTexels(largest), from.AffordTexels(largest)))
	found, err := gltf.Read(from, []byte(s.Text()))
	fixture.Must(t, err)
	d, err := found.Whole()
	fixture.Must(t, err)
	if m := d.Materials[0]; m.MetallicRoughnessTexture != nil || len(m.Extensions.Textures) != 1 || !fixture.Warns(&meshio.Model{Warnings: from.Warnings}, "limit") {
		t.Errorf("the material is %+v, with the warnings %q", m, from.Warnings)
	}
}

func FuzzGLTF(f *testing.F) {
	const lavish = `{"normalTexture":{"index":0,"scale":2,"texCoord":1},"extras":{"a":1},"extensions":{"KHR_materials_volume":{"thicknessFactor":1},
		"KHR_materials_pbrSpecularGlossiness":{"specularGlossinessTexture":{"index":0}},"KHR_materials_sheen":{"sheenColorTexture":{"index":0}}}}`
	samples := []*fixture.GLTF{fixture.SkinnedGLTF(), materialSample(f), compressedSample("KHR_meshopt_compression"), dressed(lavish, []byte(fixture.Picture(f, 2)))}
	samples = append(samples, yard(), basisSample(f, ""), dracoSample(f, 0).Accessor(0, `"bufferView":null`))
	for _, shape := range shapeSamples() {
		samples = append(samples, shape.sample)
	}
	for _, s := range samples {
		f.Add(s.WithURI("a.bin"), s.Buffer)
	}
	f.Add(fixture.SkinnedGLTF().GLB(), []byte{})
	f.Fuzz(func(t *testing.T, content string, buffer []byte) {
		fixture.CheckAnyFile(t, fixture.Files{"a.gltf": content, "a.bin": string(buffer)}, "a.gltf")
	})
}
