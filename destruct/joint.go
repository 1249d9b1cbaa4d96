package destruct

import (
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/physics"
)

// JointID names a joint in one world, whichever pieces it has passed to. A stale one is harmless.
type JointID struct{ world, serial uint32 }

// Joint is a joint as it is now.
type Joint struct {
	ID     JointID
	A, B   ID         // B is zero for the world
	Anchor mgl32.Vec3 // in the world
}

// joint's frames are in its bodies' coordinates, which pieces share with the whole.
type joint struct {
	id     JointID
	ends   [2]ID
	def    physics.JointDef
	handle physics.JointID // zero or stale while the physics doesn't have it
}

type joints struct {
	all   []joint
	slack bool // some may be missing from the physics
}

// Join ties two pieces together at an anchor in the world, as they are now; a zero b is the world itself.
// The definition gives the kind, the limits and the motor, about or along the axis, and its own bodies and frames are ignored.
// When a piece is cut or broken, the joint passes to the part that holds its anchor.
func (w *World) Join(a, b ID, anchor, axis mgl32.Vec3, def physics.JointDef) (JointID, error) {
	first, second := w.partAt(a, anchor), w.partAt(b, anchor)
	if first == nil || second == nil && b != (ID{}) {
		return JointID{}, ErrNoPiece
	}
	if first.role == sensor || second != nil && second.role == sensor {
		return JointID{}, errors.New("a sensor can't be joined")
	}
	return w.join(first, second, anchor, axis, def)
}

func (w *World) join(a, b *body, anchor, axis mgl32.Vec3, def physics.JointDef) (JointID, error) {
	ends := [2]ID{a.id}
	var second physics.BodyID
	if b != nil {
		ends[1], second = b.id, w.placed(b)
	}
	frames := w.bodies.physics.JointAt(w.placed(a), second, anchor, axis)
	def.FrameA, def.FrameB = frames.FrameA, frames.FrameB
	handle, err := w.tie(def, a, b)
	if err != nil {
		return JointID{}, err
	}
	w.serial++
	id := JointID{w.identity, w.serial}
	w.joints.all = append(w.joints.all, joint{id, ends, def, handle})
	return id, nil
}

// placed returns a body's own handle, having brought its state up to date if a carrier moves it.
func (w *World) placed(b *body) physics.BodyID {
	if b.carried() {
		_ = w.setState(b, b.state) // its carrier's state was in range
	}
	return b.handle
}

// tie gives the physics a joint between two bodies, or their carriers. The second is nil for the world.
func (w *World) tie(def physics.JointDef, a, b *body) (physics.JointID, error) {
	end := func(b *body, frame physics.Frame) (physics.BodyID, physics.Frame) {
		if b == nil {
			return physics.BodyID{}, frame
		}
		if b.carried() {
			pose := b.rest.Mul(geom.FromPose(frame.Anchor, frame.Rotation))
			frame = physics.Frame{Anchor: pose.Position.Vec3(), Rotation: pose.Rotation.Quat32()}
		}
		return w.bodies.moverOf(b).handle, frame
	}
	def.A, def.FrameA = end(a, def.FrameA)
	def.B, def.FrameB = end(b, def.FrameB)
	return w.bodies.physics.AddJoint(def)
}

// rehang has a body's joints tied again, since it has joined or left a carrier.
func (t *joints) rehang(w *World, b *body) {
	for _, j := range t.all {
		if j.ends[0] == b.id || j.ends[1] == b.id {
			w.bodies.physics.RemoveJoint(j.handle)
			t.slack = true
		}
	}
}

// Unjoin removes a joint.
func (w *World) Unjoin(id JointID) {
	if at := w.joints.index(id); at >= 0 {
		w.bodies.physics.RemoveJoint(w.joints.all[at].handle)
		w.joints.all = slices.Delete(w.joints.all, at, at+1)
	}
}

// SetMotor changes the motor of a hinge or a slider, for whichever pieces it passes to. An error changes nothing.
func (w *World) SetMotor(id JointID, motor physics.Motor) error {
	at := w.joints.index(id)
	if at < 0 {
		return errors.New("no such joint")
	}
	j := &w.joints.all[at]
	switch {
	case j.def.Kind != physics.Hinge && j.def.Kind != physics.Slider:
		return errors.New("only a hinge or a slider has a motor")
	case !geom.Finite(motor.Speed, motor.MaxForce) || motor.MaxForce < 0:
		return errors.New("a motor's speed and force must be finite, and its force not negative")
	}
	j.def.Motor = motor
	_ = w.bodies.physics.SetMotor(j.handle, motor) // a joint that the physics lacks gets it with its definition
	return nil
}

func (t *joints) index(id JointID) int {
	return slices.IndexFunc(t.all, func(j joint) bool { return j.id == id })
}

