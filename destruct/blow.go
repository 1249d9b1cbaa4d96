package destruct

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/masonry"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
)

const (
	blowTime     = 0.03 // s over which a structure takes up a blow's impulse
	blowsPerStep = 3    // that one assembly takes; the hardest come first
	steadyJerk   = 40   // m/s³ at which the support of what falls may change; anything quicker is a jolt, and goes by its energy
	// The solver stops a body as if nothing could break. If something does, the body gets back this share of what it lost.
	followThrough = 0.7
)

// blow is a collision with a part of a structure, in the world.
type blow struct {
	part, from *body
	masonry.Blow
	way   geom.Vec // into the part
	speed float64
}

func (b *body) rigidBefore() dynamics.Body {
	return dynamics.Body{State: b.previous, Mass: b.mass, Fixed: b.fixed}
}

// bearImpacts passes the hardest of the last step's collisions on to the bonds that they land near.
func (w *World) bearImpacts() {
	var blows []blow
	for _, impact := range w.bodies.physics.Impacts() {
		pair := w.bodies.partsIn(impact)
		for side, b := range pair {
			other := pair[1-side]
			// What stops a falling assembly is a landing, which goes by its whole loss of speed.
			if w.structures.of(b) == nil || other == nil || b.carried() && (other.fixed || other.carried()) {
				continue
			}
			speed := max(float64(impact.Speed)-b.cushion-other.cushion, 0)
			blows = append(blows, blow{
				part: b, from: w.bodies.moverOf(other), way: geom.From(impact.Normal).Scale(float64(2*side - 1)), speed: speed,
				Blow: masonry.Blow{Point: geom.From(impact.Point), Energy: energyOf(impact, speed), Mass: float64(impact.Mass)},
			})
		}
	}
	slices.SortStableFunc(blows, func(a, b blow) int { return cmp.Compare(b.Energy, a.Energy) })
	taken := map[*assembly]int{}
	for _, blow := range blows {
		a := w.structures.of(blow.part)
		if a == nil || taken[a] == blowsPerStep {
			continue
		}
		taken[a]++
		if !blow.part.carried() {
			w.strikeStanding(a, blow)
		} else if w.crumble(a, blow.part, blow.Blow) {
			w.followThrough(blow.from)
		}
	}
}

// isHoled reports whether a blow will go through a part, and so spare its bonds.
func (w *World) isHoled(part *body, energy float64) bool {
	return w.breakable(part) && part.isWall() && part.takesHole(energy)
}

// strikeStanding knocks out the parts that a blow pays for. If there are none, the whole assembly takes its impulse.
func (w *World) strikeStanding(a *assembly, blow blow) {
	if w.isHoled(blow.part, blow.Energy) {
		return
	}
	impulse := blow.Mass * blow.speed
	freed := w.knockOut(a, blow.part, blow.Blow)
	if len(freed) == 0 {
		w.jar(a, blow.part, blow.Point, blow.way.Scale(impulse))
		return
	}
	w.followThrough(blow.from)
	// The parts share what the striker doesn't get back, and the nearest go fastest.
	nearness := func(b *body) float64 { return 1 / (1 + b.rigid().Centre().Sub(blow.Point).Len()/float64(b.size())) }
	var mass float64
	for _, b := range freed {
		mass += nearness(b) * float64(b.mass.Total)
	}
	speed := min((1-followThrough)*impulse/mass, blow.speed)
	for _, b := range freed {
		w.accelerate(b, dynamics.Motion{Velocity: blow.way.Scale(speed * nearness(b))})
	}
}

// jar loads an assembly that stands with an impulse, for one round.
func (w *World) jar(a *assembly, part *body, point, impulse geom.Vec) {
	const mostBlows = 64 // between two rounds
	force := impulse.Scale(1 / blowTime)
	if force.Len() > noticedShare*w.gravity.Len()*float64(part.mass.Total) && len(a.blows) < mostBlows {
		a.blows = append(slices.Clip(a.blows), load{part.id, point, force})
	}
}

// passOn gives what some blows have broken off the speed that they would have given it.
func (w *World) passOn(blows []load, from *body) {
	const fastest = 3 // m/s, since the striker's own speed is no longer known
	for _, blow := range blows {
		if b := w.bodies.find(blow.part); b != nil && !b.fixed && from == nil {
			mover := w.bodies.moverOf(b)
			push := mover.rigid().Response(blow.force.Scale((1-followThrough)*blowTime), blow.point)
			w.accelerate(mover, push.Scale(min(1, fastest/push.At(blow.point.Sub(mover.rigid().Centre())).Velocity.Len())))
		}
	}
}

// locate returns the island that has a part, and its index there.
func (a *assembly) locate(part *body) (island, index int32) {
	if len(a.islands) == 1 {
		return 0, part.index
	}
	for i, island := range a.islands {
		if at := slices.IndexFunc(island.Parts, func(p statics.Part) bool { return p.Key == part.id.key() }); at >= 0 {
			return int32(i), int32(at)
		}
	}
	return 0, 0
}

