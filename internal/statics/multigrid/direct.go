package multigrid

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/sets"
)

// cholesky is the factor of the coarsest level. Each row is worked on only from its first entry that isn't zero.
type cholesky struct {
	size    int
	entries []float64 // by rows; the diagonal holds reciprocals
	first   []int
	vector  []float64
}

func (c *cholesky) row(i int) []float64 { return c.entries[i*c.size:][:i+1] }

func (c *cholesky) addBlock(row, column int, m *Matrix, sign float64) {
	c.first[row] = min(c.first[row], 6*column)
	for i := range 6 {
		entries := c.entries[(6*row+i)*c.size+6*column:][:6]
		for j := range entries {
			entries[j] += float64(sign * m.At(i, j))
		}
	}
}

func (c *cholesky) factor(l *level) {
	n := l.nodes()
	c.size = 6 * n
	c.entries = zeroed(c.entries, c.size*c.size)
	c.vector = sets.Resize(c.vector, c.size)
	c.first = sets.Filled(c.first, n, c.size)
	grounded := false
	for i := range n {
		c.first[i] = 6 * i
		from, to := l.row(i)
		for e := from; e < to; e++ {
			c.addBlock(i, i, &l.springs[e], 1)
			j := int(l.others[e])
			if j == n {
				grounded = true
				continue
			}
			c.addBlock(j, j, &l.springs[e], 1)
			c.addBlock(i, j, &l.springs[e], -1)
		}
	}
	for i := range c.size {
		row, first := c.row(i), c.first[i/6]
		for j := first; j < i; j++ {
			from, above := max(first, c.first[j/6]), c.row(j)
			row[j] = (row[j] - inner(row[from:j], above[from:j])) * above[j]
		}
		pivot := max(row[i]-inner(row[first:i], row[first:i]), leastPivot*row[i])
		row[i] = 0
		// With no ground, the last node is held still. Loads that balance put no force on it.
		if pivot > 0 && (grounded || i < c.size-6) {
			row[i] = 1 / math.Sqrt(pivot)
		}
	}
}

func inner(a, b []float64) float64 {
	var even, odd float64
	b = b[:len(a)]
	for i := 1; i < len(a); i += 2 {
		even += float64(a[i-1] * b[i-1])
		odd += float64(a[i] * b[i])
	}
	if len(a)%2 == 1 {
		even += float64(a[len(a)-1] * b[len(a)-1])
	}
	return even + odd
}

func (c *cholesky) solve(load, motion []Vector) {
	x := c.vector
	for i := range x {
		row, first := c.row(i), c.first[i/6]
		x[i] = (load[i/6][i%6] - inner(row[first:i], x[first:i])) * row[i]
	}
	for i := len(x) - 1; i >= 0; i-- {
		row, first := c.row(i), c.first[i/6]
		value := x[i] * row[i]
		motion[i/6][i%6] = value
		rest := x[first:i]
		for j, entry := range row[first:i] {
			rest[j] -= float64(entry * value)
		}
	}
}
