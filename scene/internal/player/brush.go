package player

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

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
	inHand
	stage    *stage.Stage
	settings *Settings
	last     play.Command // says where it points and what it does
	held     bool
	strokes  int // since it was pressed
	next     int // the step of its next stroke
	until    int // the step at which its ring goes
}

func (b *brush) Do(c play.Command) bool {
	switch c.Action {
	case play.LiftBrush:
		b.held = false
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
	b.until = b.stage.Steps + brushLinger
	if c.Action == play.ResizeBrush {
		b.resize(c)
		return
	}
	b.last = c
	if !b.held {
		b.held, b.strokes = true, 0
		b.stroke()
	}
}

func (b *brush) resize(c play.Command) {
	size := b.settings.brushSize
	if c.Value >= 1 {
		size++
	} else if c.Value <= -1 {
		size--
	}
	b.settings.brushSize = min(max(size, smallestBrush), largestBrush)
	b.stage.Tell("The brush is %.1f m across", 2*b.radius())
	if !b.held {
		b.last = c
	}
}

func (b *brush) radius() float32 {
	cell := cmp.Or(b.stage.World.Terrain().Grid().CellSize, 1)
	return brushCells * cell * float32(math.Pow(brushGrowth, float64(b.settings.brushSize)))
}

func (b *brush) underPointer() (point, normal mgl32.Vec3, met bool) {
	ahead, ok := play.Ray(b.last)
	if volume := b.stage.World.Terrain(); ok && volume != nil {
		return volume.Raycast(b.last.Eye, ahead, brushReach)
	}
	return point, normal, false
}

func (b *brush) Step(float32) {
	if b.held && b.stage.Steps > b.next {
		b.stroke()
	}
}

func (b *brush) stroke() {
	b.next, b.until = b.stage.Steps+brushSteps-1, b.stage.Steps+brushLinger
	point, _, met := b.underPointer()
	if !met {
		b.stage.Tell("Point at nearer ground to dig or build")
		return
	}
	radius, depth := b.radius(), float32(digDepth)
	if b.last.Action == play.Build && point.Sub(b.last.Eye).Len() < radius+1 {
		return // a heap grows towards the eye, and would bury it
	}
	if b.strokes == 0 {
		b.stage.Remember()
		depth = firstBite
	}
	b.strokes++
	if b.last.Action == play.Dig {
		b.stage.Check("brush", b.stage.World.Dig(point, radius, depth))
	} else {
		b.stage.Check("brush", b.stage.World.Build(point, radius, buildRise))
	}
}

// Draw drapes a ring over the ground.
func (b *brush) Draw(f *play.Frame) {
	const segments = 40
	if b.stage.Steps >= b.until {
		return
	}
	point, normal, met := b.underPointer()
	if !met {
		return
	}
	volume, radius, color := b.stage.World.Terrain(), b.radius(), brushColors[b.last.Action]
	color[3] = min(3*float32(b.until-b.stage.Steps)/brushLinger, 1)
	// Leaning towards the vertical keeps the ring steady on the walls of a hole.
	up := vec.Unit(normal.Add(vec.Up(1.2)))
	spoke, _ := vec.Basis(up)
	var ring [segments]mgl32.Vec3
	for i := range ring {
		ring[i] = point.Add(mgl32.QuatRotate(2*math.Pi*float32(i)/segments, up).Rotate(spoke).Mul(radius))
		above := ring[i].Add(up.Mul(radius))
		if ground, _, met := volume.Raycast(above, up.Mul(-1), 2*radius); met && !volume.Solid(above) {
			ring[i] = ground
		}
	}
	for i, p := range ring {
		f.Lines = append(f.Lines, stage.XRay(p, ring[(i+1)%segments], color, 3))
	}
}

func (b *brush) Save() func() { return func() { b.held, b.until = false, 0 } }
