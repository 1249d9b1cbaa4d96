// Package statics works out whether rigid parts that are bonded face to face stand, and which bonds fail if not.
//
// Each bond is elastic, with the stiffness of its true section, so a sliver draws a sliver of the load. One that is
// overstressed cracks, and then bears only compression and friction, as in Heyman's "The stone skeleton" (1966). A cracked
// joint that can't be kept within those limits is lost. Units are metres, kilograms and seconds.
//
// Everything is a pure function of its inputs, and runs on the caller's goroutine.
package statics

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
)

// Part is a rigid body, in the coordinates of its structure.
type Part struct {
	Key     uint64 // the caller's name for it
	Mass    float64
	Centre  geom.Vec
	Inertia geom.Mat // about Centre
	Gone    bool     // [Split] leaves it out, with its bonds

	shift, turn geom.Vec // how the last round moved it, from which the next one starts
}

// Island is parts that bonds hold together. Parts that share only the ground are different islands.
// Any number of goroutines may read one; to change one that is shared, change a [Island.Clone].
type Island struct {
	Parts    []Part
	Bonds    []Bond
	Grounded bool

	history history
}

// history is what an island's rounds remember.
type history struct {
	energy  float64 // of the last round's forces, had every bond been whole
	retries int     // rounds in a row that didn't converge
	waited  int     // rounds since a bond last cracked
	pace    int     // rounds in which bonds have failed since it last rested
}

// Clone returns a copy that shares only sections and mortars.
func (s *Island) Clone() *Island {
	clone := *s
	clone.Parts, clone.Bonds = slices.Clone(s.Parts), slices.Clone(s.Bonds)
	return &clone
}

// Keys returns the keys of a bond's parts. The second is its foundation's if it is to the ground.
func (s *Island) Keys(b *Bond) [2]uint64 {
	if b.B == Ground {
		return [2]uint64{s.Parts[b.A].Key, b.Foundation}
	}
	return [2]uint64{s.Parts[b.A].Key, s.Parts[b.B].Key}
}

// Live reports whether [Split] would keep a bond.
func (s *Island) Live(b *Bond) bool {
	return b.Condition != Lost && !s.Parts[b.A].Gone && (b.B == Ground || !s.Parts[b.B].Gone)
}

// Split is the package's [Split] for an island whose bonds have failed. Its larger remains keep the pace of its collapse.
func (s *Island) Split() []*Island {
	islands := Split(s.Parts, s.Bonds)
	for _, island := range islands {
		if island.Grounded == s.Grounded && 4*len(island.Parts) > len(s.Parts) {
			island.history = s.history
		}
	}
	return islands
}

// Split sorts parts into islands, in the order of their first parts. Cracked joints hold parts together only while
// those stand on the ground: what falls, falls apart along its cracks.
func Split(parts []Part, bonds []Bond) []*Island {
	var forest sets.Forest
	forest.Reset(len(parts))
	live := (&Island{Parts: parts}).Live
	for i := range bonds {
		if b := &bonds[i]; live(b) && b.B != Ground {
			forest.Join(b.A, b.B)
		}
	}
	grounded := make([]bool, len(parts))
	for i := range bonds {
		if b := &bonds[i]; live(b) && b.B == Ground {
			grounded[forest.Root(b.A)] = true
		}
	}
	for i := range parts {
		grounded[i] = grounded[forest.Root(int32(i))]
	}
	if slices.Contains(grounded, false) {
		forest.Reset(len(parts))
		for i := range bonds {
			if b := &bonds[i]; live(b) && b.B != Ground && (b.Condition == Intact || grounded[b.A]) {
				forest.Join(b.A, b.B)
			}
		}
	}

	count := forest.Number()
	partCount, bondCount := make([]int, count), make([]int, count)
	for i := range parts {
		partCount[forest[i]]++
	}
	for i := range bonds {
		bondCount[forest[bonds[i].A]]++
	}
	islands := make([]*Island, count)
	index := make([]int32, len(parts))
	for i := range parts {
		if parts[i].Gone {
			continue
		}
		n := forest[i]
		if islands[n] == nil {
			islands[n] = &Island{Parts: make([]Part, 0, partCount[n]), Bonds: make([]Bond, 0, bondCount[n]), Grounded: grounded[i]}
		}
		index[i] = int32(len(islands[n].Parts))
		islands[n].Parts = append(islands[n].Parts, parts[i])
	}
	for _, b := range bonds {
		if !live(&b) || b.B != Ground && forest[b.A] != forest[b.B] {
			continue
		}
		island := islands[forest[b.A]]
		b.A = index[b.A]
		if b.B != Ground {
			b.B = index[b.B]
		}
		island.Bonds = append(island.Bonds, b)
	}
	return slices.DeleteFunc(islands, func(island *Island) bool { return island == nil })
}

// Mass returns the island's total mass, its centre, and its inertia about that.
func (s *Island) Mass() (total float64, centre geom.Vec, inertia geom.Mat) {
	for i := range s.Parts {
		total += s.Parts[i].Mass
		centre = centre.AddScaled(s.Parts[i].Centre, s.Parts[i].Mass)
	}
	centre = centre.Scale(1 / total)
	for i := range s.Parts {
		p := &s.Parts[i]
		arm := p.Centre.Sub(centre)
		square := float64(arm.Len2() * p.Mass)
		inertia = inertia.Add(p.Inertia).Add(geom.Diagonal(square, square, square)).Add(geom.Outer(arm, arm.Scale(-p.Mass)))
	}
	return total, centre, inertia
}

// Radius returns the root mean square distance of the part's mass from its centre.
func (p *Part) Radius() float64 { return math.Sqrt(p.Inertia.Trace() / (2 * p.Mass)) }
