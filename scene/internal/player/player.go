// Package player has the player's tools: the blade, the throwing arm, the grip, the brush and the legs.
package player

import (
	"io"

	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/slicer"
)

// Settings are the player's choices, which last from scene to scene and through undo.
type Settings struct {
	Tier       slicer.Tier
	projectile int
	brushSize  int
}

// Tools returns the player's tools for a stage.
func Tools(s *stage.Stage, settings *Settings) []stage.System {
	return []stage.System{
		&blade{stage: s, settings: settings}, &arm{stage: s, settings: settings}, &grip{stage: s}, &brush{stage: s, settings: settings},
		&legs{stage: s},
	}
}

// inHand is embedded by tools. What the player is in the middle of is no part of the scene: it isn't hashed, and undo ends it.
type inHand struct{}

func (inHand) Hash(io.Writer) {}
