package cut

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// capShift moves a side bit to where it means "has a cap on that side".
const capShift = 4

// shell is one connected surface.
type shell struct {
	patches []*poly.Patch
	box     geom.Box
	sides   uint8 // where its faces lie, and above capShift its caps
	sliver  bool  // rounding left it no volume
	group   int32 // shells of different groups never join
}

func (s *shell) capped() bool { return s.sides>>capShift != 0 }

// pieceSide goes by the caps, since a part that a finite blade spared may reach across the plane.
func pieceSide(sides uint8) int8 {
	caps := sides >> capShift
	if caps != 0 {
		return sign(caps)
	}
	return sign(sides)
}

// Shell is one connected surface after a cut.
type Shell struct {
	Patches []*poly.Patch
	Capped  bool
	Side    int8 // as for a [Piece]
}

// Grouping says which shells may share a piece.
type Grouping struct {
	// Group gives each shell the index of one in its group. Without it, a shield that overlaps an arm on both
	// sides of a cut would hold it on. The blade's slack is how far off the plane a cap's points may be. It may be nil.
	Group   func(blade Blade, shells []Shell) []int32
	Binding bool // each group is one piece, whether or not its shells touch
	// MaxPieces, if it is two or more, joins neighbours on the same side until there are no more pieces than that.
	MaxPieces int
}

// sectionKind is what separating needs to know of the section.
type sectionKind struct {
	loops    int
	partial  bool // the blade spared some of it
	manifold bool // the two sides met only along loops, which don't touch
	doubtful bool // a loop faces the wrong way or has no area
}

// separator shares out patches among pieces.
type separator struct {
	packer  poly.Packer
	labels  []int32
	members sets.Buckets
	bodies  bodies
}

// pack turns the soup into patches, and lists them after those that were left whole. The
// faces from firstCap on are caps. Unless the cut was partial, no patch lies on both sides.
func (w *separator) pack(patches *sidedPatches, s *poly.Soup, seamCount, firstCap int, partial bool) {
	whole := len(patches.list)
	if whole == 0 {
		seamCount = 0
	}
	patches.list = w.packer.Pack(patches.list, s, seamCount)
	for i := range len(patches.list) - whole {
		faces := w.packer.FacesOf(i)
		if !partial { // then the last face tells all, since caps come last
			faces = faces[len(faces)-1:]
		}
		var sides uint8
		for _, f := range faces {
			sides |= s.Faces[f].Side
			if int(f) >= firstCap {
				sides |= s.Faces[f].Side << capShift
			}
		}
		patches.sides = append(patches.sides, sides)
	}
}

// separate returns the pieces of a severed solid, those in front first.
func (w *separator) separate(patches *sidedPatches, solid *poly.Solid, blade Blade, islands bool, grouping *Grouping, section sectionKind) []Piece {
	b := &w.bodies
	// One loop parts one closed surface into exactly two, so there is nothing to search for.
	twoShells := solid.Connected && !solid.Open && !section.partial && section.manifold && section.loops == 1
	if twoShells || !islands && !section.partial {
		w.collectSides(patches)
		if !solid.Open {
			b.joinSlivers(blade.Slack, section.doubtful)
		}
		return w.assemble(solid.Traits, twoShells)
	}

	w.collectShells(patches)
	if grouping == nil {
		grouping = &Grouping{}
	}
	if grouping.Group != nil {
		b.group(grouping, blade)
	}
	switch {
	case grouping.Binding:
	case !solid.Connected:
		b.joinTouching(blade)
		b.joinNested(blade, solid.Open)
	case section.doubtful || !section.manifold || section.partial:
		// Even one shell may hold a cavity, which hung from it by a point in the plane.
		b.joinNested(blade, solid.Open)
	}
	if !solid.Open {
		b.joinSlivers(blade.Slack, section.doubtful)
	}
	if !islands {
		b.joinSides()
	}
	if grouping.MaxPieces >= 2 {
		b.joinNeighbours(grouping.MaxPieces)
	}
	return w.assemble(solid.Traits, true)
}

// parts returns the connected parts of what a trim left, or none if it is too thin to have a volume.
func (w *separator) parts(patches *sidedPatches, solid *poly.Solid, blade Blade) []Piece {
	b := &w.bodies
	w.collectShells(patches)
	if len(b.shells) > 1 {
		if !solid.Connected {
			b.joinTouching(blade)
		}
		b.joinNested(blade, solid.Open)
	}
	if !solid.Open {
		b.joinSlivers(blade.Slack, false)
	}
	if !slices.ContainsFunc(b.shells, func(s shell) bool { return !s.sliver }) {
		clear(b.shells)
		return nil
	}
	return w.assemble(solid.Traits, true)
}

// collectSides takes each side for one shell.
func (w *separator) collectSides(patches *sidedPatches) {
	w.labels = w.labels[:0]
	for _, sides := range patches.sides {
		w.labels = append(w.labels, int32(sides&back)/back)
	}
	w.collect(patches, w.labels, 2)
}

func (w *separator) collectShells(patches *sidedPatches) {
	labels, count := w.packer.Shells(patches.list, w.packer.SeamCount)
	w.collect(patches, labels, count)
}

// collect makes a shell of the patches with each label, and a body of each shell.
func (w *separator) collect(patches *sidedPatches, labels []int32, count int) {
	w.members.Fill(labels, count)
	shells := w.bodies.shells[:0]
	for label := range count {
		members := w.members.Of(label)
		if len(members) == 0 {
			continue
		}
		s := shell{patches: make([]*poly.Patch, len(members))}
		for at, i := range members {
			s.patches[at] = patches.list[i]
			s.sides |= patches.sides[i]
		}
		s.box = poly.Bounds(s.patches)
		shells = append(shells, s)
	}
	w.bodies.reset(shells)
}

// assemble makes a piece of each body. Connected says that each shell is truly one.
func (w *separator) assemble(traits poly.Traits, connected bool) []Piece {
	shells, forest := w.bodies.shells, w.bodies.forest
	count := forest.Number()
	w.members.Fill(forest, count)
	pieces := make([]Piece, count)
	for body := range pieces {
		members := w.members.Of(body)
		all := shells[members[0]]
		for _, i := range members[1:] {
			all.patches = append(all.patches, shells[i].patches...)
			all.sides |= shells[i].sides
			all.box = all.box.Union(shells[i].box)
		}
		pieces[body] = Piece{Side: pieceSide(all.sides), Solid: poly.Solid{
			Traits: traits, Patches: all.patches, Box: all.box,
			SeamCount: w.packer.SeamCount, Connected: connected && len(members) == 1,
		}}
	}
	clear(shells)
	return frontFirst(pieces)
}

// frontFirst orders pieces by side, and otherwise as they were.
func frontFirst(pieces []Piece) []Piece {
	if slices.IsSortedFunc(pieces, func(a, b Piece) int { return int(b.Side - a.Side) }) {
		return pieces
	}
	sorted := make([]Piece, 0, len(pieces))
	for side := int8(1); side >= -1; side-- {
		for i := range pieces {
			if pieces[i].Side == side {
				sorted = append(sorted, pieces[i])
			}
		}
	}
	return sorted
}
