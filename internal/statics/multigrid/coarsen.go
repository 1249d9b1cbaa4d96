package multigrid

import "github.com/sunder/sunder/internal/numeric/sets"

// strongShare is the share of a node's heaviest edge that another must weigh to be clustered along.
const strongShare = 0.25

// coarsener holds the memory for clustering.
type coarsener struct {
	halfway graph
	pairs   []int32
	rows    []int32
	lows    []int32
	buckets sets.Buckets
	seen    []int32
	merged  []int32 // for each edge of the last contraction, the edge that it became, or −1
	nearest []int32
	heavy   []float32
}

// coarsen makes coarse from rigid clusters of fine's nodes: pairs of pairs. Clusters of eight take twice the iterations.
func (c *coarsener) coarsen(fine, coarse *level) {
	count := c.pair(&fine.graph)
	fine.cluster = append(fine.cluster[:0], c.pairs...)
	if count > directNodes {
		c.contract(&fine.graph, fine.cluster, count, &c.halfway)
		count = c.pair(&c.halfway)
		for i, pair := range fine.cluster {
			fine.cluster[i] = c.pairs[pair]
		}
	}
	c.contract(&fine.graph, fine.cluster, count, &coarse.graph)
	coarse.springs = zeroed(coarse.springs, len(coarse.others))
	for e, merged := range c.merged {
		if merged >= 0 {
			addMatrix(&coarse.springs[merged], &fine.springs[e])
		}
	}
}

// pair matches each node with the free neighbour that holds it most firmly, and returns the number of clusters.
// One that is left over joins its firmest neighbour, so a connected graph at least halves.
func (c *coarsener) pair(g *graph) int {
	n := g.nodes()
	ground := int32(n)
	c.heavy = zeroed(c.heavy, n+1)
	c.nearest = sets.Filled(c.nearest, n+1, -1)
	for i := range n {
		from, to := g.row(i)
		for e := from; e < to; e++ {
			j, weight := g.others[e], g.weight[e]
			if j == ground {
				continue
			}
			if weight >= c.heavy[i] {
				c.heavy[i], c.nearest[i] = weight, j
			}
			if weight >= c.heavy[j] {
				c.heavy[j], c.nearest[j] = weight, int32(i)
			}
		}
	}

	// A row lists only lower nodes, so going down meets every free neighbour.
	pairs, count := sets.Filled(c.pairs, n+1, -1), int32(0)
	for i := n - 1; i >= 0; i-- {
		if pairs[i] >= 0 {
			continue
		}
		partner, best := int32(-1), strongShare*c.heavy[i]
		from, to := g.row(i)
		for e := from; e < to; e++ {
			j, weight := g.others[e], g.weight[e]
			if j != ground && pairs[j] < 0 && weight > best && weight >= strongShare*c.heavy[j] {
				partner, best = j, weight
			}
		}
		if partner >= 0 {
			pairs[i], pairs[partner] = count, count
			count++
		}
	}
	for i := n - 1; i >= 0; i-- {
		if pairs[i] >= 0 {
			continue
		}
		j := c.nearest[i]
		if j >= 0 && pairs[j] >= 0 {
			pairs[i] = pairs[j]
			continue
		}
		pairs[i] = count
		if j >= 0 {
			pairs[j] = count
		}
		count++
	}

	// Clusters are numbered in the order of their nodes, which keeps neighbours close in memory.
	c.seen = sets.Filled(c.seen, int(count), -1)
	next := int32(0)
	for i, cluster := range pairs[:n] {
		if c.seen[cluster] < 0 {
			c.seen[cluster] = next
			next++
		}
		pairs[i] = c.seen[cluster]
	}
	pairs[n] = count
	c.pairs = pairs
	return int(count)
}

// contract makes the graph of the clusters, merging the edges that join the same two.
func (c *coarsener) contract(g *graph, cluster []int32, count int, out *graph) {
	ground := int32(count)
	c.rows = sets.Resize(c.rows, len(g.others))
	c.lows = sets.Resize(c.lows, len(g.others))
	c.merged = sets.Filled(c.merged, len(g.others), -1)
	for i := range g.nodes() {
		from, to := g.row(i)
		for e := from; e < to; e++ {
			a, b := cluster[i], cluster[g.others[e]]
			switch {
			case a == b:
				c.rows[e] = ground // a row that is never read
			case b == ground:
				c.rows[e], c.lows[e] = a, ground
			default:
				c.rows[e], c.lows[e] = max(a, b), min(a, b)
			}
		}
	}
	c.buckets.Fill(c.rows, count+1)
	c.seen = sets.Filled(c.seen, count+1, -1)
	ends, others, weight := out.ends[:0], out.others[:0], out.weight[:0]
	for row := range count {
		first := int32(len(others))
		for _, e := range c.buckets.Of(row) {
			low := c.lows[e]
			if c.seen[low] < first {
				c.seen[low] = int32(len(others))
				others = append(others, low)
				weight = append(weight, 0)
			}
			c.merged[e] = c.seen[low]
			weight[c.seen[low]] += g.weight[e]
		}
		ends = append(ends, int32(len(others)))
	}
	*out = graph{ends, others, weight}
}
