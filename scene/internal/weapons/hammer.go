package weapons

import "github.com/sunder/sunder/scene/internal/play"

const (
	swingTime  = 0.7  // s from one swing to the next
	blowTime   = 0.25 // s into a swing at which the head lands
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
	a.motion.kick = -0.8
}
