package meshio

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
)

// swatch is a PNG file of some texels in a row.
func swatch(t testing.TB, texels ...color.NRGBA) []byte {
	row := image.NewNRGBA(image.Rect(0, 0, len(texels), 1))
	for x, texel := range texels {
		row.SetNRGBA(x, 0, texel)
	}
	var file bytes.Buffer
	must(t, png.Encode(&file, row))
	return file.Bytes()
}

// dressed is a tetrahedron whose UVs are its x and y, and then its y and z, with one material and a texture for each image.
func dressed(material string, images ...[]byte) *gltfSample {
	var textures, uris []string
	for i, content := range images {
		textures = append(textures, fmt.Sprintf(`{"source":%d}`, i))
		uris = append(uris, `{"uri":"data:image/png;base64,`+base64.StdEncoding.EncodeToString(content)+`"}`)
	}
	return newGLTFSample().
		add(gltfFloat, "VEC2", 4, []float32{0, 0, 1, 0, 0, 1, 0, 0}).add(gltfFloat, "VEC2", 4, []float32{0, 0, 0, 0, 1, 0, 0, 1}).
		add(gltfFloat, "VEC3", 4, slices.Repeat([]float32{0, 0, 1}, 4)).add(gltfFloat, "VEC4", 4, slices.Repeat([]float32{1, 0, 0, 1}, 4)).
		primitive(`,"TEXCOORD_0":2,"TEXCOORD_1":3,"NORMAL":4,"TANGENT":5`, `,"material":0`).
		set(`"materials":[` + material + `],"textures":[` + strings.Join(textures, ",") + `],"images":[` + strings.Join(uris, ",") + `]`)
}

func (s *gltfSample) load(t *testing.T, options LoadOptions) *Model {
	t.Helper()
	return files{"a.gltf": s.text()}.loadWith(t, "a.gltf", options)
}

