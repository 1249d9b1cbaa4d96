package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/fracture"
	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
)

const (
	breakingSpeed  = 2.5  // m/s; a slower collision breaks nothing, however heavy the bodies
	joltSpeed      = 0.4  // m/s gained in a step by a body that shared in a collision
	immuneTime     = 0.25 // s in which a new piece gets clear of what made it
	mostBreaks     = 3    // in the ancestry of one piece, so that chains end
	crashesPerStep = 3
	burstShare     = 0.3 // of the energy that the cracks leave
)

// piecesPerBreak is the most that a body gives, by the number of breaks that it came from.
var piecesPerBreak = [mostBreaks]int{70, 10, 4}

// crash is a collision that may break either body.
type crash struct {
	pair          [2]*body
	energy        [2]float64 // J for each to crack with; zero if it is spared
	point, normal geom.Vec   // the normal runs from the first to the second
	delay         float32
	involved      []*body // the loose bodies that it moved
}

// wreck is what a job made of a body. It has no pieces if the body held.
type wreck struct {
	pieces      []*form
	spent, left float64
	err         error
}

func (b *body) breakable() bool {
	return !b.scenery && !b.tough && !b.busy && b.fade == 0 && b.breaks < mostBreaks && (b.breaks == 0 || b.age >= immuneTime)
}

// breakStruck starts jobs for the hardest collisions of the last step.
func (w *World) breakStruck() {
	var crashes []*crash
	for _, impact := range w.physics.Impacts() {
		if c := w.assess(impact); c != nil {
			crashes = append(crashes, c)
		}
	}
	if len(crashes) == 0 {
		return
	}
	slices.SortStableFunc(crashes, func(a, b *crash) int { return cmp.Compare(b.energy[0]+b.energy[1], a.energy[0]+a.energy[1]) })
	touching, started := w.jolted(), 0
	for _, c := range crashes {
		if started < crashesPerStep && !c.pair[0].busy && !c.pair[1].busy {
			c.gather(touching)
			w.startCrash(c)
			started++
		}
	}
}

// assess shares a collision's energy, most to the more brittle body. It returns nil if neither could break.
func (w *World) assess(impact physics.Impact) *crash {
	a, b := w.byID[impact.A], w.byID[impact.B]
	if a == nil || b == nil {
		return nil
	}
	speed := float64(impact.Speed) - a.cushion - b.cushion
	if speed < breakingSpeed {
		return nil
	}
	c := &crash{pair: [2]*body{a, b}, point: geom.From(impact.Point), normal: geom.From(impact.Normal), delay: impact.Delay}
	energy := fracture.ImpactEnergy(float64(impact.Mass), speed, float64(impact.Restitution))
	for i, own := range c.pair {
		share, other := energy, c.pair[1-i]
		if !other.scenery {
			share *= other.material.FractureEnergy / (own.material.FractureEnergy + other.material.FractureEnergy)
		}
		if own.breakable() && share > own.material.Threshold() {
			c.energy[i] = share
		}
	}
	if c.energy == [2]float64{} {
		return nil
	}
	return c
}

// jolted lists, for each loose body, the loose ones that it touched and whose motion changed sharply.
// Those jointed to it always count, or they would fall while it is held.
func (w *World) jolted() map[*body][]*body {
	touching := map[*body][]*body{}
	for contact := range w.physics.Contacts() {
		a, b := w.byID[contact.A], w.byID[contact.B]
		if a == nil || b == nil || a.anchored || b.anchored {
			continue
		}
		for _, pair := range [2][2]*body{{a, b}, {b, a}} {
			if other := pair[1]; other.state.Velocity.Sub(other.before.Velocity).Len() > joltSpeed {
				touching[pair[0]] = append(touching[pair[0]], other)
			}
		}
	}
	for _, j := range w.joints {
		if a, b := j.ends[0], j.ends[1]; w.holds(a) && w.holds(b) {
			touching[a], touching[b] = append(touching[a], b), append(touching[b], a)
		}
	}
	return touching
}

// gather finds the bodies that the solver passed the blow on to. A break
// undoes the blow, so they must give it back too, or momentum would count twice.
func (c *crash) gather(touching map[*body][]*body) {
	join := func(bodies []*body) {
		for _, b := range bodies {
			if !b.anchored && !b.busy && !slices.Contains(c.involved, b) {
				c.involved = append(c.involved, b)
			}
		}
	}
	join(c.pair[:])
	for seen := 0; seen < len(c.involved); {
		join(touching[c.involved[seen]])
		seen++
	}
}

