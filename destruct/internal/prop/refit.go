package prop

import "github.com/sunder/sunder/physics"

// MostCarvedHulls is how many a piece may be fitted with, whatever its prop allows, so that large holes stay open.
const MostCarvedHulls = 48

// Refit gives a piece the part that is its own of a larger one's shape, which may be nil, or else a few hulls of its own.
func (t *Traits) Refit(g *Geometry, larger *physics.Shape) {
	shape, good := larger.Fit(g.Mesh, max(t.hullsFor(g.Size(), WholeDetail), larger.PartCount()))
	g.Shape, g.LooseFit = shape, !good
}

// Redecompose returns hulls for a piece that owe nothing to those that it has. It is nil only if the piece is out of range.
func (t *Traits) Redecompose(g *Geometry) *physics.Shape {
	shape, _ := physics.Decompose(g.Mesh, max(t.hullsFor(g.Size(), WholeDetail), min(g.Shape.PartCount(), MostCarvedHulls)))
	return shape
}
