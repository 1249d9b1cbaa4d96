package house

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/scene/internal/joinery"
)

// The house's measures, in metres. It stands about the origin, and its front door faces +z.
const (
	halfWidth, halfDepth = 4.2, 3
	bays                 = 7 // along the front
	brickWall, frameWall = 0.24, 0.16

	groundFloor = 0.15
	sillHeight  = 1.0
	headHeight  = 2.25 // of the doors and windows downstairs
	brickTop    = 2.75
	upperFloor  = 2.95
	frameTop    = 5.0
	eaves       = 5.15
	pitch       = 0.75 // the roof's rise for each metre

	partition = 0.6 // the x of the wall between the rooms, on both floors
	board     = 0.03
)

// The bays of each wall, from its left as it is seen from outside: w is a window, d a door, and / and \ are braces.
var (
	brickBays = [4]string{".w.d.w.", "....w", ".w.w.w.", ".w.w."}
	frameBays = [4]string{`/w.w.w\`, `/.w.\`, `/w.w.w\`, `/w.w\`}
)

// House returns the parts of a house of two storeys: brick below, and timber and plaster above.
func House() []destruct.PropDef {
	b := newBuilder(v3{}, inHouse)
	b.slab()
	b.walls(halfWidth, halfDepth, brickWall, builder.brickWall)
	b.walls(halfWidth, halfDepth, frameWall, builder.frameWall)
	b.upperFloor()
	b.stairs()
	b.partitions()
	b.roof()
	b.chimney()
	b.porch()
	return *b.parts
}

// roofAt returns the height of the roof's underside.
func roofAt(z float32) float32 { return eaves + float32(pitch*(halfDepth-mgl32.Abs(z))) }

func inHouse(p v3) bool {
	const skin = 0.1
	return mgl32.Abs(p[0]) < halfWidth-skin/2 && mgl32.Abs(p[2]) < halfDepth-skin && p[1] > groundFloor && p[1] < roofAt(p[2])
}

func bayLine(bay int) float32 { return share(-halfWidth, halfWidth, bay, bays) }

// slab lays the ground floor, which is boarded in the sitting room and tiled in the kitchen.
func (b builder) slab() {
	const rows = 3
	boarded, edges := *b.flags, []float32{-halfWidth, -1.8, partition, 2.4, halfWidth}
	boarded.indoors = b.boards.outside
	for column, of := range []*stuff{&boarded, &boarded, b.flags, b.flags} {
		for row := range rows {
			b.box(of, v3{edges[column], bedding, share(-halfDepth, halfDepth, row, rows)}, v3{edges[column+1], groundFloor, share(-halfDepth, halfDepth, row+1, rows)})
		}
	}
}

func (b builder) brickWall(side int, length float32) {
	const lintel, sill, shutter = 0.2, 0.07, 0.42
	for bay, kind := range brickBays[side] {
		left, right := share(0, length, bay, len(brickBays[side])), share(0, length, bay+1, len(brickBays[side]))
		course := func(of *stuff, bottom, top, proud float32) {
			b.box(of, v3{left, bottom, -brickWall}, v3{right, top, proud})
		}
		switch kind {
		case '.':
			course(b.brick, groundFloor, brickTop, 0)
			continue
		case 'd':
			b.box(b.white, v3{left, groundFloor, -brickWall}, v3{left + jamb, headHeight, 0})
			b.box(b.white, v3{right - jamb, groundFloor, -brickWall}, v3{right, headHeight, 0})
		case 'w':
			course(b.brick, groundFloor, sillHeight-sill, 0)
			course(b.stone, sillHeight-sill, sillHeight, 0.06)
			b.window(v2{left, sillHeight}, v2{right, headHeight}, -0.1)
		}
		course(b.stone, headHeight, headHeight+lintel, 0.015)
		course(b.brick, headHeight+lintel, brickTop, 0)
		if kind == 'w' && side == 0 {
			b.box(b.green, v3{left - shutter, sillHeight, 0}, v3{left, headHeight, board})
			b.box(b.green, v3{right, sillHeight, 0}, v3{right + shutter, headHeight, board})
			b.windowBox(left+0.1, right-0.1)
		}
	}
}

func (b builder) windowBox(left, right float32) {
	b.box(b.green, v3{left, 0.62, 0}, v3{right, 0.8, 0.28})
	b.section(b.leaves, []v2{{0.08, 0.8}, {0.27, 0.8}, {0.33, 0.92}, {0.2, 1.04}, {0.08, 0.98}}, left+0.02, right-0.02)
}

// window fills an opening with a frame and two panes, at some z.
func (b builder) window(low, high v2, z float32) {
	const bar, depth = 0.06, 0.03
	bottom, top := low[1]+bar, high[1]-bar
	b.box(b.white, low.Vec3(z-depth), v3{high[0], bottom, z + depth})
	b.box(b.white, v3{low[0], top, z - depth}, high.Vec3(z+depth))
	for i := range 3 {
		left := share(low[0], high[0]-bar, i, 2)
		b.box(b.white, v3{left, bottom, z - depth}, v3{left + bar, top, z + depth})
		if i < 2 {
			b.box(b.glass, v3{left + bar, bottom, z - pane/2}, v3{share(low[0], high[0]-bar, i+1, 2), top, z + pane/2})
		}
	}
}

func (b builder) frameWall(side int, length float32) {
	const post, brace, rail, railTop, recess = 0.14, 0.19, 3.72, 3.84, 0.025
	timber := func(outline []v2) { b.panel(b.oak, outline, -frameWall, 0) }
	infill := func(outline []v2) { b.panel(b.plaster, outline, recess-frameWall, -recess) }
	count := len(frameBays[side])
	for bay, kind := range frameBays[side] {
		start, end := share(0, length, bay, count), share(0, length, bay+1, count)
		timber(joinery.Rectangle(start, brickTop, end, upperFloor))
		b.wallPlate(side, start, end)

		left, right := share(0, length-post, bay, count)+post, share(0, length-post, bay+1, count)
		timber(joinery.Rectangle(left-post, upperFloor, left, frameTop))
		if kind == '/' || kind == '\\' {
			foot, head, width := left, right, float32(brace)
			if kind == '\\' {
				foot, head, width = right, left, -brace
			}
			timber([]v2{{foot, upperFloor}, {foot + width, upperFloor}, {head, frameTop}, {head - width, frameTop}})
			infill([]v2{{foot + width, upperFloor}, {head, upperFloor}, {head, frameTop}})
			infill([]v2{{foot, upperFloor}, {head - width, frameTop}, {foot, frameTop}})
			continue
		}
		infill(joinery.Rectangle(left, upperFloor, right, rail))
		timber(joinery.Rectangle(left, rail, right, railTop))
		if kind == 'w' {
			b.window(v2{left, railTop}, v2{right, frameTop}, -0.06)
		} else {
			infill(joinery.Rectangle(left, railTop, right, frameTop))
		}
	}
	timber(joinery.Rectangle(length-post, upperFloor, length, frameTop))
}

// wallPlate tops a bay of the frame. Under the eaves it slopes with the roof.
func (b builder) wallPlate(side int, from, to float32) {
	inner := roofAt(halfDepth - frameWall)
	outer := []float32{eaves, inner}[side%2]
	b.section(b.oak, []v2{{0, frameTop}, {0, outer}, {-frameWall, inner}, {-frameWall, frameTop}}, from, to)
}

// The upper floor is in four rows of boards, and the stairs come up through the middle two of its last bay.
const (
	floorReach = halfDepth - frameWall
	joist      = 0.05 // half its width
)

func (b builder) upperFloor() {
	const rows = 4
	for bay := range bays {
		left, right := max(bayLine(bay), frameWall-halfWidth), min(bayLine(bay+1), halfWidth-frameWall)
		if bay > 0 {
			b.box(b.oak, v3{left - joist, brickTop, -floorReach}, v3{left + joist, upperFloor - board, floorReach})
		}
		for row := range rows {
			if stairwell := bay == bays-1 && row > 0 && row < rows-1; !stairwell {
				b.box(b.boards, v3{left, upperFloor - board, share(-floorReach, floorReach, row, rows)}, v3{right, upperFloor, share(-floorReach, floorReach, row+1, rows)})
			}
		}
	}
}

func (b builder) stairs() {
	const risers, run, waist = 14, 0.24, 0.22
	for step := 1; step < risers; step++ {
		back := float32(run*float32(risers-1-step)) - floorReach/2
		top, below := share(groundFloor, upperFloor, step, risers), share(groundFloor, upperFloor, step-1, risers)
		outline := []v2{{back, top}, {back + run, top}, {back + run, max(below-waist, groundFloor)}, {back, max(top-waist, groundFloor)}}
		b.section(b.pine, outline, bayLine(bays-1)+joist, halfWidth-brickWall)
	}
}

// partitions part each floor into two rooms, with a doorway in the middle.
func (b builder) partitions() {
	const panels = 5
	across := func(of *stuff, half, reach, bottom, top, doorHead float32) {
		for i := range panels {
			from := v3{partition - half, bottom, share(-reach, reach, i, panels)}
			if i == panels/2 {
				from[1] = doorHead
			}
			if from[1] < top {
				b.box(of, from, v3{partition + half, top, share(-reach, reach, i+1, panels)})
			}
		}
	}
	across(b.panelling, board/2, halfDepth-brickWall, groundFloor, brickTop, headHeight)
	across(b.plaster, joist, floorReach, upperFloor, frameTop, frameTop)
}

func (b builder) roof() {
	const overhang, verge, thickness, rows, rafter, gableBoard = 0.4, 0.3, 0.06, 3, 0.2, 0.04
	tieTop := roofAt(floorReach) - rafter/2
	for bay := 1; bay < bays; bay++ {
		b.box(b.oak, v3{bayLine(bay) - joist, frameTop, -floorReach}, v3{bayLine(bay) + joist, tieTop, floorReach})
	}
	for turns, half := range []builder{b, b.turned(v3{}, 2)} {
		for bay := range bays {
			left, right := bayLine(bay), bayLine(bay+1)
			if bay > 0 {
				heel := float32(floorReach - rafter/2/pitch)
				outline := []v2{{0, roofAt(0)}, {floorReach, roofAt(floorReach)}, {floorReach, tieTop}, {heel, tieTop}, {0, roofAt(0) - rafter}}
				half.section(b.oak, outline, left-joist, left+joist)
			}
			tiles := func(from, to, verge float32) {
				outline := []v2{{from, roofAt(from)}, {to, roofAt(to)}, {to, roofAt(to) + thickness}, {from, roofAt(from) + thickness}}
				half.section(b.tiles, outline, left-float32(verge*float32(max(1-bay, 0))), right+float32(verge*float32(max(bay+2-bays, 0))))
			}
			if byChimney := bay == turns*(bays-1); byChimney {
				tiles(0, stack, 0)
			} else {
				tiles(0, stack, verge)
			}
			for row := range rows {
				tiles(share(stack, halfDepth+overhang, row, rows), share(stack, halfDepth+overhang, row+1, rows), verge)
			}
		}
		foot := roofAt(floorReach)
		for _, z := range []float32{-floorReach, floorReach} {
			half.section(b.weatherboard, []v2{{0, foot}, {z, foot}, {0, roofAt(0)}}, halfWidth-gableBoard, halfWidth)
		}
	}
}

// stack is half the width of the chimney's top.
const stack = 0.36

// chimney stands against the left wall, with its fireplace inside.
func (b builder) chimney() {
	const breast, depth, lifts, shoulder, top = 0.52, 0.6, 4, 3.4, 8.1
	const back, front = -halfWidth - depth, -halfWidth
	b.box(b.brick, v3{back, bedding, -breast}, v3{front, sillHeight, breast})
	b.box(b.brick, v3{back, sillHeight, -breast}, v3{front, brickTop, breast})
	b.section(b.brick, []v2{{-breast, brickTop}, {breast, brickTop}, {stack, shoulder}, {-stack, shoulder}}, back, front)
	for lift := range lifts {
		b.box(b.brick, v3{back, share(shoulder, top, lift, lifts), -stack}, v3{front, share(shoulder, top, lift+1, lifts), stack})
	}
	b.box(b.stone, v3{back - 0.06, top, -stack - 0.06}, v3{front + 0.06, top + 0.1, stack + 0.06})
	b.lay(b.tiles, joinery.Rod(clay, v3{front - depth/2, top + 0.1, 0}, v3{front - depth/2, top + 0.6, 0}, 0.16, 0.12))

	const wall, cheek, hearth, mantel = brickWall - halfWidth, 0.2, 0.3, 1.1
	b.box(b.stone, v3{wall, groundFloor, -breast}, v3{wall + hearth, mantel, cheek - breast})
	b.box(b.stone, v3{wall, groundFloor, breast - cheek}, v3{wall + hearth, mantel, breast})
	b.box(b.steel, v3{wall, groundFloor, cheek - breast}, v3{wall + board, mantel, breast - cheek})
	b.box(b.oak, v3{wall, mantel, -breast}, v3{wall + hearth + 0.06, mantelTop, breast})
}

const mantelTop = 1.24

func (b builder) porch() {
	const half, depth, post, low, high, thickness = 0.95, 1.1, 0.06, 2.3, 2.85, 0.06
	const wall, front = halfDepth, halfDepth + depth
	under := func(z float32) float32 { return high + (low-high)*(z-wall)/depth }
	b.box(b.flags, v3{-half, bedding, wall}, v3{half, groundFloor, front})
	for _, x := range []float32{post - half + 0.05, half - post - 0.05} {
		const near, far = front - 0.05, front - 0.05 - 2*post
		b.section(b.oak, []v2{{far, groundFloor}, {near, groundFloor}, {near, under(near)}, {far, under(far)}}, x-post, x+post)
	}
	const edge = front + 0.15
	b.section(b.tiles, []v2{{wall, high}, {edge, under(edge)}, {edge, under(edge) + thickness}, {wall, high + thickness}}, -half-0.1, half+0.1)
}
