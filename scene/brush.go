package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/terrain"
)

const (
	brushReach  = 150  // m
	brushCells  = 3.5  // its radius at first
	brushGrowth = 1.25 // for each size
	brushLinger = Rate // steps for which the ring stays after use

	smallestBrush, largestBrush = -2, 5 // sizes

	firstBite = 0.15 // m, so that a tap shows
	digDepth  = 0.04 // m in each later stroke
	buildRise = 0.04 // m; any faster, and bodies would sink into the rising ground
)

var brushColors = map[Action]mgl32.Vec4{Dig: {3, 1.2, 0.2, 1}, Build: {0.5, 2.6, 0.9, 1}, ResizeBrush: {2, 2, 2, 1}}

// brush digs and builds where the player points.
type brush struct {
	last  Command // says where it points and what it does
	held  bool
	owed  bool // a press has had no stroke yet
	size  int
	until int // the step at which its ring goes
}

func (w *World) useBrush(c Command) {
	b := &w.brush
	if w.land == nil {
		w.tell("There is no terrain here: Tab leads to the sandbox and the quarry")
		return
	}
	b.until = w.steps + brushLinger
	if c.Action == ResizeBrush {
		b.size = geom.Clamp(b.size+int(geom.Clamp(c.Value, -1, 1)), smallestBrush, largestBrush)
		w.tell("The brush is %.1f m across", 2*w.brushRadius())
		if !b.held && !b.owed {
			b.last = c
		}
		return
	}
	b.last, b.owed, b.held = c, b.owed || !b.held, true
	w.editLand()
}

func (w *World) brushRadius() float32 {
	return brushCells * w.land.grid.CellSize * float32(math.Pow(brushGrowth, float64(w.brush.size)))
}

func (w *World) underBrush() (point, normal mgl32.Vec3, ok bool) {
	_, ahead, ok := sight(w.brush.last)
	if !ok {
		return point, normal, false
	}
	return w.land.volume.Raycast(w.brush.last.Eye, ahead.Vec3(), brushReach)
}

// brushStroke returns the edit that the brush makes now, if any.
func (w *World) brushStroke() []edit {
	b := &w.brush
	if !b.held && !b.owed {
		return nil
	}
	depth := float32(digDepth)
	if b.owed {
		depth = firstBite
	}
	b.owed, b.until = false, w.steps+brushLinger
	point, _, ok := w.underBrush()
	switch radius := w.brushRadius(); {
	case !ok:
		w.tell("Point at nearer ground to dig or build")
		return nil
	case b.last.Action == Dig:
		return []edit{w.land.scoop(point, radius, depth)}
	case point.Sub(b.last.Eye).Len() < radius+1: // a heap grows towards the eye, and would bury it
		return nil
	default:
		return []edit{{apply: func(v *terrain.Volume) (terrain.Change, error) { return v.Build(point, radius, buildRise) }}}
	}
}

// drawBrush drapes a ring over the ground.
func (w *World) drawBrush(f *Frame) {
	const segments = 40
	if w.steps >= w.brush.until {
		return
	}
	point, normal, ok := w.underBrush()
	if !ok {
		return
	}
	radius, color := w.brushRadius(), brushColors[w.brush.last.Action]
	color[3] = min(3*float32(w.brush.until-w.steps)/brushLinger, 1)
	// Leaning towards the vertical keeps the ring steady on the walls of a hole.
	up := geom.From(normal).Add(geom.V(0, 1.2, 0)).Unit()
	u, v := up.Basis()
	var ring [segments]mgl32.Vec3
	for i := range ring {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / segments)
		ring[i] = point.Add(u.Scale(cos).AddScaled(v, sin).Vec3().Mul(radius))
		if above := ring[i].Add(up.Vec3().Mul(radius)); !w.land.volume.Solid(above) {
			if ground, _, met := w.land.volume.Raycast(above, up.Neg().Vec3(), 2*radius); met {
				ring[i] = ground
			}
		}
	}
	for i, p := range ring {
		f.Lines = append(f.Lines, Line{p, ring[(i+1)%segments], color, 3, true})
	}
}
