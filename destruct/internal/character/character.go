// Package character keeps the figures in a world. While one is alive, its animation
// moves its limbs. After that it is a ragdoll, and its limbs move its skin.
package character

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/figure"
	"github.com/sunder/sunder/destruct/internal/joint"
	"github.com/sunder/sunder/destruct/internal/prop"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

// soleShare is the share of a character's height at rest, from the ground, that bears its weight.
const soleShare = 0.04

// Character is a figure in the world.
type Character struct {
	*figure.Figure `state:"shared,required"`

	ID    store.ID // of its first limb
	Alive bool
	Gait  Gait

	Frame, Previous    geom.Pose // from the skin's coordinates to the world's
	Skin, PreviousSkin mesh.Pose `state:"shared"`
}

// Gait is what moves a character that is alive.
type Gait struct {
	Animation  *mesh.Animation `state:"shared"`
	Time       float64         // s into it
	Fit        mgl32.Mat4
	Motion     dynamics.Motion
	Steadiness float32
	Airborne   bool

	sole      float32 // the height, in the rig's rest pose, below which the skin bears weight
	wholeMass float32 // before any cut
}

func (g *Gait) pose(rig *mesh.Rig) mesh.Pose {
	time := 0.0
	if g.Animation != nil && g.Animation.Duration() > 0 {
		time = math.Mod(g.Time, float64(g.Animation.Duration()))
	}
	pose := rig.Pose(g.Animation, float32(time))
	for joint := range pose {
		pose[joint] = fmath.Mul4(g.Fit, pose[joint])
	}
	return pose
}

// System holds the characters.
type System struct {
	bodies *store.Store  `state:"scratch"`
	joints *joint.System `state:"scratch"`

	all []*Character `state:"required"`
}

// Connect builds the system on others.
func (s *System) Connect(bodies *store.Store, joints *joint.System) {
	s.bodies, s.joints = bodies, joints
	bodies.OnRemove(func(b *store.Body) {
		if b.Role == store.Limb {
			s.all = slices.DeleteFunc(s.all, func(c *Character) bool { return c.ID == b.Group })
		}
	})
}

// Of returns the character that a body is a limb of, or nil for any other body and for nil.
func (s *System) Of(b *store.Body) *Character {
	if b == nil || b.Role != store.Limb {
		return nil
	}
	return s.all[slices.IndexFunc(s.all, func(c *Character) bool { return c.ID == b.Group })]
}

// Bodies returns a character's limbs.
func (s *System) Bodies(c *Character) []*store.Body { return s.bodies.Limbs(s.bodies.Find(c.ID)) }

// Add adds a living character, and returns its first limb.
func (s *System) Add(rig *mesh.Rig, t *prop.Traits, gait Gait, frame geom.Pose) (*store.Body, error) {
	pose := gait.pose(rig)
	rest, restErr := rig.Mesh.Posed(rig.Pose(nil, 0))
	posed, poseErr := rig.Mesh.Posed(pose)
	if err := cmp.Or(restErr, poseErr); err != nil {
		return nil, err
	}
	low, high := rest.Bounds()
	gait.sole = low[1] + float32(soleShare*(high[1]-low[1]))
	gait.wholeMass = posed.Mass(float32(t.Material.Density)).Total
	f, err := figure.New(rig, pose, posed, gait.wholeMass)
	if err != nil {
		return nil, err
	}
	limbs, err := s.insert(&Character{Figure: f, Alive: true, Gait: gait, Frame: frame}, t)
	if err != nil {
		return nil, err
	}
	return limbs[0], nil
}

