package house

import (
	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/interior"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/joinery"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	jamb     = 0.1  // m wide
	tableTop = 0.76 // m high
)

var clay = stage.Paint("clay", 0.5, 0.17, 0.07, 0.85)

// joined makes one solid of some blocks, which stands on the origin and faces +z.
func joined(name string, of *stuff, tint v3, blocks ...joinery.Block) destruct.PropDef {
	var hulls []physics.Part
	for i, block := range blocks {
		blocks[i] = block.Lengthwise()
		hulls = append(hulls, physics.Part{Shape: stage.Must(physics.Hull(block.Corners()))})
	}
	faces := joinery.Faces(blocks...)
	for i := range faces {
		faces[i].Tint = tint
	}
	return stage.Must(destruct.Prepare(destruct.PropDef{
		Mesh:  stage.Must(interior.With(stage.Must(joinery.Mesh(faces, v3{})), of.material.Interior)),
		Shape: stage.Must(physics.Compound(hulls...)), Material: of.material, Data: &stage.Look{Name: name},
	}))
}

// legs returns four, just inside the corners of a rectangle with these half sides.
func legs(look mesh.Material, x, z, thickness, height float32) (blocks []joinery.Block) {
	for _, sign := range joinery.Rectangle(-1, -1, 1, 1) {
		blocks = append(blocks, joinery.Box(look, v3{sign[0] * x, 0, sign[1] * z}, v3{sign[0] * (x - thickness), height, sign[1] * (z - thickness)}))
	}
	return blocks
}

func (y *yard) table(x, z float32, tint v3) destruct.PropDef {
	const slab, inset = 0.04, 0.06
	top := joinery.Box(y.boards.outside, v3{-x, tableTop - slab, -z}, v3{x, tableTop, z})
	return joined("table", y.pine, tint, append(legs(y.pine.outside, x-inset, z-inset, 0.07, tableTop-slab), top)...)
}

func (y *yard) chair() destruct.PropDef {
	const half, leg, seat, back = 0.21, 0.04, 0.46, 0.95
	look := y.pine.outside
	return joined("chair", y.pine, lamplight, append(legs(look, half, half, leg, seat-leg),
		joinery.Box(look, v3{-half, seat - leg, -half}, v3{half, seat, half}),
		joinery.Box(look, v3{-half, seat, -half}, v3{leg - half, back, leg - half}),
		joinery.Box(look, v3{half - leg, seat, -half}, v3{half, back, leg - half}),
		joinery.Box(look, v3{leg - half, back - 0.2, -half}, v3{half - leg, back - 0.02, leg/2 - half}))...)
}

// shelfTops are the heights of a case's shelves.
var shelfTops = []float32{0.1, 0.55, 1, 1.45, 1.9}

func (y *yard) shelves(name string, of *stuff) destruct.PropDef {
	const half, depth = 0.6, 0.18
	top := shelfTops[len(shelfTops)-1]
	blocks := []joinery.Block{
		joinery.Box(of.outside, v3{-half - board, 0, -depth}, v3{-half, top, depth}),
		joinery.Box(of.outside, v3{half, 0, -depth}, v3{half + board, top, depth}),
		joinery.Box(y.boards.outside, v3{-half, 0, -depth}, v3{half, top, board - depth}),
	}
	for _, height := range shelfTops {
		blocks = append(blocks, joinery.Box(of.outside, v3{-half, height - board, board - depth}, v3{half, height, depth}))
	}
	return joined(name, of, lamplight, blocks...)
}

// books returns a row of them, as one piece.
func (y *yard) books(row int) destruct.PropDef {
	const count, thickness = 9, 0.055
	covers := []v3{{0.45, 0.05, 0.04}, {0.05, 0.14, 0.35}, {0.06, 0.25, 0.1}, {0.65, 0.45, 0.12}, {0.2, 0.09, 0.04}}
	var blocks []joinery.Block
	for i := range count {
		cover := painted("cover", nil, covers[(3*i+row+i*i/4)%len(covers)])
		left, right := share(-count*thickness/2, count*thickness/2, i, count), share(-count*thickness/2, count*thickness/2, i+1, count)
		blocks = append(blocks, joinery.Box(cover, v3{left, 0, -0.1}, v3{right, 0.22 + float32(0.1*lot(i, row)), 0.1}))
	}
	def := joined("books", y.paper, lamplight, blocks...)
	def.Shape = stage.Must(physics.Decompose(def.Mesh, 1))
	return def
}

