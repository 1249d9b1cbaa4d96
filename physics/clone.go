package physics

import "slices"

// Clone returns an independent copy, which goes on bit for bit as the original would.
// The IDs that are valid now are valid in both; those that either makes later are foreign to the other.
// Shapes are shared. The cost follows the number of bodies and contacts.
func (w *World) Clone() *World {
	if w.tag == 0 {
		return new(World)
	}
	c := &World{
		tag: worlds.Add(1), gravity: w.gravity, noSleep: w.noSleep, dt: w.dt,
		bodies: w.bodies.clone(), proxies: w.proxies.clone(), contacts: w.contacts.clone(),
		awake: slices.Clone(w.awake), stopped: slices.Clone(w.stopped), active: slices.Clone(w.active), watches: slices.Clone(w.watches), impacts: slices.Clone(w.impacts),
		joints: joints{all: w.joints.all.clone(), byBody: slices.Clone(w.joints.byBody), broken: slices.Clone(w.joints.broken), ground: w.joints.ground},
		broadPhase: broadPhase{
			static: w.static.Clone(), moving: w.moving.Clone(), drifts: slices.Clone(w.drifts),
			round: w.round, unpairedSleeper: w.unpairedSleeper, newGround: w.newGround,
		},
		crowd:   crowding{placed: slices.Clone(w.crowd.placed), size: w.crowd.size},
		sensing: sensing{sensors: slices.Clone(w.sensors), inside: slices.Clone(w.inside), crossings: slices.Clone(w.crossings)},
	}
	c.crew.hire(c, len(w.crew.workers))

	indices := make(arena[int32], 0, len(c.proxies.items)+4*int(c.contacts.count)+2*len(c.joints.all.items))
	for i := range c.bodies.items {
		indices.own(&c.bodies.items[i].proxies)
	}
	for i := range c.proxies.items {
		indices.own(&c.proxies.items[i].contacts)
		indices.own(&c.proxies.items[i].partners)
	}
	for i := range c.joints.byBody {
		indices.own(&c.joints.byBody[i])
	}
	for i := range c.joints.all.items {
		c.joints.all.items[i].ends = [2]*member{}
	}
	count := 0
	for i := range c.contacts.count {
		count += len(c.contacts.at(i).manifolds)
	}
	manifolds := make(arena[manifold], 0, count)
	for i := range c.contacts.count {
		manifolds.own(&c.contacts.at(i).manifolds)
	}
	return c
}

// arena holds many short slices in one allocation.
type arena[T any] []T

// own replaces a slice with a copy that has no room to grow into its neighbour.
func (a *arena[T]) own(s *[]T) {
	start := len(*a)
	*a = append(*a, *s...)
	*s = slices.Clip((*a)[start:])
}
