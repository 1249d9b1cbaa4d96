package cut

import (
	"math/bits"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// edgeBuckets are the heads of a hash table's chains, by edge. Chains by
// point would grow as long as a fan of triangles, and cost its square.
type edgeBuckets []int32

func (b *edgeBuckets) reset(edges int) { *b = sets.Filled(*b, 1<<bits.Len(uint(edges)), none) }

func (b edgeBuckets) of(low, high int32) *int32 {
	hash := (uint64(low)*0x9e3779b97f4a7c15 + uint64(high)*0xc2b2ae3d27d4eb4f) >> 32
	return &b[hash&uint64(len(b)-1)]
}

// crossing is where an edge passes through a plane.
type crossing struct {
	low, high poly.Corner // the edge's ends, by point order
	made      poly.Corner
	next      int32 // in its bucket
}

// crossings remembers what was made on each edge, so that all its faces get the same point.
type crossings struct {
	buckets edgeBuckets
	list    []crossing
}

// reset takes about how many edges may be crossed.
func (t *crossings) reset(edges int) {
	t.buckets.reset(edges)
	t.list = t.list[:0]
}

// find returns what the last face made on this edge. The point is none if there
// was no such face, and the vertex is none if that face looked different, as at a seam.
func (t *crossings) find(low, high poly.Corner) poly.Corner {
	for at := *t.buckets.of(low.Point, high.Point); at != none; at = t.list[at].next {
		c := &t.list[at]
		if c.low == low && c.high == high {
			return c.made
		}
		if c.low.Point == low.Point && c.high.Point == high.Point {
			return poly.Corner{Point: c.made.Point, Vertex: none}
		}
	}
	return poly.Corner{Point: none, Vertex: none}
}

// add makes a vertex for a point that is a share of the way from low to high.
func (t *crossings) add(s *poly.Soup, low, high poly.Corner, point int32, share float64) poly.Corner {
	made := poly.Corner{Point: point, Vertex: s.LerpVertex(low.Vertex, high.Vertex, share)}
	bucket := t.buckets.of(low.Point, high.Point)
	t.list = append(t.list, crossing{low, high, made, *bucket})
	*bucket = int32(len(t.list) - 1)
	return made
}
