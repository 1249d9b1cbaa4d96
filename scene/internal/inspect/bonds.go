package inspect

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

var (
	// loadInks run from no load to failure.
	loadInks   = [...]mgl32.Vec3{{0.01, 0.08, 0.9}, {0, 0.75, 0.1}, {1.6, 1.2, 0}, {2, 0.4, 0}, {2.5, 0.01, 0.01}}
	crackedInk = mgl32.Vec4{1.8, 0.1, 1.8, 1}
)

func loadInk(load float32) mgl32.Vec4 {
	along := float32(mgl32.Clamp(load, 0, 1) * float32(len(loadInks)-1))
	below := min(int(along), len(loadInks)-2)
	return vec.Lerp(loadInks[below], loadInks[below+1], along-float32(below)).Vec4(1)
}

// drawBonds draws each bond as a line between its parts, through the walls. The worst go on top, and are the boldest.
func (in *inspector) drawBonds(f *play.Frame) {
	const grades = 8
	world := in.stage.World
	var graded [grades][]play.Line
	var count, cracked int
	var worst float32
	for bond := range world.Bonds() {
		load, ink := mgl32.Clamp(bond.Load, 0, 1), loadInk(bond.Load)
		count++
		worst = max(worst, bond.Load)
		if bond.Cracked {
			cracked++
			ink = crackedInk
		}
		from, to := bondEnd(world, bond.A, bond), bondEnd(world, bond.B, bond)
		grade := min(int(load*grades), grades-1)
		graded[grade] = append(graded[grade], stage.XRay(from, to, ink, 0.8+float32(2.5*load)))
	}
	spare := max(count-mostLines, 0)
	for _, lines := range graded {
		left := min(spare, len(lines))
		spare -= left
		f.Lines = append(f.Lines, lines[left:]...)
	}
	f.Legend = []play.Swatch{
		{Color: loadInk(0), Text: stage.Count(count, "bond")}, {Color: loadInk(0.25), Text: "At a quarter of its strength"},
		{Color: loadInk(0.5), Text: "At half"}, {Color: loadInk(1), Text: fmt.Sprintf("Failing; the worst is at %.0f%%", 100*worst)},
		{Color: crackedInk, Text: fmt.Sprintf("%d cracked, which only bear", cracked)},
	}
}

// bondEnd returns the point that stands for one side of a bond: the part's centre, unless that is far off, as a beam's or a foundation's is.
func bondEnd(world *destruct.World, id destruct.ID, bond destruct.Bond) mgl32.Vec3 {
	const longest = 0.6 // m
	part, found := world.Piece(id)
	if !found || part.Scenery {
		return bond.Centre
	}
	out := part.Centre().Sub(bond.Centre)
	return fmath.AddScaled(bond.Centre, out, min(1, longest/fmath.Len(out)))
}
