package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/slicer"
)

// trailSteps is how long a stroke lingers in the air.
const trailSteps = 16

var (
	bladeColor   = mgl32.Vec3{0.25, 1.3, 2.6}
	severColor   = mgl32.Vec3{0.1, 3, 3.4}
	refusedColor = mgl32.Vec3{3, 0.08, 0.05}
	sparedColor  = mgl32.Vec3{0.8, 0.85, 0.9}
)

// trail is a stroke that was just made.
type trail struct {
	*blade
	step int
}

// drawAim shows the blade, and on each body what it would sever.
func (w *World) drawAim(f *Frame) {
	if w.aim == nil {
		return
	}
	color := bladeColor
	for _, b := range w.bodies {
		if _, _, near := w.aim.in(b.frame(), b.box); near && !b.scenery && b.owner == nil && w.drawSection(f, b.name, b.mesh, b.frame()) {
			color = refusedColor
		}
	}
	for _, c := range w.characters {
		if _, _, near := w.aim.in(c.frame, c.box()); !near {
			continue
		}
		if posed, err := c.rig.Mesh.Posed(c.skin); err == nil && w.drawSection(f, c.name, posed, c.frame) {
			color = refusedColor
		}
	}
	if w.land != nil {
		w.land.drawAim(f, w.aim)
	}
	drawBlade(f, w.aim, color, 1)
}

// drawSection outlines what the aim would sever of one mesh, and reports whether the tier would refuse.
func (w *World) drawSection(f *Frame, name string, m *mesh.Mesh, frame geom.Pose) (refused bool) {
	plane, limits, _ := w.aim.in(frame, geom.Box{})
	section, err := slicer.Preview(m, plane, &slicer.Options{Limits: limits})
	if err != nil {
		return false
	}
	outline := severColor
	if refused = w.tier != slicer.Auto && w.tier < section.Tier; refused {
		outline = refusedColor
		f.Notice, f.Alarm = needsTier(name, w.tier, section.Tier), true
		drawGhost(f, frame, wrongCap(section, w.tier, geom.From(plane.Normal)), w.aim.normal, w.aim.eye)
	}
	for _, curve := range section.Outlines {
		drawOutline(f, frame, curve, outline)
	}
	return refused
}

func drawOutline(f *Frame, frame geom.Pose, curve slicer.Outline, color mgl32.Vec3) {
	const mostLines = 240
	points := curve.Points
	if curve.Closed {
		points = append(slices.Clip(points), points[0])
	}
	stride := len(points)/mostLines + 1
	for i := 0; i+1 < len(points); i += stride {
		from, to := frame.Apply(geom.From(points[i])).Vec3(), frame.Apply(geom.From(points[min(i+stride, len(points)-1)])).Vec3()
		if curve.Severed {
			f.Lines = append(f.Lines, Line{from, to, color.Vec4(1), 5, true})
		} else {
			f.Lines = append(f.Lines, Line{from, to, sparedColor.Vec4(0.6), 2, true})
		}
	}
}

// drawBlade draws the stroke. Its plane passes through the eye and so has no
// width on screen; a ribbon that fades to each side stands for it.
func drawBlade(f *Frame, s *blade, color mgl32.Vec3, strength float32) {
	const distance, width, segments = 2, 0.03, 12
	at := func(i int, side float64) mgl32.Vec3 {
		t := float64(i) / segments
		swell := math.Sqrt(t) * (1 - math.Pow(t, 8))
		return s.eye.AddScaled(s.from.Lerp(s.to, t), distance).AddScaled(s.normal, side*width*swell*float64(strength)).Vec3()
	}
	bright, faded := color.Vec4(0.4*strength), color.Vec4(0)
	for i := range segments {
		for _, side := range [2]float64{-1, 1} {
			f.Sheets = append(f.Sheets,
				Sheet{[3]mgl32.Vec3{at(i, 0), at(i+1, 0), at(i+1, side)}, [3]mgl32.Vec4{bright, bright, faded}, true},
				Sheet{[3]mgl32.Vec3{at(i, 0), at(i+1, side), at(i, side)}, [3]mgl32.Vec4{bright, faded, faded}, true})
		}
	}
	f.Lines = append(f.Lines, Line{at(0, 0), at(segments, 0), color.Add(mgl32.Vec3{1, 1, 1}).Vec4(0.9 * strength), 1.6, true})
}

