package structure

import (
	"github.com/sunder/sunder/destruct/internal/store"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

const (
	footingCore  = 0.6  // the middle share of an anchor, which must be supported: a corner on a pit's edge is not enough
	footingReach = 0.04 // m by which an anchor may miss what holds it
)

// LoosenUprooted lets rooted props go once nothing that stays put is left to hold them.
func (s *System) LoosenUprooted() {
	if !s.bodies.Shaken {
		return
	}
	// Support spreads from the foundations, so that two props can't hold each other up in mid-air.
	var rooted, queue []*store.Body
	resting := map[*store.Body][]*store.Body{}
	for b := range s.bodies.All() {
		if !s.needsFooting(b) {
			continue
		}
		rooted = append(rooted, b)
		under, founded := s.under(b)
		if founded {
			queue = append(queue, b)
		}
		for _, other := range under {
			resting[other] = append(resting[other], b)
		}
	}
	held := map[*store.Body]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if b := queue[0]; !held[b] {
			held[b] = true
			queue = append(queue, resting[b]...)
		}
	}
	for _, b := range rooted {
		if held[b] {
			continue
		}
		s.Detach(b)
		if s.bodies.SetKind(b, physics.Dynamic) == nil {
			s.bodies.Report(store.Loosened, b)
		}
	}
	s.bodies.Shaken = false
}

func (s *System) needsFooting(b *store.Body) bool {
	return b.Fixed && b.Rooted && !b.Scenery && b.Phase != store.Disabled && s.of(b) == nil
}

// under returns the rooted props that a body's anchors touch, and whether they touch a foundation: anything else that stays put.
func (s *System) under(b *store.Body) (rooted []*store.Body, founded bool) {
	frame := b.Frame()
	for _, support := range b.Supports(b.Bounds) {
		centre := frame.Apply(support.Centre()).Vec3()
		if volume := s.ground.Volume(); volume != nil && volume.Solid(centre) {
			return nil, true
		}
		half := support.Size().Scale(footingCore / 2).Add(geom.V(footingReach, footingReach, footingReach))
		probe, err := physics.Box(half.Vec3())
		if err != nil {
			continue
		}
		s.ground.Need(geom.BoxOf(geom.From(centre)).Padded(half.Len()))
		for _, handle := range s.bodies.Physics.Overlap(probe, centre, b.State.Rotation) {
			switch other := s.bodies.Of(handle); {
			case other == nil || other == b || !other.Fixed || other.Role == store.Limb || other.Role == store.Sensor:
			case other.Rooted && s.of(other) != nil: // a cracked wall's pieces stand on its anchored ones
			case s.needsFooting(other):
				rooted = append(rooted, other)
			default:
				return nil, true
			}
		}
	}
	return rooted, false
}
