package interior_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/internal/numeric/srgb"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cubeOf returns a cube, 2 m wide, all of whose UVs are (0.25, 0.5).
func cubeOf(material mesh.Material) *mesh.Mesh {
	data := specimen.Cube(1).Data()
	data.Materials, data.UVs = []mesh.Material{material}, slices.Repeat([]mgl32.Vec2{{0.25, 0.5}}, len(data.Positions))
	return must(mesh.New(data))
}

func redThenBlue(shift float32) *mesh.Texture {
	picture := image.NewRGBA(image.Rect(0, 0, 2, 1))
	picture.Set(0, 0, color.RGBA{255, 0, 0, 255})
	picture.Set(1, 0, color.RGBA{0, 0, 255, 255})
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return &mesh.Texture{Name: "atlas.png", Data: file.Bytes(), Transform: mesh.UVTransform{Offset: mgl32.Vec2{shift, 0}}}
}

func lowerHalf(m *mesh.Mesh) *mesh.Mesh {
	return must(slicer.Cut(m, slicer.Plane{Normal: mgl32.Vec3{0, 1, 0}}, nil)).Pieces[0].Mesh
}

// eachCapCorner visits the corners of the faces that lie in the plane y = 0.
func eachCapCorner(t *testing.T, m *mesh.Mesh, visit func(at mgl32.Vec3, uv mgl32.Vec2, material mesh.Material)) {
	t.Helper()
	d, seen := m.Triangles(), 0
	for i, index := range d.Indices {
		if !slices.ContainsFunc(d.Indices[i/3*3:][:3], func(v uint32) bool { return d.Positions[v][1] != 0 }) {
			visit(d.Positions[index], d.UVs[index], d.Materials[d.FaceMaterials[i/3]])
			seen++
		}
	}
	if seen == 0 {
		t.Fatal("there is no cap")
	}
}

func TestTheInsideTakesTheColourThatTheSurfaceShows(t *testing.T) {
	half := mgl32.Vec4{0.5, 0.5, 0.5, 1}
	for _, c := range []struct {
		outside mesh.Material
		want    mgl32.Vec4
	}{
		{mesh.Material{Color: half}, half},
		{mesh.Material{Color: half, Texture: redThenBlue(0)}, mgl32.Vec4{0.5, 0, 0, 1}},
		{mesh.Material{Color: half, Texture: redThenBlue(0.5)}, mgl32.Vec4{0, 0, 0.5, 1}},
		{mesh.Material{Color: half, Texture: &mesh.Texture{Data: []byte("damaged")}}, mgl32.Vec4{0.15, 0.15, 0.15, 1}},
		{mesh.Material{Color: mgl32.Vec4{0, 1, 0, 0.4}}, mgl32.Vec4{0, 1, 0, 0.4}},
	} {
		if got := interior.FromSurface(cubeOf(c.outside)); got.Color.Sub(c.want).Len() > 1e-4 || !got.Interior {
			t.Errorf("got %+v, want the colour %v", got, c.want)
		}
	}
}

func TestEveryMaterialHasTexturesThatTileAndKeepItsColour(t *testing.T) {
	for _, material := range fracture.Materials() {
		look := must(interior.Textured(material.Interior, material.Name))
		for _, texture := range []*mesh.Texture{look.Texture, look.NormalTexture} {
			if mean, seam := redOf(t, texture); seam > 1.25 {
				t.Errorf("%s changes %.1f times as much at its edges as within", texture.Name, seam)
			} else if want := float64(material.Interior.Color[0]); texture == look.Texture && math.Abs(mean-want) > 0.04 {
				t.Errorf("%s has a mean red of %g, want %g", texture.Name, mean, want)
			}
		}
	}
	if _, err := interior.Textured(mesh.DefaultInterior(), "cheese"); err == nil {
		t.Error("there is a texture for cheese")
	}
}

// redOf returns the mean linear red, and how much more it changes from one tile to the next than where it changes most within one.
func redOf(t *testing.T, texture *mesh.Texture) (mean, seam float64) {
	t.Helper()
	picture, _, err := image.Decode(bytes.NewReader(texture.Data))
	if err != nil {
		t.Fatal(err)
	}
	n := picture.Bounds().Dx()
	red := func(x, y int) float64 {
		r, _, _, _ := picture.At(x%n, y%n).RGBA()
		return float64(r) / 0xffff
	}
	steps := make([]float64, n)
	for a := range n {
		for b := 0; b < n; b += 8 {
			mean += 8 * srgb.Decode(red(a, b)) / float64(n*n)
			steps[a] += math.Abs(red(a+1, b)-red(a, b)) + math.Abs(red(b, a+1)-red(b, a))
		}
	}
	return mean, steps[n-1] / slices.Max(steps[:n-1])
}

func TestATileIsAsWideAsAsked(t *testing.T) {
	look := must(interior.Tiled(mesh.Material{Name: "inside", Texture: redThenBlue(0)}, 0.25))
	half := lowerHalf(must(interior.With(specimen.Cube(1).Mesh(), look)))
	eachCapCorner(t, half, func(_ mgl32.Vec3, uv mgl32.Vec2, material mesh.Material) {
		place := material.Texture.Transform.Mat3().Mul3x1(uv.Vec3(1))
		if !material.Interior || mgl32.Abs(mgl32.Abs(place[0])-4) > 1e-5 {
			t.Errorf("a corner 1 m from the middle is %g tiles from it", place[0])
		}
	})
	if _, err := interior.Tiled(look, 0); err == nil {
		t.Error("a tile may have no width")
	}
}

func TestFibresFollowTheGrain(t *testing.T) {
	for _, grain := range []mgl32.Vec3{{1, 0, 0}, {0.6, 0, 0.8}} {
		turned := must(interior.AlongGrain(lowerHalf(specimen.Cube(1).Mesh()), grain))
		eachCapCorner(t, turned, func(at mgl32.Vec3, uv mgl32.Vec2, _ mesh.Material) {
			if mgl32.Abs(mgl32.Abs(uv[1])-mgl32.Abs(at.Dot(grain))) > 1e-5 {
				t.Errorf("along %v, the point %v has v = %g", grain, at, uv[1])
			}
		})
	}
}

func TestCapsInAnAtlasStayInTheirArea(t *testing.T) {
	whole := cubeOf(mesh.Material{Name: "outside", Texture: redThenBlue(0.1)})
	area := interior.Area{Low: mgl32.Vec2{0.6, 0.2}, High: mgl32.Vec2{0.9, 0.4}}
	mapped := must(interior.InAtlas(whole, []*mesh.Mesh{lowerHalf(whole)}, area))[0]
	eachCapCorner(t, mapped, func(_ mgl32.Vec3, uv mgl32.Vec2, material mesh.Material) {
		place := material.Texture.Transform.Mat3().Mul3x1(uv.Vec3(1))
		if material.Name != "outside" || mgl32.Abs(place[0]-0.75) > 0.1501 || mgl32.Abs(place[1]-0.3) > 0.1001 {
			t.Errorf("a corner is at %v of %s", place, material.Name)
		}
	})
	if !mapped.Closed() || math.Abs(mapped.Volume()-4) > 1e-6 {
		t.Errorf("the volume is %g", mapped.Volume())
	}
	if _, err := interior.InAtlas(specimen.Cube(1).Mesh(), nil, area); err == nil {
		t.Error("a mesh with no texture has an atlas")
	}
}
