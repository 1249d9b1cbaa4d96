package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/physics"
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
func (w *World) gallows(at mgl32.Vec3) {
	const beam, signMiddle, ropeSpread, chainAt = 2.46, -0.33, 0.52, 1.25
	w.place(assets.Gallows(), wood, placing{at: at, anchored: true})
	frame := w.bodies[len(w.bodies)-1]
	hook := func(x float32) mgl32.Vec3 { return at.Add(mgl32.Vec3{x, beam, 0}) }

	hemp, tin := steel, steel
	hemp.Name, hemp.Density, hemp.Friction, hemp.Restitution = "hemp", 1200, 0.8, 0
	tin.Density = 900 // a lantern is mostly air
	rope := strand{piece: assets.Rope(), material: hemp, count: 4, pitch: 0.15, friction: 0.08, breakForce: 30_000}
	chain := strand{piece: assets.Link(), material: steel, count: 6, pitch: 0.1, twist: math.Pi / 2, friction: 0.08, breakForce: 80_000}

	sign := w.suspend(assets.Sign(), wood, hook(signMiddle).Sub(rope.drop()))
	w.hang(rope, frame, sign, hook(signMiddle-ropeSpread))
	w.hang(rope, frame, sign, hook(signMiddle+ropeSpread))
	w.hang(chain, frame, w.suspend(assets.Lantern(), tin, hook(chainAt).Sub(chain.drop())), hook(chainAt))
}

func (s strand) drop() mgl32.Vec3 { return mgl32.Vec3{0, s.pitch * float32(s.count), 0} }

// suspend puts a prop in the air by the middle of its top.
func (w *World) suspend(prop assets.Prop, material fracture.Material, top mgl32.Vec3) *body {
	_, high := prop.Mesh.Bounds()
	f := newForm(&kind{name: prop.Name, grain: prop.Grain, material: material}, prop.Mesh)
	return w.add(f, physics.State{Position: top.Sub(mgl32.Vec3{0, high[1], 0})})
}

// hang runs a strand straight down from a point on one body to another.
func (w *World) hang(s strand, above, load *body, at mgl32.Vec3) {
	f := fittedForm(&kind{name: s.piece.Name, grain: s.piece.Grain, material: s.material}, s.piece.Mesh, 1)
	up := mgl32.Vec3{0, 1, 0}
	for i := range s.count {
		piece := w.add(f, physics.State{Position: at.Sub(up.Mul(s.pitch / 2)), Rotation: mgl32.QuatRotate(s.twist*float32(i), up)})
		w.join(above, piece, at, s.friction, s.breakForce)
		above, at = piece, at.Sub(up.Mul(s.pitch))
	}
	w.join(above, load, at, s.friction, s.breakForce)
}
