package mover

import (
	"math"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/query"
)

// leastBearing is the least y of a normal at which an edge can hold the capsule up.
const leastBearing = 0.03

// walk moves the mover by a level distance, and keeps it on the ground if it can.
func (k *walker) walk(move geom.Vec) {
	start := k.feet
	k.travel(move)
	k.noteProgress(k.feet.Sub(start), move)
}

func (k *walker) travel(move geom.Vec) {
	paces := geom.Clamp(int(math.Ceil(2*move.Len()/k.Radius)), 1, mostPaces)
	for range paces {
		k.pace(move.Scale(1 / float64(paces)))
	}
}

// noteProgress keeps a balance of the time lost, since a slow mover that is stuck still creeps through its skin and backs off by turns.
func (k *walker) noteProgress(made, wanted geom.Vec) {
	const fair = 0.4 // of the wanted speed
	m, speed := &k.mover, fair*wanted.Len()/k.dt
	if speed == 0 {
		m.stalled = 0
		return
	}
	lost := k.dt - made.Dot(wanted.Unit())/speed
	m.stalled = geom.Clamp(m.stalled+lost, 0, patience+2*skin/speed)
}

func (k *walker) pace(move geom.Vec) {
	end, walls := k.stride(k.feet, move)
	if !k.grounded {
		k.feet = end
		return
	}
	if walls[0].body != nil && k.mayClimb(walls[0].body) && k.climb(move, end.Sub(k.feet), walls) {
		return
	}
	// The steepest slope falls away by this much, and a stair by its height.
	reach := k.StepHeight + float64(move.Len()*math.Sqrt(1/(k.levelY*k.levelY)-1)) + 2*skin + max(end.Y-k.feet.Y, 0)
	below, on := k.drop(end, reach)
	if k.bears(below, on) && !k.overBrink(below, on, move) {
		k.land(below, on)
		return
	}
	k.feet, k.grounded = end, false
}

// stride moves the capsule by a level distance, up slopes and along walls. It returns the first two walls that it met.
// Whatever is too steep counts as upright, so that pressing against it gains no height.
func (k *walker) stride(from, move geom.Vec) (to geom.Vec, walls [2]footing) {
	wanted, slope := move, geom.V(0, 1, 0)
	var before geom.Vec
	for range mostSlides {
		climb := max(0, -move.Dot(slope)/slope.Y)
		end, stop := k.cast(from, geom.V(move.X, climb, move.Z), k.giveLevel)
		if stop.body == nil {
			return end, walls
		}
		move = move.Sub(level(end.Sub(from)))
		if k.walkable(stop) {
			from, slope = end.Add(clearance(stop)), stop.Normal
			continue
		}
		if walls[0].body == nil {
			walls[0] = stop
		} else if walls[1].body == nil {
			walls[1] = stop
		}
		var away geom.Vec
		from, away = backOff(end, stop, slope)
		move = move.AddScaled(away, -min(0, move.Dot(away)))
		if move.Dot(before) < -1e-9 || move.Dot(wanted) <= 0 {
			break
		}
		before = away
	}
	return from, walls
}

// backOff takes the true capsule off a wall or a ceiling that the thinner one has met, keeping to the slope that it is on.
// It also returns the level direction away from that.
func backOff(feet geom.Vec, stop footing, slope geom.Vec) (to, away geom.Vec) {
	away = level(stop.Normal)
	if stop.Normal.Y >= 0 {
		return feet.AddScaled(away.Unit(), skin), away.Unit()
	}
	// Going downhill lowers its head too.
	away = away.AddScaled(level(slope), -stop.Normal.Y/slope.Y).Unit()
	retreat := geom.V(away.X, -away.Dot(slope)/slope.Y, away.Z)
	return feet.AddScaled(retreat, (skin-max(stop.Gap, -skin))/max(retreat.Dot(stop.Normal), 0.02)), away
}