// knockOut sets loose the parts that a blow frees from an assembly that stands, and returns them.
func (w *World) knockOut(a *assembly, struck *body, blow masonry.Blow) (freed []*body) {
	if !blow.Moves(float64(struck.mass.Total)) || w.isHoled(struck, blow.Energy) {
		return nil
	}
	at, index := a.locate(struck)
	island := a.islands[at]
	for _, part := range masonry.Knock(island, index, blow) {
		b := w.bodyOfKey(island.Parts[part].Key)
		if w.structures.of(b) == a {
			w.detach(b)
			w.events.add(w.eventOf(Cracked, b))
			freed = append(freed, b)
		}
	}
	return freed
}

// crumble tears the bonds that a blow pays for in an assembly that falls, and reports whether there were any.
func (w *World) crumble(a *assembly, struck *body, blow masonry.Blow) bool {
	if !blow.Moves(float64(struck.mass.Total)) {
		return false
	}
	frame := w.frameOf(a)
	blow.Point = frame.Local(blow.Point)
	at, index := a.locate(struck)
	torn := masonry.Crumble(a.islands[at], index, blow)
	if len(torn) == 0 {
		return false
	}
	island := a.islands[at].Clone()
	for _, i := range torn {
		bond := &island.Bonds[i]
		bond.Condition = statics.Cracked
		w.reportFailure(bond, island.Keys(bond), frame)
	}
	remains := island.Split()
	a.islands = slices.Concat(a.islands[:at], remains, a.islands[at+1:])
	a.job, a.unsettled = 0, true // a round that is under way is of bonds that are no longer so
	a.changed = a.changed || len(remains) > 1
	return len(remains) > 1
}

// followThrough gives a body back some of the motion that it lost in the last step, and spares it from breaking by that.
func (w *World) followThrough(b *body) {
	if b.fixed || b.spared == w.clock.steps {
		return
	}
	b.spared = w.clock.steps
	lost := dynamics.Motion{Velocity: geom.From(b.previous.Velocity.Sub(b.state.Velocity)), Spin: geom.From(b.previous.Spin.Sub(b.state.Spin))}
	w.accelerate(b, lost.Scale(followThrough))
}

// land crumbles a falling assembly where it has been stopped, with the energy that the stop took.
// No one collision tells that: a tower that lands on rubble meets only things that are far lighter than itself.
func (w *World) land(a *assembly, c *body, dt float64) {
	if len(a.loads) == 0 || c.phase == fading {
		c.support = geom.Vec{}
		return
	}
	stop := dynamics.Motion{
		Velocity: geom.From(c.state.Velocity.Sub(c.previous.Velocity)).AddScaled(w.gravity, -dt),
		Spin:     geom.From(c.state.Spin.Sub(c.previous.Spin)),
	}
	points := hardestLoads(a.loads, blowsPerStep)
	change := stop.Velocity.Scale(1 / dt).Sub(c.support)
	c.support = c.support.AddScaled(change, min(1, steadyJerk*dt/change.Len()))
	balance(a.loads, c.support.Scale(float64(c.mass.Total)))
	const gentlest = 0.7 // m/s, over the whole of its mass
	energy, mass := c.rigid().Energy(stop), float64(c.mass.Total)
	if energy < mass*gentlest*gentlest/2 {
		return
	}
	broke := false
	for _, l := range points {
		blow := masonry.Blow{Point: l.point, Energy: energy / float64(len(points)), Mass: mass}
		broke = w.crumble(a, w.bodies.find(l.part), blow) || broke
	}
	if broke {
		w.followThrough(c)
	}
}

// balance makes some contacts add up to a whole. That adds their friction, which the physics doesn't report, and takes out their jolts.
func balance(loads []load, whole geom.Vec) {
	var sum float64
	for _, l := range loads {
		whole = whole.Sub(l.force)
		sum += l.force.Len()
	}
	for i := range loads {
		loads[i].force = loads[i].force.AddScaled(whole, loads[i].force.Len()/sum)
	}
}

// hardestLoads returns the largest of some loads, each on a part of its own, and leaves out those that are far smaller.
func hardestLoads(loads []load, most int) (hardest []load) {
	loads = slices.Clone(loads)
	slices.SortStableFunc(loads, func(a, b load) int { return cmp.Compare(b.force.Len2(), a.force.Len2()) })
	for _, l := range loads {
		if len(hardest) == most || l.force.Len() < loads[0].force.Len()/4 {
			break
		}
		if !slices.ContainsFunc(hardest, func(other load) bool { return other.part == l.part }) {
			hardest = append(hardest, l)
		}
	}
	return hardest
}

// blastStructures frees the parts that an explosion pays for, so that it can then throw them. It reports whether there were any.
func (w *World) blastStructures(exposures []*exposure) (freed bool) {
	var assemblies []*assembly
	taken := map[*assembly]*exposure{}
	for _, e := range exposures {
		a := w.structures.of(e.part)
		if a == nil {
			continue
		}
		if taken[a] == nil {
			assemblies = append(assemblies, a)
			taken[a] = &exposure{distance: math.Inf(1)}
		}
		taken[a].absorb(e)
	}
	for _, a := range assemblies {
		e := taken[a]
		blow := masonry.Blow{Point: e.nearest, Energy: (1 - blastPushShare) * e.energy, Mass: math.Inf(1)}
		if e.part.carried() {
			freed = w.crumble(a, e.part, blow) || freed
		} else {
			freed = len(w.knockOut(a, e.part, blow)) > 0 || freed
		}
	}
	w.regroup()
	return freed
}
