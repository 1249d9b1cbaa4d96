package play

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/terrain"
)

// Landscape is endless ground, which the renderer draws from its own viewpoint out to the horizon.
type Landscape struct {
	Ground  *terrain.Volume
	Palette Palette
}

// Palette is how a landscape looks. The zero value means [Meadow].
type Palette struct {
	Layers [terrain.MaxLayers]mgl32.Vec3 // of the ground's layers, from the top
	Strata [6]mgl32.Vec3                 // of the beds of rock under them
	Bed    float32                       // m: how thick those mostly are
	Scrub  mgl32.Vec3                    // of the woods or bushes that cover parts of the top layer, far away
	Tufts  float32                       // from 0 to 1: how much of that scrub shows close by too
	Court  Court
}

// Court is a rectangle in which the top layer of a landscape is flagstones.
type Court struct {
	Low, High mgl32.Vec2 // x and z
	Color     mgl32.Vec3
	Paving    float32 // m across its stones, or zero if there is no court
}

// Meadow returns the colours of grass on brown soil and pale sandstone.
func Meadow() Palette {
	p := Palette{
		Layers: [terrain.MaxLayers]mgl32.Vec3{{0.15, 0.235, 0.06}},
		Strata: [6]mgl32.Vec3{{0.33, 0.25, 0.16}, {0.26, 0.17, 0.1}, {0.39, 0.32, 0.22}, {0.19, 0.165, 0.14}, {0.32, 0.21, 0.12}, {0.27, 0.23, 0.18}},
		Bed:    0.3, Scrub: mgl32.Vec3{0.028, 0.068, 0.024},
	}
	for i := 1; i < len(p.Layers); i++ {
		p.Layers[i] = mgl32.Vec3{0.15, 0.085, 0.04}
	}
	return p
}

// PaletteOf returns the colours of some looks: one for each layer, and then the rock's. With none it returns the zero palette.
func PaletteOf(looks []mesh.Material) (p Palette) {
	if len(looks) == 0 {
		return p
	}
	layers, rock := looks[:len(looks)-1], looks[len(looks)-1]
	for i, look := range layers[:min(len(layers), len(p.Layers))] {
		p.Layers[i] = look.Color.Vec3()
	}
	for i, shade := range [...]float32{1, 0.85, 1.15, 0.75, 1.05, 0.95} {
		p.Strata[i] = fmath.Scale(rock.Color.Vec3(), shade)
	}
	p.Bed, p.Scrub = 0.3, fmath.Scale(p.Layers[0], 0.7) // no woods are known to grow on it
	return p
}
