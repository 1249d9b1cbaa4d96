package scenes

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
)

var (
	cellSolidInk   = mgl32.Vec4{1, 0.27, 0.03, 1}
	cellAirInk     = mgl32.Vec4{0.92, 0.95, 1, 1}
	cellOutlineInk = mgl32.Vec4{0.005, 0.02, 0.05, 1}
	cellVertexInk  = mgl32.Vec4{1, 0.85, 0.05, 1}
)

func (m *cell) Draw(f *play.Frame) {
	f.Knobs = m.knobs()
	if m.surface != nil {
		f.Pieces = append(f.Pieces, standing(m.surface, mgl32.Vec3{}))
	}
	m.drawOutlines(f)
	caption := fmt.Sprintf("Case %d  =  %04b %04b  (corners 7 to 0)", m.Solid, m.Solid>>4, m.Solid&15)
	if m.Growth == 0 {
		m.drawEdges(f)
		m.drawCorners(f)
	} else {
		m.drawGrid(f)
		caption = fmt.Sprintf("%[1]d × %[1]d × %[1]d cubes", m.cells())
		f.Hint = "Each small cube has its own case. Move the iso-level to resize the sphere."
	}
	count := stage.Count(len(m.triangles.Indices)/3, "triangle")
	f.Labels = append(f.Labels, play.Label{At: cellPoint(0.5, 1.3, 0.5), Text: caption + "  ·  " + count})
}

// cellEdges returns the pairs of corners that differ along one axis.
func cellEdges() (edges [][2]uint8) {
	for i := range uint8(3 * 8) {
		if corner, axis := i%8, uint8(1)<<(i/8); corner&axis == 0 {
			edges = append(edges, [2]uint8{corner, corner | axis})
		}
	}
	return edges
}

func standing(m *mesh.Mesh, at mgl32.Vec3) play.Piece {
	pose := play.Pose{Position: at, Rotation: mgl32.QuatIdent()}
	return play.Piece{Mesh: m, Pose: pose, Previous: pose}
}

// ghosted draws a line that still shows faintly where the surface hides it.
func ghosted(f *play.Frame, from, to mgl32.Vec3, color mgl32.Vec4, width float32) {
	f.Lines = append(f.Lines,
		play.Line{From: from, To: to, Color: color, Width: width},
		play.Line{From: from, To: to, Color: color.Vec3().Vec4(0.45), Width: 0.6 * width, XRay: true})
}

func (m *cell) drawCorners(f *play.Frame) {
	for i := range uint8(8) {
		ball, color, value := m.airBead, cellAirInk, "+1"
		if m.isSolid(i) {
			ball, color, value = m.solidBead, cellSolidInk, "−1"
		}
		at := cellCorner(i)
		f.Pieces = append(f.Pieces, standing(ball, at))
		color[3] = 0.25
		for t := range slices.Chunk(m.ghost.Indices, 3) {
			p := m.ghost.Positions
			f.Sheets = append(f.Sheets, play.Sheet{Corners: [3]mgl32.Vec3{at.Add(p[t[0]]), at.Add(p[t[1]]), at.Add(p[t[2]])}, Colors: [3]mgl32.Vec4{color, color, color}, XRay: true})
		}
		beside := mgl32.Vec3{float32(0.08 * at[0]), float32(0.52 * (float32(i>>1&1) - 0.5)), float32(0.08 * at[2])}
		f.Labels = append(f.Labels, play.Label{At: at.Add(beside), Text: fmt.Sprintf("%d: %s", i, value)})
	}
}

// drawEdges colours each edge by what it runs through, and marks where that changes.
func (m *cell) drawEdges(f *play.Frame) {
	for _, ends := range cellEdges() {
		inner, outer := ends[0], ends[1]
		if m.isSolid(outer) {
			inner, outer = outer, inner
		}
		from, to := cellCorner(inner), cellCorner(outer)
		along := fmath.Scale(to.Sub(from), 1.0/cellSide)
		crossing := fmath.AddScaled(from, along, cellSide*(1+m.level())/2)
		from, to = fmath.AddScaled(from, along, cellBead), to.Sub(fmath.Scale(along, cellBead))
		switch {
		case m.isSolid(outer):
			ghosted(f, from, to, cellSolidInk, 3)
		case m.isSolid(inner):
			ghosted(f, from, crossing, cellSolidInk, 3)
			ghosted(f, crossing, to, cellAirInk, 3)
			f.Pieces = append(f.Pieces, standing(m.crossingBead, crossing))
		default:
			ghosted(f, from, to, cellAirInk, 2)
		}
	}
}

func (m *cell) drawOutlines(f *play.Frame) {
	color, width := cellOutlineInk, 2-float32(0.25*float32(m.Growth))
	if m.Growth > 0 {
		color[3] = 0.6
		if m.Smooth {
			color[3] = 0.15 // strong lines would hide the shading
		}
	}
	d := &m.triangles
	for i, from := range d.Indices {
		// On the closed sphere each edge comes up twice.
		if to := d.Indices[i-i%3+(i+1)%3]; from < to || m.Growth == 0 {
			f.Lines = append(f.Lines, play.Line{From: d.Positions[from], To: d.Positions[to], Color: color, Width: width})
		}
	}
}

// drawGrid rules the floor and the two far walls, and so leaves the view of the sphere clear.
func (m *cell) drawGrid(f *play.Frame) {
	for _, ends := range cellEdges() {
		f.Lines = append(f.Lines, play.Line{From: cellCorner(ends[0]), To: cellCorner(ends[1]), Color: cellAirInk, Width: 2})
	}
	for i := 1; i < m.cells(); i++ {
		t := float32(i) / float32(m.cells())
		for _, rule := range [...][2]mgl32.Vec3{
			{cellPoint(t, 0, 0), cellPoint(t, 0, 1)}, {cellPoint(0, 0, t), cellPoint(1, 0, t)},
			{cellPoint(t, 0, 0), cellPoint(t, 1, 0)}, {cellPoint(0, t, 0), cellPoint(1, t, 0)},
			{cellPoint(0, t, 0), cellPoint(0, t, 1)}, {cellPoint(0, 0, t), cellPoint(0, 1, t)},
		} {
			f.Lines = append(f.Lines, play.Line{From: rule[0], To: rule[1], Color: cellAirInk.Vec3().Vec4(0.45), Width: 1})
		}
	}
}
