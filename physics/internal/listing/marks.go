// Package listing lets the workers of a step list and sort indices together, in an order that doesn't depend on who found what.
package listing

import (
	"math/bits"
	"sync/atomic"
)

// Marks is a set of indices. Workers mark the few items that a serial pass must visit, so that it needn't read the rest.
type Marks struct{ words []uint64 }

// Reset empties the set, and makes room for the indices below a count.
func (m *Marks) Reset(count int) {
	m.words = m.words[:0]
	m.Grow(count)
}

// Grow makes room for the indices below a count.
func (m *Marks) Grow(count int) {
	for len(m.words)*64 < count {
		m.words = append(m.words, 0)
	}
}

// Mark adds an index. Workers may call it at the same time.
func (m *Marks) Mark(index int) { atomic.OrUint64(&m.words[index>>6], 1<<(index&63)) }

// All yields the indices, lowest first.
func (m *Marks) All(yield func(index int) bool) {
	for i, word := range m.words {
		for ; word != 0; word &= word - 1 {
			if !yield(i<<6 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// Backward yields the indices, highest first.
func (m *Marks) Backward(yield func(index int) bool) {
	for i := len(m.words) - 1; i >= 0; i-- {
		for word := m.words[i]; word != 0; {
			top := bits.Len64(word) - 1
			if !yield(i<<6 + top) {
				return
			}
			word &^= 1 << top
		}
	}
}
