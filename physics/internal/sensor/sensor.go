// Package sensor follows which bodies overlap each sensor.
package sensor

import (
	"cmp"
	"slices"

	"github.com/sunder/sunder/internal/numeric/sets"
	"github.com/sunder/sunder/physics/internal/broad"
	"github.com/sunder/sunder/physics/internal/collide"
	"github.com/sunder/sunder/physics/internal/pool"
	"github.com/sunder/sunder/physics/internal/rigid"
)

// Overlap is a part of a body that is in a sensor.
type Overlap struct {
	Sensor, Body pool.ID
	Part         int32
}

// Set is the sensors of a world.
type Set struct {
	Sensors []int32   `state:"derived"`
	inside  []Overlap // those that the last step ended with, in order
	before  []Overlap `state:"scratch"`

	bodies *rigid.Set   `state:"scratch"`
	broad  *broad.Phase `state:"scratch"`
}

// Connect gives the set the bodies that it senses.
func (s *Set) Connect(bodies *rigid.Set, proxies *broad.Phase) { s.bodies, s.broad = bodies, proxies }

// Add makes a body one of the set.
func (s *Set) Add(index int32) { s.Sensors = append(s.Sensors, index) }

// Remove takes a body out of the set. The next step reports that all have left it.
func (s *Set) Remove(index int32) {
	s.Sensors = slices.DeleteFunc(s.Sensors, func(other int32) bool { return other == index })
}

func compareOverlaps(x, y Overlap) int {
	return cmp.Or(compareBodies(x, y), cmp.Compare(x.Part, y.Part))
}

func compareBodies(x, y Overlap) int {
	return cmp.Or(cmp.Compare(x.Sensor.Index, y.Sensor.Index), cmp.Compare(x.Sensor.Generation, y.Sensor.Generation),
		cmp.Compare(x.Body.Index, y.Body.Index), cmp.Compare(x.Body.Generation, y.Body.Generation))
}

// Sense reports the bodies that have left since it last ran, and then those that have entered.
func (s *Set) Sense(k *collide.Collider, report func(o Overlap, entered bool)) {
	s.before, s.inside = s.inside, s.before[:0]
	for _, index := range s.Sensors {
		s.findInside(k, s.bodies.At(index))
	}
	slices.SortFunc(s.inside, compareOverlaps)
	s.inside = slices.Compact(s.inside)
	s.reportChanges(compareBodies, report)
}

// ReportParts repeats what [Set.Sense] has just reported, part by part.
func (s *Set) ReportParts(report func(o Overlap, entered bool)) {
	s.reportChanges(compareOverlaps, report)
}

// Inside returns the overlaps that the last step ended with.
func (s *Set) Inside() []Overlap { return s.inside }

func (s *Set) reportChanges(compare func(x, y Overlap) int, report func(o Overlap, entered bool)) {
	sets.Missing(s.before, s.inside, compare, func(o Overlap) { report(o, false) })
	sets.Missing(s.inside, s.before, compare, func(o Overlap) { report(o, true) })
}

func (s *Set) findInside(k *collide.Collider, sensor *rigid.Body) {
	for _, index := range sensor.Proxies {
		own := s.broad.At(index)
		reach := own.Tight.Padded(sensor.Stillness())
		var last Overlap
		visit := func(item int32) bool {
			p := s.broad.At(item)
			b := s.bodies.At(p.Body)
			o := Overlap{sensor.ID, b.ID, p.Part.Source}
			if o != last && sensor.FilterOf(own.Part).Meets(b.FilterOf(p.Part)) && k.Overlaps(sensor, b, own.Part, p.Part) {
				s.inside, last = append(s.inside, o), o
			}
			return true
		}
		s.broad.Moving.Overlapping(reach, visit)
		if sensor.Kind != rigid.Static {
			s.broad.Static.Overlapping(reach, visit)
		}
	}
}

// Restore lists the sensors among bodies that have been read from a save.
func (s *Set) Restore() {
	s.Sensors = nil
	for index := range int32(len(s.bodies.All.Items)) {
		if s.bodies.At(index).Sensor {
			s.Add(index)
		}
	}
}
