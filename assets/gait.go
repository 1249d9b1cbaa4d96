package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

const (
	idleSeconds = 3.2
	walkSeconds = 1.1 // for two steps
	walkSpeed   = 1.1 // metres a second

	// Where the sole ends, along z from the ankle.
	heelReach, toeReach = -0.06, 0.17
)

// posture is where the hips are, and how each joint is turned from its parent.
type posture struct {
	hips  geom.Vec
	turns [bodyJoints]mgl32.Quat
}

// record samples a cycle, whose phase runs from 0 to 1.
func record(name string, seconds float32, cycle func(phase float64) posture) mesh.Animation {
	const keys = 40
	times := make([]float32, keys+1)
	channels := make([]mesh.Channel, bodyJoints+1)
	for joint := range bodyJoints {
		channels[joint] = mesh.Channel{Joint: joint, Property: mesh.Rotation, Times: times}
	}
	travel := &channels[bodyJoints]
	*travel = mesh.Channel{Joint: hips, Property: mesh.Translation, Times: times}
	for key := range times {
		times[key] = seconds * (float32(key) / keys)
		p := cycle(float64(key%keys) / keys)
		travel.Values = append(travel.Values, p.hips.Vec3().Vec4(0))
		for joint, turn := range p.turns {
			turn = fmath.QuatNormalize(turn)
			channels[joint].Values = append(channels[joint].Values, turn.V.Vec4(turn.W))
		}
	}
	return mesh.Animation{Name: name, Channels: channels}
}

// turned rolls about z, then pitches about x, then yaws about y.
func turned(pitch, yaw, roll float64) mgl32.Quat {
	about := func(angle float64, axis mgl32.Vec3) mgl32.Quat { return fmath.QuatRotate(float32(angle), axis) }
	return fmath.QuatMul(fmath.QuatMul(about(yaw, mgl32.Vec3{0, 1, 0}), about(pitch, mgl32.Vec3{1, 0, 0})), about(roll, mgl32.Vec3{0, 0, 1}))
}

func wave(phase float64) float64 { return fmath.Cos(float64(2 * math.Pi * phase)) }

func idling(phase float64) posture {
	sway, breath := wave(phase), wave(2*phase)
	p := posture{hips: anatomy[hips].at.Add(geom.V(float64(0.018*sway), -0.028+float64(0.006*breath), 0))}
	p.turns[hips] = turned(0.02, 0.04*sway, 0.02*sway)
	p.turns[spine] = turned(0.02, 0, -0.02*sway)
	p.turns[chest] = turned(-0.02*breath, -0.06*wave(phase-0.1), -0.01*sway)
	p.turns[head] = turned(0.02*breath, 0.25*wave(phase-0.25), 0)
	for _, s := range bothSides {
		p.swingArm(s, 0.03*wave(2*phase-0.1), 0.5+float64(0.05*wave(2*phase-0.2)))
		p.reach(s, s.point(geom.V(0.16, anatomy[foot].at.Y, 0)).Add(geom.V(0, 0, float64(0.06*float64(s)))), turned(0, 0.2*float64(s), 0))
	}
	return p
}

// walking starts as the left heel lands.
func walking(phase float64) posture {
	twist, lean := wave(phase), wave(phase-0.27)
	p := posture{hips: anatomy[hips].at.Add(geom.V(float64(0.02*lean), -0.026-float64(0.019*wave(2*phase-0.03)), 0))}
	p.turns[hips] = turned(0.02, -0.1*twist, 0.025*lean)
	p.turns[spine] = turned(0.03, 0.1*twist, -0.025*lean)
	p.turns[chest] = turned(0.015*wave(2*phase-0.1), 0.11*twist, -0.01*lean)
	p.turns[head] = turned(-0.04, -0.1*twist, 0)
	for i, s := range bothSides {
		own := math.Mod(phase+float64(0.5*float64(i)), 1)
		p.swingArm(s, -0.05-float64(0.36*wave(own)), 0.45-float64(0.22*wave(own-0.07)))
		ankle, pitch := stride(own)
		p.reach(s, s.point(ankle), turned(pitch, 0, 0))
	}
	return p
}

// stride returns the left ankle's place and the foot's pitch. On the ground, the foot keeps pace with it and rolls from heel to toe.
func stride(phase float64) (ankle geom.Vec, pitch float64) {
	const length, landing, stance, clearance = walkSpeed * walkSeconds, 0.31, 0.6, 0.035
	swing := max(phase-stance, 0) / (1 - stance)
	lift := float64(clearance * fmath.Sin(float64(math.Pi*swing)) * math.Sqrt(fmath.Sin(float64(math.Pi*swing))))
	along := landing - float64(length*phase) + float64(length*geom.Ramp(0, 1, swing))
	pitch = float64(-0.28*geom.Ramp(0.12, 0, phase)) + float64(0.95*geom.Ramp(0.33, 0.68, phase)) - float64(1.23*geom.Ramp(0.66, 1, phase))
	pivot := toeReach
	if pitch < 0 {
		pivot = heelReach
	}
	sin, cos := fmath.Sincos(pitch)
	height := anatomy[foot].at.Y
	return geom.V(0.105, lift+float64(height*cos)+float64(pivot*sin), along+pivot+float64(height*sin)-float64(pivot*cos)), pitch
}

// swingArm turns an arm forwards and bends its elbow. It stays well out from the body, so that a stroke can take it alone.
func (p *posture) swingArm(s side, forward, bend float64) {
	hinge := s.point(armAxis).Cross(geom.V(0, 0, 1)).Vec3()
	p.turns[s.joint(upperArm)] = turned(-forward, 0, -0.33*float64(s))
	p.turns[s.joint(forearm)] = fmath.QuatRotate(float32(bend), hinge)
	p.turns[s.joint(hand)] = fmath.QuatRotate(float32(0.15*bend), hinge)
}

// reach bends a leg, whose two bones are of one length, to put its ankle at a place. The hips must be set.
func (p *posture) reach(s side, ankle geom.Vec, sole mgl32.Quat) {
	socket := s.point(anatomy[thigh].at).Sub(anatomy[hips].at).Vec3()
	leg := fmath.Rotate(fmath.QuatInverse(p.turns[hips]), ankle.Sub(p.hips).Vec3()).Sub(socket)
	half := fmath.Acos(min(float64(fmath.Len(leg))/(anatomy[thigh].at.Y-anatomy[foot].at.Y), 1))
	upper, lower := fmath.QuatMul(fmath.QuatBetweenVectors(mgl32.Vec3{0, -1, 0}, leg), turned(-half, 0, 0)), turned(2*half, 0, 0)
	p.turns[s.joint(thigh)], p.turns[s.joint(shin)] = upper, lower
	p.turns[s.joint(foot)] = fmath.QuatMul(fmath.QuatInverse(fmath.QuatMul(fmath.QuatMul(p.turns[hips], upper), lower)), sole)
}
