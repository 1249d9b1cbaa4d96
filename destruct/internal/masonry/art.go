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

// footingShare is the share of the reach across which any part is tied to a foundation.
// Walls often stop short of the ground, and would otherwise hang from a doorstep.
const footingShare = 0.5

// artBrittleness makes up for the bonds' number and size. Each part is pushed into many others, and all that is buried counts as bonded.
const artBrittleness = 7

// artSite is a site whose blocks each have a mortar.
type artSite struct {
	site
	mortars []statics.Mortar
	mixes   map[statics.Mortar]*statics.Mortar // so that bonds share those that are equal
}

// BuildArt is [Build] for blocks that were placed by eye. Each has a mortar of its own, and a
// bond has the weaker. Those that would fall are tied to whatever is nearest, within a reach.
func BuildArt(blocks []Block, mortars []statics.Mortar, reach float64, ground Ground) []*statics.Island {
	s := artSite{site{island: new(statics.Island), ground: ground}, mortars, map[statics.Mortar]*statics.Mortar{}}
	for _, block := range blocks {
		s.add(block)
	}
	for step, share := range tieSteps {
		group, founded := s.groups()
		if step > 0 && !slices.ContainsFunc(group, func(g int32) bool { return g != founded }) {
			break
		}
		s.tie(share*reach, func(a, b int) bool {
			return b == onTerrain && group[a] != founded || b != onTerrain && group[a] != group[b]
		})
	}
	footed := make([]bool, len(s.island.Parts))
	for _, bond := range s.island.Bonds {
		footed[bond.A] = footed[bond.A] || bond.B == statics.Ground
	}
	s.tie(footingShare*reach, func(a, b int) bool { return (b == onTerrain || blocks[b].Foundation) && !footed[s.parts[a]] })
	return statics.Split(s.island.Parts, s.island.Bonds)
}

// tie bonds the pairs that are wanted and within a gap of each other. The first of each is a part.
func (s *artSite) tie(gap float64, wanted func(a, b int) bool) {
	s.joints = s.joints[:0]
	boxes := slices.Clone(s.boxes)
	for i := range boxes {
		boxes[i] = boxes[i].Padded(float64(gap / 2))
	}
	for _, pair := range contact.Pairs(boxes) {
		a, b := int(pair[0]), int(pair[1])
		if s.blocks[a].Foundation {
			a, b = b, a
		}
		if !s.blocks[a].Foundation && wanted(a, b) {
			s.propose(joint{a: a, b: b, mortar: s.mix(s.mortars[a], s.mortars[b], gap)})
		}
	}
	for i := range s.blocks {
		if block := &s.blocks[i]; s.ground != nil && !block.Foundation && wanted(i, onTerrain) && block.nears(s.ground, gap) {
			s.propose(joint{a: i, b: onTerrain, mortar: s.mix(s.mortars[i], s.mortars[i], gap)})
		}
	}
	s.bond()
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

// mix returns the weaker of two mortars in each respect.
func (s *artSite) mix(first, second statics.Mortar, reach float64) *statics.Mortar {
	mix := statics.Mortar{
		Tension: min(first.Tension, second.Tension), Shear: min(first.Shear, second.Shear), Compression: min(first.Compression, second.Compression),
		Friction: math.Sqrt(first.Friction * second.Friction), Brittleness: artBrittleness, Reach: reach,
	}
	if s.mixes[mix] == nil {
		s.mixes[mix] = &mix
	}
	return s.mixes[mix]
}
