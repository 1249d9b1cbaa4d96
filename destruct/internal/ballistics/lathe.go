package ballistics

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/mesh"
)

// Lathe is a tool that has one outline, at several sizes, along the way of a blow.
type Lathe struct {
	origin, way geom.Vec
	u, v        geom.Vec     // across it; u follows the grain
	outline     [][2]float64 // counter-clockwise, of about unit radius
	rings       []ring
}

// ring is the outline at some depth, with a radius along u and along v.
type ring struct{ depth, long, wide float64 }

// newLathe starts a tool with an outline of some corners, each of which may fall short of the circle by some share.
func newLathe(s Site, corners int, raggedness float64, random *rand.Rand) Lathe {
	l := Lathe{origin: s.Point, way: s.Way, u: s.Grain.AddScaled(s.Way, -s.Grain.Dot(s.Way))}
	if l.u.Len() < 0.1 {
		l.u, _ = s.Way.Basis()
	}
	l.u = l.u.Unit()
	l.v = s.Way.Cross(l.u)
	start := random.Float64()
	for i := range corners {
		l.corner(start+(float64(i)+float64(raggedness*random.Float64()))/float64(corners), 1-float64(raggedness*random.Float64()))
	}
	return l
}

// corner adds one to the outline, some turns around it.
func (l *Lathe) corner(turn, radius float64) {
	sin, cos := fmath.Sincos(float64(2 * math.Pi * turn))
	l.outline = append(l.outline, [2]float64{radius * cos, radius * sin})
}

func (l *Lathe) ring(depth, long, wide float64) { l.rings = append(l.rings, ring{depth, long, wide}) }

// mouth starts a crater. It reaches out of the surface, so that one in the bottom of another leaves no lip.
func (l *Lathe) mouth(radius float64) {
	l.ring(-radius, radius, radius)
	l.ring(0, radius, radius)
}

// Mesh returns the tool as a closed mesh. It fails only if it is too small for its place to have any faces.
func (l *Lathe) Mesh() (*mesh.Mesh, error) {
	var d mesh.Data
	for _, r := range l.rings {
		for _, c := range l.outline {
			d.Positions = append(d.Positions, l.origin.AddScaled(l.way, r.depth).AddScaled(l.u, c[0]*r.long).AddScaled(l.v, c[1]*r.wide).Vec3())
		}
	}
	corners, last := uint32(len(l.outline)), uint32(len(l.rings)-1)
	near := uint32(len(d.Positions))
	d.Positions = append(d.Positions, l.origin.AddScaled(l.way, l.rings[0].depth).Vec3(), l.origin.AddScaled(l.way, l.rings[last].depth).Vec3())
	face := func(indices ...uint32) {
		d.Indices, d.Sizes = append(d.Indices, indices...), append(d.Sizes, uint32(len(indices)))
	}
	for i := range corners {
		next := (i + 1) % corners
		face(near, next, i)
		face(near+1, last*corners+i, last*corners+next)
		for r := range last {
			face(r*corners+i, r*corners+next, (r+1)*corners+next, (r+1)*corners+i)
		}
	}
	return mesh.New(d)
}

// Chip returns the corners and the mesh of one chip of a spray, about a centre. It is a flake of four sides, with a ridge on each face.
func (s Spray) Chip(centre geom.Vec, look mesh.Material, random *rand.Rand) ([]mgl32.Vec3, *mesh.Mesh, error) {
	thick := s.Long.Cross(s.Wide).Unit().Scale(0.6 * s.Wide.Len())
	d := mesh.Data{
		Indices:   []uint32{0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, 1, 0, 5, 2, 1, 5, 3, 2, 5, 0, 3, 5},
		Materials: []mesh.Material{look},
	}
	for _, arm := range [...]geom.Vec{s.Long, s.Wide, s.Long.Neg(), s.Wide.Neg(), thick, thick.Neg()} {
		d.Positions = append(d.Positions, centre.AddScaled(arm, 0.7+float64(0.6*random.Float64())).Vec3())
	}
	m, err := mesh.New(d)
	return d.Positions, m, err
}
