package physics

// These change what a body is while it keeps its ID.

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// SetEnabled takes a body out of steps and queries, or brings it back awake. Either way it wakes what it touches or holds.
// A disabled body keeps its ID and its state, which may still be set, and its joints, which hold nothing meanwhile.
func (w *World) SetEnabled(id BodyID, enabled bool) {
	b := w.find(id)
	if b == nil || b.disabled != enabled {
		return
	}
	if enabled {
		b.disabled = false
		w.enter(id.index)
	} else {
		w.withdraw(id.index)
		b.disabled = true
	}
}

// enter brings a body into the simulation, awake.
func (w *World) enter(index int32) {
	if !w.bodies.at(index).disabled {
		w.addProxies(index)
		w.wake(index)
		w.wakeJointed(index)
	}
}

// withdraw takes a body out of the simulation, and wakes what may have depended on it.
func (w *World) withdraw(index int32) {
	b := w.bodies.at(index)
	w.wake(index)
	w.wakeNeighbours(b)
	w.wakeJointed(index)
	w.removeProxies(b)
	if b.awake() {
		w.unlistAwake(b)
	}
	b.force, b.torque = geom.Vec{}, geom.Vec{}
}

// SetKind changes what moves a body, and wakes it and whatever it touches or holds. One that becomes static stops.
// One that becomes dynamic has the mass of its definition. An error changes nothing.
func (w *World) SetKind(id BodyID, kind Kind) error {
	b := w.find(id)
	if b == nil {
		return errNoBody
	}
	if b.kind == kind {
		return nil
	}
	trial := *b
	if err := trial.become(kind, b.shape, b.given); err != nil {
		return err
	}
	w.withdraw(id.index)
	b.takeForm(&trial)
	if kind == Static {
		b.stop()
	}
	w.anchorJoints(id.index)
	w.enter(id.index)
	return nil
}

// SetShape gives a body another shape and mass, which is read as [BodyDef.Mass] is. Its [State] and
// its joints stay, and if it sleeps it stays asleep. A static body wakes what it touched. An error changes nothing.
func (w *World) SetShape(id BodyID, shape *Shape, mass mesh.Mass) error {
	b := w.find(id)
	if b == nil {
		return errNoBody
	}
	trial := *b
	if err := trial.become(b.kind, shape, mass); err != nil {
		return err
	}
	if b.kind == Static || b.awake() {
		w.wakeNeighbours(b)
	} else {
		w.unpairedSleeper = true
	}
	w.removeProxies(b)
	b.takeForm(&trial)
	w.anchorJoints(id.index)
	if !b.disabled {
		w.addProxies(id.index)
	}
	return nil
}

// takeForm copies another body's kind, shape and mass, and keeps the shape's origin where it is.
func (b *body) takeForm(from *body) {
	b.centre = b.toWorld(from.localCentre)
	b.form = from.form
	b.turnTo(b.rotation)
}