// insert puts a character in the world, at rest in its figure's own pose, or leaves the world as it was.
func (s *System) insert(c *Character, t *prop.Traits) (limbs []*store.Body, err error) {
	c.Previous = c.Frame
	c.Skin, c.PreviousSkin = c.Pose, c.Pose
	for _, l := range c.Limbs {
		b := &store.Body{
			Traits: t, Geometry: &prop.Geometry{Mesh: c.Rig.Mesh, Shape: l.Shape, Mass: l.Mass, Bounds: l.Bounds, FigureMass: c.Mass},
			Role: store.Limb, Fixed: c.Alive, Debris: !c.Alive, State: store.StateAt(geom.Pose{Position: c.Frame.Apply(l.Centre), Rotation: c.Frame.Rotation}),
		}
		if err := s.bodies.Insert(b, false); err != nil {
			for _, added := range limbs {
				s.bodies.Drop(added)
			}
			return nil, err
		}
		limbs = append(limbs, b)
		limbs[0].Members = append(limbs[0].Members, b.ID)
		b.Group = limbs[0].ID
	}
	c.ID = limbs[0].ID
	s.all = append(s.all, c)
	s.bodies.Report(store.Added, limbs[0])
	if !c.Alive {
		for _, j := range c.Joints() {
			// A limb whose bone has no length is left loose.
			_, _ = s.joints.Join(limbs[j.Parent], limbs[j.Limb], c.Frame.Apply(j.Anchor).Vec3(), c.Frame.Rotation.Rotate(j.Axis).Vec3(), j.Def)
		}
	}
	return limbs, nil
}

// Bounds is a generous bound on a character's skin, in its own coordinates.
func (s *System) Bounds(c *Character) geom.Box {
	box := geom.EmptyBox()
	for _, b := range s.Bodies(c) {
		box = box.Union(geom.BoxOf(c.Frame.Local(geom.From(b.State.Position))).Padded(b.Bounds.Size().Len()))
	}
	return box
}

// Whole returns a character as one body.
func (s *System) Whole(c *Character) dynamics.Body {
	var centre, velocity geom.Vec
	limbs := s.Bodies(c)
	for _, b := range limbs {
		share := float64(b.Mass.Total / c.Mass)
		centre = centre.AddScaled(geom.From(b.State.Position), share)
		velocity = velocity.AddScaled(geom.From(b.State.Velocity), share)
	}
	motion := dynamics.Motion{Velocity: velocity, Spin: geom.From(limbs[0].State.Spin)}
	if c.Alive {
		motion = c.Gait.Motion
	}
	return dynamics.Body{State: moving(c.Frame, motion), Mass: mesh.Mass{Total: c.Mass, Centre: c.Frame.Local(centre).Vec3()}}
}

func moving(frame geom.Pose, motion dynamics.Motion) physics.State {
	return dynamics.Body{State: store.StateAt(frame)}.Plus(motion)
}

// Posed returns a character as it looks in its frame, or nil if its pose has gone wrong.
func (c *Character) Posed() *mesh.Mesh {
	posed, _ := c.Rig.Mesh.Posed(c.Skin)
	return posed
}

// Move carries all of a character's limbs to a new frame.
func (s *System) Move(c *Character, to physics.State) error {
	frame, motion := geom.FromPose(to.Position, to.Rotation), dynamics.Body{State: to}.Motion()
	shift := frame.Mul(c.Frame.Inverse())
	for _, b := range s.Bodies(c) {
		moved := shift.Mul(b.Frame())
		if err := s.bodies.SetState(b, moving(moved, motion.At(moved.Position.Sub(frame.Position)))); err != nil {
			return err
		}
	}
	c.Frame = frame
	c.Gait.Motion = motion
	return nil
}

// Free reports whether a character is simulated, and no job holds any of it.
func (s *System) Free(c *Character) bool {
	return !slices.ContainsFunc(s.Bodies(c), func(b *store.Body) bool { return b.Waiting() || b.Phase == store.Disabled })
}

// Valid reports whether characters that have been read from a save match their limbs.
func (s *System) Valid() bool {
	unclaimed := map[store.ID]int{} // the count of limbs
	for b := range s.bodies.All() {
		if b.Role == store.Limb && b.IsPiece() {
			unclaimed[b.ID] = len(b.Members)
		}
	}
	for _, c := range s.all {
		if unclaimed[c.ID] != len(c.Limbs) || len(c.Skin) != len(c.Pose) || len(c.PreviousSkin) != len(c.Pose) ||
			slices.ContainsFunc(s.Bodies(c), func(b *store.Body) bool { return b.Mesh != c.Rig.Mesh || b.Fixed != c.Alive }) {
			return false
		}
		delete(unclaimed, c.ID)
	}
	return len(unclaimed) == 0
}
