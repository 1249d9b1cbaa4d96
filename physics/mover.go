package physics

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Mover is a character: an upright capsule that [World.Move] walks through a world. The zero value is a person
// at the origin. It is no body and holds no pointer, so a copy is a saved state, good in any clone of the world.
type Mover struct {
	Position mgl32.Vec3 // of its feet; set it to teleport
	// Velocity is how fast it last moved, in m/s. Off the ground, y is carried into
	// the next move, and a game may change it for a ladder or a second jump.
	Velocity mgl32.Vec3

	Radius     float32 // m; zero means 0.3
	Height     float32 // m; zero means 1.8, and less than twice the radius makes a ball
	StepHeight float32 // m that it steps up or down; zero means 0.35
	MaxSlope   float32 // radians from level on which it can stand; zero means 50°
	Strength   float32 // N with which it pushes dynamic bodies; zero means 600
	Filter     Filter

	OnGround bool
	Ground   Hit     // what it stands on, if it is on the ground
	Turned   float32 // radians about y by which the ground turned it in the last move, for a camera to follow

	perch   geom.Pose // of the ground's centre of mass, as the last move left it
	drift   geom.Vec  // the velocity of the ground that it last stood on
	stalled float64   // s for which it has pushed and got nowhere
}

// What a mover gets when it leaves a field zero.
const (
	defaultMoverRadius = 0.3
	defaultMoverHeight = 1.8
	defaultStepHeight  = 0.35
	defaultMaxSlope    = 50 * math.Pi / 180
	defaultStrength    = 600
)

// Tolerances of a move.
const (
	// Casts use a capsule that is thinner by skin, and back off after a hit. One that
	// slid along at full size would catch on every seam of a tiled floor or wall.
	skin       = 1e-3 // m
	mostSlides = 6    // hits in one slide
	mostPaces  = 32   // a move is divided into paces of half a radius, so that none takes two stairs at once
)

func (m *Mover) check(velocity mgl32.Vec3) error {
	switch {
	case m == nil:
		return errors.New("physics: no mover")
	case !inRange(m.Position) || !geom.Finite(velocity[:]...) || !geom.Finite(m.Velocity[1]):
		return fmt.Errorf("physics: a mover can't be at %v, going at %v and asked for %v", m.Position, m.Velocity, velocity)
	case !inRange(mgl32.Vec3{m.Radius, m.Height, m.StepHeight}) || min(m.Radius, m.Height, m.StepHeight) < 0 || m.Radius > 0 && m.Radius < 10*skin:
		return fmt.Errorf("physics: a mover can't have radius %v, height %v and step height %v", m.Radius, m.Height, m.StepHeight)
	case !(m.MaxSlope >= 0 && m.MaxSlope < math.Pi/2 && m.Strength >= 0):
		return fmt.Errorf("physics: a mover can't have slope %v and strength %v", m.MaxSlope, m.Strength)
	}
	return nil
}

// Move walks a mover for dt seconds, which is cut to 0.1. Call it once after each [World.Step].
//
// The velocity's x and z are the walk that is wanted, in m/s over the ground. A positive y is a jump at that speed over the ground,
// taken only from the ground; the y of the world's gravity brings it down. The mover is carried by what it stands on, gets out of
// what overlaps it, pushes dynamic bodies, slides along walls, climbs steps and slopes, and keeps to the ground on the way down.
//
// Settings or a velocity that are out of range are an error that changes nothing.
func (w *World) Move(m *Mover, velocity mgl32.Vec3, dt float32) error {
	if err := m.check(velocity); err != nil {
		return err
	}
	if !(dt >= minStep) {
		return nil
	}
	k := newWalker(w, m, min(float64(dt), maxStep))
	defer k.near.giveBack()
	start, walk := k.feet, capped(level(geom.From(velocity)), maxSpeed)

	m.Turned = 0
	if k.grounded {
		k.ride()
	} else {
		k.coast()
	}
	if k.undermined {
		k.regainGround()
	}
	k.leaveOverlaps()
	if k.grounded && velocity[1] > 0 {
		k.grounded = false
		k.rise += float64(velocity[1])
	}
	if !k.grounded {
		walk = walk.Add(level(m.drift.Sub(k.frame)))
	}
	k.push(walk)
	k.walk(walk.Scale(k.dt))
	if !k.grounded {
		k.fall()
	}
	k.report(start)
	return nil
}

