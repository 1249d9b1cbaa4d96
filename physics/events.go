package physics

import (
	"cmp"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/sensor"
	"github.com/sunder/sunder/physics/internal/tuning"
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
	for id, m := range w.solver.StruckManifolds {
		c := w.contacts.At(id)
		a, b := w.bodies.At(c.Bodies[0]), w.bodies.At(c.Bodies[1])
		var mean collide.Point
		force := 0.0
		for j := range m.Count {
			if p := &m.Points[j]; p.MeanForce > 0 && p.Approach(m, a, b) > tuning.ImpactSpeed {
				share := float64(p.MeanForce)
				mean.FromA, mean.FromB = mean.FromA.AddScaled(p.FromA, share), mean.FromB.AddScaled(p.FromB, share)
				force += share
			}
		}
		if force == 0 {
			continue
		}
		mean.FromA, mean.FromB = mean.FromA.Scale(1/force), mean.FromB.Scale(1/force)
		_, restitution := w.contacts.Coefficients(id, a, b)
		impact := Impact{
			A: BodyID{a.ID}, B: BodyID{b.ID}, BeforeA: stateOf(a), BeforeB: stateOf(b),
			Point:  a.Centre.Add(mean.FromA).AddScaled(a.Velocity, m.Arrival).Vec3(),
			Normal: m.Normal.Vec3(), Speed: float32(mean.Approach(m, a, b)),
			Mass:        float32(1 / (a.Yield(mean.FromA, m.Normal) + b.Yield(mean.FromB, m.Normal))),
			Restitution: float32(restitution), Delay: float32(m.Arrival),
		}
		impact.PartA, impact.PartB = w.partsOf(c)
		if impact.A.id.Index > impact.B.id.Index {
			impact.A, impact.B, impact.BeforeA, impact.BeforeB = impact.B, impact.A, impact.BeforeB, impact.BeforeA
			impact.PartA, impact.PartB = impact.PartB, impact.PartA
			impact.Normal = fmath.Scale(impact.Normal, -1)
		}
		w.impacts = append(w.impacts, impact)
	}
	slices.SortFunc(w.impacts, func(x, y Impact) int {
		return cmp.Or(int(x.A.id.Index-y.A.id.Index), int(x.B.id.Index-y.B.id.Index),
			cmp.Compare(y.Mass*y.Speed*y.Speed, x.Mass*x.Speed*x.Speed))
	})
	w.impacts = slices.CompactFunc(w.impacts, func(x, y Impact) bool { return x.A == y.A && x.B == y.B })
}

func (w *World) partsOf(c *contact.Contact) (partA, partB int) {
	return int(w.broad.At(c.Proxies[0]).Part.Source), int(w.broad.At(c.Proxies[1]).Part.Source)
}

// Contacts yields each point at which an awake body bore a load in the last
// step. Adding or removing bodies during the loop is safe, but may skip some.
func (w *World) Contacts() iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		var loaded [tuning.MaxManifolds * collide.MaxPoints]Contact
		for c := range w.contacts.Touching {
			partA, partB := w.partsOf(c)
			count := 0
			for j := range c.Manifolds {
				m := &c.Manifolds[j]
				for i := range m.Count {
					if p := &m.Points[i]; p.MeanForce > 0 {
						loaded[count] = Contact{
							A: w.idOf(c.Bodies[0]), B: w.idOf(c.Bodies[1]), Point: w.bodies.At(c.Bodies[0]).ToWorld(p.OnA).Vec3(),
							Normal: m.Normal.Vec3(), Force: p.MeanForce, PartA: partA, PartB: partB,
						}
						count++
					}
				}
			}
			for _, found := range loaded[:count] {
				if !yield(found) {
					return
				}
			}
		}
	}
}

// Crossing is a body that began or ceased to overlap a sensor.
type Crossing struct {
	Sensor, Body BodyID
	Entered      bool // or else it left
}

// PartCrossing is a [Crossing] by one part of a [Compound], or by the whole of any other shape.
type PartCrossing struct {
	Crossing
	Part int // as in [Impact]
}

// Crossings returns how the overlaps that the last step ended with differ from those of the step before.
// So a body also leaves by being removed, disabled or filtered out, or when its sensor is, and an ID may be stale.
// The slice is the world's, and holds until the next step.
func (w *World) Crossings() []Crossing { return w.crossings }

// PartCrossings is [World.Crossings] with one for each part of a [Compound] that entered or left.
func (w *World) PartCrossings() []PartCrossing { return w.partCrossings }

// Sensed yields each part that was in a sensor when the last step ended, as the crossing that it entered by.
func (w *World) Sensed() iter.Seq[PartCrossing] {
	return func(yield func(PartCrossing) bool) {
		for _, o := range w.sensors.Inside() {
			if !yield(crossingOf(o, true)) {
				return
			}
		}
	}
}

func (w *World) recordCrossings() {
	w.sensors.Sense(&w.colliders[0], func(o sensor.Overlap, entered bool) {
		w.crossings = append(w.crossings, crossingOf(o, entered).Crossing)
	})
	w.sensors.ReportParts(func(o sensor.Overlap, entered bool) {
		w.partCrossings = append(w.partCrossings, crossingOf(o, entered))
	})
}

func crossingOf(o sensor.Overlap, entered bool) PartCrossing {
	return PartCrossing{Crossing{BodyID{o.Sensor}, BodyID{o.Body}, entered}, int(o.Part)}
}
