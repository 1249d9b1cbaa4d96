package structure

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/masonry"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/system/task"
)

// Art says how to bond parts that nobody engineered.
type Art struct {
	MortarOf func(*store.Body) statics.Mortar
	Reach    float64 // m across which parts that would fall are tied
	Margin   float64 // how many times their weight, and that of all that lies on them, they must bear
}

// BuildArt is [System.Build], with each bond and each beam made as strong as it must be for the whole to stand.
func (s *System) BuildArt(parts []*store.Body, art Art) {
	s.build(parts, art.Reach, func(bodies []*store.Body, blocks []masonry.Block) []*statics.Island {
		mortars, site := make([]statics.Mortar, len(bodies)), geom.EmptyBox()
		for i, b := range bodies {
			mortars[i] = art.MortarOf(b)
			if !b.Fixed {
				site = site.Union(reachOf(b))
			}
		}
		islands := masonry.BuildArt(blocks, mortars, art.Reach, s.terrain())
		weights, beams := s.weightsOn(bodies, site), make([][]statics.Beam, len(islands))
		task.For(len(islands), func(i int) {
			if island := islands[i]; island.Grounded {
				loading := s.deadLoad(island, weights)
				island.Strengthen(loading, art.Margin)
				beams[i] = island.Beams(loading)
			}
		})
		for i := range beams {
			for _, beam := range beams[i] {
				// Nothing else has the traits of a part that is only being added.
				if material := &s.bodies.Find(store.ID(beam.Key)).Material; material.Strength > 0 {
					material.Strength = max(material.Strength, art.Margin*beam.Stress)
				}
			}
		}
		return islands
	})
}

func (s *System) deadLoad(island *statics.Island, weights map[store.ID][]Load) statics.Loading {
	loading := statics.Loading{Gravity: s.bodies.Gravity}
	for i := range island.Parts {
		for _, l := range weights[store.ID(island.Parts[i].Key)] {
			loading.Loads = append(loading.Loads, statics.Load{Part: int32(i), Point: l.Point, Force: l.Force})
		}
	}
	return loading
}

// weightsOn gives the weight of each loose body over a site, and of all that is stacked on it, to the new parts that it lies on.
func (s *System) weightsOn(parts []*store.Body, site geom.Box) map[store.ID][]Load {
	const (
		sink   = 0.03 // m by which a body is lowered, to find what it lies on
		uneven = 2    // times an even share that a part may take, since it is not yet known how the body will rest
	)
	weights := make(map[store.ID][]Load, len(parts))
	for _, b := range parts {
		weights[b.ID] = nil
	}
	isNew := func(b *store.Body) bool {
		_, found := weights[b.ID]
		return found
	}
	down := s.bodies.Gravity.Unit()
	depth := func(b *store.Body) float64 { return b.Rigid().Centre().Dot(down) }
	loose := slices.DeleteFunc(s.within(site.Swept(down.Scale(-site.Size().Len()))), func(b *store.Body) bool {
		return b == nil || b.Fixed || b.Role != store.Prop || isNew(b)
	})
	slices.SortStableFunc(loose, func(a, b *store.Body) int { return cmp.Compare(depth(a), depth(b)) })
	stacked := map[*store.Body]float64{} // kg
	for _, b := range loose {
		var supports []*store.Body
		for _, handle := range s.bodies.Physics.Overlap(b.Shape, geom.From(b.State.Position).AddScaled(down, sink).Vec3(), b.State.Rotation) {
			if other := s.bodies.Of(handle); other != nil && (other.Fixed || isNew(other) || depth(other) > depth(b)) {
				supports = append(supports, other)
			}
		}
		mass := float64(b.Mass.Total) + stacked[b]
		for _, other := range supports {
			share := mass / float64(len(supports))
			if !isNew(other) {
				stacked[other] += share
				continue
			}
			own, under := reachOf(b), reachOf(other)
			middle := own.Min.Max(under.Min).Lerp(own.Max.Min(under.Max), 0.5)
			weights[other.ID] = append(weights[other.ID], Load{other.ID, middle, s.bodies.Gravity.Scale(min(uneven*share, mass))})
		}
	}
	return weights
}
