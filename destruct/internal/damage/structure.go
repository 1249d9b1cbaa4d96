package damage

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/destruct/internal/structure"
	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	blowsPerStep    = 3   // that one assembly takes; the hardest come first
	gentlestLanding = 0.7 // m/s, over the whole of its mass, that can tear a falling assembly

	// The solver stops a body as if nothing could break. If something does, the body gets back this share of what it lost.
	followThrough = 1 - structure.PassedOn
)

// partHit is a collision with a part of a structure, in the world.
type partHit struct {
	blow
	part, by *store.Body
	way      geom.Vec // into the part
	speed    float64
}

// TearStructures passes the last step's landings and hardest collisions on to the bonds that they are near.
func (s *System) TearStructures(landings []structure.Landing) {
	s.brokeThrough = s.brokeThrough[:0]
	for _, landing := range landings {
		s.crumbleLanded(landing)
	}
	taken := map[int]int{}
	for _, hit := range s.partHits() {
		assembly := s.Structures.Assembly(hit.part)
		if assembly == 0 || taken[assembly] == blowsPerStep {
			continue
		}
		taken[assembly]++
		if !hit.part.Carried() {
			s.strikeStanding(hit)
		} else if s.crumble(hit.part, hit.blow, s.Room <= 0 && !isTheGames(hit.by)) {
			s.breakThrough(hit.by)
		}
	}
}

// partHits returns the last step's, the hardest first.
func (s *System) partHits() (hits []partHit) {
	for _, impact := range s.Bodies.Physics.Impacts() {
		pair := s.Bodies.InImpact(impact)
		for side, b := range pair {
			other := pair[1-side]
			// What stops a falling assembly is a landing, which goes by its whole loss of speed.
			if s.Structures.Assembly(b) == 0 || other == nil || b.Carried() && (other.Fixed || other.Carried()) {
				continue
			}
			speed := max(float64(impact.Speed)-b.Cushion-other.Cushion, 0)
			hits = append(hits, partHit{
				part: b, by: s.Bodies.Carrier(other), way: geom.From(impact.Normal).Scale(float64(2*side - 1)), speed: speed,
				blow: blow{geom.From(impact.Point), store.ImpactEnergy(impact, speed), float64(impact.Mass)},
			})
		}
	}
	slices.SortStableFunc(hits, func(a, b partHit) int { return cmp.Compare(b.energy, a.energy) })
	return hits
}

// holes reports whether a blow will go through a part, and so spare its bonds.
func (s *System) holes(part *store.Body, energy float64) bool {
	return s.breakable(part) && isWall(part) && takesHole(part, energy)
}

// strikeStanding knocks out the parts that a collision pays for. If there are none, the whole assembly takes its impulse.
func (s *System) strikeStanding(hit partHit) {
	if s.holes(hit.part, hit.energy) {
		return
	}
	impulse := hit.mass * hit.speed
	freed := s.knockOut(hit.part, hit.blow)
	if len(freed) == 0 {
		s.Structures.Jolt(hit.part, hit.point, hit.way.Scale(impulse))
		return
	}
	s.breakThrough(hit.by)
	// The parts share what the striker doesn't get back, and the nearest go fastest.
	nearness := func(b *store.Body) float64 {
		return 1 / (1 + b.Rigid().Centre().Sub(hit.point).Len()/float64(b.Size()))
	}
	var mass float64
	for _, b := range freed {
		mass += float64(nearness(b) * float64(b.Mass.Total))
	}
	speed := min(structure.PassedOn*impulse/mass, hit.speed)
	for _, b := range freed {
		s.Bodies.Accelerate(b, dynamics.Motion{Velocity: hit.way.Scale(speed * nearness(b))})
	}
}

// knockOut sets loose the parts that a blow frees from an assembly that stands, and returns them.
func (s *System) knockOut(struck *store.Body, b blow) (freed []*store.Body) {
	if !b.moves(float64(struck.Mass.Total)) || s.holes(struck, b.energy) {
		return nil
	}
	assembly := s.Structures.Assembly(struck)
	island, index := s.Structures.Island(struck)
	for _, at := range knockedOut(island, index, b) {
		part := s.Bodies.Find(store.ID(island.Parts[at].Key))
		if s.Structures.Assembly(part) == assembly {
			s.Structures.Detach(part)
			s.Bodies.Report(store.Cracked, part)
			freed = append(freed, part)
		}
	}
	return freed
}

// crumble tears the bonds that a blow pays for in an assembly that falls, and reports whether that parts it.
func (s *System) crumble(struck *store.Body, b blow, coarse bool) bool {
	if !b.moves(float64(struck.Mass.Total)) {
		return false
	}
	island, index := s.Structures.Island(struck)
	if coarse && len(island.Parts) <= structure.LargestLump {
		return false
	}
	b.point = s.Bodies.Carrier(struck).Frame().Local(b.point)
	bonds := torn(island, index, b, coarse)
	return len(bonds) > 0 && s.Structures.Tear(struck, bonds)
}

// crumbleLanded crumbles a falling assembly where it has been stopped, with the energy that the stop took.
func (s *System) crumbleLanded(landing structure.Landing) {
	energy, mass := landing.Compound.Rigid().Energy(landing.Stop), float64(landing.Compound.Mass.Total)
	if energy < mass*gentlestLanding*gentlestLanding/2 {
		return
	}
	points, parted := hardest(s.Structures.ContactsOn(landing.Compound), blowsPerStep), false
	for _, l := range points {
		parted = s.crumble(s.Bodies.Find(l.Part), blow{l.Point, energy / float64(len(points)), mass}, s.Room <= 0) || parted
	}
	if parted {
		s.breakThrough(landing.Compound)
	}
}

// hardest returns the largest of some loads, each on a part of its own, and leaves out those that are far smaller.
func hardest(loads []structure.Load, most int) (chosen []structure.Load) {
	slices.SortStableFunc(loads, func(a, b structure.Load) int { return cmp.Compare(b.Force.Len2(), a.Force.Len2()) })
	for _, l := range loads {
		if len(chosen) == most || l.Force.Len() < loads[0].Force.Len()/4 {
			break
		}
		if !slices.ContainsFunc(chosen, func(other structure.Load) bool { return other.Part == l.Part }) {
			chosen = append(chosen, l)
		}
	}
	return chosen
}

// breakThrough gives a body back some of the motion that it lost in the last step, and spares it from breaking by that.
func (s *System) breakThrough(b *store.Body) {
	if b.Fixed || slices.Contains(s.brokeThrough, b.ID) {
		return
	}
	s.brokeThrough = append(s.brokeThrough, b.ID)
	lost := dynamics.Motion{Velocity: geom.From(b.Previous.Velocity.Sub(b.State.Velocity)), Spin: geom.From(b.Previous.Spin.Sub(b.State.Spin))}
	s.Bodies.Accelerate(b, lost.Scale(followThrough))
}
