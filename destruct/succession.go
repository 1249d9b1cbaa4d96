package destruct

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/masonry"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
	"github.com/sunder/sunder/slicer"
)

// succession is a bonded body that has been replaced by its heirs, or a foundation that has gone.
type succession struct {
	whole    ID
	assembly int32 // that it was a part of; zero for a foundation
	heirs    []ID
	seam     *statics.Mortar
}

// inStructure reports whether anything may be bonded to a body.
func (b *body) inStructure() bool { return b.assembly != 0 || b.bonded }

// openSeam is what lies between pieces that only bear on each other.
func (t *traits) openSeam() *statics.Mortar {
	return &statics.Mortar{Compression: masonry.Seam(&t.material).Compression, Friction: t.material.Friction}
}

// lodgedIn returns a body's pieces, each marked as still in its place if the body is in a structure.
func lodgedIn(whole *body, pieces []*geometry) []*geometry {
	if !whole.inStructure() {
		return pieces
	}
	marked, seam := make([]*geometry, len(pieces)), whole.openSeam()
	for i, g := range pieces {
		marked[i] = new(*g)
		marked[i].lodged = seam
	}
	return marked
}

// handOver notes that those of a body's pieces that are still in place are to have its bonds.
func (t *structures) handOver(whole *body, pieces []*body) {
	var heirs []*body
	var seam *statics.Mortar
	for _, b := range pieces {
		if b.lodged != nil || b.fixed {
			heirs, seam = append(heirs, b), cmp.Or(seam, b.lodged)
		}
	}
	if !whole.inStructure() && (seam == nil || !whole.fixed) {
		return
	}
	if !whole.carried() {
		whole.rest = whole.frame()
	}
	for _, b := range heirs {
		b.bonded, b.rest = true, whole.rest
	}
	if whole.carried() {
		t.of(whole).changed = true
	}
	next := succession{whole.id, whole.assembly, idsOf(heirs), cmp.Or(seam, whole.openSeam())}
	whole.assembly, whole.bonded = 0, false
	for i := range t.successions {
		earlier := &t.successions[i]
		if at := slices.Index(earlier.heirs, whole.id); at >= 0 {
			earlier.heirs = slices.Concat(earlier.heirs[:at], next.heirs, earlier.heirs[at+1:])
			return
		}
	}
	t.successions = append(t.successions, next)
}

// unbond notes that a body which is going, or is changing what moves it, has lost its bonds.
func (t *structures) unbond(b *body) {
	if a := t.of(b); a != nil {
		a.changed = true
		b.assembly = 0
	} else if b.bonded {
		t.handOver(b, nil)
	}
}

// detach takes a body out of its structure. A part is then loose, and a foundation is fixed as it was.
func (w *World) detach(b *body) {
	isPart := b.assembly != 0
	w.structures.unbond(b)
	if isPart {
		w.setLoose(b)
	}
}

// undermine notes that the terrain has changed within a box.
func (t *structures) undermine(region geom.Box) {
	for a := range t.all() {
		if a.carrier == (ID{}) {
			a.dug = append(slices.Clip(a.dug), region)
		}
	}
}

// slashStructures returns the landing that takes a stroke to the bonds in its path, or nil if it meets no structure.
// A cut along a joint severs no mesh. The stroke is kept in each part's own coordinates, since that may move meanwhile.
func (w *World) slashStructures(s *stroke) landing {
	const padding = 0.03 // m; more than the gap that a bond may span
	type witness struct {
		part   ID
		stroke *stroke
	}
	var witnesses []witness
	local := map[ID]*stroke{{}: s} // by carrier
	for b := range w.bodies.all() {
		if b.role != prop || b.scenery || !b.inStructure() || s.passesThrough(w.filterOf(b).Layers) || !s.reaches(b.frame(), b.bounds.Padded(padding)) {
			continue
		}
		if local[b.carrier] == nil {
			local[b.carrier] = s.within(w.bodies.moverOf(b).frame())
		}
		witnesses = append(witnesses, witness{b.id, local[b.carrier]})
	}
	if len(witnesses) == 0 {
		return nil
	}
	return func(w *World) {
		for _, witness := range witnesses {
			slashes := &w.structures.slashes
			if a := w.structures.of(w.bodies.find(witness.part)); a != nil {
				slashes = &a.slashes
			}
			if !slices.Contains(*slashes, witness.stroke) {
				*slashes = append(slices.Clip(*slashes), witness.stroke)
			}
		}
	}
}

// within returns the stroke in a frame's coordinates.
func (s *stroke) within(frame geom.Pose) *stroke {
	local := &stroke{plane: localPlane(frame, s.plane)}
	for _, limit := range s.limits {
		local.limits = append(local.limits, localPlane(frame, limit))
	}
	return local
}

