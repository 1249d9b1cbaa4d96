//go:build cgo

package render_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

// twoTexels is a material whose texture is one texel above another, each given as RGBA.
func twoTexels(t *testing.T, pixels ...uint8) mesh.Material {
	t.Helper()
	var file bytes.Buffer
	if err := png.Encode(&file, &image.NRGBA{Pix: pixels, Stride: 4, Rect: image.Rect(0, 0, 1, 2)}); err != nil {
		t.Fatal(err)
	}
	material := white
	material.Texture = &mesh.Texture{Name: "two.png", Data: file.Bytes(), Wrap: [2]mesh.Wrap{mesh.Clamp, mesh.Clamp}}
	return material
}

func TestTextureAlphaCutsOutOrBlends(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		upper, lower := mgl32.Vec3{0, 1.7, 0}, mgl32.Vec3{0, 0.3, 0}
		wall := card(t, blue)
		wall.Pose.Position[2] = -0.1
		cutout := twoTexels(t, 255, 0, 0, 255, 255, 0, 0, 100)
		blended := cutout
		cutout.AlphaCutoff, blended.Blend = 0.5, true

		bare, cut, mixed := draw(t, r, wall), draw(t, r, card(t, cutout), wall), draw(t, r, card(t, blended), wall)
		cut.expect(t, "the opaque half of the cutout", upper, "red")
		mixed.expect(t, "the opaque half of the blend", upper, "red")
		if got := cut.at(lower); got.R > bare.at(lower).R+10 {
			t.Errorf("the hole is %v before a wall of %v", got, bare.at(lower))
		}
		if got := mixed.at(lower); got.R < cut.at(lower).R+40 || got.B < mixed.at(upper).B+40 {
			t.Errorf("the faint half is %v, want between %v and %v", got, cut.at(lower), mixed.at(upper))
		}
	})
}

func TestCutoutCastsACutoutShadow(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		above, floor := view, ground()
		above.Eye, above.Target = mgl32.Vec3{1, 5, -3}, mgl32.Vec3{1, 0, -0.5}
		leaf := twoTexels(t, 255, 0, 0, 255, 255, 0, 0, 0)
		leaf.AlphaCutoff = 0.5
		bare := drawFrame(t, r, &scene.Frame{Pieces: []scene.Piece{floor}}, above)
		s := drawFrame(t, r, &scene.Frame{Pieces: []scene.Piece{floor, card(t, leaf)}}, above)
		darkening := func(height float32) int {
			shadow := mgl32.Vec3{0.94, 0, -0.64}.Mul(height)
			return int(bare.at(shadow).G) - int(s.at(shadow).G)
		}
		if solid, hole := darkening(1.6), darkening(0.7); solid < 35 || hole > 15 {
			t.Errorf("the solid half darkens the ground by %d, and the hole by %d", solid, hole)
		}
	})
}

func TestTextureIsClampedOrPixelated(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		for _, c := range []struct {
			wrap                 mesh.Wrap
			pixelated            bool
			pureRim, sharpMiddle bool
		}{{mesh.Repeat, false, false, false}, {mesh.Clamp, false, true, false}, {mesh.Clamp, true, true, true}} {
			material := twoTexels(t, 255, 0, 0, 255, 0, 0, 255, 255)
			material.Texture.Wrap[1], material.Texture.Pixelated = c.wrap, c.pixelated
			s := draw(t, r, card(t, material))
			pure := func(y float32) bool { return s.at(mgl32.Vec3{0, y, 0}).B < s.at(mgl32.Vec3{0, 1.5, 0}).B+20 }
			if pure(1.93) != c.pureRim || pure(1.07) != c.sharpMiddle {
				t.Errorf("with %+v, red is pure at the rim: %t, and by the middle: %t", c, pure(1.93), pure(1.07))
			}
		}
	})
}

func TestEmissiveMaterialGlows(t *testing.T) {
	r := newRenderer(t, render.Low)
	for channel, name := range []string{"red", "green", "blue"} {
		lamp := mesh.Material{Color: mgl32.Vec4{0, 0, 0, 1}, Roughness: 1}
		lamp.Emissive[channel] = 1
		draw(t, r, card(t, lamp)).expect(t, "the lamp", centre, name)
	}
}

