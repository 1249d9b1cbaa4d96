package physics

import "slices"

// pool is a slice whose items keep their indices.
type pool[T any] struct {
	items []T
	free  []int32
}

// take returns the index of an unused item, which holds whatever it last did.
func (p *pool[T]) take() int32 {
	if last := len(p.free) - 1; last >= 0 {
		index := p.free[last]
		p.free = p.free[:last]
		return index
	}
	if len(p.items) == cap(p.items) {
		// A break adds thousands of parts in one step, and append's small strides would copy them many times.
		p.items = slices.Grow(p.items, 2*len(p.items))
	}
	var zero T
	p.items = append(p.items, zero)
	return int32(len(p.items) - 1)
}

func (p *pool[T]) release(index int32) { p.free = append(p.free, index) }

func (p *pool[T]) at(index int32) *T { return &p.items[index] }

const pageSize = 128

// pagedPool is a [pool] that grows by pages. Copying megabytes of contacts to make room would double the worst step of a collapse.
type pagedPool[T any] struct {
	pages []*[pageSize]T
	count int32 // of the items that have ever been taken
	free  []int32
}

// take returns the index of an unused item, which holds whatever it last did.
func (p *pagedPool[T]) take() int32 {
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

func (p *pagedPool[T]) release(index int32) { p.free = append(p.free, index) }

func (p *pagedPool[T]) at(index int32) *T {
	return &p.pages[uint32(index)/pageSize][uint32(index)%pageSize]
}
