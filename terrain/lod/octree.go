package lod

import (
	"cmp"
	"maps"

	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/terrain"
)

// octree keeps the splits that have been worked out for a ground.
type octree struct {
	ground   *terrain.Volume
	families map[node]*family // by their parents
	edited   map[node]bool    // those that have an edited sample, on their far sides too
	plans    int              // made so far
}

// family is the eight children of a node.
type family struct {
	chunks    [8]*Chunk // nil where there is no surface
	roughness [8]float32
	crossed   uint8 // a bit for each side of the parent that the surface meets
	stale     bool  // an edit has changed its samples
	usedIn    int   // the last plan that looked at it
}

func newFamily(ground *terrain.Volume, parent node, edited bool) (*family, error) {
	b := blocks.Get().(*block)
	defer blocks.Put(b)
	f := &family{roughness: [8]float32{-1, -1, -1, -1, -1, -1, -1, -1}}
	if near, err := b.read(ground, parent, edited); !near || err != nil {
		return f, err
	}
	for i := range f.chunks {
		f.roughness[i] = b.roughness(i)
		if c := b.chunk(parent, i); c != nil {
			f.chunks[i] = c
			f.crossed |= c.seamSides()
		}
	}
	return f, nil
}

func (c *Chunk) seamSides() (bits uint8) {
	for side := range sides {
		if c.ends[side+1] > c.ends[side] {
			bits |= 1 << side
		}
	}
	return bits
}

func (c *Chunk) triangles() int {
	if c == nil {
		return 0
	}
	return len(c.Indices) / 3
}

// follow takes another ground, and keeps all that is the same in it.
func (t *octree) follow(ground *terrain.Volume, top int) {
	if ground == t.ground {
		return
	}
	changed, related := ground.Changed(t.ground)
	if !related {
		t.families = map[node]*family{}
	}
	t.ground = ground
	for _, chunk := range changed {
		t.spoil(node{at: chunk}, top)
	}
	t.edited = map[node]bool{}
	for chunk := range ground.Edited() {
		first := node{at: chunk}.firstSample()
		for _, n := range nodesBetween(0, shifted(first, -1), first) {
			for ; n.level <= top && !t.edited[n]; n = n.parent() {
				t.edited[n] = true
			}
		}
	}
}

// spoil marks the families that have a sample in a chunk. Most coarse ones have none, and only their layers depend on it.
func (t *octree) spoil(chunk node, top int) {
	first := chunk.firstSample()
	for level := 1; level <= top; level++ {
		stride := 1 << (level - 1)
		if (first[0]|first[1]|first[2])&(stride-1) != 0 {
			return
		}
		for _, n := range nodesBetween(level, shifted(first, -stride-1), shifted(first, cells-1+stride)) {
			if f := t.families[n]; f != nil {
				f.stale = true
			}
		}
	}
}

// grow works out the families of some nodes, on all cores.
func (t *octree) grow(parents []node) error {
	families, faults := make([]*family, len(parents)), make([]error, len(parents))
	task.For(len(parents), func(i int) { families[i], faults[i] = newFamily(t.ground, parents[i], t.edited[parents[i]]) })
	if err := cmp.Or(faults...); err != nil {
		return err
	}
	for i, n := range parents {
		t.families[n] = families[i]
	}
	return nil
}

// prune forgets what the last plan had no use for, once that is a third of all.
func (t *octree) prune(used int) {
	if 2*len(t.families) > 3*used {
		maps.DeleteFunc(t.families, func(_ node, f *family) bool { return f.usedIn != t.plans })
	}
}
