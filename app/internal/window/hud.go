package window

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
	"github.com/sunder/sunder/slicer"
)

// The HUD's measures, in points.
const (
	hudMargin    = 14
	hudPadding   = 14
	hudRadius    = 10
	hudLine      = 20
	hudKeysTall  = 32
	hudNarrowest = 800 // in a smaller window, everything shrinks
	hudShortest  = 450
)

var (
	panelColor  = mgl32.Vec4{0.05, 0.07, 0.1, 0.72}
	chipColor   = mgl32.Vec4{1, 1, 1, 0.15}
	accentColor = mgl32.Vec4{1, 0.76, 0.3, 1}
	alarmColor  = mgl32.Vec4{0.72, 0.1, 0.1, 0.92}
	slowColor   = mgl32.Vec4{0.08, 0.36, 0.66, 0.85}

	titleStyle  = render.Style{Size: 19, Bold: true, Color: mgl32.Vec4{1, 1, 1, 1}}
	bodyStyle   = render.Style{Size: 14, Color: mgl32.Vec4{0.88, 0.91, 0.95, 1}}
	noticeStyle = render.Style{Size: 15, Color: mgl32.Vec4{1, 1, 1, 1}}
	smallStyle  = render.Style{Size: 13, Color: mgl32.Vec4{0.82, 0.86, 0.9, 1}}
	keyStyle    = render.Style{Size: 12, Bold: true, Color: mgl32.Vec4{1, 1, 1, 1}}
)

// hud lays out what is written over one frame.
type hud struct {
	*render.Canvas
	size mgl32.Vec2 // of the view, in points
}

// overlay is what the window shows of its own, beside the frame.
type overlay struct {
	status        string // a notice, or empty
	help, replay  bool
	frames, steps recentTimes
}

func beginHUD(canvas *render.Canvas, view render.View, scale float32) hud {
	canvas.Begin(view, scale)
	return hud{canvas, mgl32.Vec2{float32(view.Width), float32(view.Height)}.Mul(1 / scale)}
}

// drawHUD fills the canvas. Density is the display's pixels to a point.
func drawHUD(canvas *render.Canvas, frame *scene.Frame, view render.View, density float32, o *overlay) {
	scale := min(density, float32(view.Width)/hudNarrowest, float32(view.Height)/hudShortest)
	h := beginHUD(canvas, view, scale)
	if o.help { // alone, because any other text would show through it
		h.help()
		return
	}
	h.labels(frame, view, scale)
	right := h.size[0]
	if !frame.Planar {
		right = h.tiers(frame)
	}
	top := h.title(frame, right-2*hudMargin) + 8
	h.knobs(top, frame.Knobs)
	h.legend(frame.Legend)
	if o.replay {
		h.keys(replayBindings)
	} else {
		h.keys(bindingsFor(frame))
	}
	if frame.Debug != "" {
		h.graphs(frame.Debug, &o.frames, &o.steps)
	}

	bottom := h.size[1] - hudMargin - hudKeysTall - 10
	if frame.Alarm {
		bottom = h.banner(bottom, frame.Notice, alarmColor)
	} else {
		bottom = h.banner(bottom, frame.Notice, panelColor)
	}
	bottom = h.banner(bottom, o.status, panelColor)
	if frame.Paused {
		h.banner(bottom, "Paused: P goes on", slowColor)
	}
}

// title draws the scene's name and hint, and returns its bottom edge.
func (h hud) title(frame *scene.Frame, widest float32) float32 {
	name := capitalised(frame.Scene)
	hint, width := h.wrap(frame.Hint, bodyStyle, min(widest, 560)-2*hudPadding)
	width = max(width, h.Measure(name, titleStyle))
	h.Panel(mgl32.Vec2{hudMargin, hudMargin}, mgl32.Vec2{width + 2*hudPadding, 46 + hudLine*float32(len(hint))}, hudRadius, panelColor)
	h.Text(mgl32.Vec2{hudMargin + hudPadding, hudMargin + 22}, name, titleStyle)
	for i, line := range hint {
		h.Text(mgl32.Vec2{hudMargin + hudPadding, hudMargin + 46 + hudLine*float32(i)}, line, bodyStyle)
	}
	return hudMargin + 46 + hudLine*float32(len(hint))
}

