package destruct_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/specimen"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

const (
	ashlarDensity = 2400
	ashlarTag     = 1
	missileTag    = 2
)

var (
	unyielding = destruct.Mortar{Tension: math.Inf(1), Shear: math.Inf(1), Compression: math.Inf(1)}
	lime       = destruct.Mortar{Tension: 1e5, Shear: 2e5, Compression: 3e6}
	dryJoints  = destruct.Mortar{Compression: 1e9}
)

// works is a building site, with a floor whose top is at zero.
type works struct {
	*destruct.World
	t      testing.TB
	meshes map[mgl32.Vec3]*mesh.Mesh
	events []destruct.Event
}

func newWorks(t testing.TB, options destruct.Options) *works {
	w := &works{World: destruct.NewWorld(options), t: t, meshes: map[mgl32.Vec3]*mesh.Mesh{}}
	w.put(w.footing(0, -1, 0, mgl32.Vec3{200, 2, 200}))
	return w
}

// newEarthworks has level terrain in place of the floor, 16 m across.
func newEarthworks(t testing.TB, options destruct.Options) *works {
	w := &works{World: destruct.NewWorld(options), t: t, meshes: map[mgl32.Vec3]*mesh.Mesh{}}
	grid := terrain.Grid{Cells: [3]int{32, 12, 32}, CellSize: 0.5, Origin: mgl32.Vec3{-8, -4.25, -8}}
	ground, err := destruct.NewTerrain(destruct.TerrainDef{Field: terrain.Func(func(p mgl32.Vec3) float32 { return p[1] }), Grid: grid})
	w.check(err)
	w.SetTerrain(ground)
	return w
}

func (w *works) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// ashlar is a block that only its mortar can fail.
func (w *works) ashlar(x, y, z float32, size mgl32.Vec3) destruct.PropDef {
	if w.meshes[size] == nil {
		w.meshes[size] = specimen.Box(size.Mul(-0.5), size.Mul(0.5)).Mesh()
	}
	material := fracture.Stone()
	material.Density = ashlarDensity
	return destruct.PropDef{Mesh: w.meshes[size], Material: material, Unbreakable: true, State: physics.State{Position: mgl32.Vec3{x, y, z}}, Tag: ashlarTag}
}

func (w *works) cube(x, y, z float32) destruct.PropDef {
	return w.ashlar(x, y, z, mgl32.Vec3{0.5, 0.5, 0.5})
}

func (w *works) footing(x, y, z float32, size mgl32.Vec3) destruct.PropDef {
	def := w.ashlar(x, y, z, size)
	def.Scenery, def.Tag = true, 0
	return def
}

func (w *works) put(def destruct.PropDef) destruct.ID {
	w.t.Helper()
	id, err := w.Add(def)
	w.check(err)
	return id
}

func (w *works) build(parts []destruct.PropDef, mortar destruct.Mortar) []destruct.ID {
	w.t.Helper()
	ids, err := w.AddStructure(parts, mortar)
	w.check(err)
	return ids
}

// beam is a support at a height of 5 m, and cubes that run from it along x.
func (w *works) beam(cubes int) []destruct.PropDef {
	parts := []destruct.PropDef{w.footing(0, 5, 0, mgl32.Vec3{0.5, 0.5, 0.5})}
	for i := range cubes {
		parts = append(parts, w.cube(0.5*float32(i+1), 5, 0))
	}
	return parts
}

// tower is hollow and square, in running bond, from the height of zero. Its blocks are a metre long.
func (w *works) tower(side, courses int) (parts []destruct.PropDef) {
	half := float32(side) / 2
	for course := range courses {
		for i := range 4 * side {
			turn := mgl32.QuatRotate(float32(i/side)*math.Pi/2, mgl32.Vec3{0, 1, 0})
			at := turn.Rotate(mgl32.Vec3{float32(i%side) - half + 0.25 + 0.5*float32(course%2), 0.25 + 0.5*float32(course), half})
			def := w.ashlar(at[0], at[1], at[2], mgl32.Vec3{1, 0.5, 0.5})
			def.Rotation = turn
			parts = append(parts, def)
		}
	}
	return parts
}

// founded adds a slab whose top is at zero.
func (w *works) founded(parts []destruct.PropDef) []destruct.PropDef {
	return append(parts, w.footing(0, -0.5, 0, mgl32.Vec3{40, 1, 40}))
}

// shoot fires a steel cube.
func (w *works) shoot(side float32, from, velocity mgl32.Vec3) destruct.ID {
	def := w.ashlar(from[0], from[1], from[2], mgl32.Vec3{side, side, side})
	def.Material, def.Velocity, def.Tag = fracture.Steel(), velocity, missileTag
	return w.put(def)
}

func (w *works) run(steps int) {
	for range steps {
		w.Step(1.0 / 60)
		w.events = append(w.events, w.Events()...)
	}
}

func (w *works) count(kind destruct.EventKind) (count int) {
	for _, e := range w.events {
		if e.Kind == kind {
			count++
		}
	}
	return count
}

func (w *works) piece(id destruct.ID) destruct.Piece {
	w.t.Helper()
	p, found := w.Piece(id)
	if !found {
		w.t.Fatal("a piece has gone")
	}
	return p
}

// weigh returns the kg of masonry that stands, and that is loose.
func (w *works) weigh() (standing, loose float64) {
	for p := range w.Pieces() {
		if p.Tag == ashlarTag && p.Fixed {
			standing += float64(p.Mass.Total)
		} else if p.Tag == ashlarTag {
			loose += float64(p.Mass.Total)
		}
	}
	return standing, loose
}

func (w *works) stands() bool {
	_, loose := w.weigh()
	return loose == 0
}

// top returns the height of the highest centre of any masonry.
func (w *works) top() (height float32) {
	for p := range w.Pieces() {
		if p.Tag == ashlarTag {
			height = max(height, p.Centre()[1])
		}
	}
	return height
}

func (w *works) bonds() []destruct.Bond { return slices.Collect(w.Bonds()) }

func (w *works) expect(what string, got, want, share float64) {
	w.t.Helper()
	if !(math.Abs(got-want) <= share*math.Abs(want)) {
		w.t.Errorf("%s is %g, expected %g", what, got, want)
	}
}
