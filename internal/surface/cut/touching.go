package cut

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Patches that may touch are found by binary space partition. A tree of boxes would do for most models, but the boxes
// of long, slanting patches, such as hair cards, nearly all overlap, while a plane that runs along one parts them well.

const (
	leafPatches   = 12  // so few are tested pair by pair
	samplePatches = 31  // a dividing plane is judged on about this many
	goodShare     = 0.6 // of the pairs that a plane leaves: no other is tried
	usefulShare   = 0.9 // and past this it is not worth using
)

// joinTouching joins shells whose surfaces meet anywhere but in the plane of the cut.
func (b *bodies) joinTouching(blade Blade) {
	search := contactSearch{bodies: b, blade: blade, clear: map[[2]*poly.Patch]bool{}}
	var all []ownedPatch
	for i := range b.shells {
		for _, p := range b.shells[i].patches {
			all = append(all, ownedPatch{Patch: p, shell: int32(i)})
		}
	}
	search.divide(all)
}

type ownedPatch struct {
	*poly.Patch
	shell    int32
	repeated bool // it lies across a dividing plane, and so is in several parts of space
}

type boxedTriangle struct {
	geom.Triangle
	box geom.Box
}

type contactSearch struct {
	*bodies
	blade Blade
	clear map[[2]*poly.Patch]bool // pairs of repeated patches that are known not to meet
	near  []boxedTriangle
}

// divide finds the contacts among some patches, which it reorders and overwrites.
func (c *contactSearch) divide(patches []ownedPatch) {
	if !c.mayJoin(patches) {
		return
	}
	if len(patches) <= leafPatches {
		c.testPairs(patches)
		return
	}
	divider := c.chooseDivider(patches)
	// This sorts them into those in front, those across and those behind.
	across, behind := 0, len(patches)
	for i := 0; i < behind; {
		switch sideOfPatch(patches[i].Patch, &divider) {
		case front:
			patches[i], patches[across] = patches[across], patches[i]
			across++
			i++
		case back:
			behind--
			patches[i], patches[behind] = patches[behind], patches[i]
		default:
			i++
		}
	}
	if pairShare(behind, len(patches)-across, len(patches)) > usefulShare {
		c.testPairs(patches)
		return
	}
	for i := across; i < behind; i++ {
		patches[i].repeated = true
	}
	shared := slices.Clone(patches[across:behind])
	c.divide(patches[:behind])
	copy(patches[across:], shared)
	c.divide(patches[across:])
}

// mayJoin reports whether the patches are of more than one body.
func (c *contactSearch) mayJoin(patches []ownedPatch) bool {
	return slices.ContainsFunc(patches, func(p ownedPatch) bool { return c.forest.Root(p.shell) != c.forest.Root(patches[0].shell) })
}

// pairShare returns how many of all the pairs are left within two parts.
func pairShare(first, second, all int) float64 {
	a, b := float64(first)/float64(all), float64(second)/float64(all)
	return float64(a*a) + float64(b*b)
}

// chooseDivider tries planes through the middle patch along each axis: square to that axis, and tilted to run along the patch.
func (c *contactSearch) chooseDivider(patches []ownedPatch) Blade {
	type sampled struct {
		patch  *poly.Patch
		centre geom.Vec
	}
	sample, spread := make([]sampled, 0, samplePatches), geom.EmptyBox()
	count := min(len(patches), samplePatches)
	for i := range count {
		p := patches[i*len(patches)/count].Patch
		sample = append(sample, sampled{p, p.Box.Centre()})
		spread = spread.With(p.Box.Centre())
	}
	best, least := Blade{}, math.Inf(1)
	try := func(plane geom.Plane) {
		divider := Blade{Plane: plane, Slack: c.blade.Slack}
		var counts [on + 1]int
		for _, s := range sample {
			counts[sideOfPatch(s.patch, &divider)]++
		}
		share := pairShare(count-counts[back], count-counts[front], count)
		if share < least {
			best, least = divider, share
		}
	}
	axes, widest := [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}, spread.Size().LargestAxis()
	for turn := 0; turn < 3 && least > goodShare; turn++ {
		axis := axes[(widest+turn)%3]
		slices.SortFunc(sample, func(a, b sampled) int { return cmp.Compare(a.centre.Dot(axis), b.centre.Dot(axis)) })
		middle := sample[count/2]
		try(geom.PlaneThrough(middle.centre, axis))
		// In a lattice, that plane passes through a whole layer, and one just short of it through nothing.
		if least > goodShare {
			try(geom.Plane{Normal: axis, Offset: middle.patch.Box.Min.Dot(axis) - float64(4*c.blade.Slack)})
		}
		if least > goodShare {
			from, to := longAxis(middle.patch)
			along := to.Sub(from).Unit()
			normal := axis.AddScaled(along, -axis.Dot(along)).Unit()
			try(geom.PlaneThrough(from, normal))
		}
	}
	return best
}