// knobs lists the scene's own keys, one to a row.
func (h hud) knobs(top float32, knobs []scene.KnobKeys) {
	const row, capPadding, afterCap = 26, 6, 10
	if len(knobs) == 0 {
		return
	}
	var capWidth, labelWidth float32
	for _, knob := range knobs {
		capWidth = max(capWidth, h.Measure(knob.Keys, keyStyle)+2*capPadding)
		labelWidth = max(labelWidth, h.Measure(knob.Label, bodyStyle))
	}
	size := mgl32.Vec2{capWidth + afterCap + labelWidth + 2*hudPadding, row*float32(len(knobs)) + 12}
	h.Panel(mgl32.Vec2{hudMargin, top}, size, hudRadius, panelColor)
	for i, knob := range knobs {
		left, middle := float32(hudMargin+hudPadding), top+6+row*(float32(i)+0.5)
		h.Panel(mgl32.Vec2{left, middle - 10}, mgl32.Vec2{capWidth, 20}, 5, chipColor)
		h.Text(mgl32.Vec2{left + (capWidth-h.Measure(knob.Keys, keyStyle))/2, middle}, knob.Keys, keyStyle)
		h.Text(mgl32.Vec2{left + capWidth + afterCap, middle}, knob.Label, bodyStyle)
	}
}

// legend lists a debug view's colours at the right, below the tiers.
func (h hud) legend(swatches []scene.Swatch) {
	const top, row, dot, afterDot, gamma = hudMargin + 136, 22, 12, 8, 2.2
	if len(swatches) == 0 {
		return
	}
	var width float32
	for _, s := range swatches {
		width = max(width, dot+afterDot+h.Measure(s.Text, smallStyle))
	}
	left := h.size[0] - hudMargin - hudPadding - width
	h.Panel(mgl32.Vec2{left - hudPadding, top}, mgl32.Vec2{width + 2*hudPadding, row*float32(len(swatches)) + 12}, hudRadius, panelColor)
	for i, s := range swatches {
		for c := range 3 { // the canvas takes sRGB
			s.Color[c] = float32(math.Pow(float64(s.Color[c]), 1/gamma))
		}
		middle := top + 6 + row*(float32(i)+0.5)
		h.Panel(mgl32.Vec2{left, middle - dot/2}, mgl32.Vec2{dot, dot}, dot/2, s.Color)
		h.Text(mgl32.Vec2{left + dot + afterDot, middle}, s.Text, smallStyle)
	}
}

// tiers draws the chips, the chosen tier's name, the last cut's time and the throw. It returns its left edge.
func (h hud) tiers(frame *scene.Frame) float32 {
	const chip, gap, count = 23, 3, int(slicer.BonesFirst) + 1
	const width = float32(count*(chip+gap) - gap)
	right := h.size[0] - hudMargin - hudPadding
	left := right - width
	h.Panel(mgl32.Vec2{left - hudPadding, hudMargin}, mgl32.Vec2{width + 2*hudPadding, 128}, hudRadius, panelColor)
	for tier := range count {
		fill, style := chipColor, render.Style{Size: 14, Bold: true, Color: bodyStyle.Color}
		if slicer.Tier(tier) == frame.Tier {
			fill, style.Color = accentColor, panelColor.Vec3().Vec4(1)
		}
		x, digit := left+float32(tier*(chip+gap)), strconv.Itoa(tier)
		h.Panel(mgl32.Vec2{x, hudMargin + 12}, mgl32.Vec2{chip, 26}, 7, fill)
		h.Text(mgl32.Vec2{x + (chip-h.Measure(digit, style))/2, hudMargin + 25}, digit, style)
	}
	row := func(y float32, name, value string, color mgl32.Vec4) {
		style := render.Style{Size: 14, Bold: true, Color: color}
		h.Text(mgl32.Vec2{left, hudMargin + y}, name, smallStyle)
		h.Text(mgl32.Vec2{right - h.Measure(value, style), hudMargin + y}, value, style)
	}
	row(56, "Tier", frame.Tier.String(), accentColor)
	row(77, "Last cut", cutTime(frame.LastCut), titleStyle.Color)
	row(98, "Throwing", frame.Projectile, titleStyle.Color)
	h.Panel(mgl32.Vec2{left, hudMargin + 112}, mgl32.Vec2{width, 6}, 3, chipColor)
	if frame.Charge > 0 {
		h.Panel(mgl32.Vec2{left, hudMargin + 112}, mgl32.Vec2{6 + (width-6)*frame.Charge, 6}, 3, accentColor)
	}
	return left - hudPadding
}

