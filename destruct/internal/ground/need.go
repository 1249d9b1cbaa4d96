package ground

import (
	"cmp"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

// Endless ground is laid as bodies only where the simulation could touch it. That is done within the step, and
// follows from the world alone, so it is the same on any machine. In any other ground these methods do nothing.

const (
	margin      = 0.75    // m around a body's way, for what may turn it aside within a step
	keptMargin  = 2       // m around that within which a chunk stays, so that it doesn't come and go by turns
	spareLaid   = 32      // chunks that may be laid past half as many again as were needed, before any is taken up
	deepestFall = 1 << 14 // cells below a falling body in which to look for ground
)

// Need lays the ground in a box, as far as 256 cells from its middle.
func (s *System) Need(box geom.Box) {
	if s.endless() {
		s.want(box)
		s.layMissing()
	}
}

// NeedAlong lays the ground that a ray first meets, and reports whether that was missing.
func (s *System) NeedAlong(origin, direction geom.Vec, reach float64) bool {
	hit, met := s.Raycast(origin.Vec3(), direction.Vec3(), float32(reach), nil)
	return met && s.Lay(hit.Piece) != hit.Piece
}

// Lay turns an ID that a query gave for ground that was not laid into that of a body. It returns any other as it is.
func (s *System) Lay(id store.ID) store.ID {
	if s.Far(id) == nil {
		return id
	}
	index, layer := chunkOf(id)
	if _, laid := s.chunks[index]; !laid {
		s.missing = append(s.missing, index)
		s.layMissing()
	}
	for _, part := range s.chunks[index] {
		if s.bodies.Find(part).Material == s.surface[layer].Material {
			return part
		}
	}
	return id
}

// wakeAround wakes what lies in a chunk that is not laid. That can only be what the game added asleep.
func (s *System) wakeAround(c *Chunk) {
	if _, laid := s.chunks[c.Index]; laid || !s.endless() {
		return
	}
	half := float32(terrain.ChunkCells / 2 * s.volume.Grid().CellSize)
	box, _ := physics.Box(mgl32.Vec3{half + margin, half + margin, half + margin}) // the cell size has been checked
	for _, handle := range s.bodies.Physics.Overlap(box, c.Origin.Add(mgl32.Vec3{half, half, half}), mgl32.QuatIdent()) {
		s.bodies.Physics.Wake(handle)
	}
}

// Catches reports whether there is endless ground under a body that is below all the rest of the level, and lays it.
func (s *System) Catches(b *store.Body) bool {
	return s.endless() && s.NeedAlong(b.Rigid().Centre(), s.bodies.Gravity, deepestFall*float64(s.volume.Grid().CellSize))
}

// Gather lays the ground on the way of each awake body, and on some other paths, for a step. Now and then it takes up what nothing needs.
func (s *System) Gather(dt float32, paths func(dt float32) []geom.Box, tied func(store.ID) bool) {
	if !s.endless() {
		return
	}
	boxes := paths(dt)
	for b := range s.bodies.Moving() {
		if !b.Fixed || b.Role == store.Limb {
			s.want(way(b, float64(dt)))
		}
	}
	for _, box := range boxes {
		s.want(box.Padded(margin))
	}
	s.layMissing()
	if len(s.chunks) > s.sweepAt {
		s.sweep(dt, boxes, tied)
	}
}

// way returns a box that holds a body all through a step.
func way(b *store.Body, dt float64) geom.Box {
	box := b.Bounds.Moved(b.Frame())
	swing := float64(min(geom.From(b.State.Spin).Len()*dt, 1) * b.Bounds.Size().Len())
	return box.Swept(geom.From(b.State.Velocity).Scale(dt)).Padded(margin + swing)
}

// chunksIn visits the chunks in which a box could meet the surface.
func (s *System) chunksIn(box geom.Box, visit func(index [3]int)) {
	cell := float64(s.volume.Grid().CellSize)
	bottom, top := s.volume.Heights()
	most := geom.BoxOf(box.Centre()).Padded(float64(terrain.MaxEditCells * cell))
	box = geom.Box{Min: box.Min.Max(most.Min), Max: box.Max.Min(most.Max)}
	if !box.Min.Finite() || !box.Max.Finite() || box.Max.Y < float64(bottom)-cell || box.Min.Y > float64(top)+cell {
		return
	}
	low, high := s.volume.ChunkAt(box.Min.Vec3()), s.volume.ChunkAt(box.Max.Vec3())
	for z := low[2]; z <= high[2]; z++ {
		for y := low[1]; y <= high[1]; y++ {
			for x := low[0]; x <= high[0]; x++ {
				visit([3]int{x, y, z})
			}
		}
	}
}

func (s *System) want(box geom.Box) {
	s.chunksIn(box, func(index [3]int) {
		if _, laid := s.chunks[index]; !laid {
			s.missing = append(s.missing, index)
		}
	})
}

func compareChunks(a, b [3]int) int { return slices.Compare(a[:], b[:]) }

// layMissing makes chunks on all cores. One that can't be made is reported, and is empty.
func (s *System) layMissing() {
	if len(s.missing) == 0 {
		return
	}
	slices.SortFunc(s.missing, compareChunks)
	s.far.follow(s.volume)
	var firstErr error
	for _, c := range task.Map(slices.Compact(s.missing), s.find) {
		s.lay(c.Chunk)
		firstErr = cmp.Or(firstErr, c.err)
	}
	if s.missing = s.missing[:0]; firstErr != nil {
		s.fail(firstErr)
	}
}

// sweep takes up the chunks that nothing is near or tied to. What sleeps keeps its own, and so sleeps on.
func (s *System) sweep(dt float32, boxes []geom.Box, tied func(store.ID) bool) {
	unneeded := maps.Clone(s.chunks)
	keep := func(box geom.Box) {
		s.chunksIn(box.Padded(keptMargin), func(index [3]int) { delete(unneeded, index) })
	}
	for b := range s.bodies.All() {
		if b.Role != store.Sensor && (!b.Fixed || b.Role == store.Limb || b.Rooted) {
			keep(way(b, float64(dt)))
		}
	}
	for _, box := range boxes {
		keep(box)
	}
	shaken := s.bodies.Shaken // the ground is still there for whatever it holds up
	for _, index := range slices.SortedFunc(maps.Keys(unneeded), compareChunks) {
		if !slices.ContainsFunc(s.chunks[index], tied) {
			s.takeUp(index)
		}
	}
	s.bodies.Shaken = shaken
	s.sweepAt = len(s.chunks) + len(s.chunks)/2 + spareLaid
}
