package lod

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/terrain"
)

type index = [3]int

// node is a cube of the octree.
type node struct {
	level int
	at    index
}

func (n node) parent() node {
	return node{n.level + 1, index{n.at[0] >> 1, n.at[1] >> 1, n.at[2] >> 1}}
}

// child numbers them as a cube's corners are.
func (n node) child(i int) node {
	return node{n.level - 1, index{2*n.at[0] + i&1, 2*n.at[1] + i>>1&1, 2*n.at[2] + i>>2}}
}

func (n node) beside(side int) node {
	n.at[side/2] += side%2*2 - 1
	return n
}

// firstSample counts in the ground's own cells.
func (n node) firstSample() index {
	width := terrain.ChunkCells << n.level
	return index{n.at[0] * width, n.at[1] * width, n.at[2] * width}
}

// nodesBetween returns those of a level that hold any sample from low to high.
func nodesBetween(level int, low, high index) (nodes []node) {
	width := terrain.ChunkCells << level
	for z := floorDiv(low[2], width); z*width <= high[2]; z++ {
		for y := floorDiv(low[1], width); y*width <= high[1]; y++ {
			for x := floorDiv(low[0], width); x*width <= high[0]; x++ {
				nodes = append(nodes, node{level, index{x, y, z}})
			}
		}
	}
	return nodes
}

// floorDiv divides by a power of two.
func floorDiv(x, by int) int { return x &^ (by - 1) / by }

func shifted(at index, by int) index { return index{at[0] + by, at[1] + by, at[2] + by} }

func vecOf(at index) geom.Vec { return geom.V(float64(at[0]), float64(at[1]), float64(at[2])) }