// keys draws as many of the bindings as fit on one line.
func (h hud) keys(bindings []binding) {
	const inset, capPadding, afterCap, between = 8, 6, 6, 14
	width, shown := float32(2*inset+4-between), 0
	for _, b := range bindings {
		entry := h.Measure(b.label, keyStyle) + 2*capPadding + afterCap + h.Measure(b.does, smallStyle) + between
		if width+entry > h.size[0]-2*hudMargin {
			break
		}
		width, shown = width+entry, shown+1
	}
	x, middle := (h.size[0]-width)/2, h.size[1]-hudMargin-hudKeysTall/2
	h.Panel(mgl32.Vec2{x, middle - hudKeysTall/2}, mgl32.Vec2{width, hudKeysTall}, hudRadius, panelColor)
	x += inset
	for _, b := range bindings[:shown] {
		capWidth := h.Text(mgl32.Vec2{x + capPadding, middle}, b.label, keyStyle) + 2*capPadding
		h.Panel(mgl32.Vec2{x, middle - 10}, mgl32.Vec2{capWidth, 20}, 5, chipColor)
		x += capWidth + afterCap
		x += h.Text(mgl32.Vec2{x, middle}, b.does, smallStyle) + between
	}
}

// banner draws centred text that ends at bottom, and returns where another may end above it.
func (h hud) banner(bottom float32, text string, fill mgl32.Vec4) float32 {
	lines, width := h.wrap(text, noticeStyle, min(h.size[0]-2*(hudMargin+hudPadding), 900))
	if len(lines) == 0 {
		return bottom
	}
	size := mgl32.Vec2{width + 2*hudPadding, hudLine*float32(len(lines)) + 14}
	top := bottom - size[1]
	h.Panel(mgl32.Vec2{(h.size[0] - size[0]) / 2, top}, size, hudRadius, fill)
	for i, line := range lines {
		h.Text(mgl32.Vec2{(h.size[0] - h.Measure(line, noticeStyle)) / 2, top + 17 + hudLine*float32(i)}, line, noticeStyle)
	}
	return top - 8
}

func (h hud) labels(frame *scene.Frame, view render.View, scale float32) {
	for _, label := range frame.Labels {
		if pixel, ahead := view.Project(label.At); ahead {
			h.label(pixel.Mul(1/scale), label.Text)
		}
	}
}

func (h hud) label(centre mgl32.Vec2, text string) {
	size := mgl32.Vec2{h.Measure(text, smallStyle) + 20, 24}
	h.Panel(centre.Sub(size.Mul(0.5)), size, 12, panelColor)
	h.Text(mgl32.Vec2{centre[0] - size[0]/2 + 10, centre[1]}, text, render.Style{Size: smallStyle.Size, Color: titleStyle.Color})
}

// wrap breaks text into a few lines no wider than limit, and returns the widest one's width.
func (h hud) wrap(text string, style render.Style, limit float32) (lines []string, width float32) {
	const mostLines = 4
	rest := []rune(strings.Join(strings.Fields(text), " "))
	for len(rest) > 0 && len(lines) < mostLines {
		end := h.lineEnd(rest, style, limit)
		line := string(rest[:end])
		if rest = rest[end:]; len(rest) > 0 && rest[0] == ' ' {
			rest = rest[1:]
		}
		if len(rest) > 0 && len(lines) == mostLines-1 {
			line += "…"
		}
		lines, width = append(lines, line), max(width, h.Measure(line, style))
	}
	return lines, width
}

// lineEnd returns how much of text goes on one line. A word too long for it, such as a path, is split.
func (h hud) lineEnd(text []rune, style render.Style, limit float32) int {
	width := float32(0)
	for end, char := range text {
		if width += h.Measure(string(char), style); width <= limit {
			continue
		}
		for space, earlier := range slices.Backward(text[:end+1]) {
			if earlier == ' ' && space > 0 {
				return space
			}
		}
		return max(end, 1)
	}
	return len(text)
}

func cutTime(d time.Duration) string {
	switch {
	case d <= 0:
		return "–"
	case d < time.Millisecond:
		return fmt.Sprintf("%d µs", d.Microseconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}

func capitalised(text string) string {
	chars := []rune(text)
	if len(chars) > 0 {
		chars[0] = unicode.ToUpper(chars[0])
	}
	return string(chars)
}
