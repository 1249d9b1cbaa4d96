// Package mover walks a character, an upright capsule, through a world by casts, and keeps its body in step with it.
// [walker.move] has the order of a move.
package mover

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/island"
	"github.com/sunder/sunder/physics/internal/query"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Settings are a mover's capsule and what it can do, with no defaults left to fill in.
type Settings struct {
	Radius, Height float64 // m
	StepHeight     float64 // m
	MaxSlope       float64 // radians
	Strength       float64 // N
	Endurance      float64 // N
	Filter         rigid.Filter
	Debris         uint32 // layers
}

// State is what a move changes. Package physics describes the fields.
type State struct {
	Position, Velocity mgl32.Vec3
	OnGround           bool
	Ground             query.Hit
	Turned             float32
	Crushed            bool
	Crush              query.Hit
	Memory
}

// Memory is what one move leaves for the next, and a game has no use for.
type Memory struct {
	perch   geom.Pose // of the ground's centre of mass, as the last move left it
	drift   geom.Vec  // the velocity of the ground that it last stood on
	thrown  geom.Vec  // the level velocity that it still has from shoves
	stalled float64   // s for which it has pushed and got nowhere
}

// Tolerances of a move.
const (
	// Casts use a capsule that is thinner by skin, and back off after a hit. One that
	// slid along at full size would catch on every seam of a tiled floor or wall.
	skin       = 1e-3 // m
	mostSlides = 6    // hits in one slide
	mostPaces  = 32   // a move is divided into paces of half a radius, so that none takes two stairs at once
)

// Move walks a mover for dt seconds. The velocity's x and z are the walk that is wanted, and a positive y is a jump.
// It pushes the bodies in its way, and wakes their islands.
func Move(space query.Space, islands *island.Set, settings Settings, from State, velocity mgl32.Vec3, dt float64) State {
	k := newWalker(space, settings, from, dt)
	defer k.near.GiveBack()
	k.islands = islands
	k.move(velocity)
	return k.mover
}

