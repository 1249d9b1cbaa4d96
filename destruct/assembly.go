package destruct

import (
	"iter"
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// membership is a body's place in a structure.
type membership struct {
	assembly int32     // the number of the one that it is a part or the carrier of; zero for none
	index    int32     // among its island's parts
	bonded   bool      // it is in no assembly, but has bonds: as a foundation, or as an heir that has yet to get them
	rest     geom.Pose // in the structure's coordinates, which are the world's for as long as that stands
	burden   wrench    // what rests on it, as last noticed
	carrier  ID        // that moves it, while its own body is out of the physics
	support  geom.Vec  // for a carrier: the acceleration that its contacts steadily give it
	members  []ID      // for a carrier: its parts, in the order of its shape's. It is replaced, and never changed.
}

func (m *membership) carried() bool { return m.carrier != ID{} }

// assembly is parts that bonds hold together. Those of one that stands are static bodies. One that doesn't has a carrier.
// Its slices are replaced and never changed, so snapshots and jobs share them.
type assembly struct {
	number  int32
	islands []*statics.Island // one, unless it has come apart and has yet to be regrouped
	carrier ID

	changed bool       // its bodies no longer match its islands
	slashes []*stroke  // in its own coordinates, that have yet to sever its bonds
	dug     []geom.Box // where the terrain has changed under it

	solving
}

// structures is the system of all assemblies. A change to their parts is only noted
// when it happens, and takes effect when they are next regrouped, before or after the physics.
type structures struct {
	slots       []*assembly // by number, from one; nil where free
	successions []succession
	slashes     []*stroke // through foundations
	burdens     []burden
	backlog     int // bonds in the rounds that have been started, less those that there has been time for
	turn        int // the slot from which to look for rounds to start, so that each assembly gets its own
}

func (t *structures) all() iter.Seq[*assembly] {
	return func(yield func(*assembly) bool) {
		for slot := range len(t.slots) {
			if t.slots[slot] != nil && !yield(t.slots[slot]) {
				return
			}
		}
	}
}

// of returns the assembly that a body is a part or the carrier of, or nil.
func (t *structures) of(b *body) *assembly {
	if b == nil || b.assembly == 0 {
		return nil
	}
	return t.slots[b.assembly-1]
}

func (t *structures) add(island *statics.Island) *assembly {
	slot := slices.Index(t.slots, nil)
	if slot < 0 {
		slot = len(t.slots)
		t.slots = append(t.slots, nil)
	}
	t.slots[slot] = &assembly{number: int32(slot + 1), islands: []*statics.Island{island}, solving: solving{unsettled: true}}
	return t.slots[slot]
}

func (t *structures) beforeStep(w *World, dt float32) {
	w.regroup()
	for a := range t.all() {
		if c := w.bodies.find(a.carrier); c != nil {
			c.previous = c.state // or a blade's push would pass for a landing
		}
	}
	if w.joints.slack {
		w.joints.beforeStep(w, dt)
	}
}

func (t *structures) afterStep(w *World, dt float32) {
	if !slices.ContainsFunc(t.slots, func(a *assembly) bool { return a != nil }) {
		t.backlog, t.burdens = 0, nil
		return
	}
	w.bearContacts(float64(dt))
	w.bearImpacts()
	w.regroup()
	w.startRounds()
}

func (t *structures) hash(to *digest) {
	for a := range t.all() {
		to.ints(int(a.number), len(a.slashes), len(a.dug), len(a.loads), len(a.blows))
		to.flags(a.changed, a.unsettled, a.reloaded)
		for _, island := range a.islands {
			to.word(island.Hash())
		}
	}
	to.ints(len(t.successions), len(t.burdens), t.backlog)
}

func (t *structures) unshare() {
	t.successions = slices.Clone(t.successions)
	t.slashes = slices.Clone(t.slashes)
	t.slots = slices.Clone(t.slots)
	for slot, a := range t.slots {
		if a != nil {
			t.slots[slot] = new(*a)
		}
	}
}

// frameOf takes an assembly's coordinates to the world's.
func (w *World) frameOf(a *assembly) geom.Pose {
	if carrier := w.bodies.find(a.carrier); carrier != nil {
		return carrier.frame()
	}
	return geom.Pose{Rotation: geom.NoTurn()}
}

// moverOf returns the body that the physics moves for one: its carrier, or itself.
func (t *bodies) moverOf(b *body) *body {
	if b.carried() {
		return t.find(b.carrier)
	}
	return b
}

// partOf is [bodies.of] for the piece that has a part of a shape. It is nil if that has just left its carrier.
func (t *bodies) partOf(handle physics.BodyID, part int) *body {
	b := t.of(handle)
	if b == nil || b.role != carrier {
		return b
	}
	if member := t.find(b.members[part]); member != nil && member.carrier == b.id {
		return member
	}
	return nil
}

// carriedBy returns the parts that a carrier still has.
func (t *bodies) carriedBy(c *body) []*body {
	parts := make([]*body, 0, len(c.members))
	for _, id := range c.members {
		if b := t.find(id); b != nil && b.carrier == c.id {
			parts = append(parts, b)
		}
	}
	return parts
}

// carry gives a carrier's parts the states that follow from its own.
func (t *bodies) carry(c *body) {
	frame, motion, centre := c.frame(), c.rigid().Motion(), c.rigid().Centre()
	for _, id := range c.members {
		b := t.find(id)
		if b == nil || b.carrier != c.id {
			continue
		}
		pose := frame.Mul(b.rest)
		velocity := motion.At(pose.Apply(geom.From(b.mass.Centre)).Sub(centre)).Velocity
		b.state = physics.State{Position: pose.Position.Vec3(), Rotation: pose.Rotation.Quat32(), Velocity: velocity.Vec3(), Spin: c.state.Spin}
	}
}

// group gives each island the bodies that it needs, and returns those that move. The islands' coordinates are those of
// the carrier that they have come from, or the world's if that is nil. Each keeps the momentum that its parts have.
func (w *World) group(islands []*statics.Island, from *body) (movers []*body) {
	members := make([][]*body, len(islands))
	for i, island := range islands {
		members[i] = make([]*body, len(island.Parts))
		for j := range island.Parts {
			members[i][j] = w.bodyOfKey(island.Parts[j].Key)
		}
	}
	for i, island := range islands {
		if island.Grounded {
			w.stand(island, members[i])
			continue
		}
		if len(members[i]) > 1 {
			if c := w.addCarrier(island, members[i], from); c != nil {
				movers = append(movers, c)
				continue
			}
		}
		for _, b := range members[i] {
			w.setLoose(b)
			movers = append(movers, b)
		}
	}
	return movers
}

func (w *World) stand(island *statics.Island, parts []*body) {
	a := w.structures.add(island)
	for i, b := range parts {
		b.membership = membership{assembly: a.number, index: int32(i), rest: b.rest}
		if !b.fixed {
			w.fix(b, true)
		}
	}
}

// fix makes a part static or dynamic, and leaves its traits alone.
func (w *World) fix(b *body, fixed bool) {
	b.fixed = fixed
	_ = w.bodies.physics.SetKind(b.handle, b.kind()) // a part was dynamic when it was added, so it can be either
	w.bodies.physics.SetFilter(b.handle, w.filterOf(b))
	b.state, _ = w.bodies.physics.State(b.handle)
	w.footing.shaken = true
	w.joints.slack = true
	if !fixed {
		w.events.add(w.eventOf(Loosened, b))
	}
}

// setLoose makes a part a body by itself, where it is.
func (w *World) setLoose(b *body) {
	wasCarried := b.carried()
	handle := w.placed(b)
	b.membership = membership{}
	if b.fixed {
		w.fix(b, false)
	}
	if wasCarried {
		w.bodies.physics.SetFilter(handle, w.filterOf(b))
		w.bodies.physics.SetEnabled(handle, true)
		w.joints.rehang(w, b)
	}
}

// addCarrier makes one body of an island's parts. It returns nil if the physics refuses that.
func (w *World) addCarrier(island *statics.Island, parts []*body, from *body) *body {
	shapes, ids := make([]physics.Part, len(parts)), make([]ID, len(parts))
	for i, b := range parts {
		shapes[i], ids[i] = b.restShape(), b.id
	}
	shape, err := physics.Compound(shapes...)
	if err != nil {
		return nil
	}
	total, centre, inertia := island.Mass()
	t := parts[0].traits
	c := &body{
		traits:   &traits{material: t.material, filter: t.filter, damping: t.damping, spinDamping: t.spinDamping, unbreakable: true},
		geometry: &geometry{shape: shape, mass: mesh.Mass{Total: float32(total), Centre: centre.Vec3(), Inertia: inertia.Mat3()}},
		role:     carrier, debris: true,
	}
	c.support = w.gravity.Neg()
	if from != nil {
		c.support = from.support
		c.state = physics.State{Position: from.state.Position, Rotation: from.state.Rotation}
	}
	motion := c.rigid().Gather(len(parts), func(i int) dynamics.Body { return parts[i].rigid() })
	c.state = c.rigid().Plus(motion)
	if w.insert(c, false) != nil {
		return nil
	}
	a := w.structures.add(island)
	a.carrier = c.id
	c.assembly, c.members = a.number, ids
	for i, b := range parts {
		w.bodies.physics.SetEnabled(b.handle, false)
		if b.fixed {
			w.fix(b, false)
		}
		b.membership = membership{assembly: a.number, index: int32(i), rest: b.rest, carrier: c.id}
		w.joints.rehang(w, b)
	}
	w.bodies.carry(c)
	return c
}

func (b *body) restShape() physics.Part {
	return physics.Part{Shape: b.shape, Position: b.rest.Position.Vec3(), Rotation: b.rest.Rotation.Quat32()}
}

// dissolve forgets an assembly, and its carrier. Its parts must be given other places.
func (w *World) dissolve(a *assembly) {
	if c := w.bodies.find(a.carrier); c != nil {
		w.bodies.drop(c)
	}
	w.structures.slots[a.number-1] = nil
}
