package prop

import "github.com/sunder/sunder/physics"

// MostCarvedHulls is how many a piece may be fitted with, whatever its prop allows, so that large holes stay open.
const MostCarvedHulls = 48

// CarvedHulls returns how many hulls a piece may have in place of those of some shape.
func (t *Traits) CarvedHulls(g *Geometry, present *physics.Shape) int {
	return max(t.hullsFor(g.Size(), WholeDetail), min(present.PartCount(), MostCarvedHulls))
}
