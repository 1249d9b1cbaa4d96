package destruct

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

const (
	brushSteps    = 2  // that digging and building take to land
	slashSteps    = 4  // that a cut or a crater takes, since it reaches more chunks
	queuedCraters = 4  // edits in the queue past which blows leave no mark, so that a hail can't make one long job
	queuedEdits   = 64 // past which the game is told to wait
)

// ErrNoTerrain reports an edit to a world that has no terrain.
var ErrNoTerrain = errors.New("the world has no terrain")

// edit is one change to the terrain.
type edit struct {
	apply  ground.Edit
	event  Event   // to report if it changes anything
	stroke *stroke // for a slash
	seed   uint64  // for a crater's clods
}

// Dig wears the terrain back by up to depth metres within a ball, but never through the grid's floor.
// It lands in two steps, or after the edits before it. Ground that is left with no support falls.
func (w *World) Dig(centre mgl32.Vec3, radius, depth float32) error {
	if err := w.terrain.checkBrush(centre, radius, depth); err != nil {
		return err
	}
	w.queueBrush(w.terrain.source.scoop(centre, radius, depth), centre, radius)
	return nil
}

// Build is the opposite of [World.Dig]. Bodies that it covers are lifted out.
func (w *World) Build(centre mgl32.Vec3, radius, depth float32) error {
	if err := w.terrain.checkBrush(centre, radius, depth); err != nil {
		return err
	}
	w.queueBrush(func(v *terrain.Volume) (terrain.Change, error) { return v.Build(centre, radius, depth) }, centre, radius)
	return nil
}

func (l *landscape) checkBrush(centre mgl32.Vec3, radius, depth float32) error {
	switch {
	case l.source == nil:
		return ErrNoTerrain
	case !finite(centre) || !geom.Finite(radius, depth) || radius <= 0 || depth <= 0:
		return fmt.Errorf("the brush is at %v, with radius %g and depth %g; all must be finite, and the sizes above zero", centre, radius, depth)
	case len(l.queue) >= queuedEdits:
		return fmt.Errorf("%d edits are waiting for the next steps", len(l.queue))
	}
	return nil
}

func (w *World) queueBrush(apply ground.Edit, centre mgl32.Vec3, radius float32) {
	e := w.terrain.ground.event(Dug)
	e.Point, e.Size = centre, 2*radius
	w.terrain.queue = append(w.terrain.queue, edit{apply: apply, event: e})
	w.startEdits()
}

// scoop digs, but spares the bedrock.
func (t *Terrain) scoop(centre mgl32.Vec3, radius, depth float32) ground.Edit {
	centre[1] = max(centre[1], t.bedrock()+radius)
	return func(v *terrain.Volume) (terrain.Change, error) { return v.Dig(centre, radius, depth) }
}

// terrainPlanes returns a stroke as the terrain takes it.
func (s *stroke) terrainPlanes() (plane mgl32.Vec4, limits []mgl32.Vec4) {
	packed := func(p geom.Plane) mgl32.Vec4 { return p.Normal.Vec3().Vec4(float32(p.Offset)) }
	for _, limit := range s.limits {
		limits = append(limits, packed(limit))
	}
	return packed(s.plane), limits
}

func (l *landscape) yieldsTo(s *stroke) bool {
	return l.source != nil && !s.passesThrough(l.ground.filter.Layers)
}

func (w *World) slashTerrain(s *stroke) {
	if !w.terrain.yieldsTo(s) {
		return
	}
	plane, limits := s.terrainPlanes()
	e := w.terrain.ground.event(Slashed)
	e.Normal = s.plane.Normal.Vec3()
	slash := func(v *terrain.Volume) (terrain.Change, error) { return v.Slash(plane, limits) }
	w.terrain.queue = append(w.terrain.queue, edit{apply: slash, event: e, stroke: s})
	w.startEdits()
}

// outline is kept from one preview to the next, while neither the blade nor the ground changes.
type outline struct {
	volume   *terrain.Volume
	planes   []mgl32.Vec4
	segments [][2]mgl32.Vec3
}

func (l *landscape) outline(s *stroke) [][2]mgl32.Vec3 {
	if !l.yieldsTo(s) {
		return nil
	}
	plane, limits := s.terrainPlanes()
	planes := slices.Concat(limits, []mgl32.Vec4{plane})
	if last := l.lastOutline; last == nil || last.volume != l.volume || !slices.Equal(last.planes, planes) {
		l.lastOutline = &outline{l.volume, planes, l.volume.Outline(plane, limits)}
	}
	return slices.Clone(l.lastOutline.segments)
}

// craterStruck queues an edit for each hard blow that the terrain took in the last step.
func (w *World) craterStruck() {
	limits := w.options.Craters
	for _, impact := range w.bodies.physics.Impacts() {
		if impact.Speed < limits.MinSpeed || len(w.terrain.queue) >= queuedCraters {
			continue
		}
		out := geom.From(impact.Normal)
		if b := w.bodies.of(impact.B); b != nil && b.role == chunk {
			out = out.Neg()
		} else if a := w.bodies.of(impact.A); a == nil || a.role != chunk {
			continue
		}
		w.crater(geom.From(impact.Point), out, energyOf(impact, float64(impact.Speed)), limits.MaxRadius)
	}
}

// craterRadius is such that the volume thrown out goes with the energy. It is zero for a blow that leaves no mark.
func (o CraterOptions) craterRadius(energy float64, most float32) float32 {
	if energy < float64(o.MinEnergy) {
		return 0
	}
	return min(o.MinRadius*float32(math.Cbrt(energy/float64(o.MinEnergy))), most)
}

