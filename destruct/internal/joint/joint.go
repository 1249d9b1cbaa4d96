// Package joint keeps joints between pieces, whose bodies come and go as they are cut, broken and grouped.
package joint

import (
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

// link is a joint. Its frames are in its bodies' coordinates, which children share with the whole.
type link struct {
	id     store.ID
	ends   [2]store.ID // the second is zero for the world
	def    physics.JointDef
	handle physics.JointID // zero or stale while the physics doesn't have it
}

// System holds the joints.
type System struct {
	bodies *store.Store `state:"scratch"`

	all     []link
	checked int // the store's revision when the physics last had them all
}

// Connect builds the system on a store.
func (s *System) Connect(bodies *store.Store) {
	s.bodies = bodies
	bodies.OnReplace(s.inherit)
}

// Join ties two bodies together at an anchor in the world, as they are now. The second is nil for the world itself.
func (s *System) Join(a, b *store.Body, anchor, axis mgl32.Vec3, def physics.JointDef) (store.ID, error) {
	ends := [2]store.ID{a.ID}
	var second physics.BodyID
	if b != nil {
		s.bodies.Place(b)
		ends[1], second = b.ID, b.Handle
	}
	s.bodies.Place(a)
	frames := s.bodies.Physics.JointAt(a.Handle, second, anchor, axis)
	if def.Kind == physics.Distance {
		frames = s.bodies.Physics.RopeBetween(a.Handle, second, anchor, anchor.Add(axis))
		if def.Travel == (physics.Range{}) && def.Spring == (physics.Spring{}) && def.Motor == (physics.Motor{}) {
			def.Travel = frames.Travel
		}
	}
	def.FrameA, def.FrameB = frames.FrameA, frames.FrameB
	handle, err := s.tie(def, a, b)
	if err != nil {
		return 0, err
	}
	id := s.bodies.NewID(uint64(a.ID^ends[1])+uint64(def.Kind), anchor)
	s.all = append(s.all, link{id, ends, def, handle})
	return id, nil
}

// Ties reports whether a body has any joint.
func (s *System) Ties(id store.ID) bool {
	return slices.ContainsFunc(s.all, func(l link) bool { return l.ends[0] == id || l.ends[1] == id })
}

// tie gives the physics a joint between two bodies, or their compounds.
func (s *System) tie(def physics.JointDef, a, b *store.Body) (physics.JointID, error) {
	end := func(b *store.Body, frame physics.Frame) (physics.BodyID, physics.Frame) {
		if b == nil {
			return physics.BodyID{}, frame
		}
		if b.Carried() {
			frame = frameOf(b.Rest.Mul(poseOf(frame)))
		}
		return s.bodies.Carrier(b).Handle, frame
	}
	def.A, def.FrameA = end(a, def.FrameA)
	def.B, def.FrameB = end(b, def.FrameB)
	return s.bodies.Physics.AddJoint(def)
}

func poseOf(f physics.Frame) geom.Pose { return geom.FromPose(f.Anchor, f.Rotation) }

func frameOf(p geom.Pose) physics.Frame {
	return physics.Frame{Anchor: p.Position.Vec3(), Rotation: p.Rotation.Quat32()}
}

// Untie takes a body's joints from the physics until the next [System.Retie], since it has joined or left a compound.
func (s *System) Untie(b *store.Body) {
	for i := range s.all {
		if j := &s.all[i]; j.ends[0] == b.ID || j.ends[1] == b.ID {
			s.bodies.Physics.RemoveJoint(j.handle)
		}
	}
}

// Retie forgets the joints that have lost a body, and gives the physics those that it lacks.
func (s *System) Retie() {
	if s.checked == s.bodies.Revision {
		return
	}
	s.checked = s.bodies.Revision
	s.all = slices.DeleteFunc(s.all, func(j link) bool {
		_, _, intact := s.endsOf(&j)
		return !intact
	})
	for i := range s.all {
		j := &s.all[i]
		if _, tied := s.bodies.Physics.Joint(j.handle); !tied {
			a, b, _ := s.endsOf(j)
			j.handle, _ = s.tie(j.def, a, b) // if neither end can move, it waits until one can
		}
	}
}

// endsOf returns a joint's bodies, of which the second is nil for the world, and false if one has gone.
func (s *System) endsOf(j *link) (a, b *store.Body, intact bool) {
	a, b = s.bodies.Find(j.ends[0]), s.bodies.Find(j.ends[1])
	return a, b, a != nil && (b != nil || j.ends[1] == 0)
}

func (s *System) index(id store.ID) int {
	return slices.IndexFunc(s.all, func(j link) bool { return j.id == id })
}

// Remove ignores an ID that names no joint.
func (s *System) Remove(id store.ID) {
	if at := s.index(id); at >= 0 {
		s.bodies.Physics.RemoveJoint(s.all[at].handle)
		s.all = slices.Delete(s.all, at, at+1)
	}
}

// SetMotor changes a joint's motor. An error changes nothing.
func (s *System) SetMotor(id store.ID, motor physics.Motor) error {
	at := s.index(id)
	if at < 0 {
		return errors.New("no such joint")
	}
	j := &s.all[at]
	def := j.def
	def.Motor = motor
	if err := def.Check(); err != nil {
		return err
	}
	if !mayWind(&def) {
		def.Angle = 0
	}
	j.def = def
	_ = s.bodies.Physics.SetMotor(j.handle, motor) // a joint that the physics lacks gets it with its definition
	return nil
}

// Joint is a joint as it is now.
type Joint struct {
	ID     store.ID
	A, B   *store.Body // B is nil for the world
	Anchor mgl32.Vec3  // in the world

	Force, Torque mgl32.Vec3 // on B, at the anchor
}

// Other returns the piece at the second end, or zero for the world.
func (j Joint) Other() store.ID {
	if j.B == nil {
		return 0
	}
	return j.B.PieceID()
}

func (s *System) describe(j *link) (described Joint, intact bool) {
	a, b, intact := s.endsOf(j)
	if !intact {
		return Joint{}, false
	}
	force, torque := s.bodies.Physics.JointLoad(j.handle)
	return Joint{j.id, a, b, a.Frame().Apply(geom.From(j.def.FrameA.Anchor)).Vec3(), force, torque}, true
}

// All yields the joints that have both their ends. The loop may add and remove them.
func (s *System) All() iter.Seq[Joint] {
	return func(yield func(Joint) bool) {
		for _, j := range slices.Clone(s.all) {
			if described, intact := s.describe(&j); intact && !yield(described) {
				return
			}
		}
	}
}

// Sync counts the turns that joints made in the last step, and forgets those that gave way.
func (s *System) Sync() {
	for i := range s.all {
		// A joint that is tied again must know how many turns it has made.
		if j := &s.all[i]; mayWind(&j.def) {
			if def, tied := s.bodies.Physics.Joint(j.handle); tied {
				j.def.Angle = def.Angle
			}
		}
	}
	for _, handle := range s.bodies.Physics.Broken() {
		at := slices.IndexFunc(s.all, func(j link) bool { return j.handle == handle })
		if at < 0 {
			continue
		}
		if broken, intact := s.describe(&s.all[at]); intact {
			e := s.bodies.Describe(store.Unjoined, broken.A)
			e.Other, e.Point = broken.Other(), broken.Anchor
			s.bodies.Events.Add(e)
		}
		s.all = slices.Delete(s.all, at, at+1)
	}
}

// mayWind reports whether it may matter how many whole turns a joint has made.
func mayWind(def *physics.JointDef) bool {
	return def.Twist.High-def.Twist.Low > math.Pi || def.Kind == physics.Hinge && (def.Motor.Servo || def.Spring.Frequency > 0)
}

// inherit gives each of a body's joints to the child that holds its anchor. It ends if that is dust.
func (s *System) inherit(r *store.Replaced) {
	for i := range s.all {
		j := &s.all[i]
		for side, frame := range [2]physics.Frame{j.def.FrameA, j.def.FrameB} {
			if j.ends[side] != r.Whole.ID {
				continue
			}
			if child := r.Children[prop.Nearest(r.Pieces, geom.From(frame.Anchor))]; child != nil {
				j.ends[side] = child.ID
			}
		}
	}
}

// PassOn gives each joint between a character's limbs and something else to the
// child that is nearest its anchor. Limbs have coordinates of their own, so its frame moves too.
func (s *System) PassOn(limbs []store.ID, children []*store.Body) {
	for i := range s.all {
		j := &s.all[i]
		for side, frame := range [2]*physics.Frame{&j.def.FrameA, &j.def.FrameB} {
			if len(children) == 0 || !slices.Contains(limbs, j.ends[side]) || slices.Contains(limbs, j.ends[1-side]) {
				continue
			}
			inWorld := s.bodies.Find(j.ends[side]).Frame().Mul(poseOf(*frame))
			child := store.Nearest(children, inWorld.Position)
			*frame = frameOf(child.Frame().Inverse().Mul(inWorld))
			j.ends[side] = child.ID
		}
	}
}
