package physics

import (
	"cmp"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Impact is a collision in the last step. It took ½·Mass·Speed²·(1−Restitution²) of energy.
type Impact struct {
	A, B         BodyID
	PartA, PartB int        // of a [Compound]: the index among the parts that it was given; otherwise 0
	Point        mgl32.Vec3 // in the world, where they met; a fast body was up to a step away before
	Normal       mgl32.Vec3 // from A to B
	Speed        float32    // of the approach along Normal, before the solver ran, m/s
	Mass         float32    // the pair's effective mass at Point along Normal, kg
	Restitution  float32
	Delay        float32 // from the start of the step until they met, s

	BeforeA, BeforeB State // as the step found them
}

// Contact is a point where two bodies pressed on each other in the last step.
type Contact struct {
	A, B         BodyID
	PartA, PartB int        // as in [Impact]
	Point        mgl32.Vec3 // in the world
	Normal       mgl32.Vec3 // from A to B
	Force        float32    // along Normal, averaged over the step, N
}

// Impacts returns the last step's collisions above 1 m/s: the hardest for each
// pair of bodies. The slice is the world's, and holds until the next step.
func (w *World) Impacts() []Impact { return w.impacts }

// recordImpacts must run while the bodies still have their old states.
func (w *World) recordImpacts() {
	for i := range w.solver.links {
		l := &w.solver.links[i]
		if !l.struck {
			continue
		}
		a, b, m := w.bodies.at(l.bodies[0]), w.bodies.at(l.bodies[1]), l.manifold
		var mean point
		force := 0.0
		for j := range m.count {
			if p := &m.points[j]; p.meanForce > 0 && p.approach(m, a, b) > impactSpeed {
				share := float64(p.meanForce)
				mean.fromA, mean.fromB = mean.fromA.AddScaled(p.fromA, share), mean.fromB.AddScaled(p.fromB, share)
				force += share
			}
		}
		if force == 0 {
			continue
		}
		mean.fromA, mean.fromB = mean.fromA.Scale(1/force), mean.fromB.Scale(1/force)
		impact := Impact{
			A: w.idOf(l.bodies[0]), B: w.idOf(l.bodies[1]), BeforeA: a.state(), BeforeB: b.state(),
			Point:  a.centre.Add(mean.fromA).AddScaled(a.velocity, m.arrival).Vec3(),
			Normal: m.normal.Vec3(), Speed: float32(mean.approach(m, a, b)),
			Mass:        float32(1 / (a.yield(mean.fromA, m.normal) + b.yield(mean.fromB, m.normal))),
			Restitution: float32(max(a.restitution, b.restitution)), Delay: float32(m.arrival),
		}
		impact.PartA, impact.PartB = w.partsOf(w.contacts.at(l.contact))
		if impact.A.index > impact.B.index {
			impact.A, impact.B, impact.BeforeA, impact.BeforeB = impact.B, impact.A, impact.BeforeB, impact.BeforeA
			impact.PartA, impact.PartB = impact.PartB, impact.PartA
			impact.Normal = impact.Normal.Mul(-1)
		}
		w.impacts = append(w.impacts, impact)
	}
	slices.SortFunc(w.impacts, func(x, y Impact) int {
		return cmp.Or(int(x.A.index-y.A.index), int(x.B.index-y.B.index),
			cmp.Compare(y.Mass*y.Speed*y.Speed, x.Mass*x.Speed*x.Speed))
	})
	w.impacts = slices.CompactFunc(w.impacts, func(x, y Impact) bool { return x.A == y.A && x.B == y.B })
}

func (w *World) partsOf(c *contact) (partA, partB int) {
	return int(w.proxies.at(c.proxies[0]).part.source), int(w.proxies.at(c.proxies[1]).part.source)
}

// yield returns the speed that a unit impulse gives the point where it acts, along its direction.
func (b *body) yield(offset, direction geom.Vec) float64 {
	arm := offset.Cross(direction)
	return b.invMassBetween(direction, direction) + arm.Dot(b.invInertia.Apply(arm))
}

// Contacts yields each point at which an awake body bore a load in the last
// step. Adding or removing bodies during the loop is safe, but may skip some.
func (w *World) Contacts() iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		var loaded [maxManifolds * maxPoints]Contact
		for slot := range len(w.active) {
			if slot >= len(w.active) {
				return // the caller has removed a body
			}
			if w.watches[slot].manifolds == 0 {
				continue
			}
			c := w.contacts.at(w.active[slot])
			partA, partB := w.partsOf(c)
			count := 0
			for j := range c.manifolds {
				m := &c.manifolds[j]
				for i := range m.count {
					if p := &m.points[i]; p.meanForce > 0 {
						loaded[count] = Contact{
							A: w.idOf(c.bodies[0]), B: w.idOf(c.bodies[1]), Point: w.bodies.at(c.bodies[0]).toWorld(p.onA).Vec3(),
							Normal: m.normal.Vec3(), Force: p.meanForce, PartA: partA, PartB: partB,
						}
						count++
					}
				}
			}
			for _, contact := range loaded[:count] {
				if !yield(contact) {
					return
				}
			}
		}
	}
}
