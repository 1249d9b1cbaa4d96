package player

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/destruct"
	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/stage"
	"github.com/sunder/sunder/scene/internal/vec"
	"github.com/sunder/sunder/slicer"
)

var (
	bladeColor   = mgl32.Vec3{0.25, 1.3, 2.6}
	refusedColor = mgl32.Vec3{3, 0.08, 0.05}
	sparedColor  = mgl32.Vec4{0.8, 0.85, 0.9, 0.6}
)

// preview returns what the aim would sever.
func (b *blade) preview() (all destruct.Preview) {
	if b.stage.Planar {
		return all
	}
	for _, edge := range b.edges(b.aim) {
		preview, _ := b.stage.World.Preview(edge) // the cut itself would report the fault
		all.Sections = append(all.Sections, preview.Sections...)
		all.Terrain = append(all.Terrain, preview.Terrain...)
	}
	return all
}

// drawAim shows the blade, and on each piece what it would sever.
func (b *blade) drawAim(f *play.Frame) {
	preview := b.preview()
	for _, segment := range preview.Terrain {
		f.Lines = append(f.Lines, stage.Severing(segment[0], segment[1]))
	}
	if len(preview.Terrain) > 0 {
		f.Notice, f.Alarm = "Release to cut through the ground", false
	}
	color, tier := bladeColor, b.settings.Tier
	for _, section := range preview.Sections {
		if section.Refused {
			piece, _ := b.stage.World.Piece(section.Piece)
			color = refusedColor
			f.Notice, f.Alarm = stage.NeedsTier(stage.LookOf(piece.Data, piece.Material).Name, tier, section.Tier), true
			drawGhost(f, wrongCap(section.Outlines, tier, b.aim.normal), b.aim)
		}
		for _, outline := range section.Outlines {
			drawOutline(f, outline, section.Refused)
		}
	}
	drawRibbon(f, b.aim, color, 1)
}

func drawOutline(f *play.Frame, outline slicer.Outline, refused bool) {
	const mostLines = 240
	points := outline.Points
	if outline.Closed {
		points = append(slices.Clip(points), points[0])
	}
	stride := len(points)/mostLines + 1
	for i := 0; i+1 < len(points); i += stride {
		line := stage.Severing(points[i], points[min(i+stride, len(points)-1)])
		if !outline.Severed {
			line.Color, line.Width = sparedColor, 2
		} else if refused {
			line.Color = refusedColor.Vec4(1)
		}
		f.Lines = append(f.Lines, line)
	}
}

// drawRibbon draws a stroke. Its plane passes through the eye and so has no
// width on screen; a ribbon that fades to each side stands for it.
func drawRibbon(f *play.Frame, s *stroke, color mgl32.Vec3, strength float32) {
	const distance, width, segments = 2, 0.03, 12
	at := func(i int, side float32) mgl32.Vec3 {
		t := float64(i) / segments
		swell := float32(math.Sqrt(t) * (1 - fmath.Pow(t, 8)))
		return fmath.AddScaled(fmath.AddScaled(s.eye, vec.Lerp(s.from, s.to, float32(t)), distance), s.normal, side*width*swell*strength)
	}
	bright, faded := color.Vec4(0.4*strength), color.Vec4(0)
	for i := range segments {
		for _, side := range [2]float32{-1, 1} {
			f.Sheets = append(f.Sheets,
				play.Sheet{Corners: triangle{at(i, 0), at(i+1, 0), at(i+1, side)}, Colors: [3]mgl32.Vec4{bright, bright, faded}, XRay: true},
				play.Sheet{Corners: triangle{at(i, 0), at(i+1, side), at(i, side)}, Colors: [3]mgl32.Vec4{bright, faded, faded}, XRay: true})
		}
	}
	f.Lines = append(f.Lines, stage.XRay(at(0, 0), at(segments, 0), color.Add(mgl32.Vec3{1, 1, 1}).Vec4(0.9*strength), 1.6))
}

type triangle = [3]mgl32.Vec3

// wrongCap returns the cap that a tier would make of a section that is beyond it.
func wrongCap(outlines []slicer.Outline, tier slicer.Tier, normal mgl32.Vec3) []triangle {
	var loops [][]mgl32.Vec3
	for _, outline := range outlines {
		if outline.Severed && outline.Closed && (!outline.Hole || tier < slicer.ConcaveSections) {
			loops = append(loops, outline.Points)
		}
	}
	if tier == slicer.Convex { // it takes all the points for one loop, in order of angle
		all := slices.Concat(loops...)
		u, v := vec.Basis(normal)
		centre := vec.Mean(all)
		angle := func(p mgl32.Vec3) float64 {
			return fmath.Atan2(float64(fmath.Dot(p.Sub(centre), v)), float64(fmath.Dot(p.Sub(centre), u)))
		}
		slices.SortStableFunc(all, func(a, b mgl32.Vec3) int { return cmp.Compare(angle(a), angle(b)) })
		loops = [][]mgl32.Vec3{all}
	}
	var triangles []triangle
	for _, loop := range loops {
		if tier == slicer.ConcaveSections { // it follows each outline, but paves over the holes
			triangles = append(triangles, pave(loop)...)
			continue
		}
		centre := vec.Mean(loop)
		for i, p := range loop {
			triangles = append(triangles, triangle{centre, p, loop[(i+1)%len(loop)]})
		}
	}
	return triangles
}

func pave(loop []mgl32.Vec3) []triangle {
	d := mesh.Data{Positions: loop, Sizes: []uint32{uint32(len(loop))}}
	for i := range loop {
		d.Indices = append(d.Indices, uint32(i))
	}
	m, err := mesh.New(d)
	if err != nil {
		return nil
	}
	var triangles []triangle
	d = m.Triangles()
	for c := range slices.Chunk(d.Indices, 3) {
		triangles = append(triangles, triangle{d.Positions[c[0]], d.Positions[c[1]], d.Positions[c[2]]})
	}
	return triangles
}

// drawGhost shows a cap that the eye would see edge on, by lifting it off the stroke and tipping it forward.
func drawGhost(f *play.Frame, triangles []triangle, s *stroke) {
	var corners []mgl32.Vec3
	for _, t := range triangles {
		corners = append(corners, t[:]...)
	}
	centre, radius := vec.Mean(corners), float32(0)
	for _, p := range corners {
		radius = max(radius, fmath.Len(p.Sub(centre)))
	}
	up := s.normal
	if up[1] < 0 {
		up = fmath.Scale(up, -1)
	}
	tip := fmath.QuatRotate(1.1, vec.Unit(fmath.Cross(up, s.eye.Sub(centre))))
	lifted := fmath.AddScaled(centre, up, 0.08+float32(0.85*radius))
	fill, edge := mgl32.Vec4{1.2, 0.03, 0.03, 0.55}, mgl32.Vec4{2.5, 0.9, 0.8, 0.7}
	for _, t := range triangles {
		for i, p := range t {
			t[i] = lifted.Add(fmath.Rotate(tip, p.Sub(centre)))
		}
		f.Sheets = append(f.Sheets, play.Sheet{Corners: t, Colors: [3]mgl32.Vec4{fill, fill, fill}, XRay: true})
		f.Lines = append(f.Lines, stage.XRay(t[0], t[1], edge, 1), stage.XRay(t[1], t[2], edge, 1))
	}
}