// atContact returns a body's state at the moment of the crash.
func (c *crash) atContact(b *body) physics.State {
	state := b.before
	state.Position = state.Position.Add(state.Velocity.Mul(c.delay))
	return state
}

func (w *World) startCrash(c *crash) {
	for _, b := range c.involved {
		b.busy, b.held = true, true
		w.physics.Remove(b.id)
	}
	var work []func() wreck
	triangles := 0
	for i, b := range c.pair {
		if c.energy[i] == 0 {
			work = append(work, func() wreck { return wreck{} })
			continue
		}
		b.busy = true
		triangles += b.mesh.TriangleCount()
		state, whole, options := c.atContact(b), b.form, w.breakOptions(b)
		blow := fracture.Impact{Point: geom.FromPose(state.Position, state.Rotation).Local(c.point).Vec3(), Energy: c.energy[i]}
		work = append(work, func() wreck { return whole.wrecked(fracture.Shatter(whole.mesh, blow, whole.material, options)) })
	}
	w.startJob(4*triangles, func() func() {
		wrecks := inParallel(work, func(do func() wreck) wreck { return do() })
		return func() { w.landCrash(c, wrecks) }
	})
}

func (w *World) breakOptions(b *body) *fracture.Options {
	return &fracture.Options{Seed: w.random.Uint64(), MaxPieces: piecesPerBreak[b.breaks]}
}

// wrecked makes forms of a break's pieces, and may run on any goroutine.
func (f *form) wrecked(result fracture.Result, err error) wreck {
	if err != nil || len(result.Pieces) < 2 {
		return wreck{err: err}
	}
	return wreck{pieces: f.shards(result.Pieces), spent: result.Spent, left: result.Left}
}

// shards get few hulls, since they are many. What is left of a chipped body keeps a close fit.
func (f *form) shards(meshes []*mesh.Mesh) []*form {
	const hullsPerMetre = 6
	large := f.mesh.Volume() / 3
	return inParallel(meshes, func(m *mesh.Mesh) *form {
		if m.Volume() > large {
			return fittedForm(f.kind, m, 3*hullsPerMetre)
		}
		return fittedForm(f.kind, m, hullsPerMetre)
	})
}

// landCrash plays the collision again with the pieces, or lets the solver's outcome stand if nothing broke.
func (w *World) landCrash(c *crash, wrecks []wreck) {
	for i, b := range c.pair {
		b.busy = b.busy && c.energy[i] == 0
		w.refuse(b.name, wrecks[i].err, &swing{})
	}
	if len(wrecks[0].pieces)+len(wrecks[1].pieces) > 0 {
		w.replay(c, wrecks)
	}
	for _, b := range c.involved {
		if b.busy, b.held = false, false; !w.holds(b) {
			continue
		}
		delete(w.byID, b.id)
		if !w.simulate(b) {
			w.remove(b)
		}
	}
}

func (w *World) replay(c *crash, wrecks []wreck) {
	for _, b := range c.involved {
		b.state = c.atContact(b)
	}
	a, b := c.pair[0], c.pair[1]
	speed := max(a.velocityAt(c.point).Sub(b.velocityAt(c.point)).Dot(c.normal), 0)
	mass := 1 / a.yield(c.normal, c.point).Add(b.yield(c.normal, c.point)).Dot(c.normal)
	available := mass * speed * speed / 2

	cost := min(wrecks[0].spent+wrecks[1].spent, available)
	var bursts [2][]motion
	for i, blow := range [2]geom.Vec{c.normal.Neg(), c.normal} {
		var energy float64
		bursts[i], energy = burst(c.pair[i], wrecks[i].pieces, c.point, blow, min(burstShare*wrecks[i].left, available-cost), w.random)
		cost += energy
	}
	// This impulse takes exactly that cost out of the pair's motion.
	impulse := c.normal.Scale(mass * (speed - math.Sqrt(max(speed*speed-2*cost/mass, 0))))
	a.push(impulse.Neg(), c.point)
	b.push(impulse, c.point)
	for i, whole := range c.pair {
		if len(wrecks[i].pieces) > 0 {
			w.replace(whole, wrecks[i].pieces, bursts[i], c.point)
		}
	}
}

// replace swaps a body that broke at a point for its pieces, each with a motion on top of the body's.
func (w *World) replace(whole *body, pieces []*form, extra []motion, point geom.Vec) {
	w.remove(whole)
	for _, b := range w.addParts(pieces, whole, extra) {
		if b != nil {
			b.breaks++
		}
	}
	w.specks.puff(whole, point, len(pieces))
	w.tally.Fractures++
	if whole.breaks == 0 {
		w.tell("The %s broke into %s", whole.name, count(len(pieces), "piece"))
	}
}