// longAxis returns two points of a patch that are about as far apart as any.
func longAxis(p *poly.Patch) (from, to geom.Vec) {
	farthest := func(origin geom.Vec) geom.Vec {
		distance := func(p poly.Point) float64 { return p.Vec().Sub(origin).Len2() }
		return slices.MaxFunc(p.Points, func(a, b poly.Point) int { return cmp.Compare(distance(a), distance(b)) }).Vec()
	}
	from = farthest(p.Points[0].Vec())
	return from, farthest(from)
}

func (c *contactSearch) testPairs(patches []ownedPatch) {
	for i, a := range patches {
		box := a.Box.Padded(c.blade.Slack)
		for _, b := range patches[:i] {
			if a.shell == b.shell || !box.Overlaps(b.Box) || apart(&c.shells[a.shell], &c.shells[b.shell]) {
				continue
			}
			if c.forest.Root(a.shell) != c.forest.Root(b.shell) && c.meetOnce(a, b) {
				c.forest.Join(a.shell, b.shell)
			}
		}
	}
}

// meetOnce is [contactSearch.meet], but remembers the costly pairs that may come up again.
func (c *contactSearch) meetOnce(a, b ownedPatch) bool {
	const cheap = 8 // faces
	if !a.repeated || !b.repeated || len(a.Faces)+len(b.Faces) <= cheap {
		return c.meet(a.Patch, b.Patch)
	}
	if a.shell > b.shell {
		a, b = b, a
	}
	pair := [2]*poly.Patch{a.Patch, b.Patch}
	if c.clear[pair] {
		return false
	}
	c.clear[pair] = !c.meet(a.Patch, b.Patch)
	return !c.clear[pair]
}

func (c *contactSearch) meet(a, b *poly.Patch) bool {
	c.near = c.near[:0]
	c.collectNear(a, b.Box)
	count := len(c.near)
	if count == 0 {
		return false
	}
	c.collectNear(b, a.Box)
	for i := range count {
		s := &c.near[i]
		for j := count; j < len(c.near); j++ {
			t := &c.near[j]
			if s.box.Overlaps(t.box) && (pierces(&s.Triangle, &t.Triangle, &c.blade) || pierces(&t.Triangle, &s.Triangle, &c.blade)) {
				return true
			}
		}
	}
	return false
}

func (c *contactSearch) collectNear(p *poly.Patch, box geom.Box) {
	poly.Fan([]*poly.Patch{p}, func(t geom.Triangle) {
		around := t.Box().Padded(c.blade.Slack)
		if around.Overlaps(box) {
			c.near = append(c.near, boxedTriangle{t, around})
		}
	})
}

// pierces reports whether an edge of s reaches t, away from the blade's plane.
func pierces(s, t *geom.Triangle, blade *Blade) bool {
	normal := t.AreaVector().Unit()
	for _, e := range [3][2]geom.Vec{{s.A, s.B}, {s.B, s.C}, {s.C, s.A}} {
		along := e[1].Sub(e[0])
		if math.Abs(along.Dot(normal)) <= blade.Slack {
			continue // it runs along t, where the meeting point is all rounding
		}
		at, hit := t.Hit(e[0], along)
		if hit && math.Abs(at-0.5) <= 0.5+blade.Slack/along.Len() && math.Abs(blade.Plane.Distance(e[0].AddScaled(along, at))) > 2*blade.Slack {
			return true
		}
	}
	return false
}
