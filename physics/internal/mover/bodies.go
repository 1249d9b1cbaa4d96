package mover

// A mover may have a body: a dynamic capsule that stands in for it during a step. The solver then gives its weight to
// the ground, and its mass to whatever hits it. The walk alone says where the mover is: each move takes over
// the velocity that the body has been given, and puts the body back.

import (
	"cmp"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/island"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/query"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// Shares of a mover's radius.
const (
	insetShare  = 1.0 / 75 // by which its body is thinner, so that the solver doesn't find it wedged in a gap that it fits
	dentShare   = 0.04     // that a body may be in it while the solver holds the two apart
	insideShare = 0.1      // that a body is in it, past which the solver lets it through
)

// BodyFriction holds a body on any slope that a mover can stand on.
const BodyFriction = 4

// Bodies are those of a world's movers.
type Bodies struct {
	all []standIn // in the order of their indices

	bodies   *rigid.Set     `state:"scratch"`
	broad    *broad.Phase   `state:"scratch"`
	contacts *contact.Graph `state:"scratch"`
	islands  *island.Set    `state:"scratch"`
}

// standIn is what is known of a mover's body.
type standIn struct {
	index int32
	Settings

	feet   mgl32.Vec3 // of the mover, when the body was last put in place
	ground pool.ID    // likewise; zero in the air
	drift  geom.Vec   // likewise: the velocity of its surroundings
	given  geom.Vec   // the body's velocity when it was last looked at
	shove  geom.Vec   // the velocity that it has been given since the last move
	rested float64    // s for which it had been at rest when the last step began; zero if it slept

	inside   []intruder
	squeezed float64   // s for which it has borne more than it can
	crush    query.Hit // if it has been crushed since the last move
	crushed  bool      // until what did that is out of it
}

// intruder is a body that is in a mover, and passes through until it is clear: a thing thrown from the hand, or a slab that has crushed it.
type intruder struct {
	id pool.ID
	// The mover can't step out of it, and so doesn't meet it either.
	engulfing bool
}

// Connect gives the set the world that its bodies are in.
func (s *Bodies) Connect(bodies *rigid.Set, proxies *broad.Phase, contacts *contact.Graph, islands *island.Set) {
	s.bodies, s.broad, s.contacts, s.islands = bodies, proxies, contacts, islands
}

func (s *Bodies) space() query.Space { return query.Space{Bodies: s.bodies, Broad: s.broad} }

func (s *Bodies) search(index int32) (int, bool) {
	return sort.Find(len(s.all), func(i int) int { return cmp.Compare(index, s.all[i].index) })
}

// of returns nil unless a body is a mover's, and takes part in steps.
func (s *Bodies) of(b *rigid.Body) *standIn {
	if b == nil || !b.Mover || b.Disabled || b.Kind != rigid.Dynamic {
		return nil
	}
	at, _ := s.search(b.ID.Index)
	return &s.all[at]
}

// Adopt makes a body a mover's, or follows a change in that mover.
func (s *Bodies) Adopt(b *rigid.Body, settings Settings, state State) {
	at, known := s.search(b.ID.Index)
	if !known {
		s.all = slices.Insert(s.all, at, standIn{index: b.ID.Index})
	}
	in := &s.all[at]
	b.Mover, b.Friction = true, BodyFriction
	if state.Position != in.feet {
		*in = standIn{index: in.index}
		b.Stop()
	}
	in.Settings = settings
	s.islands.WakeNeighbours(b)
	s.islands.Wake(in.index)
	s.place(in, &state)
}

// Forget is for a body that is being removed.
func (s *Bodies) Forget(b *rigid.Body) {
	if at, known := s.search(b.ID.Index); known {
		s.all = slices.Delete(s.all, at, at+1)
	}
}

// BodyCapsule returns the radius of a mover's body, and half the length of its core.
func (s Settings) BodyCapsule() (radius, halfLength float64) {
	return s.Radius * (1 - insetShare), float64(s.Height/2) - s.Radius
}

// place puts a body where its mover is, and against its ground.
func (s *Bodies) place(in *standIn, at *State) {
	b := s.bodies.At(in.index)
	in.feet, in.ground, in.drift = at.Position, at.Ground.Body, at.drift
	b.Centre = in.centreFor(at)
	b.TurnTo(geom.NoTurn())
	s.broad.Place(b)
	s.contacts.Invalidate(b)
}

func (in *standIn) centreFor(at *State) geom.Vec {
	up := geom.V(0, 1, 0)
	if at.OnGround {
		up = geom.From(at.Ground.Normal).Unit()
	}
	return geom.From(at.Position).Add(geom.V(0, float64(in.Height/2), 0)).AddScaled(up, -insetShare*in.Radius)
}

// Passes reports whether two bodies go through each other in a step, because one is a mover's. Movers keep apart as they walk.
func (s *Bodies) Passes(first, second int32) bool {
	if len(s.all) == 0 {
		return false
	}
	own, other := s.bodies.At(first), s.bodies.At(second)
	if other.Mover {
		own, other = other, own
	}
	in := s.of(own)
	return in != nil && (other.Mover || in.intruder(other.ID) != nil || in.wadesThrough(other))
}

func (in *standIn) intruder(id pool.ID) *intruder {
	if at := slices.IndexFunc(in.inside, func(i intruder) bool { return i.id == id }); at >= 0 {
		return &in.inside[at]
	}
	return nil
}

// admit lets a body pass through from the next step on.
func (in *standIn) admit(id pool.ID, engulfing bool) {
	if known := in.intruder(id); known != nil {
		known.engulfing = known.engulfing || engulfing
		return
	}
	in.inside = append(in.inside, intruder{id, engulfing})
}

func (in *standIn) engulfed() bool {
	return slices.ContainsFunc(in.inside, func(i intruder) bool { return i.engulfing })
}

// Prepare readies the bodies for a step.
func (s *Bodies) Prepare() {
	for i := range s.all {
		b := s.bodies.At(s.all[i].index)
		in := s.of(b)
		if in == nil {
			continue
		}
		s.findIntruders(in, b)
		in.rested = 0
		if b.Awake() {
			in.rested = b.RestTime
			in.shove = in.shove.Add(b.Velocity.Sub(in.given)).AddScaled(b.Force, b.InvMass*s.bodies.Dt).Capped(tuning.MaxSpeed)
		}
		in.given = b.Velocity
	}
}

// findIntruders lets through the bodies that are in a mover, and stops those that have got clear.
func (s *Bodies) findIntruders(in *standIn, b *rigid.Body) {
	if len(in.inside) == 0 && !s.hasCompany(b) {
		return
	}
	k := newWalker(s.space(), in.Settings, State{Position: in.feet}, 0)
	defer k.near.GiveBack()
	k.survey(k.feet, k.feet)
	engulfed, known := in.engulfed(), len(in.inside)
	var near []pool.ID
	for i := range k.near.Obstacles {
		o := &k.near.Obstacles[i]
		if o.Body.Kind == rigid.Static || o.Body.Mover {
			continue
		}
		t, touches := k.touching(o, k.feet, float64(dentShare*in.Radius))
		if touches {
			near = append(near, o.Body.ID)
		}
		if touches && t.Gap < -insideShare*in.Radius && in.intruder(o.Body.ID) == nil {
			in.admit(o.Body.ID, engulfed && s.broad.JustPlaced(o.Body) && t.Gap < -ghostShare*in.Radius) // the pieces of a slab do as it did
		}
	}
	changed := len(in.inside) > known
	in.inside = slices.DeleteFunc(in.inside, func(i intruder) bool {
		other := s.bodies.Find(i.id)
		left := other == nil || !other.Disabled && !slices.Contains(near, i.id) || i.id == in.ground && !in.crushed && !k.sunkIn(other)
		changed = changed || left
		return left
	})
	in.crushed = in.crushed && len(in.inside) > 0
	s.contacts.RemoveBarred(b)
	if changed {
		s.islands.Wake(in.index)
		s.broad.SearchAgain(b)
	}
}

// hasCompany reports whether anything that can move is near a body, but for other movers.
func (s *Bodies) hasCompany(b *rigid.Body) bool {
	box := s.broad.At(b.Proxies[0]).Tight
	return !s.broad.Moving.Overlapping(box, func(item int32) bool {
		p := s.broad.At(item)
		return s.bodies.At(p.Body).Mover || !p.Tight.Overlaps(box)
	})
}

// Valid reports whether a set that has been read from a save holds together.
func (s *Bodies) Valid() bool {
	marked := 0
	for i := range s.bodies.All.Items {
		if s.bodies.All.Items[i].Mover {
			marked++
		}
	}
	for i := range s.all {
		in := &s.all[i]
		if !s.bodies.All.Has(in.index) || i > 0 && in.index <= s.all[i-1].index || !in.valid() {
			return false
		}
		if b := s.bodies.At(in.index); !b.Mover || b.Shape == nil || b.Sensor {
			return false
		}
	}
	return marked == len(s.all)
}

func (in *standIn) valid() bool {
	return in.Radius > 0 && in.Height >= 2*in.Radius && in.StepHeight >= 0 && tuning.InRange(in.feet) &&
		tuning.Within(tuning.MaxCoordinate, geom.V(in.Height, in.StepHeight, in.MaxSlope), in.drift, in.given, in.shove) &&
		tuning.Within(tuning.Strongest, geom.From(in.crush.Point), geom.From(in.crush.Normal), geom.V(in.squeezed, in.rested, 0))
}