// climb tries to step onto the walls that have cut a move short.
func (k *walker) climb(move, made geom.Vec, walls [2]footing) bool {
	if k.stepUp(move, move.Unit(), made.Dot(move.Unit())+move.Len()/100) {
		return true
	}
	// The round foot must get this far past an edge to rest on it, which a short or glancing move doesn't.
	toehold := 3*skin + float64(k.Radius*leastBearing*leastBearing)
	if !k.walkable(k.ground) {
		toehold = 0 // it is on the edge already
	}
	for _, wall := range walls {
		inward := level(wall.Normal).Unit().Neg()
		left := move.Sub(made).Dot(inward)
		reach := max(left, toehold)
		if wall.body != nil && k.stepUp(move.AddScaled(inward, reach-left), inward, made.Dot(inward)+float64(reach/2)) {
			return true
		}
	}
	return false
}

// stepUp tries a move from a step's height, and takes it if that ends on a step and gets past a distance along a direction.
func (k *walker) stepUp(move, along geom.Vec, distance float64) bool {
	raised, ceiling := k.cast(k.feet, geom.V(0, k.StepHeight+skin, 0), k.giveUpright)
	if ceiling.body != nil {
		raised.Y -= skin
	}
	ahead, _ := k.stride(raised, move)
	if ahead.Sub(k.feet).Dot(along) <= distance {
		return false
	}
	end, on := k.drop(ahead, ahead.Y-k.feet.Y+k.StepHeight)
	if on.Point.Y > k.highestStep() || !k.bears(end, on) {
		return false
	}
	k.land(end, on)
	return true
}

// highestStep is measured from the point that it stands on, since its round foot can hang on an edge well above its lowest point.
func (k *walker) highestStep() float64 { return k.ground.Point.Y + k.StepHeight + 2*skin }

// bears reports whether the capsule can stay where it has been lowered to. The normal at the
// edge of a step, or the side of a stone, is steep, so there it is the top that counts.
func (k *walker) bears(feet geom.Vec, on footing) bool {
	if k.walkable(on) {
		return true
	}
	if on.body == nil || on.Normal.Y < leastBearing {
		return false
	}
	inward, inch := level(on.Normal).Unit().Neg(), float64(k.Radius/16)
	tread, met := k.probeDown(on.Point.AddScaled(inward, inch).Add(geom.V(0, 2*inch, 0)), float64(4*inch))
	if met && float64(tread.Normal[1]) >= k.levelY {
		return true
	}
	// The capsule itself is tried on top of what has no tread.
	raised, _ := k.cast(feet, geom.V(0, max(k.highestStep()-feet.Y, 0), 0), k.giveUpright)
	over, _ := k.cast(raised, level(on.Point.Sub(feet)), k.giveUpright)
	_, top := k.drop(over, over.Y-feet.Y)
	return k.walkable(top) && top.Point.Y <= k.highestStep()
}

// overBrink reports whether the mover is leaving an edge with no stair below it, and so should fall and not cling.
func (k *walker) overBrink(feet geom.Vec, on footing, move geom.Vec) bool {
	if k.walkable(on) || on.Normal.Dot(move) <= 0 {
		return false
	}
	_, met := k.probeDown(geom.V(feet.X, on.Point.Y, feet.Z), 2*k.StepHeight)
	return !met
}

// probeDown returns the first thing under a point that the mover would meet.
func (k *walker) probeDown(from geom.Vec, reach float64) (query.Hit, bool) {
	const mostPassed = 8
	filter := k.Meeting()
	for range mostPassed {
		hit, met := k.space.Raycast(from.Vec3(), geom.V(0, -1, 0).Vec3(), float32(reach), &filter)
		if !met || !k.passesBy(k.space.Bodies.Find(hit.Body)) {
			return hit, met
		}
		past := float64(hit.Distance) + skin
		from.Y, reach = from.Y-past, reach-past
	}
	return query.Hit{}, false
}
