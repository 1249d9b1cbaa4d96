package damage

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/sunder/sunder/destruct/internal/dynamics"
	"github.com/sunder/sunder/destruct/internal/job"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/system/state"
	"github.com/sunder/sunder/internal/system/task"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/slicer"
)

// The solver bounces a colliding pair as if neither could break. So all that it moved is held still while a job finds
// out, and if one does break, the collision is played again from the moment of contact, less the cost of the cracks.
//
// That is for what the game throws or drops. Debris meets something breakable in every step of a collapse, and
// would hang in the air if it were held each time. It breaks as it moves on, with the energy that the bounce took.

const (
	joltSpeed  = 0.4 // m/s gained in a step by a body that has shared in a collision
	burstShare = 0.3 // of the energy that the cracks leave, which scatters the shards

	// Each step for which a body is held is a debt of restSteps. It is not held again while it owes more than mostOwed.
	restSteps, mostOwed = 4, 24
)

// Crash is the job of a collision that may break either body.
type Crash struct {
	pair          [2]store.ID
	energy        [2]float64   // J for each to crack with; zero if it is spared
	crackings     [2]*cracking // nil if it is spared
	point, normal geom.Vec     // the normal runs from the first to the second
	delay         float32      // s into the step
	held          []heldBody
}

func init() { state.Name[*Crash]("crash") }

type heldBody struct {
	id        store.ID
	atContact physics.State
	bounced   dynamics.Motion // as the solver left it; any change since is the game's, and is kept
}

// Do returns the shards of each side.
func (c *Crash) Do() any { return [2]shards(task.Map(c.crackings[:], (*cracking).crack)) }

// inward returns the direction of the blow that one side takes.
func (c *Crash) inward(side int) geom.Vec { return [2]geom.Vec{c.normal.Neg(), c.normal}[side] }

// ShatterStruck starts jobs for the hardest collisions of the last step.
func (s *System) ShatterStruck() {
	maps.DeleteFunc(s.rested, func(_ store.ID, step int) bool { return step <= s.Bodies.Steps })
	var crashes []*Crash
	for _, impact := range s.Bodies.Physics.Impacts() {
		if c := s.assess(impact); c != nil {
			crashes = append(crashes, c)
		}
	}
	if len(crashes) == 0 {
		return
	}
	slices.SortStableFunc(crashes, func(a, b *Crash) int { return cmp.Compare(b.energy[0]+b.energy[1], a.energy[0]+a.energy[1]) })
	jolted, started := sync.OnceValue(s.jolted), 0
	for _, c := range crashes {
		if started < s.Breaks.PerStep && !s.Bodies.Find(c.pair[0]).Waiting() && !s.Bodies.Find(c.pair[1]).Waiting() {
			s.startCrash(c, jolted)
			started++
		}
	}
}

// assess shares a collision's energy, most to the more brittle body. It returns nil if neither could break.
func (s *System) assess(impact physics.Impact) *Crash {
	pair := s.Bodies.InImpact(impact)
	if pair[0] == nil || pair[1] == nil || slices.Contains(s.brokeThrough, pair[0].ID) || slices.Contains(s.brokeThrough, pair[1].ID) {
		return nil
	}
	speed := float64(impact.Speed) - s.cushionOf(pair[0]) - s.cushionOf(pair[1])
	if speed < float64(s.Breaks.MinSpeed) {
		return nil
	}
	var shares [2]float64
	for side, b := range pair {
		share, other := store.ImpactEnergy(impact, speed), pair[1-side]
		if !other.Scenery {
			share *= other.Material.FractureEnergy / (b.Material.FractureEnergy + other.Material.FractureEnergy)
		}
		if s.breakable(b) && share > b.Material.Threshold() && (s.Room > 0 || !b.IsDebris() || isTheGames(other)) {
			shares[side] = share
		}
	}
	if shares == [2]float64{} {
		return nil
	}
	return &Crash{pair: [2]store.ID{pair[0].ID, pair[1].ID}, energy: shares, point: geom.From(impact.Point), normal: geom.From(impact.Normal), delay: impact.Delay}
}

