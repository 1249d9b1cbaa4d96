package physics

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/sensor"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Contact is a point where two bodies pressed on each other in the last step.
type Contact struct {
	A, B         BodyID
	PartA, PartB int        // as in [Impact]
	Point        mgl32.Vec3 // in the world
	Normal       mgl32.Vec3 // from A to B
	Force        float32    // along Normal, averaged over the step, N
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
