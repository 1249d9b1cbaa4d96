package scene

import (
	"math/rand/v2"
	"slices"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/slicer"
)

// soakPlayer plays at random, but from places that a camera can be and at things that are there.
type soakPlayer struct {
	w      *World
	random *rand.Rand
	cues   []Cue // what is left of the present gesture
}

func newSoakPlayer(w *World, seed uint64) *soakPlayer {
	return &soakPlayer{w: w, random: rand.New(rand.NewPCG(seed, 3))}
}

// commands returns what the player does before the next step.
func (p *soakPlayer) commands() (now []Command) {
	if len(p.cues) == 0 {
		p.plan()
	}
	for len(p.cues) > 0 && p.cues[0].Step <= p.w.stage.Steps {
		now, p.cues = append(now, p.cues[0].Command), p.cues[1:]
	}
	return now
}

func (p *soakPlayer) plan() {
	const weaponRolls = 25 // beside a hundred for all else
	target, size := p.target()
	eye, step := p.viewpoint(target, size), p.w.stage.Steps+1+p.random.IntN(24)
	after := func(steps int, c Command) {
		step += steps
		p.cues = append(p.cues, Cue{step, c})
	}
	towards := func(action Action, to geom.Vec) Command {
		return Command{Action: action, Eye: eye.Vec3(), From: target.Vec3(), To: to.Vec3()}
	}
	switch roll := p.random.IntN(100+weaponRolls) - weaponRolls; {
	case roll < 0:
		if f := p.w.Frame(); f.Walker != nil { // whose reach is short
			eye = target.AddScaled(eye.Sub(target).Unit(), min(eye.Sub(target).Len(), 2))
		}
		after(0, Command{Action: Wield, Value: float32(p.random.IntN(int(Weapons)))})
		for range 1 + p.random.IntN(4) {
			after(p.random.IntN(8), towards(Fire, target.AddScaled(geom.RandomDirection(p.random), 0.4*size)))
		}
		after(p.random.IntN(10), Command{Action: CeaseFire})
	case roll < 30:
		half := geom.RandomDirection(p.random).Cross(target.Sub(eye)).Unit().Scale(size * (0.3 + 1.5*p.random.Float64()))
		swipe := Command{Action: Aim, Eye: eye.Vec3(), From: target.Sub(half).Vec3(), To: target.Add(half).Vec3()}
		after(0, swipe)
		swipe.Action = Cut
		after(p.random.IntN(3), swipe)
	case roll < 53:
		for range p.random.IntN(3) {
			after(0, Command{Action: NextProjectile})
		}
		after(0, Command{Action: Charge})
		after(p.random.IntN(2)*p.random.IntN(Rate), towards(Throw, target))
	case roll < 66:
		action, foot := []Action{Dig, Dig, Build}[p.random.IntN(3)], target.Mul(geom.V(1, p.random.Float64(), 1))
		after(0, Command{Action: ResizeBrush, Value: float32(p.random.IntN(3) - 1)})
		for range 1 + p.random.IntN(4) {
			after(p.random.IntN(6), towards(action, foot.AddScaled(geom.RandomDirection(p.random), 0.4)))
		}
		after(p.random.IntN(12), Command{Action: LiftBrush})
	case roll < 77:
		after(0, towards(Grab, target))
		for range 3 {
			after(p.random.IntN(20), towards(Drag, target.AddScaled(geom.RandomDirection(p.random), 3)))
		}
		if p.random.IntN(3) > 0 { // or else it stays in hand for whatever comes next
			after(p.random.IntN(20), Command{Action: Release})
		}
	case roll < 81:
		after(0, Command{Action: ChooseTier, Value: float32(p.random.IntN(2) * p.random.IntN(int(slicer.BonesFirst)+1))})
	case roll < 84:
		after(0, Command{Action: SlowDown, Value: 1})
	case roll < 86:
		after(0, Command{Action: Pause})
		after(1, Command{Action: SingleStep})
	case roll < 89:
		after(0, Command{Action: Debug})
		after(0, towards(Click, target))
	case roll < 90:
		after(0, towards(Walk, target))
		after(1, Command{Action: Move, To: target.Sub(eye).Vec3()})
		after(p.random.IntN(30), Command{Action: Jump})
	case roll < 91:
		keys := []rune("←→↑↓BN")
		after(0, Command{Action: Knob, Value: float32(keys[p.random.IntN(len(keys))])})
	case roll < 98:
		for range 1 + p.random.IntN(3) {
			after(p.random.IntN(3), Command{Action: Undo})
		}
	default:
		after(0, Command{Action: Reset})
	}
	if p.w.clock.Slow && p.random.IntN(2) == 0 {
		after(0, Command{Action: SlowDown})
	}
	if p.w.clock.Paused && p.random.IntN(2) == 0 {
		after(0, Command{Action: Pause})
	}
}

// target returns a point on something worth hitting, and about how large that is.
func (p *soakPlayer) target() (point geom.Vec, size float64) {
	camera, volume := p.w.stage.Home, p.w.stage.World.Terrain()
	home := geom.From(camera.Target)
	things := slices.DeleteFunc(slices.Collect(p.w.stage.World.Pieces()), func(b destruct.Piece) bool {
		return b.Scenery || b.Centre().Sub(camera.Target).Len() > 30
	})
	if len(things) > 0 && p.random.IntN(5) > 0 {
		b := things[p.random.IntN(len(things))]
		for range 2 { // or shards, being many, would get all the attention
			if other := things[p.random.IntN(len(things))]; other.Mass.Total > b.Mass.Total {
				b = other
			}
		}
		low, high := b.Mesh.Bounds()
		size = geom.From(high.Sub(low)).Largest()
		return geom.From(b.Centre()).AddScaled(geom.RandomDirection(p.random), 0.2*size), max(size, 0.2)
	}
	spread := 0.8 * float64(camera.Distance) * p.random.Float64()
	if volume == nil {
		return home.AddScaled(geom.RandomDirection(p.random), spread/2), 1
	}
	point = home.AddScaled(geom.RandomDirection(p.random), 2*spread)
	point.Y = 30
	ground, _, _ := volume.Raycast(point.Vec3(), v3{0, -1, 0}, 60)
	return geom.From(ground), 3
}

func (p *soakPlayer) viewpoint(target geom.Vec, size float64) geom.Vec {
	const clearance = 0.3 // m, of the camera over the ground
	out := geom.RandomDirection(p.random)
	if p.w.stage.Planar {
		out.Z = 2
	}
	out.Y = max(out.Y, -out.Y/4)
	eye := target.AddScaled(out, size+1+6*p.random.Float64())
	eye.Y = max(eye.Y, clearance)
	volume := p.w.stage.World.Terrain()
	for volume != nil && (volume.Solid(eye.Vec3()) || volume.Solid(eye.Sub(geom.V(0, clearance, 0)).Vec3())) {
		eye.Y += clearance / 3
	}
	return eye
}
