// Package structure keeps what holds parts together and up: their bonds, their loads and their footing.
//
// A change to a part is only noted when it happens, and takes effect at the next [System.Regroup].
// What a blow does to the bonds is for package damage to say.
package structure

import (
	"cmp"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/blade"
	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/joint"
	"github.com/sunder/sunder/destruct/internal/masonry"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/internal/surface/poly"
)

// member is a body's place in a structure.
type member struct {
	assembly int32  // the number of the one that it is a part or the compound of; zero for none
	index    int32  // among its island's parts
	bonded   bool   // it is in no assembly, but has bonds: as a foundation, or as a child that has yet to get them
	borne    wrench // what rests on it, as last noticed
}

// assembly is parts that bonds hold together. Those of one that stands are static bodies. One that falls has a compound.
type assembly struct {
	number   int32
	islands  []*statics.Island `state:"shared,required"` // one, unless it has come apart and has yet to be regrouped
	compound store.ID
	support  geom.Vec // for one that falls: the acceleration that its contacts steadily give it

	changed bool            // its bodies no longer match its islands
	strokes []*blade.Stroke `state:"shared,required"` // in its own coordinates, that have yet to sever its bonds
	dug     []geom.Box      // where the terrain has changed under it

	solving
}

// System holds all the assemblies.
type System struct {
	bodies *store.Store   `state:"scratch"`
	jobs   *job.Queue     `state:"scratch"`
	joints *joint.System  `state:"scratch"`
	ground *ground.System `state:"scratch"`

	members      []member    // by slot, as far as the last body that has had bonds
	assemblies   []*assembly // by number, from one; nil where free
	replacements []replacement
	strokes      []*blade.Stroke `state:"shared,required"` // through foundations

	beams   []statics.Beam // that rounds have found, for package damage to judge
	pushes  []Load         // the game's forces on parts that stand, since the last weighing
	resting []restingLoad
	weighed int // the store's revision at the last weighing, or zero if the assemblies have changed since

	backlog int // bonds in the rounds that have been started, less those that there has been time for
	turn    int // the slot from which to look for rounds to start, so that each assembly gets its own

	landings []Landing `state:"scratch"`
	weighing weighing  `state:"scratch"`
}

// Connect builds the system on others.
func (s *System) Connect(bodies *store.Store, jobs *job.Queue, joints *joint.System, land *ground.System) {
	s.bodies, s.jobs, s.joints, s.ground = bodies, jobs, joints, land
	bodies.OnReplace(func(r *store.Replaced) { s.noteReplaced(r.Whole, r.Children) })
	bodies.OnRemove(func(b *store.Body) {
		s.unbond(b)
		s.setMember(b, member{})
	})
}

func (s *System) memberOf(b *store.Body) member {
	if b == nil || b.ID.Slot() >= len(s.members) {
		return member{}
	}
	return s.members[b.ID.Slot()]
}

func (s *System) setMember(b *store.Body, m member) {
	if m == s.memberOf(b) {
		return
	}
	for len(s.members) <= b.ID.Slot() {
		s.members = append(s.members, member{})
	}
	s.members[b.ID.Slot()] = m
}

// Assembly returns a number that the parts which are bonded together share, or zero for any other body and for nil.
func (s *System) Assembly(b *store.Body) int { return int(s.memberOf(b).assembly) }

// Bonded reports whether anything may be bonded to a body: a part, or a foundation.
func (s *System) Bonded(b *store.Body) bool {
	m := s.memberOf(b)
	return m.assembly != 0 || m.bonded
}

// of returns the assembly that a body is a part or the compound of, or nil.
func (s *System) of(b *store.Body) *assembly {
	if number := s.Assembly(b); number != 0 {
		return s.assemblies[number-1]
	}
	return nil
}

func (s *System) all() iter.Seq[*assembly] {
	return func(yield func(*assembly) bool) {
		for slot := range len(s.assemblies) {
			if s.assemblies[slot] != nil && !yield(s.assemblies[slot]) {
				return
			}
		}
	}
}

// frameOf takes an assembly's coordinates to the world's.
func (s *System) frameOf(a *assembly) geom.Pose {
	if compound := s.bodies.Find(a.compound); compound != nil {
		return compound.Frame()
	}
	return geom.Pose{Rotation: geom.NoTurn()}
}

