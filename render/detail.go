//go:build cgo

package render

// In software a triangle costs as much as dozens of pixels, so at low quality
// each section gets coarser copies, and the coarsest that looks the same is drawn.
const (
	fewestToCoarsen = 64     // triangles
	coarsenPerFrame = 24_000 // triangles, so that a new landscape doesn't stall the window
	propError       = 0.7    // pixels
	groundError     = 2.0    // pixels; the ground is drawn at a lower resolution anyway
	shadowError     = 1.0    // texels
)

// tolerances are those of the coarser copies, as shares of a section's radius.
var tolerances = [...]float32{1.0 / 320, 1.0 / 180, 1.0 / 100, 1.0 / 56, 1.0 / 32, 1.0 / 18, 1.0 / 10}

// level is a coarser copy of a section: other indices for the same vertices.
type level struct {
	tolerance float32
	indices   span
	parts     []part
}

// coarsen makes the levels of some of the sections that still wait for theirs.
func coarsen(instances []instance, store *arena[uint32]) {
	budget := coarsenPerFrame
	for i := 0; i < len(instances) && budget > 0; i++ {
		if in := &instances[i]; in.awaitsLevels() {
			budget -= in.triangles
			in.addLevels(store)
		}
	}
}

func (in *instance) awaitsLevels() bool {
	return !in.coarsened && in.triangles >= fewestToCoarsen && len(in.bones) == 0
}

// unpacked is a section's triangles, made again from its patches so that no copy need be kept.
type unpacked struct {
	vertices []vertex
	places   []uint32 // the indices that name the vertices on the GPU
	indices  []uint32
	parts    []part // with spans of indices
}

func (s *section) unpack() unpacked {
	var u unpacked
	byMaterial := map[*material][]uint32{}
	for _, c := range s.chunks {
		g := pack(c.source)
		for k, run := range c.Triangles().Runs {
			m := c.parts[k].material
			byMaterial[m] = appendMoved(byMaterial[m], g.indices[3*run.First:][:3*run.Count], len(u.vertices))
		}
		u.vertices = append(u.vertices, g.vertices...)
		for k := range g.vertices {
			u.places = append(u.places, uint32(c.firstIndex()+k))
		}
	}
	for _, p := range s.parts {
		if indices := byMaterial[p.material]; indices != nil {
			u.parts = append(u.parts, part{p.material, span{len(u.indices), len(indices)}})
			u.indices = append(u.indices, indices...)
			delete(byMaterial, p.material)
		}
	}
	weld(u.vertices, u.indices)
	return u
}

func (s *section) addLevels(store *arena[uint32]) {
	s.coarsened = true
	u := s.unpack()
	reducer, drawn := newSimplifier(u.vertices, u.indices), len(u.indices)
	for _, share := range tolerances {
		l := level{tolerance: share * s.bounds.radius()}
		var indices []uint32
		for i := range u.parts {
			p := &u.parts[i]
			remaining := reducer.reduce(u.indices[p.indices.start:p.indices.end()], l.tolerance)
			p.indices.count = len(remaining)
			l.parts = append(l.parts, part{p.material, span{len(indices), len(remaining)}})
			for _, index := range remaining {
				indices = append(indices, u.places[index])
			}
		}
		if len(indices) == 0 || 20*len(indices) >= 17*drawn { // it would save too little
			continue
		}
		l.indices = store.store(indices)
		for i := range l.parts {
			l.parts[i].indices.start += l.indices.start
		}
		s.levels = append(s.levels, l)
		drawn = len(indices)
	}
}

// partsWithin returns the coarsest triangles that stray no further than tolerance, in metres.
func (s *section) partsWithin(tolerance float32) []part {
	parts := s.parts
	for _, l := range s.levels {
		if l.tolerance <= tolerance {
			parts = l.parts
		}
	}
	return parts
}

// partsSeen returns the coarsest triangles that look right from a view.
func (in *instance) partsSeen(view View) []part {
	if len(in.levels) == 0 {
		return in.parts
	}
	pixels := float32(propError)
	if in.piece.Ground {
		pixels = groundError
	}
	return in.partsWithin(pixels * view.pixelAngle() * in.world.box().distance(view.Eye))
}
