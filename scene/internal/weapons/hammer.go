package weapons

import (
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/play"
)

const (
	swingTime  = 0.7  // s from one swing to the next
	blowTime   = 0.25 // s into a swing at which the head lands
	clearTime  = 0.33 // s into it, by which what it broke is in pieces
	blowEnergy = 4000 // J: ten times a navvy's, since nobody wants to spend an hour on a wall
)

func (a *arsenal) swing() {
	a.Swinging = true
	a.stage.Play(play.Sound{Kind: play.SwingSound, Position: a.muzzle()})
}

func (a *arsenal) strike() {
	hit, met := a.target()
	if !met {
		return
	}
	a.remember()
	a.stage.Check(a.held.String(), a.stage.World.Strike(hit.Piece, hit.Point, a.ahead(), blowEnergy))
	a.stage.Play(play.Sound{Kind: play.ThudSound, Position: hit.Point, Energy: blowEnergy})
	a.motion.kick, a.Landed = -0.8, &mark{hit.Point, a.ahead()}
}

// carry takes a swing on. The head follows through, and clears the shards that would stay packed in a wall.
func (a *arsenal) carry() {
	const across, speed = 0.45, 3 // m; m/s
	swung := swingTime - a.Rest
	if a.Swinging && swung >= blowTime {
		a.Swinging = false
		a.strike()
	}
	if a.Landed != nil && swung >= clearTime {
		a.shove(*a.Landed, across, fmath.Scale(a.Landed.Way, speed))
		a.Landed = nil
	}
}
