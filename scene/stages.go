package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/mesh/meshio"
	"github.com/sunder/sunder/physics"
)

var (
	glass, ceramic, stone   = fracture.Glass(), fracture.Ceramic(), fracture.Stone()
	wood, ice, melon, steel = fracture.Wood(), fracture.Ice(), fracture.Melon(), fracture.Steel()
)

// stage is a scene before it is played.
type stage struct {
	name, hint  string
	home        Camera
	showsModels bool
	build       func(*World)
}

// toy is what one scene has beyond ordinary bodies.
type toy interface {
	// do sees each command first, and reports whether it has used it up.
	do(Command) bool
	step(dt float32)
	draw(*Frame)
}

func stages() []stage {
	return []stage{sandboxStage(), tiersStage(), galleryStage(), quarryStage(), cellStage(), dojoStage(), jellyStage()}
}

// Names lists the scenes in the order of play.
func Names() []string {
	var names []string
	for _, s := range stages() {
		names = append(names, s.name)
	}
	return names
}

// placing says how a prop is set down.
type placing struct {
	at       mgl32.Vec3 // under the middle of the prop
	yaw      float32
	lying    bool    // on its side, along x before the yaw
	anchored bool    // fixed at its foot
	scenery  bool    // fixed, and can't be cut
	cushion  float64 // m/s of any blow that it soaks up
}

// place sets a prop down and returns the middle of its top.
func (w *World) place(prop assets.Prop, material fracture.Material, p placing) mgl32.Vec3 {
	low, high := prop.Mesh.Bounds()
	k := &kind{name: prop.Name, grain: prop.Grain, material: material, scenery: p.scenery, cushion: p.cushion}
	if p.anchored {
		foot := geom.Box{Min: geom.From(low), Max: geom.From(mgl32.Vec3{high[0], low[1], high[2]})}
		k.anchors = []geom.Box{foot.Padded(0.01)}
	}
	rotation, depth, height := mgl32.QuatRotate(p.yaw, mgl32.Vec3{0, 1, 0}), -low[1], high[1]-low[1]
	if p.lying {
		rotation, depth, height = rotation.Mul(mgl32.QuatRotate(math.Pi/2, mgl32.Vec3{0, 0, 1})), -low[0], high[0]-low[0]
	}
	w.add(newForm(k, prop.Mesh), physics.State{Position: p.at.Add(mgl32.Vec3{0, depth, 0}), Rotation: rotation})
	return p.at.Add(mgl32.Vec3{0, height, 0})
}

// placeModel stands a user's model on a plinth's top. Blown up to this size it may weigh a
// tonne, so it is spared the blows of a short fall and the weight of its own pieces.
func (w *World) placeModel(prop assets.Prop, top mgl32.Vec3, yaw float32, standWidth float64) {
	material := ceramic
	material.Strength, material.FractureEnergy = 0, ceramic.FractureEnergy/2
	w.place(prop, material, placing{at: top, yaw: yaw, cushion: 4.5, anchored: !standsAlone(prop.Mesh, standWidth/2)})
}

func paint(name string, r, g, b, roughness float32) mesh.Material {
	return mesh.Material{Name: name, Color: mgl32.Vec4{r, g, b, 1}, Roughness: roughness}
}

// plinth builds a stand and returns the middle of its top.
func (w *World) plinth(at mgl32.Vec3, width, height float32) mgl32.Vec3 {
	const slab = 0.08
	block := func(width, height float32, m mesh.Material) {
		at = w.place(assets.Block("plinth", mgl32.Vec3{width, height, width}, m, assets.Veins), stone, placing{at: at, scenery: true})
	}
	trim, shaft := paint("trim", 0.55, 0.5, 0.43, 0.7), paint("shaft", 0.42, 0.38, 0.33, 0.8)
	block(width, slab, trim)
	block(width-0.12, height-2*slab, shaft)
	block(width, slab, trim)
	return at
}

// flatGround lays a floor whose top is at zero.
func (w *World) flatGround(m mesh.Material) *kind {
	floor := assets.Block("ground", mgl32.Vec3{400, 4, 400}, m, assets.Plain)
	k := &kind{name: floor.Name, material: stone, scenery: true, ground: true}
	w.add(newForm(k, floor.Mesh), physics.State{Position: mgl32.Vec3{0, -2, 0}})
	return k
}

func scaled(prop assets.Prop, scale float32) assets.Prop {
	prop.Mesh, prop.Grain.Size = prop.Mesh.Transformed(mgl32.Scale3D(scale, scale, scale)), prop.Grain.Size.Mul(scale)
	return prop
}

// fitted returns a model as a prop, scaled into a box of this size whichever way it is turned.
func fitted(model *meshio.Model, room mgl32.Vec3) assets.Prop {
	low, high := model.Mesh.Bounds()
	size, middle := high.Sub(low), low.Add(high).Mul(0.5)
	scale := 1 / max(size[0]/room[0], size[1]/room[1], size[2]/room[2], hypot(size[0], size[2])/room[0])
	m := model.Mesh.Transformed(mgl32.Scale3D(scale, scale, scale).Mul4(mgl32.Translate3D(-middle[0], -middle[1], -middle[2])))
	return assets.Prop{Name: model.Name, Mesh: m, Grain: assets.Grain{Pattern: assets.Plain, Size: size.Mul(scale / 2)}}
}
