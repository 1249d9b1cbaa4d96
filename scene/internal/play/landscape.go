package play

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/terrain"
)

// Landscape is endless ground, which the renderer draws from its own viewpoint out to the horizon.
type Landscape struct {
	Ground  *terrain.Volume
	Palette Palette
}

// Palette is how a landscape looks. The zero value means [Meadow].
type Palette struct {
	Layers [3]mgl32.Vec3 // of the ground's first layers, from the top; any more look like the last
	Strata [6]mgl32.Vec3 // of the beds of rock under them
	Bed    float32       // m: how thick those mostly are
	Scrub  mgl32.Vec3    // of the woods or bushes that cover parts of the top layer, far away
	Tufts  float32       // from 0 to 1: how much of that scrub shows close by too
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
	soil := mgl32.Vec3{0.15, 0.085, 0.04}
	return Palette{
		Layers: [3]mgl32.Vec3{{0.15, 0.235, 0.06}, soil, soil},
		Strata: [6]mgl32.Vec3{{0.33, 0.25, 0.16}, {0.26, 0.17, 0.1}, {0.39, 0.32, 0.22}, {0.19, 0.165, 0.14}, {0.32, 0.21, 0.12}, {0.27, 0.23, 0.18}},
		Bed:    0.3, Scrub: mgl32.Vec3{0.028, 0.068, 0.024},
	}
}
