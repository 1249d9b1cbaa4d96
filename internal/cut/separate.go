package cut

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/internal/sets"
)

// capShift moves a side bit to where it means "has a cap on that side".
const capShift = 4

// shell is one connected surface.
type shell struct {
	patches []*poly.Patch
	box     geom.Box
	sides   uint8 // where its faces lie, and above capShift its caps
	crumb   bool
	group   int32 // shells of different groups never join
}

// side goes by the caps, since a part that a finite blade spared may reach across the plane.
func side(sides uint8) int8 {
	if caps := sides >> capShift; caps != 0 {
		return sign(caps)
	}
	return sign(sides)
}

// separate packs the soup and shares out all the patches among the pieces.
func (k *Knife) separate(islands bool, grouping *Grouping) []Piece {
	k.pack()
	clean := !k.pinched && (k.partial || k.twins == len(k.stops))
	// One loop parts one closed surface into exactly two, so there is nothing to search for.
	simple := k.solid.Connected && !k.solid.Open && !k.partial && clean && len(k.loops) == 1
	bySide := simple || !islands && !k.partial

	labels, count := k.labels[:0], 2
	if bySide {
		for _, sides := range k.sides {
			labels = append(labels, int32(sides&back)/back)
		}
		k.labels = labels
	} else {
		labels, count = k.packer.Shells(k.patches, k.packer.SeamCount)
	}
	shells := k.collect(labels, count)

	k.bodies.Reset(len(shells))
	if grouping != nil && !bySide {
		k.group(grouping, shells)
	}
	switch {
	case bySide, grouping != nil && grouping.Binding:
	case !k.solid.Connected:
		k.joinTouching(shells)
		k.joinNested(shells)
	case k.doubtful || !clean || k.partial: // even one shell may hold a cavity, which hung from it by a point in the plane
		k.joinNested(shells)
	}
	k.joinCrumbs(shells)
	if !islands && k.partial {
		k.joinSides(shells)
	}
	return k.assemble(shells, simple || !bySide)
}

// pack turns the soup into patches and lists them after the shared ones.
func (k *Knife) pack() {
	seamsInUse := 0
	if len(k.patches) > 0 {
		seamsInUse = k.solid.SeamCount
	}
	shared := len(k.patches)
	k.patches = k.packer.Pack(k.patches, &k.soup, seamsInUse)
	for i := range k.patches[shared:] {
		var sides uint8
		faces := k.packer.FacesOf(i)
		if !k.partial { // then all lie on one side, and caps come last
			faces = faces[len(faces)-1:]
		}
		for _, f := range faces {
			if sides |= k.soup.Faces[f].Side; int(f) >= k.firstCap {
				sides |= k.soup.Faces[f].Side << capShift
			}
		}
		k.sides = append(k.sides, sides)
	}
}

func (k *Knife) collect(labels []int32, count int) []shell {
	k.members.Fill(labels, count)
	shells := k.shells[:0]
	for label := range count {
		members := k.members.Of(label)
		s := shell{patches: make([]*poly.Patch, len(members))}
		for at, i := range members {
			s.patches[at], s.sides = k.patches[i], s.sides|k.sides[i]
		}
		if len(members) > 0 {
			s.box = poly.Bounds(s.patches)
			shells = append(shells, s)
		}
	}
	k.shells = shells
	return shells
}

// joinSides leaves one body per side, for the tiers that don't free islands.
// What lies across the plane joins the side that was spared.
func (k *Knife) joinSides(shells []shell) {
	sides := k.sidesOfBodies(shells)
	spared := int8(-1)
	for _, s := range sides {
		if s&(front|back) == front|back && side(s) != 0 {
			spared = side(s)
		}
	}
	first := map[int8]int32{}
	for i, s := range sides {
		if s == 0 {
			continue
		}
		key := cmp.Or(side(s), spared)
		if _, found := first[key]; !found {
			first[key] = int32(i)
		}
		k.bodies.Join(first[key], int32(i))
	}
}

// sidesOfBodies returns the sides of each body at its root shell, and zero at the others.
func (k *Knife) sidesOfBodies(shells []shell) []uint8 {
	k.sides = sets.Filled(k.sides, len(shells), 0)
	for i, s := range shells {
		k.sides[k.bodies.Root(int32(i))] |= s.sides
	}
	return k.sides
}

func (k *Knife) assemble(shells []shell, connected bool) []Piece {
	count := k.bodies.Number()
	k.members.Fill(k.bodies, count)
	pieces := make([]Piece, count)
	for body := range pieces {
		members := k.members.Of(body)
		patches, sides, box := shells[members[0]].patches, shells[members[0]].sides, shells[members[0]].box
		for _, i := range members[1:] {
			patches, sides, box = append(patches, shells[i].patches...), sides|shells[i].sides, box.Union(shells[i].box)
		}
		pieces[body] = Piece{Side: side(sides), Solid: poly.Solid{
			Traits: k.solid.Traits, Patches: patches, Box: box,
			SeamCount: k.packer.SeamCount, Connected: connected && len(members) == 1,
		}}
	}
	clear(k.shells)
	slices.SortStableFunc(pieces, func(a, b Piece) int { return int(b.Side - a.Side) })
	return pieces
}
