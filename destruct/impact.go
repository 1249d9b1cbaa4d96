package destruct

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// joltSpeed is the m/s gained in a step by a body that has shared in a collision.
const joltSpeed = 0.4

func energyOf(impact physics.Impact, speed float64) float64 {
	return fracture.ImpactEnergy(float64(impact.Mass), speed, float64(impact.Restitution))
}

func (t *bodies) partsIn(impact physics.Impact) [2]*body {
	return [2]*body{t.partOf(impact.A, impact.PartA), t.partOf(impact.B, impact.PartB)}
}

// reportImpacts tells each side of the last step's collisions.
func (w *World) reportImpacts() {
	for _, impact := range w.bodies.physics.Impacts() {
		pair := w.bodies.partsIn(impact)
		if pair[0] == nil || pair[1] == nil || pair[0].pieceID() == pair[1].pieceID() {
			continue
		}
		for side, b := range pair {
			e := w.eventOf(Struck, b)
			e.Other = pair[1-side].pieceID()
			e.Point, e.Normal = impact.Point, impact.Normal.Mul(float32(1-2*side))
			e.Speed, e.Energy = impact.Speed, energyOf(impact, float64(impact.Speed))
			w.events.add(e)
		}
	}
}

// crash is a collision that may break either body. The solver has already bounced them as if neither could
// break, so all that it moved is held still while a job finds out. If one does break, the collision is played again.
type crash struct {
	pair          [2]ID
	energy        [2]float64 // J for each to crack with; zero if it is spared
	point, normal geom.Vec   // the normal runs from the first to the second
	delay         float32    // s into the step
	held          []heldBody
}

type heldBody struct {
	id        ID
	atContact physics.State
	bounced   dynamics.Motion // as the solver left it; any change since is the game's, and is kept
}

// shatterStruck starts jobs for the hardest collisions of the last step.
func (w *World) shatterStruck() {
	var crashes []*crash
	for _, impact := range w.bodies.physics.Impacts() {
		if c := w.assess(impact); c != nil {
			crashes = append(crashes, c)
		}
	}
	if len(crashes) == 0 {
		return
	}
	slices.SortStableFunc(crashes, func(a, b *crash) int { return cmp.Compare(b.energy[0]+b.energy[1], a.energy[0]+a.energy[1]) })
	jolted, started := w.jolted(), 0
	for _, c := range crashes {
		if started < w.options.Breaks.PerStep && !w.bodies.find(c.pair[0]).waiting() && !w.bodies.find(c.pair[1]).waiting() {
			w.startCrash(c, jolted)
			started++
		}
	}
}

// assess shares a collision's energy, most to the more brittle body. It returns nil if neither could break.
func (w *World) assess(impact physics.Impact) *crash {
	pair := w.bodies.partsIn(impact)
	if pair[0] == nil || pair[1] == nil || pair[0].spared == w.clock.steps || pair[1].spared == w.clock.steps {
		return nil
	}
	speed := float64(impact.Speed) - w.cushionOf(pair[0]) - w.cushionOf(pair[1])
	if speed < float64(w.options.Breaks.MinSpeed) {
		return nil
	}
	var shares [2]float64
	for side, b := range pair {
		share, other := energyOf(impact, speed), pair[1-side]
		if !other.scenery {
			share *= other.material.FractureEnergy / (b.material.FractureEnergy + other.material.FractureEnergy)
		}
		if w.breakable(b) && share > b.material.Threshold() {
			shares[side] = share
		}
	}
	if shares == [2]float64{} {
		return nil
	}
	return &crash{pair: [2]ID{pair[0].id, pair[1].id}, energy: shares, point: geom.From(impact.Point), normal: geom.From(impact.Normal), delay: impact.Delay}
}

// jolted lists, for each loose body, the loose ones that it touched and whose motion changed
// sharply. Those that are jointed to it always count, or they would fall while it is held.
func (w *World) jolted() map[*body][]*body {
	links := map[*body][]*body{}
	link := func(from, to *body) {
		if to.state.Velocity.Sub(to.previous.Velocity).Len() > joltSpeed {
			links[from] = append(links[from], to)
		}
	}
	for contact := range w.bodies.physics.Contacts() {
		a, b := w.bodies.of(contact.A), w.bodies.of(contact.B)
		if a != nil && b != nil && !a.fixed && !b.fixed {
			link(a, b)
			link(b, a)
		}
	}
	for _, j := range w.joints.all {
		a, b := w.bodies.find(j.ends[0]), w.bodies.find(j.ends[1])
		if a != nil && b != nil {
			links[a] = append(links[a], b)
			links[b] = append(links[b], a)
		}
	}
	return links
}

// atContact returns a body's state when the crash came. It flew straight only until
// its own first impact: carried on past that, it could be put through the floor.
func (w *World) atContact(c *crash, b *body) physics.State {
	delay := c.delay
	for _, impact := range w.bodies.physics.Impacts() {
		if impact.Delay < delay && (w.bodies.of(impact.A) == b || w.bodies.of(impact.B) == b) {
			delay = impact.Delay
		}
	}
	state := b.previous
	flight := w.clearWay(b, b.rigidBefore().Centre(), geom.From(state.Velocity.Mul(delay)))
	state.Position = state.Position.Add(flight.Vec3())
	return state
}

