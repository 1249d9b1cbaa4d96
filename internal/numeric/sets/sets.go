// Package sets holds the index bookkeeping that several algorithms share.
package sets

// Forest is a union-find structure. Each set's root is its lowest member, so
// results don't depend on the order of the joins.
type Forest []int32

// Reset makes n sets of one member each, reusing the memory.
func (f *Forest) Reset(n int) {
	*f = Resize(*f, n)
	for i := range *f {
		(*f)[i] = int32(i)
	}
}

// Root returns the lowest member of i's set.
func (f Forest) Root(i int32) int32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

// Join merges the sets of a and b and returns the root.
func (f Forest) Join(a, b int32) int32 {
	a, b = f.Root(a), f.Root(b)
	f[max(a, b)] = min(a, b)
	return min(a, b)
}

// Number replaces each entry with the number of its set, counting from zero in
// order of first appearance, and returns how many sets there are. That ends its use as a forest.
func (f Forest) Number() int {
	count := int32(0)
	for i, parent := range f {
		if int(parent) == i {
			f[i] = count
			count++
		} else {
			f[i] = f[parent]
		}
	}
	return int(count)
}

// Buckets lists indices by label.
type Buckets struct{ ends, items []int32 }

// Fill sorts the indices of labels, each below count, into buckets, keeping their order.
func (b *Buckets) Fill(labels []int32, count int) {
	b.ends, b.items = Filled(b.ends, count+1, 0), Resize(b.items, len(labels))
	ends, items := b.ends, b.items
	for _, label := range labels {
		ends[label+1]++
	}
	for i := range count {
		ends[i+1] += ends[i]
	}
	for i, label := range labels {
		at := ends[label]
		items[at], ends[label] = int32(i), at+1
	}
}

// Room returns the memory for a sort of one's own: where each bucket ends, and the sorted indices.
func (b *Buckets) Room(indices, count int) (ends, items []int32) {
	b.ends, b.items = Resize(b.ends, count), Resize(b.items, indices)
	return b.ends, b.items
}

// Of returns the indices that have this label.
func (b *Buckets) Of(label int) []int32 { return b.Span(label, label) }

// Span returns the indices that have any label from first to last.
func (b *Buckets) Span(first, last int) []int32 {
	start, end := b.Range(first, last)
	return b.items[start:end]
}

// Range returns where [Buckets.Span] lies among all the sorted indices.
func (b *Buckets) Range(first, last int) (start, end int32) {
	if first > 0 {
		start = b.ends[first-1]
	}
	return start, b.ends[last]
}

// Resize returns n elements of any value, in s's memory if it is large enough.
func Resize[S ~[]T, T any](s S, n int) S {
	if n <= cap(s) {
		return s[:n]
	}
	return make(S, n, n+n/4)
}

// Filled returns n copies of value, in s's memory if it is large enough.
func Filled[S ~[]T, T any](s S, n int, value T) S {
	s = Resize(s, n)
	for i := range s {
		s[i] = value
	}
	return s
}
