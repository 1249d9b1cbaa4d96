package landscape

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/scene/internal/vec"
)

// Outcrop is a rock, as a signed distance from points given relative to its foot.
type Outcrop struct {
	Foot     mgl32.Vec3
	Reach    float32 // m from its foot to the farthest of it that is above the ground
	Distance func(x, y, z float32) float32
}

// add unites the rock with a row of a field. From afar it is taken for a ball, so that coarse samples still find it.
func (o *Outcrop) add(values, xs []float32, y, z float32) {
	const margin = 2 // m beyond its reach, within which its own shape counts
	y, z = y-o.Foot[1], z-o.Foot[2]
	aside := float32(y*y) + float32(z*z)
	for i, x := range xs {
		x -= o.Foot[0]
		squared, within := aside+float32(x*x), o.Reach+max(values[i], margin)
		switch {
		case squared >= float32(within*within):
		case squared > float32((o.Reach+margin)*(o.Reach+margin)):
			values[i] = min(values[i], float32(math.Sqrt(float64(squared)))-o.Reach)
		default:
			values[i] = min(values[i], o.Distance(x, y, z))
		}
	}
}

// Mushroom is a wide cap of rock on a narrow waist.
func Mushroom(foot mgl32.Vec3) Outcrop {
	const capHeight, capRadius, capDepth = 2.3, 1.6, 0.5
	return Outcrop{foot, capHeight + 1, func(x, y, z float32) float32 {
		out := float32(vec.Hypot(x, z) * (1 + float32(0.06*vec.Sin(float32(2.3*x)+1)*vec.Sin(float32(2.9*z)+y))))
		waist := y - 1.25
		stem := max(out-0.42-float32(0.26*min(waist*waist, 2)), y-capHeight)
		return min(stem, (vec.Hypot(out/capRadius, (y-capHeight)/capDepth)-1)*capDepth)
	}}
}

// Arch is a fin of layered rock that spans x, worn through in the middle. Its legs go down to any ground.
func Arch(foot mgl32.Vec3, radius float32) Outcrop {
	return Outcrop{foot, radius + 5, func(x, y, z float32) float32 {
		wear := weathering(foot.Add(mgl32.Vec3{x, y, z}))
		up := mgl32.Clamp(y/radius, -1.5, 1.2)
		faces := mgl32.Abs(z+float32(0.03*x*x)-0.4) - (1.25 - float32(0.35*up))
		ends := mgl32.Abs(x+float32(0.25*up)) - (radius + 1.5 - float32(0.75*up))
		top := y - radius - 0.9 + float32(0.09*x) + float32(0.015*x*x)
		opening := radius - 1.1 - vec.Hypot(x-0.2, max(y, 0.3*y)*(0.92+float32(0.025*x)))
		return blendMax(blendMax(blendMax(faces, ends, 0.6), opening, 0.6)+wear, top, 0.5)
	}}
}

// weathering is how far rock is worn back at a point: soft strata make ledges, and joints make upright grooves.
func weathering(p mgl32.Vec3) float32 {
	level := p[1] / 0.42
	ledges := float32(0.05*vec.Sin(2.3*level)*(1+vec.Sin(float32(0.5*p[0])+level))) + float32(0.1*vec.Sin(float32(0.8*level)+1))
	return ledges + float32(0.22*vec.Sin(float32(1.5*p[0])+float32(0.9*p[2])+vec.Sin(0.8*p[1]))*vec.Sin(float32(0.7*p[0])-float32(1.3*p[2])))
}

// blendMax intersects two shapes, and rounds the edge over a width, so that none is too sharp for the grid to show.
func blendMax(a, b, width float32) float32 {
	overlap := max(width-mgl32.Abs(a-b), 0)
	return max(a, b) + float32(overlap*overlap/(4*width))
}
