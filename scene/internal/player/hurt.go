package player

import (
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
)

const (
	healing     = 0.015 // of the worst hurt, in each step
	hardLanding = 6.5   // m/s: more than a jump
	hardKnock   = 4.5   // m/s: more than walking into something
	leastBlow   = 20    // J
)

// feel tells the player of the last step's blows, and reports whether they were crushed.
func (l *legs) feel() (crushed bool) {
	l.hurt = max(l.hurt-healing, 0)
	for _, e := range l.stage.World.Events() {
		if e.Piece != l.mover {
			continue
		}
		blow, what := l.blowOf(e)
		if blow <= l.hurt && e.Kind != destruct.Crushed {
			continue
		}
		l.hurt = blow
		l.stage.Tell("%s", what)
		l.stage.Play(play.Sound{Kind: play.ThudSound, Position: e.Point, Energy: 3000 * blow * blow})
		if e.Kind == destruct.Crushed {
			return true
		}
	}
	return false
}

// blowOf returns how much one of the walker's events hurts, from 0 to 1, and says what it was.
func (l *legs) blowOf(e destruct.Event) (blow float32, what string) {
	other, _ := l.stage.World.Piece(e.Other)
	name := stage.LookOf(other.Data, other.Material).Name
	blow = min(0.3+float32(0.3*float32(fmath.Log10(max(e.Energy/leastBlow, 1)))), 1)
	switch landing := e.Normal[1] < -0.7; {
	case e.Kind == destruct.Crushed:
		return 1, "The " + name + " crushed you, so you are back where you set out"
	case e.Kind != destruct.Struck || e.Energy < leastBlow:
	case e.Other == destruct.ID{}:
		return blow, "The blast caught you"
	case landing && e.Speed > hardLanding:
		return blow / 2, "That was a hard landing"
	case !landing && e.Speed > hardKnock:
		return blow, "The " + name + " hit you"
	}
	return 0, ""
}
