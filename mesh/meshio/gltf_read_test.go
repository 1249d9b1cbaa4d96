package meshio

import (
	"encoding/base64"
	"encoding/binary"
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
)

// gltfSample is a tetrahedron of volume 1/6. Each accessor has the buffer view of the same number.
type gltfSample struct {
	fields           map[string]json.RawMessage
	buffer           []byte
	views, accessors []string
}

func newGLTFSample() *gltfSample {
	s := &gltfSample{fields: map[string]json.RawMessage{}}
	s.add(gltfFloat, "VEC3", 4, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1})
	s.add(gltfUnsignedByte, "SCALAR", 12, []uint8{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3})
	return s.set(`"asset":{"version":"2.0"},"nodes":[{"mesh":0}]`).primitive("", "")
}

func (s *gltfSample) set(fields string) *gltfSample {
	if err := json.Unmarshal([]byte("{"+fields+"}"), &s.fields); err != nil {
		panic(err)
	}
	return s
}

func (s *gltfSample) primitive(attributes, more string) *gltfSample {
	return s.set(`"meshes":[{"primitives":[{"attributes":{"POSITION":0` + attributes + `},"indices":1` + more + `}]}]`)
}

func (s *gltfSample) add(component int, kind string, count int, values any) *gltfSample {
	start := len(s.buffer)
	s.buffer, _ = binary.Append(s.buffer, binary.LittleEndian, values)
	s.accessors = append(s.accessors, fmt.Sprintf(`{"bufferView":%d,"componentType":%d,"type":%q,"count":%d}`, len(s.views), component, kind, count))
	s.views = append(s.views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, start, len(s.buffer)-start))
	return s
}

// accessor overrides some of an accessor's fields.
func (s *gltfSample) accessor(index int, fields string) *gltfSample {
	s.accessors[index] = strings.TrimSuffix(s.accessors[index], "}") + "," + fields + "}"
	return s
}

func (s *gltfSample) view(index int, fields string) *gltfSample {
	s.views[index] = strings.TrimSuffix(s.views[index], "}") + "," + fields + "}"
	return s
}

func (s *gltfSample) withURI(uri string) string {
	s.set(fmt.Sprintf(`"buffers":[{"uri":%q,"byteLength":%d}],"bufferViews":[%s],"accessors":[%s]`,
		uri, len(s.buffer), strings.Join(s.views, ","), strings.Join(s.accessors, ",")))
	text, _ := json.Marshal(s.fields)
	return string(text)
}

func (s *gltfSample) text() string {
	return s.withURI("data:;base64," + base64.StdEncoding.EncodeToString(s.buffer))
}

func (s *gltfSample) glb() string {
	words := func(values ...uint32) string {
		encoded, _ := binary.Append(nil, binary.LittleEndian, values)
		return string(encoded)
	}
	text := s.withURI("")
	chunks := words(uint32(len(text)), glbJSONChunk) + text + words(uint32(len(s.buffer)), glbBinChunk) + string(s.buffer)
	return words(glbMagic, 2, uint32(12+len(chunks))) + chunks
}

// data returns what the reader gives, before mending can hide a wrong winding.
func (s *gltfSample) data(t *testing.T, beside files) (mesh.Data, *source) {
	t.Helper()
	from := &source{fsys: beside.fs(), name: "a.gltf"}
	found, err := readGLTF(from, []byte(s.text()))
	must(t, err)
	data, err := found.whole()
	must(t, err)
	return data, from
}

// gltfSkinnedSample has its apex on nodes[2], which rises by 2 over a second. Its second copy is rigid on the same node.
func gltfSkinnedSample() *gltfSample {
	return newGLTFSample().
		add(gltfUnsignedByte, "VEC4", 4, []uint8{12: 1, 15: 0}).
		add(gltfFloat, "VEC4", 4, []float32{0: 1, 4: 1, 8: 1, 12: 1, 15: 0}).
		add(gltfFloat, "MAT4", 2, []mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(0, 0, -1)}).
		add(gltfFloat, "SCALAR", 2, []float32{0, 1}).
		add(gltfFloat, "VEC3", 2, []float32{0, 0, 1, 0, 0, 3}).
		primitive(`,"JOINTS_0":2,"WEIGHTS_0":3`, "").
		set(`"nodes":[{"mesh":0,"skin":0,"scale":[9,9,9]},{"children":[2],"matrix":[0,2,0,0,2,0,0,0,0,0,2,0,5,0,0,1]},{"mesh":0,"translation":[0,0,1]}],
			"skins":[{"joints":[1,2],"inverseBindMatrices":4}],
			"animations":[{"name":"rise","channels":[{"sampler":0,"target":{"node":2,"path":"translation"}}],"samplers":[{"input":5,"output":6}]}]`)
}

