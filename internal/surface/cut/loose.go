package cut

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Bodies shares out the shells of a solid as a cut would: a cavity stays with the solid around it, and if
// they may touch, shells that do stay together. MaxPieces is as in a [Grouping].
func Bodies(solid *poly.Solid, mayTouch bool, maxPieces int) []poly.Solid {
	var w separator
	w.packer.SeamCount = solid.SeamCount
	w.collectShells(&sidedPatches{list: solid.Patches, sides: slices.Repeat([]uint8{front}, len(solid.Patches))})
	if b := &w.bodies; len(b.shells) > 1 {
		// Everything lies far in front of this blade.
		blade := Blade{Plane: geom.Plane{Offset: -math.MaxFloat32}, Slack: poly.Tolerance(solid.Box)}
		if mayTouch {
			b.joinTouching(blade)
		}
		b.joinNested(blade, solid.Open)
		if mayTouch && !solid.Open {
			b.joinSlivers(blade.Slack, false)
		}
		if maxPieces >= 2 {
			b.joinNeighbours(maxPieces)
		}
	}
	var solids []poly.Solid
	for _, piece := range w.assemble(solid.Traits, true) {
		solids = append(solids, piece.Solid)
	}
	return solids
}
