package mesh

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// mostPlaces is how many of each kind of flaw a report locates.
const mostPlaces = 5

// Mend is [New] for real art. It drops duplicate and degenerate faces, welds
// hairline cracks and T-junctions, and turns flipped faces and inside-out
// solids outward, while a cavity, a furnished room or an outline still faces in. It fills no holes: see [Mesh.Solidify].
func Mend(d Data) (*Mesh, Report, error) { return MendOptions{}.Mend(d) }

// MendOptions say how [MendOptions.Mend] works. The zero value is [Mend].
type MendOptions struct {
	// Progress, if not nil, is called on the caller's goroutine with the share of the work that is done. It never falls.
	Progress func(done float64)
}

// Mend is the function [Mend], with options.
func (o MendOptions) Mend(d Data) (*Mesh, Report, error) {
	if err := d.check(); err != nil {
		return nil, Report{}, err
	}
	m := mender{progress: o.Progress}
	looks := d.looks()
	m.Soup = d.soup(func(at geom.Vec) { note(&m.Mended, DegenerateFace, at) })
	if len(m.Faces) == 0 {
		return nil, Report{}, errNoFaces
	}
	m.reached(0.15)
	m.mendSeams()
	if len(m.Faces) == 0 {
		return nil, Report{}, errNoFaces
	}
	parted := m.partedTwin(looks)
	m.mendWinding(nil)
	m.orientShells()
	m.reached(0.8)
	slices.SortStableFunc(m.Mended, func(a, b Flaw) int { return cmp.Compare(a.Kind, b.Kind) })
	made := looks.finish(m.Soup, m.open > 0)
	made.solid().Mended, made.solid().Parted = true, parted
	m.reached(1)
	return made, m.Report, nil
}

// mendSeams drops needless faces and closes cracks.
func (m *mender) mendSeams() {
	box := poly.BoundPoints(m.Points)
	m.slack, m.hair = poly.Tolerance(box), hairline*box.Size().Largest()

	m.survey()
	m.reached(0.25)
	m.attempt(m.dropDuplicates)
	m.reached(0.3)
	m.closeSeams()
	m.reached(0.5)
	m.attempt(func() {
		if m.dropSlivers() {
			m.survey()
			m.closeSeams()
		}
	})
}

// mendWinding makes neighbours agree, but for those on the given edges, and then makes faces convex.
func (m *mender) mendWinding(apart map[edgeOfFaces]bool) {
	if m.flipped > 0 {
		m.orientFaces(apart)
		m.survey()
	}
	m.MakeConvex(m.slack)
	m.reached(0.7)
}

func (m *mender) reached(share float64) {
	if m.progress != nil {
		m.progress(share)
	}
}

type mender struct {
	*poly.Soup
	Report
	slack    float64            // what rounding explains
	hair     float64            // the widest crack
	progress func(done float64) // may be nil

	// What the last survey found.
	rim           []poly.HalfEdge // edges with no face on the other side
	open, flipped int
}

func note(flaws *[]Flaw, kind FlawKind, at geom.Vec) {
	i := slices.IndexFunc(*flaws, func(f Flaw) bool { return f.Kind == kind })
	if i < 0 {
		i, *flaws = len(*flaws), append(*flaws, Flaw{Kind: kind})
	}
	flaw := &(*flaws)[i]
	if flaw.Count++; len(flaw.Places) < mostPlaces {
		flaw.Places = append(flaw.Places, at.Vec3())
	}
}

func (m *mender) ends(h poly.HalfEdge) (from, to int32) {
	return m.Corners[h.From].Point, m.Corners[h.To].Point
}

func (m *mender) placeOf(face poly.Polygon) geom.Vec { return m.At(m.Corners[face.Start].Point) }

func (m *mender) survey() {
	m.rim, m.open, m.flipped, m.Faults = nil, 0, 0, nil
	m.Edges(func(halves []poly.HalfEdge) {
		excess := m.Excess(halves)
		if excess == 0 && len(halves) == 2 {
			return
		}
		from, to := m.ends(halves[0])
		if excess != 0 {
			m.open++
			note(&m.Faults, OpenEdge, m.At(from).Lerp(m.At(to), 0.5))
		}
		switch {
		case len(halves) == 1:
			m.rim = append(m.rim, halves[0])
		case len(halves) == 2:
			m.flipped++
		default:
			note(&m.Faults, CrowdedEdge, m.At(from).Lerp(m.At(to), 0.5))
		}
	})
}