func gltfShapeSamples() map[string]struct {
	*gltfSample
	sixths float64
} {
	s := newGLTFSample
	const sparse = `"sparse":{"count":%d,"indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":3}}`
	return map[string]struct {
		*gltfSample
		sixths float64
	}{
		"plain":           {s(), 1},
		"no nodes":        {s().set(`"nodes":[]`), 1},
		"whole decimals":  {s().accessor(0, `"count":4.0`), 1},
		"mirrored":        {s().set(`"nodes":[{"mesh":0,"scale":[-1,2,3]}]`), 6},
		"mirrored twice":  {s().set(`"nodes":[{"children":[1],"scale":[-2,1,1]},{"mesh":0,"scale":[1,-2,1],"rotation":[0.6,0,0,0.8]}]`), 4},
		"default scene":   {s().set(`"nodes":[{"mesh":0},{"mesh":0,"scale":[2,1,1]}],"scene":1,"scenes":[{"nodes":[0]},{"nodes":[1]}]`), 2},
		"colliders":       {s().set(`"nodes":[{"mesh":0},{"mesh":0,"name":"a-convcolonly"},{"mesh":0,"extras":{"collider":true}}]`), 1},
		"strip":           {s().add(gltfUnsignedShort, "SCALAR", 6, []uint16{0, 2, 1, 3, 0, 2}).primitive("", `,"indices":2,"mode":5`), 1},
		"fan":             {s().add(gltfUnsignedInt, "SCALAR", 5, []uint32{3, 0, 1, 2, 0}).primitive("", `,"indices":2,"mode":6`), 1},
		"no indices":      {s().accessor(0, `"byteOffset":12,"count":3`).primitive("", `,"indices":null`), 1},
		"morph":           {s().primitive("", `,"targets":[{"POSITION":0}]`).set(`"nodes":[{"mesh":0,"weights":[1]}]`), 8},
		"sparse":          {s().add(gltfUnsignedByte, "SCALAR", 1, []uint8{3}).add(gltfFloat, "VEC3", 1, []float32{0, 0, 5}).accessor(0, fmt.Sprintf(sparse, 1)), 5},
		"sparse, no view": {s().add(gltfUnsignedByte, "SCALAR", 3, []uint8{1, 2, 3}).add(gltfFloat, "VEC3", 3, []float32{0: 1, 4: 1, 8: 7}).accessor(0, `"bufferView":null,`+fmt.Sprintf(sparse, 3)), 7},
		"quantized":       {s().add(gltfShort, "VEC3", 4, []int16{3: 9, 4: 32767, 9: 32767, 14: 32767, 15: 9}).view(2, `"byteStride":8`).accessor(2, `"normalized":true`).primitive(`,"POSITION":2`, ""), 1},
		"instances":       {s().add(gltfFloat, "VEC3", 2, []float32{1, 1, 1, -2, 1, 1}).set(`"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":2}}}}]`), 3},
	}
}

func TestGLTFShapes(t *testing.T) {
	for name, sample := range gltfShapeSamples() {
		t.Run(name, func(t *testing.T) {
			d, _ := sample.data(t, nil)
			var sixths float32
			for corners := range slices.Chunk(d.Indices, 3) {
				a, b, c := d.Positions[corners[0]], d.Positions[corners[1]], d.Positions[corners[2]]
				sixths += a.Dot(b.Cross(c))
				if flat := b.Sub(a).Cross(c.Sub(a)).Normalize(); flat.Dot(d.Normals[corners[0]]) < 0.9999 {
					t.Errorf("a face towards %v has the normal %v", flat, d.Normals[corners[0]])
				}
			}
			if math.Abs(float64(sixths)-sample.sixths) > 1e-5 {
				t.Errorf("the volume is %g sixths, want %g", sixths, sample.sixths)
			}
		})
	}
}

