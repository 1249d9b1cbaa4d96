package stage

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/vec"
)

// Hold says what keeps a prop in place.
type Hold uint8

// The holds. What is held by its foot or its ends falls once nothing fixed touches it there.
const (
	Loose Hold = iota
	Foot
	Ends   // along x, as a beam or a shelf is
	Always // nothing cuts or moves it
)

// Placing says how a prop is set down.
type Placing struct {
	At    mgl32.Vec3 // under the middle of the prop
	Yaw   float32
	Lying bool // on its side, along x before the yaw
	Hold  Hold
	Set   bool // it is furniture, which blades cut but no blow breaks
}

// Def returns the definition of a loose prop, with its look.
func Def(prop assets.Prop, material fracture.Material) destruct.PropDef {
	return destruct.PropDef{Mesh: prop.Mesh, Material: material, Data: &Look{Name: prop.Name, Grain: prop.Grain}, AsDrawn: true}
}

// Def returns the definition of a prop that is set down so, and the middle of its top.
func (p Placing) Def(prop assets.Prop, material fracture.Material) (def destruct.PropDef, top mgl32.Vec3) {
	def = Def(prop, material)
	def.Data = &Look{Name: prop.Name, Grain: prop.Grain, Set: p.Set}
	def.Unbreakable, def.Scenery = p.Set, p.Hold == Always
	low, high := prop.Mesh.Bounds()
	def.Anchors = p.Hold.anchors(low, high)
	def.Rooted = len(def.Anchors) > 0

	upright := 1 // the mesh's axis that ends up vertical
	def.Rotation = vec.Yaw(p.Yaw)
	if p.Lying {
		upright = 0
		def.Rotation = fmath.QuatMul(def.Rotation, fmath.QuatRotate(math.Pi/2, mgl32.Vec3{0, 0, 1}))
	}
	def.Position = p.At.Sub(vec.Up(low[upright]))
	return def, p.At.Add(vec.Up(high[upright] - low[upright]))
}

func (h Hold) anchors(low, high mgl32.Vec3) []destruct.Box {
	const depth, endShare = 0.01, 0.15
	switch h {
	case Foot:
		return []destruct.Box{{Low: low.Sub(vec.Up(depth)), High: mgl32.Vec3{high[0], low[1] + depth, high[2]}}}
	case Ends:
		// Each end may rest on something, or butt against it.
		end := float32(endShare * (high[0] - low[0]))
		bottom := func(from, to float32) destruct.Box {
			return destruct.Box{Low: mgl32.Vec3{from, low[1] - depth, low[2]}, High: mgl32.Vec3{to, low[1] + depth, high[2]}}
		}
		return []destruct.Box{
			bottom(low[0], low[0]+end), bottom(low[0]-depth, low[0]+depth), bottom(high[0]-end, high[0]), bottom(high[0]-depth, high[0]+depth),
		}
	default:
		return nil
	}
}

// Put adds a prop to the world. If that fails, the player is told and the ID is zero.
func (s *Stage) Put(def destruct.PropDef) destruct.ID {
	id, err := s.World.Add(def)
	if s.Check(LookOf(def.Data, &def.Material).Name, err) {
		s.Dress(id, def.Data)
	}
	return id
}

// Cast adds a character to the world, as [Stage.Put] does a prop.
func (s *Stage) Cast(def destruct.CharacterDef) {
	id, err := s.World.AddCharacter(def)
	if s.Check(LookOf(def.Data, &def.Material).Name, err) {
		s.Dress(id, def.Data)
	}
}

// Place sets a prop down, and returns the middle of its top.
func (s *Stage) Place(prop assets.Prop, material fracture.Material, p Placing) mgl32.Vec3 {
	def, top := p.Def(prop, material)
	s.Put(def)
	return top
}

// Fixture stands a block of furniture on its foot, and returns the middle of its top.
func (s *Stage) Fixture(name string, at, size mgl32.Vec3, look mesh.Material, material fracture.Material) mgl32.Vec3 {
	return s.Place(assets.Block(name, size, look, assets.Plain), material, Placing{At: at, Hold: Foot, Set: true})
}

// Plinth builds a stand, and returns the middle of its top.
func (s *Stage) Plinth(at mgl32.Vec3, width, height float32) mgl32.Vec3 {
	const slab = 0.08
	block := func(width, height float32, look mesh.Material) {
		at = s.Place(assets.Block("plinth", mgl32.Vec3{width, height, width}, look, assets.Veins), fracture.Stone(), Placing{At: at, Hold: Foot, Set: true})
	}
	trim, shaft := Paint("trim", 0.55, 0.5, 0.43, 0.7), Paint("shaft", 0.42, 0.38, 0.33, 0.8)
	block(width, slab, trim)
	block(width-0.12, height-2*slab, shaft)
	block(width, slab, trim)
	return at
}

// SetGround gives the world its terrain, and says how that looks if it is endless.
func (s *Stage) SetGround(def destruct.TerrainDef, palette play.Palette) {
	ground, err := destruct.NewTerrain(def)
	if s.Check("terrain", err) {
		s.World.SetTerrain(ground)
		s.Ground, s.palette = def, palette
	}
}

// Paint returns an opaque look of one linear colour.
func Paint(name string, r, g, b, roughness float32) mesh.Material {
	return mesh.Material{Name: name, Color: mgl32.Vec4{r, g, b, 1}, Roughness: roughness}
}

// Scaled returns a prop at another size.
func Scaled(prop assets.Prop, scale float32) assets.Prop {
	prop.Mesh = prop.Mesh.Transformed(mgl32.Scale3D(scale, scale, scale))
	prop.Grain.Size = fmath.Scale(prop.Grain.Size, scale)
	return prop
}

// Must unwraps a result whose inputs are all fixed in the source, so that an error is a bug.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