// clearWay returns as much of a body's move as keeps it short of anything fixed. One that
// flew in a crowd may have been stopped by those ahead, with no impact of its own.
func (w *World) clearWay(b *body, centre, move geom.Vec) geom.Vec {
	const past = 1e-3 // m beyond a loose body's surface, from which the ray goes on
	along, length := move.Unit(), move.Len()
	for gone := 0.0; gone < length; gone += past {
		hit, met := w.bodies.physics.RaycastWith(centre.AddScaled(along, gone).Vec3(), along.Vec3(), float32(length-gone), w.filterOf(b))
		if !met {
			break
		}
		gone += float64(hit.Distance)
		if other := w.bodies.of(hit.Body); other != nil && other.fixed {
			return along.Scale(max(0, gone-float64(b.size())/2))
		}
	}
	return move
}

// hold suspends the pair, and the bodies that the solver passed the blow on to.
// A break undoes the blow, so they must give it back too, or momentum would count twice.
func (w *World) hold(c *crash, jolted map[*body][]*body, job ticket) {
	queue := []*body{w.bodies.find(c.pair[0]), w.bodies.find(c.pair[1])}
	for ; len(queue) > 0; queue = queue[1:] {
		b := queue[0]
		if b.fixed || b.phase != active || b.inStructure() {
			continue
		}
		w.suspend(b, job)
		c.held = append(c.held, heldBody{b.id, w.atContact(c, b), b.rigid().Motion()})
		queue = append(queue, jolted[b]...)
	}
}

func (w *World) startCrash(c *crash, jolted map[*body][]*body) {
	inward := [2]geom.Vec{c.normal.Neg(), c.normal}
	// A falling structure can't be held still while a job finds out whether what it struck breaks.
	if side := slices.IndexFunc(c.pair[:], func(id ID) bool { return w.bodies.find(id).carried() }); side >= 0 {
		w.shatterInMotion(w.bodies.find(c.pair[1-side]), c.point, inward[1-side], c.energy[1-side], float64(w.options.Breaks.BurstSpeed))
		return
	}
	job := w.jobs.newTicket()
	w.hold(c, jolted, job)
	work, triangles := make([]func() shards, 2), 0
	for side, id := range c.pair {
		if c.energy[side] == 0 {
			work[side] = func() shards { return shards{} }
			continue
		}
		b := w.bodies.find(id)
		if b.fixed {
			b.claim(job)
		}
		state := w.atContact(c, b)
		work[side] = w.planBlow(b, geom.FromPose(state.Position, state.Rotation), c.point, inward[side], c.energy[side])
		triangles += b.breakWork()
	}
	w.jobs.start(job, breakDelay(triangles), func() landing {
		broken := inParallel(work, func(do func() shards) shards { return do() })
		return func(w *World) { w.landCrash(c, job, [2]shards(broken)) }
	})
}

// landCrash plays the collision again with the shards, or lets the solver's outcome stand if nothing broke.
func (w *World) landCrash(c *crash, job ticket, broken [2]shards) {
	var pair [2]*body
	for side, id := range c.pair {
		pair[side] = w.bodies.find(id)
		if pair[side] == nil || pair[side].job != job {
			broken[side] = shards{} // the game has taken it back
		}
		w.fail(pair[side], broken[side].err)
	}
	broke := len(broken[0].pieces)+len(broken[1].pieces) > 0
	for _, held := range c.held {
		if b := w.collect(held.id, job); b != nil && broke {
			pushed := b.rigid().Motion().Sub(held.bounced)
			_ = w.setState(b, dynamics.Body{State: held.atContact}.Plus(pushed)) // the physics has had that state before
		}
	}
	for _, id := range c.pair {
		w.collect(id, job)
	}
	if broke {
		w.replay(c, pair, broken)
	}
}

// replay takes from a pair's motion exactly what their cracks and their bursts cost.
// One of them may have gone, as a shell does when it explodes, and then counts as a wall.
func (w *World) replay(c *crash, pair [2]*body, broken [2]shards) {
	sides := [2]dynamics.Body{{Fixed: true}, {Fixed: true}}
	for side, b := range pair {
		if b != nil {
			sides[side] = b.rigid()
		}
	}
	collision := dynamics.Collision{A: sides[0], B: sides[1], Point: c.point, Normal: c.normal}
	available := collision.Energy()
	cost := min(broken[0].spent+broken[1].spent, available)
	var bursts [2][]dynamics.Motion
	for side, blow := range [2]geom.Vec{c.normal.Neg(), c.normal} {
		if len(broken[side].pieces) == 0 {
			continue
		}
		burst := w.burstOf(pair[side], c.point, blow, min(burstShare*broken[side].left, available-cost))
		motions, energy := burst.Scatter(pair[side].partsMoving(broken[side].pieces), w.random())
		bursts[side] = motions
		cost += energy
	}
	for side, change := range collision.Absorb(cost) {
		if pair[side] != nil {
			w.accelerate(pair[side], change)
		}
		if len(broken[side].pieces) > 0 {
			w.shatter(pair[side], broken[side], bursts[side], c.point)
		}
	}
}

// cushionOf returns the m/s of a blow that a body soaks up. One that has just been cut
// soaks up the blade's own push too, or a cut would break it against whatever it stands on.
func (w *World) cushionOf(b *body) float64 {
	if b.cut == (slicer.Plane{}) || w.ageOf(b) >= w.options.Breaks.Immunity {
		return b.cushion
	}
	return b.cushion + float64(w.options.Cuts.PartingSpeed+w.options.Cuts.DragSpeed)
}
