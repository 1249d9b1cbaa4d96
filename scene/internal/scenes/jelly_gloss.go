package scenes

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/physics/soft"
	"github.com/sunder/sunder/scene/internal/play"
	"github.com/sunder/sunder/scene/internal/vec"
)

var jellyFlavours = [...]mgl32.Vec3{
	{1, 0.015, 0.06}, {0.2, 0.85, 0.01}, {1, 0.26, 0.005}, {0.42, 0.04, 1}, {1, 0.72, 0.01}, {0.01, 0.45, 1}, {1, 0.07, 0.45},
}

// glazer paints jellies as layers of sheets, back to front.
type glazer struct {
	*play.Frame
	motion mgl32.Mat3 // from a point (x, y, 1) of the jelly to how far it moved in the last step
}

func (g *glazer) triangle(a, b, c mgl32.Vec2, inkA, inkB, inkC mgl32.Vec4) {
	sheet := play.Sheet{Corners: [3]mgl32.Vec3{a.Vec3(0), b.Vec3(0), c.Vec3(0)}, Colors: [3]mgl32.Vec4{inkA, inkB, inkC}}
	for i, corner := range sheet.Corners {
		sheet.Motion[i] = fmath.Mul3x1(g.motion, corner.Vec2().Vec3(1))
	}
	g.Sheets = append(g.Sheets, sheet)
}

// motionOf fits an affine map to how a jelly's nodes have moved, by least squares. It follows a fall, a spin and a squash.
func motionOf(outline, before []mgl32.Vec2) mgl32.Mat3 {
	if len(before) != len(outline) {
		return mgl32.Mat3{}
	}
	middle := middleOf(outline)
	drift := middle.Sub(middleOf(before))
	var spread, flow [2]mgl32.Vec2 // matrices, by columns
	for i, p := range outline {
		out := p.Sub(middle)
		for axis, reach := range out {
			spread[axis] = fmath.AddScaled(spread[axis], out, reach)
			flow[axis] = fmath.AddScaled(flow[axis], p.Sub(before[i]).Sub(drift), reach)
		}
	}
	// The linear part is flow·spread⁻¹. A sliver has no inverse, and only drifts.
	var motion mgl32.Mat3
	if det := float32(spread[0][0]*spread[1][1]) - float32(spread[0][1]*spread[1][0]); det > 1e-20 {
		for axis, other := range [2]int{1, 0} {
			column := fmath.AddScaled(fmath.Scale(flow[axis], spread[other][other]/det), flow[other], -spread[axis][other]/det)
			motion.SetCol(axis, column.Vec3(0))
		}
	}
	motion.SetCol(2, drift.Vec3(0).Sub(fmath.Mul3x1(motion, middle.Vec3(0))))
	return motion
}

// shadow paints a jelly's soft shadow on the back of the tank, away from the sun.
func (g *glazer) shadow(outline []mgl32.Vec2) {
	const blur = 0.06 // m
	fall, ink := mgl32.Vec2{0.09, -0.1}, mgl32.Vec4{0, 0.005, 0.02, 0.5}
	onPane := func(p mgl32.Vec2) mgl32.Vec2 {
		p = p.Add(fall)
		return mgl32.Vec2{mgl32.Clamp(p[0], -tankHalfWidth, tankHalfWidth), mgl32.Clamp(p[1], tankFloor, tankRim)}
	}
	n, first := len(outline), len(g.Sheets)
	fringe := func(i int) mgl32.Vec2 {
		return onPane(outline[i].Sub(fmath.Scale(leftOf(outline[(i+1)%n].Sub(outline[(i+n-1)%n])), blur)))
	}
	for corners := range slices.Chunk(soft.Triangulate(outline), 3) {
		g.triangle(onPane(outline[corners[0]]), onPane(outline[corners[1]]), onPane(outline[corners[2]]), ink, ink, ink)
	}
	for i := range n {
		j := (i + 1) % n
		g.triangle(onPane(outline[i]), onPane(outline[j]), fringe(j), ink, ink, mgl32.Vec4{})
		g.triangle(onPane(outline[i]), fringe(j), fringe(i), ink, mgl32.Vec4{}, mgl32.Vec4{})
	}
	for i := first; i < len(g.Sheets); i++ {
		for k := range 3 {
			g.Sheets[i].Corners[k][2] = -tankHalfDepth
		}
	}
}

