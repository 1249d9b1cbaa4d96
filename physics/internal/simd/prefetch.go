package simd

// A heap's contacts don't fit in a core's cache, and are visited in no order
// that the processor could guess. So each loop asks early for what it will read.

import "unsafe"

// Lookahead is how many turns of a loop a prefetch needs.
const Lookahead = 3

// Prefetch asks for an item that will soon be read.
func Prefetch[T any](item *T) { prefetchBytes(unsafe.Pointer(item), unsafe.Sizeof(*item)) }

// PrefetchAll asks for items that will soon be read.
func PrefetchAll[T any](items []T) {
	if len(items) > 0 {
		prefetchBytes(unsafe.Pointer(&items[0]), uintptr(len(items))*unsafe.Sizeof(items[0]))
	}
}
