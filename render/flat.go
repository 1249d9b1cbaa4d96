package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene"
)

// flatVertex is a corner of an unlit shape. What at and shape mean depends on the variant of flat.frag.
type flatVertex struct {
	clip  mgl32.Vec4
	color mgl32.Vec4
	at    mgl32.Vec2
	shape mgl32.Vec4
}

// flats is a list of unlit triangles.
type flats []flatVertex

// quadSigns are the corners of a quad, in the order that [flats.quad] takes.
var quadSigns = [4]mgl32.Vec2{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}

func (f *flats) quad(corners [4]flatVertex) {
	*f = append(*f, corners[0], corners[1], corners[2], corners[0], corners[2], corners[3])
}

// crisp is the softness, in pixels, that only antialiases.
const crisp = 0.75

// referenceHeight is the height of the view in which line widths are given.
const referenceHeight = 720

// layer is unlit shapes that share a depth test.
type layer struct{ sheets, strokes flats }

// effects lays out a frame's sheets, lines and particles.
type effects struct {
	view           View
	toClip         mgl32.Mat4
	lines          []scene.Line
	inScene, onTop layer
}

func (e *effects) build(frame *scene.Frame, view View) {
	e.view, e.toClip = view, view.worldToClip()
	for _, l := range []*layer{&e.inScene, &e.onTop} {
		l.sheets, l.strokes = l.sheets[:0], l.strokes[:0]
	}
	var inks inkCache
	for _, sheet := range frame.Sheets {
		l := e.layer(sheet.XRay)
		for i, corner := range sheet.Corners {
			corner = corner.Sub(sheet.Motion[i].Mul(view.Lag))
			l.sheets = append(l.sheets, flatVertex{clip: e.project(corner, 0.001), color: inks.paint(sheet.Colors[i])})
		}
	}
	for _, particle := range frame.Particles {
		e.addParticle(particle)
	}
	e.addLines(frame.Lines)
	e.addVignette()
}

func (e *effects) layer(xRay bool) *layer {
	if xRay {
		return &e.onTop
	}
	return &e.inScene
}

// project draws a point a fraction nearer along its ray, so that it wins over the surface it lies on.
func (e *effects) project(point mgl32.Vec3, nearer float32) mgl32.Vec4 {
	return e.toClip.Mul4x1(point.Add(e.view.Eye.Sub(point).Mul(nearer)).Vec4(1))
}

func (e *effects) addLines(lines []scene.Line) {
	scale := float32(e.view.Height) / referenceHeight
	e.joinShortLines(lines, 4*scale)
	// All halos go under all cores, or each joint of an outline would show.
	for _, line := range e.lines {
		if glow := saturate(peak(line.Color) - 1); glow > 0 {
			radius := min(0.5*line.Width+2, 4) * scale
			e.addLine(line, hue(line.Color), 0.3*glow*saturate(line.Color[3]), radius, 1.5*radius)
		}
	}
	for _, line := range e.lines {
		opaque := paint(line.Color.Vec3().Vec4(1)).Vec3()
		e.addLine(line, opaque, saturate(line.Color[3]), max(0.5*line.Width*scale, 0.5), max(crisp, 0.3*(line.Width-2)*scale))
	}
}

// joinShortLines lists the lines, with each that is under shortest pixels joined
// to the one that carries on from it. A fine mesh's outline has many to a pixel.
func (e *effects) joinShortLines(lines []scene.Line, shortest float32) {
	e.lines = e.lines[:0]
	for _, line := range lines {
		if n := len(e.lines); n > 0 {
			last := &e.lines[n-1]
			alike := last.Color == line.Color && last.Width == line.Width && last.XRay == line.XRay
			if alike && last.To == line.From && e.pixelLength(scene.Line{From: last.From, To: line.To}) < shortest {
				last.To = line.To
				continue
			}
		}
		e.lines = append(e.lines, line)
	}
}

func (e *effects) pixelLength(line scene.Line) float32 {
	from, to := e.project(line.From, 0), e.project(line.To, 0)
	if min(from[3], to[3]) < nearPlane {
		return float32(e.view.Width)
	}
	return e.view.toPixel(from).Sub(e.view.toPixel(to)).Len()
}

func (e *effects) addLine(line scene.Line, color mgl32.Vec3, alpha, radius, softness float32) {
	const nearer = 0.006
	// The round ends of short lines overlap, so thin each until a chain of them adds up to alpha.
	length := max(e.pixelLength(line), 0.5)
	alpha = 1 - float32(math.Pow(float64(1-alpha), float64(length/(length+2*radius))))
	from, to := e.project(line.From, nearer), e.project(line.To, nearer)
	e.addCapsule(&e.layer(line.XRay).strokes, from, to, color.Vec4(1).Mul(alpha), radius, softness)
}

