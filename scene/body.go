package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/fracture"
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
	name     string
	grain    assets.Grain
	material fracture.Material
	anchors  []geom.Box // in the mesh's coordinates: a piece that reaches one stays put
	scenery  bool       // it can't be cut
	ground   bool
	tough    bool    // it never breaks
	driven   bool    // scenery that moves
	cushion  float64 // m/s of a blow that it soaks up, as turf does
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
func newForm(k *kind, m *mesh.Mesh) *form { return fittedForm(k, m, 30) }

// fittedForm gives a form so many hulls for each metre of its size.
func fittedForm(k *kind, m *mesh.Mesh, hullsPerMetre float64) *form {
	solid := (*poly.Mesh[mesh.Material])(m).Solid()
	f := &form{kind: k, mesh: m, mass: m.Mass(float32(k.material.Density)), box: solid.Box}
	f.anchored = k.scenery || slices.ContainsFunc(k.anchors, func(anchor geom.Box) bool { return reaches(solid, anchor) })
	if size := f.box.Size().Largest(); size >= dustSize {
		// Small debris is many, and nobody can see how well it fits.
		f.shape, _ = physics.Decompose(m, geom.Clamp(int(size*hullsPerMetre), 1, 20)) // only a mesh with no extent fails, and that is dust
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
	owner    *character // if it is a limb
	id       physics.BodyID
	state    physics.State
	previous Pose
	cut      mgl32.Vec4
	heat     float32

	before physics.State // as the last step found it
	age    float32       // s
	fade   float32       // above zero once it is on its way out
	debris bool          // it may fade to make room
	breaks int           // how many breaks it has come from
	busy   bool          // a job is working on it
	held   bool          // it is out of the simulation until that job lands
	strain strain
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
	return Piece{
		Name: b.name, Mesh: b.mesh, Pose: b.pose(), Previous: b.previous, Grain: b.grain,
		Ground: b.ground, Scenery: b.scenery, Cut: b.cut, Heat: b.heat, Fade: b.fade,
	}
}

// add puts a form in the world. One that is too small to simulate becomes a speck, and the result is nil.
func (w *World) add(f *form, state physics.State) *body {
	state.Rotation = geom.FromQuat(state.Rotation).Quat32()
	b := &body{form: f, state: state}
	b.previous = b.pose()
	if !w.simulate(b) {
		return nil
	}
	w.bodies = append(w.bodies, b)
	return b
}

// simulate hands a body to the physics, or turns it to dust if that refuses it.
func (w *World) simulate(b *body) bool {
	def := physics.BodyDef{
		Shape: b.shape, State: b.state, Mass: b.mass,
		Friction: float32(b.material.Friction), Restitution: float32(b.material.Restitution), Rolling: 0.03,
	}
	if b.driven || b.animated() {
		def.Kind = physics.Kinematic
	} else if b.anchored {
		def.Kind = physics.Static
	}
	id, err := w.physics.Add(def)
	if err != nil {
		w.specks.crumble(b)
		w.tally.MassRemoved += float64(b.mass.Total)
		return false
	}
	b.id, w.byID[id] = id, b
	return true
}

// addPart adds a part of a body where it is now, moving as it did.
func (w *World) addPart(f *form, whole *body, extra motion) *body {
	state := whole.state
	state.Velocity = whole.velocityAt(whole.frame().Apply(geom.From(f.mass.Centre))).Add(extra.velocity).Vec3()
	state.Spin = state.Spin.Add(extra.spin.Vec3())
	b := w.add(f, state)
	if b != nil {
		b.debris, b.breaks, b.previous = true, whole.breaks, whole.previous
	}
	return b
}

// addParts adds all the parts of a body and hands them its joints. One that became a speck is nil.
func (w *World) addParts(forms []*form, whole *body, extra []motion) []*body {
	parts := make([]*body, len(forms))
	for i, f := range forms {
		parts[i] = w.addPart(f, whole, extra[i])
	}
	w.handOver(whole, forms, parts)
	return parts
}

func (w *World) remove(b *body) {
	w.physics.Remove(b.id)
	delete(w.byID, b.id)
	w.bodies = slices.DeleteFunc(w.bodies, func(other *body) bool { return other == b })
}

// discard takes a body out of the world for good. A limb takes its character with it.
func (w *World) discard(b *body) {
	if b.owner != nil {
		w.removeCharacter(b.owner)
		w.tally.MassRemoved += float64(b.owner.mass)
		return
	}
	w.remove(b)
	w.tally.MassRemoved += float64(b.mass.Total)
}

func (w *World) holds(b *body) bool { return b != nil && w.byID[b.id] == b }

// strike gives a body an impulse at a point in the world.
func (w *World) strike(b *body, impulse, point geom.Vec) {
	w.physics.ApplyImpulse(b.id, impulse.Vec3(), point.Vec3())
	b.state, _ = w.physics.State(b.id)
}

// ageBodies reads where the step left the bodies, and lets time pass for them.
func (w *World) ageBodies(dt float32) {
	for i := len(w.bodies) - 1; i >= 0; i-- {
		b := w.bodies[i]
		if b.held {
			continue
		}
		b.before = b.state
		b.state, _ = w.physics.State(b.id)
		b.age += dt
		if b.fade > 0 {
			b.fade = min(b.fade+dt/fadingTime, 1)
		}
		b.heat = max(b.heat-dt/coolingTime, 0)
		if !b.busy && b.owner == nil && (b.fade == 1 || b.centre().Y < lostBelow) {
			w.discard(b)
		}
	}
}
