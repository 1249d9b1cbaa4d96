package cut

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// island is a body that may have to share a piece with others.
type island struct {
	root  int32 // its lowest shell
	box   geom.Box
	sides uint8
}

func (i *island) size() float64 { return i.box.Size().Len2() }

// cluster is the islands of one piece.
type cluster struct {
	islands   []island
	largest   int
	divisible float64 // the size of all but the largest, which is what dividing it could free
}

func newCluster(islands []island) cluster {
	c := cluster{islands: islands}
	for i := range islands {
		if islands[i].size() > islands[c.largest].size() {
			c.largest = i
		}
	}
	for i := range islands {
		if i != c.largest {
			c.divisible += islands[i].size()
		}
	}
	return c
}

// joinNeighbours leaves at most this many bodies, which must be two or more. Starting from a cluster
// for each side, it divides the most burdened one again and again. So large islands end up
// alone, and small ones in compact groups, which suit a convex hull.
func (b *bodies) joinNeighbours(most int) {
	islands := b.islands()
	if len(islands) <= most {
		return
	}
	var bySide [3][]island
	for _, each := range islands {
		side := pieceSide(each.sides) + 1
		bySide[side] = append(bySide[side], each)
	}
	if most == 2 && bySide[0] != nil && bySide[2] != nil { // what lies across the plane stays with the back
		bySide[0] = append(bySide[0], bySide[1]...)
		bySide[1] = nil
	}
	var clusters []cluster // the least burdened first
	add := func(islands []island) {
		c := newCluster(islands)
		at, _ := slices.BinarySearchFunc(clusters, c, func(a, b cluster) int {
			return cmp.Or(cmp.Compare(a.divisible, b.divisible), len(a.islands)-len(b.islands))
		})
		clusters = slices.Insert(clusters, at, c)
	}
	for _, side := range bySide {
		if side != nil {
			add(side)
		}
	}
	for len(clusters) < most {
		worst := clusters[len(clusters)-1]
		clusters = clusters[:len(clusters)-1]
		half := worst.divide()
		add(worst.islands[:half])
		add(worst.islands[half:])
	}
	for _, c := range clusters {
		for _, each := range c.islands[1:] {
			b.forest.Join(c.islands[0].root, each.root)
		}
	}
}

func (b *bodies) islands() []island {
	var islands []island
	indexOf := make([]int, len(b.shells)) // by root
	for i := range b.shells {
		s, root := &b.shells[i], b.forest.Root(int32(i))
		if int(root) == i {
			indexOf[i] = len(islands)
			islands = append(islands, island{root, s.box, s.sides})
			continue
		}
		body := &islands[indexOf[root]]
		body.box = body.box.Union(s.box)
		body.sides |= s.sides
	}
	return islands
}

// divide orders two or more islands into two parts, and returns where the second starts.
func (c cluster) divide() int {
	islands, all, centres := c.islands, geom.EmptyBox(), geom.EmptyBox()
	for i := range islands {
		all = all.Union(islands[i].box)
		centres = centres.With(islands[i].box.Centre())
	}
	if islands[c.largest].size() > all.Size().Len2()/4 { // no plane would part it from the others
		islands[0], islands[c.largest] = islands[c.largest], islands[0]
		return 1
	}
	axis := centres.Size().LargestAxis()
	middle, lower := centres.Centre().Axis(axis), 0
	for i := range islands {
		if islands[i].box.Centre().Axis(axis) < middle {
			islands[i], islands[lower] = islands[lower], islands[i]
			lower++
		}
	}
	return geom.Clamp(lower, 1, len(islands)-1)
}