func (e *effects) addParticle(p scene.Particle) {
	head, tail := e.project(p.Position, 0), e.project(p.Position.Sub(p.Streak), 0)
	if head[3] < nearPlane {
		return
	}
	color, radius := paint(p.Color), p.Radius/(head[3]*e.view.pixelAngle())
	if radius < crisp { // a speck too small to draw gets fainter instead
		color, radius = color.Mul(radius/crisp), crisp
	}
	if p.Glows {
		color[3] = 0
	}
	e.addCapsule(&e.inScene.strokes, head, tail, color, radius, max(crisp, 0.4*radius))
}

// addCapsule adds a stroke with round ends. Radius and softness are in pixels.
func (e *effects) addCapsule(to *flats, a, b, color mgl32.Vec4, radius, softness float32) {
	if a[3] > b[3] {
		a, b = b, a
	}
	if !(b[3] > nearPlane) {
		return
	}
	if a[3] < nearPlane {
		a = a.Add(b.Sub(a).Mul((nearPlane - a[3]) / (b[3] - a[3])))
	}
	from, until := e.view.toPixel(a), e.view.toPixel(b)
	centre, along, length := from.Add(until).Mul(0.5), mgl32.Vec2{1, 0}, until.Sub(from).Len()
	if length > 1e-3 {
		along = until.Sub(from).Mul(1 / length)
	}
	shape := mgl32.Vec4{length/2 + radius, radius, radius, softness}
	var corners [4]flatVertex
	for i, sign := range quadSigns {
		at := mgl32.Vec2{sign[0] * (shape[0] + softness), sign[1] * (radius + softness)}
		clip := e.view.toClip(centre.Add(along.Mul(at[0])).Add(mgl32.Vec2{-along[1], along[0]}.Mul(at[1])))
		clip[2] = a[2] / a[3]
		if sign[0] > 0 {
			clip[2] = b[2] / b[3]
		}
		corners[i] = flatVertex{clip, color, at, shape}
	}
	to.quad(corners)
}

// addVignette darkens the rim in slow motion. It is a ring, so the middle of the view costs nothing.
func (e *effects) addVignette() {
	if e.view.Slow < 0.01 {
		return
	}
	const segments = 32
	rings := [...]struct{ radius, alpha float32 }{{0.85, 0}, {1.05, 0.1}, {1.25, 0.3}, {1.45, 0.58}}
	corner := func(segment, ring int) flatVertex {
		y, x := math.Sincos(2 * math.Pi * float64(segment) / segments)
		radius := rings[ring].radius
		return flatVertex{
			clip:  mgl32.Vec4{float32(x) * radius, float32(y) * radius, 0, 1},
			color: mgl32.Vec4{0.02, 0.07, 0.18, 1}.Mul(rings[ring].alpha * e.view.Slow),
		}
	}
	for s := range segments {
		for r := range len(rings) - 1 {
			e.onTop.sheets.quad([4]flatVertex{corner(s, r), corner(s+1, r), corner(s+1, r+1), corner(s, r+1)})
		}
	}
}

func peak(color mgl32.Vec4) float32 { return max(color[0], color[1], color[2]) }

// hue returns a linear colour as sRGB, dimmed until it fits.
func hue(color mgl32.Vec4) mgl32.Vec3 {
	encoded := color.Vec3().Mul(1 / max(peak(color), 1))
	for i, c := range encoded {
		encoded[i] = 12.92 * max(c, 0)
		if c > 0.0031308 {
			encoded[i] = 1.055*float32(math.Pow(float64(c), 1/2.4)) - 0.055
		}
	}
	return encoded
}

// inkCache remembers the last colour painted, because neighbouring corners mostly differ only in opacity.
type inkCache struct {
	linear  mgl32.Vec3
	painted mgl32.Vec3
}

func (p *inkCache) paint(color mgl32.Vec4) mgl32.Vec4 {
	if color[3] > 0 && color.Vec3() != p.linear {
		p.linear, p.painted = color.Vec3(), paint(color.Vec3().Vec4(1)).Vec3()
	}
	return p.painted.Vec4(1).Mul(saturate(color[3]))
}

// paint returns a linear colour as premultiplied sRGB. Above one it pales, as bright light does on film.
func paint(color mgl32.Vec4) mgl32.Vec4 {
	pale := 0.35 * (1 - 1/max(peak(color), 1))
	return hue(color).Mul(1 - pale).Add(mgl32.Vec3{pale, pale, pale}).Vec4(1).Mul(saturate(color[3]))
}
