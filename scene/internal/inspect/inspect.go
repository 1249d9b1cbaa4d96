// Package inspect has the debug views, which show what a world usually hides.
package inspect

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
)

// mostLines bounds what a view adds to a frame.
const mostLines = 24_000

var (
	awakeInk   = mgl32.Vec4{0.02, 0.9, 0.08, 1}
	asleepInk  = mgl32.Vec4{0.1, 0.55, 2, 1}
	fixedInk   = mgl32.Vec4{1.2, 1.2, 1.2, 0.7}
	contactInk = mgl32.Vec4{2, 0.1, 0.05, 1}
	forceInk   = mgl32.Vec4{2, 1.5, 0.05, 1}
	jointInk   = mgl32.Vec4{1.8, 0.1, 1.8, 1}
	borderInk  = mgl32.Vec4{2, 1.5, 0.05, 0.9}
)

// Wireframe is the view that any scene with meshes can have.
func Wireframe() stage.View {
	return stage.View{Name: "wireframe", Draw: func(f *play.Frame) { f.Wireframe = true }}
}

// New returns the system that cycles through a stage's views.
func New(s *stage.Stage) stage.System { return &inspector{stage: s} }

type inspector struct {
	stage *stage.Stage
	wires wireCache
}

// views lists those that mean something in this scene.
func (in *inspector) views() []stage.View {
	if len(in.stage.Views) > 0 {
		return in.stage.Views
	}
	views := []stage.View{Wireframe(), {Name: "hulls", Draw: in.drawHulls}, {Name: "contacts", Draw: in.drawContacts}}
	if in.stage.World.Terrain() != nil {
		views = append(views, stage.View{Name: "chunk borders", Draw: in.drawChunkBorders})
	}
	views = append(views, in.stage.MoreViews...)
	for range in.stage.World.Bonds() {
		return append([]stage.View{{Name: "bonds", Draw: in.drawBonds}}, views...)
	}
	return views
}

// shown returns the index of the view that shows, or −1.
func (in *inspector) shown(views []stage.View) int {
	return slices.IndexFunc(views, func(v stage.View) bool { return v.Name == in.stage.Debug })
}

func (in *inspector) Do(c play.Command) bool {
	if c.Action != play.Debug {
		return false
	}
	views := append(slices.Clip(in.views()), stage.View{}) // none comes last
	in.stage.Debug, in.wires = views[(in.shown(views)+1)%len(views)].Name, nil
	return true
}

func (in *inspector) Draw(f *play.Frame) {
	views := in.views()
	if at := in.shown(views); at >= 0 {
		f.Debug = views[at].Name
		views[at].Draw(f)
	}
}

func (*inspector) Step(float32) {}

func (in *inspector) drawHulls(f *play.Frame) {
	f.Legend = []play.Swatch{{Color: awakeInk, Text: "Awake"}, {Color: asleepInk, Text: "Asleep"}, {Color: fixedInk, Text: "Fixed or animated"}}
	var shown []wired
	for p := range in.stage.World.Pieces() {
		if p.Terrain || stage.LookOf(p.Data, p.Material).Ground {
			continue
		}
		ink := awakeInk
		if p.Fixed || p.Alive {
			ink = fixedInk
		} else if p.Asleep {
			ink = asleepInk
		}
		for _, collider := range in.stage.World.Colliders(p.ID) {
			shown = append(shown, wired{collider, play.Line{Color: ink, Width: 0.8}})
		}
	}
	slices.Reverse(shown) // if lines run out, the newest pieces matter most
	in.wires = in.wires.draw(f, shown, creases)
}

func (in *inspector) drawChunkBorders(f *play.Frame) {
	const chunkCells = 16
	var shown []wired
	for p := range in.stage.World.Pieces() {
		if p.Terrain {
			shown = append(shown, wired{in.stage.World.Colliders(p.ID)[0], play.Line{Color: borderInk, Width: 2}})
		}
	}
	across := chunkCells * in.stage.World.Terrain().Grid().CellSize
	f.Legend = []play.Swatch{{Color: borderInk, Text: fmt.Sprintf("%s with a surface, each %.1f m across", stage.Count(len(shown), "chunk"), across)}}
	in.wires = in.wires.draw(f, shown, borders)
}

func (in *inspector) drawContacts(f *play.Frame) {
	const dotWidth = 7
	world, limit := in.stage.World, len(f.Lines)+mostLines
	draw := func(lines ...play.Line) {
		if len(f.Lines) < limit {
			f.Lines = append(f.Lines, lines...)
		}
	}
	var joints, contacts, sleepers int
	for j := range world.Joints() {
		joints++
		draw(stage.Dot(j.Anchor, jointInk, dotWidth))
		for _, end := range [2]destruct.ID{j.A, j.B} {
			if p, ok := world.Piece(end); ok && !p.Fixed && j.A != j.B {
				draw(stage.XRay(j.Anchor, p.Centre(), jointInk, 1.5))
			}
		}
	}
	for c := range world.Contacts() {
		contacts++
		// Forces run from a shard's weight to a press's, so each tenfold adds the same length.
		out := fmath.Scale(c.Normal, 0.08*float32(fmath.Log10(1+math.Abs(float64(c.Force)))))
		if b, _ := world.Piece(c.B); b.Fixed {
			out = fmath.Scale(out, -1) // so that it doesn't point into the ground
		}
		draw(stage.XRay(c.Point, c.Point.Add(out), forceInk, 2), stage.Dot(c.Point, contactInk, dotWidth))
	}
	for p := range world.Pieces() {
		if p.Asleep && !p.Fixed {
			sleepers++
			draw(stage.Dot(p.Centre(), asleepInk, dotWidth))
		}
	}
	f.Legend = []play.Swatch{
		{Color: contactInk, Text: stage.Count(contacts, "contact")}, {Color: forceInk, Text: "Force: 8 cm for each tenfold"},
		{Color: jointInk, Text: stage.Count(joints, "joint")}, {Color: asleepInk, Text: fmt.Sprintf("%d asleep, with no contacts", sleepers)},
	}
}
