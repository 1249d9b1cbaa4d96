package scene

import "github.com/sunder/sunder/terrain"

// Preview is land for the renderer to polygonise by itself and draw in place of
// the ground. It follows changing settings faster than the real ground can, but nothing collides with it.
type Preview struct {
	Land terrain.Land
	Grid terrain.Grid
}
