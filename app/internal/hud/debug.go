package hud

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

// RecentTimes are the milliseconds of the last frames or steps, the oldest first.
type RecentTimes [120]float32

// Add drops the oldest time for a new one.
func (r *RecentTimes) Add(d time.Duration) {
	copy(r[:], r[1:])
	r[len(r)-1] = float32(d.Seconds() * 1000)
}

// graphs names the debug view, over the times of frames and steps.
func (h hud) graphs(name string, frames, steps *RecentTimes) {
	const bar, tall, section, budget = 2, 36, 62, 1000.0 / scene.Rate
	const width, height = float32(bar * len(RecentTimes{})), 38 + 2*section
	left, top := float32(margin+padding), h.size[1]-margin-rowHeight-10-height
	h.Panel(mgl32.Vec2{margin, top}, mgl32.Vec2{width + 2*padding, height}, radius, panelColor)
	h.Text(mgl32.Vec2{left, top + 18}, capitalised(name), render.Style{Size: 15, Bold: true, Color: titleStyle.Color})
	graph := func(floor float32, label string, times *RecentTimes) {
		worst := slices.Max(times[:])
		scale := tall / max(worst, 1.5*budget)
		h.Text(mgl32.Vec2{left, floor - tall - 11}, fmt.Sprintf("%s %.1f ms, at worst %.1f", label, times[len(times)-1], worst), smallStyle)
		for i, ms := range times {
			color := mgl32.Vec4{0.4, 0.85, 0.5, 1}
			if ms > 1.1*budget {
				color = accentColor
			}
			h.Panel(mgl32.Vec2{left + bar*float32(i), floor - ms*scale}, mgl32.Vec2{bar, ms * scale}, 0, color)
		}
		h.Panel(mgl32.Vec2{left, floor - budget*scale}, mgl32.Vec2{width, 1}, 0, mgl32.Vec4{1, 1, 1, 0.6})
	}
	graph(top+26+section, "Frame", frames)
	graph(top+26+2*section, "Step", steps)
}

// legend lists a debug view's colours at the right.
func (h hud) legend(top float32, swatches []scene.Swatch) {
	const row, dot, afterDot, gamma = 22, 12, 8, 2.2
	if len(swatches) == 0 {
		return
	}
	var width float32
	for _, s := range swatches {
		width = max(width, dot+afterDot+h.Measure(s.Text, smallStyle))
	}
	left := h.size[0] - margin - padding - width
	h.Panel(mgl32.Vec2{left - padding, top}, mgl32.Vec2{width + 2*padding, row*float32(len(swatches)) + 12}, radius, panelColor)
	for i, s := range swatches {
		for c := range 3 { // the canvas takes sRGB
			s.Color[c] = float32(math.Pow(float64(s.Color[c]), 1/gamma))
		}
		middle := top + 6 + row*(float32(i)+0.5)
		h.Panel(mgl32.Vec2{left, middle - dot/2}, mgl32.Vec2{dot, dot}, dot/2, s.Color)
		h.Text(mgl32.Vec2{left + dot + afterDot, middle}, s.Text, smallStyle)
	}
}
