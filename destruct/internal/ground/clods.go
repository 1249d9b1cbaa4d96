package ground

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
	"github.com/sunder/sunder/physics"
	"github.com/sunder/sunder/terrain"
)

const mostClods = 256 // from one crater

// clods returns what a crater throws out, in a ring around its middle, but for those that would start in the ground that is left.
// Each is painted as the ground was where it was dug from, and is of the layer there.
func (w *Edits) clods(crater edit, left *terrain.Volume) (clods []debris) {
	random := rand.New(rand.NewPCG(crater.seed, 0))
	point, out, radius := geom.From(crater.event.Point), geom.From(crater.event.Normal), float64(crater.radius)
	origin := geom.From(left.OriginNear(crater.event.Point))
	u, v := out.Basis()
	count := int(min(4+float64(10*radius), mostClods))
	for i := range count {
		sin, cos := fmath.Sincos(2 * math.Pi * (float64(i) + float64(0.5*random.Float64())) / float64(count))
		aside := u.Scale(cos).AddScaled(v, sin)
		from := point.AddScaled(out, -0.2-float64(0.4*radius*random.Float64()))
		surface, layer := lump(from.Sub(origin), 0.06+float64(0.05*random.Float64()), random), left.LayerAt(from.Vec3())
		m, err := w.finish.mesh(surface, origin.Vec3(), slices.Repeat([]uint16{uint16(layer)}, len(surface.Indices)/3))
		if err != nil {
			continue // it is too far from the origin to have a shape
		}
		c := debris{w.loose[layer].Decompose(m, m, 0), w.loose[layer], physics.State{
			Position: point.AddScaled(aside, 0.65*radius).AddScaled(out, 0.15).Sub(from).Add(origin).Vec3(),
			Rotation: mgl32.QuatIdent(),
			Velocity: out.Scale(1.8+2*random.Float64()).AddScaled(aside, 0.7+float64(1.3*random.Float64())).Vec3(),
			Spin:     geom.RandomDirection(random).Scale(8).Vec3(),
		}}
		if !left.Solid(c.start.Position.Add(c.Mass.Centre)) {
			clods = append(clods, c)
		}
	}
	return clods
}

// lump returns an uneven double pyramid.
func lump(centre geom.Vec, size float64, random *rand.Rand) mesh.Data {
	const sides = 5
	var d mesh.Data
	corner := func(offset geom.Vec) {
		d.Positions = append(d.Positions, centre.AddScaled(offset, size).Vec3())
		d.Normals = append(d.Normals, offset.Unit().Vec3())
	}
	corner(geom.V(0.2, 0.7, 0))
	corner(geom.V(0, -0.6, 0.2))
	for side := range uint32(sides) {
		sin, cos := fmath.Sincos(2 * math.Pi * float64(side) / sides)
		corner(geom.V(sin, 0, cos).Scale(0.8 + float64(0.4*random.Float64())))
		here, next := 2+side, 2+(side+1)%sides
		d.Indices = append(d.Indices, 0, here, next, 1, next, here)
	}
	return d
}
