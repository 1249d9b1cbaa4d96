package masonry

import (
	"slices"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/statics/touch"
)

// spares reports whether a carved block's hole is clear of one of its parent's bonds, or is only a nick in it.
func (b *Block) spares(bond *statics.Bond) bool {
	const nickShare = 0.05 // of the bond's area
	if side := fmath.Cbrt(b.Nick); side > 0 && side*side < nickShare*bond.Section.Area {
		return true
	}
	joint := geom.BoxOf(bond.Section.Outline(nil)...).Padded(touch.Gap(b.Solid) + bond.Mortar.Reach)
	return !b.Hole.Moved(b.Pose).Overlaps(joint)
}

// Succeed returns a copy of an island in which a carved block stands for one of the parts, and which shares
// its bonds. It returns nil if its hole reaches a bond.
func Succeed(island *statics.Island, part int32, heir Block) *statics.Island {
	if heir.Foundation {
		return nil
	}
	for i := range island.Bonds {
		if bond := &island.Bonds[i]; (bond.A == part || bond.B == part) && !heir.spares(bond) {
			return nil
		}
	}
	next, lighter := *island, heir.part()
	next.Parts = slices.Clone(island.Parts)
	p := &next.Parts[part]
	p.Key, p.Mass, p.Centre, p.Inertia = lighter.Key, lighter.Mass, lighter.Centre, lighter.Inertia
	return &next
}

// handOnSpared gives a carved block the bonds of its parent that its hole is clear of, as they are. So a hole costs
// no measuring unless it is at a joint. Children are the blocks that each replaced key has become.
func (s *site) handOnSpared(children map[uint64][]int) {
	island := s.island
	if !slices.ContainsFunc(s.blocks, func(b Block) bool { return b.Hole != nil }) {
		return
	}
	const unchanged = -1
	// heirOf returns the block that keeps one end of a bond, if the bond is spared.
	heirOf := func(key uint64, part int32, bond *statics.Bond) (heir int, spared bool) {
		blocks, replaced := children[key]
		if !replaced {
			return unchanged, true
		}
		if len(blocks) == 0 || s.blocks[blocks[0]].Hole == nil || s.blocks[blocks[0]].Foundation != (part == statics.Ground) {
			return 0, false
		}
		return blocks[0], s.blocks[blocks[0]].spares(bond)
	}
	type handover struct {
		bond *statics.Bond
		keys [2]uint64
		a, b int
	}
	var spared []handover
	reached := map[[2]uint64]bool{} // two blocks may share several bonds, and are measured as a pair
	for i := range island.Bonds {
		bond := &island.Bonds[i]
		keys := island.Keys(bond)
		a, firstSpared := heirOf(keys[0], bond.A, bond)
		b, secondSpared := heirOf(keys[1], bond.B, bond)
		switch {
		case !firstSpared || !secondSpared:
			reached[keys] = true
		case a != unchanged || b != unchanged:
			spared = append(spared, handover{bond, keys, a, b})
		}
	}
	for _, h := range spared {
		if reached[h.keys] {
			continue
		}
		if h.a != unchanged {
			h.bond.A = s.parts[h.a]
		}
		if h.b != unchanged {
			if h.bond.B = s.parts[h.b]; h.bond.B == statics.Ground {
				h.bond.Foundation = s.blocks[h.b].Key
			}
		}
	}
}
