package ground

import (
	"errors"
	"maps"
	"slices"

	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

// chunkBytes is about the memory of a chunk that has a surface.
const chunkBytes = 128 << 10

// Recipe is what a save has in place of the meshes and colliders of endless ground. It is read first, and makes them again.
type Recipe struct {
	volume *terrain.Volume `state:"shared,required"`
	finish *Finish         `state:"shared,required"`
	laid   [][3]int        // the chunks that have a surface
	shapes uint64          // the hash of their colliders

	made []Chunk `state:"scratch"`
}

// Recipe returns nil unless the ground is endless. With it come the things that it makes, which the rest of the save can leave out.
func (s *System) Recipe(digests *state.Digests) (r *Recipe, things []any) {
	if !s.endless() {
		return nil, nil
	}
	r = &Recipe{volume: s.volume, finish: s.finish}
	var all colliders
	for _, index := range slices.SortedFunc(maps.Keys(s.chunks), compareChunks) {
		for _, id := range s.chunks[index] {
			all.shapes = append(all.shapes, s.bodies.Find(id).Shape)
		}
		if len(s.chunks[index]) > 0 {
			r.laid = append(r.laid, index)
		}
	}
	r.shapes = digests.Hash(&all)
	return r, r.things(all)
}

type colliders struct {
	shapes []*physics.Shape `state:"shared"`
}

func (r *Recipe) things(all colliders) []any {
	things := []any{r.volume, r.finish}
	for _, shape := range all.shapes {
		things = append(things, shape)
	}
	return things
}

// Bare returns a body as it is saved after a recipe. A chunk has no mesh, so that a game may change its paint and still load its saves.
func Bare(b *store.Body) *store.Body {
	if b.Role != store.Chunk {
		return b
	}
	bare := *b
	bare.Geometry = &prop.Geometry{Shape: b.Shape}
	return &bare
}

// Make makes the chunks within about so many bytes, and returns the things that the rest of the save leaves out.
func (r *Recipe) Make(digests *state.Digests, most int64) (things []any, err error) {
	if int64(len(r.laid)) > most/chunkBytes {
		return nil, state.ErrTooLarge
	}
	r.made = make([]Chunk, len(r.laid))
	faults := make([]error, len(r.laid))
	task.For(len(r.laid), func(i int) { r.made[i], faults[i] = r.finish.make(r.volume, r.laid[i]) })
	var all colliders
	for i, c := range r.made {
		if faults[i] != nil {
			return nil, faults[i]
		}
		for _, part := range c.Parts {
			all.shapes = append(all.shapes, part.Shape)
		}
	}
	if digests.Hash(&all) != r.shapes {
		return nil, errors.New("its terrain's Field or Shows gives other ground than it did")
	}
	return r.things(all), nil
}

// Dress gives the chunks of a world that has just been read their meshes. The recipe may be nil.
func (s *System) Dress(r *Recipe) error {
	if r == nil {
		return nil
	}
	for _, c := range r.made {
		ids := s.chunks[c.Index]
		if len(ids) != len(c.Parts) {
			return errors.New("its terrain chunks are not as any world would leave them")
		}
		for i, id := range ids {
			if b := s.bodies.Find(id); b != nil && b.Role == store.Chunk {
				b.Geometry = c.Parts[i].Geometry
			}
		}
	}
	return nil
}

// Valid reports whether terrain that has been read from a save is all there, or not there at all.
func (s *System) Valid() bool {
	unlisted := map[store.ID]bool{}
	for b := range s.bodies.All() {
		if b.Role == store.Chunk {
			unlisted[b.ID] = true
		}
	}
	for _, ids := range s.chunks {
		for _, id := range ids {
			if !unlisted[id] {
				return false
			}
			delete(unlisted, id)
		}
	}
	if s.volume == nil {
		return len(unlisted)+len(s.chunks)+len(s.queue)+len(s.weakened) == 0 && s.editing == 0 && s.weighing == 0
	}
	layers := len(s.volume.Layers()) + 1
	return len(unlisted) == 0 && s.finish != nil && len(s.surface) == layers && len(s.loose) == layers && !slices.Contains(slices.Concat(s.surface, s.loose), nil)
}
