package relief

import (
	"math"
	"math/rand/v2"

	"github.com/sunder/sunder/fmath"
	"github.com/sunder/sunder/internal/numeric/geom"
)

// Style is the character of a crack's surface.
type Style uint8

// The styles.
const (
	Grainy     Style = iota // facets of all sizes
	Conchoidal              // smooth scoops that meet in ridges
	Fibrous                 // grooves along a grain, and teeth across it
)

// Spec describes a relief.
type Spec struct {
	Style  Style
	Height float64  // how far a crack typically strays from its plane
	Grain  geom.Vec // a unit vector, for Fibrous
	Seed   uint64
	// Density bounds the faces on a square metre of crack. Features grow wider to meet it.
	Density float64
	// Splits bounds the points that crumpling adds to the solid's edges, in the same way. The long thin
	// triangles of a CAD file would otherwise each be cut into hundreds.
	Splits float64
}

const (
	bands     = 5    // with fewer directions, the eye picks out their stripes
	mostKnots = 4096 // of one shear, which a long wire with little area could otherwise exceed
	// facesPerCell is how many faces the bands make of a square whose side is their spacing.
	facesPerCell = 0.42 * bands * (bands - 1) / 2
)

// tuning is a style's shape, in heights.
var tuning = [...]struct {
	spacing float64
	crease  float64 // the cosine of the angle past which a facet is shaded on its own
}{
	Grainy:     {spacing: 2.2, crease: 0.995},
	Conchoidal: {spacing: 3, crease: 0.8},
	Fibrous:    {spacing: 1.8, crease: 0.97},
}

// reach is how far from a box's centre the shears must act.
func (s Spec) reach(box geom.Box) float64 { return float64(box.Size().Len()/2) + float64(8*s.Height) }

// spacing is the least distance between knots that the height, the density and the count of knots allow.
func (s Spec) spacing(box geom.Box) float64 {
	return max(tuning[s.Style].spacing*s.Height, math.Sqrt(facesPerCell/s.Density), 2*s.reach(box)/mostKnots)
}

// FacesPerArea returns about the most facets on a square metre of crack, in a solid with this box. Tiling splits some again.
func (s Spec) FacesPerArea(box geom.Box) float64 {
	return facesPerCell / (s.spacing(box) * s.spacing(box))
}

func (s Spec) shears(box geom.Box, edgeLength float64) []shear {
	random := rand.New(rand.NewPCG(s.Seed, 0x4e11ef))
	reach := s.reach(box)
	// On average, half of an edge's length lies along a band's axis.
	forEdges := bands * edgeLength / 2 / s.Splits
	spacing := max(s.spacing(box), forEdges)
	var shears []shear
	for _, axis := range s.axes(random) {
		next := shear{axis: axis, start: axis.Dot(box.Centre()) - reach, spacing: spacing}
		if s.Style == Fibrous && axis == s.Grain {
			next.spacing *= 4
		}
		for i := range int(2*reach/next.spacing) + 1 {
			next.knots = append(next.knots, next.start+float64((float64(i)+0.15+float64(0.7*random.Float64()))*next.spacing))
		}
		next.slides = s.slides(&next, random)
		shears = append(shears, next)
	}
	return shears
}

// axes fan out around the grain, or else are diagonals of an icosahedron, which are as far apart as lines can be.
func (s Spec) axes(random *rand.Rand) []geom.Vec {
	pole, rise, sweep := geom.RandomDirection(random), 0.5, 2*math.Pi
	around := bands - 1
	if s.Style == Fibrous {
		pole, rise, sweep = s.Grain, 0, math.Pi*bands/(bands-1)
	}
	u, v := pole.Basis()
	first := float64(2 * math.Pi * random.Float64())
	axes := []geom.Vec{pole}
	for i := range around {
		sin, cos := fmath.Sincos(first + sweep*float64(i)/bands)
		axes = append(axes, u.Scale(cos).AddScaled(v, sin).AddScaled(pole, rise).Unit())
	}
	return axes
}

func (s Spec) slides(of *shear, random *rand.Rand) []geom.Vec {
	// The share of the height that falls to each band, and to each direction of its slide.
	size := s.Height / math.Sqrt(2.0/3*bands)
	u, v := of.axis.Basis()
	var alongU, alongV []float64
	switch {
	case s.Style == Conchoidal:
		alongU, alongV = scallops(of, random), scallops(of, random)
	case s.Style == Fibrous && of.axis != s.Grain:
		const teeth, grooves = 3.5, 0.6
		u, v = s.Grain.Scale(teeth), of.axis.Cross(s.Grain).Scale(grooves)
		alongU, alongV = ridges(of, s.Height, random), ridges(of, s.Height, random)
	default:
		alongU, alongV = ridges(of, 4*s.Height, random), ridges(of, 4*s.Height, random)
	}
	slides := make([]geom.Vec, len(of.knots))
	for i := range slides {
		slides[i] = u.Scale(size*alongU[i]).AddScaled(v, size*alongV[i])
	}
	return slides
}

// ridges returns a random walk of unit variance that forgets its past over a length.
// Below that length it is fractal, as broken stone is.
func ridges(of *shear, length float64, random *rand.Rand) []float64 {
	step := func() float64 { return math.Sqrt(12) * (random.Float64() - 0.5) }
	heights := []float64{step()}
	for i := 1; i < len(of.knots); i++ {
		kept := fmath.Exp(-(of.knots[i] - of.knots[i-1]) / length)
		heights = append(heights, float64(kept*heights[i-1])+float64(math.Sqrt(1-float64(kept*kept))*step()))
	}
	return heights
}

// scallops returns arcs of about unit variance, which meet in cusps.
func scallops(of *shear, random *rand.Rand) []float64 {
	heights := make([]float64, len(of.knots))
	for from := -random.IntN(4); from < len(heights); {
		width := 4 + random.IntN(5)
		depth := 0.3 * float64(width) * (2*random.Float64() - 1)
		last := len(heights) - 1
		low, high := of.knots[geom.Clamp(from, 0, last)], of.knots[geom.Clamp(from+width, 0, last)]
		for i := max(from+1, 1); i < min(from+width, last); i++ {
			t := (of.knots[i] - low) / (high - low)
			heights[i] = 4 * depth * t * (1 - t)
		}
		from += width
	}
	return heights
}
