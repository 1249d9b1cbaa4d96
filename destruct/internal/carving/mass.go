package carving

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

// weigh returns the geometry of what is left of a prop, the heaviest first, and as yet with no shapes.
func weigh(whole *store.Body, left []slicer.Piece) (pieces []*prop.Geometry) {
	if len(left) == 1 {
		if taken, small := difference(whole, left[0].Mesh); small {
			return []*prop.Geometry{whole.Weighing(left[0].Mesh, less(whole.Mass, taken, whole.Material.Density))}
		}
	}
	var total float64
	for _, piece := range left {
		g := whole.Measure(piece.Mesh)
		pieces, total = append(pieces, g), total+float64(g.Mass.Total)
	}
	slices.SortStableFunc(pieces, func(a, b *prop.Geometry) int { return cmp.Compare(b.Mass.Total, a.Mass.Total) })
	// The mass of an open mesh is an estimate, which the whole may not have had, and which a hole may raise.
	kept := min(total/float64(whole.Mesh.Mass(float32(whole.Material.Density)).Total), 1)
	prop.ShareMass(float32(kept*float64(whole.Mass.Total)), pieces)
	return pieces
}

// difference returns the moments of what a solid has lost, about its centre of mass, from only the patches that have changed.
// It returns false unless those are few, and the loss is slight enough for rounding not to matter.
func difference(whole *store.Body, left *mesh.Mesh) (taken poly.Moments, small bool) {
	const patchShare, massShare = 0.25, 0.01
	before, after := poly.SolidOf(whole.Mesh).Patches, poly.SolidOf(left).Patches
	if (*poly.Mesh[mesh.Material])(whole.Mesh).IsOpen() || 2*len(after) <= len(before) {
		return taken, false
	}
	var gone []*poly.Patch
	for _, patch := range before { // those that stay keep their order, ahead of the new ones
		if len(after) > 0 && after[0] == patch {
			after = after[1:]
		} else {
			gone = append(gone, patch)
		}
	}
	if float64(len(gone)) > patchShare*float64(len(before)) {
		return taken, false
	}
	centre := geom.From(whole.Mass.Centre)
	old, made := poly.SolidMoments(gone, centre), poly.SolidMoments(after, centre)
	taken = poly.Moments{Origin: centre, Zeroth: old.Zeroth - made.Zeroth, First: old.First.Sub(made.First), Second: old.Second.Add(made.Second.Scale(-1))}
	return taken, taken.Zeroth >= 0 && taken.Zeroth*whole.Material.Density < massShare*float64(whole.Mass.Total)
}

// less returns a mass without some matter, whose moments are about its centre.
func less(whole mesh.Mass, taken poly.Moments, density float64) mesh.Mass {
	total := float64(whole.Total) - float64(density*taken.Zeroth)
	shift := taken.First.Scale(-density / total)
	// What goes is the second moment of the matter, and that of the rest about the old centre.
	second := taken.Second.Scale(density).Add(geom.Outer(shift, shift).Scale(total))
	trace := second.Trace()
	inertia := geom.FromMat(whole.Inertia).Add(second).Add(geom.Diagonal(-trace, -trace, -trace))
	return mesh.Mass{Total: float32(total), Centre: taken.Origin.Add(shift).Vec3(), Inertia: inertia.Mat3()}
}