// checkpoint is a state to go back to. Repairs make new lists of faces and corners, so the old ones need no copying.
type checkpoint struct {
	mender
	soup poly.Soup
}

func (m *mender) checkpoint() *checkpoint {
	c := &checkpoint{*m, *m.Soup}
	m.Mended = slices.Clone(m.Mended)
	return c
}

func (c *checkpoint) restore(m *mender) { *m, *m.Soup = c.mender, c.soup }

// attempt undoes a repair that leaves more edges open, as when two solids share a face or a sliver holds a seam shut.
func (m *mender) attempt(repair func()) {
	before := m.checkpoint()
	if repair(); m.open > before.open {
		before.restore(m)
	}
}

func (m *mender) closeSeams() {
	for _, repair := range [2]func() int{m.weldCracks, m.stitchJunctions} {
		if len(m.rim) == 0 {
			return
		}
		// A true seam closes edges as fast as it is worked on. Loose faces that merely come close don't.
		before := m.checkpoint()
		if changes := repair(); changes > 0 {
			if m.survey(); len(before.rim)-len(m.rim) < (changes+1)/2 {
				before.restore(m)
			}
		}
	}
}

// drop takes out the marked faces, and reports whether there were any.
func (m *mender) drop(kind FlawKind, unwanted func(face int) bool) bool {
	first := 0
	for first < len(m.Faces) && !unwanted(first) {
		first++
	}
	if first == len(m.Faces) {
		return false
	}
	kept := append(make([]poly.Polygon, 0, len(m.Faces)), m.Faces[:first]...)
	for i := first; i < len(m.Faces); i++ {
		if unwanted(i) {
			note(&m.Mended, kind, m.placeOf(m.Faces[i]))
		} else {
			kept = append(kept, m.Faces[i])
		}
	}
	m.Faces = kept
	return true
}

// dropDuplicates keeps back-to-back faces, which are a two-sided sheet or the wall between two solids.
func (m *mender) dropDuplicates() {
	if len(m.Faults) == 0 {
		return
	}
	lowest, start := make([]int32, len(m.Faces)), make([]int32, len(m.Faces))
	for f, face := range m.Faces {
		ring := m.Ring(face)
		for i, c := range ring {
			if c.Point < ring[start[f]].Point {
				start[f] = int32(i)
			}
		}
		lowest[f] = ring[start[f]].Point
	}
	compare := func(f, g int32) int {
		a, b := m.Ring(m.Faces[f]), m.Ring(m.Faces[g])
		order := len(a) - len(b)
		for i := 1; order == 0 && i < len(a); i++ {
			order = int(a[(int(start[f])+i)%len(a)].Point - b[(int(start[g])+i)%len(b)].Point)
		}
		return order
	}
	var byPoint sets.Buckets
	byPoint.Fill(lowest, len(m.Points))
	repeated := make([]bool, len(m.Faces))
	for point := range m.Points {
		faces := byPoint.Of(point)
		slices.SortStableFunc(faces, compare)
		for i := 1; i < len(faces); i++ {
			repeated[faces[i]] = compare(faces[i-1], faces[i]) == 0
		}
	}
	if m.drop(DuplicateFace, func(face int) bool { return repeated[face] }) {
		m.survey()
	}
}

// dropSlivers drops triangles whose corners are in a line.
func (m *mender) dropSlivers() bool {
	return m.drop(DegenerateFace, func(f int) bool {
		ring := m.Ring(m.Faces[f])
		if len(ring) != 3 {
			return false
		}
		a, b, c := m.At(ring[0].Point), m.At(ring[1].Point), m.At(ring[2].Point)
		ab, ac := b.Sub(a), c.Sub(a)
		return ab.Cross(ac).Len2() <= 1e-24*ab.Len2()*ac.Len2()
	})
}
