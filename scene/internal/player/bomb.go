package player

import (
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/slicer"
)

// bombTag marks a thrown bomb. It is far from the small numbers that a game's own tags are likely to be.
const bombTag = 0xb0b0_b0b0_b0b0_b0b0

// Fuses returns the system that sets bombs off when they hit something. It must step after the world.
func Fuses(s *stage.Stage) stage.System {
	const standOff = 0.2 // m from what it hit, so that the blast starts in the open
	return stage.EachStep(func(float32) {
		for _, e := range s.World.Events() {
			if e.Kind != destruct.Struck || e.Tag != bombTag {
				continue
			}
			bomb, present := s.World.Piece(e.Piece)
			if defused := bomb.Cut != (slicer.Plane{}); present && !defused {
				s.World.Remove(bomb.ID)
				s.Check("bomb", s.World.Explode(e.Point.Sub(fmath.Scale(e.Normal, standOff)), s.BombEnergy))
			}
		}
	})
}
