package house

import (
	"math/rand/v2"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/texture"
	"github.com/sunder/sunder/scene/internal/vec"
)

// stuff is what a part is made of.
type stuff struct {
	look             *stage.Look
	material         fracture.Material
	outside, indoors mesh.Material
	grained          bool // its texture runs along each part
}

// yard is all that the buildings and their furniture are made of.
type yard struct {
	brick, stone, flags, plaster, tiles, glass, steel, target *stuff
	oak, pine, boards, panelling, weatherboard, white, green  *stuff
	leaves, wool, linen, paper                                *stuff
}

var stuffs = sync.OnceValue(func() yard {
	grain, planks := tiling("grain.png", 128, 1.2, grainAt), tiling("planks.png", 256, 1.2, planksAt)
	stucco := tiling("stucco.png", 64, 1, stuccoAt)
	timber := func(name string, picture *mesh.Texture, tint v3) *stuff {
		s := newStuff(name, fracture.Wood(), picture, tint)
		s.grained = true
		return s
	}
	y := yard{
		brick:   newStuff("brickwork", fracture.Brick(), tiling("bricks.png", 256, 0.9, bricksAt), v3{1, 1, 1}),
		stone:   newStuff("stone", fracture.Stone(), stucco, v3{0.55, 0.5, 0.41}),
		flags:   newStuff("floor", fracture.Stone(), stucco, v3{0.36, 0.33, 0.29}),
		plaster: newStuff("plaster", fracture.Plaster(), stucco, v3{0.86, 0.8, 0.66}),
		tiles:   newStuff("roof", fracture.RoofTile(), tiling("tiles.png", 256, 1.2, tilesAt), v3{1, 1, 1}),
		glass:   newStuff("pane", fracture.Glass(), nil, v3{0.5, 0.75, 0.8}),
		steel:   newStuff("steel post", fracture.Steel(), stucco, v3{0.08, 0.09, 0.11}),
		target:  newStuff("steel plate", fracture.Steel(), tiling("target.png", 256, 2*targetHeight, targetAt), v3{1, 1, 1}),

		oak:          timber("beam", grain, v3{0.1, 0.055, 0.028}),
		pine:         timber("timber", grain, v3{0.52, 0.3, 0.13}),
		boards:       timber("floorboard", planks, v3{0.66, 0.43, 0.22}),
		panelling:    timber("partition", planks, v3{0.75, 0.56, 0.33}),
		weatherboard: newStuff("gable", fracture.Wood(), planks, v3{0.27, 0.15, 0.07}),
		white:        timber("frame", nil, v3{0.85, 0.85, 0.8}),
		green:        timber("woodwork", planks, v3{0.04, 0.2, 0.15}),

		leaves: newStuff("plant", fracture.Thatch(), tiling("flowers.png", 64, 0.4, flowersAt), v3{1, 1, 1}),
		wool:   newStuff("upholstery", fracture.Cloth(), stucco, v3{0.38, 0.05, 0.04}),
		linen:  newStuff("bedding", fracture.Cloth(), stucco, v3{0.8, 0.78, 0.7}),
		paper:  newStuff("book", fracture.Paper(), nil, v3{1, 1, 1}),
	}
	// The brick is old and soft, the plaster is on laths, and the roof is tiles on boards, with air between.
	y.brick.material.FractureEnergy, y.plaster.material.Density, y.tiles.material.Density = 800, 700, 600
	y.brick.material.Interior.Color = v3{0.56, 0.27, 0.14}.Vec4(1) // paler than its face, so that a chip shows
	y.stone.look.Grain = assets.Grain{Pattern: assets.Speckle, Size: v3{1, 1, 1}}
	y.brick.indoors = painted("wallpaper", tiling("wallpaper.png", 64, 0.3, wallpaperAt), v3{1, 1, 1})
	y.flags.indoors = painted("floor tiles", tiling("chequers.png", 64, 0.6, chequersAt), v3{1, 1, 1})
	y.tiles.indoors = y.boards.outside
	y.oak.indoors = painted("beam indoors", grain, v3{0.26, 0.15, 0.08})
	y.glass.outside.Color[3], y.glass.outside.Roughness = 0.13, 0.05
	y.glass.material.Interior.Color = mgl32.Vec4{0.9, 1, 1, 0.95} // so that cracks show
	y.glass.indoors = y.glass.outside
	y.target.outside.Roughness = 0.5
	return y
})

func newStuff(name string, material fracture.Material, picture *mesh.Texture, tint v3) *stuff {
	material.Strength = 0 // buildings fail at their joints, and only a blow breaks a part
	look := painted(name, picture, tint)
	return &stuff{look: &stage.Look{Name: name}, material: material, outside: look, indoors: look}
}

func painted(name string, picture *mesh.Texture, tint v3) mesh.Material {
	return mesh.Material{Name: name, Color: tint.Vec4(1), Roughness: 0.85, Texture: picture}
}

// tiling returns a texture that repeats every so many metres.
func tiling(name string, side int, metres float32, at func(u, v float32) v3) *mesh.Texture {
	t := texture.Paint(name, side, at)
	t.Transform.Scale = mgl32.Vec2{1 / metres, 1 / metres}
	return t
}