// SensorsAround returns the sensors that a mover is in, by its filter, in an order that depends only on their IDs.
// A mover is no body, so [World.Crossings] leaves it out.
func (w *World) SensorsAround(m *Mover) []BodyID {
	if m.check(mgl32.Vec3{}) != nil {
		return nil
	}
	radius, height := m.size()
	capsule := convex{centre: geom.V(0, height/2, 0), half: geom.V(0, height/2-radius, 0), inner: radius, outer: height / 2}
	return w.sensorsOver(&capsule, State{Position: m.Position}, m.Filter)
}

func (m *Mover) size() (radius, height float64) {
	radius = float64(cmp.Or(m.Radius, defaultMoverRadius))
	return radius, max(float64(cmp.Or(m.Height, defaultMoverHeight)), 2*radius)
}

// walker is one move in progress.
type walker struct {
	world *World
	mover *Mover
	dt    float64

	capsule                            outline // with its feet at the origin
	core                               [2]geom.Vec
	radius, height, stepHeight, levelY float64 // levelY is the least y of a normal that it can stand on
	strength                           float64

	feet       geom.Vec
	rise       float64  // m/s
	frame      geom.Vec // the velocity at which its surroundings have carried it in this move
	lifted     float64  // m that they have raised it in this move
	grounded   bool
	undermined bool    // the body that it stood on has gone
	ground     footing // the last, if it is not grounded

	near    *neighbourhood
	nearBox geom.Box // what near covers
	shoves  []shove
}

// footing is where a cast of the capsule ended.
type footing struct {
	touch
	body *body // nil if it met nothing
	part int32
}

func newWalker(w *World, m *Mover, dt float64) *walker {
	k := &walker{
		world: w, mover: m, dt: dt, near: borrowNeighbourhood(), nearBox: geom.EmptyBox(),
		stepHeight: float64(cmp.Or(m.StepHeight, defaultStepHeight)),
		levelY:     math.Cos(float64(cmp.Or(m.MaxSlope, defaultMaxSlope))) - 1e-5,
		strength:   float64(cmp.Or(m.Strength, defaultStrength)),
		feet:       geom.From(m.Position),
	}
	k.radius, k.height = m.size()
	k.core = [2]geom.Vec{{Y: k.radius}, {Y: k.height - k.radius}}
	k.capsule = outline{points: k.core[:], radius: k.radius, box: geom.BoxOf(k.core[:]...), centre: geom.V(0, k.height/2, 0)}
	if !m.OnGround {
		k.rise = float64(m.Velocity[1])
		return k
	}
	k.ground = footing{touch{point: geom.From(m.Ground.Point), normal: geom.From(m.Ground.Normal)}, w.find(m.Ground.Body), int32(m.Ground.Part)}
	teleported := k.ground.point.Sub(k.feet.Add(k.core[0])).Len() > 2*k.radius
	switch {
	case teleported:
		k.ground, m.drift = footing{}, geom.Vec{}
	case k.ground.body == nil:
		k.undermined, k.rise = true, m.drift.Y
	default:
		k.grounded = true
	}
	return k
}

func (k *walker) report(start geom.Vec) {
	m := k.mover
	velocity := k.feet.Sub(start).Scale(1 / k.dt)
	if !k.grounded {
		velocity.Y = k.rise
	}
	limit := geom.V(maxCoordinate, maxCoordinate, maxCoordinate)
	m.Position, m.Velocity = k.feet.Min(limit).Max(limit.Neg()).Vec3(), velocity.Vec3()
	k.reportGround()
}

