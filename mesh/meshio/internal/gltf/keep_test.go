package gltf_test

import (
	"encoding/base64"
	"fmt"
	"image/color"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/mesh/meshio/internal/fixture"
	"github.com/sunder/sunder/mesh/meshio/internal/gltf"
	"github.com/sunder/sunder/mesh/meshio/internal/look"
)

// dressed is a tetrahedron whose UVs are its x and y, and then its y and z, with one material and a texture for each image.
func dressed(material string, images ...[]byte) *fixture.GLTF {
	var textures, uris []string
	for i, content := range images {
		textures = append(textures, fmt.Sprintf(`{"source":%d}`, i))
		uris = append(uris, `{"uri":"data:image/png;base64,`+base64.StdEncoding.EncodeToString(content)+`"}`)
	}
	return fixture.NewGLTF().
		Add(fixture.Float, "VEC2", 4, []float32{0, 0, 1, 0, 0, 1, 0, 0}).Add(fixture.Float, "VEC2", 4, []float32{0, 0, 0, 0, 1, 0, 0, 1}).
		Add(fixture.Float, "VEC3", 4, slices.Repeat([]float32{0, 0, 1}, 4)).Add(fixture.Float, "VEC4", 4, slices.Repeat([]float32{1, 0, 0, 1}, 4)).
		Primitive(`,"TEXCOORD_0":2,"TEXCOORD_1":3,"NORMAL":4,"TANGENT":5`, `,"material":0`).
		Set(`"materials":[` + material + `],"textures":[` + strings.Join(textures, ",") + `],"images":[` + strings.Join(uris, ",") + `]`)
}

func TestTangentsAndFurtherUVsSurviveAMirrorACutAndASave(t *testing.T) {
	model := dressed(`{"name":"skin"}`).Set(`"nodes":[{"mesh":0,"scale":[-1,1,1]}]`).Load(t, meshio.LoadOptions{})
	d := fixture.SaveAndLoad(t, filepath.Join(t.TempDir(), "a.glb"), halvesOf(t, model.Mesh)...).Mesh.Triangles()
	for i, vertex := range d.Indices {
		p, tangent := d.Positions[vertex], d.Tangents[vertex]
		if d.Materials[d.FaceMaterials[i/3]].Interior {
			if slant := tangent.Vec3().Dot(d.Normals[vertex]); math.Abs(float64(slant)) > 1e-5 || tangent.Vec3().Len() < 0.99 {
				t.Fatalf("a cap has the tangent %v", tangent)
			}
		} else if uv := d.ExtraUVs[0][vertex]; tangent != (mgl32.Vec4{-1, 0, 0, -1}) || uv.Sub(mgl32.Vec2{p[1], p[2]}).Len() > 1e-6 {
			t.Fatalf("at %v the tangent is %v and the second UV %v", p, tangent, uv)
		}
	}
}

func TestOnlyABumpyInteriorGainsTangents(t *testing.T) {
	bumpy := mesh.Material{Name: "skin", NormalTexture: &mesh.Texture{Data: []byte(fixture.Picture(t, 1))}}
	inside := bumpy
	inside.Interior = true
	d := specimen.Cube(1).Data()
	d.Materials = []mesh.Material{bumpy, inside}
	box, err := mesh.New(d)
	fixture.Must(t, err)
	doc := savedDocument(t, halvesOf(t, box)[0])
	for _, primitive := range doc.Meshes[0].Primitives {
		if _, has := primitive.Attributes["TANGENT"]; has != gltf.HasFlag(doc.Materials[*primitive.Material].Extras, "interior") {
			t.Errorf("material %d has the attributes %v", *primitive.Material, primitive.Attributes)
		}
	}
}

