package masonry

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/surface/contact"
)

// tieSteps are the shares of the reach across which ties are tried in turn. Parts that touch
// are always tied, and a wider gap only for what has no other way to a foundation.
var tieSteps = [...]float64{1.0 / 64, 1.0 / 16, 1.0 / 4, 1}

// BuildArt is [Build] for blocks that were placed by eye. Each has a mortar of its own, and a
// bond has the weaker. Those that would fall are tied to whatever is nearest, within a reach.
func BuildArt(blocks []Block, mortars []statics.Mortar, reach float64, ground Ground) []*statics.Island {
	s := site{island: new(statics.Island), ground: ground}
	for _, block := range blocks {
		s.add(block)
	}
	mixes := mixes{}
	for step, share := range tieSteps {
		gap, boxes := float64(share*reach), slices.Clone(s.boxes)
		for i := range boxes {
			boxes[i] = boxes[i].Padded(float64(gap / 2))
		}
		group, founded := s.groups()
		if step > 0 && !slices.ContainsFunc(group, func(g int32) bool { return g != founded }) {
			break
		}
		s.joints = s.joints[:0]
		for _, pair := range contact.Pairs(boxes) {
			if a, b := int(pair[0]), int(pair[1]); group[a] != group[b] {
				s.propose(mixes.joint(a, b, mortars[a], mortars[b], gap))
			}
		}
		for i := range blocks {
			if ground != nil && group[i] != founded && blocks[i].nears(ground, gap) {
				s.propose(mixes.joint(i, onTerrain, mortars[i], mortars[i], gap))
			}
		}
		s.bond()
	}
	return statics.Split(s.island.Parts, s.island.Bonds)
}

// groups returns a number for each block, which those that are bonded together share, and that of all that has a foundation.
func (s *site) groups() (group []int32, founded int32) {
	var forest sets.Forest
	forest.Reset(len(s.island.Parts) + 1)
	node := func(part int32) int32 {
		if part == statics.Ground {
			return int32(len(s.island.Parts))
		}
		return part
	}
	for i := range s.island.Bonds {
		forest.Join(s.island.Bonds[i].A, node(s.island.Bonds[i].B))
	}
	for _, part := range s.parts {
		group = append(group, forest.Root(node(part)))
	}
	return group, forest.Root(node(statics.Ground))
}

// mixes lets bonds share the mortars that are equal.
type mixes map[statics.Mortar]*statics.Mortar

// joint returns one that has the weaker of two mortars in each respect.
func (m mixes) joint(a, b int, first, second statics.Mortar, reach float64) joint {
	mix := statics.Mortar{
		Tension: min(first.Tension, second.Tension), Shear: min(first.Shear, second.Shear), Compression: min(first.Compression, second.Compression),
		Friction: math.Sqrt(first.Friction * second.Friction), Reach: reach,
	}
	if m[mix] == nil {
		m[mix] = &mix
	}
	return joint{a: a, b: b, mortar: m[mix]}
}