func TestGLTFContainersReadAlike(t *testing.T) {
	s := newGLTFSample()
	folder := files{
		"plain.gltf": s.text(), "binary.GLB": s.glb(), "misnamed.gltf": s.glb(), "marked.gltf": byteOrderMark + s.text(),
		"wide.gltf":     "\xff\xfe" + strings.Join(strings.Split(s.text(), ""), "\x00") + "\x00",
		"external.gltf": s.withURI("d%C3%A4ta%201.bin"), "däta 1.bin": string(s.buffer),
	}
	want := folder.load(t, "plain.gltf").Mesh.Triangles()
	for name := range folder {
		if path.Ext(name) != ".bin" && !reflect.DeepEqual(folder.load(t, name).Mesh.Triangles(), want) {
			t.Errorf("%s differs", name)
		}
	}
}

func TestGLTFNormalsFollowAMirroringStretch(t *testing.T) {
	d, _ := newGLTFSample().add(gltfFloat, "VEC3", 4, slices.Repeat([]float32{0.6, 0.8, 0}, 4)).
		primitive(`,"NORMAL":2`, "").set(`"nodes":[{"mesh":0,"scale":[-3,4,1]}]`).data(t, nil)
	if want := (mgl32.Vec3{-1, 1, 0}).Normalize(); len(d.Normals) != 4 || d.Normals[0].Sub(want).Len() > 1e-6 {
		t.Errorf("the normals are %v, want four of %v", d.Normals, want)
	}
}

func gltfMaterialSample(t testing.TB) *gltfSample {
	return newGLTFSample().add(gltfFloat, "VEC2", 4, slices.Repeat([]float32{1, 0}, 4)).
		add(gltfUnsignedByte, "VEC3", 4, slices.Repeat([]uint8{255, 0, 51}, 4)).accessor(3, `"normalized":true`).
		primitive(`,"TEXCOORD_1":2,"COLOR_0":3`, `,"material":0`).set(`"materials":[
		{"name":"skin","alphaMode":"MASK","doubleSided":true,"emissiveFactor":[1,0,0],
		 "pbrMetallicRoughness":{"metallicFactor":0,"baseColorTexture":{"index":0,"texCoord":1,
		  "extensions":{"KHR_texture_transform":{"offset":[1,1],"scale":[2,2],"rotation":1.5707963267948966}}}}},
		{"name":"unused"},
		{"name":"core","extras":{"interior":true},"normalTexture":{"index":1},"extensions":{"KHR_materials_transmission":{"transmissionFactor":1},
		 "KHR_materials_pbrSpecularGlossiness":{"diffuseFactor":[0,1,0,1],"glossinessFactor":0.75}}}],
		"textures":[{"sampler":0,"extensions":{"EXT_texture_webp":{"source":0}}},{"source":1}],"samplers":[{"magFilter":9728,"wrapT":33648}],
		"images":[{"name":"bark","uri":"data:image/png;base64,` + base64.StdEncoding.EncodeToString([]byte(picture(t, 2))) + `"},{"uri":"gone.png"}]`)
}