func TestAMappingIsBakedOnlyIfAllTexturesShareIt(t *testing.T) {
	const tiled = `{"index":0,"texCoord":1,"extensions":{"KHR_texture_transform":{"scale":[8,8]}}}`
	for name, c := range map[string]struct {
		emissive    string
		keep, baked bool
	}{"shared": {tiled, false, true}, "kept": {tiled, true, false}, "different": {`{"index":0}`, false, false}} {
		d := dressed(`{"normalTexture":`+tiled+`,"emissiveTexture":`+c.emissive+`}`, []byte(fixture.Picture(t, 1))).Load(t, meshio.LoadOptions{KeepUVs: c.keep}).Mesh.Triangles()
		texture := d.Materials[0].NormalTexture
		matrix, sets := texture.Transform.Mat3(), slices.Concat([][]mgl32.Vec2{d.UVs}, d.ExtraUVs)
		for i, p := range d.Positions {
			if got := look.TransformedUV(&matrix, sets[texture.UVSet][i]); got != (mgl32.Vec2{8 * p[1], 8 * p[2]}) || (texture.UVSet == 0) != c.baked {
				t.Errorf("%s: %v is at %v of the image, by set %d", name, p, got, texture.UVSet)
			}
		}
	}
}

func TestMaterialsKeepZerosThicknessAndLighting(t *testing.T) {
	model := dressed(`{"normalTexture":{"index":0,"scale":0},"extensions":{"KHR_materials_unlit":{},"MSFT_lod":{"ids":[7]},
		"KHR_materials_volume":{"thicknessFactor":0.5,"thicknessTexture":{"index":9}}}}`, []byte(fixture.Picture(t, 1))).
		Set(`"nodes":[{"mesh":0,"scale":[4,4,4]}]`).Load(t, meshio.LoadOptions{})
	doc := savedDocument(t, meshio.Piece{Mesh: model.Mesh})
	got, want := fmt.Sprint(doc.Materials[0].Extensions), "map[KHR_materials_unlit:map[] KHR_materials_volume:map[thicknessFactor:2]]"
	if got != want || len(doc.ExtensionsUsed) != 2 || gltf.OrDefault(doc.Materials[0].NormalTexture.Scale, 1) != 0 || !fixture.Warns(model, "textures[9]") {
		t.Errorf("the material is %+v, with the warnings %q", doc.Materials[0], model.Warnings)
	}
}

func TestSpecularGoldBecomesMetal(t *testing.T) {
	material := func(fields string, images ...[]byte) mesh.Material {
		return dressed(`{"extensions":{"KHR_materials_pbrSpecularGlossiness":{`+fields+`}}}`, images...).Load(t, meshio.LoadOptions{}).Mesh.Materials()[0]
	}
	gold := material(`"diffuseFactor":[0,0,0,1],"specularFactor":[1,0.766,0.336],"glossinessFactor":0.9`)
	if gold.Color.Sub(mgl32.Vec4{1, 0.766, 0.336, 1}).Len() > 1e-3 || gold.Metallic < 0.999 || gold.Roughness > 0.101 {
		t.Errorf("gold is %+v", gold)
	}
	red, yellow := color.NRGBA{200, 10, 10, 255}, color.NRGBA{255, 226, 155, 255}
	inlay := material(`"diffuseTexture":{"index":0},"specularGlossinessTexture":{"index":1}`,
		fixture.Swatch(t, red, color.NRGBA{A: 255}), fixture.Swatch(t, color.NRGBA{56, 56, 56, 55}, yellow))
	maps, _, err := look.Open(inlay.Texture, inlay.MetallicRoughnessTexture)
	fixture.Must(t, err)
	got := [4]color.NRGBA{maps[0].At(0, 0), maps[0].At(1, 0), maps[1].At(0, 0), maps[1].At(1, 0)}
	if want := [4]color.NRGBA{red, yellow, {255, 200, 0, 255}, {255, 0, 255, 255}}; got != want || len(inlay.Extensions.Textures) != 2 {
		t.Errorf("the texels are %v, want %v", got, want)
	}
}

