package cut

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/poly"
)

// bodies decides which shells make one piece: those that cross or touch, a
// cavity and the solid around it, and slivers too thin to stand alone.
type bodies struct {
	shells []shell
	forest sets.Forest // of shells
}

// reset makes each shell a body of its own.
func (b *bodies) reset(shells []shell) {
	b.shells = shells
	b.forest.Reset(len(shells))
}

// apart reports whether the cut lies between two shells.
func apart(a, b *shell) bool {
	return a.sides&b.sides&bothSides == 0 || sign(a.sides>>capShift)*sign(b.sides>>capShift) < 0 || a.group != b.group
}

func (b *bodies) group(grouping *Grouping, blade Blade) {
	shown := make([]Shell, len(b.shells))
	for i := range b.shells {
		s := &b.shells[i]
		shown[i] = Shell{s.patches, s.capped(), pieceSide(s.sides)}
	}
	blade.Slack *= 2 // new points are rounded too
	for i, group := range grouping.Group(blade, shown) {
		b.shells[i].group = group
		if grouping.Binding {
			b.forest.Join(int32(i), group)
		}
	}
}

// joinNested joins each shell to the smallest one around it, unless that is a cavity in which it lies loose.
// In an open solid, a lone sheet joins a larger neighbour: a decal or an eyebrow floats just off its model.
func (b *bodies) joinNested(blade Blade, open bool) {
	boxes := make([]geom.Box, len(b.shells))
	for i := range b.shells {
		boxes[i] = b.shells[i].box
	}
	var tree bvh.Tree
	tree.Build(boxes)
	volumes := slices.Repeat([]float64{math.NaN()}, len(b.shells))
	volume := func(i int) float64 {
		if math.IsNaN(volumes[i]) {
			volumes[i] = poly.Volume(b.shells[i].patches, boxes[i].Centre())
		}
		return volumes[i]
	}
	lastHost := none
	for i := range b.shells {
		s := &b.shells[i]
		host := b.innermostAround(i, &tree, blade, volume)
		if host != none && !(volume(host) > 0 || volume(i) < 0) {
			host = none
		}
		if host == none && open && !s.capped() && b.forest.Root(int32(i)) == int32(i) {
			host = b.hostOfSheet(i, &tree, lastHost)
			lastHost = host
		}
		if host != none {
			b.forest.Join(int32(i), int32(host))
		}
	}
}

func (b *bodies) innermostAround(i int, tree *bvh.Tree, blade Blade, volume func(shell int) float64) int {
	s, around := &b.shells[i], none
	sample := farthestFrom(blade.Plane, s.patches[0]) // a point on the plane may lie in another shell's cap
	// The boxes that overlap this one turned inside out are those that hold it.
	inverted := geom.Box{Min: s.box.Max, Max: s.box.Min}.Padded(blade.Slack)
	tree.Overlapping(inverted, func(j int) bool {
		other := &b.shells[j]
		if j != i && !apart(s, other) && poly.Encloses(other.patches, sample) &&
			(around == none || math.Abs(volume(j)) < math.Abs(volume(around))) {
			around = j
		}
		return true
	})
	return around
}

func farthestFrom(plane geom.Plane, p *poly.Patch) geom.Vec {
	best, most := p.Points[0].Vec(), 0.0
	for _, point := range p.Points {
		distance := math.Abs(plane.Distance(point.Vec()))
		if distance > most {
			best, most = point.Vec(), distance
		}
	}
	return best
}

// hostOfSheet returns a larger shell whose box meets shell i's, if that mostly faces one way, as no closed one does.
// The likely one, which may be none, is tried first: the boxes of hair cards nearly all overlap, so a search is long.
func (b *bodies) hostOfSheet(i int, tree *bvh.Tree, likely int) int {
	s, host := &b.shells[i], none
	size := s.box.Size().Len2()
	suits := func(j int) bool { return b.shells[j].box.Size().Len2() > size && !apart(s, &b.shells[j]) }
	if likely != none && b.shells[likely].box.Overlaps(s.box) && suits(likely) {
		host = likely
	} else {
		tree.Overlapping(s.box, func(j int) bool {
			if suits(j) {
				host = j
			}
			return host == none
		})
	}
	if host == none || poly.Facing(s.patches).Len() <= 0.1*poly.Area(s.patches) {
		return none
	}
	return host
}

// joinSlivers gives each closed shell that rounding left with no volume to the largest sound one, on its own side if it can.
func (b *bodies) joinSlivers(slack float64, doubtful bool) {
	found := false
	for i := range b.shells {
		s := &b.shells[i]
		s.sliver = (doubtful || hasFewFaces(s)) && isSliver(s, slack)
		found = found || s.sliver
	}
	if !found {
		return
	}
	var sound []int32
	for i := range b.shells {
		if !b.shells[i].sliver {
			sound = append(sound, int32(i))
		}
	}
	if sound == nil {
		return
	}
	slices.SortStableFunc(sound, func(i, j int32) int {
		return cmp.Compare(b.shells[j].box.Size().Len2(), b.shells[i].box.Size().Len2())
	})
	for i := range b.shells {
		s := &b.shells[i]
		if !s.sliver {
			continue
		}
		at := slices.IndexFunc(sound, func(j int32) bool { return !apart(s, &b.shells[j]) })
		if at < 0 && poly.Volume(s.patches, s.box.Min) > 0 {
			continue
		}
		host := sound[max(at, 0)]
		s.sides = b.shells[host].sides
		b.forest.Join(int32(i), host)
	}
}

func hasFewFaces(s *shell) bool {
	const few = 32
	faces := 0
	for _, p := range s.patches {
		faces += len(p.Faces)
		if faces > few {
			return false
		}
	}
	return true
}

func isSliver(s *shell, slack float64) bool {
	volume, area := 0.0, 0.0
	poly.Fan(s.patches, func(t geom.Triangle) {
		facing := t.AreaVector()
		volume += t.A.Sub(s.box.Min).Dot(facing) / 3
		area += facing.Len()
	})
	// A true wedge rises at least slack off the plane, which makes its volume over slack·area/6.
	// A cavity is far more negative than rounding can make a shell.
	return -2*slack*area <= volume && volume <= 0.1*slack*area
}

// joinSides leaves one body per side, for the tiers that don't free islands.
// What lies across the plane joins the side that was spared.
func (b *bodies) joinSides() {
	sides := make([]uint8, len(b.shells)) // of each body at its root, and zero at its other shells
	for i := range b.shells {
		sides[b.forest.Root(int32(i))] |= b.shells[i].sides
	}
	spared := int8(-1)
	for _, s := range sides {
		if s&bothSides == bothSides && pieceSide(s) != 0 {
			spared = pieceSide(s)
		}
	}
	first := map[int8]int32{}
	for i, s := range sides {
		if s == 0 {
			continue
		}
		side := cmp.Or(pieceSide(s), spared)
		host, found := first[side]
		if found {
			b.forest.Join(host, int32(i))
		} else {
			first[side] = int32(i)
		}
	}
}
