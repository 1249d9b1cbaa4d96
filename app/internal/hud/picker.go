package hud

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/input"
	"github.com/sunder/sunder/scene"
)

// picker lists the scenes with a line on each, and tells the picker where its rows are.
func (h hud) picker(p *input.Picker, present string, scale float32) {
	const row, heading, footing, inset, capWidth, summaryIndent = 36, 48, 40, 10, 24, 130
	names := scene.Names()
	var widest float32
	for _, name := range names {
		widest = max(widest, h.Measure(scene.Summary(name), bodyStyle))
	}
	rows := mgl32.Vec2{summaryIndent + widest + padding, row * float32(len(names))}
	size := rows.Add(mgl32.Vec2{2 * inset, heading + footing})
	corner := h.size.Sub(size).Mul(0.5)
	first := corner.Add(mgl32.Vec2{inset, heading})
	p.Corner = first.Mul(scale)
	p.Size = rows.Mul(scale)

	h.Panel(corner, size, radius, sheetColor)
	h.Text(corner.Add(mgl32.Vec2{inset + padding, heading / 2}), "Scenes", headingStyle)
	h.Panel(first.Add(mgl32.Vec2{0, row * float32(p.Row)}), mgl32.Vec2{rows[0], row}, radius, slowColor)
	for i, name := range names {
		at, style := first.Add(mgl32.Vec2{0, row * (float32(i) + 0.5)}), titleStyle
		if name == present {
			style.Color = accentColor
		}
		h.key(at.Add(mgl32.Vec2{padding, 0}), capWidth, strconv.Itoa((i+1)%10), capitalised(name), style)
		h.Text(at.Add(mgl32.Vec2{summaryIndent, 0}), scene.Summary(name), bodyStyle)
	}
	h.Text(first.Add(mgl32.Vec2{padding, rows[1] + footing/2}), "Click, press a number, or use the arrows and Enter. Esc goes back.", smallStyle)
}