func (g *glazer) jelly(outline []mgl32.Vec2, area float32, color mgl32.Vec3) {
	n, middle := len(outline), middleOf(outline)
	inward, perimeter, clearance := make([]mgl32.Vec2, n), float32(0), float32(math.MaxFloat32)
	for i, p := range outline {
		edge := outline[(i+1)%n].Sub(p)
		inward[i], perimeter = leftOf(outline[(i+1)%n].Sub(outline[(i+n-1)%n])), perimeter+fmath.Len(edge)
		clearance = min(clearance, fmath.Len(middle.Sub(p)))
	}
	// Half a sliver's thickness, so that the bands stay inside any shape.
	depth := min(area/perimeter, 0.13)
	band := func(outer, inner float32, outerInk, innerInk func(int) mgl32.Vec4) {
		at := func(i int, in float32) mgl32.Vec2 { return fmath.AddScaled(outline[i], inward[i], in) }
		for i := range n {
			j := (i + 1) % n
			if a, b, c, d := outerInk(i), outerInk(j), innerInk(j), innerInk(i); a[3]+b[3]+c[3]+d[3] > 0 {
				g.triangle(at(i, outer), at(j, outer), at(j, inner), a, b, c)
				g.triangle(at(i, outer), at(j, inner), at(i, inner), a, c, d)
			}
		}
	}
	even := func(ink mgl32.Vec4) func(int) mgl32.Vec4 { return func(int) mgl32.Vec4 { return ink } }
	facing := func(light mgl32.Vec2, ink mgl32.Vec3, strength float32) func(int) mgl32.Vec4 {
		return func(i int) mgl32.Vec4 {
			return ink.Vec4(strength * mgl32.Clamp((-fmath.Dot(inward[i], light)-0.65)/0.3, 0, 1))
		}
	}
	white, none := mgl32.Vec3{1, 1, 1}, even(mgl32.Vec4{})
	pale, rim := fmath.Scale(color, 0.7).Add(mgl32.Vec3{0.3, 0.27, 0.22}), fmath.Scale(color, 0.4)

	g.fill(outline, fmath.AddScaled(fmath.Scale(color, 0.97), white, 0.03).Vec4(0.94))
	if encloses(outline, middle) {
		g.spot(middle, clearance, pale.Vec4(0.8))
	}
	band(0, 0.6*depth, even(rim.Vec4(0.9)), none)
	band(-0.007, 0, none, even(fmath.Scale(color, 0.2).Vec4(0.95)))
	upperLeft := mgl32.Vec2{-0.6, 0.8}
	bounce, shine := facing(fmath.Scale(upperLeft, -1), pale, 0.75), facing(upperLeft, white, 0.92)
	band(0.1*depth, 0.24*depth, none, bounce)
	band(0.24*depth, 0.6*depth, bounce, none)
	band(0.2*depth, 0.28*depth, none, shine)
	band(0.28*depth, 0.62*depth, shine, none)
	if glint := fmath.AddScaled(middle, upperLeft, 0.45*clearance); encloses(outline, glint) {
		g.spot(glint, float32(0.2*clearance), white.Vec4(1))
	}
}

func (g *glazer) fill(outline []mgl32.Vec2, ink mgl32.Vec4) {
	for corners := range slices.Chunk(soft.Triangulate(outline), 3) {
		g.triangle(outline[corners[0]], outline[corners[1]], outline[corners[2]], ink, ink, ink)
	}
}

// spot is a disc that fades towards its edge.
func (g *glazer) spot(centre mgl32.Vec2, radius float32, ink mgl32.Vec4) {
	const sides = 10
	spoke := mgl32.Vec2{radius, 0}
	for range sides {
		next := vec.Turned(spoke, 2*math.Pi/sides)
		g.triangle(centre, centre.Add(spoke), centre.Add(next), ink, mgl32.Vec4{}, mgl32.Vec4{})
		spoke = next
	}
}

// rounded cuts each corner of an outline in two.
func rounded(outline []mgl32.Vec2) []mgl32.Vec2 {
	smooth := make([]mgl32.Vec2, 0, 2*len(outline))
	for i, p := range outline {
		edge := outline[(i+1)%len(outline)].Sub(p)
		smooth = append(smooth, fmath.AddScaled(p, edge, 0.25), fmath.AddScaled(p, edge, 0.75))
	}
	return smooth
}

// lineCrossings returns where the line from + t·along crosses an outline, as values of t.
func lineCrossings(outline []mgl32.Vec2, from, along mgl32.Vec2) (crossings []float32) {
	across := leftOf(along)
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		if a, b := fmath.Dot(p.Sub(from), across), fmath.Dot(q.Sub(from), across); (a > 0) != (b > 0) {
			crossings = append(crossings, fmath.Dot(fmath.AddScaled(p, q.Sub(p), a/(a-b)).Sub(from), along)/fmath.Dot(along, along))
		}
	}
	return crossings
}

func encloses(outline []mgl32.Vec2, p mgl32.Vec2) (inside bool) {
	for _, t := range lineCrossings(outline, p, mgl32.Vec2{1, 0}) {
		inside = inside != (t > 0)
	}
	return inside
}
