// Package ground keeps a world's terrain: its chunks as bodies, the edits on their way, and what falls from it.
package ground

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/blade"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

// DataOf is the [prop.Traits.DataOf] of the terrain, which has no ID of its own.
const DataOf = 1

// Source is terrain before any edit. It never changes, so worlds may share it.
type Source struct {
	Finish *Finish
	Volume *terrain.Volume
	Chunks []Chunk // none if it is endless
	// Traits are those of each layer's chunks, and then of the rock's. What falls has the same, but is no scenery and has no cushion.
	Traits []prop.Traits
}

// System is the live terrain.
type System struct {
	bodies *store.Store `state:"scratch"`
	jobs   *job.Queue   `state:"scratch"`

	volume  *terrain.Volume       `state:"shared"` // nil if there is none
	finish  *Finish               `state:"shared"`
	surface []*prop.Traits        `state:"shared"` // of each layer's chunks, and then of the rock's
	loose   []*prop.Traits        `state:"shared"` // likewise, of what falls
	chunks  map[[3]int][]store.ID // in endless ground, also those that are known to be empty
	sweepAt int                   // the count of them past which those that nothing needs are taken up
	queue   []edit
	editing job.Ticket // the job under way, or zero

	weakened [][3]int   // chunks whose rock has yet to be weighed
	weighing job.Ticket // the job under way, or zero

	lastOutline *outline `state:"scratch"`
	far         far      `state:"scratch"`
	missing     [][3]int `state:"scratch"`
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
	s.volume, s.finish = source.Volume, source.Finish
	for _, traits := range source.Traits {
		s.surface = append(s.surface, new(traits))
		traits.Scenery, traits.Cushion, traits.DustSize = false, 0, s.bodies.DustSize
		s.loose = append(s.loose, &traits)
	}
	for _, c := range source.Chunks {
		s.lay(c)
	}
}

// Volume returns the ground as it is now, or nil if there is none.
func (s *System) Volume() *terrain.Volume { return s.volume }

// Looks returns those of the ground's [Finish], if there is any ground.
func (s *System) Looks() []mesh.Material {
	if s.finish == nil {
		return nil
	}
	return s.finish.Looks
}

// Waiting returns how many edits have yet to start.
func (s *System) Waiting() int { return len(s.queue) }

func (s *System) endless() bool { return s.volume != nil && s.volume.Endless() }

// CheckRange reports a point that is past the end of endless ground.
func (s *System) CheckRange(p mgl32.Vec3) error {
	if s.volume == nil {
		return nil
	}
	return s.volume.CheckRange(p)
}

// rock returns the traits of the rock's chunks. All but the material are those of every layer.
func (s *System) rock() *prop.Traits { return s.surface[len(s.surface)-1] }

// TraitsAt returns the traits of the layer at a point, or under it if it is in the air. There must be terrain.
func (s *System) TraitsAt(p mgl32.Vec3) *prop.Traits {
	if len(s.surface) == 1 {
		return s.rock()
	}
	cell := s.volume.Grid().CellSize
	depth, _ := s.volume.Cover(p)
	if onHeap := depth < -2*cell && s.volume.Solid(p.Sub(mgl32.Vec3{0, cell, 0})); depth < 0 && !onHeap {
		p[1] += depth
	}
	return s.surface[s.volume.LayerAt(p)]
}

// lay swaps a chunk's meshes and its colliders together.
func (s *System) lay(c Chunk) {
	s.takeUp(c.Index)
	var ids []store.ID
	for _, part := range c.Parts {
		if b := s.bodyOf(&c, part); s.bodies.Insert(b, false) == nil {
			ids = append(ids, b.ID)
			s.bodies.NoteDepth(b)
		}
	}
	if s.chunks == nil {
		s.chunks = map[[3]int][]store.ID{}
	}
	if len(ids) > 0 || s.endless() {
		s.chunks[c.Index] = ids
	}
}

func (s *System) bodyOf(c *Chunk, part Part) *store.Body {
	at := physics.State{Position: c.Origin, Rotation: mgl32.QuatIdent()}
	return &store.Body{Traits: s.surface[part.Layer], Geometry: part.Geometry, Role: store.Chunk, Fixed: true, State: at, Previous: at}
}

func (s *System) takeUp(index [3]int) {
	for _, id := range s.chunks[index] {
		s.bodies.Remove(s.bodies.Find(id))
	}
	delete(s.chunks, index)
}

func (s *System) fail(err error) {
	s.bodies.Events.Add(store.Failure(store.NewEvent(0, s.rock()), err))
}

// Buries reports whether a body that should collide with the terrain is wholly inside it.
func (s *System) Buries(b *store.Body) bool {
	if s.volume == nil || !s.bodies.FilterOf(b).Meets(s.rock().Filter) || !s.volume.Solid(b.Rigid().Centre().Vec3()) {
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
	return s.volume != nil && !stroke.PassesThrough(s.rock().Filter.Layers)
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

// Things returns what a world can share with the source, which may be nil.
func (s *Source) Things() (things []any) {
	if s == nil {
		return nil
	}
	for _, c := range s.Chunks {
		for _, part := range c.Parts {
			things = append(things, part.Mesh, part.Shape)
		}
	}
	for i := range s.Traits {
		things = append(things, &s.Traits[i].Material)
	}
	return append(things, s.Volume)
}