// Build bonds new bodies wherever they touch. Those that are fixed are foundations, and so is any scenery that is there already.
func (s *System) Build(parts []*store.Body, mortar statics.Mortar) {
	s.build(parts, 0, func(_ []*store.Body, blocks []masonry.Block) []*statics.Island {
		return masonry.Build(blocks, mortar, s.terrain())
	})
}

// build gives a function the parts, and the scenery within a reach of them, to bond into islands.
func (s *System) build(parts []*store.Body, reach float64, bond func([]*store.Body, []masonry.Block) []*statics.Island) {
	parts = slices.Clip(parts)
	site, isNew := geom.EmptyBox(), map[*store.Body]bool{}
	for _, b := range parts {
		if isNew[b] = true; !b.Fixed {
			site = site.Union(reachOf(b).Padded(reach))
		}
	}
	for b := range s.bodies.All() {
		if b.Role == store.Prop && b.Fixed && b.Scenery && !b.Platform && b.Phase == store.Active && !isNew[b] && reachOf(b).Overlaps(site) {
			parts = append(parts, b)
		}
	}
	blocks := make([]masonry.Block, len(parts))
	for i, b := range parts {
		b.Rest = b.Frame()
		blocks[i] = blockOf(b)
		s.setMember(b, member{bonded: b.Fixed})
	}
	s.group(bond(parts, blocks), nil)
	for _, b := range s.within(site) {
		s.WakeIfBorne(b)
	}
}

// reachOf returns a box in the world that holds all that a body could be bonded to.
func reachOf(b *store.Body) geom.Box { return masonry.Reach(poly.SolidOf(b.Mesh), b.Frame()) }

// blockOf describes a body that is fixed by itself as a foundation. Flat cracks are far quicker to match than rough ones.
func blockOf(b *store.Body) masonry.Block {
	return masonry.Block{
		Key: uint64(b.ID), Solid: poly.SolidOf(cmp.Or(b.Flat, b.Mesh)), Pose: b.Rest, Mass: b.Mass, Hole: b.Hole, Nick: b.Nick, Cut: blade.WorldPlane(b.Rest, b.Cut),
		Friction: b.Material.Friction, Foundation: b.Fixed && (b.Scenery || b.Anchored),
	}
}

func (s *System) findBlock(key uint64) (masonry.Block, bool) {
	b := s.bodies.Find(store.ID(key))
	if !s.Bonded(b) {
		return masonry.Block{}, false
	}
	return blockOf(b), true
}

func (s *System) terrain() masonry.Ground {
	volume := s.ground.Volume()
	if volume == nil {
		return nil
	}
	solid := volume.Probe()
	return func(p geom.Vec) bool { return solid(p.Vec3()) }
}

// Bond is a bond in the world.
type Bond struct {
	*statics.Bond
	Parts          [2]store.ID // the second may be a foundation, and is zero for the terrain
	Centre, Normal mgl32.Vec3
}

func placed(bond *statics.Bond, keys [2]uint64, frame geom.Pose) Bond {
	parts := [2]store.ID{store.ID(keys[0]), store.ID(keys[1])}
	return Bond{bond, parts, frame.Apply(bond.Section.Centre).Vec3(), frame.Rotation.Rotate(bond.Section.Normal).Vec3()}
}

// Bonds yields the bonds whose parts are both still there. The loop must not change the world.
func (s *System) Bonds() iter.Seq[Bond] {
	present := func(id store.ID) bool { return id == 0 || s.bodies.Find(id) != nil }
	return func(yield func(Bond) bool) {
		for a := range s.all() {
			frame := s.frameOf(a)
			for _, island := range a.islands {
				for i := range island.Bonds {
					bond := placed(&island.Bonds[i], island.Keys(&island.Bonds[i]), frame)
					if present(bond.Parts[0]) && present(bond.Parts[1]) && !yield(bond) {
						return
					}
				}
			}
		}
	}
}

func (s *System) reportCrack(bond Bond) {
	if b := s.bodies.Find(bond.Parts[0]); b != nil {
		e := s.bodies.Describe(store.Cracked, b)
		e.Other, e.Point, e.Normal = bond.Parts[1], bond.Centre, bond.Normal
		s.bodies.Events.Add(e)
	}
}
