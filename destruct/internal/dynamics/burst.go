package dynamics

import (
	"math"
	"math/rand/v2"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Burst says how the shards of a body scatter.
type Burst struct {
	Whole  Body
	Size   float64  // m across the whole
	Point  geom.Vec // of the blow; shards are fastest near it
	Way    geom.Vec // if set, shards leave this way and not outward, as they must from a pane in its frame
	Energy float64  // J at most
	Speed  float64  // m/s at most, as a mean by energy
}

// Scatter returns a motion to add to each shard, and their energy. If the whole is
// loose they carry no net momentum, so that energy simply adds to its own.
func (b Burst) Scatter(shards []Body, random *rand.Rand) (motions []Motion, energy float64) {
	const fastestToMean = 7.0 / 3 // so that a hard hit doesn't send chips out of sight
	motions = make([]Motion, len(shards))
	var loose []int
	for i, shard := range shards {
		if !shard.Fixed {
			motions[i] = b.motionOf(shard, random)
			loose = append(loose, i)
		}
	}
	if !b.Whole.Fixed {
		recoil(shards, motions, loose)
	}
	var mass float64
	for _, i := range loose {
		energy += shards[i].Energy(motions[i])
		mass += float64(shards[i].Mass.Total)
	}
	allowed := min(b.Energy, mass*b.Speed*b.Speed/2)
	by := min(math.Sqrt(allowed/energy), fastestToMean*b.Speed/fastest(motions))
	scale(motions, by)
	if !geom.Finite(by) {
		return motions, 0
	}
	return motions, energy * by * by
}

// motionOf is in no unit: Scatter scales all the motions together.
func (b Burst) motionOf(shard Body, random *rand.Rand) Motion {
	centre, out := shard.Centre(), b.Way
	if out == (geom.Vec{}) {
		out = centre.Sub(b.Whole.Centre()).Scale(2 / b.Size)
	}
	nearness := 1 / (0.4 + centre.Sub(b.Point).Len()/b.Size)
	length := math.Sqrt(6 * geom.FromMat(shard.Mass.Inertia).Trace() / float64(shard.Mass.Total)) // a box's diagonal
	return Motion{
		out.AddScaled(geom.RandomDirection(random), 0.25).Scale(nearness),
		geom.RandomDirection(random).Scale(0.8 * nearness / max(length, 0.13)),
	}
}

// Collision is two bodies at the moment that they meet.
type Collision struct {
	A, B          Body
	Point, Normal geom.Vec // the normal runs from A to B
}

func (c Collision) approach() (mass, speed float64) {
	mobility := c.A.Mobility(c.Point).Add(c.B.Mobility(c.Point))
	closing := c.A.VelocityAt(c.Point).Sub(c.B.VelocityAt(c.Point))
	return 1 / mobility.Apply(c.Normal).Dot(c.Normal), max(closing.Dot(c.Normal), 0)
}

// Energy returns the most that the collision can take from the pair's motion.
func (c Collision) Energy() float64 {
	mass, speed := c.approach()
	return float64(mass * speed * speed / 2)
}

// Absorb returns the motions that the pair gains from the impulse that takes exactly some energy from it.
func (c Collision) Absorb(energy float64) [2]Motion {
	mass, speed := c.approach()
	impulse := c.Normal.Scale(mass * (speed - math.Sqrt(max(float64(speed*speed)-2*energy/mass, 0))))
	return [2]Motion{c.A.Response(impulse.Neg(), c.Point), c.B.Response(impulse, c.Point)}
}
