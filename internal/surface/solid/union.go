package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/merge"
)

// union is the outcome of one merge.
type union struct {
	kept     []face
	facets   []merge.Facet // per kept face
	stranded []face        // drawn faces that bound no solid
	lost     []float64     // per shell: the area that was not kept
	tangle   geom.Vec      // where a merge that failed was given up
}

// merge returns the boundary of all that the shells enclose. If they are too tangled for that, it returns them as they are.
func (m *maker) merge(shells []*shell, model *view) (faces []face, ok bool) {
	if len(shells) == 0 {
		return nil, true
	}
	u, err := m.unite(shells, 0.3, m.mergeShare())
	if err != nil {
		m.Note(LeftTangle, u.tangle)
		return facesOf(shells), false
	}
	overlap := false
	for i, s := range shells {
		if u.lost[i] > m.negligibleArea() {
			overlap = true
			m.did(Merged, m.placeOf(s.faces))
		}
	}
	if !overlap && !m.changed {
		return facesOf(shells), true
	}

	// Where a filling met or crossed drawn faces, those now bound nothing. They can be seen, so they are thickened.
	again := []*shell{{faces: u.kept}}
	for _, s := range m.findShells(u.stranded) {
		if m.measure(s.faces).area > m.Thickness*m.Thickness {
			again = append(again, m.thicken(s, model))
			m.did(Thickened, m.placeOf(s.faces))
		}
	}
	if len(again) > 1 {
		u.kept = m.uniteIfPossible(again)
	}
	solids := m.withoutVoids(u.kept)
	if len(solids) == 0 {
		return facesOf(shells), true
	}
	return m.prune(m.withoutStubs(m.pegged(solids))), true
}

// mergeShare is how much of the work is done once the shells are merged.
func (m *maker) mergeShare() float64 {
	if m.Wall > 0 {
		return 0.6
	}
	return 0.95
}

// negligibleArea is that of a sliver which rounding could have made.
func (m *maker) negligibleArea() float64 { return m.slack * m.box.Size().Largest() }

func (m *maker) uniteIfPossible(shells []*shell) []face {
	u, err := m.unite(shells, m.mergeShare(), m.mergeShare())
	if err != nil {
		m.Note(LeftTangle, u.tangle)
		return facesOf(shells)
	}
	return u.kept
}

// unite merges closed shells, as the part of the work from one share to another.
func (m *maker) unite(shells []*shell, from, to float64) (union, error) {
	return m.arrange(shells, []int32{0}, from, to)
}

// arrange is unite for shells in layers, each of which goes to one of several parts.
func (m *maker) arrange(shells []*shell, parts []int32, from, to float64) (union, error) {
	type source struct {
		*face
		shell int
	}
	sources := make([]source, 0, faceCount(shells))
	for i, s := range shells {
		for f := range s.faces {
			sources = append(sources, source{&s.faces[f], i})
		}
	}
	slices.SortStableFunc(sources, func(a, b source) int { return cmp.Compare(a.role, b.role) })
	corners := make([]int32, 0, 3*len(sources))
	layers := merge.Layers{Of: make([]int32, len(sources)), Parts: parts}
	for i, s := range sources {
		corners = append(corners, s.points[:]...)
		layers.Of[i] = shells[s.shell].layer
	}
	result, err := merge.Partition(m.Points, corners, layers, func(done float64) { m.Progress(from + float64((to-from)*done)) })
	if err != nil {
		return union{tangle: m.shape(sources[result.Tangle].face).Centre()}, err
	}
	for _, p := range result.Points[len(m.Points):] {
		m.addPoint(corners[0], p.Vec())
	}

	looks := map[[2]int32]int32{} // by source and point
	faceOf := func(facet merge.Facet) face {
		whole := sources[facet.Source].face
		f := *whole
		f.points = facet.Corners
		for i, point := range f.points {
			if corner := slices.Index(whole.points[:], point); corner >= 0 {
				f.looks[i] = whole.looks[corner]
				continue
			}
			key := [2]int32{facet.Source, point}
			if _, found := looks[key]; !found {
				looks[key] = m.lookAt(whole, m.At(point))
			}
			f.looks[i] = looks[key]
		}
		return f
	}
	u := union{facets: result.Kept, kept: make([]face, len(result.Kept)), lost: make([]float64, len(shells))}
	for i, facet := range result.Kept {
		u.kept[i] = faceOf(facet)
	}
	for _, facet := range result.Stranded {
		if sources[facet.Source].role == drawn {
			u.stranded = append(u.stranded, faceOf(facet))
		}
	}
	for i, area := range result.Lost {
		u.lost[sources[i].shell] += area
	}
	return u, nil
}

// withoutVoids drops the crumbs that rounding left with no volume, and fills
// the cavities that were never drawn and can't be seen: those behind sheets and between fillings.
func (m *maker) withoutVoids(faces []face) []*shell {
	var kept []*shell
	var voids []face
	for _, s := range m.findShells(faces) {
		switch size := m.measure(s.faces); {
		case math.Abs(size.volume) <= m.slack*size.area:
		case size.volume < 0 && m.undrawn(s.faces, size.area):
			voids = append(voids, s.faces...)
		default:
			kept = append(kept, s)
		}
	}
	// What lay loose in a void is buried now.
	inside := &view{maker: m, faces: voids}
	return slices.DeleteFunc(kept, func(s *shell) bool {
		return len(voids) > 0 && inside.winding(m.placeOf(s.faces), 0) < -0.5
	})
}

func (m *maker) undrawn(cavity []face, area float64) bool {
	var areas [filling + 1]float64
	glazed := 0.0
	for i := range cavity {
		size := m.shape(&cavity[i]).AreaVector().Len()
		areas[cavity[i].role] += size
		if m.finish(&cavity[i]).Clear {
			glazed += size
		}
	}
	meant := areas[lining]+areas[walling] >= area/2 || glazed > area/100
	return !meant && (areas[twinned]+areas[backing] > area/50 || areas[filling] > area/5)
}
