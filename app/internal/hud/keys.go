package hud

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/input"
	"github.com/sunder/sunder/render"
	"github.com/sunder/sunder/scene"
)

// The measures of a key's cap, in points.
const (
	capHeight  = 20
	capPadding = 6
	afterCap   = 7
	keyRow     = 25 // from one cap to the one below
)

func (h hud) capWidth(keys string) float32 { return h.Measure(keys, keyStyle) + 2*capPadding }

// key draws a cap whose left edge has its middle at a point, and what the key does beside it.
func (h hud) key(at mgl32.Vec2, width float32, keys, does string, style render.Style) {
	h.Panel(at.Sub(mgl32.Vec2{0, capHeight / 2}), mgl32.Vec2{width, capHeight}, 5, chipColor)
	h.Text(at.Add(mgl32.Vec2{(width - h.Measure(keys, keyStyle)) / 2, 0}), keys, keyStyle)
	h.Text(at.Add(mgl32.Vec2{width + afterCap, 0}), does, style)
}

// keyBar draws as many of the brief hints as fit on one line.
func (h hud) keyBar(hints []input.Hint) {
	const inset, between = 5, 13
	widthOf := func(hint input.Hint) float32 {
		return h.capWidth(hint.Keys) + afterCap + h.Measure(hint.Brief, smallStyle) + between
	}
	var shown []input.Hint
	width := float32(inset)
	for _, hint := range hints {
		if hint.Brief != "" && width+widthOf(hint) <= h.size[0]-2*margin {
			shown = append(shown, hint)
			width += widthOf(hint)
		}
	}
	corner := mgl32.Vec2{(h.size[0] - width) / 2, h.size[1] - margin - rowHeight}
	h.Panel(corner, mgl32.Vec2{width, rowHeight}, radius, panelColor)
	at := corner.Add(mgl32.Vec2{inset, rowHeight / 2})
	for _, hint := range shown {
		h.key(at, h.capWidth(hint.Keys), hint.Keys, hint.Brief, smallStyle)
		at[0] += widthOf(hint)
	}
}

// knobs lists the scene's own keys, one to a row.
func (h hud) knobs(top float32, knobs []scene.KnobKeys, layout input.Layout) {
	const inset = 5
	if len(knobs) == 0 {
		return
	}
	var capWidth, labelWidth float32
	for _, knob := range knobs {
		capWidth = max(capWidth, h.capWidth(layout.Marked(knob.Keys)))
		labelWidth = max(labelWidth, h.Measure(knob.Label, smallStyle))
	}
	size := mgl32.Vec2{inset + capWidth + afterCap + labelWidth + padding, rowHeight + keyRow*float32(len(knobs)-1)}
	h.Panel(mgl32.Vec2{margin, top}, size, radius, panelColor)
	for i, knob := range knobs {
		h.key(mgl32.Vec2{margin + inset, top + rowHeight/2 + keyRow*float32(i)}, capWidth, layout.Marked(knob.Keys), knob.Label, smallStyle)
	}
}

// help draws all the hints in the middle of the view, under their headings.
func (h hud) help(hints []input.Hint) {
	const columnWidth, capWidth, inset = 350, 84, 22
	var columns [2][]input.Hint // a row with no keys is a heading, or a gap
	for i, heading := range input.Groups() {
		rows := slices.DeleteFunc(slices.Clone(hints), func(hint input.Hint) bool { return hint.Group != heading })
		if len(rows) > 0 {
			columns[i/2] = slices.Concat(columns[i/2], []input.Hint{{Group: heading}}, rows, []input.Hint{{}})
		}
	}
	size := mgl32.Vec2{2*columnWidth + inset, keyRow*float32(max(len(columns[0]), len(columns[1]))) + 4}
	corner := h.size.Sub(size).Mul(0.5)
	h.Panel(corner, size, radius, sheetColor)
	for i, column := range columns {
		for row, hint := range column {
			at := corner.Add(mgl32.Vec2{inset + columnWidth*float32(i), keyRow * float32(row+1)})
			if hint.Keys == "" {
				h.Text(at, hint.Group, headingStyle)
			} else {
				h.key(at, capWidth, hint.Keys, hint.Full, bodyStyle)
			}
		}
	}
}
