package merge

import (
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/bvh"
)

// hubSize is the number of triangles around a point from which they are searched as one item.
// The boxes of such a fan all overlap, so visiting its pairs would cost their square.
const hubSize = 48

// index finds triangles by their boxes. Each of its items is one triangle, or a large plain fan.
type index struct {
	boxes   []geom.Box   // per triangle, with room for rounding
	top     bvh.Tree     // over the items
	members sets.Buckets // per item
	inner   map[int]*bvh.Tree
}

func (a *arrangement) buildIndex(fans []fan) *index {
	x := &index{boxes: make([]geom.Box, len(a.triangles)), inner: map[int]*bvh.Tree{}}
	isHub := func(point int32) bool { return fans[point].size >= hubSize && fans[point].plain() }
	itemOf, itemOfHub := make([]int32, len(a.triangles)), map[int32]int32{}
	boxes := make([]geom.Box, 0, len(a.triangles))
	for i := range a.triangles {
		points := a.triangles[i].points
		x.boxes[i] = a.shape(points).Box().Padded(float64(a.grid.slack / 2))
		itemOf[i] = int32(len(boxes))
		if corner := slices.IndexFunc(points[:], isHub); corner >= 0 {
			if item, found := itemOfHub[points[corner]]; found {
				itemOf[i], boxes[item] = item, boxes[item].Union(x.boxes[i])
				continue
			}
			itemOfHub[points[corner]] = itemOf[i]
		}
		boxes = append(boxes, x.boxes[i])
	}
	x.top.Build(boxes)
	x.members.Fill(itemOf, len(boxes))
	for _, item := range itemOfHub {
		boxes = boxes[:0]
		for _, i := range x.members.Of(int(item)) {
			boxes = append(boxes, x.boxes[i])
		}
		x.inner[int(item)] = new(bvh.Tree)
		x.inner[int(item)].Build(boxes)
	}
	return x
}

// overlapping visits the triangles whose boxes meet box.
func (x *index) overlapping(box geom.Box, visit func(i int32)) {
	x.top.Overlapping(box, func(item int) bool {
		x.within(item, &box, visit)
		return true
	})
}

func (x *index) within(item int, box *geom.Box, visit func(i int32)) {
	members := x.members.Of(item)
	if len(members) == 1 {
		visit(members[0])
		return
	}
	x.inner[item].Overlapping(*box, func(j int) bool {
		visit(members[j])
		return true
	})
}

// pairs visits the triangles whose boxes meet, but for those of one large fan, while more says so.
func (x *index) pairs(visit func(i, j int32), more func() bool, progress func(done float64)) {
	x.top.Meeting(func(few, many int) bool {
		if len(x.members.Of(few)) > len(x.members.Of(many)) {
			few, many = many, few
		}
		for _, i := range x.members.Of(few) {
			x.within(many, &x.boxes[i], func(j int32) { visit(min(i, j), max(i, j)) })
			if !more() {
				return false
			}
		}
		return true
	}, progress)
}