func TestEachMapChangesTheHalfThatItCovers(t *testing.T) {
	upper, lower := mgl32.Vec3{0, 1.7, 0}, mgl32.Vec3{0, 0.3, 0}
	gray := mesh.Material{Color: mgl32.Vec4{0.2, 0.2, 0.2, 1}, Roughness: 1}
	bumpy, flattened, shiny, sooty, lamp := gray, gray, gray, gray, gray
	bumpy.NormalTexture = twoTexels(t, 128, 218, 218, 255, 128, 38, 218, 255).Texture // towards the sky, and the ground
	flattened.NormalTexture, flattened.NormalScale = bumpy.NormalTexture, 0.01
	shiny.MetallicRoughnessTexture, shiny.Metallic = twoTexels(t, 0, 255, 0, 255, 0, 255, 255, 255).Texture, 1
	sooty.OcclusionTexture = twoTexels(t, 255, 0, 0, 255, 0, 255, 255, 255).Texture
	lamp.EmissiveTexture, lamp.Emissive = twoTexels(t, 255, 255, 255, 255, 0, 0, 0, 255).Texture, mgl32.Vec3{1, 1, 1}
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		for name, material := range map[string]mesh.Material{"normal": bumpy, "metal": shiny, "occlusion": sooty, "emissive": lamp, "": flattened} {
			s := draw(t, r, card(t, material))
			if lead := int(s.at(upper).G) - int(s.at(lower).G); (lead > 20) != (name != "") {
				t.Errorf("with the map %q, the top is %v and the bottom %v", name, s.at(upper), s.at(lower))
			}
		}
	})
}

func TestUnlitShowsItsTextureAsItIs(t *testing.T) {
	atBothQualities(t, func(t *testing.T, r *render.Renderer) {
		scan := twoTexels(t, 200, 120, 60, 255, 200, 120, 60, 255)
		scan.Unlit, scan.Metallic = true, 1
		got := draw(t, r, card(t, scan)).at(centre)
		if miss := (mgl32.Vec3{float32(got.R) - 200, float32(got.G) - 120, float32(got.B) - 60}); miss.Len() > 8 {
			t.Errorf("200, 120, 60 is drawn as %v", got)
		}
	})
}

func TestTextureFollowsItsTransformAndItsSet(t *testing.T) {
	r, upper := newRenderer(t, render.Low), mgl32.Vec3{0, 1.5, 0}
	shifted, turned, second := redOverBlue(t), redOverBlue(t), redOverBlue(t)
	shifted.Texture.Transform.Offset[1] = 0.5
	draw(t, r, card(t, shifted)).expect(t, "the top of a shifted texture", upper, "blue")
	turned.Texture.Transform.Rotation = math.Pi / 2 // v becomes −u
	draw(t, r, card(t, turned)).expect(t, "the left of a turned texture", mgl32.Vec3{-0.5, 1.5, 0}, "blue")

	second.Texture.UVSet = 1
	data := card(t, second).Mesh.Triangles()
	data.ExtraUVs = [][]mgl32.Vec2{nil}
	for _, uv := range data.UVs {
		data.ExtraUVs[0] = append(data.ExtraUVs[0], mgl32.Vec2{uv[0], 1 - uv[1]})
	}
	m, err := mesh.New(data)
	if err != nil {
		t.Fatal(err)
	}
	draw(t, r, placed(m, centre)).expect(t, "the top of a texture on the second set", upper, "blue")
}

func TestGlassBendsWhatIsBehindItAtHighQuality(t *testing.T) {
	r, glass := newRenderer(t, render.High), white
	glass.Transmission = 1
	wall, lens := card(t, redOverBlue(t)), cube(glass, centre.Add(mgl32.Vec3{0, 0, 1}))
	wall.Pose.Position[2] = -0.5
	lens.Pose.Rotation = mgl32.QuatRotate(-0.6, mgl32.Vec3{1, 0, 0}) // its face looks up, and so bends the view down
	justAbove := mgl32.Vec3{0, 1.03, -0.5}
	draw(t, r, wall).expect(t, "the bare wall", justAbove, "red")
	draw(t, r, wall, lens).expect(t, "the wall through glass", justAbove, "blue")
}
