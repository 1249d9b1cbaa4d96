package physics

import (
	"cmp"
	"slices"
)

// Crossing is a body that began or ceased to overlap a sensor.
type Crossing struct {
	Sensor, Body BodyID
	Entered      bool // or else it left
}

type sensing struct {
	sensors   []int32
	inside    []Crossing // the overlaps that the last step ended with, in order
	before    []Crossing `state:"scratch"`
	crossings []Crossing
}

// Crossings returns how the overlaps that the last step ended with differ from those of the step before.
// So a body also leaves by being removed, disabled or filtered out, or when its sensor is, and an ID may be stale.
// The slice is the world's, and holds until the next step.
func (w *World) Crossings() []Crossing { return w.crossings }

func compareCrossings(x, y Crossing) int {
	return cmp.Or(cmp.Compare(x.Sensor.index, y.Sensor.index), cmp.Compare(x.Sensor.generation, y.Sensor.generation),
		cmp.Compare(x.Body.index, y.Body.index), cmp.Compare(x.Body.generation, y.Body.generation))
}

// sense finds the step's crossings: first those that left, and then those that entered.
func (w *World) sense() {
	w.before, w.inside = w.inside, w.before[:0]
	for _, index := range w.sensors {
		w.findInside(w.bodies.at(index))
	}
	slices.SortFunc(w.inside, compareCrossings)
	w.inside = slices.Compact(w.inside)
	w.reportMissing(w.before, w.inside, false)
	w.reportMissing(w.inside, w.before, true)
}

func (w *World) findInside(sensor *body) {
	k := &w.crew.workers[0].scratch
	for _, index := range sensor.proxies {
		own := w.proxies.at(index)
		reach := own.tight.Padded(sensor.stillness())
		var last *body
		visit := func(item int32) bool {
			p := w.proxies.at(item)
			if b := w.bodies.at(p.body); b != last && sensor.filter.Meets(b.filter) && k.overlaps(sensor, b, own.part, p.part) {
				w.inside, last = append(w.inside, Crossing{Sensor: sensor.id, Body: b.id}), b
			}
			return true
		}
		w.moving.Overlapping(reach, visit)
		if sensor.kind != Static {
			w.static.Overlapping(reach, visit)
		}
	}
}

// reportMissing reports the overlaps of one sorted list that another lacks.
func (w *World) reportMissing(these, from []Crossing, entered bool) {
	for _, c := range these {
		for len(from) > 0 && compareCrossings(from[0], c) < 0 {
			from = from[1:]
		}
		if len(from) == 0 || from[0] != c {
			c.Entered = entered
			w.crossings = append(w.crossings, c)
		}
	}
}
