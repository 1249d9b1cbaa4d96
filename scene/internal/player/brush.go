package player

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
)

const (
	brushReach  = 150        // m
	brushCells  = 3.5        // its radius at first
	brushGrowth = 1.25       // for each size
	brushLinger = stage.Rate // steps for which the ring stays after use
	brushSteps  = 2          // between strokes, which is what one takes to land

	smallestBrush, largestBrush = -2, 5 // sizes

	firstBite = 0.15 // m, so that a tap shows
	digDepth  = 0.04 // m in each later stroke
	buildRise = 0.04 // m
)

var brushColors = map[play.Action]mgl32.Vec4{play.Dig: {3, 1.2, 0.2, 1}, play.Build: {0.5, 2.6, 0.9, 1}, play.ResizeBrush: {2, 2, 2, 1}}

// brush digs and builds where the player points.
type brush struct {
	stage    *stage.Stage
	settings *Settings
	brushwork
}

type brushwork struct {
	Last    play.Command // says where it points and what it does
	Held    bool
	Strokes int // since it was pressed
	Next    int // the step of its next stroke
	Until   int // the step at which its ring goes
}

func (b *brush) Do(c play.Command) bool {
	switch c.Action {
	case play.LiftBrush:
		b.Held = false
	case play.Dig, play.Build, play.ResizeBrush:
		b.use(c)
	default:
		return false
	}
	return true
}

func (b *brush) use(c play.Command) {
	if b.stage.World.Terrain() == nil {
		b.stage.Tell("There is no terrain here to dig")
		return
	}
	b.Until = b.stage.Steps + brushLinger
	if c.Action == play.ResizeBrush {
		b.resize(c)
		return
	}
	b.Last = c
	if !b.Held {
		b.Held, b.Strokes = true, 0
		b.stroke()
	}
}

func (b *brush) resize(c play.Command) {
	size := b.settings.BrushSize
	if c.Value >= 1 {
		size++
	} else if c.Value <= -1 {
		size--
	}
	b.settings.BrushSize = min(max(size, smallestBrush), largestBrush)
	b.stage.Tell("The brush is %.1f m across", 2*b.radius())
	if !b.Held {
		b.Last = c
	}
}

func (b *brush) radius() float32 {
	cell := cmp.Or(b.stage.World.Terrain().Grid().CellSize, 1)
	return float32(brushCells * cell * float32(fmath.Pow(brushGrowth, float64(b.settings.BrushSize))))
}

func (b *brush) underPointer() (point, normal mgl32.Vec3, met bool) {
	ahead, ok := play.Ray(b.Last)
	if volume := b.stage.World.Terrain(); ok && volume != nil {
		return volume.Raycast(b.Last.Eye, ahead, brushReach)
	}
	return point, normal, false
}

func (b *brush) Step(float32) {
	if b.Held && b.stage.Steps > b.Next {
		b.stroke()
	}
}

func (b *brush) stroke() {
	b.Next, b.Until = b.stage.Steps+brushSteps-1, b.stage.Steps+brushLinger
	point, _, met := b.underPointer()
	if !met {
		b.stage.Tell("Point at nearer ground to dig or build")
		return
	}
	radius, depth := b.radius(), float32(digDepth)
	if b.Last.Action == play.Build && fmath.Len(point.Sub(b.Last.Eye)) < radius+1 {
		return // a heap grows towards the eye, and would bury it
	}
	if b.Strokes == 0 {
		b.stage.Remember()
		depth = firstBite
	}
	b.Strokes++
	if b.Last.Action == play.Dig {
		b.stage.Check("brush", b.stage.World.Dig(point, radius, depth))
	} else {
		b.stage.Check("brush", b.stage.World.Build(point, radius, buildRise))
	}
}

// Draw drapes a ring over the ground.
func (b *brush) Draw(f *play.Frame) {
	const segments = 40
	if b.stage.Steps >= b.Until {
		return
	}
	point, normal, met := b.underPointer()
	if !met {
		return
	}
	volume, radius, color := b.stage.World.Terrain(), b.radius(), brushColors[b.Last.Action]
	color[3] = min(3*float32(b.Until-b.stage.Steps)/brushLinger, 1)
	// Leaning towards the vertical keeps the ring steady on the walls of a hole.
	up := vec.Unit(normal.Add(vec.Up(1.2)))
	spoke, _ := vec.Basis(up)
	var ring [segments]mgl32.Vec3
	for i := range ring {
		ring[i] = fmath.AddScaled(point, fmath.Rotate(fmath.QuatRotate(2*math.Pi*float32(i)/segments, up), spoke), radius)
		above := fmath.AddScaled(ring[i], up, radius)
		if ground, _, met := volume.Raycast(above, fmath.Scale(up, -1), 2*radius); met && !volume.Solid(above) {
			ring[i] = ground
		}
	}
	for i, p := range ring {
		f.Lines = append(f.Lines, stage.XRay(p, ring[(i+1)%segments], color, 3))
	}
}

func (b *brush) State() stage.State { return stage.State{Name: "brush", Hand: &b.brushwork} }