func (k *walker) move(velocity mgl32.Vec3) {
	m := &k.mover
	start, walk := k.feet, level(geom.From(velocity)).Capped(tuning.MaxSpeed)

	m.Turned = 0
	if k.grounded {
		k.ride()
	} else {
		k.coast()
	}
	if k.undermined {
		k.regainGround()
	}
	if k.self != nil {
		k.stagger()
		k.jostle()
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
}

// walker is one move in progress.
type walker struct {
	space   query.Space
	islands *island.Set
	Settings
	mover State
	self  *standIn // nil if it has no body
	dt    float64

	capsule query.Outline // with its feet at the origin
	core    [2]geom.Vec
	levelY  float64 // the least y of a normal that it can stand on

	feet       geom.Vec
	rise       float64  // m/s
	frame      geom.Vec // the velocity at which its surroundings have carried it in this move
	lifted     float64  // m that they have raised it in this move
	grounded   bool
	jostling   bool    // it is stepping out of other movers, and passes through them all
	undermined bool    // the body that it stood on has gone
	ground     footing // the last, if it is not grounded

	near    *query.Neighbourhood
	nearBox geom.Box // what near covers
	shoves  []shove
}

// footing is where a cast of the capsule ended.
type footing struct {
	query.Touch
	body *rigid.Body // nil if it met nothing
	part int32
}

func newWalker(space query.Space, settings Settings, from State, dt float64) *walker {
	k := &walker{
		space: space, Settings: settings, mover: from, dt: dt, near: query.BorrowNeighbourhood(), nearBox: geom.EmptyBox(),
		levelY: fmath.Cos(settings.MaxSlope) - 1e-5, feet: geom.From(from.Position),
	}
	m := &k.mover
	k.core = [2]geom.Vec{{Y: k.Radius}, {Y: k.Height - k.Radius}}
	k.capsule = query.Outline{Points: k.core[:], Radius: k.Radius, Box: geom.BoxOf(k.core[:]...), Centre: geom.V(0, k.Height/2, 0)}
	if !m.OnGround {
		k.rise = float64(m.Velocity[1])
		return k
	}
	k.ground = footing{query.Touch{Point: geom.From(m.Ground.Point), Normal: geom.From(m.Ground.Normal)}, space.Bodies.Find(m.Ground.Body), int32(m.Ground.Part)}
	teleported := k.ground.Point.Sub(k.feet.Add(k.core[0])).Len() > 2*k.Radius
	switch {
	case teleported:
		k.ground, m.drift = footing{}, geom.Vec{}
	case k.ground.body == nil || k.ground.body.Disabled:
		k.undermined, k.rise = true, m.drift.Y
	default:
		k.grounded = true
	}
	return k
}

func (k *walker) report(start geom.Vec) {
	m := &k.mover
	velocity := k.feet.Sub(start).Scale(1 / k.dt)
	if !k.grounded {
		velocity.Y = k.rise
	}
	limit := geom.V(tuning.MaxCoordinate, tuning.MaxCoordinate, tuning.MaxCoordinate)
	m.Position, m.Velocity = k.feet.Min(limit).Max(limit.Neg()).Vec3(), velocity.Vec3()
	k.reportGround()
}

func (k *walker) reportGround() {
	m := &k.mover
	m.OnGround, m.Ground = k.grounded, query.Hit{}
	if g := k.ground; k.grounded {
		m.Ground = query.Hit{Body: g.body.ID, Point: g.Point.Vec3(), Normal: g.Normal.Vec3(), Part: int(g.part)}
		m.perch = geom.Pose{Position: g.body.Centre, Rotation: g.body.Rotation}
	}
}

// level returns a vector without its height.
func level(v geom.Vec) geom.Vec { return geom.V(v.X, 0, v.Z) }

// survey makes sure that near holds all that the capsule can meet between two places.
func (k *walker) survey(from, to geom.Vec) {
	box := geom.Box{Min: from.Min(to).Add(k.core[0]), Max: from.Max(to).Add(k.core[1])}.Padded(k.Radius + skin)
	if !k.nearBox.Holds(box) {
		k.nearBox = box.Padded(float64(k.Radius / 2))
		k.nearBox.Min.Y -= k.StepHeight
		k.near.Gather(k.space, k.nearBox, k.Meeting(), math.MaxInt)
		k.sift()
	}
}

// allowance returns how deep a cast from a place may sink into an obstacle. Infinity lets it pass.
type allowance func(o *query.Obstacle, from geom.Vec) float64

// cast returns how far the capsule gets along a move, and what stops it.
func (k *walker) cast(from, move geom.Vec, give allowance) (to geom.Vec, stop footing) {
	reach, direction := move.Len(), move.Unit()
	if reach < 1e-9 {
		return from, stop
	}
	k.survey(from, from.Add(move))
	for i := range k.near.Obstacles {
		o := &k.near.Obstacles[i]
		if !o.NearPath(&k.capsule, from, direction, reach) || o.Body.Mover && k.mingles(o, from) {
			continue
		}
		thinner := k.capsule
		thinner.Radius -= skin + give(o, from)
		if thinner.Radius <= 0 {
			continue
		}
		distance, t, met := o.Meet(&thinner, from, direction, reach)
		// Of two that are met at once, the more level one is the floor.
		if met && (stop.body == nil || distance < reach || t.Normal.Y > stop.Normal.Y) {
			reach, stop = min(distance, reach), footing{t, o.Body, o.Part}
		}
	}
	return from.AddScaled(direction, reach), stop
}

// mingles reports whether the mover passes through another, as it must to get out of it.
func (k *walker) mingles(other *query.Obstacle, from geom.Vec) bool {
	_, inside := k.touching(other, from, float64(-insideShare*k.Radius))
	return inside || k.jostling && other.Body != k.ground.body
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
		from, last = end.AddScaled(stop.Normal, skin), stop
		move = move.AddScaled(stop.Normal, -move.Dot(stop.Normal))
		if move.Dot(before) < 0 {
			crease := before.Cross(stop.Normal).Unit()
			move = crease.Scale(move.Dot(crease))
		}
		before = stop.Normal
	}
	return from, last
}

func never(footing) bool { return false }

func (k *walker) land(feet geom.Vec, on footing) {
	k.feet, k.ground = feet, on
	k.grounded, k.rise = true, k.frame.Y
}

func (k *walker) walkable(f footing) bool { return f.body != nil && f.Normal.Y >= k.levelY }

// drop lowers the capsule onto whatever is under it.
func (k *walker) drop(from geom.Vec, depth float64) (to geom.Vec, on footing) {
	to, on = k.cast(from, geom.V(0, -depth, 0), k.giveUpright)
	if on.body != nil {
		to = to.Add(clearance(on))
	}
	return to, on
}

// clearance returns the lift that takes the true capsule off what the thinner one has met.
func clearance(on footing) geom.Vec { return geom.V(0, skin/max(on.Normal.Y, 0.5), 0) }

// Valid reports whether a memory that has been read from a save is one that a move could leave.
func (m *Memory) Valid() bool {
	return (m.perch == geom.Pose{} || tuning.IsPose(m.perch)) && tuning.Within(tuning.Farthest, m.drift, m.thrown) && geom.Finite(m.stalled)
}
