package meshio

import (
	"io"
	"math"
	"strings"
	"testing"
)

// checkAnyFile asks that a file is either refused by name, or gives a mesh that every format can save.
func checkAnyFile(t *testing.T, all files, name string) {
	odd := len(all[name])%2 == 1 // so that a change of length tries the other options
	model, err := LoadOptions{Objects: odd, KeepUVs: odd, Recentre: odd}.Load(all.fs(), name)
	if err != nil {
		if !strings.HasPrefix(err.Error(), name+": ") {
			t.Errorf("%q does not name the file", err)
		}
		return
	}
	if area := model.Mesh.Area(); !(area >= 0) || math.IsInf(area, 0) || model.Mesh.TriangleCount() == 0 {
		t.Fatalf("%d triangles with area %g", model.Mesh.TriangleCount(), area)
	}
	options := model.SaveOptions()
	options.Create = func(_ string, write func(io.Writer) error) error { return write(io.Discard) }
	for _, format := range []string{"glb", "obj", "stl", "ply"} {
		_, err := options.Save("nowhere/a."+format, []Piece{{Mesh: model.Mesh, Extras: model.Extras}})
		if err != nil && !strings.Contains(err.Error(), "the texture") { // only its header is read until it is converted
			t.Error(err)
		}
	}
}

func FuzzGLTF(f *testing.F) {
	const lavish = `{"normalTexture":{"index":0,"scale":2,"texCoord":1},"extras":{"a":1},"extensions":{"KHR_materials_volume":{"thicknessFactor":1},
		"KHR_materials_pbrSpecularGlossiness":{"specularGlossinessTexture":{"index":0}},"KHR_materials_sheen":{"sheenColorTexture":{"index":0}}}}`
	samples := []*gltfSample{gltfSkinnedSample(), gltfMaterialSample(f), compressedSample("KHR_meshopt_compression"), dressed(lavish, []byte(picture(f, 2)))}
	for _, shape := range gltfShapeSamples() {
		samples = append(samples, shape.gltfSample)
	}
	for _, s := range samples {
		f.Add(s.withURI("a.bin"), s.buffer)
	}
	f.Add(gltfSkinnedSample().glb(), []byte{})
	f.Fuzz(func(t *testing.T, content string, buffer []byte) {
		checkAnyFile(t, files{"a.gltf": content, "a.bin": string(buffer)}, "a.gltf")
	})
}

func FuzzOBJ(f *testing.F) {
	const used = "mtllib a.mtl\nusemtl m\ns 1\n" + mapped
	f.Add(cube, "")
	f.Add(used, "newmtl m\nKd 1 0,5 0\nNs 9\nmap_Kd -s 1 1 a.png\n"+interiorMark)
	f.Add(used+"#MRGB ff00ff00ff00ff00\n", "# Blender\nnewmtl m\nKa 1\nillum 3\nTf 1\nmap_Pr a.png\nmap_d a.png\nnorm -bm 2 -s 2 3 -o 1 1 a.png\n")
	f.Add("v 0 0 0 1 0 0\nv 2 0 0\nv 1 1 \\\n0\nv 0 3 1\nvn 0 0 1\ns off\nf -4//1 -3//1 -2 -1\n", "")
	texture := picture(f, 1)
	f.Fuzz(func(t *testing.T, obj, mtl string) {
		checkAnyFile(t, files{"a.obj": obj, "a.mtl": mtl, "a.png": texture}, "a.obj")
	})
}

func fuzzFormat(f *testing.F, name string) {
	f.Fuzz(func(t *testing.T, content string) { checkAnyFile(t, files{name: content}, name) })
}