func TestGLTFMaterials(t *testing.T) {
	d, from := gltfMaterialSample(t).data(t, nil)
	want := []mesh.Material{
		{
			Name: "skin", Color: mgl32.Vec4{1, 1, 1, 1}, Roughness: 1, AlphaCutoff: 0.5, DoubleSided: true, Emissive: mgl32.Vec3{1, 0, 0},
			Texture: &mesh.Texture{Name: "bark.png", Data: []byte(picture(t, 2)), Wrap: [2]mesh.Wrap{mesh.Repeat, mesh.Mirror}, Pixelated: true},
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
	if !warns(&from.model, "gone.png") {
		t.Errorf("the warnings are %q", from.model.Warnings)
	}
}

func TestGLTFLinesAreAWarning(t *testing.T) {
	s := newGLTFSample().set(`"meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":1},{"attributes":{"POSITION":0},"indices":1}]}]`)
	if model := (files{"a.gltf": s.text()}).load(t, "a.gltf"); !warns(model, "lines") || model.Mesh.TriangleCount() != 4 || model.Rig != nil {
		t.Errorf("got %+v", model)
	}
}

func TestGLTFCharacters(t *testing.T) {
	for name, c := range map[string]struct {
		sample             *gltfSample
		rest, moved, reach float64
	}{
		"skinned and rigid": {gltfSkinnedSample(), 16, 32, 8},
		"two inverse binds": {gltfSkinnedSample().set(`"skins":[{"joints":[1,2]}]`), 24, 40, 8},
		"rigid only":        {gltfSkinnedSample().set(`"nodes":[{},{},{"mesh":0}]`), 1, 1, 4},
	} {
		model := files{"a.glb": c.sample.glb()}.load(t, "a.glb")
		posed, err := model.Rig.Mesh.Posed(model.Rig.Pose(&model.Rig.Animations[0], 1))
		must(t, err)
		_, high := posed.Bounds()
		if rest, moved := 6*model.Mesh.Volume(), 6*posed.Volume(); math.Abs(rest-c.rest)+math.Abs(moved-c.moved)+math.Abs(float64(high[2])-c.reach) > 1e-4 {
			t.Errorf("%s: %g sixths at rest, and %g when it reaches %g", name, rest, moved, high[2])
		}
	}
}

func TestGLTFRefusalsNameThePlaceAndTheCause(t *testing.T) {
	s := newGLTFSample
	var chain []string
	for i := range maxNodeDepth {
		chain = append(chain, fmt.Sprintf(`{"children":[%d]}`, i+1))
	}
	crowd := s().add(gltfUnsignedByte, "SCALAR", 30_000, make([]uint8, 30_000)).add(gltfByte, "VEC3", 6000, make([]int8, 18_000)).
		primitive("", `,"indices":2`).set(`"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"SCALE":3}}}}]`)
	for want, content := range map[string]string{
		"it is not glTF":                     "<!doctype html>",
		"line 2":                             "{\n,",
		"only 2.0":                           `{"asset":{"version":"1.0"},"nodes":{}}`,
		"the header promises":                s().glb()[:60],
		"count: the JSON has the wrong kind": s().accessor(0, `"count":4.5`).text(),
		`buffers[0]: the file "a.bin"`:       s().withURI("a.bin"),
		"buffers[0]: it is cut short":        s().withURI("data:;base64,AAAA"),
		"KHR_draco_mesh_compression, which":  s().set(`"extensionsRequired":["KHR_draco_mesh_compression"]`).text(),
		"bufferViews[0]: 999 bytes":          s().view(0, `"byteLength":999`).text(),
		"has a stride of 4":                  s().view(0, `"byteStride":4`).text(),
		"accessors[0]: 2000000000 elements":  s().accessor(0, `"count":2000000000`).text(),
		"accessors[0]: its 2000000000":       s().accessor(0, `"count":2000000000,"bufferView":null`).text(),
		"accessors[2]: element 0 is not":     s().add(gltfFloat, "VEC2", 4, []float32{float32(math.NaN()), 7: 0}).primitive(`,"TEXCOORD_0":2`, "").text(),
		"names vertex 3":                     s().accessor(0, `"count":3`).text(),
		"materials[4] does not exist":        s().primitive("", `,"material":4`).text(),
		"form a cycle":                       s().set(`"nodes":[{"mesh":0,"children":[1]},{"children":[0]}]`).text(),
		"nested too deep":                    s().set(`"nodes":[` + strings.Join(chain, ",") + `,{"mesh":0}]`).text(),
		"no triangles":                       s().set(`"nodes":[{}]`).text(),
		"past the limit":                     crowd.text(),
		"the skin has only 1":                gltfSkinnedSample().set(`"skins":[{"joints":[1]}]`).text(),
		"samplers[0]: it has 2 times":        gltfSkinnedSample().accessor(6, `"count":1`).text(),
	} {
		if _, err := Load(files{"a.gltf": content}.fs(), "a.gltf"); err == nil || !strings.Contains(err.Error(), want) {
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
	must(t, err)
	must(t, json.Unmarshal(text, &manifest))
	for _, entry := range manifest {
		for _, pose := range entry.Poses {
			model, err := LoadFile(path.Join(folder, entry.File))
			must(t, err)
			m := model.Mesh
			if pose.Animation != nil {
				m, err = model.Rig.Mesh.Posed(model.Rig.Pose(&model.Rig.Animations[*pose.Animation], pose.Time))
				must(t, err)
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
