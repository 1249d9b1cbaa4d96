//go:build cgo

package render

import "slices"

// In software a triangle costs as much as dozens of pixels, so at low quality
// each mesh gets coarser copies, and the coarsest that looks the same is drawn.
const (
	fewestToCoarsen = 64     // triangles
	coarsenPerFrame = 24_000 // triangles, so that a new landscape doesn't stall the window
	mostToCoarsen   = 400_000
	propError       = 0.7 // pixels
	groundError     = 2.0 // pixels; the ground is drawn at a lower resolution anyway
	shadowError     = 1.0 // texels
)

// tolerances are those of the coarser copies, as shares of a mesh's radius.
var tolerances = [...]float32{1.0 / 320, 1.0 / 180, 1.0 / 100, 1.0 / 56, 1.0 / 32, 1.0 / 18, 1.0 / 10}

// level is a coarser copy of a mesh. Its parts' indices are places in the arena.
type level struct {
	tolerance float32
	indices   span
	parts     []part
}

func (g *geometry) worthCoarsening() bool {
	triangles := len(g.indices) / 3
	return g.influences == nil && triangles >= fewestToCoarsen && triangles <= mostToCoarsen
}

// coarsen makes the levels of some of the pieces that still wait for theirs.
func (s *store) coarsen() {
	budget := coarsenPerFrame
	for i := range s.instances {
		if r := s.instances[i].resident; r.source != nil && budget > 0 {
			budget -= len(r.source.indices) / 3
			s.addLevels(r)
		}
	}
}

func (s *store) addLevels(r *resident) {
	g, radius := r.source, r.bounds.radius()
	r.source = nil
	remaining := make([][]uint32, len(g.parts))
	for i, p := range g.parts {
		remaining[i] = g.indices[p.indices.start:p.indices.end()]
		weld(g.vertices, remaining[i])
	}
	reducer, drawn := newSimplifier(g.vertices, g.indices), len(g.indices)
	for _, share := range tolerances {
		l := level{tolerance: share * radius, parts: slices.Clone(g.parts)}
		var indices []uint32
		for i := range remaining {
			remaining[i] = reducer.reduce(remaining[i], l.tolerance)
			l.parts[i].indices = span{len(indices), len(remaining[i])}
			indices = append(indices, remaining[i]...)
		}
		if len(indices) > 0 && 20*len(indices) < 17*drawn {
			l.indices, drawn = s.indices.store(s.device, indices), len(indices)
			l.parts = movedBy(l.parts, l.indices.start)
			r.levels = append(r.levels, l)
		}
	}
}

func movedBy(parts []part, offset int) []part {
	for i := range parts {
		parts[i].indices.start += offset
	}
	return parts
}

// partsWithin returns the coarsest triangles that stray no further than tolerance, in metres.
func (r *resident) partsWithin(tolerance float32) []part {
	parts := r.parts
	for _, l := range r.levels {
		if l.tolerance <= tolerance {
			parts = l.parts
		}
	}
	return parts
}

// partsSeen returns the coarsest triangles that look right from a view.
func (in *instance) partsSeen(view View) []part {
	pixels := float32(propError)
	if in.piece.Ground {
		pixels = groundError
	}
	return in.partsWithin(pixels * view.pixelAngle() * in.world.box().distance(view.Eye))
}
