package terrain

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/mesh"
)

// The table keeps diagonal corners apart, so ground holds together only across
// faces. Down comes last here, to be tried first.
var faceSteps = [7]index{{}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, -1, 0}}

// survey marks the samples that the search for support has reached.
type survey struct {
	*probe
	marks     map[index]*[chunkSamples]mark
	lastMarks *[chunkSamples]mark
	lastAt    index
}

type mark uint8

const (
	unseen mark = iota
	searching
	supported
)

func (s *survey) mark(at index) *mark {
	if chunk := chunkOf(at); chunk != s.lastAt || s.lastMarks == nil {
		if s.marks[chunk] == nil {
			s.marks[chunk] = new([chunkSamples]mark)
		}
		s.lastMarks, s.lastAt = s.marks[chunk], chunk
	}
	return &s.lastMarks[inChunk(at)]
}

// anchors reports whether ground is held, once it reaches a sample from another.
func (s *survey) anchors(at, start index) bool {
	if !s.Endless() {
		return at[1] == 1
	}
	bottom, _ := s.Heights()
	return s.sampler.position(at)[1] < bottom || vecOf(offset(at, start)).Abs().Largest() > MaxEditCells
}

// island returns the solid samples joined to one, or nil if they are
// anchored. Going down first finds the floor at once under ordinary ground.
func (s *survey) island(start index) []index {
	seen, stack := []index{start}, []index{start}
	*s.mark(start) = searching
	for len(stack) > 0 {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		held := s.anchors(at, start)
		for _, step := range faceSteps[1:] {
			if next := stepped(at, step); s.solid(next) {
				if m := s.mark(next); *m == unseen {
					*m, seen, stack = searching, append(seen, next), append(stack, next)
				} else if *m == supported {
					held = true
				}
			}
		}
		if held {
			for _, at := range seen {
				*s.mark(at) = supported
			}
			return nil
		}
	}
	return seen
}

// dropIslands takes out the ground that the edit has cut off, and returns its surfaces.
func (e *editor) dropIslands(origin mgl32.Vec3) (fallen []mesh.Data) {
	s := survey{probe: e.probe, marks: map[index]*[chunkSamples]mark{}}
	for _, changed := range e.flipped {
		for _, step := range faceSteps {
			if at := stepped(changed, step); e.err == nil && e.solid(at) && *s.mark(at) == unseen {
				if island := s.island(at); island != nil && e.err == nil {
					fallen = append(fallen, e.lift(island, origin, &s))
				}
			}
		}
	}
	return fallen
}

// lift meshes an island on its own, which gives the very triangles that it had in the ground, and then turns it to air.
func (e *editor) lift(island []index, origin mgl32.Vec3, s *survey) (surface mesh.Data) {
	low, high := island[0], island[0]
	for _, at := range island {
		low, high = lower(low, at), higher(high, at)
	}
	surface, e.err = e.surface(shifted(low, -1), shifted(high, 1), origin, func(b *block) {
		i := 0
		for at := range within(b.first, stepped(b.first, shifted(b.size, -1))) {
			if b.values[i] < 0 && *s.mark(at) != searching {
				b.values[i] = -b.values[i]
			}
			i++
		}
	})
	for _, at := range island {
		e.change(at, e.cleared)
	}
	return surface
}
