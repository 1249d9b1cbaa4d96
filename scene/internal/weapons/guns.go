package weapons

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/specks"
	"github.com/sunder/sunder/scene/internal/vec"
)

// gun is what one shot sends, and how that feels.
type gun struct {
	pellets int
	energy  float32 // J, of each
	calibre float32 // m
	spread  float32 // radians from the aim, at most
	wad     float32 // J with which its wad shatters glass that is near
	kick    float32 // from 0 to 1
	sound   play.SoundKind
}

// Their calibres are twice the true ones, so that a hole shows across a room.
var (
	rifle   = gun{pellets: 1, energy: 3500, calibre: 0.016, spread: 0.004, kick: 0.4, sound: play.RifleSound}
	shotgun = gun{pellets: 9, energy: 600, calibre: 0.014, spread: 0.055, wad: 800, kick: 1, sound: play.ShotgunSound}
)

const (
	wadReach   = 20   // m
	tracerTime = 0.07 // s
)

// tracer is the streak of a shot, from the muzzle to the first thing that it met.
type tracer struct {
	from, to mgl32.Vec3
	age      float32
}

func (a *arsenal) shoot(g gun) {
	a.remember()
	world, muzzle := a.stage.World, a.muzzle()
	if hit, met := world.Raycast(a.Aim.Eye, a.ahead(), wadReach, physics.Filter{}); met && g.wad > 0 {
		if piece, _ := world.Piece(hit.Piece); piece.Material != nil && piece.Material.Pattern == fracture.Radial {
			a.stage.Check(a.held.String(), world.Strike(piece.ID, hit.Point, a.ahead(), g.wad))
		}
	}
	for range g.pellets {
		way := vec.Unit(fmath.AddScaled(a.ahead(), vec.RandomDirection(a.stage.Random), g.spread))
		end := fmath.AddScaled(a.Aim.Eye, way, pointerReach)
		if hit, met := world.Raycast(a.Aim.Eye, way, pointerReach, physics.Filter{}); met {
			end = hit.Point
		}
		a.tracers = append(a.tracers, tracer{from: muzzle, to: end})
		a.stage.Check(a.held.String(), world.Shoot(destruct.Shot{Origin: a.Aim.Eye, Direction: way, Energy: g.energy, Calibre: g.calibre}))
	}
	a.motion.kick, a.motion.flash = g.kick, flashTime
	a.stage.Play(play.Sound{Kind: g.sound, Position: muzzle})
	if a.walker() != nil {
		smoke := specks.Speck{Position: muzzle, Velocity: fmath.Scale(a.ahead(), 2), Color: mgl32.Vec3{0.6, 0.6, 0.6}, Radius: 0.04, Life: 0.5, Floats: true}
		a.stage.Specks.Burst(1+g.pellets/2, smoke, 0.02, 0.6)
	}
}

// fade ages what is only for show.
func (a *arsenal) fade(dt float32) {
	for i := range a.tracers {
		a.tracers[i].age += dt
	}
	for i := range a.embers {
		a.embers[i].age += dt
	}
	a.tracers = slices.DeleteFunc(a.tracers, func(t tracer) bool { return t.age >= tracerTime })
	a.embers = slices.DeleteFunc(a.embers, func(e ember) bool { return e.age >= emberTime })
}

func (a *arsenal) drawTracers(f *play.Frame) {
	for _, t := range a.tracers {
		gone := t.age / tracerTime
		f.Lines = append(f.Lines, play.Line{From: vec.Lerp(t.from, t.to, gone*gone*gone), To: t.to, Color: mgl32.Vec4{4, 2.4, 0.7, 0.8 * (1 - gone)}, Width: 1.6})
	}
}
