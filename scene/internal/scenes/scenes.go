// Package scenes holds the demo's scenes. Each registers itself with package stage, so a new one touches no other file.
package scenes

import "github.com/sunder/sunder/fracture"

var (
	glass, ceramic, ice, steel = fracture.Glass(), fracture.Ceramic(), fracture.Ice(), fracture.Steel()
	stone, wood, melon         = fracture.Stone().Rough(), fracture.Wood().Rough(), fracture.Melon().Rough()
)
