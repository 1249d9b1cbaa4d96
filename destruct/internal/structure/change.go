package structure

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/blade"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/statics"
)

// These note changes for the next regrouping.

// replacement is a bonded body that has been replaced by its children, or a foundation that has gone.
type replacement struct {
	whole    store.ID
	assembly int32 // that it was a part of; zero for a foundation
	children []store.ID
	seam     *statics.Mortar `state:"shared,required"`
}

// Lodge returns a body's pieces, each marked as still in its place if the body is in a structure.
func (s *System) Lodge(whole *store.Body, pieces []*prop.Geometry) []*prop.Geometry {
	if !s.Bonded(whole) {
		return pieces
	}
	marked, seam := make([]*prop.Geometry, len(pieces)), whole.OpenSeam()
	for i, g := range pieces {
		marked[i] = new(*g)
		marked[i].Lodged = seam
	}
	return marked
}

// noteReplaced notes that those of a body's children that are still in place are to have its bonds.
func (s *System) noteReplaced(whole *store.Body, children []*store.Body) {
	if s.succeed(whole, children) {
		return
	}
	var inPlace []*store.Body
	var seam *statics.Mortar
	for _, b := range children {
		if b != nil && (b.Lodged != nil || b.Fixed) {
			inPlace, seam = append(inPlace, b), cmp.Or(seam, b.Lodged)
		}
	}
	if !s.Bonded(whole) && (seam == nil || !whole.Fixed) {
		return
	}
	if whole.Carried() {
		s.of(whole).changed = true
	} else {
		whole.Rest = whole.Frame()
	}
	for _, b := range inPlace {
		b.Rest = whole.Rest
		s.setMember(b, member{bonded: true})
	}
	next := replacement{whole.ID, s.memberOf(whole).assembly, store.PieceIDs(inPlace), cmp.Or(seam, whole.OpenSeam())}
	s.setMember(whole, member{})
	for i := range s.replacements {
		earlier := &s.replacements[i]
		if at := slices.Index(earlier.children, whole.ID); at >= 0 {
			earlier.children = slices.Concat(earlier.children[:at], next.children, earlier.children[at+1:])
			return
		}
	}
	s.replacements = append(s.replacements, next)
}

// unbond notes that a body which is going, or is changing what moves it, has lost its bonds.
func (s *System) unbond(b *store.Body) {
	if a := s.of(b); a != nil {
		a.changed = true
		s.setMember(b, member{})
	} else if s.Bonded(b) {
		s.noteReplaced(b, nil)
	}
}

// Detach takes a body out of any structure. A part is then loose, and a foundation is fixed as it was.
func (s *System) Detach(b *store.Body) {
	isPart := s.of(b) != nil
	s.unbond(b)
	if isPart {
		s.setLoose(b)
	}
}

// Undermine notes that the terrain has changed within some boxes.
func (s *System) Undermine(regions ...geom.Box) {
	for a := range s.all() {
		if a.compound == 0 {
			a.dug = append(a.dug, regions...)
		}
	}
}

// Slash is a stroke on its way to the bonds of a part, or of a foundation.
// It is in the coordinates of that part's structure, since that may move meanwhile.
type Slash struct {
	part   store.ID
	stroke *blade.Stroke `state:"required"`
}

// Slashes returns where a stroke may meet bonds, for [System.Sever]. A cut along a joint severs no mesh.
func (s *System) Slashes(stroke *blade.Stroke) (slashes []Slash) {
	const padding = 0.03                           // m; more than the gap that a bond may span
	local := map[store.ID]*blade.Stroke{0: stroke} // by compound
	for b := range s.bodies.All() {
		if b.Role != store.Prop || b.Scenery || !s.Bonded(b) || stroke.PassesThrough(s.bodies.FilterOf(b).Layers) || !stroke.Reaches(b.Frame(), b.Bounds.Padded(padding)) {
			continue
		}
		if local[b.Group] == nil {
			local[b.Group] = stroke.Within(s.bodies.Carrier(b).Frame())
		}
		slashes = append(slashes, Slash{b.ID, local[b.Group]})
	}
	return slashes
}

// Sever notes that strokes have come to the bonds in their paths.
func (s *System) Sever(slashes []Slash) {
	for _, slash := range slashes {
		strokes := &s.strokes
		if a := s.of(s.bodies.Find(slash.part)); a != nil {
			strokes = &a.strokes
		}
		if !slices.ContainsFunc(*strokes, slash.stroke.Equal) {
			*strokes = append(slices.Clip(*strokes), slash.stroke) // snapshots share the slice
		}
	}
}

// Island returns the island that has a part, which must not be changed, and the part's index there.
func (s *System) Island(part *store.Body) (*statics.Island, int32) {
	a := s.of(part)
	if len(a.islands) == 1 {
		return a.islands[0], s.memberOf(part).index
	}
	for _, island := range a.islands {
		if at := slices.IndexFunc(island.Parts, func(p statics.Part) bool { return p.Key == uint64(part.ID) }); at >= 0 {
			return island, int32(at)
		}
	}
	return a.islands[0], 0
}

// Tear cracks some bonds of a part's island, and reports whether that parts it.
func (s *System) Tear(part *store.Body, bonds []int32) bool {
	a := s.of(part)
	whole, _ := s.Island(part)
	island, frame := whole.Clone(), s.frameOf(a)
	for _, i := range bonds {
		bond := &island.Bonds[i]
		bond.Condition = statics.Cracked
		s.reportCrack(placed(bond, island.Keys(bond), frame))
	}
	at, remains := slices.Index(a.islands, whole), island.Split()
	a.islands = slices.Concat(a.islands[:at], remains, a.islands[at+1:])
	a.job, a.unsettled = 0, true // a round that is under way is of bonds that are no longer so
	a.changed = a.changed || len(remains) > 1
	return len(remains) > 1
}