func TestExtrasAndCreditReachThePieces(t *testing.T) {
	s := fixture.NewGLTF().Set(`"asset":{"version":"2.0","copyright":"CC-BY, the maker"},
		"nodes":[{"children":[1],"extras":{"loot":"gold","hp":1}},{"mesh":0,"extras":{"hp":5}}],
		"meshes":[{"extras":{"kind":"pot","targetNames":[]},"primitives":[{"attributes":{"POSITION":0},"indices":1}]}]`)
	model := s.Load(t, meshio.LoadOptions{})
	if want := `{"hp":5,"kind":"pot","loot":"gold"}`; string(model.Extras) != want || len(model.Warnings) > 0 {
		t.Errorf("the extras are %s, want %s; the warnings are %q", model.Extras, want, model.Warnings)
	}
	path := filepath.Join(t.TempDir(), "a.gltf")
	_, err := model.SaveOptions().Save(path, []meshio.Piece{{Mesh: model.Mesh, Extras: model.Extras}})
	fixture.Must(t, err)
	if doc := documentIn(t, path); doc.Asset.Copyright != "CC-BY, the maker" || string(gltf.FieldsOf(doc.Nodes[0].Extras)["loot"]) != `"gold"` {
		t.Errorf("the file has %+v and %s", doc.Asset, doc.Nodes[0].Extras)
	}
}

func TestWhatIsDroppedIsNamed(t *testing.T) {
	model := fixture.NewGLTF().Primitive(`,"_HEAT":0`, `,"targets":[{"POSITION":0}]`).
		Set(`"nodes":[{"mesh":0},{"camera":0}],"scenes":[{"nodes":[0],"extras":{"a":1}},{}],
			"extensionsUsed":["KHR_lights_punctual","KHR_materials_variants","KHR_materials_sheen"]`).Load(t, meshio.LoadOptions{})
	for _, about := range []string{"_HEAT", "morph", "cameras", "scenes", "extras", "lights", "variants"} {
		if !fixture.Warns(model, about) || fixture.Warns(model, "sheen") {
			t.Errorf("%s: the warnings are %q", about, model.Warnings)
		}
	}
}

// compressedSample has indices that are compressed, over a buffer that doesn't exist.
func compressedSample(extension string) *fixture.GLTF {
	s := fixture.NewGLTF()
	start := len(s.Buffer)
	s.Buffer = append(s.Buffer, 0xd1, 0, 8, 2, 2, 4, 8, 10, 12, 2, 2, 4, 4, 0, 0, 0, 0)
	return s.Set(`"extensionsRequired":["`+extension+`"]`).Accessor(1, `"componentType":5123`).View(1, fmt.Sprintf(
		`"buffer":1,"extensions":{%q:{"buffer":0,"byteOffset":%d,"byteLength":17,"byteStride":2,"count":12,"mode":"INDICES"}}`, extension, start))
}

func TestCompressedViewsAreRead(t *testing.T) {
	for _, extension := range []string{"EXT_meshopt_compression", "KHR_meshopt_compression"} {
		if m := compressedSample(extension).Load(t, meshio.LoadOptions{}).Mesh; !m.Closed() || math.Abs(6*m.Volume()-1) > 1e-6 {
			t.Errorf("%s: the volume is %g", extension, m.Volume())
		}
	}
}

func TestAMaskThatCutsNothingIsOpaque(t *testing.T) {
	model := dressed(`{"alphaMode":"MASK","alphaCutoff":0,"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.5]}}`).Load(t, meshio.LoadOptions{})
	if mode := savedDocument(t, meshio.Piece{Mesh: model.Mesh}).Materials[0].AlphaMode; mode != "" {
		t.Errorf("its mode is %s", mode)
	}
}

func TestLengthsInAMaterialFollowTheirUnits(t *testing.T) {
	model := dressed(`{"extensions":{"KHR_materials_volume":{"thicknessFactor":1,"attenuationDistance":8}}}`).
		Set(`"nodes":[{"mesh":0},{"mesh":0,"scale":[4,4,4],"translation":[9,0,0]}]`).Load(t, meshio.LoadOptions{Scale: 0.25})
	var got []string
	for _, m := range model.Mesh.Materials() {
		got = append(got, m.Extensions.JSON)
	}
	const volume = `{"KHR_materials_volume":{"attenuationDistance":2,"thicknessFactor":%g}}`
	if want := []string{fmt.Sprintf(volume, 0.25), fmt.Sprintf(volume, 1.0)}; !slices.Equal(got, want) {
		t.Errorf("the extensions are %s, want %s", got, want)
	}
}
