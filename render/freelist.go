package render

import "slices"

// span is a run of elements in a buffer.
type span struct{ start, count int }

func (s span) end() int { return s.start + s.count }

// freeList hands out spans of a buffer that has no upper end, lowest first.
type freeList struct {
	gaps []span // in order; none touches another, or top
	top  int    // everything from here on is free
}

func (f *freeList) take(count int) span {
	for i, gap := range f.gaps {
		if gap.count < count {
			continue
		}
		f.gaps[i] = span{gap.start + count, gap.count - count}
		if gap.count == count {
			f.gaps = slices.Delete(f.gaps, i, i+1)
		}
		return span{gap.start, count}
	}
	f.top += count
	return span{f.top - count, count}
}

func (f *freeList) release(s span) {
	if s.count == 0 {
		return
	}
	i, _ := slices.BinarySearchFunc(f.gaps, s.start, func(gap span, start int) int { return gap.start - start })
	if i < len(f.gaps) && f.gaps[i].start == s.end() {
		s.count += f.gaps[i].count
		f.gaps = slices.Delete(f.gaps, i, i+1)
	}
	if i > 0 && f.gaps[i-1].end() == s.start {
		i--
		s = span{f.gaps[i].start, f.gaps[i].count + s.count}
		f.gaps = slices.Delete(f.gaps, i, i+1)
	}
	if s.end() == f.top {
		f.top = s.start
		return
	}
	f.gaps = slices.Insert(f.gaps, i, s)
}
