package render

import (
	"slices"
	"sync"

	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene"
)

// handover holds values that one goroutine makes before another needs them.
type handover[K comparable, V any] struct {
	mutex sync.Mutex
	ready map[K]V
}

func (h *handover[K, V]) put(key K, value V) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.ready == nil {
		h.ready = map[K]V{}
	}
	h.ready[key] = value
}

// take removes a key's value, and reports whether there was one.
func (h *handover[K, V]) take(key K) (V, bool) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	value, found := h.ready[key]
	delete(h.ready, key)
	return value, found
}

// staging does the slow half of uploading, which needs no GL context.
type staging struct {
	budget     textureBudget
	geometries handover[*poly.Patch, *geometry]
	images     handover[scaled, decoded]

	// What the last frame to be prepared had. Only prepare uses these.
	order, spare []*mesh.Mesh        // of its pieces
	meshes       map[*mesh.Mesh]int  // by how many of the pieces
	patches      map[*poly.Patch]int // by how many of the meshes
	surfaces     map[surface]int     // that have maps
	fitted       map[scaled]*mesh.Texture
	remapped     bool // surfaces has gained or lost a key
}

func newStaging(budget textureBudget) *staging {
	return &staging{
		budget: budget, meshes: map[*mesh.Mesh]int{},
		patches: map[*poly.Patch]int{}, surfaces: map[surface]int{},
	}
}

// geometry returns a patch's geometry, making it now if it isn't ready.
func (s *staging) geometry(from source) *geometry {
	g, found := s.geometries.take(from.Patch)
	if !found || !g.looksLike(&from) {
		return pack(from)
	}
	return g
}

// image returns a picture's pixels, decoding them now if they aren't ready.
func (s *staging) image(key scaled, texture *mesh.Texture) decoded {
	image, found := s.images.take(key)
	if !found {
		return decode(texture, key.halvings)
	}
	return image
}

// lookAhead is how many pieces in a row may go before prepare loses its place, and looks up all the rest.
const lookAhead = 256

// prepare makes what is new since its last call, and drops what has gone unused.
func (s *staging) prepare(pieces []scene.Piece) {
	before := s.order
	s.order, s.spare = s.spare[:0], s.order
	next := 0 // in before, where a mesh that stays is struck out; most are in the same order, and need no look-up
	for i := range pieces {
		m := pieces[i].Mesh
		s.order = append(s.order, m)
		if next < len(before) && before[next] != m && s.meshes[m] > 0 {
			next += max(slices.Index(before[next:min(next+lookAhead, len(before))], m), 0)
		}
		if next < len(before) && before[next] == m {
			before[next] = nil
			next++
			continue
		}
		if s.meshes[m]++; s.meshes[m] == 1 {
			s.admit(m)
		}
	}
	for _, m := range before { // after the new, so that the pieces of a cut inherit their parent's patches
		if m == nil {
			continue
		}
		if s.meshes[m]--; s.meshes[m] == 0 {
			delete(s.meshes, m)
			s.dismiss(m)
		}
	}
	clear(before)
	if s.remapped {
		s.decodeImages()
	}
}

func (s *staging) admit(m *mesh.Mesh) {
	for _, patch := range poly.SolidOf(m).Patches {
		s.patches[patch]++
		if s.patches[patch] == 1 {
			s.geometries.put(patch, pack(sourceOf(m, patch)))
		}
	}
	s.countSurfaces(m, 1)
}

func (s *staging) dismiss(m *mesh.Mesh) {
	for _, patch := range poly.SolidOf(m).Patches {
		s.patches[patch]--
		if s.patches[patch] == 0 {
			delete(s.patches, patch)
			s.geometries.take(patch)
		}
	}
	s.countSurfaces(m, -1)
}

func (s *staging) countSurfaces(m *mesh.Mesh, change int) {
	for _, patch := range poly.SolidOf(m).Patches {
		from := sourceOf(m, patch)
		for _, run := range patch.Triangles().Runs {
			used := from.surface(run)
			if used.maps == [mapCount]*mesh.Texture{} {
				continue
			}
			before := s.surfaces[used]
			s.surfaces[used] = before + change
			if before+change == 0 {
				delete(s.surfaces, used)
			}
			s.remapped = s.remapped || before == 0 || before+change == 0
		}
	}
}

func (s *staging) decodeImages() {
	needed := pictures{}
	for used := range s.surfaces {
		needed.add(&used)
	}
	fitted := s.budget.fit(needed)
	for key := range s.fitted {
		if fitted[key] == nil {
			s.images.take(key)
		}
	}
	for key, texture := range fitted {
		if s.fitted[key] == nil {
			s.images.put(key, decode(texture, key.halvings))
		}
	}
	s.fitted = fitted
	s.remapped = false
}
