package house

import (
	"github.com/sunder/sunder/destruct"
)

const (
	pane         = 0.008 // m thick
	targetHeight = 1.3   // m to the steel plate's bull
)

// The glasshouse's measures, in metres. Its ridge runs along z, and its doorway faces +z.
const (
	glassWidth, glassDepth = 1.5, 2.1 // half of each
	dwarfWall, glassEaves  = 0.55, 2.15
	glassRidge             = 3.15
	glazingBar             = 0.05
)

// Where the glasshouse and the steel plate stand.
var (
	GlasshouseFoot = v3{-8.2, 0, 3}
	PlateFoot      = v3{6.6, 0, 5.5}
)

// Glasshouse returns the parts of a white frame full of panes, on a low brick wall.
func Glasshouse() []destruct.PropDef {
	b := newBuilder(GlasshouseFoot, nil)
	b.walls(glassWidth, glassDepth, glazingBar, builder.glassWall)
	b.glassRoof()
	return *b.parts
}

func (b builder) glassWall(side int, length float32) {
	const bar, middle = glazingBar, -glazingBar / 2
	count := []int{3, 5}[side%2]
	for bay := range count + 1 {
		left, right := share(0, length-bar, bay, count)+bar, share(0, length-bar, bay+1, count)
		b.box(b.white, v3{left - bar, bedding, -bar}, v3{left, glassEaves - bar, 0})
		if doorway := side == 0 && bay == count/2; bay < count && !doorway {
			b.box(b.brick, v3{left, bedding, -bar}, v3{right, dwarfWall, bar})
			b.box(b.glass, v3{left, dwarfWall, middle - pane/2}, v3{right, glassEaves - bar, middle + pane/2})
		}
	}
	b.box(b.white, v3{0, glassEaves - bar, -bar}, v3{length, glassEaves, 0})
}

func (b builder) glassRoof() {
	const count, bar, depth = 5, glazingBar, 0.08
	// slope returns the outline of half the roof, between two depths under its top.
	slope := func(upper, lower float32) []v2 {
		const run = glassWidth / (glassRidge - glassEaves)
		return []v2{{bar / 2, glassRidge - upper}, {glassWidth - float32(upper*run), glassEaves}, {glassWidth - float32(lower*run), glassEaves}, {bar / 2, glassRidge - lower}}
	}
	b.box(b.white, v3{-bar / 2, glassRidge - depth, -glassDepth}, v3{bar / 2, glassRidge + bar, glassDepth})
	for _, half := range []builder{b, b.turned(v3{}, 2)} {
		for bay := range count + 1 {
			from := share(-glassDepth, glassDepth-bar, bay, count)
			half.panel(b.white, slope(0, depth), from, from+bar)
			if bay < count {
				half.panel(b.glass, slope(pane, 2*pane), from+bar, share(-glassDepth, glassDepth-bar, bay+1, count))
			}
		}
		under := slope(0, depth)
		for _, z := range []float32{bar/2 - glassDepth, glassDepth - bar/2} {
			half.panel(b.glass, []v2{{bar / 2, glassEaves}, under[2], under[3]}, z-pane/2, z+pane/2)
		}
		half.box(b.white, v3{-bar / 2, glassEaves, glassDepth - bar}, v3{bar / 2, glassRidge - depth, glassDepth})
	}
}

// Plate returns the parts of a steel plate between two posts, which faces +z. It is large enough to cut a door in.
func Plate() []destruct.PropDef {
	const half, thickness, post, bottom, top = 0.85, 0.02, 0.08, 0.2, 2.4
	b := newBuilder(v3{}, nil) // the target is painted about x = 0, so the parts are moved afterwards
	b.box(b.target, v3{-half, bottom, -thickness / 2}, v3{half, top, thickness / 2})
	for _, side := range []builder{b, b.turned(v3{}, 2)} {
		side.box(b.steel, v3{half, bottom, -post / 2}, v3{half + post, top + post, post / 2})
		side.box(b.stone, v3{half - 0.15, bedding, -0.5}, v3{half + 0.25, bottom, 0.5})
	}
	for i := range *b.parts {
		(*b.parts)[i].Position = (*b.parts)[i].Position.Add(PlateFoot)
	}
	return *b.parts
}
