package destruct

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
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
	Field terrain.Field
	Grid  terrain.Grid
	// Endless ground goes on for a million cells in every direction, and the grid then gives only its CellSize.
	// Its pieces are only those near bodies and movers, but queries meet it anywhere.
	Endless bool

	Material fracture.Material // of the rock; zero means stone
	Look     mesh.Material     // of the rock; zero means that of its material's interior if there are layers, and otherwise none
	Layers   []TerrainLayer    // over the rock, from the top down

	Tag     uint64
	Data    any
	Filter  physics.Filter
	Cushion float32 // m/s of any blow that it soaks up before anything breaks

	// Paint adds colours, UVs or materials to a surface in the world's coordinates, and leaves its shape alone. Its materials overrule the looks.
	// Shows hides the triangles that have no corner for which it is true, such as those under the grid.
	// Both may be nil, and are called from several goroutines at once.
	Paint func(surface mesh.Data) mesh.Data
	Shows func(point mgl32.Vec3) bool
}

// TerrainLayer is a covering of the rock. Its material gives its friction, its strength and the
// depth of its craters, and is that of its pieces and their events, by which a game chooses sounds and dust.
type TerrainLayer struct {
	terrain.Layer
	Material fracture.Material // zero means stone
	Look     mesh.Material     // zero means that of its material's interior
}

// Turf returns a hand's depth of grass and roots, which grows on slopes of up to 45°.
func Turf() TerrainLayer {
	turf := Soil()
	turf.Layer = terrain.Layer{Depth: 0.15, Steepest: math.Pi / 4}
	turf.Material.Name, turf.Material.Density, turf.Material.Friction = "turf", 1300, 0.8
	turf.Look = mesh.Material{Name: "turf", Color: mgl32.Vec4{0.16, 0.25, 0.07, 1}, Roughness: 0.95}
	return turf
}

// Soil returns earth down to 0.9 m, which lies on slopes of up to 55°. A ledge of it bears little more than its own thickness in length.
func Soil() TerrainLayer {
	return TerrainLayer{Layer: terrain.Layer{Depth: 0.9, Steepest: 55 * math.Pi / 180}, Material: fracture.Material{
		Name: "soil", Density: 1700, Friction: 0.7, Restitution: 0.02,
		FractureEnergy: 600, SurfaceEnergy: 100, FaultDistance: 0.15, MinMass: 2, MinRadius: 0.3, Strength: 1e5, Pattern: fracture.Even,
		Interior: mesh.Material{Name: "soil interior", Color: mgl32.Vec4{0.17, 0.095, 0.045, 1}, Roughness: 1, Interior: true},
	}}
}

// Terrain is ground before any edit, ready for [World.SetTerrain]. It never changes, so worlds may share it.
type Terrain struct{ source *ground.Source }

// NewTerrain samples and meshes the ground, which is slow unless it is endless. It is safe on any goroutine.
func NewTerrain(def TerrainDef) (*Terrain, error) {
	if def.Field == nil {
		return nil, errors.New("the terrain has no field")
	}
	if !(def.Cushion >= 0) {
		return nil, errors.New("the terrain's cushion is negative, or not a number")
	}
	source := &ground.Source{Finish: &ground.Finish{Paint: def.Paint, Shows: def.Shows, HasPaint: def.Paint != nil, HasShows: def.Shows != nil}}
	var layers []terrain.Layer
	for _, layer := range append(slices.Clip(def.Layers), TerrainLayer{Material: def.Material, Look: def.Look}) {
		if err := checkMaterial(layer.Material); err != nil {
			return nil, err
		}
		traits := PropDef{Material: layer.Material, Tag: def.Tag, Data: def.Data, Filter: def.Filter, Scenery: true, Cushion: def.Cushion}.traits()
		if def.Data != nil {
			traits.DataOf = ground.DataOf
		}
		if len(def.Layers) > 0 || def.Look != (mesh.Material{}) {
			inside := cmp.Or(traits.Material.Interior, mesh.DefaultInterior())
			inside.Name, inside.Interior = traits.Material.Name, false
			source.Finish.Looks = append(source.Finish.Looks, cmp.Or(layer.Look, inside))
		}
		source.Traits, layers = append(source.Traits, *traits), append(layers, layer.Layer)
	}
	volume, bare, err := def.volume()
	if err != nil {
		return nil, err
	}
	if source.Volume, err = volume.WithLayers(layers[:len(def.Layers)]...); err != nil {
		return nil, err
	}
	if source.Chunks, err = source.Finish.Chunks(source.Volume, bare); err != nil {
		return nil, err
	}
	return &Terrain{source}, nil
}

func (def *TerrainDef) volume() (*terrain.Volume, []terrain.Chunk, error) {
	if !def.Endless {
		return terrain.NewVolume(def.Field, def.Grid)
	}
	volume, err := terrain.NewEndless(def.Field, def.Grid.CellSize)
	return volume, nil, err
}

// SetTerrain replaces the world's terrain, with any edits that are under way. Nil leaves it with none.
func (w *World) SetTerrain(t *Terrain) {
	w.start()
	w.ground.Set(cmp.Or(t, &Terrain{}).source)
	w.structures.Undermine(ground.Everywhere())
}

// Terrain returns the ground as it is now, for its own rays and tests, or nil if there is none.
func (w *World) Terrain() *terrain.Volume { return w.ground.Volume() }

// TerrainLooks returns the look of each layer of the ground, and then the rock's. There are none if it has neither layers nor a look.
func (w *World) TerrainLooks() []mesh.Material { return slices.Clone(w.ground.Looks()) }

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
	if err := w.ground.Volume().CheckEdit(centre, radius); err != nil {
		return err
	}
	w.ground.Brush(centre, radius, depth, builds)
	return nil
}

// orGround returns a hit on the endless ground that is not laid, if a query finds one before the hit that it has.
func orGround(hit Hit, met bool, reach float32, query func(reach float32) (ground.Hit, bool)) (Hit, bool) {
	if met {
		reach = hit.Distance
	}
	if far, found := query(reach); found && (!met || far.Distance < reach) {
		return Hit{ID{far.Piece}, far.Point, far.Normal, far.Distance}, true
	}
	return hit, met
}
