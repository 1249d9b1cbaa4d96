package bvh

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/sunder/sunder/internal/numeric/geom"
)

func TestADynamicTreeFindsWhatBruteForceDoes(t *testing.T) {
	const count, groupSize = 120, 3
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() geom.Box {
		return geom.BoxOf(geom.RandomDirection(random).Scale(3 * random.Float64())).Padded(0.5 * random.Float64())
	}
	var tree Dynamic
	var boxes [count]geom.Box
	var leaves [count]Leaf
	for round := range int32(200) {
		var changed [count]bool
		for range 10 {
			i := random.Int32N(count)
			switch {
			case leaves[i] == 0:
				boxes[i], changed[i] = anywhere(), true
				leaves[i] = tree.NewLeaf(boxes[i], i, i/groupSize)
				tree.Insert(leaves[i : i+1])
			case random.IntN(3) == 0:
				tree.Remove(leaves[i])
				leaves[i] = 0
			default:
				boxes[i], changed[i] = anywhere(), true
				tree.Move(leaves[i], boxes[i])
			}
		}
		query, got, want := anywhere(), map[[2]int32]int{}, map[[2]int32]int{}
		tree.Overlapping(query, func(item int32) bool { got[[2]int32{item, item}]++; return true })
		grain := round % 20
		for _, subtree := range tree.Subtrees(nil, grain) {
			subtree.Refit()
		}
		tree.RefitAbove(grain)
		for _, search := range tree.Searches(nil, &tree, 8) {
			search.Run(func(a, b int32) { got[[2]int32{min(a, b), max(a, b)}]++ })
		}
		for _, subtree := range tree.Subtrees(nil, grain) {
			subtree.Settle()
		}
		tree.Settle()
		for b := range int32(count) {
			if leaves[b] != 0 && boxes[b].Overlaps(query) {
				want[[2]int32{b, b}] = 1
			}
			for a := range b - b%groupSize {
				if leaves[a] != 0 && leaves[b] != 0 && (changed[a] || changed[b]) && boxes[a].Overlaps(boxes[b]) {
					want[[2]int32{a, b}] = 1
				}
			}
		}
		if !maps.Equal(got, want) {
			t.Fatalf("found %v, want %v", got, want)
		}
	}
}

func (t *Dynamic) depth(index int32) int {
	if n := &t.nodes[index]; !n.isLeaf() {
		return 1 + max(t.depth(n.children[0]), t.depth(n.children[1]))
	}
	return 0
}

func TestOrderlyInputKeepsADynamicTreeShallow(t *testing.T) {
	for name, place := range map[string]func(i int32) geom.Vec{
		"a row":     func(i int32) geom.Vec { return geom.V(float64(i), 0, 0) },
		"a grid":    func(i int32) geom.Vec { return geom.V(float64(i%64), 0, float64(i/64)) },
		"one place": func(int32) geom.Vec { return geom.Vec{} },
	} {
		var tree Dynamic
		for i := range int32(4096) {
			tree.Insert([]Leaf{tree.NewLeaf(geom.BoxOf(place(i)).Padded(0.5), i, i)})
		}
		if depth := tree.depth(tree.root); depth > 30 {
			t.Errorf("%s is %d deep", name, depth)
		}
	}
}
