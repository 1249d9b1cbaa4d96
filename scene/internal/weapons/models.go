package weapons

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/joinery"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
)

type (
	v2 = mgl32.Vec2
	v3 = mgl32.Vec3
)

// Each model is at true size, with its grip at the origin. It points along −z, or the hammer along y.
var (
	muzzles    = [play.Weapons]v3{play.Rifle: {0, 0.05, -0.68}, play.Shotgun: {0, 0.045, -0.66}, play.Torch: {0, 0.01, -0.42}}
	chargeLamp = v3{0.035, 0, 0.072}

	blued  = metal("blued steel", 0.07, 0.075, 0.09)
	bright = metal("steel", 0.3, 0.31, 0.34)
	brass  = metal("brass", 0.75, 0.5, 0.14)
	walnut = stage.Paint("walnut", 0.2, 0.07, 0.022, 0.5)
	ash    = stage.Paint("ash", 0.5, 0.3, 0.12, 0.6)
	black  = stage.Paint("rubber", 0.02, 0.02, 0.022, 0.7)
	olive  = stage.Paint("olive", 0.1, 0.11, 0.05, 0.7)
	red    = stage.Paint("red", 0.5, 0.03, 0.02, 0.6)
	yellow = stage.Paint("yellow", 0.8, 0.5, 0.02, 0.6)
	glove  = stage.Paint("glove", 0.13, 0.075, 0.035, 0.9)
	sleeve = stage.Paint("sleeve", 0.03, 0.06, 0.11, 0.95)
)

func metal(name string, r, g, b float32) mesh.Material {
	look := stage.Paint(name, r, g, b, 0.38)
	look.Metallic = 0.6
	return look
}

type rack struct {
	held    [play.Weapons]*mesh.Mesh // at heldScale
	planted *mesh.Mesh               // a charge, with its back at z = 0
}

var models = sync.OnceValue(func() (r rack) {
	grip := arm(v3{0, -0.04, 0.02}, v3{0.12, -0.2, 0.3})
	support := arm(v3{-0.005, 0, -0.3}, v3{-0.3, -0.3, 0.05})
	for w, blocks := range map[play.Weapon][]joinery.Block{
		play.Rifle:           slices.Concat(rifleBlocks(), grip, support),
		play.Shotgun:         slices.Concat(shotgunBlocks(), grip, support),
		play.Sledgehammer:    slices.Concat(hammerBlocks(), arm(v3{0, 0.22, 0}, v3{0.05, -0.2, 0.2})),
		play.BreachingCharge: slices.Concat(chargeBlocks(), arm(v3{0.06, -0.09, 0}, v3{0.2, -0.35, 0.12})),
		play.Torch:           slices.Concat(torchBlocks(), arm(v3{0, 0, 0}, v3{0.1, -0.16, 0.3})),
	} {
		for i := range blocks {
			blocks[i] = blocks[i].Mapped(func(p v3) v3 { return fmath.Scale(p, heldScale) })
		}
		r.held[w] = stage.Must(joinery.Mesh(joinery.Faces(blocks...), v3{}))
	}
	r.planted = stage.Must(joinery.Mesh(joinery.Faces(chargeBlocks()...), v3{}))
	return r
})

// arm returns a fist in a glove, and a sleeve that runs out of sight past an elbow.
func arm(fist, elbow v3) []joinery.Block {
	at := func(along float32) v3 { return fmath.AddScaled(fist, fmath.Normalize(elbow.Sub(fist)), along) }
	return []joinery.Block{
		joinery.Rod(glove, at(-0.05), at(-0.025), 0.022, 0.04), joinery.Rod(glove, at(-0.025), at(0.025), 0.04, 0.043),
		joinery.Rod(glove, at(0.025), at(0.085), 0.043, 0.03), joinery.Rod(sleeve, at(0.075), at(0.6), 0.038, 0.06),
	}
}

// tube returns a level rod along z.
func tube(look mesh.Material, x, y, from, to, radius float32) joinery.Block {
	return joinery.Rod(look, v3{x, y, from}, v3{x, y, to}, radius, radius)
}

// plate returns a prism on an outline of z and y, which reaches so far to each side.
func plate(look mesh.Material, half float32, outline ...v2) joinery.Block {
	return joinery.AlongX(look, outline, -half, half)
}

