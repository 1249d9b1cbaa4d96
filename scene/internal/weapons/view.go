package weapons

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	// heldScale shrinks what is in hand towards the eye. It looks the same, and is too near to poke through a wall.
	heldScale = 0.25
	flashTime = 0.045 // s
)

// motion is how the weapon moves in the player's hands. It is only for show.
type motion struct {
	kick    float32 // up to 1 for a recoil, and down to −1 for a blow
	flash   float32 // s that are left of the muzzle's
	lowered float32 // from 1, out of sight, to 0
	walked  float32 // m
}

func (m *motion) step(dt float32, w *play.Walker) {
	const settling, raising = 11, 4.5 // per second
	m.kick = float32(m.kick * (1 - float32(settling*dt)))
	if m.kick > -0.01 && m.kick < 0.01 {
		m.kick = 0
	}
	m.flash = max(m.flash-dt, 0)
	m.lowered = max(m.lowered-float32(raising*dt), 0)
	if w != nil {
		m.walked += fmath.Len(vec.Level(w.Eye.Sub(w.PreviousEye)))
	}
}

// stance is where a weapon's grip is in the view, and how it is turned: its pitch, yaw and roll in radians.
type stance struct{ at, turn mgl32.Vec3 }

func (s stance) towards(other stance, share float32) stance {
	return stance{vec.Lerp(s.at, other.at, share), vec.Lerp(s.turn, other.turn, share)}
}

func (s stance) rotation() mgl32.Quat {
	pitch, roll := fmath.QuatRotate(s.turn[0], v3{1, 0, 0}), fmath.QuatRotate(s.turn[2], v3{0, 0, 1})
	return fmath.QuatMul(vec.Yaw(s.turn[1]), fmath.QuatMul(roll, pitch))
}

// place returns where a point of the weapon is in the view.
func (s stance) place(point v3) v3 { return s.at.Add(fmath.Rotate(s.rotation(), point)) }

var (
	stances = [play.Weapons]stance{
		play.Rifle:           {v3{0.22, -0.23, -0.5}, v3{0.03, 0.06, 0}},
		play.Shotgun:         {v3{0.22, -0.21, -0.48}, v3{0.03, 0.06, 0}},
		play.Sledgehammer:    {v3{0.42, -0.55, -0.55}, v3{-0.45, 0.75, -0.2}},
		play.BreachingCharge: {v3{0.32, -0.22, -0.7}, v3{-0.5, -0.35, 0}},
		play.Torch:           {v3{0.22, -0.22, -0.45}, v3{0.2, 0.18, 0}},
	}
	raised = stance{v3{0.5, -0.4, -0.55}, v3{0, 0.5, -0.2}}
	landed = stance{v3{0.3, -0.42, -0.5}, v3{-1, 0.5, 0}}
)

// stance returns the weapon's at this moment.
func (a *arsenal) stance() stance {
	const windUp, bobsPerMetre = 0.6 * blowTime, 2.6
	s, m := stances[a.held], a.motion
	if swung := swingTime - a.Rest; a.held == play.Sledgehammer && a.Rest > 0 {
		s = s.towards(raised, vec.Ramp(0, windUp, swung)).towards(landed, vec.Ramp(windUp, blowTime, swung)).towards(s, vec.Ramp(blowTime+0.08, swingTime, swung))
	}
	s.at = fmath.AddScaled(s.at, v3{0, 0.01, 0.09}, max(m.kick, 0))
	s.turn[0] += float32(0.13 * max(m.kick, 0))
	s.at = fmath.AddScaled(s.at, v3{0.05, -0.45, 0}, m.lowered*m.lowered)
	s.at = fmath.AddScaled(s.at, v3{vec.Sin(bobsPerMetre * m.walked), vec.Sin(2*bobsPerMetre*m.walked) / 2, 0}, 0.008)
	return s
}

// inView returns the weapon as a walker sees it, with its flash or its flame.
func (a *arsenal) inView() *play.Held {
	s := a.stance()
	pose := play.Pose{Position: fmath.Scale(s.at, heldScale), Rotation: s.rotation()}
	held := &play.Held{Piece: play.Piece{Name: a.held.String(), Mesh: models().held[a.held], Pose: pose, Previous: pose, Scenery: true}}
	glow := func(reach v3, radius float32, color mgl32.Vec4) {
		from, to := s.place(muzzles[a.held]), s.place(muzzles[a.held].Add(reach))
		held.Particles = append(held.Particles, play.Particle{
			Position: fmath.Scale(to, heldScale), Streak: fmath.Scale(to.Sub(from), heldScale), Color: color, Radius: radius * heldScale, Glows: true,
		})
	}
	flicker := float32(a.stage.Steps % 7)
	switch {
	case a.held == play.Torch && a.lit():
		glow(v3{0, 0, -0.45 - float32(0.02*flicker)}, 0.016, mgl32.Vec4{0.3, 0.9, 4, 0.6})
		glow(v3{0, 0, -0.18}, 0.007, mgl32.Vec4{4, 6, 8, 1})
	case a.held == play.Torch:
		glow(v3{0, 0, -0.04 - float32(0.002*flicker)}, 0.005, mgl32.Vec4{0.4, 1.2, 4, 0.9})
	case a.motion.flash > 0:
		const spikes, apart = 5, 1.26 // radians
		size := 0.07 + float32(0.08*a.motion.kick)
		for i := range spikes {
			glow(vec.Turned(mgl32.Vec2{size, 0}, flicker+float32(apart*float32(i))).Vec3(-size), size/9, mgl32.Vec4{5, 2, 0.3, 0.7})
		}
		glow(v3{0, 0, float32(-2 * size)}, size/2, mgl32.Vec4{5, 1.8, 0.25, 0.55})
		glow(v3{0, 0, -size}, size/4, mgl32.Vec4{9, 8, 4, 1})
	}
	return held
}