func (k *walker) reportGround() {
	m := k.mover
	m.OnGround, m.Ground = k.grounded, Hit{}
	if g := k.ground; k.grounded {
		m.Ground = Hit{Body: g.body.id, Point: g.point.Vec3(), Normal: g.normal.Vec3(), Part: int(g.part)}
		m.perch = geom.Pose{Position: g.body.centre, Rotation: g.body.rotation}
	}
}

// level returns a vector without its height.
func level(v geom.Vec) geom.Vec { return geom.V(v.X, 0, v.Z) }

// survey makes sure that near holds all that the capsule can meet between two places.
func (k *walker) survey(from, to geom.Vec) {
	box := geom.Box{Min: from.Min(to).Add(k.core[0]), Max: from.Max(to).Add(k.core[1])}.Padded(k.radius + skin)
	if !k.nearBox.Holds(box) {
		k.nearBox = box.Padded(k.radius / 2)
		k.nearBox.Min.Y -= k.stepHeight
		k.near.gather(k.world, k.nearBox, k.mover.Filter, math.MaxInt)
	}
}

// allowance returns how deep a cast from a place may sink into an obstacle. Infinity lets it pass.
type allowance func(o *obstacle, from geom.Vec) float64

// cast returns how far the capsule gets along a move, and what stops it.
func (k *walker) cast(from, move geom.Vec, give allowance) (to geom.Vec, stop footing) {
	reach, direction := move.Len(), move.Unit()
	if reach < 1e-9 {
		return from, stop
	}
	k.survey(from, from.Add(move))
	for i := range k.near.obstacles {
		o := &k.near.obstacles[i]
		if !o.nearPath(&k.capsule, from, direction, reach) {
			continue
		}
		thinner := k.capsule
		thinner.radius -= skin + give(o, from)
		if thinner.radius <= 0 {
			continue
		}
		distance, t, met := o.meet(&thinner, from, direction, reach)
		// Of two that are met at once, the more level one is the floor.
		if met && (stop.body == nil || distance < reach || t.normal.Y > stop.normal.Y) {
			reach, stop = min(distance, reach), footing{t, o.body, o.part}
		}
	}
	return from.AddScaled(direction, reach), stop
}

// slide moves the capsule as far as it can, along whatever it meets, until a hit is final.
func (k *walker) slide(from, move geom.Vec, give allowance, final func(footing) bool) (to geom.Vec, last footing) {
	var before geom.Vec
	for range mostSlides {
		end, stop := k.cast(from, move, give)
		if stop.body == nil {
			return end, last
		}
		move = move.Sub(end.Sub(from))
		if final(stop) {
			return end, stop
		}
		from, last = end.AddScaled(stop.normal, skin), stop
		move = move.AddScaled(stop.normal, -move.Dot(stop.normal))
		if move.Dot(before) < 0 {
			crease := before.Cross(stop.normal).Unit()
			move = crease.Scale(move.Dot(crease))
		}
		before = stop.normal
	}
	return from, last
}

func never(footing) bool { return false }

func (k *walker) land(feet geom.Vec, on footing) {
	k.feet, k.ground = feet, on
	k.grounded, k.rise = true, k.frame.Y
}

func (k *walker) walkable(f footing) bool { return f.body != nil && f.normal.Y >= k.levelY }

// drop lowers the capsule onto whatever is under it.
func (k *walker) drop(from geom.Vec, depth float64) (to geom.Vec, on footing) {
	to, on = k.cast(from, geom.V(0, -depth, 0), k.giveUpright)
	if on.body != nil {
		to = to.Add(clearance(on))
	}
	return to, on
}

// clearance returns the lift that takes the true capsule off what the thinner one has met.
func clearance(on footing) geom.Vec { return geom.V(0, skin/max(on.normal.Y, 0.5), 0) }
