package gltf_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
)

func TestADracoCharacterBendsAsThePlainOneDoes(t *testing.T) {
	arm := specimen.Chain(specimen.Tube(0, 3, 0.3, 12, 30), 3, 0.4)
	d := arm.Mesh.Triangles()
	d.UVs = nil
	tint := func(p mgl32.Vec3) mgl32.Vec4 { return mgl32.Vec4{p.Len() / 4, 0.5, 0.25, 1} }
	for _, p := range d.Positions {
		d.Colors, d.UVs = append(d.Colors, tint(p)), append(d.UVs, p.Vec2())
	}
	d.Materials = []mesh.Material{fixture.Textured("skin", "skin.png", fixture.Picture(t, 2))}
	var err error
	arm.Mesh, err = mesh.New(d)
	fixture.Must(t, err)
	arm.Animations = []mesh.Animation{{Name: "bend", Channels: []mesh.Channel{
		{Joint: 1, Property: mesh.Rotation, Times: []float32{0, 1}, Values: []mgl32.Vec4{{3: 1}, {0.3, 0.3, 0.3, 0.854}}},
	}}}
	plain, packed := filepath.Join(t.TempDir(), "a.glb"), filepath.Join(t.TempDir(), "b.glb")
	fixture.Must(t, meshio.Save(plain, []meshio.Piece{{Mesh: arm.Mesh, Rig: arm}}))
	fixture.Draco(t, "draco_transcoder", "-i", plain, "-o", packed, "-qp", "16", "-qt", "14", "-qw", "12")
	if content, _ := os.ReadFile(packed); !bytes.Contains(content, []byte("DRACO")) {
		t.Fatal("it was not compressed")
	}
	back, err := meshio.LoadFile(packed)
	fixture.Must(t, err)
	bent := func(rig *mesh.Rig) (*mesh.Mesh, mgl32.Vec3) {
		m, err := rig.Mesh.Posed(rig.Pose(&rig.Animations[0], 1))
		fixture.Must(t, err)
		return m, m.Mass(1).Centre
	}
	got, gotCentre := bent(back.Rig)
	want, wantCentre := bent(arm)
	if !got.Closed() || math.Abs(got.Volume()/want.Volume()-1) > 1e-3 || gotCentre.Sub(wantCentre).Len() > 1e-3 || len(back.Warnings) > 0 {
		t.Errorf("it has %g m³ at %v, want %g at %v; the warnings are %q", got.Volume(), gotCentre, want.Volume(), wantCentre, back.Warnings)
	}
	rest := back.Mesh.Triangles()
	for i, p := range rest.Positions {
		if rest.Colors[i].Sub(tint(p)).Len() > 0.01 || rest.UVs[i].Sub(p.Vec2()).Len() > 1e-3 {
			t.Fatalf("%v has the colour %v and the UV %v", p, rest.Colors[i], rest.UVs[i])
		}
	}
}

// dracoSample is a cube of side 2, which also has a tetrahedron's plain buffers.
func dracoSample(t testing.TB, attribute int) *fixture.GLTF {
	stream, err := os.ReadFile("../draco/testdata/cube-0.drc")
	fixture.Must(t, err)
	return fixture.NewGLTF().Add(fixture.UnsignedByte, "SCALAR", len(stream), stream).
		Primitive("", fmt.Sprintf(`,"extensions":{"KHR_draco_mesh_compression":{"bufferView":2,"attributes":{"POSITION":%d}}}`, attribute))
}

func TestDracoIsReadUnlessThePlainMeshIsThereToo(t *testing.T) {
	for want, s := range map[float64]*fixture.GLTF{1.0 / 6: dracoSample(t, 0), 8: dracoSample(t, 0).Accessor(0, `"bufferView":null`)} {
		if got := s.Load(t, meshio.LoadOptions{}).Mesh.Volume(); math.Abs(got-want) > 1e-6 {
			t.Errorf("the volume is %g, want %g", got, want)
		}
	}
	const required = `"extensionsRequired":["KHR_draco_mesh_compression"]`
	bomb := []byte("DRACO\x02\x02\x01\x01\x00\x00\x02\x03\x80\x80\x80\x08\x00\x80\x80\x80\x08\x00")
	fixture.WantRefusals(t, "a.gltf", map[string]string{
		"POSITION: there is no attribute 9": dracoSample(t, 9).Set(required).Text(),
		`can't be read as a "VEC3"`:         dracoSample(t, 1).Set(required).Text(),
		"meshes[0].primitives[0]: KHR_draco_mesh_compression: bufferViews[2]: it is cut short": dracoSample(t, 0).Set(required).View(2, `"byteLength":5`).Text(),
		"can account for": dracoSample(t, 0).Set(required).Add(fixture.UnsignedByte, "SCALAR", len(bomb), bomb).
			Primitive("", `,"extensions":{"KHR_draco_mesh_compression":{"bufferView":3}}`).Text(),
	})
}

const ktx2 = "\xabKTX 20\xbb\r\n\x1a\n and its levels"

func basisSample(t testing.TB, fallback string) *fixture.GLTF {
	return dressed(`{"pbrMetallicRoughness":{"baseColorTexture":{"index":0},"metallicRoughnessTexture":{"index":0}},"emissiveTexture":{"index":0},"emissiveFactor":[1,1,1]}`).
		Set(`"textures":[{` + fallback + `"extensions":{"KHR_texture_basisu":{"source":0}}}],"extensionsUsed":["KHR_texture_basisu"],
		"images":[{"uri":"data:;base64,` + base64.StdEncoding.EncodeToString([]byte(ktx2)) + `"},
			{"uri":"data:;base64,` + base64.StdEncoding.EncodeToString([]byte(fixture.Picture(t, 2))) + `"}]`)
}

func TestKTX2PassesThroughWithItsFallback(t *testing.T) {
	for fallback, picture := range map[string]string{"": "", `"source":1,`: fixture.Picture(t, 2)} {
		model := basisSample(t, fallback).Load(t, meshio.LoadOptions{})
		pieces := halvesOf(t, model.Mesh)
		for _, file := range []string{"a.glb", "a.gltf"} {
			got := fixture.SaveAndLoad(t, filepath.Join(t.TempDir(), file), pieces...).Mesh.Materials()[0].Texture
			if string(got.KTX2) != ktx2 || string(got.Data) != picture || len(model.Warnings) > 0 {
				t.Errorf("%s has %+v; the warnings were %q", file, got, model.Warnings)
			}
		}
		if doc := savedDocument(t, pieces...); slices.Contains(doc.ExtensionsRequired, "KHR_texture_basisu") != (picture == "") || doc.Images[len(doc.Images)-1].MimeType != "image/ktx2" {
			t.Errorf("it requires %q for %+v", doc.ExtensionsRequired, doc.Images)
		}
		for _, file := range []string{"a.obj", "a.ply"} {
			saved, err := meshio.SaveOptions{}.Save(filepath.Join(t.TempDir(), file), pieces)
			fixture.Must(t, err)
			back, err := meshio.LoadFile(saved.Files[0])
			fixture.Must(t, err)
			m, advised := back.Mesh.Materials()[0], strings.Contains(strings.Join(saved.Warnings, ""), "the ktx program")
			if (m.Texture == nil) != (picture == "") || advised != (picture == "") || advised && (m.Metallic > 0 || m.Emissive.Len() > 0) {
				t.Errorf("%s has %+v, with the warnings %q", file, m, saved.Warnings)
			}
		}
	}
}
