package relief

import (
	"math"
	"math/bits"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/internal/surface/poly"
)

// table is a hash table with open addressing. Go's map took a fifth of a rough break's time.
type table struct {
	slots []slot
	count int
}

// key is an edge's two ends, or the bits of a point.
type key [3]uint32

type slot struct {
	key   key
	value int32
	used  bool
}

func edgeKey(low, high int32) key { return key{uint32(low), uint32(high)} }

func pointKey(p poly.Point) key {
	// Adding zero makes −0 into 0.
	return key{math.Float32bits(p.X + 0), math.Float32bits(p.Y + 0), math.Float32bits(p.Z + 0)}
}

// reset empties the table, and makes room for a count of keys.
func (t *table) reset(count int) {
	t.slots = sets.Resize(t.slots, 4<<bits.Len(uint(count/2)))
	clear(t.slots)
	t.count = 0
}

// find returns the slot that has a key, or else the unused one where it belongs.
func (t *table) find(k key) *slot {
	hash := (uint64(k[0])*0x9e3779b97f4a7c15 ^ uint64(k[1])*0xc2b2ae3d27d4eb4f ^ uint64(k[2])*0x165667b19e3779f9) >> 32
	for mask := uint64(len(t.slots) - 1); ; hash++ {
		if s := &t.slots[hash&mask]; !s.used || s.key == k {
			return s
		}
	}
}

func (t *table) get(k key) (value int32, found bool) {
	s := t.find(k)
	return s.value, s.used
}

func (t *table) set(k key, value int32) {
	s := t.find(k)
	if !s.used {
		t.count++
	}
	*s = slot{k, value, true}
	if 3*t.count > 2*len(t.slots) {
		t.grow()
	}
}

func (t *table) grow() {
	old := t.slots
	t.slots = make([]slot, 2*len(old))
	for _, s := range old {
		if s.used {
			*t.find(s.key) = s
		}
	}
}