func (y *yard) sofa(half float32) destruct.PropDef {
	const arm = 0.18
	look := y.wool.outside
	side := []v2{{-0.42, 0}, {0.44, 0}, {0.44, 0.54}, {0.36, 0.62}, {-0.42, 0.62}}
	return joined("sofa", y.wool, lamplight,
		joinery.AlongX(look, []v2{{-0.18, 0}, {0.42, 0}, {0.42, 0.38}, {0.36, 0.44}, {-0.18, 0.42}}, -half, half),
		joinery.AlongX(look, []v2{{-0.42, 0}, {-0.18, 0}, {-0.18, 0.45}, {-0.26, 0.86}, {-0.34, 0.92}, {-0.42, 0.86}}, -half, half),
		joinery.AlongX(look, side, -half-arm, -half), joinery.AlongX(look, side, half, half+arm))
}

func (y *yard) bed() destruct.PropDef {
	const half, length, end = 0.7, 1, 0.05
	quilt := painted("quilt", y.linen.outside.Texture, v3{0.1, 0.2, 0.45})
	pillow := []v2{{-0.95, 0.5}, {-0.55, 0.5}, {-0.6, 0.6}, {-0.9, 0.63}}
	def := joined("bed", y.pine, lamplight,
		joinery.Box(y.pine.outside, v3{-half, 0, -length - end}, v3{half, 1.05, -length}),
		joinery.Box(y.pine.outside, v3{-half, 0, length}, v3{half, 0.7, length + end}),
		joinery.Box(y.linen.outside, v3{-half, 0.25, -length}, v3{half, 0.5, -0.4}),
		joinery.Box(quilt, v3{-half - board, 0.2, -0.4}, v3{half + board, 0.54, length}),
		joinery.AlongX(y.linen.outside, pillow, -0.62, -0.05), joinery.AlongX(y.linen.outside, pillow, 0.05, 0.62))
	def.Material.Density = y.linen.material.Density
	return def
}

func (y *yard) pot() destruct.PropDef {
	def := joined("flowerpot", y.tiles, daylight,
		joinery.Rod(clay, v3{}, vec.Up(0.2), 0.08, 0.12),
		joinery.Rod(y.leaves.outside, vec.Up(0.2), vec.Up(0.33), 0.08, 0.17), joinery.Rod(y.leaves.outside, vec.Up(0.33), vec.Up(0.46), 0.17, 0.06))
	def.Material = fracture.Ceramic()
	def.Material.Density = 600
	return def
}

// Door is a leaf that hangs on a hinge.
type Door struct {
	Leaf        destruct.PropDef
	Hinge, Jamb v3 // a point on its axis, and one in the part that it hangs from
}

// FrontDoor returns the house's, which is shut.
func FrontDoor() Door {
	const half, gap, thickness, z = halfWidth/bays - jamb, 0.012, 0.04, halfDepth - brickWall/2
	y, knob := stuffs(), v3{half - 0.1, 1, 0}
	brass := stage.Paint("brass", 0.8, 0.55, 0.15, 0.3)
	leaf := joined("door", y.green, daylight,
		joinery.Box(y.green.outside, v3{gap - half, gap, -thickness / 2}, v3{half - gap, headHeight - groundFloor - gap, thickness / 2}),
		joinery.Rod(brass, knob.Sub(v3{0, 0, 0.06}), knob.Add(v3{0, 0, 0.06}), 0.03, 0.03))
	leaf.Position, leaf.Asleep = v3{0, groundFloor, z}, true
	return Door{Leaf: leaf, Hinge: v3{thickness - half, 1.2, z}, Jamb: v3{-half - jamb/2, 1.2, z}}
}

