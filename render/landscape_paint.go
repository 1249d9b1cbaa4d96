//go:build cgo

package render

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

// These mirror strata.glsl.
const (
	strataHeight = 64 // m
	strataTexels = 8192
)

// fewLayers mirrors landscape.glsl, which is quicker for ground that has no more.
const fewLayers = 3

// landPaint gives landscape.glsl a palette, and the ground's layers.
type landPaint struct {
	scene.Palette
	limits [len(scene.Palette{}.Layers)]mgl32.Vec2
	heap   mgl32.Vec3
	layers int
	strata uint32 // a texture
}

// follow takes a landscape's looks, and reports whether they are new.
func (p *landPaint) follow(d *device, land *scene.Landscape) bool {
	next := landPaint{Palette: cmp.Or(land.Palette, scene.Meadow()), strata: p.strata}
	for i := range next.limits {
		next.limits[i] = mgl32.Vec2{0, 2} // no normal is that upright
	}
	next.heap = next.Strata[0]
	if land.Ground != nil {
		for i, layer := range land.Ground.Layers() {
			next.layers++
			next.limits[i], next.heap = mgl32.Vec2{layer.Depth, -2}, next.Layers[i].Mul(1.3)
			if layer.Steepest > 0 {
				next.limits[i][1] = float32(math.Cos(float64(layer.Steepest)))
			}
		}
	}
	if next == *p {
		return false
	}
	if p.strata != 0 {
		d.destroy(textureKind, p.strata)
	}
	*p = next
	p.strata = d.tilingTexture(strataUnit, strataImage(p.Palette), gl.RGBA8)
	return true
}

// strataImage stacks beds of uneven thickness, each fading upwards from a dark parting. They come in
// formations, thick and of one cast, which is what shows from afar.
func strataImage(palette scene.Palette) *image.NRGBA {
	const texelsPerMetre = strataTexels / strataHeight
	random := rand.New(rand.NewPCG(3, 5))
	picture := image.NewNRGBA(image.Rect(0, 0, strataTexels, 1))
	bed := max(palette.Bed, 0.05) * texelsPerMetre
	var cast mgl32.Vec3
	for x, formation, beds := 0, 0, 0; x < strataTexels; beds-- {
		if beds == 0 {
			cast, beds = palette.Strata[formation%len(palette.Strata)], 3+random.IntN(5)
			formation++
		}
		own := cast.Mul(0.55).Add(palette.Strata[random.IntN(len(palette.Strata))].Mul(0.45)).Mul(0.85 + 0.3*random.Float32())
		thickness := int(bed * (0.3 + 2*random.Float32()*random.Float32()))
		for i := range thickness {
			shade := 0.9 + 0.2*float32(i)/float32(thickness) + 0.05*float32(math.Sin(float64(x)*0.6))
			if i <= thickness/16 {
				shade = 0.55
			}
			level := func(channel int) uint8 { return uint8(sqrt(saturate(own[channel]*shade)) * math.MaxUint8) }
			picture.SetNRGBA(x, 0, color.NRGBA{level(0), level(1), level(2), math.MaxUint8})
			x++
		}
	}
	return picture
}

func (p *landPaint) shader(fading bool) shader {
	s := shader{"landscape.vert", "ground.frag", "LANDSCAPE"}
	if fading {
		s.defines += " FADING"
	}
	if p.layers > fewLayers {
		s.defines += " MANY_LAYERS"
	}
	if p.Court.Paving > 0 {
		s.defines += " PAVED"
	}
	return s
}

// bind sets the uniforms of a program that is current.
func (p *landPaint) bind(d *device, s shader) {
	gl.Uniform3fv(d.uniform(s, "layerColors"), int32(len(p.Layers)), &p.Layers[0][0])
	gl.Uniform2fv(d.uniform(s, "layerLimits"), int32(len(p.limits)), &p.limits[0][0])
	for name, value := range map[string]mgl32.Vec3{"heapColor": p.heap, "scrubColor": p.Scrub, "courtColor": p.Court.Color} {
		gl.Uniform3f(d.uniform(s, name), value[0], value[1], value[2])
	}
	middle, half := p.Court.High.Add(p.Court.Low).Mul(0.5), p.Court.High.Sub(p.Court.Low).Mul(0.5)
	gl.Uniform4f(d.uniform(s, "court"), middle[0], middle[1], half[0], half[1])
	gl.Uniform1f(d.uniform(s, "tufts"), p.Tufts)
	gl.Uniform1f(d.uniform(s, "paving"), p.Court.Paving)
}
