package physics

// These change what a body is while it keeps its ID.

import (
	"fmt"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
)

// SetState moves a body at once, and wakes it and whatever it touched. A static
// body ignores the velocities. A stale ID is an error that changes nothing.
func (w *World) SetState(id BodyID, state State) error {
	b := w.edit(id)
	if b == nil {
		return errNoBody
	}
	if err := state.check(); err != nil {
		return err
	}
	w.islands.WakeNeighbours(b)
	state.applyTo(b)
	w.place(b)
	w.joints.RecountTurns(b.ID.Index)
	if !b.Disabled {
		w.islands.Wake(b.ID.Index)
		w.islands.WakeJointed(b.ID.Index)
	}
	return nil
}

// Wake sets a sleeping body moving again, with all that it rests on or bears. Static and disabled bodies are ignored.
func (w *World) Wake(id BodyID) {
	if b := w.edit(id); b != nil {
		w.islands.Wake(b.ID.Index)
	}
}

// SetEnabled takes a body out of steps and queries, or brings it back awake. Either way it wakes what it touches or holds.
// A disabled body keeps its ID and its state, which may still be set, and its joints, which hold nothing meanwhile.
func (w *World) SetEnabled(id BodyID, enabled bool) {
	b := w.edit(id)
	if b == nil || b.Disabled != enabled {
		return
	}
	if enabled {
		b.Disabled = false
		w.enter(b)
	} else {
		w.withdraw(b)
		b.Disabled = true
	}
}

// enter brings a body into the simulation, awake.
func (w *World) enter(b *rigid.Body) {
	if !b.Disabled {
		w.addProxies(b)
		w.islands.Wake(b.ID.Index)
		w.islands.WakeJointed(b.ID.Index)
	}
}

// withdraw takes a body out of the simulation, and wakes what may have depended on it.
func (w *World) withdraw(b *rigid.Body) {
	w.islands.Wake(b.ID.Index)
	w.islands.WakeNeighbours(b)
	w.islands.WakeJointed(b.ID.Index)
	w.removeProxies(b)
	if b.Awake() {
		w.bodies.UnlistAwake(b)
	}
	b.Force, b.Torque = geom.Vec{}, geom.Vec{}
}

// SetKind changes what moves a body, and wakes it and whatever it touches or holds. One that becomes static stops.
// One that becomes dynamic has the mass of its definition. An error changes nothing.
func (w *World) SetKind(id BodyID, kind Kind) error {
	b := w.edit(id)
	if b == nil {
		return errNoBody
	}
	if b.Kind == rigid.Kind(kind) {
		return nil
	}
	trial := *b
	if err := trial.Become(rigid.Kind(kind), b.Shape, b.Given); err != nil {
		return err
	}
	w.withdraw(b)
	b.TakeForm(&trial)
	if kind == Static {
		b.Stop()
	}
	w.joints.Reanchor(b.ID.Index)
	w.enter(b)
	return nil
}

// SetShape gives a body another shape and mass, which is read as [BodyDef.Mass] is. Its [State] and
// its joints stay, and if it sleeps it stays asleep. A static body wakes what it touched. An error changes nothing.
func (w *World) SetShape(id BodyID, shape *Shape, mass mesh.Mass) error {
	b := w.edit(id)
	if b == nil {
		return errNoBody
	}
	trial := *b
	if err := trial.Become(b.Kind, shape.inner(), mass); err != nil {
		return err
	}
	if b.Kind == rigid.Static || b.Awake() {
		w.islands.WakeNeighbours(b)
	} else {
		w.islands.UnpairedSleeper = true
	}
	w.removeProxies(b)
	b.TakeForm(&trial)
	w.joints.Reanchor(b.ID.Index)
	if !b.Disabled {
		w.addProxies(b)
	}
	return nil
}

// SetFilter changes what a body collides with, and wakes it and whatever it touched. Parts with [Traits] keep their own.
func (w *World) SetFilter(id BodyID, filter Filter) {
	b := w.edit(id)
	if b == nil || b.Filter == rigid.Filter(filter) {
		return
	}
	b.Filter = rigid.Filter(filter)
	w.refilter(b)
}

// SetTraits gives one part of a body's [Compound] other traits, or with nil the body's own, and wakes it and whatever it touched.
// Other bodies that have the same shape are left as they are. An error changes nothing.
func (w *World) SetTraits(id BodyID, part int, traits *Traits) error {
	b := w.edit(id)
	if b == nil {
		return errNoBody
	}
	if b.Shape.IsSurface() || !slices.ContainsFunc(b.Shape.Parts, func(c shape.Part) bool { return int(c.Source) == part }) {
		return fmt.Errorf("physics: the body has no convex part %d", part)
	}
	if err := traits.check(); err != nil {
		return err
	}
	b.Shape = b.Shape.WithTraits(int32(part), traits.inner())
	b.Varied = b.Shape.Varied
	for i, index := range b.Proxies {
		w.broad.At(index).Part = &b.Shape.Parts[i]
	}
	w.refilter(b)
	return nil
}

// refilter is for a body that may collide with other things than it did.
func (w *World) refilter(b *rigid.Body) {
	b.PlacedIn = w.broad.Round
	w.islands.Wake(b.ID.Index)
	w.islands.WakeNeighbours(b)
	w.contacts.RemoveBarred(b)
	w.broad.SearchAgain(b)
}

func (w *World) addProxies(b *rigid.Body) {
	w.broad.Add(b)
	w.burial.NoteCovered(b)
	w.crowd.NotePlaced(b)
}

func (w *World) removeProxies(b *rigid.Body) {
	w.contacts.RemoveAll(b)
	w.broad.Remove(b)
	w.crowd.Release(b)
}

// place tells the systems that a body has been put somewhere.
func (w *World) place(b *rigid.Body) {
	if !w.broad.JustPlaced(b) {
		w.crowd.NotePlaced(b)
	}
	w.broad.Place(b)
	w.contacts.Invalidate(b)
	w.burial.NoteCovered(b)
}
