// Package player has the player's tools: the blade, the throwing arm, the grip, the brush and the legs.
package player

import (
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/weapons"
	"github.com/sunder/sunder/slicer"
)

// Settings are the player's choices, which last from scene to scene and through undo.
type Settings struct {
	Tier       slicer.Tier
	Projectile int
	BrushSize  int
}

// Valid reports whether settings from a save are ones that a player can choose.
func (s Settings) Valid() bool {
	return s.Tier >= slicer.Auto && s.Tier <= slicer.BonesFirst && s.Projectile >= 0 && s.Projectile < len(projectiles()) &&
		s.BrushSize >= smallestBrush && s.BrushSize <= largestBrush
}

// Tools returns the player's tools for a stage, with the weapons.
func Tools(s *stage.Stage, settings *Settings) []stage.System {
	walker := newLegs(s)
	return []stage.System{
		&blade{stage: s, settings: settings}, &arm{stage: s, settings: settings}, &grip{stage: s}, &brush{stage: s, settings: settings},
		walker, weapons.New(s, walker.walker),
	}
}
