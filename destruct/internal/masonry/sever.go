package masonry

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/statics"
)

// Faces that touch may be this far apart, so a bond that is this near a blade lies in its path.
const (
	kerfShare  = 0.05  // of its larger part's radius
	widestKerf = 0.025 // m
)

// Sever cracks the bonds that lie in a blade's plane and in front of its limits. The faces still bear on each other where both
// sides stand without them, as in an arch. The other bonds are lost, and Sever returns the corners of those.
func Sever(island *statics.Island, plane geom.Plane, limits []geom.Plane) (parted []geom.Vec) {
	severed := make([]bool, len(island.Bonds))
	var forest sets.Forest
	forest.Reset(len(island.Parts) + 1)
	ground := int32(len(island.Parts))
	second := func(bond *statics.Bond) int32 {
		if bond.B == statics.Ground {
			return ground
		}
		return bond.B
	}
	for i := range island.Bonds {
		bond := &island.Bonds[i]
		if !island.Live(bond) {
			continue
		}
		severed[i] = liesIn(island, bond, plane, limits)
		if !severed[i] {
			forest.Join(bond.A, second(bond))
		}
	}
	for i := range island.Bonds {
		bond := &island.Bonds[i]
		switch {
		case !severed[i]:
		case forest.Root(bond.A) == forest.Root(second(bond)):
			bond.Condition = statics.Cracked
		default:
			bond.Condition = statics.Lost
			parted = bond.Section.Outline(parted)
		}
	}
	return parted
}

func liesIn(island *statics.Island, bond *statics.Bond, plane geom.Plane, limits []geom.Plane) bool {
	a, section := &island.Parts[bond.A], bond.Section
	radius := a.Radius()
	beyond := section.Centre.AddScaled(section.Normal, radius)
	if bond.B != statics.Ground {
		radius = max(radius, island.Parts[bond.B].Radius())
		beyond = island.Parts[bond.B].Centre
	}
	kerf := min(kerfShare*radius, widestKerf)
	strays := func(p geom.Vec) bool { return max(plane.Distance(p), -plane.Distance(p)) > kerf }
	if strays(section.Centre) || plane.Distance(a.Centre)*plane.Distance(beyond) > 0 {
		return false
	}
	excludes := func(limit geom.Plane) bool { return limit.Distance(section.Centre) < 0 }
	return !slices.ContainsFunc(limits, excludes) && !slices.ContainsFunc(section.Outline(nil), strays)
}
