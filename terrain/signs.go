package terrain

import (
	"iter"
	"math/bits"
	"sync"
)

// Signs has a bit for each sample of a chunk, x fastest. It is set where there is ground.
type Signs [chunkSamples / 32]uint32

// Has reports whether the bit of a sample is set. The sample is given by its place in the whole grid.
func (s *Signs) Has(sample [3]int) bool {
	i := inChunk(sample)
	return s[i>>5]>>(i&31)&1 != 0
}

func (s *Signs) set(i int, to bool) {
	s[i>>5] &^= 1 << (i & 31)
	if to {
		s[i>>5] |= 1 << (i & 31)
	}
}

// places yields the place in the chunk of each bit that is set.
func (s *Signs) places() iter.Seq[int] {
	return func(yield func(int) bool) {
		for word, left := range s {
			for ; left != 0; left &= left - 1 {
				if !yield(32*word + bits.TrailingZeros32(left)) {
					return
				}
			}
		}
	}
}

var allAir, allRock = new(Signs), func() *Signs {
	var s Signs
	for i := range s {
		s[i] = ^uint32(0)
	}
	return &s
}()

// cachedSigns is the chunks in each of a cache's two generations: enough for the widest cut.
const cachedSigns = 4096

// signCache keeps the untouched signs of the chunks that were asked for lately.
type signCache struct {
	mutex      sync.Mutex
	young, old map[index]*Signs
}

func (c *signCache) find(chunk index) *Signs {
	c.mutex.Lock()
	young, old := c.young[chunk], c.old[chunk]
	c.mutex.Unlock()
	if young == nil && old != nil {
		c.keep(chunk, old)
		return old
	}
	return young
}

func (c *signCache) keep(chunk index, signs *Signs) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.young == nil || len(c.young) == cachedSigns {
		c.young, c.old = map[index]*Signs{}, c.young
	}
	c.young[chunk] = signs
}

var chunkBuffers = sync.Pool{New: func() any { return new([chunkSamples]float32) }}

func (s *sampler) untouchedSigns(chunk index) (*Signs, error) {
	if known := s.signs.find(chunk); known != nil {
		return known, nil
	}
	values := chunkBuffers.Get().(*[chunkSamples]float32)
	defer chunkBuffers.Put(values)
	if err := s.fill(values[:], firstSample(chunk), shifted(index{}, ChunkCells), 1); err != nil {
		return allAir, err
	}
	signs := new(Signs)
	markSolid(signs[:], values[:], 0)
	switch *signs {
	case *allAir:
		signs = allAir
	case *allRock:
		signs = allRock
	}
	s.signs.keep(chunk, signs)
	return signs, nil
}

// Signs returns which of a chunk's samples are in the ground, or none if there is an error. The caller must not change them.
func (v *Volume) Signs(chunk [3]int) (*Signs, error) {
	first := firstSample(chunk)
	if plain := v.plain(first, shifted(first, ChunkCells-1)); plain != nil {
		return plain, nil
	}
	signs, err := v.sampler.untouchedSigns(chunk)
	if b := v.edits.find(chunk); b != nil && err == nil {
		signs = new(*signs)
		for i, value := range b.all() {
			signs.set(i, value < 0)
		}
	}
	return signs, err
}

// plain returns allAir or allRock if the samples from low to high are known to be so with no sampling, and otherwise nil.
func (v *Volume) plain(low, high index) *Signs {
	s := v.sampler
	bottom, top := v.Heights()
	switch from, to := higher(low, s.low), lower(high, s.high); {
	case s.position(low)[1] > top || lower(from, to) != from:
		return allAir
	case s.position(high)[1] < bottom && s.inside(low) && s.inside(high):
		return allRock
	}
	return nil
}

// probe tests many samples of a volume, on one goroutine. It keeps its first error.
type probe struct {
	*Volume
	known     map[index]*Signs
	last      *Signs
	lastChunk index
	err       error
}

func (v *Volume) probe() *probe { return &probe{Volume: v, known: map[index]*Signs{}} }

func (p *probe) solid(at index) bool {
	if chunk := chunkOf(at); chunk != p.lastChunk || p.last == nil {
		p.turnTo(chunk)
	}
	return p.last.Has(at)
}

func (p *probe) turnTo(chunk index) {
	if p.last, p.lastChunk = p.known[chunk], chunk; p.last != nil {
		return
	}
	p.last = allAir
	if p.err == nil {
		p.last, p.err = p.Signs(chunk)
	}
	p.known[chunk] = p.last
}
