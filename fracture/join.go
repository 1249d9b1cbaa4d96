package fracture

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/space/bvh"
	"github.com/sunder/sunder/internal/surface/cut"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/task"
)

// sift joins the pieces that are under the minimum size to their neighbours.
func (b *breaking) sift(pieces []poly.Solid) []poly.Solid {
	if b.MinSize == 0 {
		return pieces
	}
	return solidsIn(b.joinScraps(b.measure(pieces), len(pieces), b.tooSmall, false))
}

// tooSmall goes by the middle one of the three extents, as a sieve does.
func (b *breaking) tooSmall(f *fragment) bool { return 2*f.extents.Y < b.MinSize }

func (b *breaking) measure(pieces []poly.Solid) []*fragment {
	fragments := make([]*fragment, len(pieces))
	task.For(len(pieces), func(i int) { fragments[i] = b.newFragment(pieces[i], geom.Vec{}) })
	return fragments
}

// joinScraps joins to a neighbour each scrap, and the lightest of the rest until there are at most so many.
// With spareLoose, a fragment that touches no other stays as it is, unless it is under the minimum size.
func (b *breaking) joinScraps(fragments []*fragment, most int, scrap func(*fragment) bool, spareLoose bool) []*fragment {
	for len(fragments) > 1 {
		var order, leaving []int
		for i, f := range fragments {
			if !f.loose || !spareLoose {
				order = append(order, i)
			}
		}
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(fragments[i].mass, fragments[j].mass) })
		for rank, i := range order {
			if rank < len(fragments)-most || scrap(fragments[i]) {
				leaving = append(leaving, i)
			}
		}
		switch {
		case leaving != nil:
			// Half at a time, so that scraps gather around many hosts and not into one chain.
			fragments = b.join(fragments, leaving[:min(len(leaving), len(fragments)/2)], spareLoose)
		case len(fragments) > most:
			spareLoose = false
		default:
			return fragments
		}
	}
	return fragments
}

// partsOf counts the parts of a solid that don't touch.
func (b *breaking) partsOf(solid *poly.Solid) int {
	if solid.Connected {
		return 1
	}
	knife := cut.Borrow()
	defer knife.Return()
	return len(knife.Trim(solid, nil, b.interior))
}

// joining is what a piece was joined from.
type joining struct {
	box   geom.Box
	parts []poly.Solid
}

// join gives each leaving fragment to its host. The result keeps the order of each group's first member.
func (b *breaking) join(fragments []*fragment, leaving []int, spareLoose bool) []*fragment {
	n := b.newNeighbourhood(fragments, leaving)
	hosts := make([]int, len(leaving))
	task.For(len(leaving), func(i int) {
		switch hosts[i] = n.touching(leaving[i]); {
		case hosts[i] != poly.None:
		case spareLoose && !b.tooSmall(fragments[leaving[i]]):
			hosts[i], fragments[leaving[i]].loose = leaving[i], true
		default:
			hosts[i] = n.nearest(leaving[i])
		}
	})
	var groups sets.Forest
	groups.Reset(len(fragments))
	for i, host := range hosts {
		groups.Join(int32(leaving[i]), int32(host))
	}
	var members sets.Buckets
	joined := make([]*fragment, groups.Number())
	members.Fill(groups, len(joined))
	task.For(len(joined), func(group int) {
		var parts []*fragment
		for _, i := range members.Of(group) {
			parts = append(parts, fragments[i])
		}
		joined[group] = parts[0]
		if len(parts) > 1 {
			whole := b.weld(solidsIn(parts), b.isCrack)
			b.joined.Store(whole.Patches[0], joining{whole.Box, solidsIn(parts)})
			joined[group] = b.newFragment(whole, geom.Vec{})
		}
	})
	return joined
}

// neighbourhood finds which fragments touch.
type neighbourhood struct {
	fragments []*fragment
	leaving   []bool
	cracks    []func() *cracks
	tree      bvh.Tree
	slack     float64
}

func (b *breaking) newNeighbourhood(fragments []*fragment, leaving []int) *neighbourhood {
	n := &neighbourhood{fragments: fragments, leaving: make([]bool, len(fragments)), slack: b.slack()}
	for _, i := range leaving {
		n.leaving[i] = true
	}
	boxes := make([]geom.Box, len(fragments))
	for i, f := range fragments {
		boxes[i] = f.solid.Box
		n.cracks = append(n.cracks, sync.OnceValue(func() *cracks { return b.cracksIn(poly.Unpack(&f.solid), b.isCrack) }))
	}
	n.tree.Build(boxes)
	return n
}

// touching returns the fragment that shares most crack with a scrap, or None.
func (n *neighbourhood) touching(scrap int) int {
	const ifLeaving = 0.1 // one that stays makes the better host
	box := n.fragments[scrap].solid.Box
	host, best := poly.None, 0.0
	n.tree.Overlapping(box.Padded(n.slack), func(other int) bool {
		if other == scrap {
			return true
		}
		area := n.cracks[scrap]().areaAgainst(n.cracks[other]())
		if n.leaving[other] {
			area *= ifLeaving
		}
		if area > best {
			host, best = other, area
		}
		return true
	})
	return host
}

func (n *neighbourhood) nearest(scrap int) int {
	box, host := n.fragments[scrap].solid.Box, poly.None
	for reach := n.slack + float64(box.Size().Len()/16) + math.SmallestNonzeroFloat32; host == poly.None; reach = float64(reach * 4) {
		host = n.nearestWithin(scrap, reach)
	}
	return host
}

func (n *neighbourhood) nearestWithin(scrap int, reach float64) int {
	f := n.fragments[scrap]
	host, best := poly.None, math.Inf(1)
	n.tree.Overlapping(f.solid.Box.Padded(reach), func(other int) bool {
		if other == scrap {
			return true
		}
		point, _ := poly.Nearest(n.fragments[other].solid.Patches, f.centre)
		if distance := point.Sub(f.centre).Len2(); host == poly.None || distance < best {
			host, best = other, distance
		}
		return true
	})
	return host
}
