package scenes

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/physics/soft"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
)

// mostRounded is how many jellies can afford twice the triangles.
const mostRounded = 70

var (
	passInks      = [soft.MaxPasses]mgl32.Vec4{{0.1, 1, 0.2, 1}, {0.05, 0.8, 1, 1}, {0.5, 0.3, 1, 1}, {1, 0.9, 0.05, 1}, {1, 0.35, 0.02, 1}}
	unresolvedInk = mgl32.Vec4{1, 0.01, 0.01, 1}
	nodeInk       = mgl32.Vec4{0.8, 0.8, 0.8, 1}
)

func (t *tank) Draw(f *play.Frame) {
	f.Sheets = slices.Grow(f.Sheets, 400*len(t.Jellies))
	drawTankBack(f)
	g := glazer{Frame: f}
	for _, j := range t.Jellies {
		state, _ := t.Soft.State(j.ID)
		g.motion = motionOf(state.Outline, j.before)
		g.shadow(state.Outline)
	}
	for _, j := range t.Jellies {
		state, _ := t.Soft.State(j.ID)
		g.motion = motionOf(state.Outline, j.before)
		switch {
		case t.stage.Debug != "":
			g.fill(state.Outline, fmath.Scale(j.Color, 0.25).Vec4(0.6))
			for _, p := range state.Outline {
				drawDot(f, p, 0.008, nodeInk)
			}
		case len(t.Jellies) <= mostRounded:
			g.jelly(rounded(state.Outline), state.Area, j.Color)
		default:
			g.jelly(state.Outline, state.Area, j.Color)
		}
		t.drawChords(f, state.Outline)
		if j.ID == t.Held.Body {
			f.Lines = append(f.Lines, stage.Tether(state.Outline[t.Held.Index].Vec3(0), t.Hand.Vec3(0))...)
		}
	}
	drawTankFront(f)
}

func drawDot(f *play.Frame, at mgl32.Vec2, radius float32, ink mgl32.Vec4) {
	f.Particles = append(f.Particles, play.Particle{Position: at.Vec3(0.01), Color: ink, Radius: radius})
}

// drawChords shows where the aim crosses a jelly from side to side.
func (t *tank) drawChords(f *play.Frame, outline []mgl32.Vec2) {
	from, to, aiming := strokeOnTank(t.aim)
	if !aiming {
		return
	}
	for _, chord := range chords(outline, from, to) {
		f.Lines = append(f.Lines, stage.Severing(chord[0].Vec3(0), chord[1].Vec3(0)))
	}
}

// chords returns the stretches of a stroke that cross an outline from side to side.
func chords(outline []mgl32.Vec2, from, to mgl32.Vec2) (found [][2]mgl32.Vec2) {
	along := to.Sub(from)
	crossings := lineCrossings(outline, from, along)
	slices.Sort(crossings)
	for ends := range slices.Chunk(crossings, 2) {
		if ends[0] >= 0 && ends[1] <= 1 {
			found = append(found, [2]mgl32.Vec2{fmath.AddScaled(from, along, ends[0]), fmath.AddScaled(from, along, ends[1])})
		}
	}
	return found
}

func (t *tank) drawContacts(f *play.Frame) {
	const rayShown = 0.22 // the collider's rays go on for ever, which would hide the pile
	var resolved [soft.MaxPasses]int
	unresolved := 0
	for _, c := range t.Soft.Contacts() {
		ink := passInks[c.Pass-1]
		if c.Unresolved {
			ink = unresolvedInk
			unresolved++
		} else {
			resolved[c.Pass-1]++
		}
		from := c.From.Vec3(0)
		f.Lines = append(f.Lines, stage.XRay(from, from.Add(mgl32.Vec3{rayShown, 0, 0}), ink.Vec3().Vec4(0.6), 1.2), stage.XRay(from, c.To.Vec3(0), ink, 3))
		drawDot(f, c.To, 0.02, ink)
	}
	f.Legend = []play.Swatch{{Color: nodeInk, Text: "Node; a thin line is its ray"}}
	for i, count := range resolved {
		f.Legend = append(f.Legend, play.Swatch{Color: passInks[i], Text: fmt.Sprintf("Pass %d resolved %d", i+1, count)})
	}
	f.Legend = append(f.Legend, play.Swatch{Color: unresolvedInk, Text: fmt.Sprintf("Unresolved: %d", unresolved)})
}

// drawPane draws an upright sheet of glass on the line from a to b, whose top leans along x.
func drawPane(f *play.Frame, a, b mgl32.Vec3, lean float32, low, high mgl32.Vec4) {
	up := mgl32.Vec3{lean, tankRim - tankFloor, 0}
	f.Sheets = append(f.Sheets,
		play.Sheet{Corners: [3]mgl32.Vec3{a, b, b.Add(up)}, Colors: [3]mgl32.Vec4{low, low, high}},
		play.Sheet{Corners: [3]mgl32.Vec3{a, b.Add(up), a.Add(up)}, Colors: [3]mgl32.Vec4{low, high, high}})
}

func drawTankBack(f *play.Frame) {
	const x, z = tankHalfWidth, tankHalfDepth
	feet := [4]mgl32.Vec3{{-x, tankFloor, z}, {-x, tankFloor, -z}, {x, tankFloor, -z}, {x, tankFloor, z}}
	drawPane(f, feet[1], feet[2], 0, mgl32.Vec4{0.07, 0.16, 0.26, 0.92}, mgl32.Vec4{0.22, 0.42, 0.55, 0.85})
	side, edge := mgl32.Vec4{0.4, 0.85, 0.85, 0.35}, mgl32.Vec4{0.7, 1, 0.97, 0.85}
	drawPane(f, feet[0], feet[1], 0, side, side)
	drawPane(f, feet[2], feet[3], 0, side, side)
	up := mgl32.Vec3{0, tankRim - tankFloor, 0}
	for i, foot := range feet {
		width := float32(1.5)
		if foot[2] > 0 { // lines are drawn over sheets, so the far uprights would show through the jellies
			width = 3.5
			f.Lines = append(f.Lines, play.Line{From: foot, To: foot.Add(up), Color: edge, Width: width})
		}
		f.Lines = append(f.Lines, play.Line{From: foot.Add(up), To: feet[(i+1)%4].Add(up), Color: edge, Width: width})
	}
	f.Lines = append(f.Lines, play.Line{From: feet[0], To: feet[3], Color: edge, Width: 3.5})
}

// drawTankFront draws the front pane as the streaks of light on it.
func drawTankFront(f *play.Frame) {
	for _, streak := range [...][2]float32{{-2.2, -1.75}, {-1.65, -1.55}, {0.9, 1.1}} {
		from, to := mgl32.Vec3{streak[0], tankFloor, tankHalfDepth}, mgl32.Vec3{streak[1], tankFloor, tankHalfDepth}
		drawPane(f, from, to, 1, mgl32.Vec4{}, mgl32.Vec4{1, 1, 1, 0.1})
	}
}
