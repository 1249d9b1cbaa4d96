package scene

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

const (
	soleShare   = 0.04 // of its height at rest: what is lower bears its weight
	vitalShare  = 0.5  // of its mass, that it can't stand with less of
	fellingBlow = 0.5  // m/s that a blow's momentum would give the whole character
	fellingPace = 7    // m/s; nothing slower fells it, so that it can walk into things
)

// route is a circle to walk round. With no radius or speed, it is a place to stand.
type route struct {
	centre        geom.Vec
	radius, speed float64
	heading       float64 // at the start, in radians about y from +z
}

func (r route) at(seconds float64) geom.Pose {
	heading := r.heading
	if r.radius > 0 {
		heading += seconds * r.speed / r.radius
	}
	turn := geom.Turn(geom.V(0, 1, 0), heading)
	return geom.Pose{Position: r.centre.Add(turn.Rotate(geom.V(-r.radius, 0, 0))), Rotation: turn}
}

// life is what moves a character that is still on its feet.
type life struct {
	route     route
	animation *mesh.Animation // nil holds the rest pose
	fit       mgl32.Mat4      // from the rig's units to metres, with the feet at the origin
	clock     float64         // s
	sole      float32         // the height, in the rig's rest pose, below which the skin bears weight
	wholeMass float32
}

func (l *life) pose(rig *mesh.Rig) mesh.Pose {
	time := 0.0
	if l.animation != nil && l.animation.Duration() > 0 {
		time = math.Mod(l.clock, float64(l.animation.Duration()))
	}
	pose := rig.Pose(l.animation, float32(time))
	for joint := range pose {
		pose[joint] = l.fit.Mul4(pose[joint])
	}
	return pose
}

// standsOn reports whether a piece of the character reaches the ground in the rest pose.
func (l *life) standsOn(piece *mesh.Rig) bool {
	rest, err := piece.Mesh.Posed(piece.Pose(nil, 0))
	if err != nil {
		return false
	}
	low, _ := rest.Bounds()
	return low[1] < l.sole
}

// animationLike returns the animation with the shortest name that holds a word, or nil.
func animationLike(rig *mesh.Rig, word string) (best *mesh.Animation) {
	for i := range rig.Animations {
		a := &rig.Animations[i]
		if strings.Contains(strings.ToLower(a.Name), word) && (best == nil || len(a.Name) < len(best.Name)) {
			best = a
		}
	}
	return best
}

// enliven sets a character on its route. One that has no walk stands in the middle of it.
func (w *World) enliven(who assets.Character, fit mgl32.Mat4, r route) (*character, error) {
	rig, l := who.Rig, &life{route: r, fit: fit}
	if l.animation = animationLike(rig, "walk"); l.animation == nil || r.speed == 0 {
		l.route.radius, l.route.speed, l.animation = 0, 0, idling(rig)
	}
	rest, err := rig.Mesh.Posed(rig.Pose(nil, 0))
	if err != nil {
		return nil, err
	}
	pose := l.pose(rig)
	posed, err := rig.Mesh.Posed(pose)
	if err != nil {
		return nil, err
	}
	k := characterKind(who.Name, who.Grain)
	low, high := rest.Bounds()
	l.sole, l.wholeMass = low[1]+soleShare*(high[1]-low[1]), posed.Mass(float32(k.material.Density)).Total
	b, err := newBuild(k, rig, pose, posed, l.wholeMass, true)
	if err != nil {
		return nil, err
	}
	return w.addCharacter(b, l.route.at(0), l), nil
}

func idling(rig *mesh.Rig) *mesh.Animation {
	if len(rig.Animations) == 0 {
		return nil
	}
	return cmp.Or(animationLike(rig, "idle"), &rig.Animations[0])
}

// animate poses the living for the end of this step, and sends their limbs there.
func (w *World) animate(dt float32) {
	for _, c := range w.characters {
		if c.life == nil || c.busy() {
			continue
		}
		from := c.limbFrames()
		c.life.clock += float64(dt)
		c.frame, c.skin = c.life.route.at(c.life.clock), c.life.pose(c.rig)
		for i, to := range c.limbFrames() {
			turn := to.Rotation.Mul(from[i].Rotation.Inverse()).Quat32()
			// A joint that is scaled to nothing has no frame, and its limb goes on as it was.
			_ = w.physics.SetState(c.bodies[i].id, physics.State{
				Position: from[i].Position.Vec3(), Rotation: from[i].Rotation.Quat32(),
				Velocity: to.Position.Sub(from[i].Position).Vec3().Mul(1 / dt),
				Spin:     turn.V.Mul(float32(math.Copysign(2, float64(turn.W))) / dt),
			})
		}
	}
}

// limbFrames returns where the skin has taken each limb, in the world.
func (c *character) limbFrames() []geom.Pose {
	frames := make([]geom.Pose, len(c.limbs))
	for i, l := range c.limbs {
		now, then := c.skin[l.lead], c.pose[l.lead]
		linear := geom.FromMat(now.Mat3()).Mul(geom.FromMat(then.Mat3()).Inverse())
		centre := linear.Apply(l.centre.Sub(geom.From(then.Col(3).Vec3()))).Add(geom.From(now.Col(3).Vec3()))
		turn := geom.Mat{X: linear.X.Unit(), Y: linear.Y.Unit(), Z: linear.Z.Unit()}
		frames[i] = c.frame.Mul(geom.FromPose(centre.Vec3(), mgl32.Mat4ToQuat(turn.Mat3().Mat4())))
	}
	return frames
}

var footprint = sync.OnceValue(func() *physics.Shape {
	shape, _ := physics.Sphere(0.12) // the radius is positive
	return shape
})

// dropUnsupported fells the living who have nothing under them.
func (w *World) dropUnsupported() {
	for _, c := range slices.Clone(w.characters) {
		if c.life == nil || c.busy() {
			continue
		}
		under := w.physics.Overlap(footprint(), c.frame.Position.Vec3(), mgl32.QuatIdent())
		if !slices.ContainsFunc(under, func(id physics.BodyID) bool { b := w.byID[id]; return b != nil && b.owner == nil }) {
			w.collapse(c)
		}
	}
}

// fellStruck fells the living who were hit hard in the last step.
func (w *World) fellStruck() {
	const fastestShove, fastestJerk = 3, 4 // m/s, of the whole and of the limb on top of that
	for _, impact := range slices.Clone(w.physics.Impacts()) {
		struck, along := w.byID[impact.B], geom.From(impact.Normal)
		if struck == nil || !struck.animated() {
			struck, along = w.byID[impact.A], along.Neg()
		}
		if struck == nil || !struck.animated() || struck.busy || impact.Speed < fellingPace {
			continue
		}
		c := struck.owner
		shove := float64(impact.Speed * impact.Mass / (impact.Mass + c.mass))
		if shove < fellingBlow {
			continue
		}
		fallen := w.collapse(c)
		w.shove(fallen, along.Scale(min(0.7*shove, fastestShove)))
		if point := geom.From(impact.Point); len(fallen) > 0 {
			nearest := slices.MinFunc(fallen, func(a, b *body) int { return cmp.Compare(a.centre().Sub(point).Len2(), b.centre().Sub(point).Len2()) })
			w.strike(nearest, along.Scale(min(0.3*shove*float64(c.mass), fastestJerk*float64(nearest.mass.Total))), point)
		}
		w.tell("The %s is knocked down", c.name)
	}
}
