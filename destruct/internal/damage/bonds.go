package damage

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
)

// A blow is over before statics can pass it on, so near where it lands, bonds fail by its energy.
const (
	// A bond resists with its full strength over a slip, in metres. Mortar that is stronger than lime, in Pa, is more brittle.
	longestSlip, shortestSlip, lime = 0.02, 0.005, 2e5

	leastSpeed = 2  // m/s; a part that a blow can't give this is only jarred, even with no mortar
	mostKnocks = 64 // parts that one blow knocks out

	blowShare = 0.4 // of a blow's energy that goes to the bonds
)

// blow is energy that arrives at a point of a structure.
type blow struct {
	point  geom.Vec
	energy float64 // J
	mass   float64 // kg of what strikes; a light thing passes little of its energy to heavy parts
}

// spendable returns the energy that can go to free some mass.
func (b blow) spendable(freed float64) float64 { return blowShare * b.energy / (1 + freed/b.mass) }

// moves reports whether the blow is worth following into a part of some mass.
func (b blow) moves(mass float64) bool { return b.spendable(mass) > mass*leastSpeed*leastSpeed/2 }

// toughness returns the joules that it takes to tear a bond.
func toughness(bond *statics.Bond) float64 {
	if bond.Condition != statics.Intact {
		return 0
	}
	m := bond.Mortar
	strength := min((m.Tension+m.Shear)/2, m.Compression)
	return geom.Clamp(longestSlip*math.Sqrt(lime/strength), shortestSlip, longestSlip) * bond.Section.Area * strength / (1 + m.Brittleness)
}

// knockedOut returns the parts that a blow knocks out of an island that stands: the
// one that it strikes, and then its neighbours, nearest first, while the energy lasts.
func knockedOut(island *statics.Island, struck int32, blow blow) (freed []int32) {
	// The parts of a wall that are in reach are within a few of their own sizes.
	reach := math.Sqrt(mostKnocks) * island.Parts[struck].Radius()
	gap := func(part int32) float64 { return island.Parts[part].Centre.Sub(blow.point).Len2() }
	bondsOf := map[int32][]*statics.Bond{}
	for i := range island.Bonds {
		bond := &island.Bonds[i]
		for _, part := range [2]int32{bond.A, bond.B} {
			if part == struck || part != statics.Ground && gap(part) < reach*reach {
				bondsOf[part] = append(bondsOf[part], bond)
			}
		}
	}
	var spent, mass float64
	for next := []int32{struck}; len(next) > 0 && len(freed) < mostKnocks; {
		part := slices.MinFunc(next, func(a, b int32) int { return cmp.Compare(gap(a), gap(b)) })
		next = slices.DeleteFunc(next, func(other int32) bool { return other == part })
		mass += island.Parts[part].Mass
		for _, bond := range bondsOf[part] {
			other := bond.A + bond.B - part
			if slices.Contains(freed, other) {
				continue
			}
			spent += toughness(bond)
			if bondsOf[other] != nil {
				next = append(next, other)
			}
		}
		spent += float64(island.Parts[part].Mass * leastSpeed * leastSpeed / 2)
		if spent > blow.spendable(mass/float64(len(freed)+1)) {
			break
		}
		freed = append(freed, part)
	}
	return freed
}

// grades are the sizes of lump that a falling island breaks into, coarsest first.
var grades = [...]struct {
	size float64 // in radii of the struck part; zero for single parts
	cost float64 // how much dearer than its toughness a bond is, for all that is ground up and scattered along with it
	span float64 // how much farther than the finest this grade reaches
}{{14, 2, 8}, {6, 6, 3}, {0, 16, 1}}

// torn returns the bonds of a falling island that a blow, in the island's coordinates,
// pays for: all of those near it, and farther off only those between ever larger lumps. A coarse one frees no single parts.
func torn(island *statics.Island, struck int32, blow blow, coarse bool) (bonds []int32) {
	type candidate struct {
		bond       int32
		rank, cost float64
	}
	radius, energy := island.Parts[struck].Radius(), blow.spendable(island.Parts[struck].Mass)
	candidates := make([]candidate, 0, len(island.Bonds))
	for i := range island.Bonds {
		bond := &island.Bonds[i]
		if bond.Condition != statics.Intact {
			continue
		}
		a, b := &island.Parts[bond.A], &island.Parts[bond.B]
		grade := 0
		for grades[grade].size > 0 && lumpOf(a.Centre, grades[grade].size*radius) == lumpOf(b.Centre, grades[grade].size*radius) {
			grade++
		}
		if coarse && grades[grade].size == 0 {
			continue
		}
		rank := bond.Section.Centre.Sub(blow.point).Len() / grades[grade].span
		candidates = append(candidates, candidate{int32(i), rank, float64(grades[grade].cost*toughness(bond)) + min(a.Mass, b.Mass)})
	}
	// The reach is found by bisection, which is far quicker than sorting for a tower.
	affords := func(reach float64) bool {
		spent := 0.0
		for _, c := range candidates {
			if c.rank < reach {
				spent += c.cost
			}
		}
		return spent <= energy
	}
	low, high := 0.0, float64(math.Sqrt(mostKnocks)*radius)
	for range 8 {
		if middle := (low + high) / 2; affords(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	for _, c := range candidates {
		if c.rank < low {
			bonds = append(bonds, c.bond)
		}
	}
	return bonds
}

// lumpOf names the cell of a grid that holds a point. The grid is askew, so that cracks step through courses as they do in masonry.
func lumpOf(p geom.Vec, size float64) geom.Vec {
	askew := geom.Mat{X: geom.V(0.8, -0.48, 0.36), Y: geom.V(0.6, 0.64, -0.48), Z: geom.V(0, 0.6, 0.8)}
	p = askew.Apply(p).Scale(1 / size)
	return geom.V(math.Floor(p.X), math.Floor(p.Y), math.Floor(p.Z))
}
