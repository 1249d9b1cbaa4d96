// Package hud lays out what is written over the scene.
//
// It keeps to the edges of the view, one row deep, and shows a panel only while that has something to say.
package hud

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/input"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

// The measures, in points.
const (
	margin     = 12
	padding    = 12
	spacing    = 6 // between panels
	radius     = 9
	lineHeight = 20
	rowHeight  = 30  // of a panel with one line
	narrowest  = 960 // in a smaller window, everything shrinks
	shortest   = 540
)

var (
	white       = mgl32.Vec4{1, 1, 1, 1}
	panelColor  = mgl32.Vec4{0.05, 0.07, 0.1, 0.72}
	sheetColor  = mgl32.Vec4{0.05, 0.07, 0.1, 0.93}
	chipColor   = mgl32.Vec4{1, 1, 1, 0.15}
	accentColor = mgl32.Vec4{1, 0.76, 0.3, 1}
	alarmColor  = mgl32.Vec4{0.72, 0.1, 0.1, 0.92}
	heldColor   = mgl32.Vec4{0.8, 0.4, 0.05, 0.95}
	slowColor   = mgl32.Vec4{0.08, 0.36, 0.66, 0.85}

	titleStyle   = render.Style{Size: 16, Bold: true, Color: white}
	headingStyle = render.Style{Size: 15, Bold: true, Color: accentColor}
	bodyStyle    = render.Style{Size: 14, Color: mgl32.Vec4{0.88, 0.91, 0.95, 1}}
	noticeStyle  = render.Style{Size: 15, Color: white}
	smallStyle   = render.Style{Size: 13, Color: mgl32.Vec4{0.82, 0.86, 0.9, 1}}
	keyStyle     = render.Style{Size: 12, Bold: true, Color: white}
)

// Overlay is what the window shows of its own, beside the frame.
type Overlay struct {
	Density       float32 // the display's pixels to a point
	Status        string  // a notice, or empty
	Hints         []input.Hint
	Layout        input.Layout
	Help          bool
	Crosshair     bool // the aim is the middle of the view
	Picker        *input.Picker
	Flash         float32 // from 0 to 1
	Frames, Steps RecentTimes
}

// hud lays out one frame.
type hud struct {
	*render.Canvas
	size mgl32.Vec2 // of the view, in points
}

func begin(canvas *render.Canvas, view render.View, scale float32) hud {
	canvas.Begin(view, scale)
	return hud{canvas, mgl32.Vec2{float32(view.Width), float32(view.Height)}.Mul(1 / scale)}
}

// Draw fills the canvas for the window.
func Draw(canvas *render.Canvas, frame *scene.Frame, view render.View, o *Overlay) {
	scale := min(o.Density, float32(view.Width)/narrowest, float32(view.Height)/shortest)
	h := begin(canvas, view, scale)
	if o.Flash > 0.1 {
		h.Panel(mgl32.Vec2{}, h.size, 0, mgl32.Vec4{1, 0.97, 0.9, 0.25 * o.Flash * o.Flash})
	}
	h.hurt(frame.Hurt)
	if o.Picker.Open {
		h.picker(o.Picker, frame.Scene, scale)
		return
	}
	if o.Help { // alone, because any other text would show through it
		h.help(o.Hints)
		return
	}
	h.labels(frame, view, scale)
	corner := h.readouts(frame)
	h.legend(corner[1], frame.Legend)
	h.knobs(h.title(frame, corner[0]-margin-spacing), frame.Knobs, o.Layout)
	h.keyBar(o.Hints)
	if o.Crosshair {
		h.crosshair(frame)
	}
	if frame.Debug != "" {
		h.graphs(frame.Debug, &o.Frames, &o.Steps)
	}
	h.banners(frame, o)
}

// DrawCaption fills the canvas for a film, which has only the scene's labels and a line of text.
func DrawCaption(canvas *render.Canvas, frame *scene.Frame, view render.View, text string) {
	scale := min(float32(view.Width)/640, float32(view.Height)/360)
	h := begin(canvas, view, scale)
	h.labels(frame, view, scale)
	h.banner(h.size[1]-margin, text, panelColor.Vec3().Vec4(1))
}

