package merge

import (
	"math"
	"slices"

	"github.com/sunder/sunder/internal/bvh"
	"github.com/sunder/sunder/internal/exact"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/sets"
)

// hubSize is the number of triangles around a point from which they are searched as one item.
// The boxes of such a fan all overlap, so visiting its pairs would cost their square.
const hubSize = 48

// findSegments finds where the triangles meet. It returns those that lie against another without quite sharing its plane.
func (a *arrangement) findSegments() (contacts []int32, err error) {
	a.segments = a.segments[:0]
	fans := a.findFans()
	test := func(i, j int32) {
		a.pairsLeft--
		s, t := &a.triangles[i], &a.triangles[j]
		for _, point := range s.points {
			if fans[point].plain() && slices.Contains(t.points[:], point) {
				return
			}
		}
		if a.inContact(s, t) {
			contacts = append(contacts, i, j)
		}
		a.intersect(i, j)
	}
	index := a.indexHubs(fans)
	for i, box := range a.boxes {
		a.report(0, 0.5, i, len(a.boxes))
		index.near(int32(i), box.Padded(a.grid.slack), func(j int32) { test(int32(i), j) })
		if a.overspent() {
			return nil, ErrTangled
		}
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

// hubIndex finds the triangles near a triangle, but for those of its own large fan.
type hubIndex struct {
	top     *bvh.Tree    // over the items
	itemOf  []int32      // per triangle; nil if each is its own item
	members sets.Buckets // per item
	inner   map[int]*bvh.Tree
}

func (a *arrangement) indexHubs(fans []fan) *hubIndex {
	isHub := func(f fan) bool { return f.size >= hubSize && f.plain() }
	if !slices.ContainsFunc(fans, isHub) {
		return &hubIndex{top: &a.tree}
	}
	x := &hubIndex{top: new(bvh.Tree), itemOf: make([]int32, len(a.triangles)), inner: map[int]*bvh.Tree{}}
	boxes := make([]geom.Box, 0, len(a.boxes))
	itemOfHub := map[int32]int32{}
	for i := range a.triangles {
		points := a.triangles[i].points[:]
		hub := slices.IndexFunc(points, func(point int32) bool { return isHub(fans[point]) })
		item := int32(len(boxes))
		if hub >= 0 {
			if known, found := itemOfHub[points[hub]]; found {
				item = known
			}
			itemOfHub[points[hub]] = item
		}
		if int(item) == len(boxes) {
			boxes = append(boxes, a.boxes[i])
		}
		x.itemOf[i], boxes[item] = item, boxes[item].Union(a.boxes[i])
	}
	x.top.Build(boxes)
	x.members.Fill(x.itemOf, len(boxes))
	for _, item := range itemOfHub {
		var own []geom.Box
		for _, i := range x.members.Of(int(item)) {
			own = append(own, a.boxes[i])
		}
		x.inner[int(item)] = new(bvh.Tree)
		x.inner[int(item)].Build(own)
	}
	return x
}

// near visits the triangles after i whose boxes meet box.
func (x *hubIndex) near(i int32, box geom.Box, visit func(j int32)) {
	later := func(j int32) bool {
		if j > i {
			visit(j)
		}
		return true
	}
	x.top.Overlapping(box, func(item int) bool {
		if x.itemOf == nil {
			return later(int32(item))
		}
		members := x.members.Of(item)
		switch {
		case int32(item) == x.itemOf[i]:
		case len(members) == 1:
			later(members[0])
		default:
			x.inner[item].Overlapping(box, func(j int) bool { return later(members[j]) })
		}
		return true
	})
}
