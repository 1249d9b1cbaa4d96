package ground

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/blade"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/rock"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

const (
	brushSteps = 2 // that digging and building take to land
	slashSteps = 4 // that a cut or a crater takes, since it reaches more chunks

	bedrockCells = 2.5 // above the grid's floor, below which nothing is dug, since there is nothing under it
)

// edit is one change to the terrain.
type edit struct {
	event store.Event // to report if it changes anything; its kind is the edit's

	centre        mgl32.Vec3
	radius, depth float32
	builds        bool
	stroke        *blade.Stroke `state:"shared"` // for a slash
	tool          *mesh.Mesh    `state:"shared"` // for a carving, at the centre
	turn          mgl32.Quat
	cracks        [][3]int `state:"shared"` // for a fall of rock
	seed          uint64   // for a crater's clods
}

func (e *edit) apply(v *terrain.Volume) (terrain.Change, error) {
	switch {
	case e.stroke != nil:
		return v.Slash(e.stroke.ForTerrain())
	case e.tool != nil:
		return v.Carve(e.tool, e.centre, e.turn)
	case len(e.cracks) > 0:
		return v.Clear(e.cracks)
	case e.builds:
		return v.Build(e.centre, e.radius, e.depth)
	default:
		return v.Dig(e.centre, e.radius, e.depth)
	}
}

// ball returns an edit within a ball. One that digs is raised to spare the bedrock.
func (s *System) ball(kind store.EventKind, centre mgl32.Vec3, radius, depth float32, builds bool) edit {
	e := edit{event: store.NewEvent(kind, s.TraitsAt(centre)), centre: centre, radius: radius, depth: depth, builds: builds}
	e.event.Point, e.event.Size = centre, 2*radius
	if !builds {
		floor, _ := s.volume.Bounds()
		e.centre[1] = max(centre[1], floor[1]+float32(bedrockCells*s.volume.Grid().CellSize)+radius)
	}
	return e
}

// Brush wears the terrain back by up to some depth within a ball, or builds it up. There must be terrain.
func (s *System) Brush(centre mgl32.Vec3, radius, depth float32, builds bool) {
	s.queue = append(s.queue, s.ball(store.Dug, centre, radius, depth, builds))
	s.StartEdits()
}

// Slash cuts any terrain.
func (s *System) Slash(stroke *blade.Stroke) {
	if !s.yieldsTo(stroke) {
		return
	}
	e := edit{event: store.NewEvent(store.Slashed, s.rock()), stroke: stroke}
	e.event.Normal = stroke.Plane.Normal.Vec3()
	s.queue = append(s.queue, e)
	s.StartEdits()
}

// Carve takes a closed tool out of any terrain.
func (s *System) Carve(tool *mesh.Mesh, at geom.Pose) error {
	if s.volume == nil {
		return nil
	}
	box := poly.SolidOf(tool).Box.Moved(at)
	centre, size := box.Centre().Vec3(), float32(box.Size().Largest())
	if err := s.volume.CheckEdit(centre, float32(size/2)); err != nil {
		return err
	}
	e := edit{event: store.NewEvent(store.Dug, s.TraitsAt(centre)), tool: tool, centre: at.Position.Vec3(), turn: at.Rotation.Quat32()}
	e.event.Point, e.event.Size = centre, size
	s.queue = append(s.queue, e)
	s.StartEdits()
	return nil
}

// Crater is what a blow scoops out of the ground.
type Crater struct {
	Point, Out    geom.Vec
	Radius, Depth float32
	Energy        float64
	Seed          uint64
}

// Queue has a crater made with the next edits. It is deeper in a layer that is less tough than the rock. There must be terrain.
func (s *System) Queue(c Crater) {
	const shallowest, deepest = 0.5, 1.6 // against the rock's
	bottom := s.TraitsAt(c.Point.AddScaled(c.Out, -float64(c.Depth)).Vec3())
	scale := geom.Clamp(fmath.Cbrt(s.rock().Material.FractureEnergy/bottom.Material.FractureEnergy), shallowest, deepest)
	if s.endless() {
		c.Radius = min(c.Radius, terrain.MaxEditCells/2*s.volume.Grid().CellSize)
	}
	e := s.ball(store.Cratered, c.Point.Vec3(), c.Radius, c.Depth*float32(scale), false)
	e.event.Normal, e.event.Energy, e.seed = c.Out.Vec3(), c.Energy, c.Seed
	s.queue = append(s.queue, e)
}

// StartEdits starts one job for all the edits in the queue, unless one is under way.
func (s *System) StartEdits() {
	if s.editing != 0 || len(s.queue) == 0 {
		return
	}
	steps := brushSteps
	if slices.ContainsFunc(s.queue, func(e edit) bool { return e.event.Kind != store.Dug }) {
		steps = slashSteps
	}
	s.editing = s.jobs.Issue()
	s.jobs.Start(s.editing, steps, &Edits{s.volume, s.finish, s.loose, s.queue})
	s.queue = nil
}

// Edits is the job of making some edits in turn.
type Edits struct {
	volume *terrain.Volume `state:"required"`
	finish *Finish         `state:"required"`
	loose  []*prop.Traits  `state:"required"`
	edits  []edit
}

func init() { state.Name[*Edits]("edits") }

// edited is the result of [Edits].
type edited struct {
	volume   *terrain.Volume
	chunks   []Chunk  // those that were rebuilt
	effects  []effect // one for each edit
	weakened [][3]int // chunks from which ground was taken, if any near them overhangs
	err      error
}

type effect struct {
	changed       bool
	fallen, clods []debris
}

// debris is ground that has come loose.
type debris struct {
	*prop.Geometry
	traits *prop.Traits
	start  physics.State
}

// Do finishes each chunk that the edits changed once.
func (w *Edits) Do() any {
	result := edited{volume: w.volume}
	var rebuilt []terrain.Chunk
	for _, e := range w.edits {
		change, err := e.apply(result.volume)
		if err != nil {
			return edited{err: err}
		}
		if changed, _ := change.Volume.Changed(result.volume); !e.builds {
			result.weakened = append(result.weakened, changed...)
		}
		result.volume = change.Volume
		rebuilt = slices.DeleteFunc(rebuilt, func(stale terrain.Chunk) bool {
			return slices.ContainsFunc(change.Chunks, func(c terrain.Chunk) bool { return c.Index == stale.Index })
		})
		rebuilt = append(rebuilt, change.Chunks...)
		result.effects = append(result.effects, effect{changed: len(change.Chunks) > 0, fallen: w.rocks(change)})
	}
	for i, e := range w.edits {
		if e.event.Kind == store.Cratered && result.effects[i].changed {
			result.effects[i].clods = w.clods(e, result.volume)
		}
	}
	if !rock.Overhangs(result.volume, result.weakened) {
		result.weakened = nil
	}
	result.chunks, result.err = w.finish.Chunks(w.volume, rebuilt)
	return result
}

// rocks leaves out the crumbs that are too small to have faces. Each is of the layer at its middle.
func (w *Edits) rocks(change terrain.Change) []debris {
	rocks := task.Map(change.Fallen, func(surface mesh.Data) debris {
		m, err := w.finish.mesh(surface, change.Origin, layersOf(w.volume, surface, change.Origin))
		if err != nil {
			return debris{}
		}
		traits := w.loose[w.volume.LayerAt(m.Mass(1).Centre.Add(change.Origin))]
		return debris{traits.Decompose(m, m, prop.RockDetail), traits, physics.State{Position: change.Origin}}
	})
	return slices.DeleteFunc(rocks, func(d debris) bool { return d.Geometry == nil })
}
