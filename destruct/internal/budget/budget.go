// Package budget removes what has faded, sunk or fallen off the world, and keeps the debris within bounds.
package budget

import (
	"cmp"
	"math"
	"slices"

	"github.com/sunder/sunder/destruct/internal/grab"
	"github.com/sunder/sunder/destruct/internal/ground"
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
)

const (
	overdraft     = 1.2  // times the budget that there may be while the surplus fades; past that, debris goes at once
	largestPebble = 0.15 // m; nothing larger goes only because too much is moving
	largestShare  = 12   // bodies that a compound counts as

	// sinkingSpeed, in m/s, is reached after a fall of 20 cm. What is being lifted out, or lies in its socket, is slower.
	sinkingSpeed = 2
)

// Limits are as package destruct describes them.
type Limits struct {
	MaxBodies, MaxAwake int
	FadeTime, FallLimit float32
}

// System follows what is fading.
type System struct {
	bodies *store.Store   `state:"scratch"`
	grabs  *grab.System   `state:"scratch"`
	ground *ground.System `state:"scratch"`

	Limits Limits
	fading []store.ID
	within int // the store's revision when all the debris was last found to be within the budget

	listed []*store.Body `state:"scratch"`
}

// Connect builds the system on others.
func (s *System) Connect(bodies *store.Store, grabs *grab.System, land *ground.System) {
	s.bodies, s.grabs, s.ground = bodies, grabs, land
}

// Fade removes a piece, or all the parts of a compound, gradually.
func (s *System) Fade(b *store.Body) {
	if b.Phase == store.Disabled {
		s.bodies.SetEnabled(b, true)
	}
	for _, part := range s.bodies.Parts(b) {
		s.Fade(part)
	}
	for _, limb := range s.bodies.Limbs(b) {
		s.bodies.Release(limb)
		if limb.Phase != store.Fading {
			limb.Phase = store.Fading
			s.fading = append(s.fading, limb.ID)
		}
	}
}

// Step visits only what fades or moves, unless bodies have come or gone. It returns how many more pieces may move.
func (s *System) Step(dt float32) (room int) {
	s.fading = slices.DeleteFunc(s.fading, func(id store.ID) bool {
		b := s.bodies.Find(id)
		return b == nil || b.Phase != store.Fading
	})
	for _, b := range s.listLeaving() {
		if s.bodies.Find(b.ID) != nil {
			s.visit(b, dt)
		}
	}
	awake := s.list(func(b *store.Body) bool { return s.falls(b) && b.IsDebris() })
	room = s.Limits.MaxAwake - shares(awake)
	if room < 0 {
		s.thin(awake, s.Limits.MaxAwake, isPebble)
	}
	// A compound and its parts count as less than twice their number, so with so few there is no need to count.
	mayExceed := 2*s.bodies.Slots() > s.Limits.MaxBodies
	if mayExceed && s.within != s.bodies.Revision {
		s.thinAll()
	}
	return room
}

func (s *System) thinAll() {
	counts := func(b *store.Body) bool { return b.IsDebris() && b.Phase != store.Disabled }
	total := 0
	for b := range s.bodies.All() {
		if counts(b) {
			total += share(b)
		}
	}
	if total <= s.Limits.MaxBodies {
		s.within = s.bodies.Revision
		return
	}
	debris := slices.DeleteFunc(slices.Collect(s.bodies.All()), func(b *store.Body) bool { return !counts(b) })
	s.thin(debris, s.Limits.MaxBodies, func(*store.Body) bool { return true })
}

func (s *System) falls(b *store.Body) bool {
	return !b.Fixed && !b.Carried() && b.Role != store.Mover && !s.bodies.Physics.Asleep(b.Handle)
}

// list returns some of the bodies that move, in any order. The slice holds until the next call.
func (s *System) list(wanted func(*store.Body) bool) []*store.Body {
	clear(s.listed) // or it would keep meshes alive
	s.listed = s.listed[:0]
	for b := range s.bodies.Moving() {
		if wanted(b) {
			s.listed = append(s.listed, b)
		}
	}
	return s.listed
}

