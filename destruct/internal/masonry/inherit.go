package masonry

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/statics/touch"
	"github.com/sunder/sunder/internal/surface/contact"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Replacement is a part or a foundation that has been cut, broken or taken away.
type Replacement struct {
	Key      uint64
	Children []Block // the pieces that are still in place
	// Seam joins the children to each other. They only bear on each other if it has no tension, and not even that if it has no compression.
	Seam *statics.Mortar
}

// Inherit changes an island so that each child has those of its parent's bonds that it touches.
// Find returns any other block by its key, or false if that has gone.
func Inherit(island *statics.Island, replacements []Replacement, find func(key uint64) (Block, bool), ground Ground) {
	s := site{island: island, ground: ground}
	children := map[uint64][]int{}
	for _, replacement := range replacements {
		children[replacement.Key] = s.addChildren(replacement)
	}
	s.handOnSpared(children)
	others := map[uint64][]int{Terrain: {onTerrain}}
	blocksOf := func(key uint64, part int32) []int {
		if blocks, replaced := children[key]; replaced {
			return blocks
		}
		if others[key] == nil {
			if block, found := find(key); found {
				others[key] = []int{s.include(block, part)}
			}
		}
		return others[key]
	}
	handed := map[[2]uint64]bool{} // two blocks may share several bonds
	for i := range island.Bonds {
		bond := &island.Bonds[i]
		keys := island.Keys(bond)
		_, first := children[keys[0]]
		_, second := children[keys[1]]
		if !first && !second || bond.Condition == statics.Lost {
			continue
		}
		if !handed[keys] {
			handed[keys] = true
			for _, a := range blocksOf(keys[0], bond.A) {
				for _, b := range blocksOf(keys[1], bond.B) {
					s.propose(joint{a: a, b: b, mortar: bond.Mortar, condition: bond.Condition})
				}
			}
		}
		bond.Condition = statics.Lost
	}
	for i := range island.Parts {
		if _, replaced := children[island.Parts[i].Key]; replaced {
			island.Parts[i].Gone = true
		}
	}
	s.joints = slices.DeleteFunc(s.joints, func(j joint) bool {
		return !j.siblings && j.b != onTerrain && (s.cutApart(j.a, j.b) || s.cutApart(j.b, j.a))
	})
	s.bond()
}

// cutApart reports whether one block is a piece of a cut, and another lies wholly beyond that.
// The two may be near enough to pass for touching, but a bond would join again what the blade has parted.
func (s *site) cutApart(piece, other int) bool {
	a, b := &s.blocks[piece], &s.blocks[other]
	if a.Cut.Normal == (geom.Vec{}) {
		return false
	}
	cut := a.Cut
	if cut.Distance(a.Centre()) > 0 {
		cut = cut.Flipped()
	}
	return b.isAhead(cut) && a.isAhead(cut.Flipped())
}

// isAhead reports whether none of a block is behind a plane, but for rounding.
func (b *Block) isAhead(plane geom.Plane) bool {
	local := geom.Plane{Normal: b.Pose.Rotation.Inverse().Rotate(plane.Normal), Offset: -plane.Distance(b.Pose.Position)}
	slack := 8 * poly.Tolerance(b.Solid.Box.With(b.Pose.Position))
	behind := func(p poly.Point) bool { return local.Distance(p.Vec()) < -slack }
	return !slices.ContainsFunc(b.Solid.Patches, func(patch *poly.Patch) bool {
		low, _ := local.Span(patch.Box)
		return low < -slack && slices.ContainsFunc(patch.Points, behind)
	})
}

// addChildren returns their indices in the site.
func (s *site) addChildren(replacement Replacement) (added []int) {
	first := len(s.blocks)
	for _, child := range replacement.Children {
		added = append(added, s.add(child))
	}
	if len(added) < 2 || replacement.Seam.Compression == 0 {
		return added
	}
	seam := joint{mortar: replacement.Seam, condition: statics.Cracked, siblings: true}
	if replacement.Seam.Tension > 0 {
		seam.condition = statics.Intact
	}
	for _, pair := range contact.Pairs(s.boxes[first:]) {
		seam.a, seam.b = first+int(pair[0]), first+int(pair[1])
		s.propose(seam)
	}
	return added
}

// Undermine measures again the bonds to terrain that has changed within some regions. It
// returns a copy of the island with the bonds that are left, or nil if they are as they were.
func Undermine(island *statics.Island, regions []geom.Box, find func(key uint64) (Block, bool), ground Ground) *statics.Island {
	onGround := func(bond *statics.Bond) bool { return bond.B == statics.Ground && bond.Foundation == Terrain }
	s := site{island: new(statics.Island), ground: ground}
	loss := map[int32]float64{} // for each part that is measured: the area that it has lost
	for i := range island.Bonds {
		bond := &island.Bonds[i]
		if !onGround(bond) {
			continue
		}
		_, measured := loss[bond.A]
		block, found := find(island.Parts[bond.A].Key)
		if measured || !found || !slices.ContainsFunc(regions, block.bounds().Overlaps) || ground != nil && touch.StillBuried(bond.Section, ground, touch.Gap(block.Solid)) {
			continue
		}
		loss[bond.A] = 0
		s.propose(joint{a: s.include(block, bond.A), b: onTerrain, mortar: bond.Mortar, condition: bond.Condition})
	}
	for i := range island.Bonds {
		bond := &island.Bonds[i]
		if _, measured := loss[bond.A]; measured && onGround(bond) {
			loss[bond.A] += bond.Section.Area
		}
	}
	s.bond()
	for _, bond := range s.island.Bonds {
		loss[bond.A] -= bond.Section.Area
	}
	const rounding = 1e-9 // m²
	undermined := func(bond statics.Bond) bool { return onGround(&bond) && loss[bond.A] > rounding }
	if !slices.ContainsFunc(island.Bonds, undermined) {
		return nil
	}
	changed := island.Clone()
	changed.Bonds = slices.DeleteFunc(changed.Bonds, undermined)
	for _, bond := range s.island.Bonds {
		if undermined(bond) {
			changed.Bonds = append(changed.Bonds, bond)
		}
	}
	return changed
}