func (w *World) crater(point, out geom.Vec, energy float64, mostRadius float32) {
	const depthToRadius = 0.55
	radius := w.options.Craters.craterRadius(energy, mostRadius)
	if !(radius > 0) {
		return
	}
	e := w.terrain.ground.event(Cratered)
	e.Point, e.Normal, e.Size, e.Energy = point.Vec3(), out.Vec3(), 2*radius, energy
	scoop := w.terrain.source.scoop(e.Point, radius, depthToRadius*radius)
	w.terrain.queue = append(w.terrain.queue, edit{apply: scoop, event: e, seed: w.random().Uint64()})
}

// reach returns a box that holds all the ground that an edit has changed.
func (e edit) reach(effect ground.Effect) geom.Box {
	if e.stroke != nil || len(effect.Fallen) > 0 {
		return everywhere()
	}
	return geom.BoxOf(geom.From(e.event.Point)).Padded(float64(e.event.Size))
}

func everywhere() geom.Box { return geom.BoxOf(geom.Vec{}).Padded(math.Inf(1)) }

// rubble is ground that an edit has set loose.
type rubble struct {
	*geometry
	state physics.State
	clod  bool
}

// startEdits starts one job for all the edits in the queue, unless one is under way.
func (w *World) startEdits() {
	land := &w.terrain
	if land.editing != 0 || len(land.queue) == 0 {
		return
	}
	edits, steps := land.queue, brushSteps
	var applies []ground.Edit
	for _, e := range edits {
		applies = append(applies, e.apply)
		if e.event.Kind != Dug {
			steps = slashSteps
		}
	}
	job, finish, volume, rock := w.jobs.newTicket(), land.source.finish, land.volume, land.rock
	land.queue = nil
	land.editing = job
	w.jobs.start(job, steps, func() landing {
		outcome, err := finish.Apply(volume, applies)
		loose := make([][]rubble, len(outcome.Effects))
		for i, effect := range outcome.Effects {
			loose[i] = edits[i].rubble(effect, finish, rock, outcome.Volume)
		}
		return func(w *World) {
			if w.terrain.editing != job {
				return // the terrain has been replaced
			}
			w.terrain.editing = 0
			if err != nil {
				e := w.terrain.ground.event(Failed)
				e.Err = err
				w.events.add(e)
				return
			}
			w.landEdits(edits, outcome, loose)
		}
	})
}

// rubble may run on any goroutine.
func (e edit) rubble(effect ground.Effect, finish ground.Finish, rock *traits, after *terrain.Volume) []rubble {
	loose := inParallel(effect.Fallen, func(m *mesh.Mesh) rubble { return rubble{geometry: rock.decompose(m, m, rockDetail)} })
	if e.event.Kind != Cratered || !effect.Changed {
		return loose
	}
	for _, clod := range finish.Clods(geom.From(e.event.Point), geom.From(e.event.Normal), float64(e.event.Size/2), e.seed) {
		g := rock.decompose(clod.Mesh, clod.Mesh, 0)
		if !after.Solid(clod.State.Position.Add(g.mass.Centre)) {
			loose = append(loose, rubble{g, clod.State, true})
		}
	}
	return loose
}

// landEdits changes meshes, colliders and fallen ground at once, so that no frame shows half of it.
func (w *World) landEdits(edits []edit, outcome ground.Outcome, loose [][]rubble) {
	w.terrain.volume = outcome.Volume
	for _, c := range outcome.Chunks {
		w.layChunk(c)
	}
	for i, e := range edits {
		if !outcome.Effects[i].Changed {
			continue
		}
		w.structures.undermine(e.reach(outcome.Effects[i]))
		for _, r := range loose[i] {
			if r.clod && w.obstructed(r, e.event) {
				continue
			}
			e.event.Mass += r.mass.Total
			b := w.addDebris(w.terrain.rock, r.geometry, r.state, false)
			if b == nil {
				continue
			}
			e.event.Children = append(e.event.Children, b.id)
			if r.clod {
				b.breaks = w.options.Breaks.Generations
			} else if e.stroke != nil {
				w.topple(b, e.stroke)
			}
		}
		w.events.add(e.event)
	}
}

// obstructed reports whether anything fixed but the terrain lies between a crater's middle and one of its clods.
func (w *World) obstructed(clod rubble, crater Event) bool {
	points := []mgl32.Vec3{crater.Point}
	for _, corner := range clod.bounds.Corners() {
		points = append(points, clod.state.Position.Add(corner.Vec3()))
	}
	path, err := physics.Hull(points)
	if err != nil {
		return true
	}
	return slices.ContainsFunc(w.bodies.physics.OverlapWith(path, mgl32.Vec3{}, mgl32.QuatIdent(), w.terrain.rock.filter), func(handle physics.BodyID) bool {
		b := w.bodies.of(handle)
		return b != nil && b.fixed && b.role == prop
	})
}

// topple sends severed ground along the stroke and away from the hilt, or it would just settle on its stump.
func (w *World) topple(b *body, s *stroke) {
	const tippingSpin = 0.6 // rad/s
	along, hilt := s.directions()
	away := hilt.Mul(geom.V(-1, 0, -1)).Unit()
	speed := 0.75 * math.Sqrt(w.gravity.Len()*b.bounds.Size().Y) // a taller rock takes more
	w.accelerate(b, dynamics.Motion{
		Velocity: along.Scale(1.5*float64(w.options.Cuts.DragSpeed)).AddScaled(away, speed),
		Spin:     geom.V(0, tippingSpin, 0).Cross(away),
	})
}