// listLeaving returns the bodies that fade, sink or have fallen off the world, in the order of their slots.
func (s *System) listLeaving() []*store.Body {
	s.list(func(b *store.Body) bool { return s.fallsFreely(b) && (s.isLost(b) || s.sinking(b)) })
	for _, id := range s.fading {
		s.listed = append(s.listed, s.bodies.Find(id))
	}
	return store.SortBySlot(s.listed)
}

func (s *System) fallsFreely(b *store.Body) bool { return s.falls(b) && !b.Waiting() }

func (s *System) isLost(b *store.Body) bool {
	return s.bodies.Below(b, float64(s.Limits.FallLimit)) && !s.ground.Catches(b)
}

func (s *System) visit(b *store.Body, dt float32) {
	if b.Phase == store.Fading {
		b.Fade = min(b.Fade+dt/s.Limits.FadeTime, 1)
		s.bodies.Touch(b)
	}
	falls := s.fallsFreely(b)
	switch {
	case b.Fade == 1 || falls && s.isLost(b):
		s.bodies.Discard(b)
	case falls && s.sinking(b) && !s.inUse(b):
		s.turnToDust(b)
	}
}

// sinking reports whether a body is falling through the inside of the terrain, as a chip of a buried
// foundation does once it is loose. Only the surface collides, so nothing would ever stop it.
func (s *System) sinking(b *store.Body) bool {
	if s.ground.Volume() == nil || geom.From(b.State.Velocity).Dot(s.bodies.Gravity.Unit()) < sinkingSpeed {
		return false
	}
	if b.Role == store.Compound {
		return !slices.ContainsFunc(s.bodies.Parts(b), func(part *store.Body) bool { return !s.ground.Buries(part) })
	}
	return b.Role == store.Prop && s.ground.Buries(b)
}

// share returns how many bodies one counts as. A lump of a structure
// costs the physics about half what its parts would, until most of them are out of reach.
func share(b *store.Body) int {
	if b.Role != store.Compound {
		return 1
	}
	return min(1+len(b.Members)/2, largestShare)
}

func shares(bodies []*store.Body) (sum int) {
	for _, b := range bodies {
		sum += share(b)
	}
	return sum
}

func isPebble(b *store.Body) bool { return b.Role == store.Prop && b.Size() <= largestPebble }

// thin fades the smallest of the debris that may go, until no more than so many bodies will be left.
func (s *System) thin(debris []*store.Body, most int, mayGo func(*store.Body) bool) {
	type candidate struct {
		*store.Body
		worth float64 // lowest for what is fading already, and then for what is small; age counts for half at most
	}
	var candidates []candidate
	for _, b := range debris {
		if !b.IsPiece() && b.Role != store.Compound || !mayGo(b) && b.Phase != store.Fading || s.inUse(b) {
			continue
		}
		worth := float64(s.bodies.PieceMass(b)) / b.Material.Density * float64(1+1/(1+s.bodies.Age(b)))
		if b.Phase == store.Fading {
			worth = -1 - float64(b.Fade)
		}
		candidates = append(candidates, candidate{b, worth})
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(a.worth, b.worth), a.ID.Slot()-b.ID.Slot()) })
	present := shares(debris)
	staying, ceiling := present, int(math.Ceil(overdraft*float64(most)))
	for _, c := range candidates {
		if staying <= most {
			return
		}
		count := shares(s.bodies.Limbs(c.Body))
		staying -= count
		if present <= ceiling {
			s.Fade(c.Body)
			continue
		}
		present -= count
		s.turnToDust(c.Body)
	}
}

// turnToDust discards a body, with any parts that it carries, and reports that they crumbled.
func (s *System) turnToDust(b *store.Body) {
	for _, part := range append(s.bodies.Parts(b), b) {
		if part.IsPiece() {
			s.bodies.Report(store.Crumbled, part)
		}
	}
	s.bodies.Discard(b)
}

// inUse reports whether a job or the game has hold of a piece, which then must not fade.
func (s *System) inUse(b *store.Body) bool {
	held := func(part *store.Body) bool { return part.Waiting() || s.grabs.Holds(part.ID) }
	return slices.ContainsFunc(s.bodies.Limbs(b), held) || slices.ContainsFunc(s.bodies.Parts(b), held)
}
