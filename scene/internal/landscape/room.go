package landscape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/assets"
	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
	"github.com/sunder/sunder/terrain"
)

const (
	roomHeight   = 6
	roomStep     = 0.3 // m from the floor down to the meadow
	bayWidth     = 2.4 // m, or the nearest that fits a wall
	windowSill   = 1.1
	windowHead   = 4.1
	windowMargin = 0.5 // m of wall at each side of a window, in its bay
)

// The colours of a room.
const (
	plaster = iota
	panelling
	frames
)

// Room is a hall with windows on a meadow, and a roof that lets the sun in. Its floor is at zero.
type Room struct {
	Area
	Wall, Floor mgl32.Vec3 // colours
	Paving      float32    // m across the floor's stones
	Backdrop    float32    // m each side of x = 0 in which the far wall has no window
}

// Settle stands a stage in the room. The meadow is only seen, and the walls only from inside, so the camera may go anywhere.
func (r Room) Settle(on *stage.Stage) {
	const depth = 4
	size, middle := r.High.Sub(r.Low), fmath.Scale(r.High.Add(r.Low), 0.5)
	floor := assets.Block("floor", mgl32.Vec3{size[0] + 0.4, depth, size[1] + 0.4}, stage.Paint("floor", r.Floor[0], r.Floor[1], r.Floor[2], 0.9), assets.Plain)
	on.Put(destruct.PropDef{
		Mesh: floor.Mesh, Scenery: true, Data: &stage.Look{Name: "floor", Ground: true, Paving: r.Paving},
		State: physics.State{Position: mgl32.Vec3{middle[0], -depth / 2, middle[1]}},
	})
	for _, side := range r.sides() {
		on.Put(destruct.PropDef{Mesh: side, Scenery: true, AsDrawn: true, Data: &stage.Look{Name: "room", Ground: true}})
	}

	meadow := stage.Must(terrain.NewEndless(Meadow{Clearing: r.Area, Level: -roomStep}.field(on.Seed), 1))
	on.Landscape = &play.Landscape{Ground: stage.Must(meadow.WithLayers(destruct.Turf().Layer, destruct.Soil().Layer))}
}

// sides returns the walls and the roof apart, so that a shadow on the floor has none of them drawn again.
func (r Room) sides() (sides []*mesh.Mesh) {
	s := sheets{colors: [...]mgl32.Vec3{plaster: r.Wall, panelling: {0.13, 0.07, 0.035}, frames: {0.7, 0.66, 0.58}}}
	corners := [...]mgl32.Vec3{{r.Low[0], 0, r.Low[1]}, {r.High[0], 0, r.Low[1]}, {r.High[0], 0, r.High[1]}, {r.Low[0], 0, r.High[1]}}
	for side, from := range corners {
		wall := corners[(side+1)%4].Sub(from)
		bays := int(math.Round(float64(fmath.Len(wall) / bayWidth)))
		s.across, s.up = vec.Unit(wall), vec.Up(1)
		for i := range bays {
			s.origin = fmath.AddScaled(from, wall, float32(i)/float32(bays))
			width := fmath.Len(wall) / float32(bays)
			s.bay(width, side > 0 || mgl32.Abs(s.origin[0]+float32(width/2)) >= r.Backdrop)
		}
		sides = append(sides, s.take())
	}
	// Seen from below, the roof is a grid of beams.
	s.origin, s.across, s.up = corners[0].Add(vec.Up(roomHeight)), mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 0, 1}
	size := r.High.Sub(r.Low)
	s.grid(panelling, 0, 0, size[0], size[1], int(size[0]/bayWidth), int(size[1]/bayWidth), 0.12)
	return append(sides, s.take())
}

// sheets builds a mesh of rectangles in a plane, which face the way of across × up.
type sheets struct {
	mesh.Data
	colors             [3]mgl32.Vec3
	origin, across, up mgl32.Vec3
}

// take returns the mesh so far, and starts another.
func (s *sheets) take() *mesh.Mesh {
	built := s.Data
	s.Data = mesh.Data{}
	built.Materials = []mesh.Material{stage.Paint("room", 1, 1, 1, 0.9)} // white, so that the vertices give the colour
	return stage.Must(mesh.New(built))
}

// add lays a rectangle some way out of the plane.
func (s *sheets) add(color int, left, bottom, right, top, out float32) {
	origin := fmath.AddScaled(s.origin, fmath.Cross(s.across, s.up), out)
	for _, corner := range [4][2]float32{{left, bottom}, {right, bottom}, {right, top}, {left, top}} {
		s.Indices = append(s.Indices, uint32(len(s.Positions)))
		s.Positions = append(s.Positions, fmath.AddScaled(fmath.AddScaled(origin, s.across, corner[0]), s.up, corner[1]))
		s.Colors = append(s.Colors, s.colors[color].Vec4(1))
	}
	s.Sizes = append(s.Sizes, 4)
}

// grid lays bars around and between some panes. half is half a bar's width.
func (s *sheets) grid(color int, left, bottom, right, top float32, columns, rows int, half float32) {
	const proud = 0.02 // m
	for i := range columns + 1 {
		x := left + float32((right-left)*float32(i)/float32(columns))
		s.add(color, x-half, bottom-half, x+half, top+half, proud)
	}
	for i := range rows + 1 {
		y := bottom + float32((top-bottom)*float32(i)/float32(rows))
		s.add(color, left, y-half, right, y+half, proud)
	}
}

func (s *sheets) bay(width float32, window bool) {
	s.add(panelling, 0, 0, width, 0.9, 0)
	s.add(frames, 0, 0.9, width, 0.97, 0)
	s.add(plaster, 0, 0.97, width, windowSill, 0)
	s.add(plaster, 0, windowHead, width, roomHeight, 0)
	if !window {
		s.add(plaster, 0, windowSill, width, windowHead, 0)
		return
	}
	s.add(plaster, 0, windowSill, windowMargin, windowHead, 0)
	s.add(plaster, width-windowMargin, windowSill, width, windowHead, 0)
	s.grid(frames, windowMargin, windowSill, width-windowMargin, windowHead, 3, 4, 0.03)
}
