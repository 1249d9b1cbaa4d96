package destruct

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

// queuedEdits is how many may wait for the next steps, before the game is told to.
const queuedEdits = 64

// ErrNoTerrain reports an edit to a world that has no terrain.
var ErrNoTerrain = errors.New("the world has no terrain")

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
type Terrain struct{ source *ground.Source }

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
	source := &ground.Source{
		Finish:  &ground.Finish{Paint: def.Paint, Shows: def.Shows, HasPaint: def.Paint != nil, HasShows: def.Shows != nil},
		Volume:  volume,
		Traits:  *PropDef{Material: def.Material, Tag: def.Tag, Data: def.Data, Filter: def.Filter, Scenery: true, Cushion: def.Cushion}.traits(),
		Bedrock: def.Grid.Origin[1] + float32(2.5*cmp.Or(def.Grid.CellSize, 1)),
	}
	if def.Data != nil {
		source.Traits.DataOf = ground.DataOf
	}
	if fault := task.Try(func() { source.Chunks, err = source.Finish.Chunks(bare) }); fault != nil {
		err = fmt.Errorf("painting the terrain: %w", fault)
	}
	if err != nil {
		return nil, err
	}
	return &Terrain{source}, nil
}

// SetTerrain replaces the world's terrain, with any edits that are under way. Nil leaves it with none.
func (w *World) SetTerrain(t *Terrain) {
	w.start()
	w.ground.Set(cmp.Or(t, &Terrain{}).source)
	w.structures.Undermine(ground.Everywhere())
}

// Terrain returns the ground as it is now, for its own rays and tests, or nil if there is none.
func (w *World) Terrain() *terrain.Volume { return w.ground.Volume() }

// Dig wears the terrain back by up to depth metres within a ball, but never through the grid's floor.
// It lands in two steps, or after the edits before it. Ground that is left with no support falls.
func (w *World) Dig(centre mgl32.Vec3, radius, depth float32) error {
	return w.brush(centre, radius, depth, false)
}

// Build is the opposite of [World.Dig]. Bodies that it covers are lifted out.
func (w *World) Build(centre mgl32.Vec3, radius, depth float32) error {
	return w.brush(centre, radius, depth, true)
}

func (w *World) brush(centre mgl32.Vec3, radius, depth float32, builds bool) error {
	switch {
	case w.ground.Volume() == nil:
		return ErrNoTerrain
	case !finite(centre) || !geom.Finite(radius, depth) || radius <= 0 || depth <= 0:
		return fmt.Errorf("the brush is at %v, with radius %g and depth %g; all must be finite, and the sizes above zero", centre, radius, depth)
	case w.ground.Waiting() >= queuedEdits:
		return fmt.Errorf("%d edits are waiting for the next steps", w.ground.Waiting())
	}
	w.ground.Brush(centre, radius, depth, builds)
	return nil
}
