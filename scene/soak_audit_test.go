package scene

import (
	"math"
	"testing"

	"github.com/sunder/sunder/internal/geom"
)

// soakAudit stands between a player and a world, and fails its test when the world goes wrong.
type soakAudit struct {
	testing.TB
	w        *World
	grounded bool // everything starts above the ground, and so must stay there

	watched  map[*job]bool
	imported float64 // kg that have come from the terrain
}

func newSoakAudit(t testing.TB, w *World) *soakAudit {
	return &soakAudit{TB: t, w: w, grounded: true, watched: map[*job]bool{}}
}

func (a *soakAudit) fail(format string, args ...any) {
	a.Helper()
	a.Fatalf("step %d: "+format, append([]any{a.w.steps}, args...)...)
}

// soakLedger is where all the mass is at one moment.
type soakLedger struct {
	bodies map[*body]bool
	total  float64 // kg present or removed, less what came from the terrain
}

func (a *soakAudit) ledger() soakLedger {
	l := soakLedger{map[*body]bool{}, a.w.tally.MassRemoved - a.imported}
	for _, b := range a.w.bodies {
		if !b.ground {
			l.bodies[b], l.total = true, l.total+float64(b.mass.Total)
		}
	}
	if t, ok := a.w.toy.(*tank); ok {
		for _, j := range t.jellies {
			state, _ := t.soft.State(j.id)
			l.total += float64(state.Mass)
		}
	}
	return l
}

func (l soakLedger) missingFrom(other soakLedger) (bodies []*body) {
	for b := range l.bodies {
		if !other.bodies[b] {
			bodies = append(bodies, b)
		}
	}
	return bodies
}

// balance checks that mass has come only as new bodies from outside, and that closed bodies left closed pieces.
func (a *soakAudit) balance(before soakLedger, what string, fromOutside func(*body) bool) {
	after := a.ledger()
	gain, slack, closed := after.total-before.total, 1e-4+1e-8*math.Abs(before.total), true
	if _, ok := a.w.toy.(*tank); ok {
		slack = 1e-5 * math.Abs(before.total)
	}
	for _, b := range before.missingFrom(after) {
		slack, closed = slack+1e-3*float64(b.mass.Total), closed && b.mesh.Closed()
	}
	for _, b := range after.missingFrom(before) {
		if fromOutside(b) {
			gain -= float64(b.mass.Total)
		} else if closed && !b.mesh.Closed() {
			a.fail("%s left a piece of the %s with %d open edges", what, b.name, b.mesh.OpenEdges())
		}
	}
	if !(math.Abs(gain) <= slack) {
		a.fail("%s made %g kg out of nothing, where rounding allows %g", what, gain, slack)
	}
}

// watch audits, one by one, the landing of the jobs that are due by a step.
func (a *soakAudit) watch(step int) {
	watched := map[*job]bool{}
	for _, j := range a.w.jobs {
		if watched[j] = a.watched[j]; watched[j] || j.due > step {
			continue
		}
		<-j.done
		land := j.land
		watched[j], j.land = true, func() { a.landing(land) }
	}
	a.watched = watched
}

func (a *soakAudit) landing(land func()) {
	before, rebuilds := a.ledger(), a.w.tally.TerrainRebuilds
	if land(); a.w.tally.TerrainRebuilds == rebuilds {
		a.balance(before, "a job", func(*body) bool { return false })
		return
	}
	gain := a.ledger().total - before.total
	if !(gain > -1e-3) {
		a.fail("an edit of the terrain lost %g kg of bodies", -gain)
	}
	a.imported += gain
}

func (a *soakAudit) do(c Command) {
	if a.w.startsAction(c) { // that lands them all
		a.watch(math.MaxInt)
	}
	before := a.ledger()
	a.w.Do(c)
	_, jellies := a.w.toy.(*tank)
	if afresh := c.Action == Reset || c.Action == NextScene || c.Action == Undo; !afresh && (!jellies || c.Action != Throw) {
		a.balance(before, string(c.Action), func(b *body) bool { return c.Action == Throw && b.form == projectiles()[a.w.arm.choice] })
	}
}

func (a *soakAudit) step() {
	a.watch(a.w.steps + 1)
	before := a.ledger()
	a.w.Step()
	a.balance(before, "the step", func(b *body) bool { return a.w.press != nil && !b.debris }) // the press feeds itself
	for _, b := range a.w.bodies {
		a.checkBody(b)
	}
	if most := mostBodies + 200; len(a.w.bodies) > most { // fixed props and busy debris are never thinned
		a.fail("there are %d bodies", len(a.w.bodies))
	}
}

func (a *soakAudit) checkBody(b *body) {
	s := b.state
	if !soakFinite(s.Position, s.Rotation.V, s.Velocity, s.Spin, b.mass.Centre) || !geom.Finite(s.Rotation.W, b.mass.Total) {
		a.fail("the %s has state %v and mass %v", b.name, s, b.mass)
	}
	if _, simulated := a.w.physics.State(b.id); simulated == b.held || !a.w.holds(b) {
		a.fail("the %s is out of step with the physics: held is %v", b.name, b.held)
	}
	if b.busy && len(a.w.jobs) == 0 {
		a.fail("the %s waits for a job, but there is none", b.name)
	}
	if a.grounded && !b.anchored && a.underground(b) {
		a.fail("the %s (%v m, %g kg, %g s old) is through the ground at %v, moving at %v",
			b.name, b.box.Size(), b.mass.Total, b.age, b.centre(), s.Velocity)
	}
}

// underground reports whether a body is lower than any hole goes, and didn't get there over the edge of the world.
func (a *soakAudit) underground(b *body) bool {
	const allowance = 0.5 // m
	at, floor := b.centre(), 0.0
	if max(math.Abs(at.X), math.Abs(at.Z)) > plainReach-20 {
		return false
	}
	if a.w.land != nil {
		low, high := a.w.land.bounds()
		if (geom.Box{Min: geom.From(low), Max: geom.From(high)}).Holds(geom.BoxOf(geom.V(at.X, 0, at.Z))) {
			floor = float64(low[1])
		}
	}
	return at.Y < floor-allowance
}

func (a *soakAudit) checkFrame() {
	f := a.w.Frame()
	for _, p := range f.Pieces {
		finite := soakFinite(p.Pose.Position, p.Pose.Rotation.V, p.Previous.Position, p.Cut.Vec3())
		for _, joint := range p.Skin {
			finite = finite && geom.Finite(joint[:]...)
		}
		if !finite {
			a.fail("the %s is drawn at %v", p.Name, p.Pose)
		}
	}
	for _, l := range f.Lines {
		if !soakFinite(l.From, l.To) {
			a.fail("a line is %v", l)
		}
	}
	for _, s := range f.Sheets {
		if !soakFinite(s.Corners[:]...) {
			a.fail("a sheet is %v", s)
		}
	}
	for _, p := range f.Particles {
		if !soakFinite(p.Position, p.Streak) {
			a.fail("a particle is %v", p)
		}
	}
}

func soakFinite(points ...v3) bool {
	for _, p := range points {
		if !geom.Finite(p[:]...) {
			return false
		}
	}
	return true
}
