package fracture

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
)

// Plan says what [Divide] is to make.
type Plan struct {
	// Pieces is about how many to make, in the material's pattern.
	Pieces int
	// Sites, if given in place of Pieces, are the centres of Voronoi cells.
	Sites []mgl32.Vec3
	// Exact makes just that many, by joining scraps to their neighbours and halving the largest pieces.
	Exact bool
	// Focus is the hub of Radial, and where Dense, Bisection and Splinters make their smallest pieces. It may be nil.
	Focus *mgl32.Vec3
	// Levels divides each piece again into exactly Levels[0], each of those into Levels[1], and so on.
	Levels []int
}

// Chunk is a piece that may be divided further. Its children fill it exactly.
type Chunk struct {
	Mesh     *mesh.Mesh
	Flat     *mesh.Mesh // as in [Result]
	Children []Chunk
}

// Divide breaks a mesh into a count of pieces, whatever energy that would take. Of the material it
// uses the pattern, the roughness, the finish, the grain and the interior. It is an error
// if an exact count can't be had, as when the pieces would be under [Options.MinSize].
func Divide(m *mesh.Mesh, plan Plan, material Material, o *Options) ([]Chunk, error) {
	material.MinMass = 0
	b, err := prepare(m, material, o)
	if err != nil {
		return nil, err
	}
	var sites []geom.Vec
	if plan.Sites != nil {
		sites, err = distinctSites(plan.Sites)
	}
	total, planErr := plan.total(len(sites))
	if err := cmp.Or(err, planErr); err != nil {
		return nil, err
	}
	whole := b.newFragment(*b.whole, geom.Vec{})
	whole.random = newRandom(b.Seed)
	d := division{
		breaking: b, pattern: material.Pattern, grain: b.grain(whole), focus: plan.Focus, guide: b.whole,
		wanted: cmp.Or(plan.Pieces, len(sites)), exact: plan.Exact, sites: sites,
	}
	whole, err = b.roughen(whole, total, math.Inf(1))
	if err != nil {
		return nil, err
	}
	pieces, err := d.divide(whole)
	if err != nil {
		return nil, err
	}
	defer b.advance(1)
	return d.chunks(b.whole, pieces, plan.Levels, b.Seed)
}

// total checks the plan and returns how many pieces it ends with.
func (p Plan) total(sites int) (int, error) {
	switch {
	case p.Pieces != 0 && p.Sites != nil:
		return 0, errors.New("the plan has both a count of pieces and sites")
	case p.Focus != nil && !geom.From(*p.Focus).Finite():
		return 0, errors.New("the focus is not finite")
	}
	total := 1
	for _, count := range slices.Concat([]int{cmp.Or(p.Pieces, sites)}, p.Levels) {
		if count < 1 || count > MaxPieces {
			return 0, fmt.Errorf("can't make %d pieces; ask for 1 to %d", count, MaxPieces)
		}
		total *= count
		if total > MaxPieces {
			return 0, fmt.Errorf("the levels make over %d pieces", MaxPieces)
		}
	}
	return total, nil
}

// division is how one body is divided.
type division struct {
	*breaking
	pattern Pattern
	grain   geom.Vec
	focus   *mgl32.Vec3
	guide   *poly.Solid // what the cells are laid out over: the body, but not crumpled if that can be had
	wanted  int
	exact   bool
	sites   []geom.Vec
}

// chunks finishes the pieces of one level, and divides each for the next.
func (d division) chunks(parent *poly.Solid, pieces []poly.Solid, levels []int, seed uint64) ([]Chunk, error) {
	rough, flat, flatSolids := d.finishWithin(parent, pieces)
	chunks := make([]Chunk, len(rough))
	for i := range chunks {
		chunks[i] = Chunk{Mesh: rough[i], Flat: flat[i]}
	}
	if len(levels) == 0 {
		return chunks, nil
	}
	failures := make([]error, len(pieces))
	task.For(len(pieces), func(i int) {
		next := division{breaking: d.breaking, pattern: Even, grain: d.grain, guide: &pieces[i], wanted: levels[0], exact: true}
		if d.pattern == Splinters || d.pattern == Bisection {
			next.pattern = d.pattern
		}
		piece := d.newFragment(pieces[i], geom.Vec{})
		piece.random = newRandom(seed*0x9e3779b97f4a7c15 + uint64(i) + 1)
		children, err := next.divide(piece)
		if err == nil {
			chunks[i].Children, err = next.chunks(&flatSolids[i], children, levels[1:], piece.random.Uint64())
		}
		failures[i] = err
	})
	if err := cmp.Or(failures...); err != nil {
		return nil, err
	}
	return chunks, nil
}

func (d division) divide(f *fragment) ([]poly.Solid, error) {
	pieces, err := d.lay(f)
	switch {
	case err != nil:
		return nil, err
	case len(pieces) == 0: // it was too thin to have any volume
		pieces = []poly.Solid{f.solid}
	}
	if !d.exact {
		return d.sift(d.withoutCrumbs(f, pieces)), nil
	}
	return d.settle(f, pieces)
}

