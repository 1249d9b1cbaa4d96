package mover

import "github.com/sunder/sunder/internal/numeric/geom"

// Paths returns a box for each mover that holds it all through a step.
func (s *System) Paths(dt float32) (boxes []geom.Box) {
	for i := range s.all {
		m := &s.all[i]
		low, high := m.Capsule.Bounds()
		box := geom.BoxOf(geom.From(low), geom.From(high)).Padded(float64(m.Capsule.StepHeight))
		boxes = append(boxes, box.Swept(geom.From(m.Wanted).Scale(float64(dt))).Swept(geom.From(m.Capsule.Velocity).Scale(float64(dt))))
	}
	return boxes
}
