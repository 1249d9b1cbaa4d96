package dynamics

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/geom"
)

// Gather returns the motion with which a body has the momentum, linear and angular, of the parts that make it up.
func (b Body) Gather(count int, part func(i int) Body) Motion {
	centre := b.Centre()
	var linear, angular geom.Vec
	for i := range count {
		p := part(i)
		motion := p.Motion()
		if motion == (Motion{}) {
			continue
		}
		momentum := motion.Velocity.Scale(float64(p.Mass.Total))
		linear = linear.Add(momentum)
		angular = angular.Add(p.Centre().Sub(centre).Cross(momentum)).Add(p.spinMomentum(motion.Spin))
	}
	return Motion{linear.Scale(1 / float64(b.Mass.Total)), b.Inertia().Solve(angular)}
}

// Tipping returns the motion that a blade gives to what it leaves standing on a stump with some rim: a turn about the
// low edge of a slanted cut, or about the far edge of a level one. It returns false for a body that the stump isn't under.
func Tipping(b Body, rim []geom.Vec, push Push, gravity geom.Vec) (Motion, bool) {
	const steepest, level = 0.5, 0.05 // the cosine of the steepest stump, and the sine of one that has no low edge
	up, normal, centre := gravity.Neg().Unit(), push.Plane.Normal, b.Centre()
	if push.Plane.Distance(centre) < 0 {
		normal = normal.Neg()
	}
	if normal.Dot(up) < steepest {
		return Motion{}, false
	}
	way := normal.AddScaled(up, -normal.Dot(up))
	if way.Len() < level {
		way = push.Along.AddScaled(up, -push.Along.Dot(up))
	}
	if way.Len() < level {
		return Motion{}, true
	}
	way = way.Unit()
	hinge := slices.MaxFunc(rim, func(p, q geom.Vec) int { return cmp.Compare(p.Dot(way), q.Dot(way)) })
	axis := up.Cross(way)
	velocity := axis.Cross(centre.Sub(hinge))
	if centre.Sub(hinge).Dot(up) < centre.Sub(hinge).Len()/2 {
		return Motion{}, false // it is too squat to tip
	}
	rate := push.Across / velocity.Len()
	return Motion{velocity.Scale(rate), axis.Scale(rate)}, true
}
