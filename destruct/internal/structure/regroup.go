package structure

import (
	"slices"

	"github.com/sunder/sunder/destruct/internal/blade"
	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/masonry"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/slicer"
)

// Regroup brings the assemblies up to date with all that has been noted. One that stands may wait for its round to land.
func (s *System) Regroup() {
	replacements, strokes := s.replacements, s.strokes
	s.replacements, s.strokes = nil, nil
	s.regroupStanding(replacements, strokes)
	var stale []*assembly
	for a := range s.all() {
		if a.changed || len(a.strokes)+len(a.dug) > 0 {
			stale = append(stale, a)
		}
	}
	for _, a := range stale {
		switch {
		case a.compound != 0:
			own := slices.DeleteFunc(slices.Clone(replacements), func(r replacement) bool { return r.assembly != a.number })
			s.rebuild([]*assembly{a}, own, nil)
		case a.job == 0:
			s.digUnder(a)
			if a.changed || len(a.strokes) > 0 {
				s.rebuild([]*assembly{a}, nil, nil)
			}
		}
	}
}

// regroupStanding rebuilds together all that stands and has had a part or a foundation replaced, since a foundation's children may join several.
func (s *System) regroupStanding(replacements []replacement, strokes []*blade.Stroke) {
	replacements = slices.DeleteFunc(slices.Clone(replacements), func(r replacement) bool {
		return r.assembly != 0 && s.assemblies[r.assembly-1].compound != 0
	})
	if len(replacements) == 0 {
		return
	}
	var standing []*assembly
	for a := range s.all() {
		if a.compound != 0 || !a.isTouchedBy(replacements) {
			continue
		}
		if round, running := s.jobs.Take(a.job); running {
			s.Land(round)
		}
		standing = append(standing, a)
	}
	s.rebuild(standing, replacements, strokes)
}

func (a *assembly) isTouchedBy(replacements []replacement) bool {
	foundations := map[uint64]bool{}
	for _, r := range replacements {
		if r.assembly == a.number {
			return true
		}
		if r.assembly == 0 {
			foundations[uint64(r.whole)] = true
		}
	}
	stands := func(bond statics.Bond) bool { return bond.B == statics.Ground && foundations[bond.Foundation] }
	return len(foundations) > 0 && slices.ContainsFunc(a.islands, func(island *statics.Island) bool { return slices.ContainsFunc(island.Bonds, stands) })
}

func (s *System) digUnder(a *assembly) {
	if len(a.dug) == 0 {
		return
	}
	a.islands = slices.Clone(a.islands)
	for i, island := range a.islands {
		if changed := masonry.Undermine(island, a.dug, s.findBlock, s.terrain()); changed != nil {
			a.islands[i], a.changed = changed, true
		}
	}
	a.dug = nil
}

// rebuild replaces one falling assembly, or any number that stand, with those that their parts now make.
func (s *System) rebuild(old []*assembly, replacements []replacement, strokes []*blade.Stroke) {
	var islands []*statics.Island
	var blows []Load
	var from *origin
	strokes = slices.Clip(strokes)
	for _, a := range old {
		s.digUnder(a)
		islands = append(islands, a.islands...)
		blows = append(blows, a.dealt...)
		strokes = append(strokes, a.strokes...)
		if compound := s.bodies.Find(a.compound); compound != nil {
			from = &origin{compound, a.support}
		}
	}
	island := masonry.Merge(islands)
	s.inherit(island, replacements)
	for i := range island.Parts {
		island.Parts[i].Gone = !s.Bonded(s.bodies.Find(store.ID(island.Parts[i].Key)))
	}
	var parting *blade.Stroke
	var rim []geom.Vec
	for _, stroke := range strokes {
		if parted := masonry.Sever(island, stroke.Plane, stroke.Limits); len(parted) > 0 {
			parting, rim = stroke, parted
		}
	}
	for _, a := range old {
		s.dissolve(a)
	}
	falling := s.group(island.Split(), from)
	if parting != nil {
		s.pushApart(falling, parting, rim, from)
	}
	if from == nil {
		s.passOn(blows)
	}
}

func (s *System) inherit(island *statics.Island, replacements []replacement) {
	if len(replacements) == 0 {
		return
	}
	replaced := make([]masonry.Replacement, len(replacements))
	for i, r := range replacements {
		replaced[i] = masonry.Replacement{Key: uint64(r.whole), Seam: r.seam}
		for _, id := range r.children {
			replaced[i].Children = append(replaced[i].Children, blockOf(s.bodies.Find(id)))
		}
	}
	masonry.Inherit(island, replaced, s.findBlock, s.terrain())
}

// pushApart moves the bodies that a stroke has freed. Rim is the outline of the bonds that it took, in the structure's coordinates.
func (s *System) pushApart(falling []*store.Body, stroke *blade.Stroke, rim []geom.Vec, from *origin) {
	if from != nil {
		stroke = stroke.Within(from.Frame().Inverse())
	}
	push := stroke.Push(stroke.Plane)
	var parts []dynamics.Body
	var sides []slicer.Side
	for _, b := range falling {
		side := slicer.Back
		if stroke.Plane.Distance(b.Rigid().Centre()) > 0 {
			side = slicer.Front
		}
		parts, sides = append(parts, b.Rigid()), append(sides, side)
	}
	if from == nil {
		parts, sides = append(parts, dynamics.Body{Fixed: true}), append(sides, slicer.Both)
	}
	if len(parts) < 2 {
		return
	}
	motions := dynamics.Parting(parts, sides, push)
	for i, b := range falling {
		if from == nil && b.Role == store.Compound {
			if tipping, onStump := dynamics.Tipping(b.Rigid(), rim, push, s.bodies.Gravity); onStump {
				motions[i] = tipping
			}
		}
		s.bodies.Accelerate(b, motions[i])
	}
}

// passOn gives what some jolts have broken off the speed that they would have given it.
func (s *System) passOn(jolts []Load) {
	const fastest = 3 // m/s, since the striker's own speed is no longer known
	for _, jolt := range jolts {
		if b := s.bodies.Find(jolt.Part); b != nil && !b.Fixed {
			b = s.bodies.Carrier(b)
			push := b.Rigid().Response(jolt.Force.Scale(PassedOn*joltTime), jolt.Point)
			speed := push.At(jolt.Point.Sub(b.Rigid().Centre())).Velocity.Len()
			s.bodies.Accelerate(b, push.Scale(min(1, fastest/speed)))
		}
	}
}
