package destruct

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/figure"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// soleShare is the share of a character's height at rest, from the ground, that bears its weight.
const soleShare = 0.04

// CharacterDef describes a character to add. Only Rig is required.
type CharacterDef struct {
	Rig       *mesh.Rig
	Animation *mesh.Animation // it loops; nil holds the rest pose
	// Fit takes the rig's units to metres, with the feet at the origin. Zero means that they are so already.
	Fit mgl32.Mat4
	// State is where its feet are, and how it goes along.
	physics.State

	Material fracture.Material // for its weight and friction, since nothing shatters it; zero means flesh
	Tag      uint64
	Data     any
	Filter   physics.Filter

	// Steadiness is the speed in m/s that a blow's momentum must give the whole character to fell it. Zero means 0.5.
	Steadiness float32
	// Airborne keeps it alive with nothing under its feet, for one that jumps or flies.
	Airborne bool
	// AsDrawn leaves the holes in its skin open. Otherwise they are filled, by [mesh.Rig.Solidify].
	AsDrawn bool
}

// character is a figure in the world. While it is alive, its animation moves
// its limbs. After that it is a ragdoll, and its limbs move its skin.
type character struct {
	*figure.Figure
	limbs []ID // the first is the character's own
	alive bool
	gait  gait

	frame, previous    geom.Pose // from the skin's coordinates to the world's
	skin, previousSkin mesh.Pose // replaced and never changed, since pieces share them
}

// gait is what moves a character that is alive.
type gait struct {
	animation  *mesh.Animation
	time       float64 // s into it
	fit        mgl32.Mat4
	motion     dynamics.Motion
	sole       float32 // the height, in the rig's rest pose, below which the skin bears weight
	wholeMass  float32 // before any cut
	steadiness float32
	airborne   bool
}

func (g *gait) pose(rig *mesh.Rig) mesh.Pose {
	time := 0.0
	if g.animation != nil && g.animation.Duration() > 0 {
		time = math.Mod(g.time, float64(g.animation.Duration()))
	}
	pose := rig.Pose(g.animation, float32(time))
	for joint := range pose {
		pose[joint] = g.fit.Mul4(pose[joint])
	}
	return pose
}

func flesh() fracture.Material {
	material := fracture.Wood()
	material.Name = "flesh"
	material.Density, material.Friction, material.Restitution = 900, 0.7, 0.05
	material.Interior = mesh.Material{}
	return material
}

// AddCharacter adds a character that is alive: it plays its animation, keeps the motion that
// [World.SetState] gives it, and pushes loose things aside. It goes on living with the loss of an arm.
// It falls as a ragdoll if it loses a foot, half of its mass or its ground, or if it is hit hard.
func (w *World) AddCharacter(def CharacterDef) (ID, error) {
	w.start()
	if def.Rig == nil {
		return ID{}, mesh.ErrNoSkeleton
	}
	if err := errors.Join(checkAnimation(def.Rig, def.Animation), checkMaterial(def.Material), checkState(def.State)); err != nil {
		return ID{}, err
	}
	fit := cmp.Or(def.Fit, mgl32.Ident4())
	if scale := fit.Mat3().Det(); !geom.Finite(fit[:]...) || !geom.Finite(scale) || scale == 0 {
		return ID{}, fmt.Errorf("the character's fit must be finite, and leave it a volume; it is %v", [16]float32(fit))
	}
	if !def.AsDrawn {
		solid, _, err := def.Rig.Solidify(nil)
		if err != nil {
			return ID{}, err
		}
		def.Rig = solid
	}
	t := PropDef{Material: cmp.Or(def.Material, flesh()), Tag: def.Tag, Data: def.Data, Filter: def.Filter, Unbreakable: true}.traits()
	t.dustSize = w.options.DustSize
	g := gait{
		animation: def.Animation, fit: fit, motion: dynamics.Body{State: def.State}.Motion(),
		steadiness: cmp.Or(def.Steadiness, 0.5), airborne: def.Airborne,
	}
	pose := g.pose(def.Rig)
	rest, restErr := def.Rig.Mesh.Posed(def.Rig.Pose(nil, 0))
	posed, poseErr := def.Rig.Mesh.Posed(pose)
	if err := cmp.Or(restErr, poseErr); err != nil {
		return ID{}, err
	}
	low, high := rest.Bounds()
	g.sole = low[1] + soleShare*(high[1]-low[1])
	g.wholeMass = posed.Mass(float32(t.material.Density)).Total
	f, err := figure.New(def.Rig, pose, posed, g.wholeMass)
	if err != nil {
		return ID{}, err
	}
	c := &character{Figure: f, alive: true, gait: g, frame: geom.FromPose(def.Position, def.Rotation)}
	if err := w.insertCharacter(c, t); err != nil {
		return ID{}, err
	}
	w.budget.noteLowest(w, w.bodies.find(c.id()))
	return c.id(), nil
}

