package sensor_test

import (
	"slices"
	"testing"

	"github.com/sunder/sunder/physics/internal/rigid"
	"github.com/sunder/sunder/physics/internal/sensor"
	"github.com/sunder/sunder/physics/internal/testworld"
)

func TestABodyIsReportedOnceAsItEntersAndOnceAsItLeaves(t *testing.T) {
	w := testworld.New()
	var s sensor.Set
	s.Connect(&w.Bodies, &w.Broad)
	region := w.Add(rigid.Static, testworld.Ball(1), 0, 0, 0)
	w.Broad.Remove(region)
	region.Sensor = true
	w.Broad.Add(region)
	s.Add(region.ID.Index)
	b := w.Add(rigid.Dynamic, testworld.Ball(0.1), 0, 0, 0)
	var reports []bool
	for _, x := range []float64{-2, -1, 0, 1, 2} {
		b.Centre.X = x
		w.Broad.Place(b)
		s.Sense(&w.Colliders[0], func(_ sensor.Overlap, entered bool) { reports = append(reports, entered) })
	}
	if !slices.Equal(reports, []bool{true, false}) {
		t.Errorf("it reports %v", reports)
	}
}
