package window

import (
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

// helpSection is a heading over rows of a key and what it does.
type helpSection struct {
	heading string
	rows    [][2]string
}

var helpColumns = [2][]helpSection{{
	{"Cut", [][2]string{
		{"Drag", "draw the blade; let go to cut"}, {"Right click", "put the blade away"}, {"Shift", "hold to slow the world"},
		{"0–5", "slicer tier; 0 is auto"}, {"6–8", "character tier: rigid, skinned, bones"},
	}},
	{"Break and shape", [][2]string{
		{"Space", "throw; hold to throw harder"}, {"T", "change what is thrown"}, {"G", "hold to grab; let go to fling"},
		{"E  Q", "hold to dig, or to build"}, {"[ ]", "smaller or larger brush"}, {"Z", "undo a cut, throw or dig"},
		{"Drop a file", "put your own model on the stand"},
	}},
}, {
	{"Look", [][2]string{
		{"Right drag", "orbit"}, {"WASD", "pan; so does a middle drag"}, {"Wheel", "zoom"},
		{"F3", "debug views and frame times"}, {"F12", "save a screenshot"},
	}},
	{"World", [][2]string{
		{"Tab", "next scene"}, {"R", "start the scene again"}, {"P", "pause, or go on"}, {".", "take a single step"},
		{"X", "export the pieces as glTF"}, {"H", "close this help"}, {"Esc", "quit"},
	}},
}}

// help draws all the keys in the middle of the view.
func (h hud) help() {
	const column, capWidth, row, inset, height = 350, 84, 25, 22, 388
	corner := h.size.Sub(mgl32.Vec2{2*column + inset, height}).Mul(0.5)
	h.Panel(corner, mgl32.Vec2{2*column + inset, height}, hudRadius, panelColor.Vec3().Vec4(0.93))
	for i, sections := range helpColumns {
		at := corner.Add(mgl32.Vec2{inset + column*float32(i), inset + 4})
		for _, section := range sections {
			h.Text(at, section.heading, render.Style{Size: 15, Bold: true, Color: accentColor})
			for _, r := range section.rows {
				at[1] += row
				h.Panel(at.Sub(mgl32.Vec2{0, 10}), mgl32.Vec2{capWidth, 20}, 5, chipColor)
				h.Text(at.Add(mgl32.Vec2{(capWidth - h.Measure(r[0], keyStyle)) / 2, 0}), r[0], keyStyle)
				h.Text(at.Add(mgl32.Vec2{capWidth + 10, 0}), r[1], bodyStyle)
			}
			at[1] += row + 10
		}
	}
}

// recentTimes are the milliseconds of the last frames or steps, the oldest first.
type recentTimes [120]float32

func (r *recentTimes) add(d time.Duration) {
	copy(r[:], r[1:])
	r[len(r)-1] = float32(d.Seconds() * 1000)
}

// graphs names the debug view, over the times of frames and steps.
func (h hud) graphs(name string, frames, steps *recentTimes) {
	const bar, tall, section, budget = 2, 36, 62, 1000.0 / scene.Rate
	const width, height = float32(bar * len(recentTimes{})), 38 + 2*section
	left, top := float32(hudMargin+hudPadding), h.size[1]-hudMargin-hudKeysTall-10-height
	h.Panel(mgl32.Vec2{hudMargin, top}, mgl32.Vec2{width + 2*hudPadding, height}, hudRadius, panelColor)
	h.Text(mgl32.Vec2{left, top + 18}, capitalised(name), render.Style{Size: 15, Bold: true, Color: titleStyle.Color})
	graph := func(floor float32, label string, times *recentTimes) {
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

// drawCaption fills the canvas for a film, which has only the scene's labels and a line of text.
func drawCaption(canvas *render.Canvas, frame *scene.Frame, view render.View, text string) {
	scale := min(float32(view.Width)/640, float32(view.Height)/360)
	h := beginHUD(canvas, view, scale)
	h.labels(frame, view, scale)
	h.banner(h.size[1]-hudMargin, text, panelColor.Vec3().Vec4(1))
}