func TestTangentsAndFurtherUVsSurviveAMirrorACutAndASave(t *testing.T) {
	model := dressed(`{"name":"skin"}`).set(`"nodes":[{"mesh":0,"scale":[-1,1,1]}]`).load(t, LoadOptions{})
	d := saveAndLoad(t, filepath.Join(t.TempDir(), "a.glb"), halvesOf(t, model.Mesh)...).Mesh.Triangles()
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
	bumpy := mesh.Material{Name: "skin", NormalTexture: &mesh.Texture{Data: []byte(picture(t, 1))}}
	inside := bumpy
	inside.Interior = true
	d := specimen.Cube(1).Data()
	d.Materials = []mesh.Material{bumpy, inside}
	box, err := mesh.New(d)
	must(t, err)
	doc := savedDocument(t, halvesOf(t, box)[0])
	for _, primitive := range doc.Meshes[0].Primitives {
		if _, has := primitive.Attributes["TANGENT"]; has != gltfFlag(doc.Materials[*primitive.Material].Extras, "interior") {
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
		d := dressed(`{"normalTexture":`+tiled+`,"emissiveTexture":`+c.emissive+`}`, []byte(picture(t, 1))).load(t, LoadOptions{KeepUVs: c.keep}).Mesh.Triangles()
		texture := d.Materials[0].NormalTexture
		matrix, sets := texture.Transform.Mat3(), slices.Concat([][]mgl32.Vec2{d.UVs}, d.ExtraUVs)
		for i, p := range d.Positions {
			if got := transformedUV(&matrix, sets[texture.UVSet][i]); got != (mgl32.Vec2{8 * p[1], 8 * p[2]}) || (texture.UVSet == 0) != c.baked {
				t.Errorf("%s: %v is at %v of the image, by set %d", name, p, got, texture.UVSet)
			}
		}
	}
}

func TestMaterialsKeepZerosThicknessAndLighting(t *testing.T) {
	model := dressed(`{"normalTexture":{"index":0,"scale":0},"extensions":{"KHR_materials_unlit":{},"MSFT_lod":{"ids":[7]},
		"KHR_materials_volume":{"thicknessFactor":0.5,"thicknessTexture":{"index":9}}}}`, []byte(picture(t, 1))).
		set(`"nodes":[{"mesh":0,"scale":[4,4,4]}]`).load(t, LoadOptions{})
	doc := savedDocument(t, Piece{Mesh: model.Mesh})
	got, want := fmt.Sprint(doc.Materials[0].Extensions), "map[KHR_materials_unlit:map[] KHR_materials_volume:map[thicknessFactor:2]]"
	if got != want || len(doc.ExtensionsUsed) != 2 || gltfOr(doc.Materials[0].NormalTexture.Scale, 1) != 0 || !warns(model, "textures[9]") {
		t.Errorf("the material is %+v, with the warnings %q", doc.Materials[0], model.Warnings)
	}
}

func TestSpecularGoldBecomesMetal(t *testing.T) {
	material := func(fields string, images ...[]byte) mesh.Material {
		return dressed(`{"extensions":{"KHR_materials_pbrSpecularGlossiness":{`+fields+`}}}`, images...).load(t, LoadOptions{}).Mesh.Materials()[0]
	}
	gold := material(`"diffuseFactor":[0,0,0,1],"specularFactor":[1,0.766,0.336],"glossinessFactor":0.9`)
	if gold.Color.Sub(mgl32.Vec4{1, 0.766, 0.336, 1}).Len() > 1e-3 || gold.Metallic < 0.999 || gold.Roughness > 0.101 {
		t.Errorf("gold is %+v", gold)
	}
	red, yellow := color.NRGBA{200, 10, 10, 255}, color.NRGBA{255, 226, 155, 255}
	inlay := material(`"diffuseTexture":{"index":0},"specularGlossinessTexture":{"index":1}`,
		swatch(t, red, color.NRGBA{A: 255}), swatch(t, color.NRGBA{56, 56, 56, 55}, yellow))
	maps, _, err := openTexels(inlay.Texture, inlay.MetallicRoughnessTexture)
	must(t, err)
	got := [4]color.NRGBA{maps[0].at(0, 0), maps[0].at(1, 0), maps[1].at(0, 0), maps[1].at(1, 0)}
	if want := [4]color.NRGBA{red, yellow, {255, 200, 0, 255}, {255, 0, 255, 255}}; got != want || len(inlay.Extensions.Textures) != 2 {
		t.Errorf("the texels are %v, want %v", got, want)
	}
}

func TestExtrasAndCreditReachThePieces(t *testing.T) {
	s := newGLTFSample().set(`"asset":{"version":"2.0","copyright":"CC-BY, the maker"},
		"nodes":[{"children":[1],"extras":{"loot":"gold","hp":1}},{"mesh":0,"extras":{"hp":5}}],
		"meshes":[{"extras":{"kind":"pot","targetNames":[]},"primitives":[{"attributes":{"POSITION":0},"indices":1}]}]`)
	model := s.load(t, LoadOptions{})
	if want := `{"hp":5,"kind":"pot","loot":"gold"}`; string(model.Extras) != want || len(model.Warnings) > 0 {
		t.Errorf("the extras are %s, want %s; the warnings are %q", model.Extras, want, model.Warnings)
	}
	path := filepath.Join(t.TempDir(), "a.gltf")
	_, err := model.SaveOptions().Save(path, []Piece{{Mesh: model.Mesh, Extras: model.Extras}})
	must(t, err)
	if doc := documentIn(t, path); doc.Asset.Copyright != "CC-BY, the maker" || string(fieldsOf(doc.Nodes[0].Extras)["loot"]) != `"gold"` {
		t.Errorf("the file has %+v and %s", doc.Asset, doc.Nodes[0].Extras)
	}
}

func TestWhatIsDroppedIsNamed(t *testing.T) {
	model := newGLTFSample().primitive(`,"_HEAT":0`, `,"targets":[{"POSITION":0}]`).
		set(`"nodes":[{"mesh":0},{"camera":0}],"scenes":[{"nodes":[0],"extras":{"a":1}},{}],
			"extensionsUsed":["KHR_lights_punctual","KHR_materials_variants","KHR_materials_sheen"]`).load(t, LoadOptions{})
	for _, about := range []string{"_HEAT", "morph", "cameras", "scenes", "extras", "lights", "variants"} {
		if !warns(model, about) || warns(model, "sheen") {
			t.Errorf("%s: the warnings are %q", about, model.Warnings)
		}
	}
}

// compressedSample has indices that are compressed, over a buffer that doesn't exist.
func compressedSample(extension string) *gltfSample {
	s := newGLTFSample()
	start := len(s.buffer)
	s.buffer = append(s.buffer, 0xd1, 0, 8, 2, 2, 4, 8, 10, 12, 2, 2, 4, 4, 0, 0, 0, 0)
	return s.set(`"extensionsRequired":["`+extension+`"]`).accessor(1, `"componentType":5123`).view(1, fmt.Sprintf(
		`"buffer":1,"extensions":{%q:{"buffer":0,"byteOffset":%d,"byteLength":17,"byteStride":2,"count":12,"mode":"INDICES"}}`, extension, start))
}

func TestCompressedViewsAreRead(t *testing.T) {
	for _, extension := range []string{"EXT_meshopt_compression", "KHR_meshopt_compression"} {
		if m := compressedSample(extension).load(t, LoadOptions{}).Mesh; !m.Closed() || math.Abs(6*m.Volume()-1) > 1e-6 {
			t.Errorf("%s: the volume is %g", extension, m.Volume())
		}
	}
}

func TestAMaskThatCutsNothingIsOpaque(t *testing.T) {
	model := dressed(`{"alphaMode":"MASK","alphaCutoff":0,"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,0.5]}}`).load(t, LoadOptions{})
	if mode := savedDocument(t, Piece{Mesh: model.Mesh}).Materials[0].AlphaMode; mode != "" {
		t.Errorf("its mode is %s", mode)
	}
}

func TestLengthsInAMaterialFollowTheirUnits(t *testing.T) {
	model := dressed(`{"extensions":{"KHR_materials_volume":{"thicknessFactor":1,"attenuationDistance":8}}}`).
		set(`"nodes":[{"mesh":0},{"mesh":0,"scale":[4,4,4],"translation":[9,0,0]}]`).load(t, LoadOptions{Scale: 0.25})
	var got []string
	for _, m := range model.Mesh.Materials() {
		got = append(got, m.Extensions.JSON)
	}
	const volume = `{"KHR_materials_volume":{"attenuationDistance":2,"thicknessFactor":%g}}`
	if want := []string{fmt.Sprintf(volume, 0.25), fmt.Sprintf(volume, 1.0)}; !slices.Equal(got, want) {
		t.Errorf("the extensions are %s, want %s", got, want)
	}
}
