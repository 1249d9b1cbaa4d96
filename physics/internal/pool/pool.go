// Package pool keeps items at indices that stay the same, so that they can refer to each other without pointers.
package pool

import "slices"

// None is the index of nothing.
const None = -1

// ID names an item of one world's pool for as long as it lives.
type ID struct {
	Index      int32
	Generation uint32 // of that index, from 1
	World      uint32 `state:"local"`
}

// Pool is a slice whose items keep their indices.
type Pool[T any] struct {
	Items []T
	free  []int32
}

// Take returns the index of an unused item, which holds whatever it last did.
func (p *Pool[T]) Take() int32 {
	if last := len(p.free) - 1; last >= 0 {
		index := p.free[last]
		p.free = p.free[:last]
		return index
	}
	if len(p.Items) == cap(p.Items) {
		// A break adds thousands of parts in one step, and append's small strides would copy them many times.
		p.Items = slices.Grow(p.Items, 2*len(p.Items))
	}
	var zero T
	p.Items = append(p.Items, zero)
	return int32(len(p.Items) - 1)
}

// Release lets an item be taken again.
func (p *Pool[T]) Release(index int32) { p.free = append(p.free, index) }

// At returns an item, which holds until the next is taken.
func (p *Pool[T]) At(index int32) *T { return &p.Items[index] }

// Has reports whether an index has ever been taken.
func (p *Pool[T]) Has(index int32) bool { return index >= 0 && int(index) < len(p.Items) }

const pageSize = 128

// Paged is a [Pool] that grows by pages. Copying megabytes of contacts to make room would double the worst step of a collapse.
type Paged[T any] struct {
	pages []*[pageSize]T `state:"required"`
	count int32          // of the items that have ever been taken
	free  []int32
}

// Take returns the index of an unused item, which holds whatever it last did.
func (p *Paged[T]) Take() int32 {
	if last := len(p.free) - 1; last >= 0 {
		index := p.free[last]
		p.free = p.free[:last]
		return index
	}
	if p.count%pageSize == 0 {
		p.pages = append(p.pages, new([pageSize]T))
	}
	p.count++
	return p.count - 1
}

// Release lets an item be taken again.
func (p *Paged[T]) Release(index int32) { p.free = append(p.free, index) }

// At returns an item.
func (p *Paged[T]) At(index int32) *T {
	return &p.pages[uint32(index)/pageSize][uint32(index)%pageSize]
}

// Valid reports whether a pool that has been read lists as free, once each, the items that are not in use.
func (p *Pool[T]) Valid(used func(*T) bool) bool {
	return listsUnused(p.free, len(p.Items), func(index int32) bool { return used(p.At(index)) })
}

// Len returns how many items have ever been taken.
func (p *Paged[T]) Len() int32 { return p.count }

// Valid is as [Pool.Valid].
func (p *Paged[T]) Valid(used func(*T) bool) bool {
	return p.count >= 0 && len(p.pages) == (int(p.count)+pageSize-1)/pageSize &&
		listsUnused(p.free, int(p.count), func(index int32) bool { return used(p.At(index)) })
}

func listsUnused(free []int32, count int, used func(index int32) bool) bool {
	listed := make([]bool, count)
	for _, index := range free {
		if index < 0 || int(index) >= count || listed[index] {
			return false
		}
		listed[index] = true
	}
	for index := range int32(count) {
		if listed[index] == used(index) {
			return false
		}
	}
	return true
}