// cushionOf returns the m/s of a blow that a body soaks up. One that has just been cut
// soaks up the blade's own push too, or a cut would break it against whatever it stands on.
func (s *System) cushionOf(b *store.Body) float64 {
	if b.Cut == (slicer.Plane{}) || s.Bodies.Age(b) >= s.Breaks.Immunity {
		return b.Cushion
	}
	return b.Cushion + float64(s.BladePush)
}

// jolted lists, for each loose body, the loose ones that it touched and whose motion changed
// sharply. Those that are jointed to it always count, or they would fall while it is held.
func (s *System) jolted() map[*store.Body][]*store.Body {
	links := map[*store.Body][]*store.Body{}
	link := func(from, to *store.Body) {
		if fmath.Len(to.State.Velocity.Sub(to.Previous.Velocity)) > joltSpeed {
			links[from] = append(links[from], to)
		}
	}
	for contact := range s.Bodies.Physics.Contacts() {
		a, b := s.Bodies.Of(contact.A), s.Bodies.Of(contact.B)
		if a != nil && b != nil && !a.Fixed && !b.Fixed {
			link(a, b)
			link(b, a)
		}
	}
	for j := range s.Joints.All() {
		if j.B != nil {
			links[j.A] = append(links[j.A], j.B)
			links[j.B] = append(links[j.B], j.A)
		}
	}
	return links
}

func (s *System) startCrash(c *Crash, jolted func() map[*store.Body][]*store.Body) {
	pair := [2]*store.Body{s.Bodies.Find(c.pair[0]), s.Bodies.Find(c.pair[1])}
	held := s.toHold(pair, jolted)
	if held == nil {
		for side, b := range pair {
			if c.energy[side] > 0 {
				s.shatterInMotion(b, c.point, c.inward(side), c.energy[side], scatter{float64(s.Breaks.BurstSpeed), burstShare})
			}
		}
		return
	}
	ticket := s.Jobs.Issue()
	for _, b := range held {
		s.Bodies.Suspend(b, ticket)
		c.held = append(c.held, heldBody{b.ID, s.atContact(b, c.delay), b.Rigid().Motion()})
	}
	for side, b := range pair {
		if c.energy[side] == 0 {
			continue
		}
		if b.Fixed {
			b.Claim(ticket)
		}
		at := s.atContact(b, c.delay)
		c.crackings[side] = s.planBlow(b, geom.FromPose(at.Position, at.Rotation), c.point, c.inward(side), c.energy[side])
	}
	steps := stepsFor(c.crackings[:]...)
	s.Jobs.Start(ticket, steps, c)
	if s.rested == nil {
		s.rested = map[store.ID]int{}
	}
	for _, b := range held {
		s.rested[b.ID] = max(s.rested[b.ID], s.Bodies.Steps) + restSteps*(steps+1)
	}
}

// toHold returns the bodies to hold for a collision, or nil if it is not to be played again. A break undoes
// the blow, so those that the solver passed it on to must give it back too, or momentum would count twice.
func (s *System) toHold(pair [2]*store.Body, jolted func() map[*store.Body][]*store.Body) (held []*store.Body) {
	// Even debris should go through a pane that it breaks.
	matters := func(b *store.Body) bool { return isTheGames(b) || b.Fixed && !s.Structures.Bonded(b) && s.breakable(b) }
	walks := func(b *store.Body) bool { return b.Role == store.Mover }
	if pair[0].Carried() || pair[1].Carried() || walks(pair[0]) || walks(pair[1]) || !matters(pair[0]) && !matters(pair[1]) {
		return nil
	}
	seen := map[*store.Body]bool{}
	for queue := pair[:]; len(queue) > 0; queue = queue[1:] {
		b := queue[0]
		if seen[b] || b.Fixed || walks(b) || b.Phase != store.Active || s.Structures.Bonded(b) {
			continue
		}
		if s.rested[b.ID] > s.Bodies.Steps+mostOwed {
			return nil
		}
		seen[b], held = true, append(held, b)
		queue = append(queue, jolted()[b]...)
	}
	return held
}

