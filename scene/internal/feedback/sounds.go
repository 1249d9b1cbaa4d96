package feedback

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
)

const (
	mostSounds   = 24     // in one step; the ear can't tell more apart
	rumbleEnergy = 20_000 // J of blows in one step that shake the ground
	rollSteps    = 6      // between the sounds of rolling
	rollingSpeed = 0.3    // m/s
)

var soundKinds = map[destruct.EventKind]play.SoundKind{
	destruct.Severed: play.BiteSound, destruct.Slashed: play.DigSound, destruct.Shattered: play.BreakSound, destruct.Struck: play.StrikeSound,
	destruct.Dug: play.DigSound, destruct.Cratered: play.DigSound, destruct.Exploded: play.BlastSound,
}

// sound plays what a step's events sound like.
func sound(s *stage.Stage, events []destruct.Event, dt float32) {
	var strikes, others []play.Sound
	rumble := play.Sound{Kind: play.RumbleSound}
	for _, e := range events {
		kind, audible := soundKinds[e.Kind]
		if !audible {
			continue
		}
		heard := play.Sound{Kind: kind, Position: e.Point, Size: e.Size, Energy: float32(e.Energy), Speed: e.Speed}
		if e.Material != nil {
			heard.Material = e.Material.Name
		}
		if byWeapon(e) { // so sharp a blow rings only what is near it
			heard.Size, heard.Energy = min(heard.Size, 0.4), heard.Energy/10
		}
		if kind != play.StrikeSound || byWeapon(e) {
			others = append(others, heard)
		} else if piece, _ := s.World.Piece(e.Piece); !piece.Scenery { // the ground doesn't ring
			strikes = append(strikes, heard)
			merge(&rumble, heard)
		}
	}
	if rumble.Energy > rumbleEnergy {
		s.Play(rumble)
	}
	for _, sounds := range [][]play.Sound{others, strikes} {
		slices.SortStableFunc(sounds, func(a, b play.Sound) int { return cmp.Compare(b.Energy, a.Energy) })
		for _, heard := range sounds[:min(len(sounds), mostSounds/2)] {
			s.Play(heard)
		}
	}
	if dt > 0 && s.Steps%rollSteps == 0 {
		roll(s)
	}
}

// merge adds one sound's energy to another, which takes the place and the nature of whichever is louder.
func merge(into *play.Sound, part play.Sound) {
	total := into.Energy + part.Energy
	if part.Energy > into.Energy {
		part.Kind = into.Kind
		*into = part
	}
	into.Energy = total
}

// roll plays one sound for all the pieces that move while they touch something.
func roll(s *stage.Stage) {
	rolling, counted := play.Sound{Kind: play.RollSound}, map[destruct.ID]bool{}
	for contact := range s.World.Contacts() {
		for _, id := range [2]destruct.ID{contact.A, contact.B} {
			if counted[id] {
				continue
			}
			counted[id] = true
			piece, _ := s.World.Piece(id)
			if speed := fmath.Len(piece.Velocity); speed > rollingSpeed && !piece.Fixed && !piece.Alive {
				low, high := piece.Mesh.Bounds()
				merge(&rolling, play.Sound{
					Material: piece.Material.Name, Position: contact.Point, Size: fmath.Len(high.Sub(low)), Speed: speed, Energy: float32(piece.Mass.Total * speed * speed / 2),
				})
			}
		}
	}
	if rolling.Energy > 0 {
		s.Play(rolling)
	}
}
