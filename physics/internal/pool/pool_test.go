package pool

import "testing"

func TestItemsKeepTheirIndicesAndFreeOnesAreReused(t *testing.T) {
	var plain Pool[int]
	var paged Paged[int]
	for i := range 3 * pageSize {
		*plain.At(plain.Take()), *paged.At(paged.Take()) = i+1, i+1
	}
	*plain.At(200), *paged.At(200) = 0, 0
	used := func(item *int) bool { return *item != 0 }
	if plain.Valid(used) || paged.Valid(used) {
		t.Error("an item that is neither used nor free passes")
	}
	plain.Release(200)
	paged.Release(200)
	if !plain.Valid(used) || !paged.Valid(used) {
		t.Error("a sound pool fails")
	}
	if plain.Take() != 200 || paged.Take() != 200 || *plain.At(300) != 301 || *paged.At(300) != 301 {
		t.Error("the indices have changed")
	}
}

func TestAFreeListWithAStrayOrRepeatedIndexIsInvalid(t *testing.T) {
	for _, free := range [][]int32{{0, 0}, {0, 1}, {-1}} {
		if p := (Pool[int]{Items: []int{0}, free: free}); p.Valid(func(*int) bool { return false }) {
			t.Errorf("%v passes", free)
		}
	}
}
