package ground

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

// A query meets the endless ground that is not laid by making its chunks on the side. It lays nothing,
// so that what a game asks for its camera or its sights can't change the simulation.

// farParts is about how many surfaces are kept for queries.
const farParts = 96

// far keeps the chunks that queries have met lately.
type far struct {
	volume *terrain.Volume
	chunks map[[3]int]made
	weight int            // in eighths of a surface
	bench  *physics.World // in which one surface at a time is tested
}

// made is a chunk, or why it is empty.
type made struct {
	Chunk
	err error
}

// follow forgets what may differ in another volume, or all if there is too much.
func (f *far) follow(v *terrain.Volume) {
	if f.volume != v || f.weight > 8*farParts {
		*f = far{volume: v, chunks: map[[3]int]made{}, bench: f.bench}
	}
}

// find returns a chunk that is kept, or else makes it. It changes nothing.
func (s *System) find(index [3]int) made {
	if c, kept := s.far.chunks[index]; kept {
		return c
	}
	c, err := s.finish.make(s.volume, index)
	return made{c, err}
}

func (s *System) keep(index [3]int) *Chunk {
	s.far.follow(s.volume)
	c := s.find(index)
	if _, kept := s.far.chunks[index]; !kept {
		s.far.chunks[index] = c
		s.far.weight += 1 + 8*len(c.Parts)
		if c.err != nil {
			s.fail(c.err)
		}
	}
	return &c.Chunk
}

// The ID of a surface that is not laid is its chunk and its layer, under a mark that no other ID has.
const (
	indexBits = 18
	layerBits = 4
	farMark   = 1 << (3*indexBits + layerBits)
)

func farID(index [3]int, layer int) store.ID {
	id := store.ID(1)
	for _, i := range index {
		id = id<<indexBits | store.ID(i+1<<(indexBits-1))
	}
	return id<<layerBits | store.ID(layer)
}

func chunkOf(id store.ID) (index [3]int, layer int) {
	for axis := range index {
		index[axis] = int(id>>(layerBits+(2-axis)*indexBits)&(1<<indexBits-1)) - 1<<(indexBits-1)
	}
	return index, int(id & (1<<layerBits - 1))
}

// Far returns a body that is in no world, for an ID that a query gave for ground that is not laid. For any other it is nil.
func (s *System) Far(id store.ID) *store.Body {
	if !s.endless() || id/farMark != 1 {
		return nil
	}
	index, layer := chunkOf(id)
	c := s.keep(index)
	for _, part := range c.Parts {
		if part.Layer == layer {
			b := s.bodyOf(c, part)
			b.ID, b.Born = id, s.bodies.Seconds
			return b
		}
	}
	return nil
}

// Hit is where a query meets ground that is not laid.
type Hit struct {
	Piece store.ID
	physics.Hit
}

// Raycast is the physics' for the ground that is not laid. With a nil filter it meets any.
func (s *System) Raycast(origin, direction mgl32.Vec3, reach float32, filter *physics.Filter) (Hit, bool) {
	if !s.meets(filter) {
		return Hit{}, false
	}
	return s.first(origin, direction, reach, 0, func(bench *physics.World) (physics.Hit, bool) { return bench.Raycast(origin, direction, reach) })
}

// Cast is the physics' for the ground that is not laid.
func (s *System) Cast(shape *physics.Shape, position mgl32.Vec3, rotation mgl32.Quat, direction mgl32.Vec3, reach float32, filter physics.Filter) (Hit, bool) {
	if !s.meets(&filter) {
		return Hit{}, false
	}
	return s.first(position, direction, reach, shape.Reach(), func(bench *physics.World) (physics.Hit, bool) {
		return bench.Cast(shape, position, rotation, direction, reach, physics.Filter{})
	})
}

// Overlap is the physics' for the ground that is not laid.
func (s *System) Overlap(shape *physics.Shape, position mgl32.Vec3, rotation mgl32.Quat, filter physics.Filter) (ids []store.ID) {
	if !s.meets(&filter) {
		return nil
	}
	s.along(position, mgl32.Vec3{1, 0, 0}, 0, shape.Reach(), func(float32) bool { return true }, func(id store.ID) {
		if len(s.far.bench.Overlap(shape, position, rotation)) > 0 {
			ids = append(ids, id)
		}
	})
	return ids
}

func (s *System) meets(filter *physics.Filter) bool {
	return s.endless() && (filter == nil || filter.Meets(s.rock().Filter))
}

// first returns the nearest hit that a test finds on the way of a ball.
func (s *System) first(origin, direction mgl32.Vec3, reach, radius float32, test func(bench *physics.World) (physics.Hit, bool)) (Hit, bool) {
	nearest := Hit{Hit: physics.Hit{Distance: math.MaxFloat32}}
	s.along(origin, direction, reach, radius, func(distance float32) bool { return distance <= nearest.Distance }, func(id store.ID) {
		if hit, met := test(s.far.bench); met && hit.Distance < nearest.Distance {
			nearest = Hit{id, hit}
		}
	})
	return nearest, nearest.Piece != 0
}

// along puts each surface that is not laid, on the way of a ball, alone on the bench for a visit, for as long as it is told to go on.
func (s *System) along(origin, direction mgl32.Vec3, reach, radius float32, goOn func(distance float32) bool, visit func(store.ID)) {
	if s.far.bench == nil {
		s.far.bench = physics.NewWorld(physics.WorldOptions{})
	}
	err := s.volume.Along(origin, direction, reach, radius, func(index [3]int, distance float32) bool {
		if _, laid := s.chunks[index]; laid || !goOn(distance) {
			return goOn(distance)
		}
		c := s.keep(index)
		for _, part := range c.Parts {
			if handle, err := s.far.bench.Add(physics.BodyDef{Kind: physics.Static, Shape: part.Shape, State: physics.State{Position: c.Origin}}); err == nil {
				visit(farID(index, part.Layer))
				s.far.bench.Remove(handle)
			}
		}
		return true
	})
	if err != nil {
		s.fail(err)
	}
}
