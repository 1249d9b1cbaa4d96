package hud

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/app/internal/input"
	"github.com/sunder/sunder/scene"
)

// weapons draws a row of them with their keys, and returns where a banner may end above it.
func (h hud) weapons(bottom float32, held scene.Weapon) float32 {
	const inset, capWidth = 5, 20
	widthOf := func(w scene.Weapon) float32 {
		return inset + capWidth + afterCap + h.Measure(capitalised(w.String()), smallStyle) + padding
	}
	var width float32
	for w := range scene.Weapons {
		width += widthOf(w)
	}
	at := mgl32.Vec2{(h.size[0] - width) / 2, bottom - rowHeight}
	h.Panel(at, mgl32.Vec2{width, rowHeight}, radius, panelColor)
	for slot := range scene.Weapons {
		w, style := (slot+1)%scene.Weapons, smallStyle
		if w == held {
			h.Panel(at, mgl32.Vec2{widthOf(w), rowHeight}, radius, heldColor)
			style.Color = white
		}
		h.key(at.Add(mgl32.Vec2{inset, rowHeight / 2}), capWidth, string(rune(input.WeaponKey(w))), capitalised(w.String()), style)
		at[0] += widthOf(w)
	}
	return at[1] - spacing
}

// crosshair has a dark edge, to show against sky and plaster. It is as wide as the shotgun's spread, and opens with a kick.
func (h hud) crosshair(frame *scene.Frame) {
	const length, thickness = 7, 2
	gap := 7 + 10*mgl32.Abs(frame.Kick)
	if frame.Weapon == scene.Shotgun {
		gap += h.size[1] / 30
	}
	bar := func(offset, size mgl32.Vec2) {
		corner := h.size.Sub(size).Mul(0.5).Add(offset)
		h.Panel(corner.Sub(mgl32.Vec2{1, 1}), size.Add(mgl32.Vec2{2, 2}), 2, mgl32.Vec4{0, 0, 0, 0.55})
		h.Panel(corner, size, 1, white)
	}
	if frame.Weapon != scene.Rifle { // whose holes a dot would hide
		bar(mgl32.Vec2{}, mgl32.Vec2{3, 3})
	}
	for _, side := range []float32{-gap - length/2, gap + length/2} {
		bar(mgl32.Vec2{side, 0}, mgl32.Vec2{length, thickness})
		bar(mgl32.Vec2{0, side}, mgl32.Vec2{thickness, length})
	}
}

// hurt reddens the view, most at its edges, for a blow from 0 to 1.
func (h hud) hurt(blow float32) {
	const layers, step = 24, 5 // the second in points
	if blow <= 0 {
		return
	}
	for layer := range layers {
		inset := float32(step * layer)
		in := 1 - float32(layer)/layers
		color := mgl32.Vec4{0.7, 0.02, 0.02, 0.75 * blow * in * in}
		across, down := h.size[0]-2*inset, h.size[1]-2*(inset+step)
		h.Panel(mgl32.Vec2{inset, inset}, mgl32.Vec2{across, step}, 0, color)
		h.Panel(mgl32.Vec2{inset, h.size[1] - inset - step}, mgl32.Vec2{across, step}, 0, color)
		h.Panel(mgl32.Vec2{inset, inset + step}, mgl32.Vec2{step, down}, 0, color)
		h.Panel(mgl32.Vec2{h.size[0] - inset - step, inset + step}, mgl32.Vec2{step, down}, 0, color)
	}
}