// lot returns a number from 0 to 1 that belongs to a cell of a grid.
func lot(column, row int) float32 {
	return float32(float32(rand.NewPCG(uint64(column), uint64(row)).Uint64()>>40) / (1 << 24))
}

// cell splits a coordinate into one of so many cells that repeat, and the place in it from 0 to 1.
func cell(at float32, cells int) (number int, within float32) {
	scaled := float32(at * float32(cells))
	return int(scaled) % cells, scaled - float32(int(scaled))
}

// blotches strays by a share either side of one, in so many blots across and down, and repeats with no seam.
func blotches(u, v float32, across, down int, share float32) float32 {
	column, x := cell(u, across)
	row, y := cell(v, down)
	right, below := (column+1)%across, (row+1)%down
	sides := fmath.AddScaled(fmath.Scale(mgl32.Vec2{lot(column, row), lot(right, row)}, 1-y), mgl32.Vec2{lot(column, below), lot(right, below)}, y)
	return 1 + float32(2*share*(fmath.Dot(sides, mgl32.Vec2{1 - x, x})-0.5))
}

// joint is zero at both ends of a cell, and one at some share of it from them.
func joint(within, share float32) float32 {
	return vec.Ramp(float32(share/2), share, min(within, 1-within))
}

func grey(level float32) v3 { return v3{level, level, level} }

// bonded returns the unit of a running bond at a place: a number from 0 to 1 of its own, and the place in it.
func bonded(u, v float32, across, courses int) (own, x, y float32) {
	course, y := cell(v, courses)
	unit, x := cell(u+float32(course%2)/float32(2*across), across)
	return lot(unit, course), x, y
}

func bricksAt(u, v float32) v3 {
	own, x, y := bonded(u, v, 4, 12)
	fired := fmath.Scale(vec.Lerp(v3{0.25, 0.06, 0.035}, v3{0.5, 0.16, 0.07}, own), blotches(u, v, 48, 64, 0.2))
	return vec.Lerp(v3{0.45, 0.39, 0.31}, fired, joint(x, 0.03)*joint(y, 0.09))
}

// tilesAt shades the top of each tile, where the one above laps it.
func tilesAt(u, v float32) v3 {
	own, x, y := bonded(u, v, 6, 6)
	light := (0.3 + float32(0.7*vec.Ramp(0, 0.35, y))) * (0.45 + float32(0.55*joint(x, 0.05)))
	return fmath.Scale(vec.Lerp(v3{0.22, 0.065, 0.04}, v3{0.38, 0.13, 0.06}, own), light*blotches(u, v, 24, 24, 0.15))
}

func grainAt(u, v float32) v3 {
	return grey(0.75 * blotches(u, v, 3, 64, 0.2) * blotches(u, v, 2, 9, 0.12))
}

func planksAt(u, v float32) v3 {
	plank, within := cell(v, 8)
	own := lot(plank, 0)
	return fmath.Scale(grainAt(u+own, v), (0.8+float32(0.25*own))*(0.35+float32(0.65*joint(within, 0.04))))
}

func stuccoAt(u, v float32) v3 {
	return grey(0.9 * blotches(u, v, 5, 5, 0.05) * blotches(u, v, 32, 32, 0.05))
}

func wallpaperAt(u, _ float32) v3 {
	return vec.Lerp(v3{0.78, 0.7, 0.5}, v3{0.5, 0.55, 0.36}, joint(u, 0.3)*vec.Ramp(0.4, 0.6, joint(u, 0.3)))
}

func chequersAt(u, v float32) v3 {
	column, x := cell(u, 2)
	row, y := cell(v, 2)
	tile := []v3{{0.72, 0.62, 0.45}, {0.45, 0.17, 0.09}}[(column+row)%2]
	return fmath.Scale(tile, blotches(u, v, 8, 8, 0.08)*(0.6+float32(0.4*joint(x, 0.03)*joint(y, 0.03))))
}

func flowersAt(u, v float32) v3 {
	own, x, y := bonded(u, v, 6, 6)
	leaf := fmath.Scale(v3{0.06, 0.2, 0.03}, blotches(u, v, 16, 16, 0.7))
	if own < 0.45 {
		return leaf
	}
	return vec.Lerp(vec.Lerp(v3{0.9, 0.02, 0.03}, v3{0.95, 0.3, 0.4}, own*own*own), leaf, vec.Ramp(0.25, 0.35, vec.Hypot(x-0.5, y-0.5)))
}

// targetAt has its bull at the middle of the left and right edges, where a plate's own x is zero.
func targetAt(u, v float32) v3 {
	const rings = 5
	radius := vec.Hypot(min(u, 1-u), v-0.5) * 2 * targetHeight / 0.62
	ring, _ := cell(radius, rings)
	paint := v3{0.16, 0.19, 0.22}
	if radius < 1 {
		paint = []v3{{0.7, 0.04, 0.03}, {0.85, 0.83, 0.76}}[ring%2]
	}
	return fmath.Scale(paint, blotches(u, v, 20, 12, 0.1))
}
