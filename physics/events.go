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
		var loaded loadedPoints
		for c := range w.contacts.Touching {
			for _, point := range w.appendLoaded(loaded[:0], c) {
				if !yield(point) {
					return
				}
			}
		}
	}
}

// ContactsOf yields those of [World.Contacts] that one body has, and takes no time for the others. The loop must not change the world.
func (w *World) ContactsOf(id BodyID) iter.Seq[Contact] {
	return func(yield func(Contact) bool) {
		b := w.bodies.Find(id.id)
		if b == nil {
			return
		}
		var loaded loadedPoints
		for c := range w.contacts.TouchingOf(b) {
			for _, point := range w.appendLoaded(loaded[:0], c) {
				if !yield(point) {
					return
				}
			}
		}
	}
}

// Pairs yields the bodies that touched, or nearly did, in the last step, and of which one is awake. A pair comes once for each
// two of its parts that touch. It is much quicker than [World.Contacts], as it reads no points. The loop must not change the world.
func (w *World) Pairs() iter.Seq2[BodyID, BodyID] {
	return func(yield func(a, b BodyID) bool) {
		for pair := range w.contacts.TouchingBodies {
			if !yield(w.idOf(pair[0]), w.idOf(pair[1])) {
				return
			}
		}
	}
}

// loadedPoints has room for all the points of two parts.
type loadedPoints [tuning.MaxManifolds * collide.MaxPoints]Contact

func (w *World) appendLoaded(points []Contact, c *contact.Contact) []Contact {
	point := Contact{A: w.idOf(c.Bodies[0]), B: w.idOf(c.Bodies[1])}
	point.PartA, point.PartB = w.partsOf(c)
	for j := range c.Manifolds {
		m := &c.Manifolds[j]
		for i := range m.Count {
			if p := &m.Points[i]; p.MeanForce > 0 {
				point.Point, point.Normal, point.Force = w.bodies.At(c.Bodies[0]).ToWorld(p.OnA).Vec3(), m.Normal.Vec3(), p.MeanForce
				points = append(points, point)
			}
		}
	}
	return points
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
