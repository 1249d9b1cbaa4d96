package hud

import (
	"fmt"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/slicer"
)

// readout is a named figure.
type readout struct{ name, value string }

// readouts stacks the figures that apply at the top right, and returns the lower left corner of the stack.
func (h hud) readouts(frame *scene.Frame) mgl32.Vec2 {
	var shown []readout
	for _, counter := range frame.Counters {
		shown = append(shown, readout{capitalised(counter.Name), strconv.Itoa(counter.Value)})
	}
	switch {
	case frame.Tier != slicer.Auto && !frame.Planar:
		shown = append(shown, readout{fmt.Sprintf("Tier %d", frame.Tier), frame.Tier.String()})
	case frame.Tiers:
		shown = append(shown, readout{"Tier", "automatic"})
	}
	if frame.LastCut > 0 && (len(frame.Counters) == 0 || frame.Debug != "") {
		shown = append(shown, readout{"Last cut", cutTime(frame.LastCut)})
	}
	corner := mgl32.Vec2{h.size[0] - margin, margin}
	for _, r := range shown {
		indent := padding + h.Measure(r.name, smallStyle) + 8
		width := indent + h.Measure(r.value, headingStyle) + padding
		left, middle := h.size[0]-margin-width, corner[1]+rowHeight/2
		h.Panel(mgl32.Vec2{left, corner[1]}, mgl32.Vec2{width, rowHeight}, radius, panelColor)
		h.Text(mgl32.Vec2{left + padding, middle}, r.name, smallStyle)
		h.Text(mgl32.Vec2{left + indent, middle}, r.value, headingStyle)
		corner = mgl32.Vec2{min(corner[0], left), corner[1] + rowHeight + spacing}
	}
	return corner
}
