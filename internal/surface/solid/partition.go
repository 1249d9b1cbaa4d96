package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/merge"
	"github.com/sunder/sunder/internal/surface/poly"
)

// Where solids of several kinds overlap, the matter goes to the one of the lowest rank, and within a rank to the kind of
// the least area: a beam is set in a wall, and a nail in the beam.
const (
	inlayRank = iota // under a patch of another kind in a solid
	solidRank
	wallRank // under the surface of a body that has a room in it
	ranks
)

// partitioner is the state of one [Partition].
type partitioner struct {
	splitter
	walled []bool   // per material: it was given a wall
	ranked []int    // per piece
	loose  [][]face // per kind: the sheets that stay open
	places []int    // per kind: its order by area
}

// Partition is [Make] for a model of several kinds, numbered from zero. It returns closed solids for each, which don't overlap,
// or nil for a kind that gets none. A body that has room inside the walls of its fabrics keeps only those, and a fabric with no wall
// is thickened and filled as by Make. The faces of a pocket that another kind fills get the interior material. It spoils the soup.
func Partition(soup *poly.Soup, options Options, fabrics []Fabric, interior uint16) []*poly.Soup {
	p := newPartitioner(newMaker(soup, options), fabrics)
	solids, sheets := p.sort()
	for _, sheet := range sheets {
		p.takeSheet(sheet)
	}
	for _, solid := range solids {
		if p.hasRoom(solid) {
			p.addWalls(solid)
		} else {
			p.addInlaid(solid.faces)
		}
	}
	p.Progress(0.3)
	soups := make([]*poly.Soup, len(p.loose))
	for kind, faces := range p.divide(interior) {
		if faces = append(faces, p.loose[kind]...); len(faces) > 0 {
			soups[kind] = p.soupOf(faces)
		}
	}
	return soups
}

func newPartitioner(m *maker, fabrics []Fabric) *partitioner {
	p := &partitioner{splitter: splitter{maker: m, fabrics: slices.Clone(fabrics)}}
	kinds := 0
	for i, f := range fabrics {
		p.walled = append(p.walled, f.Wall > 0)
		p.fabrics[i].Wall = cmp.Or(f.Wall, m.Thickness)
		kinds = max(kinds, f.Kind+1)
	}
	p.loose, p.places = make([][]face, kinds), make([]int, kinds)
	areas, order := make([]float64, kinds), make([]int, kinds)
	for i := range m.whole.faces {
		areas[p.kindOf(&m.whole.faces[i])] += m.shape(&m.whole.faces[i]).AreaVector().Len()
	}
	for kind := range order {
		order[kind] = kind
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(areas[a], areas[b]) })
	for place, kind := range order {
		p.places[kind] = place
	}
	return p
}

func (p *partitioner) kindOf(f *face) int { return p.fabrics[f.material].Kind }

// rank gives a rank to the pieces that have been added since the last call.
func (p *partitioner) rank(rank int) {
	for len(p.ranked) < len(p.pieces) {
		p.ranked = append(p.ranked, rank)
	}
}

// takeSheet thickens a sheet, unless it is free and no part of a building.
func (p *partitioner) takeSheet(sheet *shell) {
	material := p.commonest(sheet.faces)
	if sheet.free && !p.walled[material] {
		kind := p.fabrics[material].Kind
		p.loose[kind] = append(append(p.loose[kind], sheet.faces...), sheet.back...)
		p.Note(LeftSheet, p.placeOf(sheet.faces))
		return
	}
	p.thinnest = p.Thickness
	if p.walled[material] {
		p.thinnest /= 4 // as the edges of a roof's many tiles would show
	}
	p.addSheet(sheet)
	p.rank(solidRank)
	p.did(Thickened, p.placeOf(sheet.faces))
}

