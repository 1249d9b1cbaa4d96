package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/internal/poly"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

const (
	dustSize    = 0.02 // m; a piece smaller than this becomes a speck
	coolingTime = 1.2  // s that a cut glows
	lostBelow   = -40  // m; a body that has fallen off the world is dropped here
)

// kind is what all the pieces of one object have in common.
type kind struct {
	name      string
	grain     assets.Grain
	substance substance
	anchors   []geom.Box // in the mesh's coordinates: a piece that reaches one stays put
	scenery   bool       // it can't be cut
	ground    bool
}

// form is a mesh that is ready to be a body. It never changes.
type form struct {
	*kind
	mesh     *mesh.Mesh
	shape    *physics.Shape // nil for a speck
	mass     mesh.Mass
	box      geom.Box
	anchored bool
}

// newForm does the slow part of making a body, and may run on any goroutine.
func newForm(k *kind, m *mesh.Mesh) *form {
	solid := (*poly.Mesh[mesh.Material])(m).Solid()
	f := &form{kind: k, mesh: m, mass: m.Mass(k.substance.density), box: solid.Box}
	f.anchored = k.scenery || slices.ContainsFunc(k.anchors, func(anchor geom.Box) bool { return reaches(solid, anchor) })
	if size := f.box.Size().Largest(); size >= dustSize {
		// Small debris is many, and nobody can see how well it fits.
		f.shape, _ = physics.Decompose(m, geom.Clamp(int(size*30), 1, 20)) // only a mesh with no extent fails, and that is dust
	}
	return f
}

func reaches(solid *poly.Solid, anchor geom.Box) bool {
	return slices.ContainsFunc(solid.Patches, func(p *poly.Patch) bool {
		return p.Box.Overlaps(anchor) &&
			slices.ContainsFunc(p.Points, func(point poly.Point) bool { return anchor.Holds(geom.BoxOf(point.Vec())) })
	})
}

// body is a form in the world.
type body struct {
	*form
	id       physics.BodyID
	state    physics.State
	previous Pose
	cut      mgl32.Vec4
	heat     float32
}

func (b *body) pose() Pose { return Pose{b.state.Position, b.state.Rotation} }

// frame takes the mesh's coordinates to the world's.
func (b *body) frame() geom.Pose { return geom.FromPose(b.state.Position, b.state.Rotation) }

func (b *body) centre() geom.Vec { return b.frame().Apply(geom.From(b.mass.Centre)) }

func (b *body) velocityAt(point geom.Vec) geom.Vec {
	return geom.From(b.state.Velocity).Add(geom.From(b.state.Spin).Cross(point.Sub(b.centre())))
}

// gyration returns the smallest radius of gyration: how near an axis the mass lies.
func (f *form) gyration() float64 {
	moments, _ := geom.FromMat(f.mass.Inertia).Eigen()
	return math.Sqrt(max(moments.X, 0) / float64(f.mass.Total))
}

// inverseMass is zero for a body that stays put.
func (b *body) inverseMass() float64 {
	if b.anchored {
		return 0
	}
	return 1 / float64(b.mass.Total)
}

func (b *body) piece() Piece {
	return Piece{Mesh: b.mesh, Pose: b.pose(), Previous: b.previous, Grain: b.grain, Ground: b.ground, Cut: b.cut, Heat: b.heat}
}

// add puts a form in the world. One that is too small to simulate becomes a speck, and the result is nil.
func (w *World) add(f *form, state physics.State) *body {
	state.Rotation = geom.FromQuat(state.Rotation).Quat32()
	b := &body{form: f, state: state}
	b.previous = b.pose()
	def := physics.BodyDef{
		Shape: f.shape, State: state, Mass: f.mass,
		Friction: f.substance.friction, Restitution: f.substance.restitution, Rolling: 0.03,
	}
	if f.anchored {
		def.Kind = physics.Static
	}
	var err error
	if b.id, err = w.physics.Add(def); err != nil {
		w.specks.crumble(b)
		return nil
	}
	w.bodies, w.byID[b.id] = append(w.bodies, b), b
	return b
}

// addPart adds a part of a body where it is now, moving as it did.
func (w *World) addPart(f *form, whole *body) *body {
	state := whole.state
	state.Velocity = whole.velocityAt(whole.frame().Apply(geom.From(f.mass.Centre))).Vec3()
	return w.add(f, state)
}

func (w *World) remove(b *body) {
	w.physics.Remove(b.id)
	delete(w.byID, b.id)
	w.bodies = slices.DeleteFunc(w.bodies, func(other *body) bool { return other == b })
}

func (w *World) holds(b *body) bool { return w.byID[b.id] == b }

// strike gives a body an impulse at a point in the world.
func (w *World) strike(b *body, impulse, point geom.Vec) {
	w.physics.ApplyImpulse(b.id, impulse.Vec3(), point.Vec3())
	b.state, _ = w.physics.State(b.id)
}

// ageBodies reads where the step left the bodies, and lets time pass for them.
func (w *World) ageBodies(dt float32) {
	for i := len(w.bodies) - 1; i >= 0; i-- {
		b := w.bodies[i]
		b.state, _ = w.physics.State(b.id)
		b.heat = max(b.heat-dt/coolingTime, 0)
		if b.state.Position.Y() < lostBelow {
			w.remove(b)
		}
	}
}
