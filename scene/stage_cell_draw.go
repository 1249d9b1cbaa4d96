package scene

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/cubes"
	"github.com/sunder/sunder/mesh"
)

var (
	cellSolidInk   = mgl32.Vec4{1, 0.27, 0.03, 1}
	cellAirInk     = mgl32.Vec4{0.92, 0.95, 1, 1}
	cellOutlineInk = mgl32.Vec4{0.005, 0.02, 0.05, 1}
	cellVertexInk  = mgl32.Vec4{1, 0.85, 0.05, 1}
)

func (in *inspector) draw(f *Frame) {
	f.Knobs = in.knobs()
	if in.surface != nil {
		f.Pieces = append(f.Pieces, exhibit(in.surface, mgl32.Vec3{}))
	}
	in.drawOutlines(f)
	caption := fmt.Sprintf("Case %d  =  %04b %04b  (corners 7 to 0)", in.solid, in.solid>>4, in.solid&15)
	if in.growth == 0 {
		in.drawEdges(f)
		in.drawCorners(f)
	} else {
		in.drawGrid(f)
		caption = fmt.Sprintf("%[1]d × %[1]d × %[1]d cubes", in.cells())
		f.Hint = "Each small cube has its own case. Move the iso-level to resize the sphere."
	}
	count := fmt.Sprintf("%d triangles", len(in.triangles.Indices)/3)
	if len(in.triangles.Indices) == 3 {
		count = "1 triangle"
	}
	f.Labels = append(f.Labels, Label{cellPoint(0.5, 1.3, 0.5), caption + "  ·  " + count})
}

func exhibit(m *mesh.Mesh, at mgl32.Vec3) Piece {
	pose := Pose{at, mgl32.QuatIdent()}
	return Piece{Mesh: m, Pose: pose, Previous: pose}
}

// ghosted draws a line that still shows faintly where the surface hides it.
func ghosted(f *Frame, from, to mgl32.Vec3, color mgl32.Vec4, width float32) {
	f.Lines = append(f.Lines,
		Line{From: from, To: to, Color: color, Width: width},
		Line{From: from, To: to, Color: color.Vec3().Vec4(0.45), Width: 0.6 * width, XRay: true})
}

func (in *inspector) drawCorners(f *Frame) {
	for i := range uint8(8) {
		ball, color, value := in.airBead, cellAirInk, "+1"
		if in.isSolid(i) {
			ball, color, value = in.solidBead, cellSolidInk, "−1"
		}
		at := cellCorner(i)
		f.Pieces = append(f.Pieces, exhibit(ball, at))
		color[3] = 0.25
		for t := range slices.Chunk(in.ghost.Indices, 3) {
			p := in.ghost.Positions
			f.Sheets = append(f.Sheets, Sheet{[3]mgl32.Vec3{at.Add(p[t[0]]), at.Add(p[t[1]]), at.Add(p[t[2]])}, [3]mgl32.Vec4{color, color, color}, true})
		}
		beside := mgl32.Vec3{0.08 * at[0], 0.52 * (float32(i>>1&1) - 0.5), 0.08 * at[2]}
		f.Labels = append(f.Labels, Label{at.Add(beside), fmt.Sprintf("%d: %s", i, value)})
	}
}

// drawEdges colours each edge by what it runs through, and marks where that changes.
func (in *inspector) drawEdges(f *Frame) {
	for _, ends := range cubes.Edges() {
		inner, outer := ends[0], ends[1]
		if in.isSolid(outer) {
			inner, outer = outer, inner
		}
		from, to := cellCorner(inner), cellCorner(outer)
		along := to.Sub(from).Mul(1.0 / cellSide)
		crossing := from.Add(along.Mul(cellSide * (1 + in.level()) / 2))
		from, to = from.Add(along.Mul(cellBead)), to.Sub(along.Mul(cellBead))
		switch {
		case in.isSolid(outer):
			ghosted(f, from, to, cellSolidInk, 3)
		case in.isSolid(inner):
			ghosted(f, from, crossing, cellSolidInk, 3)
			ghosted(f, crossing, to, cellAirInk, 3)
			f.Pieces = append(f.Pieces, exhibit(in.crossingBead, crossing))
		default:
			ghosted(f, from, to, cellAirInk, 2)
		}
	}
}

func (in *inspector) drawOutlines(f *Frame) {
	color, width := cellOutlineInk, 2-0.25*float32(in.growth)
	if in.growth > 0 {
		if color[3] = 0.6; in.smooth {
			color[3] = 0.15 // strong lines would hide the shading
		}
	}
	d := &in.triangles
	for i, from := range d.Indices {
		// On the closed sphere each edge comes up twice.
		if to := d.Indices[i-i%3+(i+1)%3]; from < to || in.growth == 0 {
			f.Lines = append(f.Lines, Line{From: d.Positions[from], To: d.Positions[to], Color: color, Width: width})
		}
	}
}

// drawGrid rules the floor and the two far walls, and so leaves the view of the sphere clear.
func (in *inspector) drawGrid(f *Frame) {
	for _, ends := range cubes.Edges() {
		f.Lines = append(f.Lines, Line{From: cellCorner(ends[0]), To: cellCorner(ends[1]), Color: cellAirInk, Width: 2})
	}
	for i := 1; i < in.cells(); i++ {
		t := float32(i) / float32(in.cells())
		for _, rule := range [...][2]mgl32.Vec3{
			{cellPoint(t, 0, 0), cellPoint(t, 0, 1)}, {cellPoint(0, 0, t), cellPoint(1, 0, t)},
			{cellPoint(t, 0, 0), cellPoint(t, 1, 0)}, {cellPoint(0, t, 0), cellPoint(1, t, 0)},
			{cellPoint(0, t, 0), cellPoint(0, t, 1)}, {cellPoint(0, 0, t), cellPoint(0, 1, t)},
		} {
			f.Lines = append(f.Lines, Line{From: rule[0], To: rule[1], Color: cellAirInk.Vec3().Vec4(0.45), Width: 1})
		}
	}
}