// regroup brings the assemblies up to date with all that has been noted. One that stands may wait for its round to land.
func (w *World) regroup() {
	t := &w.structures
	successions, slashes := t.successions, t.slashes
	t.successions, t.slashes = nil, nil
	var standing []*assembly
	var ofStanding []succession
	for _, s := range successions {
		if s.assembly == 0 || t.slots[s.assembly-1].carrier == (ID{}) {
			ofStanding = append(ofStanding, s)
		}
	}
	for a := range t.all() {
		if a.carrier == (ID{}) && a.isTouchedBy(ofStanding) {
			w.jobs.finish(w, a.job)
			standing = append(standing, a)
		}
	}
	// The heirs of a foundation may join several that stand, so those are regrouped together.
	if len(ofStanding) > 0 {
		w.rebuild(standing, ofStanding, slashes)
	}
	for _, a := range slices.Clone(t.slots) {
		switch {
		case a == nil || !a.changed && len(a.slashes)+len(a.dug) == 0:
		case a.carrier != ID{}:
			w.rebuild([]*assembly{a}, slices.DeleteFunc(slices.Clone(successions), func(s succession) bool { return s.assembly != a.number }), nil)
		case a.job == 0:
			w.digUnder(a)
			if a.changed || len(a.slashes) > 0 {
				w.rebuild([]*assembly{a}, nil, nil)
			}
		}
	}
}

func (a *assembly) isTouchedBy(successions []succession) bool {
	foundations := map[uint64]bool{}
	for _, s := range successions {
		if s.assembly == a.number {
			return true
		}
		if s.assembly == 0 {
			foundations[s.whole.key()] = true
		}
	}
	stands := func(bond statics.Bond) bool { return bond.B == statics.Ground && foundations[bond.Foundation] }
	return len(foundations) > 0 && slices.ContainsFunc(a.islands, func(island *statics.Island) bool { return slices.ContainsFunc(island.Bonds, stands) })
}

func (w *World) digUnder(a *assembly) {
	if len(a.dug) == 0 {
		return
	}
	a.islands = slices.Clone(a.islands)
	for i, island := range a.islands {
		if changed := masonry.Undermine(island, a.dug, w.findBlock, w.terrain.solid()); changed != nil {
			a.islands[i], a.changed = changed, true
		}
	}
	a.dug = nil
}

// rebuild replaces one falling assembly, or any number that stand, with those that their parts now make.
func (w *World) rebuild(old []*assembly, successions []succession, slashes []*stroke) {
	var islands []*statics.Island
	var blows []load
	var from *body
	for _, a := range old {
		w.digUnder(a)
		islands = append(islands, a.islands...)
		blows = append(blows, a.dealt...)
		slashes = append(slashes, a.slashes...)
		from = w.bodies.find(a.carrier)
	}
	island := masonry.Merge(islands)
	w.inherit(island, successions)
	for i := range island.Parts {
		b := w.bodyOfKey(island.Parts[i].Key)
		island.Parts[i].Gone = b == nil || !b.inStructure()
	}
	var parting *stroke
	var rim []geom.Vec
	for _, s := range slashes {
		if parted := masonry.Sever(island, s.plane, s.limits); len(parted) > 0 {
			parting, rim = s, parted
		}
	}
	for _, a := range old {
		w.dissolve(a)
	}
	movers := w.group(island.Split(), from)
	if parting != nil {
		w.part(movers, parting, rim, from)
	}
	w.passOn(blows, from)
}

func (w *World) inherit(island *statics.Island, successions []succession) {
	if len(successions) == 0 {
		return
	}
	handed := make([]masonry.Succession, len(successions))
	for i, s := range successions {
		handed[i] = masonry.Succession{Key: s.whole.key(), Seam: s.seam}
		for _, id := range s.heirs {
			handed[i].Heirs = append(handed[i].Heirs, w.bodies.find(id).block())
		}
	}
	masonry.Inherit(island, handed, w.findBlock, w.terrain.solid())
}

// part pushes the bodies that a stroke has freed. Rim is the outline of the bonds that it took, in the structure's coordinates.
func (w *World) part(movers []*body, s *stroke, rim []geom.Vec, from *body) {
	if from != nil {
		s = s.within(from.frame().Inverse())
	}
	push := s.push(s.plane, w.options.Cuts)
	var parts []dynamics.Body
	var sides []slicer.Side
	for _, b := range movers {
		side := slicer.Back
		if s.plane.Distance(b.rigid().Centre()) > 0 {
			side = slicer.Front
		}
		parts, sides = append(parts, b.rigid()), append(sides, side)
	}
	if from == nil {
		parts, sides = append(parts, dynamics.Body{Fixed: true}), append(sides, slicer.Both)
	}
	if len(parts) < 2 {
		return
	}
	motions := dynamics.Parting(parts, sides, push)
	for i, b := range movers {
		if from == nil && b.role == carrier {
			if tipping, onStump := dynamics.Tipping(b.rigid(), rim, push, w.gravity); onStump {
				motions[i] = tipping
			}
		}
		w.accelerate(b, motions[i])
	}
}
