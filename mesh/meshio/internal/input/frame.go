package input

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
	"github.com/sunder/sunder/internal/surface/poly"
	"github.com/sunder/sunder/mesh"
)

// A model is too far from zero when float32's steps near the width of the cracks that mending
// welds, or when it is on a map and they pass a centimetre, however large the tile.
const (
	farInSizes      = 1000
	mapDistance     = 1e5
	farOnMapInSizes = 10
)

// Frame takes the file's coordinates to the model's.
func (s *Source) Frame() poly.Affine {
	scale := cmp.Or(s.Options.Scale, 1)
	linear := geom.Diagonal(scale, scale, scale)
	if s.Options.ZUp {
		linear.Y, linear.Z = geom.V(0, 0, -scale), geom.V(0, scale, 0)
	}
	return poly.Affine{Linear: linear, Shift: geom.V(s.Origin[0], s.Origin[1], s.Origin[2]).Neg()}
}

// checkDistance warns of a model that is too far from zero, or gives it a new origin and reports that it has.
func (s *Source) checkDistance(box geom.Box) (moved bool) {
	distance := box.Min.Abs().Max(box.Max.Abs()).Largest()
	_, exponent := math.Frexp(distance)
	step := math.Ldexp(1, exponent-24)
	size := max(box.Size().Largest(), step)
	far := distance > farInSizes*size || distance > mapDistance && distance > farOnMapInSizes*size
	if !far || distance > math.MaxFloat32 {
		return false
	}
	if !s.Options.Recentre {
		s.Warn("it lies %.0f from the origin, where positions are rounded to steps of %.2g; move it nearer to keep its shape", distance, step)
		return false
	}
	// A round number is easy to read, and leaves alone an axis that is near zero already.
	unit := fmath.Pow(10, math.Ceil(fmath.Log10(size)))
	for axis := range s.Origin {
		s.Origin[axis] = math.Trunc(box.Centre().Axis(axis)/unit) * unit
	}
	frame := s.Frame()
	s.offset = frame.Inverse().Shift
	return true
}

// CoordinateBits is the precision to parse coordinates at. Rounding straight to 32 bits reads a saved mesh back exactly.
func (s *Source) CoordinateBits() int {
	if s.offset == (geom.Vec{}) {
		return 32
	}
	return 64
}

// Position takes a point of a file with no nodes to the model's origin. It is still in the file's units and axes.
func (s *Source) Position(stated [3]float64) mgl32.Vec3 {
	return geom.V(stated[0], stated[1], stated[2]).Sub(s.offset).Vec3()
}

// orient takes what [Source.Position] gave to metres, with y up.
func (s *Source) orient(d *mesh.Data) {
	linear := s.Frame().Linear
	if linear == geom.Diagonal(1, 1, 1) {
		return
	}
	for i, p := range d.Positions {
		d.Positions[i] = linear.Apply(geom.From(p)).Vec3()
	}
	if s.Options.ZUp {
		for i, n := range d.Normals {
			d.Normals[i] = mgl32.Vec3{n[0], n[2], -n[1]}
		}
	}
}