func rifleBlocks() []joinery.Block {
	blocks := []joinery.Block{
		plate(blued, 0.017, v2{0.08, 0.01}, v2{0.08, 0.06}, v2{0.05, 0.075}, v2{-0.2, 0.075}, v2{-0.2, 0.01}),
		plate(olive, 0.016, v2{0.08, 0}, v2{0.32, -0.07}, v2{0.32, 0.05}, v2{0.08, 0.05}),
		plate(black, 0.012, v2{-0.09, 0.01}, v2{-0.16, 0.01}, v2{-0.19, -0.14}, v2{-0.125, -0.16}),
		plate(bright, 0.0185, v2{-0.06, 0.04}, v2{-0.14, 0.04}, v2{-0.14, 0.06}, v2{-0.06, 0.06}),
		plate(blued, 0.003, v2{-0.55, 0.05}, v2{-0.58, 0.105}, v2{-0.59, 0.105}, v2{-0.59, 0.05}),
		plate(black, 0.009, v2{-0.03, 0.075}, v2{-0.04, 0.1}, v2{-0.1, 0.1}, v2{-0.11, 0.075}),
		tube(olive, 0, 0.045, -0.2, -0.45, 0.026), tube(blued, 0, 0.05, -0.45, -0.63, 0.009), tube(black, 0, 0.05, -0.63, -0.68, 0.013),
		tube(black, 0, 0.112, -0.02, -0.13, 0.015), joinery.Rod(black, v3{0, 0.112, -0.13}, v3{0, 0.112, -0.17}, 0.015, 0.021),
		tube(metal("lens", 0.05, 0.25, 0.4), 0, 0.112, -0.019, -0.03, 0.012),
	}
	for rib := range 6 {
		z := -0.22 - float32(0.04*float32(rib))
		blocks = append(blocks, tube(black, 0, 0.045, z, z-0.008, 0.0275))
	}
	return blocks
}

func shotgunBlocks() []joinery.Block {
	return []joinery.Block{
		plate(bright, 0.026, v2{0.03, 0.005}, v2{0.03, 0.045}, v2{-0.03, 0.062}, v2{-0.1, 0.062}, v2{-0.1, 0.005}),
		plate(walnut, 0.019, v2{0.03, 0}, v2{0.32, -0.1}, v2{0.32, 0.01}, v2{0.03, 0.043}),
		plate(walnut, 0.031, v2{-0.1, 0.005}, v2{-0.36, 0.012}, v2{-0.39, 0.04}, v2{-0.1, 0.04}),
		plate(brass, 0.004, v2{0.02, 0.045}, v2{0.025, 0.064}, v2{-0.04, 0.068}, v2{-0.04, 0.045}),
		tube(blued, -0.0135, 0.047, -0.1, -0.66, 0.0135), tube(blued, 0.0135, 0.047, -0.1, -0.66, 0.0135),
		joinery.Box(brass, v3{-0.002, 0.05, -0.645}, v3{0.002, 0.068, -0.65}),
	}
}

func hammerBlocks() []joinery.Block {
	const neck, head = 0.62, 0.66
	return []joinery.Block{
		joinery.Rod(ash, v3{0, -0.1, 0}, v3{0, head, 0}, 0.018, 0.015), joinery.Rod(red, v3{0, neck - 0.1, 0}, v3{0, neck, 0}, 0.018, 0.021),
		joinery.Box(blued, v3{-0.04, neck, -0.075}, v3{0.04, 2*head - neck, 0.075}),
		joinery.Rod(bright, v3{0, head, 0.075}, v3{0, head, 0.11}, 0.042, 0.036), joinery.Rod(bright, v3{0, head, -0.075}, v3{0, head, -0.11}, 0.042, 0.036),
	}
}

func chargeBlocks() []joinery.Block {
	blocks := []joinery.Block{
		joinery.Box(black, v3{-0.06, -0.035, 0.03}, v3{0.06, 0.035, 0.065}),
		joinery.Box(stage.Paint("display", 0.1, 0.5, 0.15, 0.3), v3{-0.05, -0.02, 0.06}, v3{0.015, 0.02, 0.067}),
		tube(red, chargeLamp[0], 0, 0.06, chargeLamp[2], 0.011),
	}
	for _, x := range []float32{-0.075, -0.025, 0.025, 0.075} {
		blocks = append(blocks, joinery.Rod(yellow, v3{x, -0.12, 0.025}, v3{x, 0.12, 0.025}, 0.025, 0.025))
	}
	for _, y := range []float32{-0.085, 0.06} {
		blocks = append(blocks, joinery.Box(black, v3{-0.101, y, 0}, v3{0.101, y + 0.025, 0.051}))
	}
	return blocks
}

func torchBlocks() []joinery.Block {
	return []joinery.Block{
		tube(brass, 0, 0, 0.08, -0.13, 0.017), tube(bright, 0, 0.012, -0.13, -0.33, 0.006), tube(bright, 0, -0.008, -0.13, -0.33, 0.006),
		plate(brass, 0.011, v2{-0.33, -0.02}, v2{-0.33, 0.024}, v2{-0.37, 0.024}, v2{-0.37, -0.005}),
		joinery.Rod(metal("copper", 0.7, 0.25, 0.12), v3{0, 0.01, -0.37}, muzzles[play.Torch], 0.011, 0.005),
		joinery.Rod(red, v3{-0.015, 0, -0.1}, v3{-0.04, 0, -0.1}, 0.012, 0.015), joinery.Rod(sleeve, v3{0, 0.015, -0.1}, v3{0, 0.04, -0.1}, 0.012, 0.015),
		joinery.Rod(red, v3{-0.008, 0, 0.08}, v3{-0.04, -0.15, 0.3}, 0.008, 0.008),
	}
}
