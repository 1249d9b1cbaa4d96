// Package rock works out where ground that has been edited breaks under its own weight.
//
// The rock that overhangs near an edit is divided into blocks, which package statics solves with the rock around them fixed.
// Rock is brittle: a bond that fails is lost. Everything is a pure function of its inputs.
package rock

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/terrain"
)

const (
	crushing      = 10   // times its strength that rock bears in compression
	naturalMargin = 1.25 // times the stress that it had before any edit that rock bears, if that is more than its strength
	precision     = 3e-3 // of the forces, with which bonds are rated
	mostRounds    = 32   // of statics; what has not fallen by then stands
)

// Material is what a layer weighs and bears.
type Material struct {
	Density, Friction float64
	Strength          float64 // Pa; zero bears any
}

// Site is ground in which some chunks have been edited.
type Site struct {
	Volume    *terrain.Volume `state:"required"`
	Chunks    [][3]int
	Materials []Material // for each layer, and then for the rock
	Gravity   geom.Vec
}

// Overhangs reports, quickly, whether any ground around some chunks could fall.
func Overhangs(v *terrain.Volume, chunks [][3]int) bool {
	for range newSamples(v).overhanging(chunks) {
		return true
	}
	return false
}

// Cracks returns the samples to clear so that what is overstressed falls, in any order.
func (s *Site) Cracks() [][3]int {
	ground := newSamples(s.Volume)
	g := explore(ground, slices.Collect(ground.overhanging(s.Chunks)))
	whole := g.island(s.Materials)
	loading := statics.Loading{Gravity: s.Gravity}
	if !slices.ContainsFunc(rated(whole, loading), func(b rating) bool { return b.ratio > 1 }) {
		return nil
	}
	s.spareWhatStood(g, whole, loading)
	return g.cracks(collapse(whole, loading))
}

// rating is how near a bond between two parts, given by their keys, is to failing.
type rating struct {
	keys  [2]uint64
	ratio float32
}

// rated solves a copy of all that stands.
func rated(whole *statics.Island, loading statics.Loading) (ratings []rating) {
	for _, island := range standing(whole.Split()) {
		island.Solve(loading, precision)
		island.Round(loading) // which rates the bonds
		for i := range island.Bonds {
			if b := &island.Bonds[i]; b.B != statics.Ground {
				ratings = append(ratings, rating{island.Keys(b), b.Ratio})
			}
		}
	}
	return ratings
}

// standing leaves out the rock that floated before any edit.
func standing(islands []*statics.Island) []*statics.Island {
	return slices.DeleteFunc(islands, func(island *statics.Island) bool { return !island.Grounded })
}

// spareWhatStood strengthens the rock that was overstressed before any edit. A field is not engineered, and what it makes must stand.
func (s *Site) spareWhatStood(g *graph, whole *statics.Island, loading statics.Loading) {
	before := g.before(newSamples(s.Volume.Untouched()))
	worst := map[index]float32{}
	for _, r := range rated(before.island(s.Materials), loading) {
		for _, key := range r.keys {
			at := before.nodes[key].block.at
			worst[at] = max(worst[at], r.ratio)
		}
	}
	for i := range whole.Bonds {
		b := &whole.Bonds[i]
		keys := whole.Keys(b)
		if scale := naturalMargin * float64(max(worst[g.nodes[keys[0]].block.at], worst[g.nodes[keys[1]].block.at])); scale > 1 {
			m := b.Mortar
			b.Mortar = &statics.Mortar{Tension: scale * m.Tension, Shear: scale * m.Shear, Compression: scale * m.Compression, Friction: scale * m.Friction}
		}
	}
}

// collapse lets bonds fail until what is left stands, and returns the islands that fall.
func collapse(whole *statics.Island, loading statics.Loading) (fallen []*statics.Island) {
	islands := standing(whole.Split())
	for round := 0; round < mostRounds && len(islands) > 0; round++ {
		var restless []*statics.Island
		for _, island := range islands {
			outcome := island.Round(loading)
			if outcome.Resting {
				continue
			}
			for i := range island.Bonds {
				if b := &island.Bonds[i]; b.Condition == statics.Cracked {
					b.Condition = statics.Lost
				}
			}
			for _, part := range island.Split() {
				if part.Grounded {
					restless = append(restless, part)
				} else {
					fallen = append(fallen, part)
				}
			}
		}
		islands = restless
	}
	return fallen
}

func (m Material) mortar() *statics.Mortar {
	strength := cmp.Or(m.Strength, math.Inf(1))
	return &statics.Mortar{Tension: strength, Shear: strength, Compression: crushing * strength, Friction: m.Friction}
}
