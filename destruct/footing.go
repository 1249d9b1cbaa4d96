package destruct

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics"
)

const (
	footingCore  = 0.6  // the middle share of an anchor, which must be supported: a corner on a pit's edge is not enough
	footingReach = 0.04 // m by which an anchor may miss what holds it
)

// footing lets rooted props go once nothing that stays put is left to hold them.
type footing struct {
	shaken bool // something fixed has gone or moved since the last look
}

func (*footing) beforeStep(*World, float32) {}

func (f *footing) afterStep(w *World, _ float32) {
	if !f.shaken {
		return
	}
	// Support spreads from the foundations, so that two props can't hold each other up in mid-air.
	var rooted, queue []*body
	resting := map[*body][]*body{}
	for b := range w.bodies.all() {
		if !b.needsFooting() {
			continue
		}
		rooted = append(rooted, b)
		under, founded := w.under(b)
		if founded {
			queue = append(queue, b)
		}
		for _, other := range under {
			resting[other] = append(resting[other], b)
		}
	}
	held := map[*body]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if b := queue[0]; !held[b] {
			held[b] = true
			queue = append(queue, resting[b]...)
		}
	}
	for _, b := range rooted {
		if !held[b] && w.setKind(b, physics.Dynamic) == nil {
			w.events.add(w.eventOf(Loosened, b))
		}
	}
	f.shaken = false
}

func (b *body) needsFooting() bool {
	return b.fixed && b.rooted && !b.scenery && b.phase != disabled && b.assembly == 0
}

// under returns the rooted props that a body's anchors touch, and whether they touch a foundation: anything else that stays put.
func (w *World) under(b *body) (rooted []*body, founded bool) {
	frame := b.frame()
	for _, support := range b.supports(b.bounds) {
		centre := frame.Apply(support.Centre()).Vec3()
		if volume := w.terrain.volume; volume != nil && volume.Solid(centre) {
			return nil, true
		}
		half := support.Size().Scale(footingCore / 2).Add(geom.V(footingReach, footingReach, footingReach))
		probe, err := physics.Box(half.Vec3())
		if err != nil {
			continue
		}
		for _, handle := range w.bodies.physics.Overlap(probe, centre, b.state.Rotation) {
			switch other := w.bodies.of(handle); {
			case other == nil || other == b || !other.fixed || other.role == limb || other.role == sensor:
			case other.rooted && other.assembly != 0: // a cracked wall's pieces stand on its anchored ones
			case other.needsFooting():
				rooted = append(rooted, other)
			default:
				return nil, true
			}
		}
	}
	return rooted, false
}

func (f *footing) hash(to *digest) { to.flags(f.shaken) }

func (*footing) unshare() {}
