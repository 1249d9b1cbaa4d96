package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
)

// mostDebugLines bounds what a view adds to a frame.
const mostDebugLines = 24_000

var (
	awakeInk   = mgl32.Vec4{0.02, 0.9, 0.08, 1}
	asleepInk  = mgl32.Vec4{0.1, 0.55, 2, 1}
	fixedInk   = mgl32.Vec4{1.2, 1.2, 1.2, 0.7}
	contactInk = mgl32.Vec4{2, 0.1, 0.05, 1}
	forceInk   = mgl32.Vec4{2, 1.5, 0.05, 1}
	jointInk   = mgl32.Vec4{1.8, 0.1, 1.8, 1}
	borderInk  = mgl32.Vec4{2, 1.5, 0.05, 0.9}
)

// debugView shows something that is usually hidden.
type debugView struct {
	name string
	draw func(*Frame)
}

// debugViews lists the views that mean something in this scene.
func (w *World) debugViews() []debugView {
	if t, ok := w.toy.(*tank); ok {
		return []debugView{{"nodes and contacts", t.drawContacts}}
	}
	views := []debugView{{"wireframe", func(f *Frame) { f.Wireframe = true }}}
	if _, onlyExhibits := w.toy.(*inspector); !onlyExhibits {
		views = append(views, debugView{"hulls", w.drawHulls}, debugView{"contacts", w.drawContacts})
	}
	if w.land != nil {
		views = append(views, debugView{"chunk borders", w.drawChunkBorders})
	}
	return views
}

func (w *World) nextDebugView() {
	w.debug, w.wires = (w.debug+1)%(len(w.debugViews())+1), nil
}

func (w *World) drawDebug(f *Frame) {
	if views := w.debugViews(); w.debug > 0 && w.debug <= len(views) {
		f.Debug = views[w.debug-1].name
		views[w.debug-1].draw(f)
	}
}

func (w *World) inkFor(b *body) mgl32.Vec4 {
	switch {
	case b.anchored:
		return fixedInk
	case w.physics.Asleep(b.id):
		return asleepInk
	default:
		return awakeInk
	}
}

func (w *World) drawHulls(f *Frame) {
	shown := slices.DeleteFunc(slices.Clone(w.bodies), func(b *body) bool { return b.ground })
	slices.Reverse(shown) // if lines run out, the newest pieces matter most
	f.Legend = []Swatch{{awakeInk, "Awake"}, {asleepInk, "Asleep"}, {fixedInk, "Fixed or animated"}}
	w.drawWires(f, shown, creases, func(b *body) Line { return Line{Color: w.inkFor(b), Width: 0.8} })
}

func (w *World) drawChunkBorders(f *Frame) {
	var shown []*body
	for _, p := range w.land.patches {
		if p.body != nil {
			shown = append(shown, p.body)
		}
	}
	f.Legend = []Swatch{{borderInk, fmt.Sprintf("%s with a surface, each %.1f m across", count(len(shown), "chunk"), chunkCells*w.land.grid.CellSize)}}
	w.drawWires(f, shown, borders, func(*body) Line { return Line{Color: borderInk, Width: 2} })
}

func (w *World) drawContacts(f *Frame) {
	const dotLength = 0.002 // m; a wide, short line is a dot that shows through things
	limit := len(f.Lines) + mostDebugLines
	draw := func(from, to mgl32.Vec3, ink mgl32.Vec4, width float32) {
		if len(f.Lines) < limit {
			f.Lines = append(f.Lines, Line{from, to, ink, width, true})
		}
	}
	dot := func(at mgl32.Vec3, ink mgl32.Vec4) { draw(at, at.Add(mgl32.Vec3{0, dotLength, 0}), ink, 7) }
	for _, j := range w.joints {
		if a, b := j.ends[0], j.ends[1]; w.holds(a) && w.holds(b) {
			at := a.frame().Apply(geom.From(j.def.FrameA.Anchor)).Vec3()
			dot(at, jointInk)
			for _, end := range j.ends {
				if !end.anchored {
					draw(at, end.centre().Vec3(), jointInk, 1.5)
				}
			}
		}
	}
	contacts, sleepers := 0, 0
	for c := range w.physics.Contacts() {
		out := c.Normal
		if b := w.byID[c.B]; b != nil && b.anchored {
			out = out.Mul(-1) // so that it doesn't point into the ground
		}
		// Forces run from a shard's weight to a press's, so each tenfold adds the same length.
		draw(c.Point, c.Point.Add(out.Mul(0.08*float32(math.Log10(1+math.Abs(float64(c.Force)))))), forceInk, 2)
		dot(c.Point, contactInk)
		contacts++
	}
	for _, b := range w.bodies {
		if !b.anchored && w.physics.Asleep(b.id) {
			dot(b.centre().Vec3(), asleepInk)
			sleepers++
		}
	}
	f.Legend = []Swatch{
		{contactInk, count(contacts, "contact")}, {forceInk, "Force: 8 cm for each tenfold"},
		{jointInk, count(len(w.joints), "joint")}, {asleepInk, fmt.Sprintf("%d asleep, with no contacts", sleepers)},
	}
}