// lay cuts a body by the pattern.
func (d division) lay(f *fragment) ([]poly.Solid, error) {
	switch {
	case d.sites != nil:
		return d.givenCells(&f.solid, d.sites)
	case d.pattern == Bricks:
		return d.fit(f, func(count float64) layout { return newBond(d.guide, geom.From(d.material.Grain), count) }), nil
	case d.pattern == Radial && d.wanted >= 4:
		hub, axis := d.hub(f)
		seed := f.random.Uint64()
		return d.fit(f, func(count float64) layout { return newCobweb(d.guide, hub, axis, count, newRandom(seed)) }), nil
	case d.pattern == Bisection || d.pattern == Radial:
		if d.focus != nil {
			f.impact, _ = poly.Nearest(f.solid.Patches, geom.From(*d.focus))
		}
		return solidsIn(d.halve([]*fragment{f}, d.wanted, d.focus != nil)), nil
	}
	focus := d.focus
	switch {
	case d.pattern == Even:
		focus = nil
	case d.pattern == Dense && focus == nil:
		front := d.guide.Box.Centre()
		front.Z = d.guide.Box.Max.Z
		focus = new(front.Vec3())
	}
	sites := scatterIn(d.guide, focus, f.random).sites(d.guide, d.wanted)
	switch {
	case len(sites) < d.wanted:
		return nil, errTooSmall(d.wanted)
	case d.pattern == Splinters:
		return d.cutCells(&f.solid, newSlivers(&f.solid, sites, d.grain)), nil
	}
	return d.voronoi(&f.solid, sites), nil
}

// hub returns the line that spokes run out from: through a pane, or into a thick body from the focus.
func (d division) hub(f *fragment) (hub, axis geom.Vec) {
	if d.focus == nil {
		return f.centre, f.axes.X
	}
	hub, normal := poly.Nearest(d.guide.Patches, geom.From(*d.focus))
	if f.extents.X < paneThinness*f.extents.Y {
		return hub, f.axes.X
	}
	return hub, cmp.Or(normal, f.axes.X)
}

// fit tries layouts until one gives about the wanted count, since some of their cells miss the body.
func (d division) fit(f *fragment, layoutOf func(count float64) layout) (best []poly.Solid) {
	const tries, closeEnough = 4, 0.1
	miss := func(pieces []poly.Solid) float64 {
		return math.Abs(fmath.Log(float64(len(pieces)) / float64(d.wanted)))
	}
	count := float64(d.wanted)
	for range tries {
		pieces := d.cutCells(&f.solid, layoutOf(count))
		if miss(pieces) < miss(best) {
			best = pieces
		}
		if miss(best) < closeEnough || len(pieces) == 0 {
			break
		}
		count = geom.Clamp(count*float64(d.wanted)/float64(len(pieces)), 1, 2*MaxPieces)
	}
	return best
}

// halving parts a fragment near its middle, and mostly across its length.
type halving struct{}

func (halving) next(f *fragment, _ float64) (plane geom.Plane, ahead, behind course, ok bool) {
	through := f.centre.AddScaled(f.axes.Apply(geom.RandomDirection(f.random).Mul(f.extents)), 0.3)
	normal := f.axes.Apply(geom.RandomDirection(f.random).Mul(f.extents).Mul(f.extents))
	return geom.PlaneThrough(through, normal.Unit()), halving{}, halving{}, true
}

// halve splits the largest fragments, or the largest for their distance from the impact, until there are enough.
func (b *breaking) halve(active []*fragment, wanted int, focused bool) []*fragment {
	near := float64(b.whole.Box.Size().Len() / 16)
	urgency := func(f *fragment) float64 {
		if focused {
			return f.mass / squared(f.remote+near)
		}
		return f.mass
	}
	var finished []*fragment
	for len(active) > 0 && len(active)+len(finished) < wanted {
		slices.SortStableFunc(active, func(a, b *fragment) int { return cmp.Compare(urgency(b), urgency(a)) })
		turns := active[:min(len(active)/4+1, wanted-len(active)-len(finished))]
		splits := make([]split, len(turns))
		task.For(len(turns), func(i int) {
			turns[i].course, turns[i].energy = halving{}, math.Inf(1)
			splits[i] = b.split(turns[i])
		})
		active = slices.Clone(active[len(turns):])
		for i, s := range splits {
			if s.children == nil {
				finished = append(finished, turns[i])
			}
			active = append(active, s.children...)
			b.advance(1 / float64(wanted))
		}
	}
	return append(active, finished...)
}

// settle joins and halves until there are just the wanted pieces, and none is a scrap.
func (d division) settle(whole *fragment, pieces []poly.Solid) ([]poly.Solid, error) {
	const tries, scrapShare = 6, 0.02 // of the mean mass
	fragments := d.measure(pieces)
	lightest := scrapShare * whole.mass / float64(d.wanted)
	if d.focus != nil || d.pattern == Dense || d.sites != nil { // some are meant to be small
		lightest /= 20
	}
	spareLoose := d.partsOf(&whole.solid) <= d.wanted
	for try := range tries {
		scrap := func(f *fragment) bool { return d.tooSmall(f) || f.mass < lightest && try < tries-2 }
		needed := d.wanted
		for _, f := range fragments {
			f.random = newRandom(whole.random.Uint64())
			if scrap(f) && !f.loose {
				needed++
			}
		}
		// Halving comes first, while the pieces are still simple cells.
		fragments = d.joinScraps(d.halve(fragments, needed, false), d.wanted, scrap, spareLoose)
		if len(fragments) == d.wanted {
			return solidsIn(fragments), nil
		}
	}
	if d.MinSize > 0 {
		return nil, fmt.Errorf("can't make exactly %d pieces that are each %g m wide", d.wanted, d.MinSize)
	}
	return nil, fmt.Errorf("can't make exactly %d pieces; the mesh is too small or too thin", d.wanted)
}

func solidsIn(fragments []*fragment) []poly.Solid {
	solids := make([]poly.Solid, len(fragments))
	for i, f := range fragments {
		solids[i] = f.solid
	}
	return solids
}
