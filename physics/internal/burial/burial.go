// Package burial brings out the bodies that have turned up behind a surface, as when terrain
// is raised over them. Contacts lift those that are just behind it, and those that are deeper are moved.
package burial

import (
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/contact"
	"github.com/sunder/sunder/physics/internal/query"
	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/shape"
	"github.com/sunder/sunder/physics/internal/simd"
	"github.com/sunder/sunder/physics/internal/tuning"
)

// System knows when bodies may have been buried.
type System struct {
	newGround bool // a surface has been put in place since the last step

	bodies   *rigid.Set     `state:"scratch"`
	broad    *broad.Phase   `state:"scratch"`
	contacts *contact.Graph `state:"scratch"`
}

// Connect gives the system the bodies that it looks after.
func (s *System) Connect(bodies *rigid.Set, proxies *broad.Phase, contacts *contact.Graph) {
	s.bodies, s.broad, s.contacts = bodies, proxies, contacts
}

// FindBuried gives a way out to the parts of a range of the awake bodies that are just behind a surface.
func (s *System) FindBuried(_, from, to int) {
	for _, index := range s.bodies.Awake[from:to] {
		b := s.bodies.At(index)
		for _, id := range b.Proxies {
			if p := s.broad.At(id); p.MayBeBuried && p.Surfaces > 0 {
				p.MayBeBuried = s.findExit(p, b.ToWorld(p.Part.Centre))
			}
		}
	}
}

// findExit reports whether a part's centre is behind the nearest triangle, and if so tells that contact.
func (s *System) findExit(p *broad.Proxy, centre geom.Vec) bool {
	var nearest *contact.Contact
	search := shape.ExitSearch{Distance: tuning.BurialDepth}
	for _, id := range p.Contacts {
		c := s.contacts.At(id)
		if !c.OnSurface {
			continue
		}
		c.Exit, c.Slack = geom.Plane{}, 0
		if search.Try(s.broad.At(c.Proxies[0]).Part.Surface, s.bodies.At(c.Bodies[0]).ToLocal(centre)) {
			nearest = c
		}
	}
	if search.Buried() {
		nearest.Exit = search.Exit
	}
	return search.Buried()
}

// NoteCovered marks the bodies that are awake under a surface that has just been put in place.
func (s *System) NoteCovered(ground *rigid.Body) {
	if !ground.Shape.IsSurface() || ground.Disabled {
		return
	}
	s.newGround = true
	s.broad.Moving.Overlapping(s.broad.At(ground.Proxies[0]).Tight.Swept(s.bodies.Gravity.Unit().Scale(tuning.MaxBurial)), func(item int32) bool {
		if b := s.bodies.At(s.broad.At(item).Body); b.Awake() {
			s.bodies.Odometers[b.ID.Index].Covered = true
		}
		return true
	})
}

// NoteAdded marks a new body as covered if a surface may be over it.
// One that is moving may be meant to come through from behind.
func (s *System) NoteAdded(b *rigid.Body) {
	if b.Kind != rigid.Dynamic || b.Sensor || b.Velocity != (geom.Vec{}) {
		return
	}
	open := s.broad.Static.Overlapping(geom.BoxOf(b.Centre).Swept(s.bodies.Gravity.Unit().Scale(-tuning.MaxBurial)), func(item int32) bool {
		return s.broad.At(item).Part.Surface == nil
	})
	if !open {
		s.bodies.Odometers[b.ID.Index].Covered, s.newGround = true, true
	}
}

// Unearth moves the bodies that new ground has buried deeply up to where contacts can lift them.
// A surface may be a mere sheet, so being behind one is not enough: a body must
// also have lost the ground that it was on, or have nothing at all below it. Placed is told of each.
func (s *System) Unearth(placed func(*rigid.Body)) {
	for _, index := range s.bodies.Awake {
		d := &s.bodies.Odometers[index]
		undermined, covered := d.Undermined, d.Covered
		d.Undermined, d.Covered = false, false
		if !s.newGround || !undermined && !covered {
			continue
		}
		b := s.bodies.At(index)
		if b.Kind != rigid.Dynamic || !undermined && s.hasFloor(b) {
			continue
		}
		if way, ok := s.wayOut(b); ok {
			b.Centre = b.Centre.Add(way.Mul(b.Locked.Free(rigid.AlongX)))
			b.Stop()
			placed(b)
		}
	}
	s.newGround = false
}

func (s *System) hasFloor(b *rigid.Body) (found bool) {
	down := s.bodies.Gravity.Unit()
	s.broad.Static.Along(b.Centre, down, tuning.MaxCoordinate, func(item int32) float64 {
		q := s.broad.At(item)
		if ground := s.bodies.At(q.Body); !found && b.Filter.Meets(ground.FilterOf(q.Part)) {
			_, _, found = q.Part.Hit(ground.ToLocal(b.Centre), ground.Axes.ApplyTransposed(down), tuning.MaxCoordinate)
		}
		return float64(simd.Bit(!found)) * tuning.MaxCoordinate
	})
	return found || down == geom.Vec{}
}

// wayOut returns the move that brings a body nearly to the surface, if all of its parts are deeply buried.
func (s *System) wayOut(b *rigid.Body) (way geom.Vec, ok bool) {
	const shallow = tuning.BurialDepth / 2
	least := tuning.Unlimited
	for i := range b.Shape.Parts {
		search, ground := query.Space{Bodies: s.bodies, Broad: s.broad}.NearestSurface(b.FilterOf(&b.Shape.Parts[i]), b.ToWorld(b.Shape.Parts[i].Centre))
		if !search.Buried() || search.Distance <= shallow {
			return geom.Vec{}, false
		}
		if search.Distance < least {
			least, way = search.Distance, ground.Axes.Apply(search.Exit.Normal).Scale(search.Distance-shallow)
		}
	}
	return way, true
}
