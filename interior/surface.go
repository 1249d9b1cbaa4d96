package interior

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/srgb"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/images"
	"github.com/sunder/sunder/mesh"
)

const (
	surfaceSamples = 2048
	// mostPixels bounds the time spent on decoding. Textures past it count as mid grey.
	mostPixels = 20 << 20
)

// FromSurface returns a plain, dull interior in the mean colour of the mesh's surface, textures and vertex colours included.
// If most of that surface is see-through, so is the interior.
func FromSurface(m *mesh.Mesh) mesh.Material { return new(Sampler).FromSurface(m) }

// Sampler looks at the surfaces of many meshes, and decodes each of their images once. The zero value is ready, and is safe for concurrent use.
type Sampler struct {
	guard   sync.Mutex
	decoded map[*byte]image.Image // nil where it couldn't be
	pixels  int                   // in all of those
}

// Swatch is the mean look of the faces that have one material.
type Swatch struct {
	Color    mgl32.Vec3 // linear RGB, with its texture and the vertex colours
	Metallic float32    // with its texture
}

// Swatches returns one for each of a mesh's materials. A material that covers next to nothing goes by its colour alone, and is no metal if it has a texture for that.
func (s *Sampler) Swatches(m *mesh.Mesh) []Swatch {
	materials := poly.MaterialsOf(m)
	sums := make([]struct {
		colour         geom.Vec
		metal, opacity float64
	}, len(materials))
	sampleSurface(m, func(material uint16, look poly.Vertex) {
		own, sum := &materials[material], &sums[material]
		colour, opacity := s.colour(own, look)
		finish, _ := s.at(own.MetallicRoughnessTexture, look.U, look.V)
		sum.colour = sum.colour.AddScaled(colour, opacity)
		sum.metal += float64(finish.Z * opacity)
		sum.opacity += opacity
	})
	swatches := make([]Swatch, len(materials))
	for i, sum := range sums {
		swatches[i].Color = materials[i].Color.Vec3()
		if sum.opacity > 0 {
			swatches[i] = Swatch{sum.colour.Scale(1 / sum.opacity).Vec3(), materials[i].Metallic * float32(sum.metal/sum.opacity)}
		} else if materials[i].MetallicRoughnessTexture == nil {
			swatches[i].Metallic = materials[i].Metallic
		}
	}
	return swatches
}

func (s *Sampler) colour(material *mesh.Material, look poly.Vertex) (colour geom.Vec, opacity float64) {
	tint, opacity := s.at(material.Texture, look.U, look.V)
	if material.AlphaCutoff == 0 && !material.Blend {
		opacity = 1
	}
	vertex := geom.V(float64(look.Color[0]), float64(look.Color[1]), float64(look.Color[2])).Scale(1.0 / poly.Full)
	return tint.Mul(vertex).Mul(geom.From(material.Color.Vec3())), opacity
}

// FromSurface is the function [FromSurface].
func (s *Sampler) FromSurface(m *mesh.Mesh) mesh.Material {
	result := mesh.DefaultInterior()
	if m == nil {
		return result
	}
	materials := poly.MaterialsOf(m)
	var sum geom.Vec
	weight, weights := 0.0, make([]float64, len(materials))
	sampleSurface(m, func(material uint16, look poly.Vertex) {
		own := &materials[material]
		if own.Interior {
			return
		}
		colour, opacity := s.colour(own, look)
		sum = sum.AddScaled(colour, opacity)
		weight += opacity
		weights[material] += opacity
	})
	result.Color = mesh.DefaultMaterial().Color
	if mean := sum.Scale(1 / weight); mean.Finite() {
		result.Color = mean.Vec3().Vec4(1)
	}
	if weight == 0 {
		return result
	}
	main := materials[slices.Index(weights, slices.Max(weights))]
	if main.AlphaCutoff == 0 && (main.Color[3] < 1 || main.Transmission > 0) {
		result.Color[3], result.Transmission, result.Roughness = main.Color[3], main.Transmission, main.Roughness
	}
	return result
}

