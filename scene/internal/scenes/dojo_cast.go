package scenes

import (
	"cmp"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

// route is a circle to walk round. With no radius, it is a place to stand.
type route struct {
	centre  mgl32.Vec3
	radius  float32
	heading float32 // at the start, in radians about y from +z
}

// start returns the state in which a character sets out.
func (r route) start(speed float32) physics.State {
	turn := vec.Yaw(r.heading)
	state := physics.State{Position: r.centre.Add(fmath.Rotate(turn, mgl32.Vec3{-r.radius, 0, 0})), Rotation: turn}
	if r.radius > 0 {
		state.Velocity, state.Spin = fmath.Rotate(turn, mgl32.Vec3{0, 0, speed}), vec.Up(speed/r.radius)
	}
	return state
}

// cast sets a character on its route. One that has no walk stands in the middle of it.
func cast(s *stage.Stage, who assets.Character, material fracture.Material, fit mgl32.Mat4, g gait, r route) {
	animation, speed := g.walk, fmath.Len(g.velocity)
	if animation == nil || r.radius == 0 {
		animation, r.radius, speed = idling(who.Rig), 0, 0
	}
	look := &stage.Look{Name: who.Name, Grain: who.Grain, Pace: speed}
	s.Cast(destruct.CharacterDef{Rig: who.Rig, Material: material, Animation: animation, Fit: fit, State: r.start(speed), Data: look, AsDrawn: s.AsDrawn})
}

// walk keeps each character going the way that it faces. It goes by the look, which a stump inherits.
func walk(s *stage.Stage) stage.EachStep {
	return func(dt float32) {
		for p := range s.World.Pieces() {
			if look := stage.LookOf(p.Data, p.Material); p.Alive && look.Pace > 0 && dt > 0 {
				// A chord of the circle, and not its tangent, or the circle would grow.
				p.Velocity = fmath.Rotate(fmath.QuatMul(vec.Yaw(p.Spin[1]*dt/2), p.Rotation), mgl32.Vec3{0, 0, look.Pace})
				s.Check(look.Name, s.World.SetState(p.ID, p.State))
			}
		}
	}
}

// animationLike returns the animation with the shortest name that holds a word, or nil.
func animationLike(rig *mesh.Rig, word string) (best *mesh.Animation) {
	for i := range rig.Animations {
		a := &rig.Animations[i]
		if strings.Contains(strings.ToLower(a.Name), word) && (best == nil || len(a.Name) < len(best.Name)) {
			best = a
		}
	}
	return best
}

func idling(rig *mesh.Rig) *mesh.Animation {
	if len(rig.Animations) == 0 {
		return nil
	}
	return cmp.Or(animationLike(rig, "idle"), &rig.Animations[0])
}
