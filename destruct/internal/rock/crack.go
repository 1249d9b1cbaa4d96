package rock

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/terrain"
)

// cracks returns a layer of samples, one thick, that parts some islands from each other and from the rest.
func (g *graph) cracks(fallen []*statics.Island) (cleared []index) {
	for i, island := range fallen {
		for _, part := range island.Parts {
			g.nodes[part.Key].group = i + 1
		}
	}
	// The nodes on each side of a crack trade samples, so that it doesn't follow the faces of their blocks.
	groups := map[index]int{}
	var near []index
	for _, n := range g.free {
		if !slices.ContainsFunc(g.touches(n), func(t touch) bool { return t.other.group != n.group }) {
			continue
		}
		for local := range n.samples.all() {
			at := plus(times(n.block.at, g.side()), local)
			near, groups[at] = append(near, at), n.group
			if other := g.nodeAt(g.strayed(at)); other != nil {
				groups[at] = other.group
			}
		}
	}
	for _, at := range near {
		parts := func(face index) bool {
			next := plus(at, face)
			if group, isNear := groups[next]; isNear {
				return group < groups[at] // only one of the two need go
			}
			return g.solid(next) && g.nodeAt(next).group != groups[at]
		}
		if slices.ContainsFunc(faces[:], parts) {
			cleared = append(cleared, at)
		}
	}
	return cleared
}

// strayed returns a sample that is up to about half a block from another, in a direction that changes smoothly.
func (g *graph) strayed(at index) index {
	p := mgl32.Vec3{float32(at[0]), float32(at[1]), float32(at[2])}
	for axis := range at {
		noise := terrain.Noise{Seed: uint64(axis), Frequency: 0.4 / float32(g.side()), Octaves: 1}
		at[axis] += int(math.Round(float64(terrain.At(noise, p)) * float64(g.side()) * 0.8))
	}
	return at
}
