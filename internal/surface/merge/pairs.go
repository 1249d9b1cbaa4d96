package merge

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/numeric/exact"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// findSegments finds where the triangles meet. Until they have been pressed, it
// returns instead any that lie against another without quite sharing its plane.
func (a *arrangement) findSegments(pressed bool) (contacts []int32, err error) {
	a.segments = a.segments[:0]
	fans := a.findFans()
	test := func(i, j int32) {
		a.pairsLeft--
		a.current = i
		s, t := &a.triangles[i], &a.triangles[j]
		for _, point := range s.points {
			if slices.Contains(t.points[:], point) && fans[point].plain() {
				return
			}
		}
		if !pressed && a.inContact(s, t) {
			contacts = append(contacts, i, j)
		}
		// Contacts will be pressed together, and all this done again.
		if pressed || len(contacts) == 0 {
			a.intersect(i, j)
		}
	}
	a.index = a.buildIndex(fans)
	a.index.pairs(test, func() bool { return !a.overspent() }, func(done float64) { a.progress(0.5 * done) })
	if a.overspent() {
		return nil, ErrTangled
	}
	return contacts, nil
}

// fan describes the triangles around a point, as seen along their mean normal.
type fan struct {
	view   geom.Vec
	size   int32
	laps   int32 // how many times they go around the point
	gapped bool  // one of them had no area, and was left out
	folded bool  // one of them faces away
}

// plain reports whether the triangles go around once and all face one way. No two of them can then cross.
func (f *fan) plain() bool { return f.laps == 1 && !f.gapped && !f.folded }

func (a *arrangement) findFans() []fan {
	fans := make([]fan, len(a.original))
	for i := range a.triangles {
		t := &a.triangles[i]
		normal := t.plane.Normal.Unit()
		for _, point := range t.points {
			fans[point].view = fans[point].view.Add(normal)
			fans[point].size++
		}
	}
	for i := range fans {
		fans[i].view = rounded(fans[i].view.Unit().Scale(1024))
	}
	for i := range a.triangles {
		t := &a.triangles[i]
		for corner, point := range t.points {
			f, at := &fans[point], a.points.At[point]
			next, last := t.points[(corner+1)%3], t.points[(corner+2)%3]
			facing := exact.Plane{Normal: t.plane.Normal}
			f.folded = f.folded || facing.Side(f.view) <= 0
			across := geom.V(-f.view.Y, f.view.X, 0)
			if math.Abs(f.view.Z) > 512 {
				across = geom.V(0, -f.view.Z, f.view.Y)
			}
			if across.Dot(a.points.At[next].Sub(at)) <= 0 && across.Dot(a.points.At[last].Sub(at)) > 0 {
				f.laps++
			}
		}
	}
	for _, point := range a.slivered {
		fans[point].gapped = true
	}
	return fans
}