func checkAnimation(rig *mesh.Rig, animation *mesh.Animation) error {
	playing := mesh.Rig{Mesh: rig.Mesh, Skeleton: rig.Skeleton}
	if animation != nil {
		playing.Animations = []mesh.Animation{*animation}
	}
	return playing.Check()
}

func checkState(s physics.State) error {
	const farthest = 1e6 // m, as for any body
	if !finite(s.Position, s.Rotation.V, s.Velocity, s.Spin) || !geom.Finite(s.Rotation.W) || s.Position.Len() > farthest {
		return errors.New("the state must be finite, and within 1,000 km of the origin")
	}
	return nil
}

// Animate has a living character play an animation from a time in seconds. Nil holds the rest pose.
func (w *World) Animate(id ID, animation *mesh.Animation, time float32) error {
	c := w.characters.find(id)
	switch {
	case c == nil || !c.alive:
		return errors.New("the piece is not a living character")
	case !geom.Finite(time) || time < 0:
		return errors.New("the time must be finite, and not negative")
	}
	if err := checkAnimation(c.Rig, animation); err != nil {
		return err
	}
	c.gait.animation, c.gait.time = animation, float64(time)
	return nil
}

func (c *character) id() ID { return c.limbs[0] }

// insertCharacter puts a character in the world, at rest in its figure's own pose, or leaves the world as it was.
func (w *World) insertCharacter(c *character, t *traits) error {
	c.previous = c.frame
	c.skin, c.previousSkin = c.Pose, c.Pose
	var limbs []*body
	for _, l := range c.Limbs {
		b := &body{
			traits: t, geometry: &geometry{mesh: c.Rig.Mesh, shape: l.Shape, mass: l.Mass, bounds: l.Bounds},
			role: limb, fixed: c.alive, debris: !c.alive, state: stateAt(geom.Pose{Position: c.frame.Apply(l.Centre), Rotation: c.frame.Rotation}),
		}
		if err := w.insert(b, false); err != nil {
			for _, added := range limbs {
				w.bodies.drop(added)
			}
			return err
		}
		limbs = append(limbs, b)
		c.limbs = append(c.limbs, b.id)
		b.owner = c.id()
	}
	w.characters.all = append(w.characters.all, c)
	w.events.add(w.eventOf(Added, limbs[0]))
	if !c.alive {
		for _, j := range c.Joints() {
			// A limb whose bone has no length is left loose.
			_, _ = w.join(limbs[j.Parent], limbs[j.Limb], c.frame.Apply(j.Anchor).Vec3(), c.frame.Rotation.Rotate(j.Axis).Vec3(), j.Def)
		}
	}
	return nil
}

func stateAt(frame geom.Pose) physics.State {
	return physics.State{Position: frame.Position.Vec3(), Rotation: frame.Rotation.Quat32()}
}

func (w *World) limbsOf(c *character) []*body {
	limbs := make([]*body, len(c.limbs))
	for i, id := range c.limbs {
		limbs[i] = w.bodies.find(id)
	}
	return limbs
}

// boundsOf is a generous bound on a character's skin, in its own coordinates.
func (w *World) boundsOf(c *character) geom.Box {
	box := geom.EmptyBox()
	for _, b := range w.limbsOf(c) {
		box = box.Union(geom.BoxOf(c.frame.Local(geom.From(b.state.Position))).Padded(b.bounds.Size().Len()))
	}
	return box
}

