package destruct

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

// TerrainDef describes ground that can be dug, cratered and sliced. Only Field and Grid are required.
// The ground that falls from it inherits the material, the tag, the data and the filter.
type TerrainDef struct {
	Field    terrain.Field
	Grid     terrain.Grid
	Material fracture.Material // zero means stone
	Tag      uint64
	Data     any
	Filter   physics.Filter
	Cushion  float32 // m/s of any blow that it soaks up before anything breaks

	// Paint adds colours, UVs or materials to a surface in the world's coordinates, and leaves its shape alone.
	// Shows hides the triangles that have no corner for which it is true, such as those under the grid.
	// Both may be nil, and are called from several goroutines at once.
	Paint func(surface mesh.Data) mesh.Data
	Shows func(point mgl32.Vec3) bool
}

// Terrain is ground before any edit, ready for [World.SetTerrain]. It never changes, so worlds may share it.
type Terrain struct {
	def    TerrainDef
	finish ground.Finish
	volume *terrain.Volume
	chunks []ground.Chunk
}

// NewTerrain samples and meshes the ground. That is slow, and is safe on any goroutine.
func NewTerrain(def TerrainDef) (*Terrain, error) {
	if def.Field == nil {
		return nil, errors.New("the terrain has no field")
	}
	if !(def.Cushion >= 0) {
		return nil, errors.New("the terrain's cushion is negative, or not a number")
	}
	if err := checkMaterial(def.Material); err != nil {
		return nil, err
	}
	volume, bare, err := terrain.NewVolume(def.Field, def.Grid)
	if err != nil {
		return nil, err
	}
	finish := ground.Finish{Paint: def.Paint, Shows: def.Shows}
	var chunks []ground.Chunk
	if fault := task.Try(func() { chunks, err = finish.Chunks(bare) }); fault != nil {
		err = fmt.Errorf("painting the terrain: %w", fault)
	}
	if err != nil {
		return nil, err
	}
	return &Terrain{def, finish, volume, chunks}, nil
}

// bedrock is the height below which nothing is dug, since there is nothing under the grid.
func (t *Terrain) bedrock() float32 { return t.def.Grid.Origin[1] + 2.5*cmp.Or(t.def.Grid.CellSize, 1) }

// landscape is the live terrain.
type landscape struct {
	source      *Terrain // nil if there is none
	volume      *terrain.Volume
	ground      *traits // of its chunks
	rock        *traits // of what falls from it
	chunks      map[[3]int]laidChunk
	queue       []edit
	editing     ticket // the job under way, or zero
	lastOutline *outline
}

type laidChunk struct {
	id   ID
	hash uint64
}

// SetTerrain replaces the world's terrain, with any edits that are under way. Nil leaves it with none.
func (w *World) SetTerrain(t *Terrain) {
	w.start()
	for b := range w.bodies.all() {
		if b.role == chunk {
			w.extract(b)
		}
	}
	w.terrain = landscape{}
	w.structures.undermine(everywhere())
	if t == nil || t.volume == nil {
		return
	}
	def := PropDef{Material: t.def.Material, Tag: t.def.Tag, Data: t.def.Data, Filter: t.def.Filter}
	rock := def.traits()
	rock.dustSize = w.options.DustSize
	def.Scenery, def.Cushion = true, t.def.Cushion
	w.terrain = landscape{source: t, volume: t.volume, ground: def.traits(), rock: rock, chunks: map[[3]int]laidChunk{}}
	for _, c := range t.chunks {
		w.layChunk(c)
	}
}

// Terrain returns the ground as it is now, for its own rays and tests, or nil if there is none.
func (w *World) Terrain() *terrain.Volume { return w.terrain.volume }

// layChunk swaps a chunk's mesh and its collider together.
func (w *World) layChunk(c ground.Chunk) {
	land := &w.terrain
	if old := w.bodies.find(land.chunks[c.Index].id); old != nil {
		w.extract(old)
	}
	delete(land.chunks, c.Index)
	if c.Mesh == nil {
		return
	}
	b := &body{traits: land.ground, geometry: &geometry{mesh: c.Mesh, shape: c.Shape, bounds: poly.SolidOf(c.Mesh).Box}, role: chunk, fixed: true}
	b.mass.Centre = b.bounds.Centre().Vec3()
	if w.insert(b, false) == nil {
		land.chunks[c.Index] = laidChunk{b.id, c.Hash}
		w.budget.noteLowest(w, b)
	}
}

func (l *landscape) beforeStep(w *World, _ float32) { w.startEdits() }

func (l *landscape) afterStep(w *World, _ float32) {
	if l.source != nil {
		w.craterStruck()
	}
}

func (l *landscape) hash(to *digest) {
	var sum uint64 // in any order
	for _, c := range l.chunks {
		sum += c.hash
	}
	to.word(sum)
	to.ints(len(l.queue))
}

func (l *landscape) unshare() {
	l.chunks = maps.Clone(l.chunks)
	l.queue = slices.Clone(l.queue)
}