func (w *World) drawTrails(f *Frame) {
	for _, t := range w.trails {
		drawBlade(f, t.blade, bladeColor.Mul(1.5), 1-float32(w.steps-t.step)/(trailSteps+1))
	}
}

// wrongCap returns the cap that a tier would make of a section that is beyond it.
func wrongCap(section slicer.Section, tier slicer.Tier, normal geom.Vec) []geom.Triangle {
	var loops [][]mgl32.Vec3
	for _, curve := range section.Outlines {
		if curve.Severed && curve.Closed && (!curve.Hole || tier < slicer.ConcaveSections) {
			loops = append(loops, curve.Points)
		}
	}
	if tier == slicer.Convex { // it takes all the points for one loop, in order of angle
		all := slices.Concat(loops...)
		u, v := normal.Basis()
		centre := mean(all)
		angle := func(p mgl32.Vec3) float64 { d := geom.From(p).Sub(centre); return math.Atan2(d.Dot(v), d.Dot(u)) }
		slices.SortStableFunc(all, func(a, b mgl32.Vec3) int { return cmp.Compare(angle(a), angle(b)) })
		loops = [][]mgl32.Vec3{all}
	}
	var triangles []geom.Triangle
	for _, loop := range loops {
		if tier == slicer.ConcaveSections { // it follows each outline, but paves over the holes
			triangles = append(triangles, pave(loop)...)
			continue
		}
		centre := mean(loop)
		for i, p := range loop {
			triangles = append(triangles, geom.Triangle{A: centre, B: geom.From(p), C: geom.From(loop[(i+1)%len(loop)])})
		}
	}
	return triangles
}

func pave(loop []mgl32.Vec3) []geom.Triangle {
	d := mesh.Data{Positions: loop, Sizes: []uint32{uint32(len(loop))}}
	for i := range loop {
		d.Indices = append(d.Indices, uint32(i))
	}
	m, err := mesh.New(d)
	if err != nil {
		return nil
	}
	var triangles []geom.Triangle
	d = m.Triangles()
	for c := range slices.Chunk(d.Indices, 3) {
		triangles = append(triangles, geom.Triangle{A: geom.From(d.Positions[c[0]]), B: geom.From(d.Positions[c[1]]), C: geom.From(d.Positions[c[2]])})
	}
	return triangles
}

func mean(points []mgl32.Vec3) geom.Vec {
	var sum geom.Vec
	for _, p := range points {
		sum = sum.AddScaled(geom.From(p), 1/float64(len(points)))
	}
	return sum
}

// drawGhost shows a cap that the eye would see edge on, by lifting it off the stroke and tipping it forward.
func drawGhost(f *Frame, frame geom.Pose, triangles []geom.Triangle, normal, eye geom.Vec) {
	box := geom.EmptyBox()
	for _, t := range triangles {
		box = box.Union(t.Box())
	}
	if normal.Y < 0 {
		normal = normal.Neg()
	}
	centre := frame.Apply(box.Centre())
	tip := geom.Turn(normal.Cross(eye.Sub(centre)).Unit(), 1.1)
	lifted := centre.AddScaled(normal, 0.08+0.45*box.Size().Largest())
	place := func(p geom.Vec) mgl32.Vec3 { return lifted.Add(tip.Rotate(frame.Apply(p).Sub(centre))).Vec3() }
	fill, edge := mgl32.Vec4{1.2, 0.03, 0.03, 0.55}, mgl32.Vec4{2.5, 0.9, 0.8, 0.7}
	for _, t := range triangles {
		a, b, c := place(t.A), place(t.B), place(t.C)
		f.Sheets = append(f.Sheets, Sheet{[3]mgl32.Vec3{a, b, c}, [3]mgl32.Vec4{fill, fill, fill}, true})
		f.Lines = append(f.Lines, Line{a, b, edge, 1, true}, Line{b, c, edge, 1, true})
	}
}