// describeCharacter turns the description of a character's first limb into that of the whole.
func (w *World) describeCharacter(p *Piece, c *character) {
	var centre, velocity geom.Vec
	for _, b := range w.limbsOf(c) {
		share := float64(b.mass.Total / c.Mass)
		centre = centre.AddScaled(geom.From(b.state.Position), share)
		velocity = velocity.AddScaled(geom.From(b.state.Velocity), share)
	}
	motion := dynamics.Motion{Velocity: velocity, Spin: geom.From(p.Spin)}
	if c.alive {
		motion = c.gait.motion
	}
	p.State = dynamics.Body{State: stateAt(c.frame)}.Plus(motion)
	p.Previous = stateAt(c.previous)
	p.Mass = mesh.Mass{Total: c.Mass, Centre: c.frame.Local(centre).Vec3()}
	p.Skin, p.PreviousSkin = c.skin, c.previousSkin
	p.Alive, p.Fixed = c.alive, false
}

// moveCharacter carries all of a character's limbs to a new frame.
func (w *World) moveCharacter(c *character, state physics.State) error {
	if err := checkState(state); err != nil {
		return err
	}
	frame, motion := geom.FromPose(state.Position, state.Rotation), dynamics.Body{State: state}.Motion()
	shift := frame.Mul(c.frame.Inverse())
	for _, b := range w.limbsOf(c) {
		moved := shift.Mul(b.frame())
		if err := w.setState(b, dynamics.Body{State: stateAt(moved)}.Plus(motion.At(moved.Position.Sub(frame.Position)))); err != nil {
			return err
		}
	}
	c.frame = frame
	c.gait.motion = motion
	return nil
}

type characters struct{ all []*character }

func (t *characters) find(id ID) *character {
	for _, c := range t.all {
		if c.id() == id {
			return c
		}
	}
	return nil
}

func (t *characters) forget(id ID) {
	t.all = slices.DeleteFunc(t.all, func(c *character) bool { return c.id() == id })
}

// free reports whether a character is simulated, and no job holds any of it.
func (w *World) free(c *character) bool {
	return !slices.ContainsFunc(w.limbsOf(c), func(b *body) bool { return b.waiting() || b.phase == disabled })
}

func (t *characters) beforeStep(w *World, dt float32) {
	for _, c := range t.all {
		c.previous, c.previousSkin = c.frame, c.skin
		if c.alive && dt > 0 && w.free(c) {
			w.animate(c, float64(dt))
		}
	}
}

// animate poses a living character for the end of this step, and sends its limbs there.
func (w *World) animate(c *character, dt float64) {
	from := c.LimbFrames(c.frame, c.skin)
	c.gait.time += dt
	c.skin = c.gait.pose(c.Rig)
	c.frame.Position = c.frame.Position.AddScaled(c.gait.motion.Velocity, dt)
	if spin := c.gait.motion.Spin; spin != (geom.Vec{}) {
		c.frame.Rotation = geom.Turn(spin.Unit(), spin.Len()*dt).Mul(c.frame.Rotation).Unit()
	}
	limbs := w.limbsOf(c)
	for i, to := range c.LimbFrames(c.frame, c.skin) {
		turn := to.Rotation.Mul(from[i].Rotation.Inverse()).Quat32()
		state := stateAt(from[i])
		state.Velocity = to.Position.Sub(from[i].Position).Scale(1 / dt).Vec3()
		state.Spin = turn.V.Mul(float32(math.Copysign(2, float64(turn.W)) / dt))
		_ = w.setState(limbs[i], state) // a joint that is scaled to nothing has no frame, and its limb goes on as it was
	}
}

func (t *characters) afterStep(w *World, _ float32) {
	for _, c := range t.all {
		if !c.alive {
			w.followLimbs(c)
		}
	}
	w.fellStruck()
	w.fellUnsupported()
}

// followLimbs moves a ragdoll's skin to where the step left its limbs.
func (w *World) followLimbs(c *character) {
	limbs := w.limbsOf(c)
	if !slices.ContainsFunc(limbs, func(b *body) bool { return b.state != b.previous }) {
		return
	}
	frames := make([]geom.Pose, len(limbs))
	for i, b := range limbs {
		frames[i] = b.frame()
	}
	c.frame, c.skin = c.Skin(frames)
}

func (t *characters) hash(to *digest) {
	for _, c := range t.all {
		to.flags(c.alive)
		to.word(math.Float64bits(c.gait.time))
		to.state(dynamics.Body{State: stateAt(c.frame)}.Plus(c.gait.motion))
		for _, matrix := range c.skin {
			to.floats(matrix[:]...)
		}
	}
}

func (t *characters) unshare() {
	t.all = slices.Clone(t.all)
	for i, c := range t.all {
		t.all[i] = new(*c)
	}
}