// Furniture returns all that stands loose in the house, in the glasshouse and on the lawn.
func Furniture() (all []destruct.PropDef) {
	y := new(stuffs())
	put := func(def destruct.PropDef, at v3, quarters float32) {
		low, _ := def.Mesh.Bounds()
		def.Position, def.Rotation, def.Asleep = at.Sub(vec.Up(low[1])), vec.Yaw(quarters*quarterTurn), true
		all = append(all, def)
	}
	stock := func(prop assets.Prop, scale float32, material fracture.Material) destruct.PropDef {
		def := stage.Def(stage.Scaled(prop, scale), material)
		def.MaxHulls = 1
		return stage.Must(destruct.Prepare(def))
	}
	vase, melon := stock(assets.Vase(), 0.36, fracture.Ceramic()), stock(assets.Melon(), 0.5, fracture.Melon())
	crate, chair, pot := stock(assets.Crate(), 0.8, fracture.Wood()), y.chair(), y.pot()
	crate.Material.Density = 120 // as if it were hollow
	const down, up, back = groundFloor, upperFloor, brickWall - halfDepth

	// The sitting room.
	put(y.sofa(0.75), v3{-1.3, down, -0.6}, -1)
	put(y.sofa(0.3), v3{-2.9, down, 1.7}, 2.3)
	put(vase, v3{brickWall - halfWidth + 0.18, mantelTop, 0.28}, 0)
	put(vase, v3{brickWall - halfWidth + 0.18, mantelTop, -0.28}, 1)
	bookcase := v3{-1.2, down, back + 0.2}
	put(y.shelves("bookcase", y.pine), bookcase, 0)
	for row, height := range shelfTops[:4] {
		side := float32(row%2) - 0.5
		put(y.books(row), bookcase.Add(v3{float32(0.6 * side), height, 0.02}), 0)
		if row > 1 {
			put(vase, bookcase.Add(v3{float32(-0.7 * side), height, 0.02}), side)
		}
	}

	// The kitchen.
	table := v3{1.9, down, -1.3}
	put(y.table(0.42, 0.7, lamplight), table, 0)
	put(melon, table.Add(v3{0, tableTop, 0.3}), 0)
	put(vase, table.Add(v3{0.1, tableTop, -0.3}), 0)
	put(chair, table.Add(v3{-0.7, 0, 0}), 1)
	put(chair, table.Add(v3{0.72, 0, 0.1}), -1.1)
	dresser := v3{partition + 0.22, down, 1.75}
	put(y.shelves("dresser", y.green), dresser, 1)
	for i := range 6 {
		put(vase, dresser.Add(v3{0.02, shelfTops[1+i/2], share(-0.3, 0.3, i%2, 1)}), float32(i))
	}

	// Upstairs.
	put(y.bed(), v3{-1.3, up, back + 1.05}, 0)
	desk := v3{-2.4, up, 2.4}
	put(y.table(0.6, 0.32, lamplight), desk, 0)
	put(vase, desk.Add(v3{0.3, tableTop, 0}), 0)
	put(chair, desk.Add(v3{0, 0, -0.65}), 0.2)
	put(crate, v3{1.2, up, 2.3}, 0.1)
	put(crate, v3{2, up, 2.25}, -0.15)
	put(crate, v3{1.55, up + 0.64, 2.3}, 0.3)

	// Outside.
	bench := y.table(1.4, 0.3, daylight)
	for _, x := range []float32{-1.05, 1.05} {
		put(bench, GlasshouseFoot.Add(v3{x, 0, 0}), 1)
		for i := range 4 {
			put(pot, GlasshouseFoot.Add(v3{x, tableTop, share(-1.1, 1.1, i, 3)}), float32(i))
		}
	}
	trestle, yaw := v3{-3.4, 0, 8.2}, float32(0.3)
	put(bench, trestle, yaw)
	for i, thing := range []destruct.PropDef{melon, vase, melon, vase, melon} {
		put(thing, trestle.Add(fmath.Rotate(vec.Yaw(yaw*quarterTurn), v3{share(-1.1, 1.1, i, 4), tableTop, 0})), 0)
	}
	return all
}
