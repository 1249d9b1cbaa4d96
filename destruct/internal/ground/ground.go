// Package ground keeps a world's terrain: its chunks as bodies, the edits on their way, and what falls from it.
package ground

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/blade"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/terrain"
)

// DataOf is the [prop.Traits.DataOf] of the terrain, which has no ID of its own.
const DataOf = 1

// Source is terrain before any edit. It never changes, so worlds may share it.
type Source struct {
	Finish  *Finish
	Volume  *terrain.Volume
	Chunks  []Chunk
	Traits  prop.Traits // of its chunks; what falls from it has the same, but is no scenery and has no cushion
	Bedrock float32     // the height below which nothing is dug, since there is nothing under the grid
}

// System is the live terrain.
type System struct {
	bodies *store.Store `state:"scratch"`
	jobs   *job.Queue   `state:"scratch"`

	volume  *terrain.Volume `state:"shared"` // nil if there is none
	finish  *Finish         `state:"shared"`
	surface *prop.Traits    `state:"shared"` // of its chunks
	rock    *prop.Traits    `state:"shared"` // of what falls from it
	bedrock float32
	chunks  map[[3]int]store.ID
	queue   []edit
	editing job.Ticket // the job under way, or zero

	lastOutline *outline `state:"scratch"`
}

// Connect builds the system on others.
func (s *System) Connect(bodies *store.Store, jobs *job.Queue) { s.bodies, s.jobs = bodies, jobs }

// Set replaces the terrain, with any edits that are under way. Nil leaves none.
func (s *System) Set(source *Source) {
	for b := range s.bodies.All() {
		if b.Role == store.Chunk {
			s.bodies.Remove(b)
		}
	}
	*s = System{bodies: s.bodies, jobs: s.jobs}
	if source == nil {
		return
	}
	s.volume, s.finish, s.bedrock = source.Volume, source.Finish, source.Bedrock
	s.surface, s.rock = new(source.Traits), new(source.Traits)
	s.rock.Scenery, s.rock.Cushion, s.rock.DustSize = false, 0, s.bodies.DustSize
	for _, c := range source.Chunks {
		s.lay(c)
	}
}

// Volume returns the ground as it is now, or nil if there is none.
func (s *System) Volume() *terrain.Volume { return s.volume }

// Waiting returns how many edits have yet to start.
func (s *System) Waiting() int { return len(s.queue) }

// lay swaps a chunk's mesh and its collider together.
func (s *System) lay(c Chunk) {
	if old := s.bodies.Find(s.chunks[c.Index]); old != nil {
		s.bodies.Remove(old)
	}
	delete(s.chunks, c.Index)
	if c.Mesh == nil {
		return
	}
	g := &prop.Geometry{Mesh: c.Mesh, Shape: c.Shape, Bounds: poly.SolidOf(c.Mesh).Box}
	g.Mass.Centre = g.Bounds.Centre().Vec3()
	b := &store.Body{Traits: s.surface, Geometry: g, Role: store.Chunk, Fixed: true}
	if s.bodies.Insert(b, false) != nil {
		return
	}
	if s.chunks == nil {
		s.chunks = map[[3]int]store.ID{}
	}
	s.chunks[c.Index] = b.ID
	s.bodies.NoteDepth(b)
}

// Buries reports whether a body that should collide with the terrain is wholly inside it.
func (s *System) Buries(b *store.Body) bool {
	if s.volume == nil || !s.bodies.FilterOf(b).Meets(s.surface.Filter) || !s.volume.Solid(b.Rigid().Centre().Vec3()) {
		return false
	}
	frame := b.Frame()
	for _, corner := range b.Bounds.Corners() {
		if !s.volume.Solid(frame.Apply(corner).Vec3()) {
			return false
		}
	}
	return true
}

func (s *System) yieldsTo(stroke *blade.Stroke) bool {
	return s.volume != nil && !stroke.PassesThrough(s.surface.Filter.Layers)
}

// outline is kept from one preview to the next, while neither the blade nor the ground changes.
type outline struct {
	volume   *terrain.Volume
	stroke   *blade.Stroke
	segments [][2]mgl32.Vec3
}

// Outline returns segments around the ground that a stroke would cut.
func (s *System) Outline(stroke *blade.Stroke) [][2]mgl32.Vec3 {
	if !s.yieldsTo(stroke) {
		return nil
	}
	if last := s.lastOutline; last == nil || last.volume != s.volume || !last.stroke.Equal(stroke) {
		s.lastOutline = &outline{s.volume, stroke, s.volume.Outline(stroke.ForTerrain())}
	}
	return slices.Clone(s.lastOutline.segments)
}

// Valid reports whether terrain that has been read from a save is all there, or not there at all.
func (s *System) Valid() bool {
	chunks := 0
	for b := range s.bodies.All() {
		if b.Role == store.Chunk {
			chunks++
		}
	}
	for _, id := range s.chunks {
		if b := s.bodies.Find(id); b == nil || b.Role != store.Chunk {
			return false
		}
	}
	if s.volume == nil {
		return chunks == 0 && len(s.queue) == 0 && s.editing == 0
	}
	return chunks == len(s.chunks) && s.finish != nil && s.surface != nil && s.rock != nil
}

// Things returns what a world can share with the source, which may be nil.
func (s *Source) Things() (things []any) {
	if s == nil {
		return nil
	}
	for _, c := range s.Chunks {
		things = append(things, c.Mesh, c.Shape)
	}
	return append(things, s.Volume, &s.Traits.Material)
}
