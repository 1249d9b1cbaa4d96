// Package terrain turns fields into surfaces with marching cubes, and keeps
// ground that can be dug, built on and cut.
//
// A field is solid where it is below the iso-level. All functions and methods
// are safe for concurrent use, and give the same result on any number of cores.
package terrain

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sunder/sunder/internal/numeric/sets"
)

// Field gives a value at each point, best about the distance in metres to the
// surface. It is asked from several goroutines at once, and must always give a point the same value.
type Field interface {
	// Row sets values[i] to the value at (xs[i], y, z).
	Row(values, xs []float32, y, z float32)
}

// Filler is a field that can sample a box more quickly than row by row, with the same values.
type Filler interface {
	// Fill sets the value at each combination of the coordinates, x fastest and z slowest.
	Fill(values, xs, ys, zs []float32)
}

// Banded is a field that knows where its surface can be, so that the air above and the rock below need no sampling.
type Banded interface {
	// Heights returns a height below which all is solid, and one above which all is air. Either may be infinite.
	Heights() (low, high float32)
}

// This package's fields have neither method, since a field that embeds one and changes its rows would inherit them.

// Fill samples any field as a [Filler] does.
func Fill(f Field, values, xs, ys, zs []float32) {
	switch f := f.(type) {
	case Noise:
		f.fill(values, xs, ys, zs)
	case Land:
		f.fill(values, xs, ys, zs)
	case Filler:
		f.Fill(values, xs, ys, zs)
	default:
		for _, z := range zs {
			for _, y := range ys {
				f.Row(values[:len(xs)], xs, y, z)
				values = values[len(xs):]
			}
		}
	}
}

// Heights answers for any field as a [Banded] one does.
func Heights(f Field) (low, high float32) {
	low, high = float32(math.Inf(-1)), float32(math.Inf(1))
	switch f := f.(type) {
	case Land:
		swing := float32(mostNoise * mgl32.Abs(f.Amplitude))
		if f.Caves > 0 {
			return low, f.Height + swing
		}
		return f.Height - swing, f.Height + swing
	case Banded:
		return f.Heights()
	}
	return low, high
}

// At returns a field's value at one point.
func At(f Field, p mgl32.Vec3) float32 {
	var value [1]float32
	f.Row(value[:], p[:1], p[1], p[2])
	return value[0]
}

// Func is a field given point by point.
type Func func(p mgl32.Vec3) float32

// Row implements [Field].
func (f Func) Row(values, xs []float32, y, z float32) {
	for i, x := range xs {
		values[i] = f(mgl32.Vec3{x, y, z})
	}
}

// Sphere is a solid ball.
type Sphere struct {
	Centre mgl32.Vec3
	Radius float32
}

// Row implements [Field].
func (s Sphere) Row(values, xs []float32, y, z float32) {
	y, z = y-s.Centre[1], z-s.Centre[2]
	for i, x := range xs {
		x -= s.Centre[0]
		values[i] = sqrt(float32(x*x)+float32(y*y)+float32(z*z)) - s.Radius
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// Land is a floor that noise raises into hills, and overhangs once Amplitude·Frequency nears one.
type Land struct {
	Noise
	Height    float32 // m; the mean level of the ground
	Amplitude float32 // m; about the most that hills rise above that
	Caves     float32 // m; the radius of winding tunnels, which leave arches where they pass through hills
}

// Tunnels follow the curves along which two more noises are both zero.
const (
	tunnelSeeds     = 0x9e37 // added to the seed, once for each
	tunnelFrequency = 1.3    // against the land's
)

// Row implements [Field].
func (l Land) Row(values, xs []float32, y, z float32) {
	l.fill(values[:len(xs)], xs, []float32{y}, []float32{z})
}

var tunnelBuffers = sync.Pool{New: func() any { return new([]float32) }}

func (l Land) fill(values, xs, ys, zs []float32) {
	l.Noise.fill(values, xs, ys, zs)
	for i := range len(ys) * len(zs) {
		row, above := values[i*len(xs):][:len(xs)], ys[i%len(ys)]-l.Height
		for x, noise := range row {
			row[x] = above + float32(l.Amplitude*noise)
		}
	}
	if l.Caves <= 0 {
		return
	}
	buffer := tunnelBuffers.Get().(*[]float32)
	defer tunnelBuffers.Put(buffer)
	*buffer = sets.Resize(*buffer, 2*len(values))
	a, b, frequency := (*buffer)[:len(values)], (*buffer)[len(values):], float32(l.frequency()*tunnelFrequency)
	Noise{l.Seed + tunnelSeeds, frequency, 1}.fill(a, xs, ys, zs)
	Noise{l.Seed + 2*tunnelSeeds, frequency, 1}.fill(b, xs, ys, zs)
	for i := range values {
		if tunnel := l.Caves - sqrt(float32(a[i]*a[i])+float32(b[i]*b[i]))/frequency; tunnel > values[i] {
			values[i] = tunnel
		}
	}
}
