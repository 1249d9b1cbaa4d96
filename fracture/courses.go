package fracture

import (
	"math"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// faults is plain bisection: each crack passes through the flaw nearest the impact.
type faults struct{}

// Flaws are a Poisson process, so the nearest is at d·(−ln U)^⅓ / Γ(4/3) for a mean of d. Farther
// from the blow only the weaker flaws open, which are sparser. The normal leans
// towards the fragment's length, which keeps pieces from growing slender.
func (faults) next(f *fragment, faultDistance float64) (plane geom.Plane, ahead, behind course, ok bool) {
	const gammaOfFourThirds = 0.8929795115692492
	distance := (faultDistance + f.remote) * fmath.Cbrt(fmath.ExpFloat64(f.random)) / gammaOfFourThirds
	flaw := f.impact.AddScaled(geom.RandomDirection(f.random), distance)
	return geom.PlaneThrough(flaw, f.axes.Apply(geom.RandomDirection(f.random).Mul(f.extents)).Unit()), faults{}, faults{}, true
}

// paneThinness is the most that a pane's thickness may be, against its width.
const paneThinness = 0.2

// web is a pane's cracks: spokes from the impact, and rings between them that widen outwards.
// It describes the sector from one angle to another, outside one radius.
type web struct {
	hub, u, v geom.Vec
	from, to  float64
	inner     float64
	enclosed  bool // it lies inside a ring, and is finished
}

func newWeb(f *fragment) web {
	from := float64(2 * math.Pi * f.random.Float64())
	return web{hub: f.impact, u: f.axes.Y, v: f.axes.Z, from: from, to: from + 2*math.Pi}
}

func (w web) heading(angle float64) geom.Vec {
	sin, cos := fmath.Sincos(angle)
	return w.u.Scale(cos).AddScaled(w.v, sin)
}

func (w web) next(f *fragment, faultDistance float64) (plane geom.Plane, ahead, behind course, ok bool) {
	const widestSector, ringGrowth = 0.62, 1.75
	front, back, width := w, w, w.to-w.from
	jitter := f.random.Float64() - 0.5
	if width > widestSector || width*w.inner > 4*faultDistance && width > widestSector/3 {
		spoke := float64((w.from + w.to) / 2)
		if width < 1.5*math.Pi { // the first spoke runs right across
			spoke += float64(0.3 * width * jitter)
		}
		front.from, back.to = spoke, spoke
		return geom.PlaneThrough(w.hub, w.heading(spoke+math.Pi/2)), front, back, !w.enclosed
	}
	radius := max(w.inner, faultDistance) * ringGrowth * (1 + float64(0.35*jitter))
	front.inner, back.enclosed = radius, true
	middle := float64((w.from + w.to) / 2)
	return geom.PlaneThrough(w.hub.AddScaled(w.heading(middle), radius), w.heading(middle+float64(0.5*(f.random.Float64()-0.5)))), front, back, !w.enclosed
}

// splinter is wood's cracks: one slanting break across the grain, then long slivers off the broken ends.
type splinter struct {
	grain geom.Vec
	depth int
}

func (s splinter) next(f *fragment, faultDistance float64) (plane geom.Plane, ahead, behind course, ok bool) {
	const deepest = 6
	across := f.axes.Apply(geom.RandomDirection(f.random).Mul(f.extents))
	across = across.AddScaled(s.grain, -across.Dot(s.grain)).Unit()
	flaw := f.impact.AddScaled(across, faultDistance*fmath.NormFloat64(f.random))
	normal := s.grain.AddScaled(across, 0.4+float64(0.6*f.random.Float64()))
	if s.depth > 0 {
		// Leaning out of the grain lets the crack run out at the side before the far end.
		inward := f.centre.Sub(f.impact)
		flaw = f.impact.AddScaled(inward.AddScaled(s.grain, -inward.Dot(s.grain)), 0.5+f.random.Float64())
		normal = across.AddScaled(s.grain, 0.12+float64(0.2*f.random.Float64()))
	}
	deeper := splinter{s.grain, s.depth + 1}
	return geom.PlaneThrough(flaw, normal.Unit()), deeper, deeper, s.depth < deepest
}

// snap is a crack in a set place, after which the halves break as any others.
type snap geom.Plane

func (s snap) next(*fragment, float64) (plane geom.Plane, ahead, behind course, ok bool) {
	return geom.Plane(s), faults{}, faults{}, true
}
