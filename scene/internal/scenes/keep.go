package scenes

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/castle"
	"github.com/sunder/sunder/scene/internal/landscape"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	motteHeight = 4     // m
	bedding     = -0.04 // m at which a lowest course starts, in the ground
)

var (
	towerFoot   = mgl32.Vec3{8, motteHeight + bedding, -3}
	bridgeFoot  = mgl32.Vec3{towerFoot[0] - castle.TowerRadius - 1.6 - castle.BridgeLength, bedding, towerFoot[2]}
	chimneyFoot = mgl32.Vec3{-12.5, bedding, 5.5}
)

// building is a structure, ready to add.
type building struct {
	name   string
	parts  []destruct.PropDef
	mortar destruct.Mortar
}

func (b building) raise(s *stage.Stage) {
	ids, err := s.World.AddStructure(b.parts, b.mortar)
	s.Check(b.name, err)
	for i, id := range ids {
		s.Dress(id, b.parts[i].Data)
	}
}

// The stone is laid in old lime, and the tower's weight takes a quarter of what its lowest
// joints bear. The chimney is in cement, or it would split as soon as it leant on one edge.
var keepBuildings = sync.OnceValue(func() []building {
	return []building{
		{"tower", castle.Tower(towerFoot), destruct.Mortar{Tension: 2e5, Shear: 2.5e5, Compression: 1.8e6}},
		{"bridge", castle.Bridge(bridgeFoot), destruct.Mortar{Tension: 1e5, Shear: 1.5e5, Compression: 3e6}},
		{"chimney", castle.Chimney(chimneyFoot), destruct.Mortar{Tension: 2e6, Shear: 2.4e6, Compression: 5e7}},
	}
})

func init() {
	stage.Register(stage.Scene{
		Name: "keep", Order: 8, Summary: "A tower, a bridge and a chimney that stand by real statics",
		Hint:       "Slice the chimney's foot at a slant. Hold E to dig under the tower. F3 shows the stress.",
		Home:       play.Camera{Target: mgl32.Vec3{-1, 15.5, 0}, Yaw: 0.6, Pitch: 0.04, Distance: 54},
		BombEnergy: 3e6, Build: buildKeep,
		Options: destruct.Options{
			MaxAwake: 400, // its stones are large, and touch many others
			Cuts:     destruct.CutOptions{PartingSpeed: 1.8},
			Breaks:   destruct.BreakOptions{MaxPieces: 6, Generations: 1, PerStep: 1},
			// Falling masonry would otherwise rebuild the ground in every step.
			Craters: destruct.CraterOptions{MinSpeed: 28, MinEnergy: 4000, MinRadius: 0.5, MaxRadius: 1},
		},
	})
}

func buildKeep(s *stage.Stage) {
	landscape.Meadow{Clearing: landscape.Around(52), CellSize: 0.8, Mounds: keepRelief}.Settle(s)
	for _, b := range keepBuildings() {
		b.raise(s)
	}
	plantFirs(s)
	// A few joints under the windows crack as the tower takes its weight, which is no event to open with.
	for range stage.Rate / 2 {
		s.World.Step(1.0 / stage.Rate)
	}
}

// plantFirs stands trees in an arc behind the buildings, beyond the reach of their fall.
func plantFirs(s *stage.Stage) {
	const count = 36
	for i := range count {
		angle := 2.05 + 3.3*(float32(i)+s.Random.Float32())/count
		at := fmath.Rotate(vec.Yaw(angle), mgl32.Vec3{0, 0, 29 + float32(22*s.Random.Float32())})
		plantFir(s, at, 9*angle, 5+float32(4*s.Random.Float32()))
	}
}

func plantFir(s *stage.Stage, at mgl32.Vec3, yaw, height float32) {
	timber := wood
	timber.Density = 60 // it is mostly air
	def, _ := stage.Placing{At: at, Yaw: yaw, Hold: stage.Foot, Set: true}.Def(stage.Scaled(castle.Fir(), height), timber)
	def.MaxHulls, def.Rooted = 1, false
	s.Put(def)
}

// keepRelief is the height of the ground: the tower's motte, and a knoll at the far end of the bridge.
func keepRelief(x, z float32) float32 {
	motte := mound(x-towerFoot[0], z-towerFoot[2], castle.TowerRadius+0.8, 9)
	knoll := mound(bridgeFoot[0]-3-x, z-bridgeFoot[2], 2.1, 6)
	return motteHeight * max(motte, knoll)
}

// mound is one within a radius, and falls to zero over some metres more. It is steep towards −x, where the bridge meets it.
func mound(x, z, radius, slope float32) float32 {
	distance := vec.Hypot(x, z)
	if distance <= radius {
		return 1
	}
	if distance >= radius+slope {
		return 0
	}
	return 1 - vec.Ramp(radius, radius+float32(slope*(1-float32(0.75*vec.Ramp(0.3, 0.95, -x/distance)))), distance)
}
