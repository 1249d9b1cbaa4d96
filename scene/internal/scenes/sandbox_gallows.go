package scenes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

// strand is a rope or a chain.
type strand struct {
	piece      assets.Prop
	material   fracture.Material
	count      int
	pitch      float32 // m from one joint to the next
	twist      float32 // of each piece against the last
	friction   float32 // N·m
	breakForce float32 // N
}

// gallows stands a frame on the ground, with a sign on two ropes and a lantern on a chain.
func gallows(s *stage.Stage, at mgl32.Vec3) {
	const beam, signMiddle, ropeSpread, chainAt = 2.46, -0.33, 0.52, 1.25
	posts, _ := stage.Placing{At: at, Hold: stage.Foot}.Def(assets.Gallows(), wood)
	frame := s.Put(posts)
	hook := func(x float32) mgl32.Vec3 { return at.Add(mgl32.Vec3{x, beam, 0}) }

	hemp, tin := steel, steel
	hemp.Name, hemp.Density, hemp.Friction, hemp.Restitution = "hemp", 1200, 0.8, 0
	tin.Density = 900 // a lantern is mostly air
	rope := strand{piece: assets.Rope(), material: hemp, count: 4, pitch: 0.15, friction: 0.08, breakForce: 30_000}
	chain := strand{piece: assets.Link(), material: steel, count: 6, pitch: 0.1, twist: math.Pi / 2, friction: 0.08, breakForce: 80_000}

	sign := suspend(s, assets.Sign(), wood, hook(signMiddle).Sub(rope.drop()))
	rope.hang(s, frame, sign, hook(signMiddle-ropeSpread))
	rope.hang(s, frame, sign, hook(signMiddle+ropeSpread))
	chain.hang(s, frame, suspend(s, assets.Lantern(), tin, hook(chainAt).Sub(chain.drop())), hook(chainAt))
}

func (r strand) drop() mgl32.Vec3 { return vec.Up(float32(r.pitch * float32(r.count))) }

// suspend puts a prop in the air by the middle of its top.
func suspend(s *stage.Stage, prop assets.Prop, material fracture.Material, top mgl32.Vec3) destruct.ID {
	_, high := prop.Mesh.Bounds()
	def := stage.Def(prop, material)
	def.Position = top.Sub(vec.Up(high[1]))
	return s.Put(def)
}

// hang runs the strand straight down from a point on one piece to another.
func (r strand) hang(s *stage.Stage, above, load destruct.ID, at mgl32.Vec3) {
	join := func(below destruct.ID) {
		_, err := s.World.Join(above, below, at, vec.Up(1), physics.JointDef{Friction: r.friction, BreakForce: r.breakForce})
		s.Check(r.piece.Name, err)
	}
	def := stage.Def(r.piece, r.material)
	def.MaxHulls = 1
	for i := range r.count {
		def.Position, def.Rotation = at.Sub(vec.Up(float32(r.pitch/2))), vec.Yaw(r.twist*float32(i))
		piece := s.Put(def)
		join(piece)
		above, at = piece, at.Sub(vec.Up(r.pitch))
	}
	join(load)
}
