package scenes

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/house"
	"github.com/sunder/sunder/scene/internal/landscape"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

var (
	rangeBuildings = sync.OnceValue(func() []building {
		return []building{
			{"house", house.House(), destruct.Mortar{Tension: 3e5, Shear: 3e5, Compression: 2e6}},
			{"glasshouse", house.Glasshouse(), destruct.Mortar{Tension: 2e6, Shear: 2e6, Compression: 2e7}},
			{"steel plate", house.Plate(), destruct.Mortar{Tension: 2e8, Shear: 2e8, Compression: 4e8}},
		}
	})
	rangeFurniture = sync.OnceValue(house.Furniture)
	frontDoor      = sync.OnceValue(house.FrontDoor)
)

func init() {
	stage.Register(stage.Scene{
		Name: "range", Order: 10, Summary: "Shoot, smash, blast and burn your way through a house",
		Hint:  "Make your own way in. Z undoes, and R builds it all again.",
		Home:  play.Camera{Target: mgl32.Vec3{-0.5, 2.8, 2}, Pitch: 0.15, Distance: 19},
		Afoot: &mgl32.Vec3{0, 0, 14}, Build: buildRange,
	})
}

func buildRange(s *stage.Stage) {
	path := play.Court{Low: mgl32.Vec2{-0.8, 4}, High: mgl32.Vec2{0.8, 16.8}, Color: mgl32.Vec3{0.4, 0.35, 0.28}, Paving: 0.8}
	landscape.Meadow{Clearing: landscape.Area{Low: mgl32.Vec2{-20, -16}, High: mgl32.Vec2{20, 17}}, Court: path}.Settle(s)
	for i, at := range []mgl32.Vec3{{-18, 0, -7}, {-14, 0, -13}, {-9.5, 0, -9}, {8.5, 0, -13}, {12.5, 0, -8}, {17.5, 0, -12}, {18, 0, -3}} {
		plantFir(s, at, float32(i), float32(6+i*2%5))
	}
	for _, b := range rangeBuildings() {
		b.raise(s)
	}
	hang(s, frontDoor())
	for _, def := range rangeFurniture() {
		s.Put(def)
	}
}

// hang puts a door on its jamb, to swing either way.
func hang(s *stage.Stage, door house.Door) {
	const swing = 1.5 // radians
	jamb, _ := s.World.Raycast(door.Hinge, door.Jamb.Sub(door.Hinge), 1, physics.Filter{})
	hinge := physics.JointDef{Kind: physics.Hinge, Twist: physics.Range{Low: -swing, High: swing}, Friction: 6, BreakForce: 20_000}
	_, err := s.World.Join(jamb.Piece, s.Put(door.Leaf), door.Hinge, vec.Up(1), hinge)
	s.Check("door", err)
}