// divide merges the pieces, and returns the faces of each kind.
func (p *partitioner) divide(interior uint16) [][]face {
	u, err := p.arrangePieces()
	if err == nil && p.thickenStranded(u.stranded) {
		u, err = p.arrangePieces()
	}
	byKind := make([][]face, len(p.loose))
	if err != nil {
		p.Note(LeftTangle, u.tangle)
		for _, piece := range p.pieces {
			kind := p.fabrics[piece.material].Kind
			byKind[kind] = append(byKind[kind], piece.faces...)
		}
		return byKind
	}
	for i, piece := range p.pieces {
		if u.lost[i] > p.negligibleArea() && p.ranked[i] == solidRank {
			p.did(Merged, p.placeOf(piece.faces))
		}
	}
	for i, f := range u.kept {
		facet := u.facets[i]
		foreign := facet.Flipped || p.kindOf(&f) != int(facet.Part)
		if onShow := !facet.Hidden && !facet.Flipped && f.role <= twinned; foreign && !onShow {
			f = p.asCap(f, interior)
		}
		byKind[facet.Part] = append(byKind[facet.Part], f)
	}
	for kind, faces := range byKind {
		if len(faces) > 0 {
			byKind[kind] = p.prune(p.withoutCrumbs(faces))
		}
	}
	return byKind
}

// arrangePieces puts each piece in the layer of its rank and its kind. Before them all comes the hollow that the options ask for.
func (p *partitioner) arrangePieces() (union, error) {
	if len(p.pieces) == 0 {
		return union{}, nil
	}
	kinds := len(p.places)
	parts := make([]int32, 1+ranks*kinds)
	parts[0] = merge.Void
	shells := make([]*shell, len(p.pieces))
	for i, piece := range p.pieces {
		kind := p.fabrics[piece.material].Kind
		shells[i] = &shell{faces: piece.faces, layer: int32(1 + p.ranked[i]*kinds + p.places[kind])}
		parts[shells[i].layer] = int32(kind)
	}
	if p.Wall > 0 {
		shells = append(shells, &shell{faces: p.hollowWithin(shells)})
	}
	return p.arrange(shells, parts, 0.3, 0.95)
}

// hollowWithin returns the closed faces around the space that lies deeper in some solids than the options' wall.
func (p *partitioner) hollowWithin(shells []*shell) []face {
	plain := make([]*shell, len(shells))
	for i, s := range shells {
		plain[i] = &shell{faces: s.faces}
	}
	u, err := p.unite(plain, 0.3, 0.3)
	if err != nil {
		return nil
	}
	whole := facesOf(p.withoutVoids(u.kept))
	return p.reversed(p.hollow(whole)[len(whole):])
}

// thickenStranded adds a piece behind the drawn faces that a filling has left bounding nothing, and reports whether there were any.
func (p *partitioner) thickenStranded(stranded []face) bool {
	before := len(p.pieces)
	for _, s := range p.findShells(stranded) {
		if p.measure(s.faces).area > p.Thickness*p.Thickness {
			p.add(p.thicken(s, p.model).faces, p.commonest(s.faces))
			p.did(Thickened, p.placeOf(s.faces))
		}
	}
	p.rank(solidRank)
	return len(p.pieces) > before
}

// withoutCrumbs drops the shells that have no volume, and the specks that were never drawn.
func (p *partitioner) withoutCrumbs(faces []face) []face {
	return facesOf(slices.DeleteFunc(p.findShells(faces), func(s *shell) bool {
		size := p.measure(s.faces)
		unseen := !slices.ContainsFunc(s.faces, func(f face) bool { return f.role <= twinned })
		speck := unseen && math.Abs(size.volume) < p.Thickness*p.Thickness*p.Thickness
		return speck || math.Abs(size.volume) <= p.slack*size.area
	}))
}

// asCap gives a face the look of a cut.
func (p *partitioner) asCap(f face, interior uint16) face {
	normal := p.normal(&f)
	if normal == (geom.Vec{}) {
		normal = geom.V(0, 1, 0)
	}
	chart, first := poly.NewChart(normal, p.box), int32(len(p.Vertices))
	p.AddCapVertices(f.points[:], poly.Round(normal), &chart)
	return face{f.points, [3]int32{first, first + 1, first + 2}, interior, filling}
}