// title draws the scene's name and hint, and returns where a panel may start below it.
func (h hud) title(frame *scene.Frame, widest float32) float32 {
	name := capitalised(frame.Scene)
	indent := padding + h.Measure(name, titleStyle) + padding
	hint, width := h.wrap(frame.Hint, bodyStyle, widest-indent-padding)
	size := mgl32.Vec2{indent, rowHeight}
	if len(hint) > 0 {
		size = size.Add(mgl32.Vec2{width + padding, lineHeight * float32(len(hint)-1)})
	}
	h.Panel(mgl32.Vec2{margin, margin}, size, radius, panelColor)
	h.Text(mgl32.Vec2{margin + padding, margin + rowHeight/2}, name, titleStyle)
	for i, line := range hint {
		h.Text(mgl32.Vec2{margin + indent, margin + rowHeight/2 + lineHeight*float32(i)}, line, bodyStyle)
	}
	return margin + size[1] + spacing
}

// banners stacks the notices above the bar of keys.
func (h hud) banners(frame *scene.Frame, o *Overlay) {
	bottom := h.size[1] - margin - rowHeight - spacing
	if frame.Armed {
		bottom = h.weapons(bottom, frame.Weapon)
	}
	if frame.Charge > 0 {
		bottom = h.charge(bottom, frame)
	}
	fill := panelColor
	if frame.Alarm {
		fill = alarmColor
	}
	bottom = h.banner(bottom, frame.Notice, fill)
	bottom = h.banner(bottom, o.Status, panelColor)
	if frame.Paused {
		h.banner(bottom, "Paused: "+o.Layout.Marked("P")+" goes on", slowColor)
	}
}

// charge shows how far a throw is wound up, and returns where a banner may end above it.
func (h hud) charge(bottom float32, frame *scene.Frame) float32 {
	const length, thickness = 140, 6
	name := capitalised(frame.Projectile)
	size := mgl32.Vec2{h.Measure(name, smallStyle) + length + 3*padding, rowHeight}
	corner := mgl32.Vec2{(h.size[0] - size[0]) / 2, bottom - rowHeight}
	h.Panel(corner, size, radius, panelColor)
	h.Text(corner.Add(mgl32.Vec2{padding, rowHeight / 2}), name, smallStyle)
	track := corner.Add(mgl32.Vec2{size[0] - padding - length, (rowHeight - thickness) / 2})
	h.Panel(track, mgl32.Vec2{length, thickness}, thickness/2, chipColor)
	h.Panel(track, mgl32.Vec2{thickness + (length-thickness)*frame.Charge, thickness}, thickness/2, accentColor)
	return corner[1] - spacing
}

// banner draws centred text that ends at bottom, and returns where another may end above it.
func (h hud) banner(bottom float32, text string, fill mgl32.Vec4) float32 {
	lines, width := h.wrap(text, noticeStyle, min(h.size[0]-2*(margin+padding), 900))
	if len(lines) == 0 {
		return bottom
	}
	size := mgl32.Vec2{width + 2*padding, lineHeight*float32(len(lines)) + 14}
	top := bottom - size[1]
	h.Panel(mgl32.Vec2{(h.size[0] - size[0]) / 2, top}, size, radius, fill)
	for i, line := range lines {
		h.Text(mgl32.Vec2{(h.size[0] - h.Measure(line, noticeStyle)) / 2, top + 17 + lineHeight*float32(i)}, line, noticeStyle)
	}
	return top - spacing
}

// labels leaves out any that would cover an earlier one, as they do from far off.
func (h hud) labels(frame *scene.Frame, view render.View, scale float32) {
	var drawn []image.Rectangle
	for _, label := range frame.Labels {
		pixel, ahead := view.Project(label.At)
		centre, size := pixel.Mul(1/scale), mgl32.Vec2{h.Measure(label.Text, smallStyle) + 20, 24}
		low, high := centre.Sub(size.Mul(0.5)), centre.Add(size.Mul(0.5))
		box := image.Rect(int(low[0]), int(low[1]), int(high[0]), int(high[1]))
		if ahead && !slices.ContainsFunc(drawn, box.Overlaps) {
			drawn = append(drawn, box)
			h.label(centre, size, label.Text)
		}
	}
}

func (h hud) label(centre, size mgl32.Vec2, text string) {
	h.Panel(centre.Sub(size.Mul(0.5)), size, 12, panelColor)
	h.Text(mgl32.Vec2{centre[0] - size[0]/2 + 10, centre[1]}, text, render.Style{Size: smallStyle.Size, Color: titleStyle.Color})
}