// sampleSurface visits points that are spread evenly by area, and well within each triangle.
// Their UVs are those that the colour texture follows.
func sampleSurface(m *mesh.Mesh, visit func(material uint16, look poly.Vertex)) {
	solid, materials := poly.SolidOf(m), poly.MaterialsOf(m)
	lookAt := func(patch *poly.Patch, corner poly.Corner, texture *mesh.Texture) *poly.Vertex {
		look := patch.Vertices[corner.Vertex]
		if texture != nil && texture.UVSet > 0 && texture.UVSet <= int(solid.Layout.ExtraUVs) {
			uv := solid.Layout.UV(patch.Extras, corner.Vertex, texture.UVSet-1)
			look.U, look.V = uv[0], uv[1]
		}
		return &look
	}
	step := float64(poly.Area(solid.Patches) / surfaceSamples)
	if !(step > 0) || math.IsInf(step, 0) {
		return
	}
	owed, taken := float64(step/2), 0.0
	for _, patch := range solid.Patches {
		for f, face := range patch.Faces {
			ring := patch.Ring(f)
			for i := 2; i < len(ring); i++ {
				a, b, c := ring[0], ring[i-1], ring[i]
				owed += geom.Triangle{A: patch.Points[a.Point].Vec(), B: patch.Points[b.Point].Vec(), C: patch.Points[c.Point].Vec()}.AreaVector().Len()
				for ; owed >= step; owed -= step {
					// Multiples of these two numbers fill a square evenly (Roberts's R2 sequence).
					taken++
					across, out := math.Mod(taken*0.7548776662, 1), math.Sqrt(math.Mod(taken*0.5698402910, 1))
					texture := materials[face.Material].Texture
					edge := lookAt(patch, b, texture).Lerp(lookAt(patch, c, texture), across)
					visit(face.Material, lookAt(patch, a, texture).Lerp(&edge, out))
				}
			}
		}
	}
}

func (s *Sampler) picture(data []byte) image.Image {
	s.guard.Lock()
	defer s.guard.Unlock()
	picture, tried := s.decoded[&data[0]]
	if tried {
		return picture
	}
	config, _, err := images.Header(data)
	if pixels := config.Width * config.Height; err == nil && pixels > 0 && pixels <= mostPixels-s.pixels {
		s.pixels += pixels
		decoded, err := images.Decode(data)
		if err == nil {
			picture = decoded
		}
	}
	if s.decoded == nil {
		s.decoded = map[*byte]image.Image{}
	}
	s.decoded[&data[0]] = picture
	return picture
}

// at returns a texture's linear colour and its opacity.
func (s *Sampler) at(texture *mesh.Texture, u, v float32) (tint geom.Vec, opacity float64) {
	if texture == nil || len(texture.Data) == 0 {
		return geom.V(1, 1, 1), 1
	}
	picture := s.picture(texture.Data)
	if picture == nil {
		return geom.V(0.3, 0.3, 0.3), 1
	}
	place, bounds := fmath.Mul3x1(texture.Transform.Mat3(), mgl32.Vec3{u, v, 1}), picture.Bounds()
	x := bounds.Min.X + wrapped(float64(place[0]), texture.Wrap[0], bounds.Dx())
	y := bounds.Min.Y + wrapped(float64(place[1]), texture.Wrap[1], bounds.Dy())
	c, _ := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
	linear := func(channel uint8) float64 { return srgb.Decode(float64(channel) / 255) }
	return geom.V(linear(c.R), linear(c.G), linear(c.B)), float64(c.A) / 255
}

func wrapped(at float64, wrap mesh.Wrap, pixels int) int {
	switch wrap {
	case mesh.Repeat:
		at -= math.Floor(at)
	case mesh.Mirror:
		at = math.Abs(math.Remainder(at, 2))
	}
	return geom.Clamp(int(geom.Clamp(at, 0, 1)*float64(pixels)), 0, pixels-1)
}