// Joints yields every joint, those within ragdolls included. The loop may add and remove them.
func (w *World) Joints() iter.Seq[Joint] {
	return func(yield func(Joint) bool) {
		for _, j := range slices.Clone(w.joints.all) {
			if a, b, intact := w.endsOf(j); intact && !yield(j.describe(a, b)) {
				return
			}
		}
	}
}

func (j joint) describe(a, b *body) Joint {
	described := Joint{ID: j.id, A: a.pieceID(), Anchor: a.frame().Apply(geom.From(j.def.FrameA.Anchor)).Vec3()}
	if b != nil {
		described.B = b.pieceID()
	}
	return described
}

// endsOf returns a joint's bodies, of which the second is nil for the world, and false if one has gone.
func (w *World) endsOf(j joint) (a, b *body, intact bool) {
	a, b = w.bodies.find(j.ends[0]), w.bodies.find(j.ends[1])
	return a, b, a != nil && (b != nil || j.ends[1] == ID{})
}

// beforeStep forgets the joints that have lost a body, and gives the physics those that it lacks.
func (t *joints) beforeStep(w *World, _ float32) {
	t.all = slices.DeleteFunc(t.all, func(j joint) bool {
		_, _, intact := w.endsOf(j)
		return !intact
	})
	if !t.slack {
		return
	}
	t.slack = false
	for i := range t.all {
		j := &t.all[i]
		if _, tied := w.bodies.physics.Joint(j.handle); tied {
			continue
		}
		a, b, _ := w.endsOf(*j)
		j.handle, _ = w.tie(j.def, a, b) // if neither end can move, it waits until one can
	}
}

func (t *joints) afterStep(w *World, _ float32) {
	for i := range t.all {
		// A joint that is tied again must know how many turns it has made.
		if j := &t.all[i]; j.def.Twist.High-j.def.Twist.Low > math.Pi {
			if def, tied := w.bodies.physics.Joint(j.handle); tied {
				j.def.Angle = def.Angle
			}
		}
	}
	for _, handle := range w.bodies.physics.Broken() {
		at := slices.IndexFunc(t.all, func(j joint) bool { return j.handle == handle })
		if at < 0 {
			continue
		}
		if a, b, intact := w.endsOf(t.all[at]); intact {
			broken := t.all[at].describe(a, b)
			e := w.eventOf(Unjoined, a)
			e.Other, e.Point = broken.B, broken.Anchor
			w.events.add(e)
		}
		t.all = slices.Delete(t.all, at, at+1)
	}
}

func (t *joints) hash(to *digest) {
	for _, j := range t.all {
		to.ints(int(j.ends[0].slot), int(j.ends[1].slot), int(j.def.Kind))
	}
}

func (t *joints) unshare() { t.all = slices.Clone(t.all) }

// handOver gives each of a body's joints to the piece that holds its anchor. A piece that became dust has no heir.
func (t *joints) handOver(whole ID, pieces []*geometry, heirs []*body) {
	for i := range t.all {
		j := &t.all[i]
		for side, frame := range [2]physics.Frame{j.def.FrameA, j.def.FrameB} {
			if j.ends[side] != whole {
				continue
			}
			if heir := heirs[nearestPiece(pieces, geom.From(frame.Anchor))]; heir != nil {
				j.ends[side] = heir.id
				t.slack = true
			}
		}
	}
}

// nearestPiece prefers a piece that holds the point: the two faces of a cut are equally near, so surfaces alone can't choose.
func nearestPiece(pieces []*geometry, point geom.Vec) (nearest int) {
	least := math.Inf(1)
	for i, g := range pieces {
		if point.Max(g.bounds.Min).Min(g.bounds.Max).Sub(point).Len() >= least {
			continue
		}
		if distance := distanceTo(poly.SolidOf(g.mesh), point); distance < least {
			nearest, least = i, distance
		}
	}
	return nearest
}

// handOverLimbs gives each joint between a character and something else to the
// new body that is nearest its anchor. Limbs have coordinates of their own, so its frame moves too.
func (t *joints) handOverLimbs(w *World, c *character, heirs []*body) {
	for i := range t.all {
		j := &t.all[i]
		for side, frame := range [2]*physics.Frame{&j.def.FrameA, &j.def.FrameB} {
			if len(heirs) == 0 || !slices.Contains(c.limbs, j.ends[side]) || slices.Contains(c.limbs, j.ends[1-side]) {
				continue
			}
			inWorld := w.bodies.find(j.ends[side]).frame().Mul(geom.FromPose(frame.Anchor, frame.Rotation))
			heir := nearestBody(heirs, inWorld.Position)
			local := heir.frame().Inverse().Mul(inWorld)
			*frame = physics.Frame{Anchor: local.Position.Vec3(), Rotation: local.Rotation.Quat32()}
			j.ends[side] = heir.id
			t.slack = true
		}
	}
}