// isTheGames reports whether a body is loose, and as the game added it.
func isTheGames(b *store.Body) bool { return !b.Fixed && b.Original }

// atContact returns a body's state some seconds into the last step. It flew straight only
// until its own first impact: carried on past that, it could be put through the floor.
func (s *System) atContact(b *store.Body, delay float32) physics.State {
	for _, impact := range s.Bodies.Physics.Impacts() {
		if impact.A == b.Handle || impact.B == b.Handle {
			delay = min(delay, impact.Delay)
		}
	}
	at := b.Previous
	flight := s.clearWay(b, b.RigidBefore().Centre(), geom.From(fmath.Scale(at.Velocity, delay)))
	at.Position = at.Position.Add(flight.Vec3())
	return at
}

// clearWay returns as much of a body's move as keeps it short of anything fixed. One that
// flew in a crowd may have been stopped by those ahead, with no impact of its own.
func (s *System) clearWay(b *store.Body, centre, move geom.Vec) geom.Vec {
	const past = 1e-3 // m beyond a loose body's surface, from which the ray goes on
	along, length := move.Unit(), move.Len()
	for gone := 0.0; gone < length; gone += past {
		hit, met := s.Bodies.Physics.RaycastWith(centre.AddScaled(along, gone).Vec3(), along.Vec3(), float32(length-gone), s.Bodies.FilterOf(b))
		if !met {
			break
		}
		gone += float64(hit.Distance)
		if other := s.Bodies.Of(hit.Body); other != nil && other.Fixed {
			return along.Scale(max(0, gone-float64(float64(b.Size())/2)))
		}
	}
	return move
}

// LandCrash plays a [Crash] again with the shards, or lets the solver's outcome stand if nothing broke.
func (s *System) LandCrash(done job.Done) {
	c := done.Work.(*Crash)
	broken, _ := done.Result.([2]shards)
	var pair [2]*store.Body
	for side, id := range c.pair {
		pair[side] = s.Bodies.Find(id)
		if pair[side] == nil || pair[side].Job != done.Ticket {
			broken[side] = shards{} // the game has taken it back
		} else {
			s.Bodies.Fail(pair[side], cmp.Or(done.Err, broken[side].err))
		}
	}
	broke := len(broken[0].pieces)+len(broken[1].pieces) > 0
	for _, held := range c.held {
		if b := s.Bodies.Collect(held.id, done.Ticket); b != nil && broke {
			pushed := b.Rigid().Motion().Sub(held.bounced)
			_ = s.Bodies.SetState(b, dynamics.Body{State: held.atContact}.Plus(pushed)) // the physics has had that state before
		}
	}
	for _, id := range c.pair {
		s.Bodies.Collect(id, done.Ticket)
	}
	if broke {
		s.replay(c, pair, broken)
	}
}

// replay takes from a pair's motion exactly what their cracks and their bursts cost.
// One of them may have gone, as a shell does when it explodes, and then counts as a wall.
func (s *System) replay(c *Crash, pair [2]*store.Body, broken [2]shards) {
	sides := [2]dynamics.Body{{Fixed: true}, {Fixed: true}}
	for side, b := range pair {
		if b != nil {
			sides[side] = b.Rigid()
		}
	}
	collision := dynamics.Collision{A: sides[0], B: sides[1], Point: c.point, Normal: c.normal}
	available := collision.Energy()
	cost := min(broken[0].spent+broken[1].spent, available)
	var bursts [2][]dynamics.Motion
	for side, b := range pair {
		if len(broken[side].pieces) == 0 {
			continue
		}
		burst := s.burstOf(b, c.point, c.inward(side), min(burstShare*broken[side].left, available-cost))
		motions, energy := burst.Scatter(b.Divided(broken[side].pieces), s.random())
		bursts[side] = motions
		cost += energy
	}
	for side, change := range collision.Absorb(cost) {
		if pair[side] != nil {
			s.Bodies.Accelerate(pair[side], change)
		}
		if len(broken[side].pieces) > 0 {
			s.shatter(pair[side], broken[side], bursts[side], c.point)
		}
	}
}
